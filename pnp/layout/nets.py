"""A box's net: panels that are hinged to each other, laid out flat, and the nets packed on sheets."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pnp.layout.geometry import segment, turning
from pnp.layout.grid import SLACK
from pnp.pages import MM, Box, Matrix, VectorPath, around_all

GAP = 8 * MM  # between two nets on a sheet
# A panel's edges, clockwise, and how far a panel that hangs on each is turned.
TURNS = {"top": 180, "right": 270, "bottom": 0, "left": 90}

Point = tuple[float, float]


class Panel(NamedTuple):
    """It is drawn with its hinge along its top, however it lies in the net."""

    box: Box  # where it lies
    angle: int = 0
    parent: int | None = None  # the panel that it hangs on
    edge: str = ""  # of that panel
    taper: float = 0  # how much shorter its far edge is, at each end

    @property
    def size(self) -> Box:
        """As it is drawn."""
        if self.angle % 180:
            return Box(0, 0, self.box.height, self.box.width)
        return Box(0, 0, self.box.width, self.box.height)

    @property
    def matrix(self) -> Matrix:
        return turning(self.box, self.angle)

    def corners(self) -> list[Point]:
        """Returns its corners as it is drawn, clockwise from the top left."""
        _, _, width, height = self.size
        return [(0, 0), (width, 0), (width - self.taper, height), (self.taper, height)]

    def edges(self) -> dict[str, tuple[Point, Point]]:
        """Returns the ends of each edge, in the net."""
        a, b, c, d, e, f = self.matrix
        points = [(a * x + c * y + e, b * x + d * y + f) for x, y in self.corners()]
        return {name: (points[at], points[(at + 1) % 4]) for at, name in enumerate(TURNS)}


def hung_on(panels: Sequence[Panel], parent: int, edge: str, height: float, taper: float) -> Panel:
    """Returns a panel as wide as that edge, which reaches `height` beyond it."""
    angle = (panels[parent].angle + TURNS[edge]) % 360
    beside = panels[parent].box
    boxes = {
        0: Box(beside.x, beside.bottom, beside.width, height),
        90: Box(beside.x - height, beside.y, height, beside.height),
        180: Box(beside.x, beside.y - height, beside.width, height),
        270: Box(beside.right, beside.y, height, beside.height),
    }
    return Panel(boxes[angle], angle, parent, edge, taper)


def first_overlap(panels: Sequence[Panel]) -> tuple[int, int] | None:
    for one, other in combinations(range(len(panels)), 2):
        shared = panels[one].box.overlap(panels[other].box)
        if shared and min(shared.width, shared.height) > SLACK:
            return one, other
    return None


def bounds(panels: Sequence[Panel]) -> Box:
    whole = around_all(panel.box for panel in panels)
    assert whole, "a net has a panel"
    return whole


def cut_line(panels: Sequence[Panel]) -> VectorPath:
    """Returns one closed line round the whole net."""
    hung = {(panel.parent, panel.edge): at for at, panel in enumerate(panels)}

    def round_panel(at: int) -> list[Point]:
        points = []
        for name, (_, end) in panels[at].edges().items():
            if name == "top" and panels[at].parent is not None:
                continue  # its hinge
            points += round_panel(hung[at, name]) if (at, name) in hung else [end]
        return points

    first, *rest = round_panel(0)
    return (("M", *first), *(("L", *point) for point in rest), ("Z",))


def fold_line(panel: Panel) -> VectorPath:
    start, end = panel.edges()["top"]
    return segment(*start, *end)


class Placed(NamedTuple):
    net: int
    box: Box
    angle: int


def fits(net: Box, room: Box) -> bool:
    return _lying(0, net, room) is not None


def pack(nets: dict[int, Box], room: Box) -> list[list[Placed]]:
    """Returns the nets of each sheet, one under another in the middle of `room`. Each must fit there."""
    sheets: list[list[Placed]] = []
    for number, net in nets.items():
        placed = _lying(number, net, room)
        assert placed, "the caller has checked that it fits"
        if sheets and _height([*sheets[-1], placed]) <= room.height + SLACK:
            sheets[-1].append(placed)
        else:
            sheets.append([placed])
    return [_centred(sheet, room) for sheet in sheets]


def _lying(number: int, net: Box, room: Box) -> Placed | None:
    """Upright if it fits so, or else on its side."""
    for angle, width, height in ((0, net.width, net.height), (90, net.height, net.width)):
        if width <= room.width + SLACK and height <= room.height + SLACK:
            return Placed(number, Box(0, 0, width, height), angle)
    return None


def _height(sheet: list[Placed]) -> float:
    return sum(placed.box.height for placed in sheet) + GAP * (len(sheet) - 1)


def _centred(sheet: list[Placed], room: Box) -> list[Placed]:
    y = room.centre[1] - _height(sheet) / 2
    centred = []
    for placed in sheet:
        x = room.centre[0] - placed.box.width / 2
        centred.append(placed._replace(box=placed.box._replace(x=x, y=y)))
        y += placed.box.height + GAP
    return centred
