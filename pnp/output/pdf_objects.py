"""The few PDF object kinds that the writer needs, on ReportLab's document model."""

import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc


def number(value: float, digits: int = 2) -> str:
    return f"{value:.{digits}f}".rstrip("0").rstrip(".") or "0"


def string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


class Objects:
    """Numbers the objects of one file. A value is PDF source, a list, a dict, or a reference."""

    def __init__(self) -> None:
        self.document = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))

    def reserve(self) -> tuple[Any, str]:
        """An empty dictionary to fill later, and a reference to it."""
        dictionary = pdfdoc.PDFDictionary()
        dictionary.multiline = False
        return dictionary, self._refer(dictionary)

    def add(self, **entries: object) -> str:
        dictionary, reference = self.reserve()
        fill(dictionary, **entries)
        return reference

    def stream(self, data: bytes, encoded: str = "", **entries: object) -> str:
        dictionary = pdfdoc.PDFDictionary()
        fill(dictionary, Filter=encoded or "/FlateDecode", **entries)
        return self._refer(pdfdoc.PDFStream(dictionary, data if encoded else zlib.compress(data, 5)))

    def _refer(self, value: Any) -> str:
        return str(self.document.Reference(value).format(self.document).decode())

    def finish(self, catalog: Any, info: Any, identity: bytes) -> bytes:
        self.document.Catalog, self.document.info = catalog, info
        self.document.updateSignature(identity)
        return bytes(self.document.format())


def source(value: object) -> str:
    if isinstance(value, dict):
        return "<<" + "".join(f"/{key} {source(item)}" for key, item in value.items()) + ">>"
    if isinstance(value, list | tuple):
        return "[" + " ".join(map(source, value)) + "]"
    return number(value, 3) if isinstance(value, float) else str(value)


def fill(dictionary: Any, **entries: object) -> None:
    for key, value in entries.items():
        if value is not None:
            dictionary[key] = source(value)
