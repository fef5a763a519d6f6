"""Text that wraps, which resvg skips, as plain <text>: Inkscape's flowRoot, and HTML in a foreignObject."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from pnp.art.svg.document import XHTML, XML_SPACE, Document, pixels
from pnp.art.svg.fonts import Fonts
from pnp.art.svg.text_style import SHARES, TextStyle, local_name, styled
from pnp.errors import quoted
from pnp.unicode import line_breaks

_BLOCKS = {"flowPara", "flowDiv", "flowLine", "div", "p", "li", "tr", "h1", "h2", "h3", "h4", "pre"}
_UNDRAWN = {"img", "svg", "table", "video", "canvas", "iframe", "input", "math", "hr"}
_BASELINE = 0.35  # ems below the middle of a line
_KEPT = ("id", "transform", "opacity", "display", "visibility", "clip-path", "mask", "filter")


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    across: float | None = None  # where the block of text sits in the box, if not by its own alignment
    down: float = 0


_Letters = list[tuple[str, TextStyle]]


def replace_labels(document: Document, fonts: Fonts) -> None:
    def visit(parent: Element, style: TextStyle) -> None:
        for element in list(parent):
            # draw.io tests for HTML, and without it prints a notice over the drawing.
            if element.get("requiredFeatures", "").endswith("#Extensibility"):
                del element.attrib["requiredFeatures"]
            inner = styled(element, style)
            if element.tag == "flowRoot":
                _replace(element, _paragraphs(element, inner), _region(element, document), fonts)
            elif element.tag == "foreignObject":
                _replace_html(element, parent, inner, document, fonts)
            else:
                visit(element, inner)

    visit(document.root, styled(document.root, TextStyle()))


def _paragraphs(container: Element, style: TextStyle) -> list[_Letters]:
    paragraphs: list[_Letters] = [[]]

    def add(text: str | None, style: TextStyle) -> None:
        for letter in re.sub(r"[ \t\r\n]+", " ", text or ""):
            if letter != " " or (paragraphs[-1] and paragraphs[-1][-1][0] != " "):
                paragraphs[-1].append((letter, style))

    def end_paragraph() -> None:
        if paragraphs[-1]:
            paragraphs.append([])

    def visit(element: Element, style: TextStyle) -> None:
        add(element.text, style)
        for child in element:
            tag, inner = local_name(child), styled(child, style)
            is_blank_line = tag == "br" or (tag == "flowPara" and not "".join(child.itertext()).strip())
            if is_blank_line:
                paragraphs[-1] = paragraphs[-1] or [(" ", inner)]
                end_paragraph()
            elif tag in _BLOCKS and child.get("display") != "none":
                end_paragraph()
                add("• " if tag == "li" else "", inner)
                visit(child, inner)
                end_paragraph()
            elif (
                tag not in ("style", "script", "flowRegion", "title", "desc")
                and child.get("display") != "none"
            ):
                visit(child, inner)
                add(" " if tag in ("td", "th") else "", inner)
            add(child.tail, style)

    visit(container, style)
    return [paragraph for paragraph in paragraphs if paragraph]


def _text(letters: _Letters) -> str:
    return "".join(letter for letter, _ in letters)


def _frame(element: Element) -> _Box:
    return _Box(*(pixels(element.get(name)) for name in ("x", "y", "width", "height")))


def _region(flow: Element, document: Document) -> _Box | None:
    shape = flow.find("flowRegion/*")
    placed = [shape] if shape is not None else []
    if shape is not None and shape.tag == "use":
        placed += [found for found in document.root.iter() if f"#{found.get('id')}" == shape.get("href")][:1]
    if placed and placed[-1].tag == "rect":
        flow.set("transform", " ".join(element.get("transform", "") for element in (flow, *placed)))
        return _frame(placed[-1])
    if words := " ".join("".join(flow.itertext()).split()):
        document.warn(
            f"the text {quoted(words)} flows into a shape, and is left out.",
            "In Inkscape, choose Text > Convert to Text, and save it again.",
        )
    return None


def _replace_html(
    element: Element, parent: Element, style: TextStyle, document: Document, fonts: Fonts
) -> None:
    paragraphs = _paragraphs(element, style._replace(fill=style.color, align=0))
    words = "".join("".join(map(_text, paragraphs)).split())
    siblings = list(parent)
    fallbacks = siblings[siblings.index(element) + 1 :] if parent.tag == "switch" else []
    # draw.io's fallback is a picture of the label, or one line of it that is often cut short.
    is_private = element.attrib.pop("requiredExtensions", XHTML) != XHTML  # Illustrator's own data
    if is_private or (fallbacks and (fallbacks[0].tag != "text" or not words)):
        parent.remove(element)
        return
    for inner in element.iter():
        painted = inner.get("background", "") + inner.get("background-image", "")
        if local_name(inner) in _UNDRAWN or "gradient(" in painted or "url(" in painted:
            what = f"<{local_name(inner)}>" if local_name(inner) in _UNDRAWN else "background"
            document.warn(f"the HTML {what} in a foreignObject cannot be drawn.")
        elif inner.get("backdrop-filter"):
            document.warn("its background blur cannot be drawn.")
    _replace(element, paragraphs, _html_box(element), fonts)
    if parent.tag == "switch":
        for fallback in fallbacks:
            parent.remove(fallback)


def _html_box(element: Element) -> _Box:
    """Labels are placed by the margins, size and flex alignment of their outermost <div>."""
    frame = _frame(element)
    block = next((child for child in element if local_name(child) != "style"), Element("div"))

    def length(*names: str) -> float:
        return sum(pixels(block.get(name)) for name in names)

    def share(name: str) -> float:
        return SHARES.get(block.get(name, "").rpartition(" ")[2], 0)

    is_flex = block.get("display") == "flex"
    return _Box(
        frame.x + length("margin-left", "padding-left"),
        frame.y + length("margin-top", "padding-top"),
        length("width") or frame.width,
        length("height") or frame.height,
        share("justify-content") if is_flex else None,
        share("align-items") if is_flex else 0,
    )


def _runs(letters: _Letters) -> list[tuple[str, TextStyle]]:
    return [(_text(list(run)), style) for style, run in groupby(letters, key=lambda pair: pair[1])]


def _width(letters: _Letters, fonts: Fonts) -> float:
    return sum(fonts.width(text, style.family, style.weight) * style.size for text, style in _runs(letters))


def _trimmed(letters: _Letters) -> _Letters:
    return letters[: len(_text(letters).rstrip(" "))] or letters[:1]


def _wrap(paragraph: _Letters, room: float, fonts: Fonts) -> list[_Letters]:
    if not room or not paragraph[0][1].wraps:
        return [_trimmed(paragraph)]
    lines: list[_Letters] = [[]]
    used = 0.0
    for start, end in pairwise([0, *line_breaks(_text(paragraph), "en")]):
        word = paragraph[start:end]
        if lines[-1] and used + _width(_trimmed(word), fonts) > room:
            lines.append([])
            used = 0
        lines[-1] += word
        used += _width(word, fonts)
    return [_trimmed(line) for line in lines if line]


def _replace(element: Element, paragraphs: list[_Letters], box: _Box | None, fonts: Fonts) -> None:
    """Turns the element into a group with a <text> for each line."""
    element.attrib = {name: value for name, value in element.items() if name in _KEPT and value.strip()}
    element.tag, element.text, element[:] = "g", None, []
    if box is None or not paragraphs:
        return
    lines = [line for paragraph in paragraphs for line in _wrap(paragraph, box.width, fonts)]
    widths = [_width(line, fonts) for line in lines]
    heights = [max(style.size * style.leading for _, style in line) for line in lines]
    block_width = box.width if box.across is None else max(widths)
    block_left = box.x + (box.width - block_width) * (box.across or 0)
    top = box.y + (box.height - sum(heights)) * box.down
    for line, width, height in zip(lines, widths, heights, strict=True):
        first = line[0][1]
        left = block_left + (block_width - width) * first.align
        if first.behind:
            place = {"x": left, "y": top, "width": width, "height": height}
            SubElement(element, "rect", _attributes(place), fill=first.behind, stroke="none")
        baseline = top + height / 2 + _BASELINE * max(style.size for _, style in line)
        place = {"x": left + width / 2, "y": baseline}
        text = SubElement(
            element, "text", {**_attributes(place), "text-anchor": "middle", XML_SPACE: "preserve"}
        )
        for run, style in _runs(line):
            look = {
                "font-family": style.family,
                "font-size": style.size,
                "font-weight": style.weight,
                "font-style": style.slant,
                "text-decoration": style.decoration,
                "fill": style.fill,
            }
            SubElement(text, "tspan", {name: str(value) for name, value in look.items()}).text = run
        top += height


def _attributes(numbers: dict[str, float]) -> dict[str, str]:
    return {name: f"{number:.3f}" for name, number in numbers.items()}
