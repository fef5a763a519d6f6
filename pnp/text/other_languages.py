"""The language of a name within a text. Chinese, Japanese and Korean draw the same characters differently."""

import re
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from pnp import unicode
from pnp.text import scripts

_HAN = "Hani"
_JOINER = "\u2060"  # the narrator puts it between a short name's characters


class OtherLanguages(Struct, frozen=True, cache_hash=True):
    of_kit: tuple[str, ...]  # its one language, or its two
    of_names: tuple[tuple[str, str], ...] = ()  # pupils' names, each with the language in the class list

    def stretches(self, text: str, lang: str) -> list[tuple[str, str]]:
        """A text in `lang`, cut where its Han characters belong to another language."""
        if text.isascii() or (len(self.of_kit) == 1 and not self.of_names):
            return [(text, lang)]
        usual = next((tag for tag in (lang, *self.of_kit) if _writes_han(tag)), lang)
        languages = [usual if unicode.script_of(character) == _HAN else lang for character in text]
        pattern, by_name = _han_names(self.of_names)
        for found in pattern.finditer(text) if by_name else ():
            languages[found.start() : found.end()] = [by_name[found[0].replace(_JOINER, "")]] * len(found[0])
        stretches = []
        start = 0
        for own, run in groupby(languages):
            end = start + len(list(run))
            stretches.append((text[start:end], own))
            start = end
        return stretches


def _writes_han(lang: str) -> bool:
    return scripts.of_language(lang) in (_HAN, "Hang")


@lru_cache(maxsize=4)
def _han_names(names: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern that finds the names that have Han characters, the longest first; and their languages."""
    by_name = {
        name: lang for name, lang in names if _writes_han(lang) and _HAN in map(unicode.script_of, name)
    }
    longest_first = sorted(by_name, key=len, reverse=True)
    return re.compile("|".join(f"{_JOINER}?".join(map(re.escape, name)) for name in longest_first)), by_name
