"""Pieces on sheets: fronts, the backs behind them, and pieces that fold over."""

from collections.abc import Sequence
from functools import cache
from math import ceil, floor
from typing import NamedTuple

from msgspec import Struct

from pnp.errors import Location, PnpError
from pnp.layout.geometry import around, ellipse, moved, rectangle, segment, turning
from pnp.layout.grid import CROSS, MARK, MIN_MARK, STRIP, Grid, largest_scale, plan_grid
from pnp.pages import BLACK, MM, Box, Color, Group, Item, Matrix, Shape, Tag, VectorPath, transformed
from pnp.project.paper import MIN_ROOM, MIN_SIZE, Paper
from pnp.project.settings import MIN_MARGIN, Printer

CUT_LINE: Color = (0.66, 0.66, 0.66)
HAIRLINE = 0.3
MIN_STRIP_LENGTH = 170 * MM


class Piece(Struct, frozen=True, eq=False):
    """Both sides start at the origin, and reach beyond their size by the bleed."""

    front: Group
    back: Group | None
    description: str  # empty where the front has tags of its own, to be read as text

    def tag(self) -> Tag | None:
        return Tag("Figure", alt=self.description) if self.description else None


class PieceFormat(NamedTuple):
    """What the pieces of one part have in common."""

    width: float
    height: float
    bleed: float
    round: bool
    cut: bool
    location: Location  # where the size was given

    def outline(self, box: Box) -> VectorPath:
        return ellipse(box) if self.round else rectangle(box)


class Strip(NamedTuple):
    """Room for a line about the sheet, and the way from there to the page."""

    box: Box
    matrix: Matrix


class Sheet(NamedTuple):
    items: list[Item]
    cuts: tuple[VectorPath, ...] = ()
    strips: tuple[Strip, Strip] | None = None  # the header and the footer
    section: tuple[int, int] | None = None  # of a split piece: which, of how many


def printable(paper: Paper, printer: Printer) -> Box:
    return Box(0, 0, paper.width, paper.height).inset(printer.margin)


def strips(area: Box, bounds: Box, at_sides: bool) -> tuple[Strip, Strip]:
    """Beside the block and clear of its marks, but inside the area."""
    if at_sides:
        length = min(area.height - 4 * MM, max(bounds.height - 4 * MM, MIN_STRIP_LENGTH))
        reach = min(area.width, bounds.width + 2 * (MARK + 2 * STRIP)) / 2 - STRIP / 2
        boxes = [around(area.centre[0] + side * reach, area.centre[1], STRIP, length) for side in (-1, 1)]
    else:
        length = min(area.width - 2 * MM, max(bounds.width, MIN_STRIP_LENGTH))
        reach = min(area.height, bounds.height + 2 * (MARK + 2 * STRIP)) / 2 - STRIP / 2
        boxes = [around(area.centre[0], area.centre[1] + side * reach, length, STRIP) for side in (-1, 1)]
    header, footer = (Strip(Box(0, 0, length, STRIP), turning(box, 270 if at_sides else 0)) for box in boxes)
    return header, footer


def impose(pieces: Sequence[Piece], piece_format: PieceFormat, paper: Paper, printer: Printer) -> list[Sheet]:
    """One sheet a side: with duplex printing, each front is followed by its back."""
    two_sided = pieces[0].back is not None and printer.duplex != "none"
    area = printable(paper, printer)
    if two_sided and printer.duplex == "fold":
        return _folded(pieces, piece_format, paper, printer)
    grid = plan_grid(area, piece_format.width, piece_format.height, piece_format.bleed, len(pieces))
    if grid is None:
        raise too_large(piece_format, paper, printer)
    sheets, cells = [], grid.cells()
    front = _Fronts(grid, piece_format)
    for first in range(0, len(pieces), len(cells)):
        batch = pieces[first : first + len(cells)]
        sheets.append(front.sheet(batch))
        if two_sided:
            sheets.append(_backs(batch, grid, piece_format.cut, paper, printer))
    return sheets


class _Fronts:
    def __init__(self, grid: Grid, piece_format: PieceFormat) -> None:
        self.grid, self.piece_format, self.cells = grid, piece_format, grid.cells()
        self.guides = cache(self._guides)
        self.strips = strips(grid.area, grid.bounds, grid.side_strips)

    def _guides(self, count: int) -> tuple[Group, tuple[VectorPath, ...]]:
        piece_format, cells = self.piece_format, self.cells[:count]
        if not piece_format.cut:
            return Group(()), ()
        cuts = tuple(piece_format.outline(cell) for cell in cells)
        shapes = [Shape(self.grid.marks(), stroke=BLACK, line=HAIRLINE)]
        if not piece_format.bleed:
            shapes.insert(
                0, Shape(tuple(step for cut in cuts for step in cut), stroke=CUT_LINE, line=HAIRLINE)
            )
        elif piece_format.round:
            # A ruler is no help on a circle: ticks in the bleed point at the cut.
            ticks = tuple(step for cell in cells for step in _ticks(cell, piece_format.bleed))
            shapes.append(Shape(ticks, stroke=BLACK, line=HAIRLINE))
        return Group(tuple(shapes), clip=rectangle(self.grid.area), reused=True), cuts

    def sheet(self, batch: Sequence[Piece]) -> Sheet:
        angle = self.grid.angle
        items: list[Item] = [
            Group((piece.front,), turning(cell, angle), tag=piece.tag())
            for piece, cell in zip(batch, self.cells, strict=False)
        ]
        guides, cuts = self.guides(len(batch))
        return Sheet([Group(tuple(items), clip=rectangle(self.grid.area)), guides], cuts, self.strips)


def _ticks(cell: Box, bleed: float) -> VectorPath:
    (x, y), inner = cell.centre, cell.width / 2 + min(bleed / 3, 0.5 * MM)
    outer = cell.width / 2 + bleed + CROSS
    unit = 0.5**0.5
    ways = [(a * unit, b * unit) for a in (-1, 1) for b in (-1, 1)]
    return tuple(
        s for a, b in ways for s in segment(x + a * inner, y + b * inner, x + a * outer, y + b * outer)
    )


def flips_sideways(paper: Paper, printer: Printer) -> bool:
    """Whether the sheet turns over like the page of a book, or else like that of a wall calendar."""
    return (printer.duplex != "short-edge") == (paper.height >= paper.width)


def behind(cell: Box, paper: Paper, printer: Printer) -> Box:
    """Where to print on the back of the sheet so as to land on `cell`."""
    x, y = (
        (paper.width - cell.right, cell.y)
        if flips_sideways(paper, printer)
        else (cell.x, paper.height - cell.bottom)
    )
    return cell._replace(x=x + printer.offset_right, y=y + printer.offset_down)


def _backs(batch: Sequence[Piece], grid: Grid, cut: bool, paper: Paper, printer: Printer) -> Sheet:
    # A piece that is cut out is turned over sideways, however its sheet was.
    sideways = flips_sideways(paper, printer) or not cut
    angle = (0 if sideways else 180) - grid.angle
    items = [
        Group((piece.back,), turning(behind(cell, paper, printer), angle))
        for piece, cell in zip(batch, grid.cells(), strict=False)
        if piece.back
    ]
    return Sheet([Group(tuple(items), clip=rectangle(grid.area))])


def _folded(
    pieces: Sequence[Piece], piece_format: PieceFormat, paper: Paper, printer: Printer
) -> list[Sheet]:
    """Each back is joined to its front, along whichever edge saves paper, to be folded and glued."""
    area = printable(paper, printer)
    width, height, bleed = piece_format.width, piece_format.height, piece_format.bleed
    plans = []
    for beside in (True, False):
        pair = piece_format._replace(width=2 * width) if beside else piece_format._replace(height=2 * height)
        if grid := plan_grid(area, pair.width, pair.height, bleed, len(pieces)):
            plans.append((-grid.columns * grid.rows, beside, pair, grid))
    if not plans:
        raise too_large(piece_format._replace(width=2 * width), paper, printer, " with its back beside it")
    _, beside, pair, grid = min(plans, key=lambda plan: plan[0])
    other = Box(width, 0, width, height) if beside else Box(0, height, width, height)
    whole = Box(0, 0, pair.width, pair.height).inset(-bleed)
    halves = [whole._replace(width=width + bleed), whole._replace(x=width, width=width + bleed)]
    if not beside:
        halves = [whole._replace(height=height + bleed), whole._replace(y=height, height=height + bleed)]
    crease = segment(width, 0, width, height) if beside else segment(0, height, width, height)

    @cache
    def joined(piece: Piece) -> Piece:
        back = Group((piece.back or Group(()),), turning(other, 0 if beside else 180))
        sides = (
            Group((side,), clip=rectangle(half))
            for side, half in zip((piece.front, back), halves, strict=True)
        )
        fold = Shape(crease, stroke=CUT_LINE, line=2 * HAIRLINE, dash=3)
        return Piece(moved((*sides, fold), 0, 0), None, piece.description)

    sheets = impose([joined(piece) for piece in pieces], pair._replace(round=False), paper, printer)
    if not piece_format.round:
        return sheets
    circles = [ellipse(box) for box in (Box(0, 0, width, height), other)]
    cuts = [transformed(c, turning(cell, grid.angle)) for cell in grid.cells() for c in circles]
    return [sheet._replace(cuts=tuple(cuts[: 2 * len(sheet.cuts)])) for sheet in sheets]


def too_large(piece_format: PieceFormat, paper: Paper, printer: Printer, how: str = "") -> PnpError:
    width, height, bleed = piece_format.width, piece_format.height, piece_format.bleed
    scale = largest_scale(printable(paper, printer), width, height, bleed)
    extra = 2 * (bleed + (MIN_MARK if bleed else 0) + printer.margin)
    least = max(MIN_SIZE, MIN_ROOM + 2 * printer.margin / MM)
    sides = (width + extra, height + extra + 2 * STRIP)
    needed = "x".join(str(ceil(max(side / MM, least))) for side in sides) + "mm"
    fixes = [f"paper of at least {needed}"]
    if floor(scale * min(width, height) / MM) >= 10:
        fixes.append(f"a piece of at most {floor(scale * width / MM)}x{floor(scale * height / MM)}mm")
    for margin in range(floor(printer.margin / MM), floor(MIN_MARGIN), -1):
        if plan_grid(Box(0, 0, paper.width, paper.height).inset(margin * MM), width, height, bleed, 1):
            fixes.append(f'printer.margin = "{margin}mm"')
            break
    return piece_format.location.error(
        f"a piece of {width / MM:.4g}x{height / MM:.4g}mm{how} does not fit"
        f" {paper.name} paper with {printer.margin / MM:.4g}mm margins.",
        f"Use {', or '.join(fixes)}.",
    )
