"""The sheets that a part's pieces go on, with the lines round them."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from pnp.compose.context import Context, Scene, reusable
from pnp.compose.elements.repeats import RepeatedElements
from pnp.layout.grid import plan_grid
from pnp.layout.sheets import Piece, PieceFormat, Sheet, impose, printable
from pnp.layout.split import split
from pnp.pages import Group, Page, Tag, tagged
from pnp.project.settings import Printer
from pnp.sources.parts import PieceSpec, Template

# A case that only the code asks about: how many pages after a part's first front the backs start.
TO_BACKS = "to backs"


def format_of(context: Context, piece: PieceSpec) -> PieceFormat:
    tiles = context.settings.tiles
    if piece.each != "tile":
        return PieceFormat(
            piece.width or 0, piece.height or 0, piece.bleed or 0, False, piece.cut, piece.location
        )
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
    size, area = format_of(context, piece), printable(context.settings.paper, context.settings.printer)
    return piece.split and not plan_grid(area, size.width, size.height, size.bleed, 1)


def make_sheets(context: Context, piece: PieceSpec, pieces: list[Piece]) -> list[Sheet]:
    size, paper, printer = format_of(context, piece), context.settings.paper, printer_for(context, piece)
    if is_split(context, piece):
        sections = cache(lambda one: split(one, size, paper, printer))
        return [sheet for one in pieces for sheet in sections(one)]
    return impose(pieces, size, paper, printer)


@reusable
def finish_sheets(
    context: Context, template: Template, scene: Scene, sheets: list[Sheet], first: int
) -> list[Page]:
    paper, pages = context.settings.paper, []
    fronts, number = sum(sheet.strips is not None for sheet in sheets), 0
    folds = bool(template.back and template.piece and printer_for(context, template.piece).duplex == "fold")
    if isinstance(to_backs := scene.cases.get(TO_BACKS), int):
        scene = scene.knowing(first=first + to_backs)
    header, footer = (
        RepeatedElements(context, strip, fronts) for strip in (template.header, template.footer)
    )
    uses, stored = Counter(map(id, sheets)), dict[int, Group]()
    for at, sheet in enumerate(sheets):
        items = sheet.items
        if id(sheet) in stored:
            items = [tagged([stored[id(sheet)]], Tag("Figure", alt=scene.title) if sheet.strips else None)]
        elif uses[id(sheet)] > 1:
            stored[id(sheet)] = Group(tuple(items), reused=True)
        if sheet.strips:
            number += 1
            which, count = sheet.section or (number, fronts)
            cases = {"split": sheet.section is not None, "fold": folds}
            here, (top, bottom) = (
                scene.knowing(cases, page=first + at, sheet=which, sheets=count),
                sheet.strips,
            )
            items = [
                Group(tuple(header.draw(top.box, here)), top.matrix),
                *items,
                Group(tuple(footer.draw(bottom.box, replace(here, spoken=False))), bottom.matrix),
            ]
        pages.append(Page(paper.width, paper.height, tuple(items), sheet.cuts))
    return pages
