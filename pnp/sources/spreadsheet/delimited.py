"""Text with commas, semicolons or tabs between its cells, or with one cell on each line."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice

from pnp.errors import Location, PnpError
from pnp.sources.spreadsheet.rows import MAX_COLUMNS, Row, tidy_row

DELIMITERS = "\t;,|"
SAMPLE = 50  # lines


def delimited_rows(text: str, most: int, location: Location, is_heading: Callable[[str], bool]) -> list[Row]:
    text = text.rstrip("\x1a")  # how some old programs end a file
    text = re.sub(r"(?m)^```\w*$", "", text)  # comes along with a list that is pasted from a chat
    if declared := re.match(r'(?i)"?sep=(.)"?[,;\t]*\n', text):  # Excel's own way of saying it
        text, delimiter = text[declared.end() - 1 :], declared[1]
    else:
        delimiter = _delimiter(text, is_heading)
    return list(islice(_rows(text, delimiter, location) if delimiter else _lines(text), most))


def _rows(text: str, delimiter: str, location: Location) -> Iterator[Row]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    lines, start = text.split("\n"), 0
    try:
        for number, cells in enumerate(reader, 1):
            # The reader would take all the rows after a stray quotation mark for one cell.
            if reader.line_num > start + 1 or '"' in lines[start]:
                _check_quotes(lines[start : reader.line_num], delimiter, location, number)
            start = reader.line_num
            if (row := tidy_row(number, cells)).cells:
                yield row
    except csv.Error:
        raise _unclosed(Location(location.source, f"line {start + 1}")) from None


def _check_quotes(lines: list[str], delimiter: str, location: Location, number: int) -> None:
    source = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', "\n".join(lines))
    try:
        list(csv.reader(StringIO(source), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        if len(lines) > 1 or source.count('"') % 2:
            raise _unclosed(Location(location.source, f"row {number}")) from None


def _unclosed(location: Location) -> PnpError:
    return location.error("a quotation mark is never closed, or a cell is far too long.", "Correct the row.")


def _lines(text: str) -> Iterator[Row]:
    """A line is one cell, which only needs quotation marks to hold a line break."""
    for number, found in enumerate(re.finditer(r'(?m)^(?: *"((?:[^"]|""){0,1000})" *|(.*))$', text), 1):
        if (row := tidy_row(number, [found[2] or (found[1] or "").replace('""', '"')])).cells:
            yield row


def _delimiter(text: str, is_heading: Callable[[str], bool]) -> str:
    """The one that sets the most headings apart, or else that most lines have. Empty for one cell a line."""
    lines = list(islice((line for line in text.split("\n") if line.strip()), SAMPLE))
    # Quoted cells may hold any of the delimiters.
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    headed = [
        (sum(is_heading(cell.strip(' "')) for cell in line.split(one, MAX_COLUMNS)), outside.count(one), one)
        for line, outside in zip(lines, bare, strict=True)
        for one in DELIMITERS
    ]
    headings, marks, best = max(headed, key=lambda found: found[:2], default=(0, 0, ""))
    if headings:
        return best if marks else ""
    for one in DELIMITERS:
        # "Smith, Mia" is a name: a program puts no space after its commas.
        mark = re.compile(r",(?! )|, [^,]*," if one == "," else re.escape(one))
        if 2 * sum(bool(mark.search(line)) for line in bare) > len(bare):
            return one
    return ""
