"""The look that text inherits, in SVG and in the HTML inside it."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pnp.art.svg.document import XML_SPACE, pixels

_BOLD, _ITALIC = {"b", "strong", "th", "h1", "h2", "h3", "h4"}, {"i", "em"}
_HEADING_SIZES = {"h1": 2, "h2": 1.5, "h3": 1.17}
SHARES = {"center": 0.5, "middle": 0.5, "right": 1.0, "end": 1.0, "flex-end": 1.0}


class TextStyle(NamedTuple):
    family: str = ""
    size: float = 16
    weight: int = 400
    slant: str = "normal"
    color: str = "#000000"
    fill: str = "#000000"
    behind: str = ""
    decoration: str = "none"
    align: float = 0  # the share of a line's spare room that goes before it
    anchor: float = 0  # the same, for SVG's own text
    spacing: float = 0
    keeps_spaces: bool = False
    leading: float = 1.2
    wraps: bool = True


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def styled(element: Element, outer: TextStyle) -> TextStyle:
    get, tag = element.get, local_name(element)
    is_html = tag != element.tag
    size = pixels(get("font-size"), outer.size, outer.size) or outer.size * _HEADING_SIZES.get(tag, 1)
    weight = get("font-weight", "bold" if tag in _BOLD else str(outer.weight))
    leading = get("line-height", "")
    align = get("text-align", get("align", get("text-anchor")))
    behind = get("background-color", "") if is_html else ""
    return TextStyle(
        family=get("font-family", get("face", outer.family)),
        size=size,
        weight=int(weight) if re.fullmatch(r"[1-9]00", weight) else 700 if "bold" in weight else 400,
        slant=get("font-style", "italic" if tag in _ITALIC else outer.slant),
        color=get("color", outer.color),
        fill=get("color", outer.color) if is_html else get("fill", outer.fill),
        behind=behind or outer.behind,
        decoration=get("text-decoration", "underline" if tag == "u" else outer.decoration),
        align=outer.align if align is None else SHARES.get(align, 0),
        anchor=SHARES.get(get("text-anchor", ""), 0) if get("text-anchor") else outer.anchor,
        spacing=pixels(get("letter-spacing"), size) if get("letter-spacing") else outer.spacing,
        keeps_spaces=get(XML_SPACE) == "preserve" if get(XML_SPACE) else outer.keeps_spaces,
        leading=(pixels(leading, size, size) / (1 if leading[-1:].isdigit() else size or 1)) or outer.leading,
        wraps=get("white-space", "normal" if outer.wraps else "nowrap") not in ("nowrap", "pre"),
    )
