"""The search for page breaks, on blocks of any size."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.errors import Location
from pnp.layout.flow import Block, ColumnSet
from pnp.layout.galley import Galley
from pnp.layout.page_breaks import break_pages, cost_of
from pnp.pages import Box, Picture

HEIGHT, FOOT = 100, 10
BLOCK = st.tuples(st.integers(0, 90), st.integers(0, 12), st.booleans(), st.sampled_from([0, 1, 4]))
SET = st.tuples(st.lists(BLOCK, max_size=3), st.integers(1, 3), st.integers(0, 9), st.booleans())


def galley_of(sets):
    """Each block holds one picture, whose bitmap is its number."""
    column_sets, number = [], 0
    for sizes, columns, space, new_page in sets:
        blocks = []
        for height, above, keep, cling in sizes:
            blocks.append(Block(height, (Picture(number, Box(0, 0, 1, height)),), above, keep, cling))
            number += 1
        column_sets.append(ColumnSet(blocks, Location("part"), columns, space=space, new_page=new_page))
    return Galley(column_sets, HEIGHT, FOOT, 0.2)


@given(st.lists(SET, max_size=8))
def test_every_block_is_placed_once_in_order_within_its_page_and_over_no_other(sets):
    galley = galley_of(sets)
    numbers = []
    for at, page in enumerate(break_pages(galley)):
        reached = {}  # in each column
        for layer in galley.layers(page, Box(0, 0, 60, HEIGHT), False):
            for group in layer.items:
                (picture,) = group.items
                x, top = group.matrix[4:]
                assert top >= reached.get(x, 0) - 0.01
                reached[x] = top + picture.box.height
                assert reached[x] <= (HEIGHT if at else HEIGHT - FOOT) + 0.02
                numbers.append(picture.bitmap)
    assert numbers == list(range(sum(len(sizes) for sizes, *_ in sets)))


@given(st.lists(SET, min_size=1, max_size=3))
def test_no_other_breaks_are_cheaper(sets):
    galley = galley_of(sets)
    count = len(galley.blocks)
    costs = []
    for breaks in range(count):
        for cuts in combinations(range(1, count), breaks):
            pages = [galley.page(start, end) for start, end in pairwise([0, *cuts, count])]
            if all(pages) and galley.fresh_starts <= {*cuts, count}:
                costs.append(cost_of(pages))
    assert not costs or cost_of(break_pages(galley)) == pytest.approx(min(costs))


def test_earlier_page_ends_sooner_so_that_the_last_is_not_nearly_empty():
    pages = break_pages(galley_of([([(5, 0, False, 0)] * 44, 1, 0, False)]))
    assert len(pages) == 3 and min(page.used for page in pages) >= 40 and pages[1].used >= 80


def test_block_too_tall_for_the_first_page_starts_the_second():
    assert [page.used for page in break_pages(galley_of([([(95, 0, False, 0)], 1, 0, False)]))] == [0, 95]
