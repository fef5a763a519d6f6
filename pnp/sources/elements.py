"""The template language: each kind of thing that can be put on a page, and its keys."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from pnp.errors import Location
from pnp.sources import framing, values
from pnp.sources.conditions import Condition, read_condition
from pnp.sources.file_patterns import FilePattern, file_or_pattern
from pnp.sources.theme import Paint, paint
from pnp.sources.toml import Node, Reader, check
from pnp.sources.values import Measure, Text, choice, extent, integer, list_of, measure, switch, text

MAX_ELEMENTS = 1000  # in one table, with all that is nested in it


def _or_auto(read: Reader) -> Reader:
    """A template that extends another unsets a position with "auto"."""
    return lambda node: None if str(node.value).strip().lower() == "auto" else read(node)


Offset = Annotated[Measure | None, _or_auto(measure)]
Extent = Annotated[Measure | None, _or_auto(extent)]
Size = Annotated[Measure, extent]
Ink = Annotated[Paint, paint]
Whose = Annotated[str | None, choice("player", "x", "o")]


def _turn(node: Node) -> int:
    degrees = integer(-270, 270)(node)
    if degrees % 90:
        raise node.expected("0, 90, 180 or 270")
    return degrees % 360


class Element(Struct, frozen=True, kw_only=True):
    location: Location
    start: Offset = None
    end: Offset = None
    top: Offset = None
    bottom: Offset = None
    width: Extent = None
    height: Extent = None
    turn: Annotated[int, _turn] = 0
    hide: Annotated[bool, switch] = False
    when: Annotated[Condition, lambda node: read_condition(values.string(node), node.location)] = ()
    order: Annotated[int, integer(-1000, 1000)] = 0
    new_page: Annotated[bool, switch] = False


def read_elements(node: Node) -> tuple[Element, ...]:
    found: list[Element] = []
    for item in node.table().values():
        kind = item.table().get("type")
        if kind is None:
            raise item.location.error("the key `type` is missing.", f"Add one of: {', '.join(KINDS)}.")
        found.append(check(KINDS[choice("type", *KINDS)(kind)], item, taken=["type"]))
    if len(list(islice(flattened(tuple(found)), MAX_ELEMENTS + 1))) > MAX_ELEMENTS:
        raise node.location.error(f"this would draw over {MAX_ELEMENTS:,} elements.", "Nest or list fewer.")
    return tuple(sorted((element for element in found if not element.hide), key=lambda e: e.order))


Elements = Annotated[tuple[Element, ...], read_elements]


class Label(Element, frozen=True, kw_only=True):
    text: Annotated[Text, values.text]
    style: Annotated[str, values.name] = "body"
    font: Annotated[str | None, choice("font", "display", "body")] = None
    size: Extent = None
    weight: Annotated[int | None, integer(100, 900)] = None
    color: Annotated[Paint | None, paint] = None
    align: Annotated[str, choice("alignment", "start", "center", "end")] = "start"
    valign: Annotated[str, choice("alignment", "top", "middle", "bottom")] = "top"


class Stroked(Element, frozen=True, kw_only=True):
    stroke: Ink = "none"
    thickness: Size = Measure(0.6)
    dash: Size = Measure()


class Line(Stroked, frozen=True, kw_only=True):
    stroke: Ink = "line"


class Ellipse(Stroked, frozen=True, kw_only=True):
    fill: Ink = "none"


class Outline(Ellipse, frozen=True, kw_only=True):
    radius: Size = Measure()
    bleed: Annotated[bool, switch] = False


class Panel(Ellipse, frozen=True, kw_only=True):
    radius: Extent = None
    items: Elements = ()


class Image(Element, frozen=True, kw_only=True):
    file: Annotated[Path | FilePattern, file_or_pattern]
    fit: Annotated[str, choice("fit", "cover", "contain")] = "contain"
    focus: Annotated[framing.Focus, framing.focus] = None
    zoom: Annotated[float, framing.zoom] = 1
    background: Ink = "none"
    bleed: Annotated[bool, switch] = False
    description: Annotated[Text | None, values.text] = None


class Mark(Element, frozen=True, kw_only=True):
    player: Whose = None
    color: Ink = "player"


class Tile(Element, frozen=True, kw_only=True):
    player: Whose = None
    as_suit: Annotated[bool, switch] = False  # in a game where each player has one


class TileSet(Element, frozen=True, kw_only=True):
    pass


class Art(Element, frozen=True, kw_only=True):
    pass


class Backdrop(Element, frozen=True, kw_only=True):
    of: Annotated[str, choice("art", "cover", "board")] = "cover"
    radius: Size = Measure()


class Portrait(Stroked, frozen=True, kw_only=True):
    player: Whose = None
    shape: Annotated[str, choice("shape", "round", "square")] = "round"
    radius: Size = Measure()
    stroke: Ink = "player"
    thickness: Size = Measure(share=0.05)


class Emblem(Element, frozen=True, kw_only=True):
    color: Ink = "trim"


class Suit(Element, frozen=True, kw_only=True):
    suit: Annotated[str | None, choice("suit", "hearts", "spades", "diamonds", "clubs")] = None
    color: Ink = "suit"


class Pips(Element, frozen=True, kw_only=True):
    pass


class Pattern(Element, frozen=True, kw_only=True):
    color: Ink = "accent"
    step: Annotated[float, values.length(3, 100)] = 20


class Spaces(Element, frozen=True, kw_only=True):
    items: Elements = ()
    corners: Elements = ()
    tile: Annotated[float | None, values.length(5, 300)] = None


Cells = tuple[Text, ...]


def _rows(node: Node) -> int | Text | tuple[Cells, ...]:
    """A number; one of the game's, such as "{rounds}"; or the rows themselves."""
    if isinstance(node.value, list):
        return values.nonempty_list_of(list_of(_cell, commas=False), commas=False)(node)
    return text(node) if str(node.value).startswith("{") else integer(1, 100)(node)


def _cell(node: Node) -> Text:
    return text(replace(node, value=str(node.value)) if isinstance(node.value, float) else node)


class Table(Element, frozen=True, kw_only=True):
    head: Annotated[tuple[Text, ...], values.nonempty_list_of(text, commas=False)]
    rows: Annotated[int | Text | tuple[Cells, ...], _rows] = 6
    align: Annotated[str, choice("alignment", "start", "center", "end")] = "center"
    numbered: Annotated[bool, switch] = False
    foot: Annotated[Text | None, values.text] = None
    widths: Annotated[tuple[float, ...], list_of(values.ratio(0.05, 100))] = ()
    style: Annotated[str, values.name] = "label"


class Scale(Element, frozen=True, kw_only=True):
    pass


class Ruler(Element, frozen=True, kw_only=True):
    pass


class Markdown(Element, frozen=True, kw_only=True):
    file: Annotated[Text, values.text]
    style: Annotated[str, values.name] = "body"
    column: Size = Measure(em=22)
    gap: Size = Measure(em=2)


class Walkthrough(Element, frozen=True, kw_only=True):
    size: Annotated[float, values.ratio(0.5, 3)] = 1


class Puzzles(Element, frozen=True, kw_only=True):
    answers: Annotated[bool, switch] = False


class Worksheet(Element, frozen=True, kw_only=True):
    pass


class Tournament(Element, frozen=True, kw_only=True):
    pass


class Contents(Element, frozen=True, kw_only=True):
    at_foot: Annotated[bool, switch] = False


class Overview(Element, frozen=True, kw_only=True):
    pass


class Inside(Element, frozen=True, kw_only=True):
    pass


class Dedication(Element, frozen=True, kw_only=True):
    size: Size = Measure(em=1.45)


class Showcase(Element, frozen=True, kw_only=True):
    pass


class Track(Element, frozen=True, kw_only=True):
    player: Whose = None


class HouseRulesNote(Element, frozen=True, kw_only=True):
    pass


SHOW_PUZZLES = (Puzzles, Worksheet)


def flattened(elements: tuple[Element, ...]) -> Iterator[Element]:
    for element in elements:
        yield element
        if isinstance(element, Panel):
            yield from flattened(element.items)
        elif isinstance(element, Spaces):
            yield from flattened((element.items + element.corners) * 9)


def texts_in(value: Any) -> Iterator[Text]:
    """The words in a template or an element, however deeply nested. A file's name is not words."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, Struct) and not isinstance(value, Markdown):
        yield from texts_in(astuple(value))


KINDS: dict[str, type[Element]] = {
    "text": Label,
    "line": Line,
    "box": Panel,
    "ellipse": Ellipse,
    "outline": Outline,
    "image": Image,
    "table": Table,
    "mark": Mark,
    "tile": Tile,
    "tiles": TileSet,
    "art": Art,
    "backdrop": Backdrop,
    "portrait": Portrait,
    "emblem": Emblem,
    "suit": Suit,
    "pips": Pips,
    "pattern": Pattern,
    "spaces": Spaces,
    "scale": Scale,
    "ruler": Ruler,
    "rules": Markdown,
    "walkthrough": Walkthrough,
    "puzzles": Puzzles,
    "worksheet": Worksheet,
    "tournament": Tournament,
    "contents": Contents,
    "overview": Overview,
    "inside": Inside,
    "dedication": Dedication,
    "showcase": Showcase,
    "track": Track,
    "house-rules": HouseRulesNote,
}
