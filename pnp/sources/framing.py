"""Which part of a picture shows: the `focus` and `zoom` keys."""

import re

from pnp.errors import quoted
from pnp.sources import values
from pnp.sources.toml import Node

# Shares of the way across and down the upright picture. None leaves the choice to pnp.
Focus = tuple[float, float] | None

_NAMED: dict[str, Focus] = {
    "auto": None,
    "centre": (0.5, 0.5),
    "top": (0.5, 0),
    "bottom": (0.5, 1),
    "left": (0, 0.5),
    "right": (1, 0.5),
}


def focus(node: Node) -> Focus:
    given = values.string(node, 60).strip().lower().replace("center", "centre")
    if given in _NAMED:
        return _NAMED[given]
    if corner := re.fullmatch("(top|bottom)[ -](left|right)", given):
        return float(corner[2] == "right"), float(corner[1] == "bottom")
    point = re.fullmatch(rf"({values.NUMBER}) ?%[ ,]*({values.NUMBER}) ?%", given)
    if not point:
        raise node.expected(f'{", ".join(_NAMED)}, or a point such as "30% 20%"')
    across, down = (float(share.replace(",", ".")) / 100 for share in point.groups())
    if not (0 <= across <= 1 and 0 <= down <= 1):
        raise node.location.error(f"{quoted(node.value)} is outside the picture.", "Use 0% to 100% for each.")
    return across, down


zoom = values.ratio(1, 20)
