from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.games import HouseRules, IllegalMove, Move, Record, Result, Royal

SUIT = ("A", "K", "7", "2", "3", "4", "5", "6", "8", "9", "10", "J", "Q")


def play(*moves, **rules):
    state = Royal.start((SUIT, SUIT), HouseRules(**rules))
    for card, place in moves:
        state = state.play(Move(state.turn, card, place))[0]
    return state


def test_x_starts_with_the_first_seven_cards():
    assert (play().turn, play().hands[0]) == ("X", SUIT[:7])


@pytest.mark.parametrize("card", ["7", "K"])
def test_equal_or_higher_rank_covers(card):
    assert play(("7", 5), (card, 5)).contents()[4] == f"O:{card}"


def test_lower_rank_does_not_cover():
    with pytest.raises(IllegalMove, match="5 is lower than 7"):
        play(("7", 5), ("5", 5))


def test_own_card_cannot_be_covered():
    with pytest.raises(IllegalMove, match="own card"):
        play(("7", 5), ("2", 1), ("K", 5))


@pytest.mark.parametrize(("ace", "low", "high"), [("high", "K", "A"), ("low", "A", "2")])
def test_ace_is_high_unless_the_house_rule_says_low(ace, low, high):
    assert play((low, 5), (high, 5), ace=ace).contents()[4] == f"O:{high}"
    with pytest.raises(IllegalMove):
        play((high, 5), (low, 5), ace=ace)


def test_cards_are_drawn_only_under_the_house_rule():
    assert len(play(("7", 5)).hands[0]) == 6
    assert play(("7", 5), draw=True).hands[0][-1] == SUIT[7]


def test_three_top_cards_in_a_line_win():
    assert play(("2", 1), ("2", 4), ("3", 2), ("3", 5), ("4", 3)).result == Result("X")


def test_covered_cards_do_not_count():
    assert play(("2", 1), ("2", 1), ("3", 2), ("3", 5), ("4", 3)).result is None


def test_player_who_can_play_may_not_pass():
    with pytest.raises(IllegalMove, match="may not pass"):
        play((None, None))


def test_stuck_player_passes_and_two_stuck_players_draw():
    tops = ("K", "Q", "J", "3", "9", "8", "7", "6", "5")
    state = Royal(
        HouseRules(), tuple(range(1, 10)), (("2",), ("4",)), ((), ()), owners=tuple("XOXXOOOXX"), tops=tops
    )
    assert state.legal_moves() == [Move("X")]
    assert state.play(Move("X"))[0].play(Move("O", "4", 4))[0].result == Result("O")
    state = Royal(
        state.rules,
        state.numbering,
        state.hands,
        state.piles,
        owners=state.owners,
        tops=("3", *tops[1:]),
        turn="O",
    )
    assert state.play(Move("O", "4", 1))[0].result == Result(None)


@given(st.integers(), st.sampled_from(["high", "low"]), st.booleans())
def test_whole_games_conserve_cards_and_replay(seed, ace, draw):
    rng, rules = Random(seed), HouseRules(ace=ace, draw=draw)
    deal = Royal.shuffle(rng)
    state, moves = Royal.start(deal, rules), []
    while state.turn:
        moves.append(rng.choice(state.legal_moves()))
        state = state.play(moves[-1])[0]
        assert len(moves) <= 52
        for seat, player in enumerate("XO"):
            played = [move.card for move in moves if move.player == player and move.card]
            assert sorted([*played, *state.hands[seat], *state.piles[seat]]) == sorted(SUIT)
    record = Record("royal", deal, tuple(moves), rules)
    assert Record.from_json(record.to_json()).replay().result == state.result
