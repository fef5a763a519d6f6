"""The pocket games, the small cards, and the pads and reference cards under each house rule."""

import random
import re
from collections import Counter

import pytest
from every_rule import EVERY_RULE
from inspecting import collisions, inked, laid_out, type_sizes
from reading import boxes, build, descriptions, page_texts, segments, write

SUITS = ("hearts", "spades", "diamonds", "clubs")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_short_game_is_two_sheets_and_needs_no_deck(paper):
    path = build(only="pocket,small-cards", rule="rounds=3", paper=paper)
    pocket, _ = page_texts(path)
    assert "the 36 cards: you need no other deck" in pocket and "ordinary" not in pocket
    cards = boxes(path, 1, 32, 41)
    assert (len({x for x, *_ in cards}), len({y for _, y, *_ in cards}), len(cards)) == (6, 6, 36)
    assert cards[1][0] - cards[0][0] == pytest.approx(32, abs=0.05)  # neighbours share a cut
    assert len(segments(path, 1)) >= 4 * 7  # a mark at each end of each cut
    ranks = ["A", *map(str, range(2, 10))]
    printed = Counter(said for said in descriptions(path) if " of " in said)
    assert printed == {f"{rank} of {suit}": 1 for rank in ranks for suit in SUITS}


def test_each_pair_of_a_class_gets_two_sheets():
    write("class.txt", "Ada\nBo\nCy\nDee\n")
    texts = page_texts(build(only="pocket,small-cards", rule="rounds=3", players="class.txt"))
    assert [("Ada" in text, "Small cards" in text) for text in texts] == [
        (True, False),
        (True, True),
        (False, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("options", "sheets"),
    [({}, 3), ({"game": "tricktactoe"}, 2), ({"game": "royal"}, 1), ({"rule": "rounds=3"}, 2)],
)
def test_small_cards_take_as_few_sheets_as_can_be(options, sheets):
    assert len(laid_out(only="small-cards", paper="letter", **options).document.pages) == sheets


def test_pocket_game_names_the_decks_that_it_needs():
    assert "of two ordinary decks" in page_texts(build(only="pocket"))[0]
    assert "of one ordinary deck" in page_texts(build(only="pocket", rule="rounds=2"))[0]


def test_royal_alone_has_a_pocket_board_for_the_small_cards():
    path = build(only="pocket,small-cards", game="royal", rule=["hand=5", "equal_covers=false", "draw=true"])
    pocket, _ = page_texts(path)
    assert len(boxes(path, 0, 32, 41)) == 9 and len(boxes(path, 1, 32, 41)) == 26
    assert "draw 5 cards" in pocket and "other 8 cards face down as your draw pile" in pocket
    assert "of lower rank" in pocket and "equal or lower" not in pocket


def test_royals_pocket_game_without_its_cards_gets_a_warning():
    (warning,) = laid_out(only="pocket", game="royal").warnings
    assert "--with small-cards" in str(warning)


def words_of(page):
    return " ".join(text for _, text in type_sizes(page.items))


def some_rules(game, name):
    """For each value of one house rule, a seeded choice of the others."""
    shuffled = random.Random(1).sample(list(EVERY_RULE[game]), len(EVERY_RULE[game]))
    return list({rules[name]: rules for rules in shuffled}.values())


def flags(rules):
    return [f"{name}={str(value).lower()}" for name, value in rules.items()]


def assert_nothing_overflows(pages):
    for page in pages:
        assert not list(collisions(list(inked(page.items, diagrams=False))))
        assert (
            min(
                size
                for size, text in type_sizes(page.items)
                if text.strip() and not re.search(r"mm|in", text)
            )
            >= 7
        )


@pytest.mark.parametrize("rules", [*some_rules("tricktactoe", "rounds"), *some_rules("tricktactoe", "hand")])
def test_tricktactoes_pieces_follow_the_rounds_and_the_hand(rules):
    rule = flags(rules)
    kit = laid_out(
        only="pocket,small-cards,score-pad,reference", game="tricktactoe", rule=rule, paper="letter"
    )
    pocket, *cards, pads, reference = kit.document.pages
    hand = rules["hand"]
    assert sum(len(page.cuts) for page in cards) == (36 if rules["rounds"] * hand <= 18 else 72)
    assert re.search(rf"deal\s+{hand}\s", words_of(pocket))
    rounds = [str(number) for number in range(1, rules["rounds"] + 1)]
    assert re.search(
        rf"Round {' '.join(rounds)} 0 {' '.join(rounds)} 0 {' '.join(rounds)}( |$)", words_of(pocket)
    )
    assert words_of(pads).count(f"O {' '.join(rounds)} Total") == 4
    assert rules["rounds"] == 1 or re.search(rf"lasts\s+{rules['rounds']}\s+rounds", words_of(reference))
    assert_nothing_overflows([pocket, pads, reference])


@pytest.mark.parametrize("rules", some_rules("royal", "hand"))
def test_royals_pocket_game_follows_the_hand(rules):
    rule = flags(rules)
    pocket, reference = laid_out(only="pocket,reference", game="royal", rule=rule).document.pages
    hand = rules["hand"]
    said = " ".join(words_of(pocket).split())
    assert ("All of them are your" if hand == 13 else f"draw {hand} cards") in said
    assert ("draw one if" in said) == (rules["draw"] and hand < 13)
    assert ("equal or lower" in said) == rules["equal_covers"]
    assert ("it is the lowest card" in said) == (rules["ace"] == "low")
    assert_nothing_overflows([pocket, reference])
