"""Which part of the plane a drawing shows."""

from io import BytesIO
from math import isclose
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from pnp.art.svg.document import pixels, serialize
from pnp.art.svg.messages import Prepared
from pnp.art.svg.renderer import render

_PROBE = 512  # pixels a side
_REACHES = (32768, 2048, 128)  # from the origin; a thin line shows only in the nearer views
_MARGIN = 0.06
# A4 and Letter in inches, and the pixels to an inch that editors count.
_PAPERS, _DPIS = ((8.268, 11.693), (8.5, 11)), (72, 90, 96)
_PAGE_PROBE = 256


class _View(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    def framed(self, shape: float) -> "_View":
        """With a margin, and `shape` times as wide as it is high."""
        width = max(self.size[0], self.size[1] * shape) * (1 + 2 * _MARGIN)
        height = width / shape
        left, top = (self.left + self.right - width) / 2, (self.top + self.bottom - height) / 2
        return _View(left, top, left + width, top + height)

    def as_view_box(self) -> str:
        return f"{self.left} {self.top} {self.right - self.left} {self.bottom - self.top}"


def stated_size(root: Element) -> tuple[float, float] | None:
    """Leaves the root with no size, and with a viewBox if it has a size to give."""
    width, height = (pixels(root.attrib.pop(name, None)) for name in ("width", "height"))
    try:
        _, _, view_width, view_height = map(float, root.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        view_width = view_height = 0
    has_view = 1e-6 < view_width < 1e12 and 1e-6 < view_height < 1e12
    if min(width, height) > 1e-6:
        if not has_view:
            root.set("viewBox", f"0 0 {width} {height}")
        return width, height
    return (view_width, view_height) if has_view else None


def measured_view(root: Element, drawing: Prepared) -> tuple[float, float]:
    """Gives a drawing with no size a viewBox around all its ink, in the shape asked for."""
    # What fills the window, whatever its size, is a background and has no extent of its own.
    backgrounds = [rect for rect in root.iter("rect") if rect.get("width") == rect.get("height") == "100%"]
    for rect in backgrounds:
        rect.set("width", "0")
    color = root.attrib.pop("background-color", None)
    ink = _all_ink(root, drawing) or _View(0, 0, 300, 150)
    view = ink.framed(drawing.size[0] / drawing.size[1])
    root.set("viewBox", view.as_view_box())
    for rect in backgrounds:
        rect.attrib.update(x=str(view.left), y=str(view.top), width="100%")
    if color:
        root.set("background-color", color)
    return view.size


def is_paper(size: tuple[float, float]) -> bool:
    short, long = sorted(size)
    return any(
        isclose(short, width * dpi, rel_tol=0.003) and isclose(long, height * dpi, rel_tol=0.003)
        for width, height in _PAPERS
        for dpi in _DPIS
    )


def without_page(root: Element, drawing: Prepared) -> tuple[float, float] | None:
    """Narrows the view to what is drawn on the page, in a square. None if that fills the page."""
    view_box = root.attrib["viewBox"]
    left, top, width, height = map(float, view_box.replace(",", " ").split())
    probe = Element(root.tag, root.attrib, preserveAspectRatio="none")
    probe.extend(root)
    ink = _ink(probe, drawing, _View(left, top, left + width, top + height), _PAGE_PROBE)
    if not ink or (ink.size[0] >= width and ink.size[1] >= height):
        return None
    # The page still hides what lies beside it, and is still what percentages are of.
    children = list(root)
    del root[:]
    place = {"x": str(left), "y": str(top), "width": str(width), "height": str(height)}
    SubElement(root, "svg", place, viewBox=view_box).extend(children)
    view = ink.framed(1)
    root.set("viewBox", view.as_view_box())
    return view.size


def _all_ink(root: Element, drawing: Prepared) -> _View | None:
    root.set("preserveAspectRatio", "none")
    seen = (_ink(root, drawing, _View(-reach, -reach, reach, reach)) for reach in _REACHES)
    found = [view for view in seen if view]
    if not found:
        return None
    lefts, tops, rights, bottoms = zip(*found, strict=True)
    ink = _View(min(lefts), min(tops), max(rights), max(bottoms))
    for _ in range(2):
        ink = _ink(root, drawing, ink) or ink
    return ink


def _ink(root: Element, drawing: Prepared, view: _View, side: int = _PROBE) -> _View | None:
    root.set("viewBox", view.as_view_box())
    png = render(drawing._replace(source=serialize(root), size=(side, side)), 1)
    box = Image.open(BytesIO(png)).convert("RGBA").getchannel("A").getbbox()
    if not box:
        return None
    across, down = (length / side for length in view.size)
    left, top, right, bottom = box
    return _View(
        view.left + (left - 1) * across,
        view.top + (top - 1) * down,
        view.left + (right + 1) * across,
        view.top + (bottom + 1) * down,
    )
