from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.games import HouseRules, IllegalMove, Move, Record, Result, TrickTacToe

MAGIC = (2, 7, 6, 9, 5, 1, 4, 3, 8)
FRESH = ((1, 2, 3, 4, 5, 6), (4, 5, 6, 7, 8, 9))


def position(x, o, board=".........", leader="X", own_space=True, numbering=tuple(range(1, 10)), **more):
    owners = tuple(None if cell == "." else cell for cell in board)
    rules = HouseRules(own_space=own_space)
    return TrickTacToe(
        (FRESH,) * 6, rules, numbering, (x, o), owners, turn=leader or "X", leader=leader, **more
    )


def play(state, *steps):
    """A number is a card; "@5" places on space 5."""
    for step in steps:
        state = state.play(
            Move(state.turn, place=int(step[1:])) if isinstance(step, str) else Move(state.turn, step)
        )[0]
    return state


def offered(state):
    return {move.place for move in state.legal_moves()}


def test_higher_card_wins_and_names_either_space():
    state = play(position((3, 1), (8, 1)), 3, 8)
    assert (state.turn, offered(state)) == ("O", {3, 8})


@pytest.mark.parametrize("leader", ["X", "O"])
def test_leader_wins_a_tied_trick(leader):
    assert play(position((5, 1), (5, 1), leader=leader), 5, 5).turn == leader


def test_tied_opening_is_discarded_and_places_no_tile():
    state = play(position((5, 1), (5, 2), leader=None), 5, 5)
    assert (state.hands, state.leader, any(state.board)) == (((1,), (2,)), None, False)


def test_round_two_opens_in_secret_if_every_trick_ties():
    state = play(position((5,), (5,), leader=None), 5, 5)
    assert (state.round, state.leader) == (2, None)


def test_opening_card_is_hidden_but_a_lead_is_seen():
    assert play(position((5, 1), (5, 2), leader=None), 5).view().lead is None
    assert play(position((5, 1), (5, 2)), 5).view().lead == 5


def test_empty_space_is_forced_over_the_opponents():
    state = play(position((8, 1), (3, 1), "..O......"), 8, 3)
    assert offered(state) == {8}
    with pytest.raises(IllegalMove, match="space 8 is empty"):
        play(state, "@3")


def test_capture_replaces_the_opponents_tile():
    assert play(position((8, 1), (3, 1), "..O....O."), 8, 3, "@3").contents()[2] == "X"


@pytest.mark.parametrize(
    ("board", "usual", "house"),
    [("..X......", {3, 8}, {8}), ("..X....O.", {3, 8}, {8}), ("..X....X.", {3, 8}, {3, 8})],
)
def test_own_space_is_legal_unless_the_house_rule_says_otherwise(board, usual, house):
    assert offered(play(position((8, 1), (3, 1), board), 8, 3)) == usual
    assert offered(play(position((8, 1), (3, 1), board, own_space=False), 8, 3)) == house


def test_tiles_stay_and_the_last_winner_leads_when_hands_run_out():
    state = play(position((3,), (8,)), 3, 8, "@8")
    assert (state.round, state.turn, state.leader, state.board[7], state.hands) == (2, "O", "O", "O", FRESH)


@pytest.mark.parametrize("spare", [(), (9, 9)])
def test_line_scores_clears_the_board_and_deals_once(spare):
    state = play(position((3, *spare), (1, *spare), "XX......."), 3, 1, "@3")
    assert (state.score, state.round, state.turn, any(state.board), state.hands) == (
        (1, 0),
        2,
        "X",
        False,
        FRESH,
    )


def test_two_lines_with_one_tile_score_one():
    assert play(position((3, 9), (1, 9), "XX...X..X"), 3, 1, "@3").score == (1, 0)


@pytest.mark.parametrize(("space", "board", "points"), [(3, "XX.......", 0), (6, ".X....X..", 1)])
def test_lines_follow_the_numbering(space, board, points):
    assert play(position((space, 9), (1, 9), board, numbering=MAGIC), space, 1, f"@{space}").score == (
        points,
        0,
    )


@pytest.mark.parametrize(("score", "winner"), [((2, 1), "X"), ((0, 1), "O"), ((2, 2), None)])
def test_more_points_wins_after_round_six(score, winner):
    assert play(position((3,), (8,), round=6, score=score), 3, 8, "@8").result == Result(winner, score)


@given(st.integers(), st.booleans(), st.permutations(range(1, 10)))
def test_whole_games_conserve_cards_and_tiles_and_replay(seed, own_space, numbering):
    rng, rules = Random(seed), HouseRules(own_space=own_space)
    deal = TrickTacToe.shuffle(rng)
    assert Counter(card for hands in deal for hand in hands for card in hand) == dict.fromkeys(
        range(1, 10), 8
    )
    state, moves, spent = TrickTacToe.start(deal, rules, numbering), [], Counter()
    while state.turn:
        moves.append(move := rng.choice(state.legal_moves()))
        spent.update([(state.round, move.player, move.card)] if move.card else [])
        state = state.play(move)[0]
        assert max(state.board.count("X"), state.board.count("O")) <= 7 and len(moves) <= 108
        for seat, player in enumerate("XO" if state.turn else ""):
            gone = [card for at, who, card in spent.elements() if (at, who) == (state.round, player)]
            assert sorted([*gone, *state.hands[seat]]) == sorted(deal[state.round - 1][seat])
    record = Record("tricktactoe", deal, tuple(moves), rules, tuple(numbering))
    assert Record.from_json(record.to_json()).replay().result == state.result
