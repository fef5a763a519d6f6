"""What a PDF paints, read with PDFium: shapes and text, in points from the page's top left."""

import ctypes
from collections import defaultdict
from dataclasses import dataclass, field
from math import hypot
from typing import NamedTuple

import pikepdf
import pypdfium2
from pypdfium2 import PdfMatrix, raw


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points):
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point):
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def surrounds(self, other):
        margins = (
            other.left - self.left,
            other.top - self.top,
            self.right - other.right,
            self.bottom - other.bottom,
        )
        return min(margins) > 0.1

    def matches(self, other):
        return all(abs(mine - its) < 0.5 for mine, its in zip(self, other, strict=True))

    def gap_to(self, other):
        across = max(self.left - other.right, other.left - self.right, 0)
        down = max(self.top - other.bottom, other.top - self.bottom, 0)
        return hypot(across, down)


@dataclass(eq=False)
class Ink:
    """One painted thing: a path with its `outlines`, or a run of `text`. A colour is "#rrggbb" or None."""

    box: Box
    fill: str | None = None
    stroke: str | None = None
    thickness: float = 0
    outlines: list = field(default_factory=list)
    text: str = ""
    mark: int = -1  # what ties it to the tag tree


class Element(NamedTuple):
    """A node of the tag tree, with all that is painted for it and its children."""

    role: str
    page: int | None
    inks: list
    children: list

    @property
    def text(self):
        return " ".join(ink.text for ink in self.inks if ink.text)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def all(self, role):
        return [element for element in self.walk() if element.role == role]


def read_pages(path):
    """Each page's inks, in the order that they are painted."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [list(_page_inks(page)) for page in pdf]


def read_tags(path, pages):
    """The tag tree. It only says which inks belong together: no description is read."""
    marked = defaultdict(list)
    for number, inks in enumerate(pages):
        for ink in inks:
            marked[number, ink.mark].append(ink)

    def element(node, page):
        page = numbers[node.Pg.objgen] if "/Pg" in node else page
        kids = node.get("/K", [])
        inks, children = [], []
        for kid in kids if isinstance(kids, pikepdf.Array | list) else [kids]:
            if isinstance(kid, int):
                inks += marked[page, kid]
            elif "/MCID" in kid:
                inks += marked[numbers[kid.Pg.objgen] if "/Pg" in kid else page, kid.MCID]
            elif "/S" in kid:
                children.append(element(kid, page))
                inks += children[-1].inks
        return Element(str(node.get("/S", "/Root"))[1:], page, inks, children)

    with pikepdf.open(path) as pdf:
        numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages)}
        return element(pdf.Root.StructTreeRoot, None)


def _page_inks(page):
    text_page, from_top = page.get_textpage(), PdfMatrix(1, 0, 0, -1, 0, page.get_height())
    for at in range(raw.FPDFPage_CountObjects(page)):
        thing = raw.FPDFPage_GetObject(page, at)
        for ink in _inks(thing, from_top, text_page):
            ink.mark = raw.FPDFPageObj_GetMarkedContentID(thing)
            yield ink


def _inks(thing, outer, text_page):
    kind, own = raw.FPDFPageObj_GetType(thing), raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(thing, own)
    matrix = PdfMatrix.from_raw(own).multiply(outer)
    if kind == raw.FPDF_PAGEOBJ_FORM:
        for at in range(raw.FPDFFormObj_CountObjects(thing)):
            yield from _inks(raw.FPDFFormObj_GetObject(thing, at), matrix, text_page)
    elif kind == raw.FPDF_PAGEOBJ_PATH:
        filled, stroked = _ask(raw.FPDFPath_GetDrawMode, thing, ctypes.c_int, 2)
        (width,) = _ask(raw.FPDFPageObj_GetStrokeWidth, thing, ctypes.c_float, 1)
        outlines = _outlines(thing, matrix)
        yield Ink(
            Box.around(point for outline in outlines for point in outline),
            fill=_color(raw.FPDFPageObj_GetFillColor, thing) if filled else None,
            stroke=_color(raw.FPDFPageObj_GetStrokeColor, thing) if stroked else None,
            thickness=width * hypot(matrix.a, matrix.b),
            outlines=outlines,
        )
    else:
        box = Box(*outer.on_rect(*_ask(raw.FPDFPageObj_GetBounds, thing, ctypes.c_float, 4)))
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            yield Ink(box, fill=_color(raw.FPDFPageObj_GetFillColor, thing), text=_text(thing, text_page))
        else:
            yield Ink(box)


def _ask(function, thing, kind, count):
    answers = [kind() for _ in range(count)]
    function(thing, *answers)
    return [answer.value for answer in answers]


def _color(function, thing):
    return "#{:02x}{:02x}{:02x}".format(*_ask(function, thing, ctypes.c_uint, 4))


def _text(thing, text_page):
    buffer = (ctypes.c_ushort * 1000)()
    size = raw.FPDFTextObj_GetText(thing, text_page, buffer, ctypes.sizeof(buffer))
    return bytes(buffer)[:size].decode("utf-16-le").strip("\0 \r\n")


def _outlines(path, matrix):
    """Each subpath as a list of points, with its curves cut into straight steps."""
    outlines, curve, x, y = [], [], ctypes.c_float(), ctypes.c_float()
    for at in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind, point = raw.FPDFPathSegment_GetType(segment), matrix.on_point(x.value, y.value)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([point])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            outlines[-1].append(point)
        else:
            curve.append(point)
            if len(curve) == 3:
                outlines[-1] += _along(outlines[-1][-1], *curve)
                curve = []
    return outlines


_BEZIER_WEIGHTS = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (1 / 3, 2 / 3, 1)]


def _along(p, q, r, s):
    return [
        (a * p[0] + b * q[0] + c * r[0] + d * s[0], a * p[1] + b * q[1] + c * r[1] + d * s[1])
        for a, b, c, d in _BEZIER_WEIGHTS
    ]
