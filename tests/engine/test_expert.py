"""The expert: what it may know, what it guesses, and how well it plays."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from pnp.engine.board import OTHER, SEAT
from pnp.games import GAMES, HouseRules, Move, Royal, TrickTacToe, strategy

pytestmark = pytest.mark.slow

VARIANTS = [
    ("tricktactoe", HouseRules()),
    ("tricktactoe", HouseRules(own_space=False, rounds=1, hand=9)),
    ("tricktactoe", HouseRules(rounds=9, hand=4)),
    ("tricktactoe", HouseRules(rounds=3)),
    ("royal", HouseRules()),
    ("royal", HouseRules(ace="low", draw=True, hand=5)),
    ("royal", HouseRules(hand=13, equal_covers=False)),
]


def states_of(game, rules, seed):
    """Every position of one game between random players, but the last."""
    rng = Random(seed)
    state = GAMES[game].start(GAMES[game].shuffle(rng, rules), rules)
    while state.turn:
        yield state
        state, _ = state.play(rng.choice(state.legal_moves()))


def with_seat(pair, seat, value):
    return (value, pair[1]) if seat == 0 else (pair[0], value)


def with_hidden_cards_changed(state, rng):
    """The same position for the player to move, with the cards that they cannot see dealt anew."""
    other = SEAT[OTHER[state.turn]]
    held = len(state.hands[other])
    if isinstance(state, Royal):
        unseen = rng.sample(state.hands[other] + state.piles[other], held + len(state.piles[other]))
        piles = with_seat(state.piles, other, tuple(unseen[held:]))
        piles = with_seat(piles, 1 - other, state.piles[1 - other][::-1])
        return replace(state, hands=with_seat(state.hands, other, tuple(unseen[:held])), piles=piles)

    def any_cards(count):
        return tuple(rng.randint(1, 9) for _ in range(count))

    size = len(state.deal[0][0])
    later = tuple((any_cards(size), any_cards(size)) for _ in state.deal[state.round :])
    is_secret = state.leader is None and state.lead is not None
    return replace(
        state,
        deal=state.deal[: state.round] + later,
        hands=with_seat(state.hands, other, any_cards(held)),
        discarded=with_seat(state.discarded, other, any_cards(len(state.discarded[other]))),
        lead=rng.randint(1, 9) if is_secret else state.lead,
    )


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_hidden_cards_do_not_change_the_experts_choice(game, rules):
    expert = replace(strategy(game, "expert"), effort=12)
    changed = 0
    for state in list(states_of(game, rules, 1))[:30]:
        other = with_hidden_cards_changed(state, Random(2))
        changed += other != state
        move = expert(state.view(), Random(3))
        assert move in state.legal_moves()
        assert expert(other.view(), Random(3)) == move
    assert changed > 3


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_guess_looks_the_same_to_the_player_and_can_be_played_to_the_end(game, rules):
    rng = Random(0)
    for seed in range(3):
        for state in states_of(game, rules, seed):
            guessed = strategy(game, "expert").guess(state.view(), rng)
            assert guessed.view() == state.view()
            while guessed.turn:
                guessed, _ = guessed.play(guessed.legal_moves()[0])


@pytest.mark.parametrize("rounds", [3, 6])
def test_guess_deals_only_cards_that_can_still_be_in_the_deck(rounds):
    rng = Random(0)
    for state in states_of("tricktactoe", HouseRules(rounds=rounds), 4):
        guessed = strategy("tricktactoe", "expert").guess(state.view(), rng)
        cards = Counter([*state.played, *state.discarded[SEAT[state.turn]]])
        for hands in (guessed.hands, *guessed.deal[guessed.round :]):
            cards.update(hands[0] + hands[1])
        cards.update([guessed.lead] if guessed.lead else [])
        assert max(cards.values()) <= (4 if rounds == 3 else 8)


def test_expert_counts_the_cards():
    """Every card above 4 is gone, so leading the 4 is certain to make the winning line."""
    rules = HouseRules(rounds=3)
    start = TrickTacToe.start(TrickTacToe.shuffle(Random(0), rules), rules)
    state = replace(
        start,
        round=3,
        hands=((4, 9), (1, 2)),
        board=("X", None, None, None, "O", None, "X", None, None),
        leader="X",
        played=(5, 6, 7, 8) * 4 + (9,) * 3 + (1, 2, 3, 4) * 3 + (3,),
    )
    worths = strategy("tricktactoe", "expert").worths(state.view(), Random(0), 3)
    assert strategy("tricktactoe", "expert")(state.view(), Random(0)) == Move("X", 4)
    assert worths[Move("X", 4)] > 0.9


@pytest.mark.parametrize(("game", "games"), [("tricktactoe", 12), ("royal", 24)])
def test_expert_beats_careful(game, games):
    """A small sample, to catch a broken expert. docs/games.md has the figure over 1,000 games."""
    wins = Counter()
    for seed in range(games):
        rng = Random(seed)
        state = GAMES[game].start(GAMES[game].shuffle(rng))
        seat = "XO"[seed % 2]
        while state.turn:
            player = strategy(game, "expert" if state.turn == seat else "careful")
            state, _ = state.play(player(state.view(), rng))
        if state.result.winner:
            wins[state.result.winner == seat] += 1
    assert wins[True] >= 2 * wins[False] and wins[True] >= games / 2
