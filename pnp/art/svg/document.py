"""From an SVG's bytes to a tree of bounded size, with plain names for its tags and links."""

import json
import re
import zlib
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from pnp.art.raster import not_a_picture
from pnp.errors import Location, Problem

MAX_BYTES, MAX_ELEMENTS, MAX_DEPTH = 10_000_000, 100_000, 100
SVG = "http://www.w3.org/2000/svg"
XHTML = "http://www.w3.org/1999/xhtml"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_MAX_WARNINGS = 10
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54, "rem": 16}
_LENGTH = re.compile(r"\s*([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:e[-+]?\d)?)\s*([a-z]*|%)\s*", re.IGNORECASE)


@dataclass
class Document:
    root: Element
    location: Location
    warnings: list[Problem] = field(default_factory=list)

    def warn(self, cause: str, fix: str = "Export it as a PNG.") -> None:
        problem = self.location.problem(cause, fix)
        if problem not in self.warnings and len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(problem)


def parse(data: bytes, location: Location) -> Document:
    """SVG's tags lose their namespace, and every link becomes `href`."""
    root = _parse_xml(data, location)
    if root.tag not in ("svg", f"{{{SVG}}}svg"):
        raise location.error(
            "this is XML or HTML, but not an SVG picture.", "Export the drawing as SVG or PNG."
        )
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{SVG}}}")
        link = element.get("href", element.get(_XLINK_HREF))
        element.attrib = {
            name: value for name, value in element.items() if "}" not in name or name == XML_SPACE
        }
        if link is not None:
            element.set("href", link.strip())
    return Document(root, location)


def serialize(root: Element) -> str:
    root.set("xmlns", SVG)
    return ElementTree.tostring(root, encoding="unicode")


def pixels(length: str | None, em: float = 16, whole: float = 0) -> float:
    """A length in pixels, or 0 for anything else. `whole` is what 100% comes to."""
    found = _LENGTH.fullmatch(length or "")
    if not found:
        return 0
    units = {**_PIXELS, "em": em, "ex": em / 2, "%": whole / 100}
    return float(found[1]) * units.get(found[2].lower(), 0)


def _parse_xml(data: bytes, location: Location) -> Element:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(31).decompress(data, MAX_BYTES + 1)
        if (encoding := json.detect_encoding(data)) != "utf-8":  # the checks below read bytes
            data = re.sub(r"<\?xml.*?\?>", "", data.decode(encoding), count=1).encode()
        # Illustrator names its namespaces with entities; only ones that could multiply are refused.
        entities = re.findall(rb"""<!ENTITY\s+[\w.-]+\s+(?:"[^"&<]{0,300}"|'[^'&<]{0,300}')\s*>""", data)
        if data.count(b"<!ENTITY") != len(entities):
            raise location.error(
                "it defines XML entities that could read files or grow without end.", "Save it as plain SVG."
            )
        longest = max(map(len, entities), default=0)
        if (
            len(data) > MAX_BYTES
            or data.count(b"<") > 2 * MAX_ELEMENTS
            or longest * data.count(b"&") > 3 * MAX_BYTES
        ):
            raise location.error(
                f"the drawing is huge: over 10 MB or {MAX_ELEMENTS:,} elements.", "Export it as a PNG."
            )
        return ElementTree.fromstring(data.lstrip())
    # The parser's own messages quote the file, which may be no SVG at all.
    except ElementTree.ParseError as broken:
        cause = f"{ErrorString(broken.code)} in line {broken.position[0]}"
    except zlib.error:
        cause = "its compression is damaged"
    except (ValueError, LookupError):
        cause = "its encoding is unknown or wrong"
    if not location.source.lower().endswith((".svg", ".svgz")):
        raise not_a_picture(location)
    raise location.error(f"this is not a valid SVG ({cause}).", "Export it again.")


def count_elements(root: Element, location: Location) -> int:
    """Counts what each <use> brings in, so that a small file cannot stand for a vast drawing."""
    by_id = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    sizes: dict[Element, tuple[int, int]] = {}

    def measure(element: Element, depth: int) -> tuple[int, int]:
        if element not in sizes and depth <= MAX_DEPTH:
            links = [element.get("href", "")] if element.tag != "a" else []
            inner = [
                measure(child, depth + 1) for child in (*element, *(by_id[to] for to in links if to in by_id))
            ]
            sizes[element] = (
                1 + sum(count for count, _ in inner),
                1 + max((deep for _, deep in inner), default=0),
            )
        count, deep = sizes.get(element, (0, 1))
        if depth + deep > MAX_DEPTH:
            raise location.error(
                f"the drawing is nested over {MAX_DEPTH} deep.", "Ungroup it, or export it as a PNG."
            )
        if count > MAX_ELEMENTS:
            raise location.error(
                f"the drawing is huge: over {MAX_ELEMENTS:,} elements.", "Export it as a PNG."
            )
        return count, deep

    return measure(root, 0)[0]
