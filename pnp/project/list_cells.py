"""What a cell of a class list looks like: a name, a number, or a label such as "Total: 4"."""

import re
import unicodedata
from collections.abc import Collection
from enum import Enum, auto

from pnp.project.list_words import has_word_to_count, is_all_labels

MAX_WORDS = 7  # in a name
BULLET = re.compile(r"^(?:\(?\d{1,4}(?:[.):、]| ?[-–] | )|[-–*](?= )|[•◦▪■●○·☐□✓►➢\uf0b7]) *(?=\D)")
_ERROR = re.compile(r"#(?:N/A|NV|N/D|[^\W\d][\w/ ]*[!?]|[¡¿][\w/]+[!?])|Err:\d+")
_BLANK = re.compile(r"[-–—_=.?*:/ ]*|0|(?i:n/a|none)|null|NULL")
_FORMULA = re.compile(r"=.*\b[A-Z]{1,3}\$?\d+")
_PUNCTUATION = " .,-'’‘ʼ`\"“”()，،・·\u200c\u200d"


class Shape(Enum):
    EMPTY = auto()
    NUMBER = auto()  # anything with no letters, such as a date or a bullet
    WORDS = auto()  # as a name is
    CODE = auto()  # letters among digits or signs


def shape(cell: str) -> Shape:
    if not cell:
        return Shape.EMPTY
    if not any(character.isalpha() for character in cell):
        return Shape.NUMBER
    is_words = all(unicodedata.category(c)[0] in "LM" or c in _PUNCTUATION for c in cell)
    return Shape.WORDS if is_words and cell.count(" ") < MAX_WORDS else Shape.CODE


def is_name_like(cell: str) -> bool:
    return shape(BULLET.sub("", cell)) is Shape.WORDS


def is_error(cell: str) -> bool:
    """Such as #N/A, in any spreadsheet's language."""
    return _ERROR.fullmatch(cell) is not None


def is_blank(cell: str) -> bool:
    """Whether it is empty, or has what people and programs write for nothing, such as a dash."""
    return _BLANK.fullmatch(cell) is not None


def is_formula(cell: str) -> bool:
    return _FORMULA.match(cell) is not None


class Sign(Enum):
    """A sign that a cell is a title, a sub-heading or a total."""

    COLON = auto()  # Total: 4
    COMMENT = auto()  # a line that starts with #
    DATE = auto()  # Printed on 12/09/2025
    COUNT = auto()  # Class 4b; 4 pupils
    KNOWN_WORDS = auto()  # Girls
    POSSESSIVE = auto()  # Mrs Smith's Owls


def signs(cell: str) -> set[Sign]:
    found = {
        Sign.COLON: re.search(r"[:：](?: |$|\d)|：", cell),
        Sign.COMMENT: cell.startswith("#"),
        Sign.DATE: re.search(r"\d[./-]\d\d?[./-]\d|\b20\d\d ?[/–-] ?\d\d", cell),
        Sign.COUNT: re.search(r"\d", cell) and has_word_to_count(cell),
        Sign.KNOWN_WORDS: not re.search(r"\d", cell) and is_all_labels(cell),
        Sign.POSSESSIVE: re.search(r"\w['’]s \w", cell),
    }
    return {sign for sign, is_there in found.items() if is_there}


def most(answers: Collection[object], share: float = 0.5) -> bool:
    """Whether over `share` of the answers are true."""
    return sum(map(bool, answers)) > share * len(answers)
