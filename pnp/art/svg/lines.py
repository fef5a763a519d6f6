"""Names a font for each run of text, and places the runs of a line that needs several.

resvg drops or doubles letters where it has to join two fonts itself.
"""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from pnp.art.svg.document import XML_SPACE, Document, pixels
from pnp.art.svg.fonts import Fonts, quoted_name
from pnp.art.svg.renderer import DEFAULT_FONT
from pnp.art.svg.text_style import TextStyle, styled
from pnp.errors import quoted
from pnp.unicode import bidi_levels, visual_order

_RIGHT_TO_LEFT_MARK = "\u200f"


class _Piece(NamedTuple):
    span: Element  # holds only text
    style: TextStyle
    shift: float  # its dx


class _Run(NamedTuple):
    span: Element
    level: int
    shift: float
    width: float


@dataclass
class _Line:
    x: float | None  # None where it is not one plain row from a known place
    pieces: list[_Piece] = field(default_factory=list)


def choose_fonts(document: Document, fonts: Fonts) -> None:
    root = document.root
    view = root.get("viewBox", "").replace(",", " ").split()
    whole = pixels(view[2] if len(view) == 4 else root.get("width"))

    def visit(element: Element, outer: TextStyle) -> None:
        if element.tag == "text":
            for line in _lines(element, outer, whole):
                _set_line(line, fonts)
        elif element.get("display") != "none":
            style = styled(element, outer)
            for child in element:
                visit(child, style)

    visit(root, TextStyle())
    if fonts.missing:
        document.warn(
            f"no font has {quoted(''.join(fonts.missing))}, so it may print as boxes.",
            "Export the drawing with its text as outlines (paths), or as a PNG.",
        )


def _lines(text: Element, outer: TextStyle, whole: float) -> list[_Line]:
    """Also moves each stretch of text into a <tspan> of its own."""
    lines: list[_Line] = []

    def wrapped(content: str | None, style: TextStyle, shift: float = 0) -> list[Element]:
        if not content:
            return []
        span = Element("tspan")
        span.text = content
        lines[-1].pieces.append(_Piece(span, style, shift))
        return [span]

    def visit(element: Element, outer: TextStyle) -> None:
        style = styled(element, outer)
        if "x" in element.attrib or element.tag in ("text", "textPath"):
            lines.append(_Line(pixels(element.get("x"), style.size, whole)))
        elif "y" in element.attrib:
            lines.append(_Line(None))
        by_letter = any(len(element.get(name, "").replace(",", " ").split()) > 1 for name in ("x", "y", "dx"))
        if by_letter or "textLength" in element.attrib or re.match("tb|vert", text.get("writing-mode", "")):
            lines[-1].x = None
        children = wrapped(element.text, style, pixels(element.get("dx"), style.size, whole))
        for child in element:
            if child.tag in ("tspan", "textPath", "a") and child.get("display") != "none":
                visit(child, style)
            children += [child, *wrapped(child.tail, style)]
            child.tail = None
        element.text, element[:] = None, children

    visit(text, outer)
    return lines


def _set_line(line: _Line, fonts: Fonts) -> None:
    families = {
        family
        for span, style, _ in line.pieces
        for _, family in fonts.runs((span.text or "").strip(), style.family)
    }
    if len(families) <= 1:
        name = quoted_name(families.pop() if families else DEFAULT_FONT)
        for piece in line.pieces:
            piece.span.set("font-family", name)
        return
    runs = _split(line.pieces, fonts, is_placed=line.x is not None)
    if line.x is None:
        return
    x = line.x - line.pieces[0].style.anchor * sum(run.shift + run.width for run in runs)
    for at in visual_order([run.level for run in runs]):
        run = runs[at]
        run.span.attrib |= {"x": f"{x:.4f}", "text-anchor": "start", XML_SPACE: "preserve"}
        x += run.shift + run.width


def _split(pieces: list[_Piece], fonts: Fonts, is_placed: bool) -> list[_Run]:
    """Gives each piece a <tspan> for every run of one font and one direction."""
    texts = _as_shown(pieces) if is_placed else [piece.span.text or "" for piece in pieces]
    whole = "".join(texts)
    levels = iter(bidi_levels(whole, False) or [0] * len(whole))
    runs = []
    for (parent, style, shift), text in zip(pieces, texts, strict=True):
        parent.text = None
        for part, family in fonts.runs(text, style.family):
            for level, group in groupby(
                ((letter, next(levels)) for letter in part), key=lambda pair: pair[1]
            ):
                run, rtl = "".join(letter for letter, _ in group), level % 2 == 1
                span = SubElement(parent, "tspan", {"font-family": quoted_name(family)})
                # Alone, a run would show the spaces and stops at its ends on the wrong side.
                span.text = f"{_RIGHT_TO_LEFT_MARK}{run}{_RIGHT_TO_LEFT_MARK}" if rtl and is_placed else run
                width = fonts.run_width(run, family, style.weight, rtl) * style.size + style.spacing * len(
                    run
                )
                runs.append(_Run(span, level, shift, width))
                shift = 0
    return runs


def _as_shown(pieces: list[_Piece]) -> list[str]:
    """Each piece's text, less the spaces that SVG drops."""
    texts = []
    after_space = True
    for span, style, _ in pieces:
        text = re.sub(r"[\t\r\n]", " ", span.text or "")
        if not style.keeps_spaces:
            text = re.sub(" +", " ", text.lstrip(" ") if after_space else text)
        after_space = text.endswith(" ") if text else after_space
        texts.append(text)
    for at in reversed(range(len(pieces))):
        if not pieces[at].style.keeps_spaces:
            texts[at] = texts[at].rstrip(" ")
        if texts[at]:
            break
    return texts
