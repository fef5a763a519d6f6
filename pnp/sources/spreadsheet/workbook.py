"""A workbook's sheets. A tiny file can claim billions of cells, so a process of its own reads it."""

import json
import signal
import subprocess
import sys
from pathlib import Path

from pnp.errors import Location
from pnp.sources.spreadsheet.rows import MAX_COLUMNS, Sheet, tidy_row

MAX_SECONDS = 15
_READER = Path(__file__).with_name("workbook_reader.py")
_REFUSALS = {
    "locked": ("the workbook is locked with a password.", "Save a copy without one."),
    "damaged": (
        "this is a damaged workbook, or another kind of document.",
        "Open it in a spreadsheet program, and save it as xlsx, ods or CSV.",
    ),
    "enormous": (
        "the workbook is too large to read, or has cells very far from the rest.",
        "Copy the list to a new workbook, or save it as CSV.",
    ),
}


def workbook_sheets(data: bytes, most_rows: int, location: Location) -> list[Sheet]:
    command = [sys.executable, "-P", str(_READER), str(most_rows), str(MAX_COLUMNS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise location.error(*_REFUSALS["enormous"]) from None
    if done.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    if done.returncode == 1:
        raise RuntimeError(f"The workbook reader failed.\n{done.stderr.decode(errors='replace')}")
    # The library aborts when it runs out of memory.
    found = "enormous" if done.returncode else json.loads(done.stdout)
    if isinstance(found, str):
        raise location.error(*_REFUSALS[found])
    sheets = []
    for name, rows in found:
        tidy = [tidy_row(*row) for row in rows or ()]
        sheets.append(Sheet(name, [row for row in tidy if row.cells], is_hidden=rows is None))
    return [sheet for sheet in sheets if sheet.rows or sheet.is_hidden]
