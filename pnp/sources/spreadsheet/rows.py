"""What every kind of spreadsheet is read as."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

MAX_COLUMNS = 500  # those beyond are not read


class Row(NamedTuple):
    number: int  # as the user's program shows it
    cells: list[str]
    is_hidden: bool = False  # by a filter, or by hand

    @property
    def text(self) -> str:
        return ", ".join(cell for cell in self.cells if cell)

    @property
    def filled(self) -> int:
        """How many of its cells have anything in them."""
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[Row]  # less the empty ones
    guessed_code_page: str | None = None
    is_hidden: bool = False  # such a sheet's rows are not read


def tidy_row(number: int, cells: Iterable[str], is_hidden: bool = False) -> Row:
    """Line breaks and odd spaces become one space. What cannot be seen does not make a cell full."""
    tidy = [
        " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())
        for cell in islice(cells, MAX_COLUMNS)
    ]
    tidy = [cell.strip(" \u200e\u200f\u202a\u202b\u202c") for cell in tidy]
    while tidy and not tidy[-1]:
        tidy.pop()
    return Row(number, tidy, is_hidden)
