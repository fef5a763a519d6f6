"""Choosing all of a part's page breaks together, as the cheapest way through its galley."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import ceil, inf, sqrt
from typing import NamedTuple

from pnp.layout.galley import SHRINK, SLACK, Galley, SetPage

PAGE = 8.0  # the cost of a sheet of paper, beside that of a page's flaws
MOST_TRIES = 16  # places from which each page is tried, so that the work grows only with the part's length

_BLANK = SetPage([], 1, 0, 0)


class _Way(NamedTuple):
    """Some pages, and one more that is not yet measured. Ways are ordered by the least they can cost."""

    least: float
    order: int
    pages: tuple[SetPage, ...]
    start: int
    end: int  # the same as `start`, once every page is measured


def cost_of(pages: Sequence[SetPage]) -> float:
    if not pages:
        return inf
    total = 0.0
    for page in pages:
        total += PAGE + page.flaws
    return total


def break_pages(galley: Galley) -> list[SetPage]:
    """The cheapest pages, by an A* search. There are none if a block is taller than the page."""
    if any(block.height > galley.height + SLACK for block in galley.blocks):
        return []
    if not galley.blocks:
        return [_BLANK]
    if galley.blocks[0].height > galley.room(0) + SLACK:
        return [_BLANK, *break_pages(Galley(galley.sets, galley.height, 0, galley.most_empty))]
    order = count()
    ways = [_Way(0, next(order), (), 0, 0)]
    reached: set[int] = set()
    furthest = -1
    tries = Counter[int]()
    while True:
        way = heappop(ways)
        if way.end in reached:
            continue
        if way.start < way.end:
            if page := galley.page(way.start, way.end):
                pages = (*way.pages, page)
                least = cost_of(pages) + _least_to_come(galley, way.end)
                heappush(ways, _Way(least, next(order), pages, way.end, way.end))
        elif way.end == len(galley.blocks):
            return list(way.pages)
        elif tries[len(way.pages)] < MOST_TRIES or way.end > furthest:
            tries[len(way.pages)] += 1
            reached.add(way.end)
            furthest = max(furthest, way.end)
            so_far = cost_of(way.pages) if way.pages else 0
            for end in _ends(galley, way.end):
                least = so_far + PAGE + galley.least_flaws(way.end, end) + _least_to_come(galley, end)
                heappush(ways, _Way(least, next(order), way.pages, way.end, end))


def _ends(galley: Galley, start: int) -> Iterator[int]:
    """Where a page that starts here might end."""
    for end in range(start + 1, len(galley.blocks) + 1):
        if galley.depth(start, end, 0) > galley.room(start) + SLACK:
            return
        yield end
        if end in galley.fresh_starts:
            return


def _least_to_come(galley: Galley, start: int) -> float:
    return PAGE * ceil(galley.depth(start, len(galley.blocks), 0) / galley.height)


def could_save_a_page(galley: Galley, pages: Sequence[SetPage], fit: float) -> bool:
    """Whether pictures at `fit` times their size could possibly need a page less."""
    # Text tightens too, so this errs on the hopeful side.
    least = galley.depth(0, len(galley.blocks), SHRINK) * fit * sqrt(fit)
    return least <= (len(pages) - 1) * galley.height - galley.foot
