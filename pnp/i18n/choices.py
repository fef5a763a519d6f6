"""Words that agree with a number or a name, such as {rounds|round|rounds} and {winner|wins|plural: win}."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct

GRAMMARS = ("feminine", "masculine", "plural")
# The placeholders that stand for a player, and so are never a number.
PLAYER_NAMES = {
    *("player", "rival", "winner", "loser", "leader", "follower", "first_player", "second_player"),
    *("x", "o", "name", "you", "computer"),
}

# Doubled braces stand for single ones, and never open a choice.
_CHOICE = re.compile(r"\{\{|\}\}|\{([^{}|\n]*)\|([^{}\n]*)\}")
_LABELS = re.compile(r"([a-z0-9]+(?: *, *[a-z0-9]+)*) *:(.*)", re.IGNORECASE)
_THINGS = "cards|rounds|tiles|decks|tricks|turns|moves|points|games|players|minutes|pages|sheets|puzzles"
_COUNTED = rf"\{{(\w+)\}}\** (?:new |more |other )?\**(?:{_THINGS})\b"
_FIXED = {"ranks", "tiles"}  # no house rule changes these
_NOTHING = "\0"  # holds the place of an empty form, until the spaces round it are mended


class Choice(Struct, frozen=True):
    subject: str  # the placeholder that it agrees with
    forms: list[str]  # those with no label: a number's plural forms in order, or a name's usual form
    labelled: dict[str, str]  # by a grammar, or by one exact number

    @property
    def usual(self) -> str:
        return self.forms[-1] if self.forms else ""

    @property
    def is_count(self) -> bool:
        has_number = any(label.isdigit() for label in self.labelled)
        return len(self.forms) > 1 or has_number or "#" in self.usual

    def for_number(self, number: int, plural: Callable[[int], int]) -> str:
        if str(number) in self.labelled:
            return self.labelled[str(number)]
        index = plural(number)
        return self.forms[index] if index < len(self.forms) else self.usual

    def for_grammar(self, grammar: str) -> str:
        return self.labelled.get(grammar, self.usual)


def _read(found: re.Match[str]) -> Choice:
    choice = Choice(found[1].strip(), [], {})
    for form in found[2].split("|"):
        if labelled := _LABELS.fullmatch(form.strip()):
            for label in labelled[1].split(","):
                choice.labelled[label.strip().lower()] = labelled[2].strip()
        else:
            choice.forms.append(form.strip())
    return choice


def choices_in(text: str) -> Iterator[Choice]:
    return (_read(found) for found in _CHOICE.finditer(text) if found[1] is not None)


def chosen(text: str, choose: Callable[[Choice], str]) -> str:
    """The text with one form in place of each choice. A # in a form stands for the number."""
    if "|" not in text:
        return text

    def one_form(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        choice = _read(found)
        return choose(choice).replace("#", f"{{{choice.subject}}}") or _NOTHING

    text = _CHOICE.sub(one_form, text)
    if _NOTHING not in text:
        return text
    # An empty form that stood for a whole word takes one space with it.
    text = re.sub(f"(?<![^ (])(?:{_NOTHING} )+", "", text)
    text = re.sub(f" {_NOTHING}(?=[.,)]|$)", "", text)
    return text.replace(_NOTHING, "")


@lru_cache(maxsize=2048)
def msgid(english: str) -> str:
    """The text as a catalogue knows it, with each choice's usual form. A new choice changes no entry."""
    return chosen(english, lambda choice: choice.usual)


def counted_in(english: str) -> set[str]:
    """The placeholders that say how many there are of something, as in "{hand} new cards"."""
    return set(re.findall(_COUNTED, english)) - _FIXED


def has_forms_for(name: str, text: str) -> bool:
    return any(choice.subject == name and choice.is_count for choice in choices_in(text))


def split_forms(text: str) -> list[str]:
    """The parts of "die Dame | dat: der Dame". A bar within braces belongs to a choice."""
    return re.split(r"\|(?![^{}]*\})", text)
