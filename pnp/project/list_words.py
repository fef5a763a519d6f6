"""What the words in a class list's headings, titles and totals mean. The words are in list_words.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

MAX_HEADING = 100  # characters
MAX_SPAN = 16  # the words, or the Thai letters, in the longest of the known phrases
NAME_KINDS = ("name", "first", "last", "preferred", "pupil", "last_first")
_HEADING_KINDS = (*NAME_KINDS, "picture", "photo", "color", "language", "other")
_MARKS = re.compile("[\u0300-\u036f\u064b-\u0655\u05f3\u05f4\"'’ʼ`]")  # accents and apostrophes
_ALIKE = str.maketrans("ıيك", "iیک")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai, Japanese, Chinese and Korean
_BREAKS = r"\s\d_.:*,;/&+()#\-–・、،\u200c°"
_WORD = re.compile(rf"[{_UNSPACED}]|[^{_UNSPACED}{_BREAKS}]+")


class Heading(NamedTuple):
    kind: str  # as in list_words.toml; or "last_first", for whole names with the last name first
    rank: float = 0  # of two headings of a kind, the lower wins
    may_be_a_name: bool = False


def _words(text: str) -> list[str]:
    """In lower case, with no accents. In a script with no spaces, each letter counts as a word."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\b[dlDL])['’]|(?<=ll)['’]|['’](?=s\b)", " ", text[:MAX_HEADING])
    letters = _MARKS.sub("", unicodedata.normalize("NFKD", spaced).casefold())
    return _WORD.findall(unicodedata.normalize("NFC", letters).translate(_ALIKE))


@cache
def _languages() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _known() -> dict[str, dict[str, int]]:
    """For each kind, its phrases with no spaces in them, and their ranks."""
    known: dict[str, dict[str, int]] = {}
    for kinds in _languages().values():
        for kind, phrases in kinds.items():
            ranks = known.setdefault(kind, {})
            for phrase in phrases.split(","):
                ranks.setdefault("".join(_words(phrase)), len(ranks))
    return known


def _parts(words: list[str], kinds: tuple[str, ...]) -> list[Heading] | None:
    """The known phrases that the words are made of, taking the longest each time. None if any is unknown."""
    known = _known()
    parts = []
    while words:
        for length in range(min(len(words), MAX_SPAN), 0, -1):
            phrase = "".join(words[:length])
            if kind := next((kind for kind in kinds if phrase in known.get(kind, ())), None):
                parts.append(
                    Heading(kind, known[kind][phrase], phrase in known["rare_names"] | known["names"])
                )
                words = words[length:]
                break
        else:
            return None
    return parts


@lru_cache(maxsize=4096)
def heading(cell: str) -> Heading | None:
    """What a column holds, if this cell is its heading."""
    text = re.sub(r"\(.*?\)", "", cell[:MAX_HEADING])
    if text.strip() in ("#", "№"):
        return Heading("other")
    if re.search(r"\d", text):  # "Player 1" is a player
        return None
    words = _words(text)
    parts = _parts(words, (*_HEADING_KINDS, "joiner")) or _run_together("".join(words))
    meant = [part for part in parts or () if part.kind != "joiner"]
    if not parts or not meant:
        return None
    if len(meant) > 1 and all(part.may_be_a_name for part in meant) and any(map(is_common_name, words)):
        return None
    if len(meant) > 1:
        return _combined(meant)
    # "Ho Van" is a heading's word and a joiner, but is a name. "Alumno/a" and "Legal first" are headings.
    ends_with_joiner = parts[-1].kind == "joiner" and len(words[-1]) <= 3
    if ends_with_joiner and (meant[0].kind != "pupil" or meant[0].may_be_a_name):
        return None
    return None if len(parts) > 1 and is_common_name(words[-1]) else meant[0]


def _run_together(word: str) -> list[Heading] | None:
    """For headings such as "studentname" and "legalfirstname"."""
    for start in (*_known()["pupil"], "legal"):
        rest = word.removeprefix(start)
        if rest != word and not is_common_name(rest) and (parts := _parts([rest], NAME_KINDS)):
            return parts
    return None


def _combined(parts: list[Heading]) -> Heading:
    """What a heading such as "Pupil's surname" or "Last name, First name" says as a whole."""
    if any(part.kind not in NAME_KINDS for part in parts):
        own = [part for part in parts if part.kind != "pupil"]
        return own[0] if len(own) == 1 else Heading("other")
    named = [part for part in parts if part.kind != "pupil"]
    kinds = [part.kind for part in named]
    may_be_a_name = all(part.may_be_a_name for part in parts)
    if not named:
        return parts[0]
    if len(named) == 1:
        return Heading(kinds[0], named[0].rank - 0.5, may_be_a_name)  # "Student name" beats "Name"
    if kinds[0] == "preferred":
        return Heading("other") if "last" in kinds else named[0]
    if kinds[0] in ("last", "name") and "first" in kinds:
        return Heading("last_first", 0, may_be_a_name)
    return Heading("name", len(_known()["name"]), may_be_a_name)


def heads_names(cell: str) -> bool:
    """Whether this can only be the heading of a column of names, pictures or colours."""
    found = heading(cell)
    return found is not None and found.kind not in ("other", "pupil") and not found.may_be_a_name


def is_all_labels(text: str) -> bool:
    """Whether it has only words such as "Class list" and "Girls"."""
    parts = _parts(_words(text), ("label", "pupil", "joiner")) or []
    return any(part.kind != "joiner" and not part.may_be_a_name for part in parts)


def _phrases(text: str) -> set[str]:
    """Each word; and in a script with no spaces, each run of letters."""
    words = _words(text)
    return {
        "".join(words[start:end])
        for start in range(len(words))
        for end in range(start + 1, min(start + MAX_SPAN, len(words)) + 1)
        if end == start + 1 or len(words[start]) == 1
    }


def labels_in(text: str) -> set[str]:
    """Its words such as "class" or "total", which are nobody's name."""
    return (_phrases(text) - _known()["names"].keys()) & _known()["label"].keys()


def has_label(text: str) -> bool:
    return bool(labels_in(text))


def mentions_pupil(text: str) -> bool:
    return bool(_phrases(text) & _known()["pupil"].keys())


def asks_for_pupils_name(text: str) -> bool:
    """Whether it is a heading such as "Child", or a form's question such as "What is your child's name?"."""
    text = text.rstrip("?？")
    if found := heading(text):
        return found.kind == "pupil"
    return mentions_pupil(text) and bool(_phrases(text) & _known()["name"].keys())


def is_staff(text: str) -> bool:
    return "".join(_words(text)) in _known()["staff"]


def has_adults_title(name: str) -> bool:
    words = _words(name)
    return len(words) > 1 and words[0] in _known()["adult"]


def language_called(text: str) -> str | None:
    """The tag of the language that schools know by this other name, such as "Farsi"."""
    for tag, kinds in _languages().items():
        if text.casefold() in kinds.get("called", "").split(", "):
            return tag
    return None


def has_word_to_count(text: str) -> bool:
    """Whether it has a word that a number may go with, as in "Page 1" and "4 pupils"."""
    return bool(_phrases(text) & (_known()["label"].keys() | _known()["pupil"].keys()))


def is_common_name(text: str) -> bool:
    """Whether it is a word such as "Page", which lists use but which is more often a child."""
    return "".join(_words(text)) in _known()["names"]


def is_nobody(text: str) -> bool:
    return "".join(_words(text)) in _known()["nobody"]
