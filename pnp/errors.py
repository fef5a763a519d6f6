"""Errors and warnings as values, and the pieces that their messages are made of."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

# What could command a terminal, reorder its line, or not be encoded at all.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class Kind(Enum):
    """What sort of problem it is, for code that treats some sorts apart."""

    OTHER = auto()
    DOES_NOT_FIT = auto()  # its box, or the page
    OVER_LIMIT = auto()  # of the work that one build may do
    UNTRANSLATED = auto()
    NOTE = auto()  # nothing is wrong, but the user should know
    NO_FONT = auto()  # has one of a text's characters
    BLURRY = auto()  # a picture with too few pixels
    TOO_LONG = auto()  # a text with too many characters


class Problem(NamedTuple):
    """An error or a warning. It stays a value until a front door shows it."""

    file: str  # or a flag
    key: str  # or a line
    cause: str
    fix: str
    kind: Kind = Kind.OTHER
    needed: int = 0  # for a blurry picture, the width in pixels that the fix asks for

    def __str__(self) -> str:
        said = f"{self.cause} {self.fix}" if self.fix else self.cause
        return escaped(": ".join(part for part in (self.file, self.key, said) if part))


class PnpError(Exception):
    """Bad input. The message names the file, the place, the cause and the fix."""

    problem = Problem("", "", "", "")

    @classmethod
    def of(cls, problem: Problem) -> "PnpError":
        error = cls(str(problem))
        error.problem = problem
        return error


class Location(NamedTuple):
    """Where a value was written: a file or a flag, and a key or line in it."""

    source: str
    key: str = ""

    def __str__(self) -> str:
        return f"{self.source}: {self.key}" if self.key else self.source

    def child(self, key: str) -> "Location":
        return Location(self.source, f"{self.key}.{key}" if self.key else key)

    def problem(self, cause: str, fix: str, kind: Kind = Kind.OTHER) -> Problem:
        return Problem(self.source, self.key, cause, fix, kind)

    def error(self, cause: str, fix: str, kind: Kind = Kind.OTHER) -> PnpError:
        return PnpError.of(self.problem(cause, fix, kind))

    def unknown(self, kind: str, given: object, known: Iterable[str]) -> PnpError:
        return self.error(f"unknown {kind} {quoted(given)}.", suggestion(str(given), known))


def escaped(text: str) -> str:
    """One line that is safe to show, with each control character spelt out."""
    return text if text.isprintable() else re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """A user's value as they would have typed it, short enough for one line."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    if value is None:
        return "null"
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to print some
        return "a very long number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = printable(text if len(text) <= 60 else text[:60] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(given: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(given[:100].lower(), names, n=1)
    if close and len(names) > 20:
        return f"Did you mean `{close[0]}`?"
    choices = f"Choose from: {', '.join(names)}." if names else "Remove it."
    return f"Did you mean `{close[0]}`? {choices}" if close else choices
