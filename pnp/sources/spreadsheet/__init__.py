"""A spreadsheet's rows as text, from a workbook or from any of the ways in which one is exported."""

from collections.abc import Callable
from pathlib import Path

from pnp.errors import Location, PnpError
from pnp.inputs.paths import shown
from pnp.inputs.reading import MAX_TEXT, read_bytes
from pnp.sources.spreadsheet.delimited import delimited_rows
from pnp.sources.spreadsheet.encoding import decode_list
from pnp.sources.spreadsheet.rows import Sheet
from pnp.sources.values import Text

MAX_WORKBOOK = 50_000_000  # bytes


def read_sheets(
    path: Path, most_rows: int, language: str, encoding: Text | None, is_heading: Callable[[str], bool]
) -> list[Sheet]:
    """The sheets that are hidden or have any text, each cut off after `most_rows` rows of it.

    The content says what kind of file it is: exports often have the wrong ending.
    `language` helps to guess a code page, and `is_heading` a delimiter.
    """
    file = Location(shown(path))
    data = read_bytes(path, MAX_WORKBOOK)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from pnp.sources.spreadsheet.workbook import workbook_sheets

        return workbook_sheets(data, most_rows, file)
    claims_to_be_workbook = path.suffix.lower() in (".xlsx", ".xlsm", ".ods")
    if data.startswith(b"%PDF") or (claims_to_be_workbook and data and b"\n" not in data):
        raise _not_a_list(file)
    if len(data) > MAX_TEXT:
        raise file.error(f"the file is over the limit of {MAX_TEXT // 10**6} MB.", "Use a shorter list.")
    text, code_page = decode_list(data, file, language, encoding)
    if "\0" in text:
        raise _not_a_list(file)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().lower().startswith(("<!doctype", "<html", "<table", "<?xml", "<meta", "{\\rtf")):
        raise file.error(
            "this is a web page or a formatted document, whatever its name says.",
            "Open it in a spreadsheet program, and save it as xlsx, ods or CSV.",
        )
    rows = delimited_rows(text, most_rows, file, is_heading)
    return [Sheet("", rows, code_page)] if rows else []


def _not_a_list(file: Location) -> PnpError:
    return file.error(
        "this is damaged, or is neither a workbook nor text.",
        "Save it as xlsx, ods or CSV. If it is text, name its encoding in class.encoding.",
    )
