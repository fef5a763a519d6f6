"""A spreadsheet's rows as text, from a workbook or from any of the ways in which one is exported."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pnp.errors import Location
from pnp.inputs.decoding import marked_encoding
from pnp.inputs.paths import shown
from pnp.inputs.reading import MAX_TEXT, read_bytes
from pnp.sources.spreadsheet.code_pages import decode_guessing
from pnp.sources.spreadsheet.delimited import delimited_rows
from pnp.sources.spreadsheet.rows import Sheet

MAX_WORKBOOK = 50_000_000  # bytes


def read_sheets(
    path: Path, most_rows: int, languages: Sequence[str], is_heading: Callable[[str], bool]
) -> list[Sheet]:
    """The visible sheets that have any text, each cut off after `most_rows` rows of it.

    The content says what kind of file it is: exports often have the wrong ending.
    `languages` help to guess a code page, and `is_heading` a delimiter.
    """
    location, data = Location(shown(path)), read_bytes(path, MAX_WORKBOOK)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from pnp.sources.spreadsheet.workbook import workbook_sheets

        return workbook_sheets(data, most_rows, location)
    is_binary = data.startswith(b"%PDF") or (b"\0" in data and not marked_encoding(data))
    if is_binary or (data and path.suffix.lower() in (".xlsx", ".xlsm", ".ods") and b"\n" not in data):
        raise location.error(
            "this is damaged, or is neither a workbook nor text.", "Save it as xlsx, ods or CSV."
        )
    if len(data) > MAX_TEXT:
        raise location.error(f"the file is over the limit of {MAX_TEXT // 10**6} MB.", "Use a shorter list.")
    text, warnings = decode_guessing(data, location, languages)
    if text.lstrip().lower().startswith(("<!doctype", "<html", "<table", "<?xml", "<meta", "{\\rtf")):
        raise location.error(
            "this is a web page or a formatted document, whatever its name says.",
            "Open it in a spreadsheet program, and save it as xlsx, ods or CSV.",
        )
    rows = delimited_rows(text, most_rows, location, is_heading)
    return [Sheet("", rows, warnings)] if rows else []
