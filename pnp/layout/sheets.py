"""Pieces on sheets: fronts, the backs behind them, and pieces that fold over."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Location, PnpError
from pnp.layout.geometry import around, ellipse, moved, outline, rectangle, segment, turning
from pnp.layout.grid import CROSS, MARK, STRIP, Grid
from pnp.layout.stock import Stock
from pnp.pages import BLACK, MM, Box, Color, Group, Item, Matrix, Shape, Tag, VectorPath, transformed
from pnp.project.paper import Paper
from pnp.project.settings import Printer

CUT_LINE: Color = (0.66, 0.66, 0.66)
HAIRLINE = 0.3
MIN_STRIP_LENGTH = 170 * MM


class Piece(Struct, frozen=True, eq=False):
    """Both sides start at the origin, and reach beyond their size by the bleed."""

    front: Group
    back: Group | None
    description: str  # empty where the front has tags of its own, to be read as text
    cuts: tuple[VectorPath, ...] = ()  # where it is several small pieces, with their own cutting lines
    name: str = ""  # which of its part's pieces it is, for a file's name
    folds: tuple[VectorPath, ...] = ()

    def tag(self) -> Tag | None:
        return Tag("Figure", alt=self.description) if self.description else None


class PieceFormat(Struct, frozen=True):
    """What the pieces of one part have in common."""

    width: float
    height: float
    bleed: float
    round: bool
    cut: bool
    location: Location  # where the size was given

    def outline(self, box: Box) -> VectorPath:
        return outline(box, self.round)


class Strip(Struct, frozen=True):
    """Room for a line about the sheet, and the way from there to the page."""

    box: Box
    matrix: Matrix


class Sheet(Struct, frozen=True):
    items: list[Item]
    cuts: tuple[VectorPath, ...] = ()
    strips: tuple[Strip, Strip] | None = None  # the header and the footer
    section: tuple[int, int] | None = None  # of a split piece: which, of how many
    folds: tuple[VectorPath, ...] = ()


def strips(stock: Stock, bounds: Box, at_sides: bool) -> tuple[Strip, Strip]:
    """Returns the header and the footer: beside the pieces and clear of their marks, but inside the area."""
    area = stock.area
    x, y = area.centre
    beyond = 2 * (MARK + STRIP + stock.strip)
    if at_sides:
        length = min(area.height - 4 * MM, max(bounds.height - 4 * MM, MIN_STRIP_LENGTH))
        reach = min(area.width, bounds.width + beyond) / 2 - stock.strip / 2
        boxes = [around(x + side * reach, y, stock.strip, length) for side in (-1, 1)]
    else:
        # Large print needs all the length that there is.
        least = MIN_STRIP_LENGTH if stock.strip == STRIP else area.width
        length = min(area.width - 2 * MM, max(bounds.width, least))
        reach = min(area.height, bounds.height + beyond) / 2 - stock.strip / 2
        boxes = [around(x, y + side * reach, length, stock.strip) for side in (-1, 1)]
    size = Box(0, 0, length, stock.strip)
    header, footer = (Strip(size, turning(box, 270 if at_sides else 0)) for box in boxes)
    return header, footer


def impose(pieces: Sequence[Piece], piece_format: PieceFormat, stock: Stock) -> list[Sheet]:
    """One sheet a side: with duplex printing, each front is followed by its back."""
    two_sided = pieces[0].back is not None and stock.printer.duplex != "none"
    if two_sided and stock.printer.duplex == "fold":
        return _folded(pieces, piece_format, stock)
    grid = stock.grid(piece_format.width, piece_format.height, piece_format.bleed, len(pieces))
    if grid is None:
        raise too_large(piece_format, stock)
    cells = grid.cells()
    around_pieces = strips(stock, grid.bounds, grid.side_strips)
    guides = cache(lambda outlined: _guides(grid, piece_format, outlined))
    backs = cache(lambda sides: _backs(sides, grid, piece_format.cut, stock.paper, stock.printer))

    @cache
    def fronts(batch: tuple[Piece, ...]) -> Sheet:
        items: list[Item] = []
        outlined: list[Box] = []
        own_cuts: list[VectorPath] = []
        folds: list[VectorPath] = []
        for piece, cell in zip(batch, cells, strict=False):
            matrix = turning(cell, grid.angle)
            items.append(Group((piece.front,), matrix, tag=piece.tag()))
            if not piece.cuts:
                outlined.append(cell)
            own_cuts += [transformed(cut, matrix) for cut in piece.cuts]
            folds += [transformed(fold, matrix) for fold in piece.folds]
        cuts = [piece_format.outline(cell) for cell in outlined] if piece_format.cut else []
        drawn: list[Item] = [Group(tuple(items), clip=rectangle(grid.area)), guides(tuple(outlined))]
        return Sheet(drawn, (*cuts, *own_cuts), around_pieces, folds=tuple(folds))

    # Sheets that are alike are one and the same, so that they can be stored once.
    sheets = []
    for first in range(0, len(pieces), len(cells)):
        batch = tuple(pieces[first : first + len(cells)])
        sheets.append(fronts(batch))
        if two_sided:
            sheets.append(backs(tuple(piece.back for piece in batch)))
    return sheets


def _guides(grid: Grid, piece_format: PieceFormat, cells: tuple[Box, ...]) -> Group:
    if not piece_format.cut:
        return Group(())
    shapes = [Shape(grid.marks(), stroke=BLACK, line=HAIRLINE)]
    if not piece_format.bleed:
        outlines = tuple(step for cell in cells for step in piece_format.outline(cell))
        shapes.insert(0, Shape(outlines, stroke=CUT_LINE, line=HAIRLINE, scissors=True))
    elif piece_format.round:
        # A ruler is no help on a circle: ticks in the bleed point at the cut.
        ticks = tuple(step for cell in cells for step in _ticks(cell, piece_format.bleed))
        shapes.append(Shape(ticks, stroke=BLACK, line=HAIRLINE))
    return Group(tuple(shapes), clip=rectangle(grid.area), reused=True)


def _ticks(cell: Box, bleed: float) -> VectorPath:
    x, y = cell.centre
    inner = cell.width / 2 + min(bleed / 3, 0.5 * MM)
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


def _backs(backs: Sequence[Group | None], grid: Grid, cut: bool, paper: Paper, printer: Printer) -> Sheet:
    # A piece that is cut out is turned over sideways, however its sheet was.
    sideways = flips_sideways(paper, printer) or not cut
    angle = (0 if sideways else 180) - grid.angle
    items = [
        Group((back,), turning(behind(cell, paper, printer), angle))
        for back, cell in zip(backs, grid.cells(), strict=False)
        if back
    ]
    return Sheet([Group(tuple(items), clip=rectangle(grid.area))])


def _folded(pieces: Sequence[Piece], piece_format: PieceFormat, stock: Stock) -> list[Sheet]:
    """Each back is joined to its front, along whichever edge saves paper, to be folded and glued."""
    width, height, bleed = piece_format.width, piece_format.height, piece_format.bleed
    side_by_side = stock.grid(2 * width, height, bleed, len(pieces))
    end_to_end = stock.grid(width, 2 * height, bleed, len(pieces))
    grids = [grid for grid in (side_by_side, end_to_end) if grid]
    if not grids:
        raise too_large(replace(piece_format, width=2 * width), stock, " with its back beside it")
    grid = max(grids, key=lambda grid: grid.columns * grid.rows)
    beside = grid is side_by_side
    if beside:
        pair = replace(piece_format, width=2 * width)
        other = Box(width, 0, width, height)
        half = Box(-bleed, -bleed, width + bleed, height + 2 * bleed)
        halves = [half, half._replace(x=width)]
        crease = segment(width, 0, width, height)
    else:
        pair = replace(piece_format, height=2 * height)
        other = Box(0, height, width, height)
        half = Box(-bleed, -bleed, width + 2 * bleed, height + bleed)
        halves = [half, half._replace(y=height)]
        crease = segment(0, height, width, height)

    @cache
    def joined(piece: Piece) -> Piece:
        if piece.cuts:
            return piece
        back = Group((piece.back or Group(()),), turning(other, 0 if beside else 180))
        sides = (
            Group((side,), clip=rectangle(half))
            for side, half in zip((piece.front, back), halves, strict=True)
        )
        fold = Shape(crease, stroke=CUT_LINE, line=2 * HAIRLINE, dash=3, scissors=True)
        return Piece(moved((*sides, fold), 0, 0), None, piece.description, folds=(crease,))

    sheets = impose([joined(piece) for piece in pieces], replace(pair, round=False), stock)
    if not piece_format.round:
        return sheets
    circles = [ellipse(box) for box in (Box(0, 0, width, height), other)]
    cuts = [transformed(c, turning(cell, grid.angle)) for cell in grid.cells() for c in circles]
    rounded = {id(sheet): replace(sheet, cuts=tuple(cuts[: 2 * len(sheet.cuts)])) for sheet in sheets}
    return [rounded[id(sheet)] for sheet in sheets]


def too_large(piece_format: PieceFormat, stock: Stock, how: str = "") -> PnpError:
    width, height = piece_format.width, piece_format.height
    what = f"a piece of {width / MM:.4g}x{height / MM:.4g}mm{how}"
    return stock.too_large(what, width, height, piece_format.bleed, piece_format.location)
