"""Text in one of the old code pages, as Excel's plain "CSV" is. Nothing in such a file says which."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from pnp import unicode
from pnp.errors import Location, Problem, quoted
from pnp.inputs.decoding import decode, marked_encoding

WESTERN = "cp1252"
# Each, the likeliest first, and the languages that are written in it.
CODE_PAGES = {
    WESTERN: "en de fr es pt it nl da sv nb fi is ca ga id",
    "cp1250": "pl cs sk hu ro hr sl",
    "cp1254": "tr",
    "cp1257": "lt lv et",
    "mac-roman": "de fr es pt it nl da sv nb fi",
    "cp850": "de fr es pt it nl da sv nb fi",
    "cp1258": "vi",
    "cp1251": "ru uk bg be mk sr",
    "cp1253": "el",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp932": "ja",
    "cp949": "ko",
    "gbk": "zh",
    "cp950": "zh-Hant",
    "cp874": "th",
}
_SCRIPTS = {"Jpan": {"Hani", "Hira", "Kana"}, "Kore": {"Hang"}, "Hans": {"Hani"}, "Hant": {"Hani"}}
# A stretch with no ASCII in it but letters; curly quotes, dashes and the like end one too.
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f\u00a0\u00b4\u2010-\u2026\u3000\u3001\u30fb\uff08\uff09\uff0c]+")
SAMPLE = 20_000  # characters


def decode_guessing(
    data: bytes, location: Location, languages: Sequence[str]
) -> tuple[str, tuple[Problem, ...]]:
    """The text, with a warning if its code page is not the one that the languages lead us to expect."""
    if marked_encoding(data) or _is_utf8(data):
        return decode(data, location.source), ()
    readings = {}
    for code_page in CODE_PAGES:
        with suppress(UnicodeDecodeError):
            readings[code_page] = data.decode(code_page)[:SAMPLE]
    oddities = {code_page: _oddities(text, code_page) for code_page, text in readings.items()}
    least = min(oddities.values())
    likely = [code_page for code_page in readings if oddities[code_page] == least]
    expected = [*filter(None, map(_code_page_of, languages)), WESTERN]
    chosen = next((code_page for code_page in expected if code_page in likely), None)
    warnings: tuple[Problem, ...] = ()
    if chosen is None or least:
        chosen = chosen or _likeliest(data, likely)
        words = _foreign_words(readings[chosen])
        example = f", as in {', '.join(map(quoted, words[:3]))}" if words else ""
        warnings = (
            location.problem(
                f"the file does not say how its letters are encoded, so {chosen} was guessed{example}.",
                'If any name is misspelt, save the list as xlsx or as "CSV UTF-8".',
            ),
        )
    return decode(data, location.source, chosen), warnings


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _code_page_of(tag: str) -> str | None:
    language, script, _ = (
        unicode.likely(tag.replace("_", "-")) if re.fullmatch(r"[A-Za-z_-]{2,12}", tag) else ("", "", "")
    )
    name = "zh-Hant" if script == "Hant" else language
    return next((code_page for code_page, names in CODE_PAGES.items() if name in names.split()), None)


def _foreign_words(text: str) -> list[str]:
    words = _WORD.findall(unicodedata.normalize("NFC", text))
    return list(dict.fromkeys(word for word in words if not word.isascii()))


def _oddities(text: str, code_page: str) -> int:
    """How many words could be in none of the code page's languages. General detectors need longer texts."""
    tags = CODE_PAGES[code_page].split()
    script = unicode.likely(tags[0])[1]
    if script == "Latn":
        alphabets = [set(unicode.alphabet(tag)) for tag in tags]
        return sum(not _is_latin(word, alphabets, code_page) for word in _foreign_words(text))
    scripts = _SCRIPTS.get(script, {script}) | {""}
    return sum(not _is_in(word, scripts) for word in _foreign_words(text))


def _is_latin(word: str, alphabets: list[set[str]], code_page: str) -> bool:
    accented = {letter.lower()[0] for letter in word if not letter.isascii()} - {"i"}
    plain = sum(letter.isascii() for letter in word)
    # Vietnamese has more letters than `alphabet` lists.
    spelt = word.isalpha() if code_page == "cp1258" else any(accented <= letters for letters in alphabets)
    return spelt and _has_usual_case(word) and (4 * plain >= len(word) or len(word) == 1)


def _is_in(word: str, scripts: set[str]) -> bool:
    return (
        _has_usual_case(word)
        and not word.islower()
        and unicodedata.category(word[0])[0] == "L"
        and all(unicode.script_of(c) in scripts and unicodedata.category(c)[0] in "LM" for c in word)
        and not any(unicodedata.east_asian_width(c) == "H" for c in word)
    )


def _has_usual_case(word: str) -> bool:
    rest = word.removeprefix("Mc")[1:]
    return word == word.upper() or rest == rest.lower()


def _likeliest(data: bytes, likely: list[str]) -> str:
    """Within the Latin script the commonest code page is the best bet. Between scripts, statistics are."""
    if len(likely) == 1 or unicode.likely(CODE_PAGES[likely[0]].split()[0])[1] == "Latn":
        return likely[0]
    from charset_normalizer import from_bytes

    best = from_bytes(data[:SAMPLE], cp_isolation=likely).best()
    return best.encoding if best and best.encoding in likely else likely[0]
