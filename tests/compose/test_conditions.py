"""Every paragraph that depends on a house rule is printed exactly when what it says is true of the engine.

What is true is found by playing, not from a rule's name. A new conditional text needs a line in CLAIMS.
"""

import re
from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

import pytest
from every_rule import EVERY_RULE
from msgspec.structs import replace
from reading import build, squeezed, text_of

from pnp.games import GAMES, HouseRules, Move, Royal, TrickTacToe
from pnp.i18n.choices import msgid
from pnp.i18n.messages import load_messages
from pnp.inputs.paths import SHIPPED
from pnp.project.house_rules import GameRules, rule_cases
from pnp.project.plan import CHOICES, markdown_of
from pnp.sources import elements as kinds
from pnp.sources.conditions import holds
from pnp.sources.parts import load_parts, part_names
from pnp.sources.values import Text

SUIT = ("A", "K", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q")


class TrickGame(NamedTuple):
    may_keep_own: bool
    decks: int
    one_round: bool
    uses_every_card: bool


class RoyalGame(NamedTuple):
    ace_is_high: bool
    equal_covers: bool
    draws: bool
    cards_left_over: bool


def try_tricktactoe(rules):
    start = TrickTacToe.start(TrickTacToe.shuffle(Random(1), rules), rules)
    holding_one = replace(start, board=("X", *[None] * 8), won=(1, 2), leader="X")
    deals = [TrickTacToe.shuffle(Random(seed), rules) for seed in range(20)]
    dealt = [Counter(card for hands in deal for hand in hands for card in hand) for deal in deals]
    decks = 1 if max(max(cards.values()) for cards in dealt) <= 4 else 2
    state = start
    while state.turn:
        state, _ = state.play(state.legal_moves()[0])
    return TrickGame(
        may_keep_own=Move("X", None, 1) in holding_one.legal_moves(),
        decks=decks,
        one_round=state.round == 1,
        uses_every_card=dealt[0].total() == 36 * decks,
    )


def try_royal(rules):
    start = Royal.start((SUIT, SUIT), rules)
    king_down, _ = start.play(Move("X", "K", 5))
    return RoyalGame(
        ace_is_high=Move("O", "A", 5) in king_down.legal_moves(),
        equal_covers=Move("O", "K", 5) in king_down.legal_moves(),
        draws=len(king_down.hands[0]) == len(start.hands[0]),
        cards_left_over=len(start.hands[0]) < len(SUIT),
    )


# Words, and when they are true. A text that has several of them states them all.
CLAIMS = {
    "tricktactoe": {
        r"two (ordinary )?decks": lambda game: game.decks == 2,
        r"one (ordinary )?deck|no other deck": lambda game: game.decks == 1,
        r"always (choose|allowed|be chosen)": lambda game: game.may_keep_own,
        r"only if both cards|and so must take space": lambda game: not game.may_keep_own,
        r"lasts exactly": lambda game: game.uses_every_card,
        r"without reshuffling\. ": lambda game: not game.uses_every_card,
        r"later rounds|Ending a round|new cards|new deal": lambda game: not game.one_round,
        r"tiles stay|deal just once|Start round 2": lambda game: not game.one_round,
        r"discard both hands|When round \{rounds\} ends": lambda game: not game.one_round,
        r"run out before that|pile is not used": lambda game: game.one_round,
        r"scores a line": lambda game: True,
    },
    "royal": {
        r"Ace high\?\*\* Yes|King, Ace|Ace is high|highest in": lambda game: game.ace_is_high,
        r"Ace high\?\*\* No|high: Ace|Ace is low|lowest card in both": lambda game: not game.ace_is_high,
        r"equal or lower|Equal ranks cover|or \{equal:name\}": lambda game: game.equal_covers,
        r"only an Ace covers it|Any card covers it": lambda game: game.equal_covers,
        r"\*\*lower rank|are not lower|card but an Ace": lambda game: not game.equal_covers,
        r"draw one|draw pile": lambda game: game.draws,
        r"never drawn": lambda game: game.cards_left_over and not game.draws,
        r"keep it secret|[Ss]huffle yours": lambda game: game.cards_left_over,
        r"nothing to shuffle or hide": lambda game: not game.cards_left_over,
    },
}
TRY = {"tricktactoe": try_tricktactoe, "royal": try_royal}


class Statement(NamedTuple):
    part: str
    text: str
    when: tuple  # only the tests of this game's house rules
    has_other_tests: bool


def cases_under(game, values):
    return rule_cases({game: GameRules(HouseRules(**values))}, game)


@cache
def statements(game):
    """Each paragraph and text of each shipped part, in a kit of that game alone."""
    names = tuple(Text(name, None) for name in part_names(SHIPPED))
    messages = load_messages(SHIPPED).by_key
    own_names = cases_under(game, {}).keys()
    found = []

    def add(part, text, when):
        english = re.sub(r"\{(\w+\.\w+)\}", lambda key: messages[key[1]].text, text)
        if all(game in test.values for test in when if test.name == "game"):
            on_rules = tuple(test for test in when if test.name in own_names)
            has_others = any(test.name not in (*own_names, "design") for test in when)
            found.append(Statement(part.name, msgid(english), on_rules, has_others))

    def walk(part, elements, outer):
        for element in elements:
            when = (*outer, *element.when)
            if isinstance(element, kinds.Label):
                add(part, element.text.text, when)
            elif isinstance(element, kinds.Markdown):
                file = markdown_of([part], SHIPPED).get((element.file.text, game))
                for block in file.blocks if file else ():
                    add(part, block.text, (*when, *block.when))
            walk(part, getattr(element, "items", ()), when)

    for part in load_parts(SHIPPED, names, (game,), CHOICES):
        template = part.template
        for side in (template.flow, template.page, template.front, template.back):
            walk(part, side, ())
    return found


def claims_of(game, statement):
    return [is_true for words, is_true in CLAIMS[game].items() if re.search(words, statement.text)]


@pytest.mark.parametrize("game", GAMES)
def test_every_conditional_text_makes_a_claim_that_is_checked(game):
    has_words = [one for one in statements(game) if re.search(r"(^|\})[^{]*[a-z]", one.text)]
    assert [one for one in has_words if one.when and not claims_of(game, one)] == []
    unused = [words for words in CLAIMS[game] if not any(re.search(words, one.text) for one in has_words)]
    assert unused == []


@pytest.mark.parametrize("game", GAMES)
def test_text_is_printed_exactly_when_the_engine_does_as_it_says(game):
    claiming = [(one, claims) for one in statements(game) if (claims := claims_of(game, one))]
    for values in EVERY_RULE[game]:
        played = TRY[game](HouseRules(**values))
        cases = cases_under(game, values)
        printed = {(one.part, one.text) for one, _ in claiming if holds(one.when, cases)}
        true = {(one.part, one.text) for one, claims in claiming if all(claim(played) for claim in claims)}
        assert printed == true, values


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("tricktactoe", {}),
        ("tricktactoe", {"own_space": False, "rounds": 1}),
        ("tricktactoe", {"rounds": 4}),
        ("royal", {}),
        ("royal", {"ace": "low", "draw": True, "equal_covers": False}),
        ("royal", {"hand": 13}),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:.*small cards")
@pytest.mark.parametrize("part", ["rules", "reference", "pocket"])
def test_finished_pages_have_the_true_paragraphs_and_not_the_false_ones(game, values, part):
    printed = squeezed(text_of(build(game=game, only=part, rule=values)))
    played = TRY[game](HouseRules(**values))
    conditional = [one for one in statements(game) if one.part == part and one.when]
    checked = [one for one in conditional if claims_of(game, one) and not one.has_other_tests]
    for statement in checked:
        pieces = re.split(r"\{[^}]*\}", statement.text.replace("*", ""))
        pattern = ".{1,16}".join(re.escape(squeezed(piece)) for piece in pieces)
        is_true = all(claim(played) for claim in claims_of(game, statement))
        assert bool(re.search(pattern, printed)) == is_true, statement.text
    assert checked
