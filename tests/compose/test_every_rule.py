"""Whole kits under house rules from all over their ranges: the numbers are right, and all of it fits."""

import re
from random import Random

import pytest
from every_rule import EVERY_RULE
from inspecting import collisions, inked, laid_out
from plain_rules import tables
from reading import MM

from pnp.kit import make_plan
from pnp.project.settings import load_settings

pytestmark = pytest.mark.slow

EDGE = 6.35 * MM


def covering(game):
    """A seeded few sets of rules that between them have every value of every rule."""
    every = Random(20).sample(EVERY_RULE[game], len(EVERY_RULE[game]))
    lacking = {pair for values in every for pair in values.items()}
    chosen = []
    while lacking:
        chosen.append(max(every, key=lambda values: len(lacking & set(values.items()))))
        lacking -= set(chosen[-1].items())
    return chosen


def words_by_part(game, values, parts):
    """Lays the parts out, checks that nothing collides or leaves the page, and returns the words of each."""
    paper = Random(str(values)).choice(["a4", "letter"])
    document = laid_out(game=game, rule=values, only=parts, paper=paper).document
    starts = {first: name for name, _, first in document.parts}
    words = {}
    name = None
    for at, page in enumerate(document.pages):
        name = starts.get(at, name)
        things = list(inked(page.items))
        assert list(collisions(things)) == [], name
        for what, _, (left, top, right, bottom), _ in things:
            assert min(left, top, page.width - right, page.height - bottom) >= EDGE - 0.1, what
        text = " ".join(what for what, *_ in inked(page.items, diagrams=False))
        words[name] = " ".join([*words.get(name, "").split(), *text.replace("\u2060", "").split()])
    return words


def numbers(pattern, text):
    return [int(number) for number in re.findall(pattern, text)]


@pytest.mark.parametrize("values", covering("tricktactoe"), ids=str)
def test_tricktactoe_prints_the_numbers_in_force(values):
    rounds, hand = values["rounds"], values["hand"]
    words = words_by_part("tricktactoe", values, "cover,rules,walkthrough,board,score-pad,reference,pocket")
    everything = " ".join(words.values())
    assert set(numbers(r"[Dd]eal (?:is )?(\d+)", everything)) == {hand}
    assert set(numbers(r"(?:has|lasts|exactly|When round) (\d+) (?:round|ends)", everything)) == {rounds}
    assert f"game has {rounds} {'round' if rounds == 1 else 'rounds'} ." in words["rules"].replace(
        ".", " ."
    ).replace("  ", " ")
    one_deck = rounds * hand <= 18
    assert numbers(r"decks? ?: (\d+) cards", words["rules"]) == [36 if one_deck else 72]
    assert set(re.findall(r"(one|two) (?:ordinary )?deck", everything)) == {"one" if one_deck else "two"}
    assert max(numbers(r"Round (\d)", words["walkthrough"])) == rounds
    assert set(numbers(r"\b\d\b", words["score-pad"].replace("Sheet 1 of 1", ""))) - {2} == set(
        range(1, rounds + 1)
    ) - {2}


@pytest.mark.parametrize("values", covering("royal"), ids=str)
def test_royal_prints_the_numbers_in_force(values):
    hand = values["hand"]
    words = words_by_part("royal", values, "cover,rules,walkthrough,reference,pocket")
    assert numbers(r"draw (\d+) cards", words["rules"]) == ([] if hand == 13 else [hand])
    others = re.findall(r"your other (card|\d+ cards)", words["rules"])
    assert others == {13: [], 12: ["card"]}.get(hand, [f"{13 - hand} cards"])
    assert set(numbers(r"(?:draw|starts with) (\d+)", " ".join(words.values()))) == {hand}


@pytest.mark.parametrize(("rounds", "cards"), [(3, 36), (4, 72)])
def test_printed_deck_is_the_one_that_the_rules_call_for(rounds, cards):
    document = laid_out(game="tricktactoe", rule=f"rounds={rounds}", only="cards", paper="a4").document
    described = [what for page in document.pages for what, *_ in inked(page.items)]
    assert len([what for what in described if re.fullmatch(r"\w of [a-z]+", what)]) == cards


@pytest.mark.parametrize("game", EVERY_RULE)
def test_example_is_a_whole_legal_game_under_the_rules_in_force(game):
    for values in covering(game):
        settings = load_settings(None, {"game": game, "rule": values, "only": "walkthrough"})
        record = make_plan(settings).examples[game]
        assert {
            name: getattr(record.rules, name) for name in values if name != "hand"
        }.items() <= values.items()
        first = tables(record)[0]
        assert len(first.hands["X"]) == values["hand"] and record.replay().result
