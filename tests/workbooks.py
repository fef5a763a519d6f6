"""Workbooks for the tests, written by libraries that have no hand in reading them."""

from pathlib import Path

import openpyxl
from odf import opendocument, table, text


def xlsx(name, rows, hidden=(), **more_sheets):
    workbook = openpyxl.Workbook()
    for title, cells in {"Sheet": rows, **more_sheets}.items():
        sheet = workbook[title] if title in workbook else workbook.create_sheet(title)
        for row in cells:
            sheet.append(row)
    for number in hidden:
        workbook.active.row_dimensions[number].hidden = True
    workbook.save(name)
    return Path(name)


def ods(name, rows, hidden=()):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet")
    for number, row in enumerate(rows, 1):
        sheet.addElement(line := table.TableRow(visibility="filter" if number in hidden else "visible"))
        for value in row or [None]:
            line.addElement(cell := table.TableCell(valuetype="string") if value else table.TableCell())
            if value:
                cell.addElement(text.P(text=str(value)))
    # LibreOffice ends a formatted sheet with all the empty cells that it could have.
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1048000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=16384))
    document.spreadsheet.addElement(sheet)
    document.save(name)
    return Path(name)
