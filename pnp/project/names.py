"""What each player is called: the first name, with as little more as tells two apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_SUFFIX = re.compile(r"(?i:jr|sr|jnr|snr)\.?|II|III|IV")
_NICKNAME = re.compile(r""" ?(?:"([^"]+)"|“([^”]+)”|\(([^)]+)\))""")


class Name(NamedTuple):
    """With no `last`, `first` is the name as it was typed: its words could be in either order."""

    first: str
    last: str = ""


def whole_name(text: str, last_name_leads: bool = False) -> Name:
    """A comma says which part is which, as in "Lee, Mia", and so may a column's heading."""
    parts = [part.strip() for part in re.split("[,，،]", text)]
    parts = [parts[0], *(part for part in parts[1:] if not _SUFFIX.fullmatch(part))]
    if len(parts) == 2 and all(_is_words(_NICKNAME.sub("", part)) for part in parts):
        return name_of(parts[1], parts[0])
    if len(parts) > 1 or not _is_words(_NICKNAME.sub("", parts[0])):
        return Name(text)
    words = parts[0].split()
    if len(words) > 2:
        words = _without_suffix(parts[0]).split()
    if last_name_leads:
        # "DE LA TOUR Marie Anne" has its last name in capitals.
        capitals = len(list(takewhile(str.isupper, words)))
        if 0 < capitals < len(words):
            return name_of(" ".join(words[capitals:]), " ".join(words[:capitals]))
        if len(words) == 2:
            return name_of(words[1], words[0])
    return Name(" ".join(words))


def name_of(first: str, last: str) -> Name:
    """With no suffix. A first name such as "Robert (Bobby)" gives way to the chosen one."""
    if found := _NICKNAME.search(first):
        chosen = next(group for group in found.groups() if group).strip()
        if len(chosen) > 1 and _is_words(chosen) and not chosen.islower():
            first = chosen
        else:
            first = _NICKNAME.sub("", first).strip() or first
    return Name(_without_suffix(first), _without_suffix(last))


def _without_suffix(text: str) -> str:
    rest, _, end = text.rpartition(" ")
    return rest.rstrip(",") if rest and _SUFFIX.fullmatch(end) else text


def _is_words(text: str) -> bool:
    return text[:1] not in ".-" and all(
        unicodedata.category(c)[0] in "LM" or c in " .-'’\u200c" for c in text
    )


def _ways_to_call(name: Name) -> list[str]:
    """The shortest first."""
    first, last = name
    if not last:
        return [first]
    if all(unicodedata.east_asian_width(character) == "W" for character in first + last):
        return [last + first]  # as Chinese, Japanese and Korean names are written
    initial = next((letter for letter in last if letter.isupper()), None)  # the B of "van der Berg"
    if initial is None:
        return [first, f"{first} {last}"]
    return [first, f"{first} {initial}.", f"{first} {last}"]


def told_apart(names: Sequence[Name]) -> list[str]:
    """Returns what each is called, with no two the same. Namesakes get a number."""
    ways = [_ways_to_call(name) for name in names]
    for _ in range(max(map(len, ways), default=0)):
        uses = Counter(own[0].casefold() for own in ways)
        ways = [own[1:] if uses[own[0].casefold()] > 1 and len(own) > 1 else own for own in ways]
    uses = Counter(own[0].casefold() for own in ways)
    taken = set(uses)
    called = []
    for own in ways:
        name = own[0]
        if uses[name.casefold()] > 1:
            number = 1
            while f"{name} {number}".casefold() in taken:
                number += 1
            name = f"{name} {number}"
            taken.add(name.casefold())
        called.append(name)
    return called
