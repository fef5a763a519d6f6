"""What Unicode knows about text and languages. ICU is a third party's build, so only this file uses it."""

import sys
import threading
import unicodedata
from functools import cache
from itertools import accumulate, groupby, islice
from typing import Any

import icu

_thread = threading.local()
_RIGHT_TO_LEFT = {"Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg", "Mand", "Samr", "Yezi"}

# An invisible separator and a slash. A text that needs more than a line breaks here, and drops the slash.
BETWEEN_LANGUAGES = "\u2063\u00a0/ "


def system_locale() -> str:
    return str(icu.Locale.getDefault().getName())


@cache
def likely(tag: str) -> tuple[str, str, str]:
    """A tag's language, script and territory, with the usual ones where it names none."""
    locale = icu.Locale.forLanguageTag(tag)
    locale.addLikelySubtags()
    return locale.getLanguage(), locale.getScript(), locale.getCountry()


def is_right_to_left(tag: str) -> bool:
    return likely(tag)[1] in _RIGHT_TO_LEFT


def language_name(tag: str, said_in: str = "en") -> str:
    return str(icu.Locale.forLanguageTag(tag).getDisplayName(icu.Locale.forLanguageTag(said_in)))


def language_tags() -> list[str]:
    return list(icu.Locale.getISOLanguages())


@cache
def alphabet(tag: str) -> str:
    """Letters that a font must have to set this language."""
    letters = icu.LocaleData(tag.replace("-", "_")).getExemplarSet(0, 0)
    return "".join(letter for letter in islice(letters, 60) if len(letter) == 1)


def join_list(tag: str, items: list[str]) -> str:
    # PyICU never lets go of these items, so equal ones must be one object.
    return str(_lister(tag).format([sys.intern(item) for item in items]))


@cache
def _lister(tag: str) -> Any:
    return icu.ListFormatter.createInstance(icu.Locale.forLanguageTag(tag))


def _breaker(tag: str | None) -> Any:
    """An iterator holds the text that it is breaking, so each thread has its own."""
    own = vars(_thread)
    name = tag or "characters"
    if name not in own:
        own[name] = _new_breaker(tag)
    return own[name]


def _new_breaker(tag: str | None) -> Any:
    if tag is None:
        return icu.BreakIterator.createCharacterInstance(icu.Locale.getRoot())
    # Korean is set with whole words; Japanese starts no line with a small kana.
    options = {"ko": "@lw=phrase", "ja": "@lb=strict"}.get(tag.partition("-")[0], "")
    return icu.BreakIterator.createLineInstance(icu.Locale(tag.replace("-", "_") + options))


def _boundaries(breaker: Any, text: str) -> list[int]:
    breaker.setText(text)
    ends = list(breaker)
    if ends and ends[-1] != len(text):
        index = {unit: at for at, unit in enumerate(_units(text))}
        return [index[end] for end in ends]
    return ends


def _units(text: str) -> list[int]:
    """Where each character starts in UTF-16, which is what ICU counts."""
    return list(accumulate((2 if character > "\uffff" else 1 for character in text), initial=0))


def line_breaks(text: str, tag: str) -> list[int]:
    """The offsets at which a line may end."""
    return _boundaries(_breaker(tag), text)


def grapheme_ends(text: str) -> list[int]:
    return _boundaries(_breaker(None), text)


def bidi_levels(text: str, rtl: bool) -> list[int] | None:
    """Each character's embedding level; odd is right to left. None where all is left to right."""
    if not rtl and not any(
        unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in set(text) if c > "\u058f"
    ):
        return None
    if not text:  # ICU refuses it
        return None
    bidi = icu.Bidi()
    bidi.setPara(icu.UnicodeString(text), int(rtl))
    levels = bidi.getLevels()
    return [levels[unit] for unit in _units(text)[:-1]]


def visual_order(levels: list[int]) -> list[int]:
    """Rule L2 of the bidirectional algorithm. PyICU's reorderVisual leaves everything in place."""
    order = list(range(len(levels)))
    for level in range(max(levels), 0, -1):
        is_deep = [own >= level for own in levels]
        runs = [(deep, list(run)) for deep, run in groupby(order, is_deep.__getitem__)]
        order = []
        for deep, run in runs:
            order += reversed(run) if deep else run
    return order


@cache
def script_of(character: str) -> str:
    """The character's script, or "" if it takes that of its neighbours."""
    name = str(icu.Script.getScript(ord(character)).getShortName())
    return "" if name in ("Zyyy", "Zinh", "Zzzz") else name


def script_name(script: str) -> str:
    """In English, from its four-letter code."""
    return str(icu.Script(icu.Script.getCode(script)[0]).getName()).replace("_", " ")


@cache
def is_emoji(character: str) -> bool:
    """Whether it is shown in colour even with no selector after it."""
    return bool(icu.Char.hasBinaryProperty(ord(character), icu.UProperty.EMOJI_PRESENTATION))


@cache
def is_invisible(character: str) -> bool:
    return bool(icu.Char.hasBinaryProperty(ord(character), icu.UProperty.DEFAULT_IGNORABLE_CODE_POINT))
