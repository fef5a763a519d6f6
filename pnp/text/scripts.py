"""Which script each part of a text is in."""

from functools import cache, lru_cache
from itertools import groupby

from pnp import unicode

# Scripts whose letters stay between the ascender and the descender, and "" for none.
LOW = {"", "Latn", "Cyrl", "Grek"}
# Chinese and Japanese mix several scripts, which one font sets.
_GROUPS = {"Jpan": "Hani", "Hans": "Hani", "Hant": "Hani", "Hira": "Hani", "Kana": "Hani", "Kore": "Hang"}


def grouped(script: str) -> str:
    return _GROUPS.get(script, script)


@cache
def of_language(tag: str) -> str:
    return grouped(unicode.likely(tag)[1])


def changes(text: str) -> list[int]:
    """Where one script gives way to another."""
    if text.isascii() or len({unicode.script_of(c) for c in set(text)} - {""}) < 2:
        return []
    found = []
    current = ""
    for at, character in enumerate(text):
        script = unicode.script_of(character) or current
        if current and script != current:
            found.append(at)
        current = script
    return found


@lru_cache(maxsize=8)
def resolved(text: str, language_script: str) -> list[str]:
    """Each character's script.

    Spaces, digits and punctuation take that of the letters on both sides. Where those differ, they
    take the language's, if the text has any of it, and else have none.
    """
    own = [grouped(unicode.script_of(character)) for character in text]
    otherwise = language_script if language_script in own else ""
    found: list[str] = []
    for script, run in groupby(own):
        start, end = len(found), len(found) + len(list(run))
        before = own[start - 1] if start else otherwise
        after = own[end] if end < len(own) else otherwise
        found += [script or (before if before == after else otherwise)] * (end - start)
    return found
