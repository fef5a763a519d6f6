"""The sheets that a part's pieces go on, with the lines round them."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from pnp.compose.context import Context, Scene, reusable
from pnp.compose.elements.repeats import RepeatedElements
from pnp.layout.grid import STRIP, room
from pnp.layout.sheets import Piece, PieceFormat, Sheet, impose
from pnp.layout.stock import Reach, Stock
from pnp.pages import Group, Page, Tag, tagged
from pnp.project.settings import Printer
from pnp.sources.parts import PieceSpec, Template

# A case that only the code asks about: how many pages after a part's first front the backs start.
TO_BACKS = "to backs"
# The height of a footer in large print, in sizes of its type.
INSTRUCTION_HEIGHT = 6
TWO_LINES, ONE_LINE, ONE_TIGHT_LINE = 3.2, 1.6, 1.28
HINT_HEIGHTS = (TWO_LINES, ONE_LINE, ONE_TIGHT_LINE)


def format_of(context: Context, piece: PieceSpec) -> PieceFormat:
    if piece.each == "box":
        stock = box_stock(context)
        width, height = room(stock.area, 0, False, stock.strip)
        return PieceFormat(width, height, 0, False, False, piece.location)
    if piece.each != "tile":
        return PieceFormat(
            piece.width or 0, piece.height or 0, piece.bleed or 0, False, piece.cut, piece.location
        )
    tiles = context.settings.tiles
    bleed = tiles.bleed if piece.bleed is None else piece.bleed
    location = piece.location if piece.width or piece.height else context.settings.source("tiles.size")
    return PieceFormat(
        piece.width or tiles.size,
        piece.height or tiles.size,
        bleed,
        tiles.shape == "round",
        piece.cut,
        location,
    )


def stock_for(context: Context, has_cuts: bool) -> Stock:
    """Only a sheet that goes to a cutting machine is held to its area."""
    settings = context.settings
    stock = Stock(settings.paper, settings.printer)
    if has_cuts and settings.cutter.area and settings.format == "svg":
        return replace(stock, reach=Reach(*settings.cutter.area, settings.source("cutter.area")))
    return stock


def box_stock(context: Context) -> Stock:
    """A box's sheet leaves one line above it and one below."""
    return replace(stock_for(context, has_cuts=True), strip=_strip_of(context, ONE_LINE))


def printer_for(context: Context, piece: PieceSpec) -> Printer:
    """A sheet that is not cut up cannot be folded over instead of being printed on both sides."""
    printer = context.settings.printer
    return (
        replace(printer, duplex="long-edge")
        if printer.duplex in ("fold", "none") and not piece.cut
        else printer
    )


def is_two_sided(context: Context, template: Template) -> bool:
    piece = template.piece
    return bool(piece and template.back and printer_for(context, piece).duplex not in ("fold", "none"))


def is_split(context: Context, piece: PieceSpec) -> bool:
    size = format_of(context, piece)
    return piece.split and not stock_for(context, has_cuts=False).grid(size.width, size.height, size.bleed)


def make_sheets(context: Context, piece: PieceSpec, pieces: list[Piece]) -> list[Sheet]:
    size = format_of(context, piece)
    has_cuts = piece.cut or any(one.cuts for one in pieces)
    stock = replace(stock_for(context, has_cuts), printer=printer_for(context, piece))
    if is_split(context, piece) and not stock.reach:
        from pnp.layout.split import split

        stock = replace(stock, strip=_strip_of(context, INSTRUCTION_HEIGHT))
        sections = cache(lambda one: split(one, size, stock))
        return [sheet for one in pieces for sheet in sections(one)]
    return impose(pieces, size, _with_room_for_words(context, stock, size, pieces))


def _strip_of(context: Context, height: float) -> float:
    return max(STRIP, height * context.theme.text.smallest)


def _with_room_for_words(context: Context, stock: Stock, size: PieceFormat, pieces: list[Piece]) -> Stock:
    """Large print gets a taller header and footer. Only instructions are worth another sheet."""
    has_instructions = pieces[0].back is not None and stock.printer.duplex in ("fold", "manual")
    usual = stock.grid(size.width, size.height, size.bleed, len(pieces))
    heights = (INSTRUCTION_HEIGHT, *HINT_HEIGHTS) if has_instructions else HINT_HEIGHTS
    for height in heights:
        taller = replace(stock, strip=_strip_of(context, height))
        grid = taller.grid(size.width, size.height, size.bleed, len(pieces))
        if (
            usual
            and grid
            and (has_instructions or grid.sheets_for(len(pieces)) == usual.sheets_for(len(pieces)))
        ):
            return taller
    return stock


@reusable
def finish_sheets(
    context: Context, template: Template, scene: Scene, sheets: list[Sheet], first: int
) -> list[Page]:
    """Returns the sheets as pages, with their headers and footers. `first` is the first one's number."""
    paper = context.settings.paper
    fronts = sum(sheet.strips is not None for sheet in sheets)
    folds = bool(template.back and template.piece and printer_for(context, template.piece).duplex == "fold")
    if isinstance(to_backs := scene.cases.get(TO_BACKS), int):
        scene = scene.knowing(first=first + to_backs)
    header = RepeatedElements(context, template.header, fronts)
    footer = RepeatedElements(context, template.footer, fronts)
    uses = Counter(map(id, sheets))
    stored: dict[int, Group] = {}
    pages = []
    number = 0
    for at, sheet in enumerate(sheets):
        items = sheet.items
        if id(sheet) in stored:
            items = [tagged([stored[id(sheet)]], Tag("Figure", alt=scene.title) if sheet.strips else None)]
        elif uses[id(sheet)] > 1:
            stored[id(sheet)] = Group(tuple(items), reused=True)
        if sheet.strips:
            number += 1
            top, bottom = sheet.strips
            which, count = sheet.section or (number, fronts)
            is_narrow = bottom.box.height <= _strip_of(context, ONE_LINE)
            cases = {"split": sheet.section is not None, "fold": folds, "narrow": is_narrow}
            here = scene.knowing(cases, page=first + at, sheet=which, sheets=count)
            items = [
                Group(tuple(header.draw(top.box, here)), top.matrix),
                *items,
                Group(tuple(footer.draw(bottom.box, replace(here, spoken=False))), bottom.matrix),
            ]
        pages.append(Page(paper.width, paper.height, tuple(items), sheet.cuts, folds=sheet.folds))
    return pages
