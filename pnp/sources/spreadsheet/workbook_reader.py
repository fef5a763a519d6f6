"""A script: a workbook in, and out its sheets as JSON, or one word for why not. It imports nothing of pnp."""

import contextlib
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 400_000_000
MAX_UNPACKED = 60_000_000  # bytes of XML
MAX_CELLS = 8_000_000  # in all the sheets, with the empty ones between
MAX_CELL = 1000  # characters
MAX_CHARACTERS = 10_000_000
# A program that exports the name "=Mia" may store it as a formula, with no result.
_NEVER_WORKED_OUT = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


class TooLargeError(Exception):
    pass


def main() -> None:
    _limit_memory()
    found: object
    try:
        found = _sheets(sys.stdin.buffer.read(), int(sys.argv[1]), int(sys.argv[2]))
    except PasswordError:
        found = "locked"
    except (TooLargeError, MemoryError):
        found = "enormous"
    except BaseException as failure:  # the library's panics are no Exception
        found = "enormous" if "limit exceeded" in str(failure) else "damaged"
    json.dump(found, sys.stdout)


def _sheets(data: bytes, most_rows: int, most_columns: int) -> list[tuple[str, list[tuple[int, list[str]]]]]:
    workbook = CalamineWorkbook.from_filelike(BytesIO(_checked(data) if data.startswith(b"PK") else data))
    sheets, cells, characters = [], 0, 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        cells += (sheet.end[0] + 1) * sheet.width
        if cells > MAX_CELLS:
            raise TooLargeError
        rows = []
        for row in islice(_rows(sheet, most_columns), most_rows):
            characters += sum(map(len, row[1]))
            if characters > MAX_CHARACTERS:
                raise TooLargeError
            rows.append(row)
        sheets.append((about.name, rows))
    return sheets


def _rows(sheet: CalamineSheet, most_columns: int) -> Iterator[tuple[int, list[str]]]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") < len(cells):
            yield number, [_as_shown(cell)[:MAX_CELL] for cell in cells[:most_columns]]


def _as_shown(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _checked(data: bytes) -> bytes:
    """The archive, if it unpacks to a sane size, with each formula that has no result turned into text."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        if sum(member.file_size for member in members) > MAX_UNPACKED:
            raise TooLargeError
        files = {member.filename: archive.read(member) for member in members}
    if not any(_NEVER_WORKED_OUT.search(xml) for xml in files.values()):
        return data
    with zipfile.ZipFile(mended := BytesIO(), "w") as archive:
        for name, xml in files.items():
            archive.writestr(name, _NEVER_WORKED_OUT.sub(rb'<c r="\1" t="str"><v>=\2</v></c>', xml))
    return mended.getvalue()


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # the limit is lower already, or cannot be set
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    main()
