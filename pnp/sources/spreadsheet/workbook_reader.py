"""A script: a workbook in, and out its sheets as JSON, or one word for why not. It imports nothing of pnp."""

import contextlib
import json
import posixpath
import re
import sys
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 400_000_000
MAX_UNPACKED = 60_000_000  # bytes of XML
MAX_CELLS = 8_000_000  # in all the sheets, with the empty ones between
MAX_CELL = 1000  # characters
MAX_CHARACTERS = 10_000_000
# A program that exports the name "=Mia" may store it as a formula, with no result.
_NEVER_WORKED_OUT = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\b[^<>]{0,100}) t="e"')
_READ = (".xml", ".rels", ".bin", "mimetype")

Row = tuple[int, list[str], bool]  # its number, its cells, and whether it is hidden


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


def _sheets(data: bytes, most_rows: int, most_columns: int) -> list[tuple[str, list[Row] | None]]:
    """Each sheet's name and rows. A hidden sheet has None."""
    hidden: dict[str, list[range]] = {}
    if data.startswith(b"PK"):
        files = _unpacked(data)
        hidden = _hidden_in_ods(files["content.xml"]) if "content.xml" in files else _hidden_in_xlsx(files)
        data = _mended(files)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets: list[tuple[str, list[Row] | None]] = []
    cells = 0
    characters = 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            sheets.append((about.name, None))
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        cells += (sheet.end[0] + 1) * sheet.width
        if cells > MAX_CELLS:
            raise TooLargeError
        hidden_rows = {number for run in hidden.get(about.name, ()) for number in run[: sheet.end[0] + 1]}
        rows = []
        for number, texts in islice(_rows(sheet, most_columns), most_rows):
            characters += sum(map(len, texts))
            if characters > MAX_CHARACTERS:
                raise TooLargeError
            rows.append((number, texts, number in hidden_rows))
        sheets.append((about.name, rows))
    return sheets


def _rows(sheet: CalamineSheet, most_columns: int) -> Iterator[tuple[int, list[str]]]:
    # The library starts each row at the first column that has anything in it.
    margin = [""] * min(sheet.start[1] if sheet.start else 0, most_columns // 2)
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") < len(cells):
            yield number, margin + [_as_shown(cell)[:MAX_CELL] for cell in cells[:most_columns]]


def _as_shown(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The archive's files but for its pictures and the like, if they unpack to a sane size."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(_READ)]
        if sum(member.file_size for member in members) > MAX_UNPACKED:
            raise TooLargeError
        return {member.filename.replace("\\", "/"): archive.read(member) for member in members}


def _mended(files: dict[str, bytes]) -> bytes:
    """Turns errors, and formulas with no result, into text. The library would leave them empty."""
    mended = BytesIO()
    with zipfile.ZipFile(mended, "w") as archive:
        for name, xml in files.items():
            # With no styles, no number is a date, so none can be a date that is out of range.
            if name == "xl/styles.xml":
                continue
            if name.endswith(".xml"):
                xml = _NEVER_WORKED_OUT.sub(rb'<c r="\1" t="str"><v>=\2</v></c>', xml)
                xml = _XLSX_ERROR.sub(rb'\1 t="str"', xml)
                xml = xml.replace(b' office:string-value=""', b"")
            archive.writestr(name, xml)
    return mended.getvalue()


def _tags(xml: bytes, *wanted: str) -> list[tuple[str, dict[str, str]]]:
    """The wanted elements in order, each as its name and attributes, with no prefixes."""
    found = []

    def start(name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name in wanted:
            found.append((name, {key.rpartition(":")[2]: value for key, value in attributes.items()}))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml.lstrip(), True)
    return found


def _hidden_in_xlsx(files: dict[str, bytes]) -> dict[str, list[range]]:
    """The numbers of each sheet's hidden rows."""
    if "xl/workbook.xml" not in files:
        return {}
    links = _tags(files["xl/_rels/workbook.xml.rels"], "Relationship")
    paths = {link["Id"]: posixpath.join("/xl", link["Target"]).lstrip("/") for _, link in links}
    hidden: dict[str, list[range]] = {}
    for _, sheet in _tags(files["xl/workbook.xml"], "sheet"):
        xml = files.get(paths.get(sheet.get("id", ""), ""), b"")
        number = 0
        for _, row in _tags(xml, "row") if b"hidden=" in xml else ():
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true"):
                hidden.setdefault(sheet["name"], []).append(range(number, number + 1))
    return hidden


def _hidden_in_ods(xml: bytes) -> dict[str, list[range]]:
    """The numbers of each sheet's hidden rows."""
    hidden: dict[str, list[range]] = {}
    runs: list[range] = []
    number = 1
    for name, attributes in _tags(xml, "table", "table-row"):
        if name == "table":
            runs = hidden.setdefault(attributes.get("name", ""), [])
            number = 1
        else:
            count = int(attributes.get("number-rows-repeated", 1))
            if attributes.get("visibility", "visible") != "visible":
                runs.append(range(number, number + count))
            number += count
    return hidden


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # the limit is lower already, or cannot be set
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    main()
