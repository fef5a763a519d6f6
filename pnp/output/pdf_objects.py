"""PDF objects, which ReportLab's document model numbers, cross-references and writes."""

import zlib

from reportlab.pdfbase import pdfdoc


def number(value: float, digits: int = 2) -> str:
    return f"{value:.{digits}f}".rstrip("0").rstrip(".") or "0"


def string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


def source(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return f"<<{''.join([f'/{key} {source(item)}' for key, item in value.items() if item is not None])}>>"
    if isinstance(value, list):
        return f"[{' '.join(map(source, value))}]"
    return number(value, 3) if isinstance(value, float) else str(value)


class Object(pdfdoc.PDFObject):  # type: ignore[misc]
    """A dictionary or a stream. It formats itself, four times as fast as a PDFDictionary does."""

    reference = ""

    def __init__(self, data: bytes | None = None) -> None:
        self.entries: dict[str, object] = {}
        self.data = data

    def set(self, **entries: object) -> None:
        """A value is PDF source, a number, a list or a dict. None leaves the key out."""
        self.entries |= entries

    def format(self, _: object) -> bytes:
        head = source(self.entries).encode()
        return head if self.data is None else b"%b\nstream\n%b\nendstream" % (head, self.data)


class Objects:
    def __init__(self) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))

    def new(self, data: bytes | None = None, /, **entries: object) -> Object:
        made = Object(data)
        made.entries = entries
        made.reference = self._document.Reference(made).format(self._document).decode()
        return made

    def add(self, **entries: object) -> str:
        return self.new(**entries).reference

    def stream(self, data: bytes, encoded: str = "", **entries: object) -> str:
        """`encoded` names the filter of data that is already compressed."""
        data = data if encoded else zlib.compress(data, 4)
        return self.new(data, Filter=encoded or "/FlateDecode", Length=len(data), **entries).reference

    def finish(self, catalog: Object, info: Object, identity: bytes) -> bytes:
        self._document.Catalog, self._document.info = catalog, info
        self._document.updateSignature(identity)
        return bytes(self._document.format())
