"""The [box] table of a part: flat shapes, made of hinged panels, that fold into a box for the pieces."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Location, quoted
from pnp.pages import MM
from pnp.sources import values
from pnp.sources.elements import Element, Elements, Ink
from pnp.sources.toml import Node, check, plain_key

INSIDE = ("inside_length", "inside_width", "inside_depth")
MAX_PANELS = 60  # in one net
MAX_NETS = 10


class Sum(NamedTuple):
    """A length that follows the size of the box, such as "inside_width + 2mm"."""

    points: float
    shares: tuple[tuple[str, float], ...] = ()  # of the measures in INSIDE

    def of(self, inside: Mapping[str, float]) -> float:
        return self.points + sum(inside[name] * share for name, share in self.shares)


def _sum(node: Node) -> Sum:
    given = values.string(node, 200).lower()
    given = re.sub(r"inside[- ](?=[a-z])", "inside_", given)
    points = 0.0
    shares = []
    for sign, term in re.findall(r"([-+]?)([^-+]*)", given)[:-1] or [("", "")]:
        direction = -1 if sign == "-" else 1
        named = re.fullmatch(rf"(?:({values.NUMBER})\s*\*\s*)?([a-z_]+)", term.strip())
        if named and named[2] not in INSIDE:
            raise node.location.unknown("measure", named[2], INSIDE)
        if named:
            times = float((named[1] or "1").replace(",", "."))
            shares.append((named[2], direction * times))
        elif re.fullmatch(rf"{values.NUMBER}\s*[a-z]*", term.strip()):
            points += direction * values.length(0, 1200)(replace(node, value=term.strip()))
        else:
            raise node.expected('a sum of lengths, such as "inside_width + 2mm" or "0.5 * inside_depth"')
    return Sum(points, tuple(shares))


def _panel_name(node: Node) -> str:
    return plain_key(values.string(node, 100))


class BoxPanel(Struct, frozen=True, kw_only=True):
    """A net's first panel has a width and a height. Each later one hangs on an edge of an earlier one."""

    location: Location
    name: str = ""
    on: Annotated[str | None, _panel_name] = None
    edge: Annotated[str | None, values.choice("edge", "top", "bottom", "left", "right")] = None
    width: Annotated[Sum | None, _sum] = None
    height: Annotated[Sum, _sum]
    taper: Annotated[float, values.length(0, 100)] = 0
    glue: Annotated[bool, values.switch] = False
    fill: Ink = "none"
    items: Elements = ()


class Net(NamedTuple):
    name: str
    panels: tuple[BoxPanel, ...]


def _net(name: str, node: Node) -> Net:
    if not 0 < len(node.table()) <= MAX_PANELS:
        raise node.location.error(f"this has {len(node.table())} panels.", f"Give it 1 to {MAX_PANELS}.")
    panels: dict[str, BoxPanel] = {}
    for key, item in node.table().items():
        panel = replace(check(BoxPanel, item), name=key)
        if panels:
            _check_hinge(panel, panels)
        elif panel.on or panel.edge or not panel.width:
            raise panel.location.error(
                "the first panel is the one that the others hang on.",
                "Give it a width and a height, and no `on` or `edge`.",
            )
        panels[key] = panel
    return Net(name, tuple(panels.values()))


def _check_hinge(panel: BoxPanel, earlier: Mapping[str, BoxPanel]) -> None:
    if panel.on is None or panel.edge is None:
        raise panel.location.error(
            "this panel hangs on nothing.", f'Add on = {quoted(next(iter(earlier)))} and edge = "top", say.'
        )
    if panel.on not in earlier:
        raise panel.location.child("on").unknown("earlier panel", panel.on, earlier)
    if panel.width:
        raise panel.location.child("width").error(
            "a panel is as wide as the edge that it hangs on.", "Remove this."
        )
    if earlier[panel.on].taper:
        raise panel.location.child("on").error(
            "nothing can hang on a panel that tapers.", "Remove that panel's `taper`."
        )


def _nets(node: Node) -> tuple[Net, ...]:
    if not 0 < len(node.table()) <= MAX_NETS:
        raise node.location.error(f"there are {len(node.table())} nets.", f"Give 1 to {MAX_NETS}.")
    return tuple(_net(name, item) for name, item in node.table().items())


class BoxSpec(Struct, frozen=True, kw_only=True):
    location: Location
    nets: Annotated[tuple[Net, ...], _nets]
    thickness: Annotated[float, values.length(0.05, 10)] = 0.4 * MM  # of one piece
    spare: Annotated[float, values.length(0, 100)] = 6 * MM  # added to the length and the width
    headroom: Annotated[float, values.length(0, 100)] = 4 * MM  # added to the depth
    least_length: Annotated[float, values.length(0, 1200)] = 0
    least_width: Annotated[float, values.length(0, 1200)] = 0
    least_depth: Annotated[float, values.length(0, 300)] = 0
    notes: Annotated[float, values.length(0, 200)] = 30 * MM  # the height of [front], under the nets

    def elements(self) -> Iterator[Element]:
        for net in self.nets:
            for panel in net.panels:
                yield from panel.items
