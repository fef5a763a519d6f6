"""Putting names, cards and numbers into a sentence."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Location
from pnp.i18n.choices import Choice, chosen
from pnp.i18n.korean import with_particle
from pnp.i18n.markup import Rich, Run, check_placeholders, plain, slots

WORD_JOINER = "\u2060"
# Katakana, Han and Hangul, whose counters touch their number.
_UNSPACED = (("\u30a1", "\u30fc"), ("\u4e00", "\u9fff"), ("\uac00", "\ud7a3"))


class Printed(int):
    """The number on a card or a space, which keeps the digits 0 to 9 in every language."""


class Noun(Struct, frozen=True):
    """A card or a player. `{card}` gives it bare; `{card:name}` and the like give a language's forms."""

    bare: Rich
    forms: dict[str, Rich]
    grammar: str = ""  # one of choices.GRAMMARS, for the words that agree with it

    def form(self, label: str) -> Rich:
        """Its name stands in for a form that it lacks."""
        if not label:
            return self.bare
        return self.forms.get(label) or self.forms.get("name", self.bare)


Value = str | int | Rich | Noun
Facts = Mapping[str, Value]


def english_plural(number: int) -> int:
    return 0 if number == 1 else 1


def agreeing(text: str, facts: Facts, plural: Callable[[int], int], location: Location) -> str:
    """The text with each choice settled. `plural` gives the index of a number's form."""

    def choose(choice: Choice) -> str:
        if choice.subject not in facts:
            check_placeholders(text, facts, location)
        value = facts[choice.subject]
        if isinstance(value, int):
            return choice.for_number(value, plural)
        return choice.for_grammar(value.grammar if isinstance(value, Noun) else "")

    return chosen(text, choose)


def filled(
    text: str, facts: Facts, lang: str, show: Callable[[Value, str], Rich], location: Location
) -> Rich:
    """The text with its placeholders filled. `show` gives a value in the form that is asked for."""
    runs: list[Run] = []
    follows = None  # the value that the next run comes straight after
    for run, slot in slots(text):
        if slot is None:
            runs.append(run if follows is None else replace(run, text=_after(follows, runs, run.text, lang)))
            follows = None
            continue
        name, _, form = slot.partition(":")
        if name not in facts:
            check_placeholders(text, facts, location)
        follows = facts[name]
        if isinstance(follows, int) and runs and _ends_in_a_word(runs[-1].text):
            runs[-1] = replace(runs[-1], text=runs[-1].text + WORD_JOINER)
        runs += [_styled_as(run, own) for own in show(follows, form)]
    return joined(runs)


def _styled_as(slot: Run, own: Run) -> Run:
    return Run(
        own.text, own.bold or slot.bold, own.italic or slot.italic, own.color, own.link or slot.link, own.lang
    )


def _after(value: Value, before: list[Run], text: str, lang: str) -> str:
    """`text`, fitted to the value that it follows. A number stays on the line with its noun."""
    if lang.partition("-")[0] == "ko":
        text = with_particle(plain(tuple(before)), text)
    if not isinstance(value, int):
        return text
    if text.startswith(" "):
        return f" {WORD_JOINER}{text[1:]}"
    return WORD_JOINER + text if _is_unspaced(text[:1]) else text


def _ends_in_a_word(text: str) -> bool:
    return bool(re.search(r"[^\s.,:;!?] $", text[-2:])) or _is_unspaced(text[-1:])


def _is_unspaced(letter: str) -> bool:
    return any(first <= letter <= last for first, last in _UNSPACED)


def joined(runs: list[Run]) -> Rich:
    """Neighbours of one style become one run, which is shaped as one."""
    result: list[Run] = []
    for run in runs:
        if result and replace(result[-1], text=run.text) == run:
            result[-1] = replace(run, text=result[-1].text + run.text)
        elif run.text:
            result.append(run)
    return tuple(result)
