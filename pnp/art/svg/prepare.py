"""From an SVG as tools write it, with all that it links to, to the plain SVG that resvg knows."""

import os
import re
from base64 import b64decode, b64encode
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from pnp.art.raster import MAX_PIXELS, decode_picture, is_raster
from pnp.art.svg.canvas import is_paper, measured_view, stated_size, without_page
from pnp.art.svg.document import MAX_BYTES, MAX_ELEMENTS, Document, count_elements, parse, serialize
from pnp.art.svg.messages import Prepared, Request
from pnp.art.svg.styles import apply_styles
from pnp.errors import Location, PnpError, Problem, quoted
from pnp.inputs.paths import shown
from pnp.inputs.reading import read_bytes

MAX_NESTED_FILES = 3
MAX_TOTAL_BYTES, MAX_TOTAL_PIXELS = 50_000_000, 100_000_000  # of a drawing with all that it links to
MAX_SIDE, MAX_AREA = 8000, 16_000_000  # of the picture drawn, in pixels
_NOT_DRAWN = {
    "its animation": ("animate", "animateTransform", "animateMotion", "animateColor", "set"),
    "its script": ("script",),
    "its mesh gradient": ("meshgradient", "meshGradient", "mesh"),
    "its hatching": ("hatch",),
    "its video": ("video",),
    "its SVG font": ("font",),
}
_NAMES = {tag: name for name, tags in _NOT_DRAWN.items() for tag in tags}


class _Totals(NamedTuple):
    elements: int = 0
    data: int = 0
    pixels: int = 0


class _Embedded(NamedTuple):
    address: str
    totals: _Totals


def prepare(request: Request, links: list[Path], scratch: Path) -> Prepared:
    """Adds each file that it opens, or tries to, to `links`."""
    reader = _Reader(request, links, scratch)
    root = reader.read(read_bytes(request.path, MAX_BYTES), request.path, 0)
    drawing = Prepared(
        location=reader.location,
        source="",
        size=(request.width, request.height),
        lang=request.lang,
        font_files=list(reader.font_files),
        needs_system_fonts=reader.needs_system_fonts,
        warnings=list(dict.fromkeys(reader.warnings)),
        links=links,
        seconds_in_reserve=0,
    )
    size = stated_size(root)
    # An editor starts with a sheet of paper, and the drawing on it would be a speck on a tile.
    if size and is_paper(size) and request.width == request.height:
        size = without_page(root, drawing) or size
    width, height = size or measured_view(root, drawing)
    scale = (max if request.cover else min)(request.width / width, request.height / height)
    scale = min(scale, MAX_SIDE / max(width, height), sqrt(MAX_AREA / (width * height)))
    return drawing._replace(source=serialize(root), size=(width * scale, height * scale))


class _Reader:
    """Reads a drawing and those inside it, and keeps count of what they come to together."""

    def __init__(self, request: Request, links: list[Path], scratch: Path) -> None:
        self.location = Location(shown(request.path))
        self.warnings: list[Problem] = []
        self.font_files: dict[str, None] = {}
        self.needs_system_fonts = False
        self._links, self._scratch = links, scratch
        self._least = max(request.width, request.height)
        self._totals = _Totals()
        self._embedded: dict[tuple[Path, str, int], _Embedded] = {}

    def read(self, data: bytes, path: Path, nesting: int) -> Element:
        document = parse(data, Location(shown(path)))
        root = document.root
        self._count(_Totals(elements=count_elements(root, document.location)))
        apply_styles(document)
        if any(element.tag in ("text", "flowRoot", "foreignObject") for element in root.iter()):
            self._set_text(document)
        _drop_what_is_not_drawn(document)
        _drop_leftovers(root)
        self._close_links(document, path, nesting)
        self.warnings += document.warnings
        return root

    def _set_text(self, document: Document) -> None:
        from pnp.art.svg.fonts import Fonts
        from pnp.art.svg.labels import replace_labels
        from pnp.art.svg.lines import choose_fonts

        fonts = Fonts(document)
        replace_labels(document, fonts)
        choose_fonts(document, fonts)
        self.font_files |= dict.fromkeys(fonts.files(self._scratch))
        self.needs_system_fonts |= bool(fonts.missing)

    def _count(self, more: _Totals) -> None:
        self._totals = totals = _Totals(*(old + new for old, new in zip(self._totals, more, strict=True)))
        for total, most, limit in (
            (totals.elements, MAX_ELEMENTS, f"{MAX_ELEMENTS:,} elements"),
            (totals.data, MAX_TOTAL_BYTES, f"{MAX_TOTAL_BYTES // 1_000_000} MB"),
            (totals.pixels, MAX_TOTAL_PIXELS, f"{MAX_TOTAL_PIXELS // 1_000_000} megapixels"),
        ):
            if total > most:
                raise self.location.error(
                    f"with all that it links to, the drawing is huge: over {limit}.", "Export it as a PNG."
                )

    def _close_links(self, document: Document, path: Path, nesting: int) -> None:
        """The last step, so that no link made by an earlier one escapes it."""
        # resvg opens a link to an element that it does not know as a file, so an id may not hold a path.
        ids = (element.get("id", "") for element in document.root.iter())
        anchors = {f"#{name}" for name in ids if re.fullmatch(r"[^/\\]+", name)}
        for element in document.root.iter():
            target = element.attrib.pop("href", "")
            if target in anchors and element.tag != "image":
                element.set("href", target)
            elif target[:1] in ("", "#"):
                continue
            elif element.tag in ("image", "feImage"):
                # With no size given, a picture's own pixels are its size, so it cannot be reduced.
                is_sized = "width" in element.attrib or "height" in element.attrib
                least = self._least if is_sized else MAX_PIXELS
                element.set("href", self._embed_once(target, path, nesting, least))
            elif element.tag == "use":
                raise document.location.error(
                    f"it links to {quoted(target)}.", "Copy what it uses into the SVG itself."
                )

    def _embed_once(self, target: str, path: Path, nesting: int, least: int) -> str:
        """A file is read once, but counts each time, since the renderer draws it each time."""
        key = path, target, least
        if key in self._embedded:
            self._count(self._embedded[key].totals)
        else:
            before = self._totals
            address = self._embed(target, path, nesting, least)
            self._count(_Totals(data=len(address) * 3 // 4))
            totals = _Totals(*(now - then for now, then in zip(self._totals, before, strict=True)))
            self._embedded[key] = _Embedded(address, totals)
        return self._embedded[key].address

    def _embed(self, target: str, path: Path, nesting: int, least: int) -> str:
        """A linked picture as a data: address of our own making, so that the renderer opens no file."""
        location = Location(shown(path))
        if target.lower().startswith("data:"):
            data = _payload(target, location)
        else:
            path = _linked_file(target, path)
            self._links.append(path)
            data = read_bytes(path, MAX_BYTES)
        if not is_raster(data):
            if nesting >= MAX_NESTED_FILES:
                raise location.error(
                    "drawings are nested inside each other too deeply.", "Export it as a PNG."
                )
            return _address("svg+xml", serialize(self.read(data, path, nesting + 1)).encode())
        try:
            image = decode_picture(data, location, least)
        except PnpError as error:
            which = "inside it" if target.lower().startswith("data:") else quoted(target)
            raise location.error(f"the picture {which}: {error.problem.cause}", error.problem.fix) from None
        self._count(_Totals(pixels=image.width * image.height))
        file = BytesIO()
        if image.mode == "RGB" and not image.getcolors(4096):
            image.save(file, "JPEG", quality=97, subsampling=0)
            return _address("jpeg", file.getvalue())
        image.save(file, "PNG", compress_level=1)
        return _address("png", file.getvalue())


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


def _payload(address: str, location: Location) -> bytes:
    kind, _, payload = address.partition(",")
    try:
        return b64decode(unquote(payload) + "==") if "base64" in kind.lower() else unquote_to_bytes(payload)
    except ValueError:
        raise location.error("a picture inside it is damaged.", "Export the drawing again.") from None


def _linked_file(target: str, path: Path) -> Path:
    folder = Path(os.path.realpath(path.parent))
    name = unquote(target).replace("\0", "").replace("\\", "/")
    # Checked before the path is looked at: on Windows, looking at //host/file is a call to that host.
    if not re.match(r"[a-zA-Z][\w+.-]*:|//", name):
        linked = path.parent / name
        if folder in Path(os.path.realpath(linked)).parents:
            return linked
    raise Location(shown(path)).error(
        f"it links to {quoted(target)}, outside its own folder.",
        "Embed that picture, or put it beside the SVG.",
    )


def _drop_what_is_not_drawn(document: Document) -> None:
    """Also drops other programs' elements, such as an editor's notes."""
    for parent in document.root.iter():
        for child in parent:
            if child.tag in _NAMES:
                document.warn(
                    f"{_NAMES[child.tag]} is left out.", "If the print lacks something, export a PNG."
                )
            elif "}" in child.tag or child.tag in ("style", "metadata", "foreignObject"):
                tail = child.tail
                child.clear()
                child.tag, child.tail = "desc", tail


def _drop_leftovers(root: Element) -> None:
    """Editors leave behind patterns that nothing uses, and optimisers the names of clips that are gone."""
    ids = {element.get("id") for element in root.iter()}
    used = set()
    for element in root.iter():
        for name, value in list(element.items()):
            for target in re.findall(r"^#(.+)" if name == "href" else r"""url\(["']?#([^"')]+)""", value):
                used.add(target)
                if name == "clip-path" and target not in ids:
                    del element.attrib[name]
                    break
    for pattern in list(root.iter("pattern")):
        if used.isdisjoint(element.get("id") for element in pattern.iter()):
            del pattern[:]
