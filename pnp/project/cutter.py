"""The settings of a cutting machine."""

from typing import Annotated

from msgspec import Struct

from pnp.pages import MM
from pnp.project.paper import MAX_SIZE, MIN_ROOM, read_sides
from pnp.sources.toml import Node


def _area(node: Node) -> tuple[float, float]:
    sides = read_sides(node)
    if sides is None:
        raise node.expected('a width and a height, such as "6.75x9.25in"')
    width, height = (min(max(side / MM, MIN_ROOM), MAX_SIZE) for side in sides)
    if abs(width * MM - sides[0]) + abs(height * MM - sides[1]) > 0.01:
        raise node.location.error(
            f"each side of the area must be {MIN_ROOM}mm to {MAX_SIZE}mm.",
            f'The nearest that works is "{width:.4g}x{height:.4g}mm".',
        )
    return sides


class Cutter(Struct, frozen=True):
    area: Annotated[tuple[float, float] | None, _area] = None  # the most that it can print and then cut
