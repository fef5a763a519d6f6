"""The house rules in the engine and in records, over the whole range of each."""

import copy
import json
import pickle
from collections import Counter
from random import Random

import pytest
from every_rule import EVERY_RULE, random_game
from plain_rules import tables

from pnp import PnpError
from pnp.engine import players
from pnp.engine.simulation import Match, play_batch
from pnp.games import GAMES, HouseRules, IllegalMove, Move, Record, Royal, TrickTacToe

SUIT = ("A", "K", "7", "2", "3", "4", "5", "6", "8", "9", "10", "J", "Q")


def check_moves_against_the_plain_rules(record):
    """Returns the last table."""
    plain = tables(record)
    for table, (before, _, _, _) in zip(plain, record.turns(), strict=False):
        assert {(move.card, move.place) for move in before.legal_moves()} == set(table.moves())
    return plain[-1]


def test_tricktactoe_is_dealt_and_played_by_the_plain_rules_under_every_rule():
    for seed, values in enumerate(EVERY_RULE["tricktactoe"] * 3):
        record = random_game("tricktactoe", values, seed)
        sizes = [len(hand) for hands in record.deal for hand in hands]
        assert sizes == [values["hand"]] * 2 * values["rounds"]
        copies = Counter(card for hands in record.deal for hand in hands for card in hand)
        assert max(copies.values()) <= (4 if values["rounds"] * values["hand"] <= 18 else 8)
        last = check_moves_against_the_plain_rules(record)
        assert last.round == values["rounds"] + 1
        assert record.replay().result.score == (last.score["X"], last.score["O"])


def test_royal_is_dealt_and_played_by_the_plain_rules_under_every_rule():
    for seed, values in enumerate(EVERY_RULE["royal"] * 3):
        record = random_game("royal", values, seed)
        assert [len(hand) for hand in record.start().hands] == [values["hand"]] * 2
        last = check_moves_against_the_plain_rules(record)
        assert record.replay().result.winner == last.winner
        assert last.winner or not any(last.cards_for(who, space) for who in "XO" for space in range(1, 10))


@pytest.mark.parametrize(
    ("game", "standard", "always"),
    [
        ("tricktactoe", {"rounds": 6, "hand": 6}, ["own_space"]),
        ("royal", {"hand": 7, "equal_covers": True}, ["ace", "draw"]),
    ],
)
def test_record_lists_a_newer_rule_only_when_it_is_changed(game, standard, always):
    for values in EVERY_RULE[game]:
        record = random_game(game, values, 1)
        listed = {name: value for name, value in values.items() if name in always or value != standard[name]}
        assert json.loads(record.to_json())["rules"] == listed
        again = Record.from_json(record.to_json())
        assert (again.deal, again.moves, again.to_json()) == (record.deal, record.moves, record.to_json())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"rules": {"rounds": 2}}, "deal: expected a list of 2 rounds, not a list of 3"),
        ({"rules": {"rounds": 3, "hand": 5}}, "round 1: expected a list of 5 cards"),
        ({"rules": {"rounds": 7}}, "rules.rounds: 7 rounds with hands of 6 need 84 cards"),
        ({"rules": {"tricktactoe.rounds": 3}}, "unknown key"),
        ({"deal": [{"X": [1, 1, 2, 3, 4, 5], "O": [6, 7, 8, 9, 2, 3]}] * 3}, "6 times, but the deck has 4"),
    ],
)
def test_record_that_does_not_fit_its_rules_is_refused(change, said):
    record = json.loads(random_game("tricktactoe", {"rounds": 3}, 1).to_json())
    with pytest.raises(PnpError, match=said):
        Record.from_json(json.dumps(record | change))


def test_equal_rank_does_not_cover_under_the_house_rule():
    state, _ = Royal.start((SUIT, SUIT), HouseRules(equal_covers=False)).play(Move("X", "7", 5))
    with pytest.raises(IllegalMove, match="7 is not higher than 7"):
        state.play(Move("O", "7", 5))
    assert state.play(Move("O", "K", 5))[0].contents()[4] == "O:K"


def test_house_rules_take_the_newer_rules_by_name_only():
    rules = HouseRules(False, "low", True, rounds=3, hand=5)
    assert (rules.own_space, rules.ace, rules.draw) == (False, "low", True)
    assert (rules.rounds, rules.hand, rules.equal_covers) == (3, 5, True)
    assert pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules) == eval(repr(rules)) == rules
    assert {HouseRules(rounds=6, equal_covers=True)} == {HouseRules()}
    with pytest.raises(TypeError):
        HouseRules(True, "high", False, 3)
    with pytest.raises(TypeError, match="round"):
        HouseRules(round=3)


@pytest.mark.parametrize(
    ("game", "values", "said"),
    [
        (TrickTacToe, {"rounds": 0}, "a number from 1 to 9"),
        (TrickTacToe, {"rounds": "3"}, "expected 3, not '3'"),
        (TrickTacToe, {"rounds": 8}, "Use rounds from 1 to 6 or hand = 4"),
        (Royal, {"hand": 4}, "a number from 5 to 13"),
    ],
)
def test_program_cannot_start_a_game_with_impossible_rules(game, values, said):
    with pytest.raises(PnpError, match=said):
        game.start(game.shuffle(Random(1)), HouseRules(**values))


def test_program_that_shuffles_without_naming_the_rules_gets_a_game_that_follows_them():
    rules = HouseRules(rounds=3)
    record = Record("tricktactoe", TrickTacToe.shuffle(Random(1)), (), rules)
    dealt = Counter(card for hands in record.start().deal for hand in hands for card in hand)
    assert dealt == dict.fromkeys(range(1, 10), 4)
    assert Record.from_json(record.to_json()).start() == record.start()
    with pytest.raises(PnpError, match="need 72 cards, and the deal has 36"):
        TrickTacToe.start(record.start().deal)


def test_tricktactoe_view_has_the_finished_tricks_and_only_the_players_own_discards():
    record = random_game("tricktactoe", {}, 2)
    seen = {"X": Counter(), "O": Counter()}
    for table, after, (state, move, _, _) in zip(
        tables(record), tables(record)[1:], record.turns(), strict=False
    ):
        view = state.view()
        assert Counter(view.seen) == seen[move.player]
        assert sorted(view.hand) == sorted(table.hands[move.player])
        assert (view.round, view.score) == (table.round, (table.score["X"], table.score["O"]))
        for player in "XO":
            if move.card and table.cards:
                seen[player].update([move.card, *table.cards.values()])
            if after.score != table.score:
                seen[player].update(table.hands[player])
    assert seen["X"] != seen["O"]


@pytest.mark.parametrize(
    ("game", "values", "shares", "means"),
    [
        ("tricktactoe", {}, (0.41, 0.41, 0.18), {"tricks": 29.0, "points": 2.97, "captures": 2.4}),
        ("tricktactoe", {"rounds": 3}, (0.40, 0.41, 0.19), {"tricks": 14.8, "points": 1.42, "captures": 0.9}),
        ("royal", {}, (0.59, 0.39, 0.02), {"cards_played": 8.7, "covers": 1.7}),
        ("royal", {"hand": 5}, (0.47, 0.33, 0.20), {"cards_played": 8.3, "covers": 1.4}),
    ],
)
def test_random_play_gives_the_figures_of_an_independent_engine(game, values, shares, means):
    blank = Record(game, None, (), HouseRules(**values))
    figures, _ = play_batch(Match(blank, players.random, players.random, 1), 0, 2000)
    assert [figures.share(outcome)[0] for outcome in ("X", "O", "draw")] == pytest.approx(shares, abs=0.035)
    assert {tally: figures.mean(tally)[0] for tally in means} == pytest.approx(means, abs=0.15)


def test_every_declared_value_is_in_the_tests_own_list():
    for game, every in EVERY_RULE.items():
        declared = {name: set(rule.values) for name, rule in GAMES[game].house_rules.items()}
        assert declared == {name: {values[name] for values in every} for name in every[0]}
