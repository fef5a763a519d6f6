"""One of Twemoji's SVG files as shapes. They use a small part of SVG, and only that part is read."""

import re
from math import radians
from pathlib import Path
from xml.etree import ElementTree

from fontTools.misc.transform import Identity, Transform
from fontTools.svgLib.path import parse_path

from pnp.pages import Color, Group, Item, Matrix, Shape, VectorPath, transformed
from pnp.text.pen import Pen

_INHERITED = ("fill", "fill-rule", "fill-opacity", "stroke")
_COLORS = {"red": "#ff0000", "green": "#008000", "navy": "#000080"}
# The files are 36 wide. Shapes are kept larger, since writers round coordinates.
ENLARGED = 10


def read_picture(path: Path) -> Group:
    """Scaled to fit, and centred in, the square from (0, 0) to (1, 1)."""
    root = ElementTree.parse(path).getroot()
    _, _, width, height = (ENLARGED * float(number) for number in root.attrib["viewBox"].split())
    clips = {element.attrib["id"]: element for element in root.iter() if _name(element) == "clipPath"}
    items = _items(root, {"fill": "#000"}, Identity.scale(ENLARGED), 1, clips)
    side = max(width, height)
    frame: VectorPath = (("M", 0, 0), ("L", width, 0), ("L", width, height), ("L", 0, height), ("Z",))
    matrix = (1 / side, 0, 0, 1 / side, (1 - width / side) / 2, (1 - height / side) / 2)
    return Group((Group(tuple(items), clip=frame),), matrix)


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _items(
    element: ElementTree.Element,
    inherited: dict[str, str],
    matrix: Transform,
    opacity: float,
    clips: dict[str, ElementTree.Element],
) -> list[Item]:
    style = inherited | {name: value for name, value in element.attrib.items() if name in _INHERITED}
    matrix = _transform(element, matrix)
    opacity *= float(element.get("opacity", 1))
    items: list[Item] = []
    if _name(element) in ("svg", "g"):
        items = [item for child in element for item in _items(child, style, matrix, opacity, clips)]
    elif path := _path(element, matrix):
        fill = _color(style["fill"])
        stroke = _color(style.get("stroke", "none"))
        even_odd = style.get("fill-rule") == "evenodd"
        opacity *= float(style.get("fill-opacity", 1))
        if fill or stroke:
            items = [Shape(path, fill, stroke, ENLARGED, round=True, even_odd=even_odd, opacity=opacity)]
    if reference := element.get("clip-path"):
        outlines = clips[reference.removeprefix("url(#").removesuffix(")")]
        clip = tuple(step for child in outlines for step in _path(child, _transform(child, matrix)))
        return [Group(tuple(items), clip=clip)]
    return items


def _transform(element: ElementTree.Element, matrix: Transform) -> Transform:
    for kind, arguments in re.findall(r"(\w+)\(([^)]*)\)", element.get("transform", "")):
        numbers = [float(number) for number in re.findall(r"-?(?:\d*\.\d+|\d+)(?:e-?\d+)?", arguments)]
        if kind == "rotate":
            x, y = numbers[1:] or (0, 0)
            matrix = matrix.translate(x, y).rotate(radians(numbers[0])).translate(-x, -y)
        elif kind == "matrix":
            matrix = matrix.transform(numbers)
        else:
            matrix = {"translate": matrix.translate, "scale": matrix.scale}[kind](*numbers)
    return matrix


def _path(element: ElementTree.Element, matrix: Transform) -> VectorPath:
    data = element.get("d", "")
    if _name(element) in ("circle", "ellipse"):
        x, y = float(element.get("cx", 0)), float(element.get("cy", 0))
        across, down = (float(element.get(name) or element.attrib["r"]) for name in ("rx", "ry"))
        arc = f"A{across} {down} 0 0 1"
        data = f"M{x - across} {y} {arc} {x + across} {y} {arc} {x - across} {y}Z"
    pen = Pen()
    parse_path(data, pen)
    six: Matrix = tuple(matrix)
    return transformed(tuple(pen.steps), six)


def _color(text: str) -> Color | None:
    if text == "none":
        return None
    digits = _COLORS.get(text, text).removeprefix("#")
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    return red / 255, green / 255, blue / 255
