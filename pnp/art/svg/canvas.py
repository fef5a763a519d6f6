"""Which part of the plane a drawing shows."""

from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element

from PIL import Image

from pnp.art.svg.document import pixels, serialize
from pnp.art.svg.messages import Prepared
from pnp.art.svg.renderer import render

_PROBE = 512  # pixels a side
_REACHES = (32768, 2048, 128)  # from the origin; a thin line shows only in the nearer views
_MARGIN = 0.06


class _View(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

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
    shape = drawing.size[0] / drawing.size[1]
    width = max(ink.right - ink.left, (ink.bottom - ink.top) * shape) * (1 + 2 * _MARGIN)
    height = width / shape
    left, top = (ink.left + ink.right - width) / 2, (ink.top + ink.bottom - height) / 2
    root.set("viewBox", _View(left, top, left + width, top + height).as_view_box())
    for rect in backgrounds:
        rect.attrib.update(x=str(left), y=str(top), width="100%")
    if color:
        root.set("background-color", color)
    return width, height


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


def _ink(root: Element, drawing: Prepared, view: _View) -> _View | None:
    root.set("viewBox", view.as_view_box())
    png = render(drawing._replace(source=serialize(root), size=(_PROBE, _PROBE)), 1)
    box = Image.open(BytesIO(png)).convert("RGBA").getchannel("A").getbbox()
    if not box:
        return None
    across, down = (view.right - view.left) / _PROBE, (view.bottom - view.top) / _PROBE
    left, top, right, bottom = box
    return _View(
        view.left + (left - 1) * across,
        view.top + (top - 1) * down,
        view.left + (right + 1) * across,
        view.top + (bottom + 1) * down,
    )
