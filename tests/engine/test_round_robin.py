"""Who plays whom in a tournament."""

from collections import Counter
from itertools import permutations
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.engine.tournament import round_robin, split_into_groups


@pytest.mark.parametrize("count", range(1, 21))
def test_each_meets_every_other_once_with_the_fewest_rounds_and_byes(count):
    rounds = round_robin(count)
    met = Counter((player, other) for opponents in rounds for player, other in enumerate(opponents))
    byes = [(player, None) for player in range(count) if count % 2]
    assert met == Counter([*permutations(range(count), 2), *byes])
    assert len(rounds) == (count if count % 2 else count - 1)
    for opponents in rounds:
        assert all(other is None or opponents[other] == player for player, other in enumerate(opponents))


def test_first_round_is_played_by_the_pairs_of_the_list():
    assert round_robin(5)[0] == [1, 0, 3, 2, None]


@given(st.integers(1, 1000), st.integers(3, 20))
def test_everyone_is_in_one_of_as_few_groups_as_will_do(count, most):
    groups = split_into_groups(count, most)
    sizes = [len(group) for group in groups]
    assert [player for group in groups for player in group] == list(range(count))
    assert len(groups) == ceil(count / most)
    assert min(count, 2) <= min(sizes) and max(sizes) <= min(most, min(sizes) + 2)


@pytest.mark.parametrize(
    ("count", "sizes"), [(7, [4, 3]), (26, [4, 4, 6, 6, 6]), (27, [4, 6, 6, 6, 5]), (30, [6] * 5)]
)
def test_only_an_odd_class_has_byes(count, sizes):
    assert [len(group) for group in split_into_groups(count, 6)] == sizes
