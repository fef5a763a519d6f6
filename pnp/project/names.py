"""What each player is called: the first name, with as little more as tells two apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_SUFFIXES = re.compile(r"(?i)jr\.?|sr\.?|ii|iii|iv")


class Name(NamedTuple):
    """With no `last`, `first` is the name as it was typed: its words could be in either order."""

    first: str
    last: str = ""


def whole_name(text: str) -> Name:
    """Only "Last, First" says which part is which."""
    parts = [part.strip() for part in re.split("[,，،]", text)]
    if len(parts) == 2 and all(map(_is_words, parts)) and not _SUFFIXES.fullmatch(parts[1]):
        return Name(parts[1], parts[0])
    return Name(text)


def _is_words(text: str) -> bool:
    return text[:1] not in ".-" and all(unicodedata.category(c)[0] in "LM" or c in " .-'’" for c in text)


def _ways_to_call(name: Name) -> list[str]:
    """The shortest first."""
    first, last = name
    if not last:
        return [first]
    if all(unicodedata.east_asian_width(character) == "W" for character in first + last):
        return [last + first]  # as Chinese, Japanese and Korean names are written
    initial = next((letter for letter in last if letter.isupper()), None)  # the B of "van der Berg"
    return [first, *([f"{first} {initial}."] if initial else []), f"{first} {last}"]


def told_apart(names: Sequence[Name]) -> list[str]:
    """No two are the same. Those whose whole names are, are numbered."""
    ways = [_ways_to_call(name) for name in names]
    for _ in range(max(map(len, ways), default=0)):
        uses = Counter(own[0].casefold() for own in ways)
        ways = [own[1:] if uses[own[0].casefold()] > 1 and len(own) > 1 else own for own in ways]
    uses = Counter(own[0].casefold() for own in ways)
    taken, called = set(uses), []
    for name, *_ in ways:
        if uses[name.casefold()] > 1:
            number = 1
            while f"{name} {number}".casefold() in taken:
                number += 1
            name = f"{name} {number}"
            taken.add(name.casefold())
        called.append(name)
    return called
