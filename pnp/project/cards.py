"""The settings of the playing cards."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from pnp.errors import quoted, suggestion
from pnp.pages import MM
from pnp.project.art_key import Art, read_art
from pnp.project.paper import read_sides
from pnp.sources import values
from pnp.sources.toml import Node

MIN_SIZE, MAX_SIZE = 25, 300  # mm a side
SIZES = {
    "poker": (2.5 * 72, 3.5 * 72),
    "bridge": (2.25 * 72, 3.5 * 72),
    "mini": (1.75 * 72, 2.5 * 72),
    "tarot": (2.75 * 72, 4.75 * 72),
}


def _size(node: Node) -> tuple[float, float]:
    given = re.sub(r"\s", "", values.string(node, 60).lower())
    sides = SIZES.get(given) or read_sides(node)
    if sides is None:
        raise node.location.error(
            f"unknown card size {quoted(node.value)}.",
            f'{suggestion(given, SIZES)} Or give a width and a height: "57x89mm".',
        )
    nearest = [min(max(side / MM, MIN_SIZE), MAX_SIZE) for side in sides]
    if any(abs(near * MM - side) > 0.01 for near, side in zip(nearest, sides, strict=True)):
        raise node.location.error(
            f"each side of a card must be {MIN_SIZE}mm to {MAX_SIZE}mm.",
            f'The nearest that works is "{nearest[0]:.4g}x{nearest[1]:.4g}mm".',
        )
    return sides


class Cards(Struct, frozen=True):
    """What is not set is left to the templates."""

    size: Annotated[tuple[float, float] | None, _size] = None
    bleed: Annotated[float | None, values.length(0, 10)] = None
    back: Annotated[Art | None, read_art] = None
    faces: Annotated[Path | None, values.path] = None
    indices: Annotated[bool, values.switch] = True
