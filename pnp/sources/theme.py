"""Themes: the colours, fonts and text styles that every part draws with."""

import os
import re
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Location, PnpError, quoted, suggestion
from pnp.inputs.paths import SHIPPED
from pnp.pages import Color
from pnp.sources import values
from pnp.sources.templates import Templates
from pnp.sources.toml import Node, check, merge
from pnp.sources.values import Measure, choice, color, integer, length, nonempty_list_of, ratio, switch

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")

Paint = str | Color  # a colour of the theme, by name, or a fixed one


class Colors(Struct, frozen=True):
    ink: Annotated[Color, color]
    muted: Annotated[Color, color]
    line: Annotated[Color, color]
    accent: Annotated[Color, color]
    trim: Annotated[Color, color]
    tint: Annotated[Color, color]
    x: Annotated[Color, color]
    o: Annotated[Color, color]
    red_suit: Annotated[Color, color]
    black_suit: Annotated[Color, color]


PAINTS = (
    *(name.replace("_", "-") for name in Colors.__struct_fields__),
    *("paper", "player", "suit", "second-deck", "none"),
)


def paint(node: Node) -> Paint:
    if values.name(node) in PAINTS:
        return values.name(node)
    try:
        return color(node)
    except PnpError:
        raise node.location.error(
            f"unknown colour {quoted(node.value)}.",
            f'{suggestion(node.value, PAINTS)} Or write a colour such as "#b3261e" or "navy".',
        ) from None


class Family(NamedTuple):
    """A font family's name or file, with settings for its variable axes."""

    source: str | Path
    axes: tuple[tuple[str, float], ...]
    location: Location


def _family(node: Node) -> Family:
    name, *settings = (piece.strip() for piece in values.string(node, 500).split(";"))
    axes = []
    for setting in settings:
        found = re.fullmatch(r"([A-Za-z0-9]{4}) *= *(-?\d{1,4}(?:\.\d+)?)", setting)
        if not found:
            raise node.expected('a font with its axes, such as "Fraunces; SOFT=50"')
        axes.append((found[1], float(found[2])))
    is_file = name.lower().endswith(FONT_SUFFIXES)
    return Family(values.path(replace(node, value=name)) if is_file else name, tuple(axes), node.location)


class Typefaces(Struct, frozen=True):
    display: Annotated[tuple[Family, ...], nonempty_list_of(_family, commas=False)]
    body: Annotated[tuple[Family, ...], nonempty_list_of(_family, commas=False)]
    display_fallback: Annotated[tuple[Family, ...], values.list_of(_family, commas=False)]
    body_fallback: Annotated[tuple[Family, ...], values.list_of(_family, commas=False)]


class Body(Struct, frozen=True):
    size: Annotated[float, length(2, 12)]
    leading: Annotated[float, ratio(1, 3)]
    weight: Annotated[int, integer(100, 900)]
    bold: Annotated[int, integer(100, 900)]
    # If set, no `text` element asks for less, and the parts use their [large_print] tables.
    smallest: Annotated[float, length(0, 12)] = 0


class TextStyle(Struct, frozen=True, kw_only=True):
    font: Annotated[str | None, choice("font", "display", "body")] = None
    size: Annotated[Measure | None, values.extent] = None
    weight: Annotated[int | None, integer(100, 900)] = None
    color: Annotated[Paint | None, paint] = None
    leading: Annotated[float | None, ratio(0.8, 3)] = None


def _styles(node: Node) -> dict[str, TextStyle]:
    return {name.replace("_", "-"): check(TextStyle, item) for name, item in node.table().items()}


class Look(Struct, frozen=True):
    outline: Annotated[bool, switch]
    marks: Annotated[str, choice("kind of marks", "pen", "round")]
    radius: Annotated[float, length(0, 10)]
    margin: Annotated[float, length(0, 60)]
    diagrams: Annotated[float, ratio(0.5, 3)]


class Theme(Struct, frozen=True):
    colors: Colors
    fonts: Typefaces
    text: Body
    look: Look
    styles: Annotated[dict[str, TextStyle], _styles]


def asks_for_no_color(name: str) -> bool:
    words = "b(&|and|n)?w|black((&|and)?white)?|gr[ae]y(scale)?|mono(chrome)?|nocolou?r|draft|eco(nomy)?"
    return bool(re.fullmatch(words, re.sub("[-_/ ]", "", name.lower())))


def read_themes(node: Node, project: Path) -> tuple[Node, ...]:
    """A list, or names with commas between them. A comma in the name of a file that exists is part of it."""

    def split(item: Node) -> tuple[Node, ...]:
        if "," in values.string(item) and (
            os.path.exists(values.path(item)) or values.name(item) in Templates(project, "themes").files
        ):
            return (item,)
        return nonempty_list_of(lambda one: replace(one, value=one.value.strip()))(item)

    if isinstance(node.value, str) and "," not in node.value:
        return (node,)
    return tuple(theme for some in nonempty_list_of(split, commas=False)(node) for theme in some)


def theme_file(choice: Node, project: Path) -> Path:
    templates = Templates(project, "themes")
    if values.name(choice) not in templates.files and asks_for_no_color(values.name(choice)):
        raise choice.location.error(
            f"unknown theme {quoted(choice.value)}.", "For black and white, choose `ink-saver`."
        )
    return templates.find(choice)


def load_theme(choice: Node, project: Path) -> Theme:
    """A theme need say only what differs from classic."""
    templates, file = Templates(project, "themes"), theme_file(choice, project)
    return check(Theme, merge(templates.load(SHIPPED / "themes/classic.toml"), templates.load(file)))
