"""What ReportLab's Canvas cannot do. Only this file touches anything of ReportLab's that is private.

It is the reason for the upper bound on ReportLab in pyproject.toml. Run the tests before raising that.
"""

import hashlib
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from reportlab import rl_config
from reportlab.lib.utils import _digester
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFontMaker
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, FILL_NON_ZERO, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from pnp.errors import Location
from pnp.output.pdf_objects import source, string
from pnp.pages import Bitmap

__all__ = [
    "FILL_EVEN_ODD",
    "FILL_NON_ZERO",
    "ExtendedCanvas",
    "PDFPathObject",
    "Recorder",
    "font_file",
    "own_settings",
]

COMPRESSION = 4  # twice as fast as zlib's usual level, and nearly as small
_PAGE_KEYS = [*pdfdoc.PDFPage.__NoDefault__, "StructParents", "Tabs"]


class _ThreadSettings(threading.local):
    """ReportLab's settings, except where this thread has its own."""

    def __getattr__(self, name: str) -> Any:
        return getattr(rl_config, name)


# A Canvas cannot be told how to lay out its file: pdfdoc reads that from the global settings.
_settings = pdfdoc.rl_config = _ThreadSettings()


@contextmanager
def own_settings() -> Iterator[None]:
    """Keeps RL_* variables and other programs' settings out of our file, and ours out of theirs."""
    vars(_settings).update(invariant=1, useA85=0, pdfMultiLine=0, pdfComments=0, documentLang=None)
    try:
        yield
    finally:
        vars(_settings).clear()


class Object(pdfdoc.PDFObject):  # type: ignore[misc]
    """A dictionary or a stream. It formats itself, four times as fast as a PDFDictionary does."""

    reference = ""

    def __init__(self, entries: dict[str, object], data: bytes | None = None) -> None:
        self.entries, self.data = entries, data

    def format(self, _: object) -> bytes:
        head = source(self.entries).encode()
        return head if self.data is None else b"%b\nstream\n%b\nendstream" % (head, self.data)


class _UndatedInfo(pdfdoc.PDFInfo):  # type: ignore[misc]
    """ReportLab's own always has a date, which is false or else differs from build to build."""

    def format(self, _: object) -> bytes:
        texts = {
            "Title": self.title,
            "Author": self.author,
            "Creator": self.creator,
            "Producer": self.producer,
        }
        return source({key: string(text) for key, text in texts.items() if text}).encode()


class ExtendedCanvas(Canvas):  # type: ignore[misc]
    """A Canvas that also takes objects of our own. A reference is PDF source, such as "12 0 R"."""

    # What saveState copies. We never read the other 21 back, and copying them doubles its time.
    STATE_ATTRIBUTES = ("_currentMatrix", "_extgstate")

    def __init__(self, language: str) -> None:
        try:
            super().__init__(None, pageCompression=0, invariant=1, pdfVersion=(1, 7), lang=language)
        except (ValueError, OverflowError):
            raise Location("SOURCE_DATE_EPOCH").error(
                "this environment variable is not a date in seconds.", "Correct it, or unset it."
            ) from None
        self._doc.info = _UndatedInfo()
        # The file's identifier comes from its contents alone, not from a date.
        self._doc.signature = hashlib.md5(usedforsecurity=False)
        self._page_contents: dict[bytes, str] = {}
        self._resources: dict[tuple[str | None, ...], str] = {}

    def _make_preamble(self) -> None:
        """ReportLab's would name Helvetica, unembedded, on every page."""
        self._preamble = ""

    def _reference(self, thing: object) -> str:
        return self._reference_to(self._doc.Reference(thing).name)

    def _reference_to(self, name: str) -> str:
        number, _ = self._doc.idToObjectNumberAndVersion[name]
        return f"{number} 0 R"

    def new_object(self, **entries: object) -> Object:
        """A dictionary whose entries can still change."""
        made = Object(entries)
        made.reference = self._reference(made)
        return made

    def add_object(self, **entries: object) -> str:
        return self._reference(Object(entries))

    def add_stream(self, data: bytes, **entries: object) -> str:
        return self.add_encoded(zlib.compress(data, COMPRESSION), Filter="/FlateDecode", **entries)

    def add_encoded(self, data: bytes, **entries: object) -> str:
        """A stream that is stored as it is given."""
        return self._reference(self._stream(data, entries))

    def _stream(self, data: bytes, entries: dict[str, object]) -> Object:
        self._doc.updateSignature(data)
        return Object({**entries, "Length": len(data)}, data)

    def add_font(self, name: str, reference: str) -> None:
        """Lets the text of any page or form name this font."""
        self._doc.idToObject[pdfdoc.BasicFonts][name] = reference

    def add_image(self, name: str, bitmap: Bitmap) -> None:
        """Lets drawImage find a picture by name. Given the picture, it would decode and compress it again."""
        common = {"Subtype": "/Image", "Width": bitmap.width, "Height": bitmap.height, "BitsPerComponent": 8}
        encoding = "/DCTDecode" if bitmap.jpeg else "/FlateDecode"
        entries = {**common, "ColorSpace": "/DeviceRGB", "Filter": encoding}
        if bitmap.alpha:
            entries["SMask"] = self.add_encoded(
                bitmap.alpha, ColorSpace="/DeviceGray", Filter="/FlateDecode", **common
            )
        image = self._stream(bitmap.data, entries)
        image.width, image.height = bitmap.width, bitmap.height
        mask = None
        self._doc.addForm(_digester(f"{name}{mask}".encode()), image)

    def set_root_entry(self, key: str, reference: str) -> None:
        # setCatalogEntry would take the reference for text.
        setattr(self._doc.Catalog, key, reference)

    def last_annotation(self) -> str:
        return self._reference(self._annotationrefs[-1])

    def finish_form(self, name: str) -> None:
        """endForm, with the opacities that ReportLab leaves out of a form's resources."""
        content = self.getCurrentPageContent().encode()
        self._code.clear()  # or endForm would encode it again, slowly
        self.endForm()
        form = self._doc.idToObject[self._doc.getXObjectName(name)]
        entries = {"Subtype": "/Form", "BBox": form.BBoxList(), "Resources": self._shared_resources(form)}
        packed = zlib.compress(content, COMPRESSION)
        form.format = self._stream(packed, {**entries, "Filter": "/FlateDecode"}).format

    def finish_page(self, index: int) -> str:
        """showPage, for a tagged page. Its content is compressed at once, and stored once if it repeats."""
        self.showPage()
        page = self._doc.Pages[-1]
        content = page.stream.encode()
        digest = hashlib.sha256(content).digest()
        if digest not in self._page_contents:
            self._page_contents[digest] = self.add_stream(content)
        page.Contents, page.Resources = self._page_contents[digest], self._shared_resources(page)
        page.stream = page.XObjects = page.ExtGState = page.Trans = page.Rotate = None
        page.__NoDefault__ = _PAGE_KEYS
        page.StructParents, page.Tabs = index, "/S"
        return self._reference(page)

    def _shared_resources(self, owner: Any) -> str:
        drawn = owner.XObjects.dict if owner.XObjects else {}
        opacities = owner.ExtGState.format(self._doc).decode() if owner.ExtGState else None
        key = (*drawn, opacities)
        if key not in self._resources:
            self._resources[key] = self.add_object(
                Font=self._reference_to(pdfdoc.BasicFonts),
                XObject={name: self._reference_to(name) for name in drawn} or None,
                ExtGState=opacities,
            )
        return self._resources[key]


class Recorder(Canvas):  # type: ignore[misc]
    """A Canvas that is drawn on only for the operators that it writes, which any page can then repeat."""

    STATE_ATTRIBUTES = ExtendedCanvas.STATE_ATTRIBUTES

    def __init__(self) -> None:
        super().__init__(None, invariant=1)

    def take(self) -> str:
        """The operators written since the last time."""
        operators: str = self.getCurrentPageContent()
        self._code.clear()
        return operators


def font_file(tables: dict[str, bytes]) -> bytes:
    """TrueType tables as one file, with its directory and checksums."""
    maker = TTFontMaker()
    for tag, table in tables.items():
        maker.add(tag, table)
    return bytes(maker.makeStream())
