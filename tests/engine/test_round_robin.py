"""Who plays whom in a tournament."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.engine.tournament import group_sizes, round_count, round_robin


@pytest.mark.parametrize("count", range(1, 21))
def test_each_meets_every_other_once_with_the_fewest_rounds_and_byes(count):
    rounds = round_robin(count)
    met = Counter((player, other) for opponents in rounds for player, other in enumerate(opponents))
    byes = [(player, None) for player in range(count) if count % 2]
    assert met == Counter([*permutations(range(count), 2), *byes])
    assert len(rounds) == round_count(count) == (count if count % 2 else count - 1)
    for opponents in rounds:
        assert all(other is None or opponents[other] == player for player, other in enumerate(opponents))


def test_first_round_is_played_by_the_pairs_of_the_list():
    assert round_robin(5)[0] == [1, 0, 3, 2, None]


@given(st.integers(1, 1000), st.integers(3, 20))
def test_groups_are_as_few_as_will_do_and_never_under_three(count, most):
    sizes = group_sizes(count, most)
    assert sum(sizes) == count
    assert min(sizes) >= min(count, 3) and max(sizes) - min(sizes) <= 1
    allowed = [groups for groups in range(1, count + 1) if 3 * groups <= count <= most * groups]
    if allowed:
        assert len(sizes) == min(allowed)
    else:
        assert len(sizes) == max(1, count // 3)


@pytest.mark.parametrize(
    ("count", "most", "sizes"),
    [(2, 4, [2]), (5, 4, [5]), (7, 3, [4, 3]), (9, 4, [3, 3, 3]), (26, 6, [6, 5, 5, 5, 5]), (30, 6, [6] * 5)],
)
def test_sizes_of_groups(count, most, sizes):
    assert group_sizes(count, most) == sizes
