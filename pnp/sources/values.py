"""Readers for the values that users write: lengths, colours, choices, lists."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

from pnp.errors import Kind, Location, quoted
from pnp.inputs.decoding import checked_text
from pnp.inputs.paths import user_path
from pnp.pages import MM, Color
from pnp.sources.toml import Node

UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, "pt": 1.0}
MAX_ITEMS = 200
NUMBER = r"[-+]?(?:\d{1,6}(?:[.,]\d{1,20})?|[.,]\d{1,20})"

T = TypeVar("T")


class Measure(NamedTuple):
    """A length in a template: absolute, a share of the surrounding box, or so many body text sizes."""

    points: float = 0
    share: float = 0
    em: float = 0

    def of(self, whole: float, em: float) -> float:
        return self.points + self.share * whole + self.em * em


class Text(NamedTuple):
    """Text with placeholders, and where to point if one is wrong."""

    text: str
    location: Location


def in_mm(points: float) -> str:
    return f"{round(points / MM, 2):g}mm"


def amount(node: Node, units: Iterable[str]) -> tuple[float, str]:
    found = re.fullmatch(rf"({NUMBER})\s*([a-z%\"]*)", str(node.value).strip().lower())
    if not found:
        raise node.expected('a length such as "40mm"')
    number, unit = found[1].replace(",", "."), found[2]
    unit = "in" if unit in ('"', "inch", "inches") else unit
    if not unit and float(number):
        raise node.location.error(
            f"{quoted(node.value)} has no unit.", f'Write "{number}mm", or the size in cm, in or pt.'
        )
    if unit and unit not in units:
        raise node.location.unknown("unit", unit, units)
    return float(number), unit or "pt"


def within(node: Node, points: float, least: float, most: float) -> float:
    if not least - 1e-6 <= points <= most + 1e-6:
        nearest = in_mm(min(max(points, least), most))
        raise node.location.error(
            f"{quoted(node.value)} is outside {in_mm(least)} to {in_mm(most)}.",
            f'The nearest that works is "{nearest}".',
        )
    return points


def length(least_mm: float, most_mm: float) -> Callable[[Node], float]:
    def read(node: Node) -> float:
        number, unit = amount(node, UNITS)
        return within(node, number * UNITS[unit], least_mm * MM, most_mm * MM)

    return read


def measure(node: Node) -> Measure:
    number, unit = amount(node, [*UNITS, "%", "em"])
    if unit in UNITS:
        return Measure(within(node, number * UNITS[unit], -2000 * MM, 2000 * MM))
    if abs(number) > 500:
        raise node.expected(f"at most 500{unit}")
    return Measure(share=number / 100) if unit == "%" else Measure(em=number)


def extent(node: Node) -> Measure:
    found = measure(node)
    if min(found) < 0:
        raise node.expected("a length of 0 or more")
    return found


def integer(least: int, most: int) -> Callable[[Node], int]:
    def read(node: Node) -> int:
        if not re.fullmatch(r"[-+]?\d{1,30}", str(node.value).strip()):
            raise node.expected("a whole number")
        number = int(node.value)
        if not least <= number <= most:
            nearest = min(max(number, least), most)
            raise node.location.error(
                f"{number} is outside {least} to {most}.", f"The nearest that works is {nearest}."
            )
        return number

    return read


def ratio(least: float, most: float) -> Callable[[Node], float]:
    def read(node: Node) -> float:
        given = str(node.value).strip()
        if not re.fullmatch(NUMBER, given) or not least <= float(given.replace(",", ".")) <= most:
            raise node.expected(f"a number from {least:g} to {most:g}")
        return float(given.replace(",", "."))

    return read


def switch(node: Node) -> bool:
    given = str(node.value).strip().lower()
    if given not in ("true", "false", "yes", "no", "on", "off"):
        raise node.expected("true or false")
    return given in ("true", "yes", "on")


def string(node: Node, most: int = 5000) -> str:
    if not isinstance(node.value, str):
        raise node.expected("text in quotes")
    if len(node.value) > most:
        raise node.location.error(
            f"this is {len(node.value)} characters long.", f"Shorten it to {most}.", Kind.TOO_LONG
        )
    return checked_text(node.value, node.location)


def wording(node: Node, most: int = 5000) -> str:
    """An é is the same text, whether it was typed as one character or two."""
    return unicodedata.normalize("NFC", str(node.value) if type(node.value) is int else string(node, most))


def text(node: Node) -> Text:
    return Text(wording(node), node.location)


def name(node: Node) -> str:
    return re.sub("[_ ]", "-", string(node).strip().lower())


def choice(kind: str, *known: str) -> Callable[[Node], str]:
    def read(node: Node) -> str:
        given = name(node).replace("centre", "center")
        if given not in known:
            raise node.location.unknown(kind, node.value, known)
        return given

    return read


def path(node: Node) -> Path:
    if not string(node).strip():
        raise node.expected("a file name")
    return user_path(node.value, node.folder)


def list_of(read: Callable[[Node], T], commas: bool = True) -> Callable[[Node], tuple[T, ...]]:
    """A list, or a lone value."""

    def read_all(node: Node) -> tuple[T, ...]:
        given = list(node.value) if isinstance(node.value, list | tuple) else [node.value]
        if commas:
            pieces = [item.split(",") if isinstance(item, str) else [item] for item in given]
            given = [item for piece in pieces for item in piece if str(item).strip()]
        if len(given) > MAX_ITEMS:
            raise node.location.error(f"the list has {len(given)} items.", f"Shorten it to {MAX_ITEMS}.")
        return tuple(read(Node(item, node.location, node.folder)) for item in given)

    return read_all


def nonempty_list_of(read: Callable[[Node], T], commas: bool = True) -> Callable[[Node], tuple[T, ...]]:
    def read_nonempty(node: Node) -> tuple[T, ...]:
        if found := list_of(read, commas)(node):
            return found
        raise node.location.error("the list is empty.", "Name at least one, or leave the setting out.")

    return read_nonempty


def color(node: Node) -> Color:
    given = string(node, 60).strip().lower()
    if found := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", given):
        red, green, blue, *alpha = bytes.fromhex(found[1] or "".join(digit * 2 for digit in found[2]))
    else:
        from PIL import ImageColor

        try:
            red, green, blue, *alpha = ImageColor.getrgb(given.replace(" ", ""))
        except ValueError:
            raise node.expected('a colour such as "#b3261e" or "navy"') from None
    if alpha or max(red, green, blue) > 255:
        raise node.expected('an opaque colour such as "#b3261e" or "navy"')
    return red / 255, green / 255, blue / 255
