"""A part made of pieces, such as tiles, cards or a board, and the sheets that they go on."""

from itertools import cycle, islice

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements import draw_all
from pnp.compose.tile_art import art_count
from pnp.compose.tiles import tile_scene
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import plain
from pnp.layout.grid import plan_grid
from pnp.layout.sheets import Piece, PieceFormat, Sheet, impose, printable
from pnp.layout.split import split
from pnp.pages import Box, Group, Page, Tag
from pnp.project.settings import Printer
from pnp.sources.elements import Element, Markdown, flattened
from pnp.sources.parts import PieceSpec, Template

MAX_PIECES = 100_000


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
    return bool(piece and template.back and printer_for(context, piece).duplex.endswith("edge"))


def _subjects(context: Context, piece: PieceSpec, scene: Scene) -> list[tuple[Scene, str]]:
    """What each piece of one set is about, and its description. Pieces that are alike share a scene."""
    narrator = context.narrator
    if piece.each == "one":
        return [(scene, scene.title)]
    if piece.each == "card":
        if scene.game is None:
            raise context.needs_a_game(piece.location, "each game has its own cards.")
        deck = context.plan.books[scene.game].deck
        scenes = {card: replace(scene.knowing(rank=narrator.index(card.rank)), card=card) for card in deck}
        return [(scenes[card], narrator.describe_card(card)) for card in deck]
    subjects = []
    for player in PLAYERS:
        name = narrator.name(player)
        description = f"{scene.title}: {plain(name)}"
        if piece.each == "player":
            subjects.append(
                (replace(scene.knowing({"player": player}, player=name), player=player), description)
            )
        else:
            designs = [tile_scene(context, scene, player, n) for n in range(art_count(context, player))]
            subjects += [(design, description) for design in islice(cycle(designs), context.plan.tile_count)]
    return subjects


def make_pieces(context: Context, template: Template, piece: PieceSpec, scene: Scene) -> list[Piece]:
    """Every piece to be printed, copies included."""
    piece_format = format_of(context, piece)
    box = Box(0, 0, piece_format.width, piece_format.height)
    scene = replace(scene, bleed=piece_format.bleed, rtl=context.rtl and piece.mirror, spoken=False)
    subjects = _subjects(context, piece, scene)
    repeats = piece.count * (context.settings.copies if piece.repeat else 1)
    if len(subjects) * repeats > MAX_PIECES:
        raise piece.location.error(
            f"that makes over {MAX_PIECES:,} pieces.", "Lower the count or the copies."
        )
    drawn: dict[tuple[int, int], Group] = {}

    def side(elements: tuple[Element, ...], here: Scene) -> Group:
        key = id(elements), id(here)
        if key not in drawn:
            drawn[key] = Group(tuple(draw_all(context, elements, box, here)), reused=True)
        return drawn[key]

    def back(here: Scene) -> Group | None:
        # Drawn with no card in mind, a back cannot give one away.
        return side(template.back, scene if here.card else here) if template.back else None

    pieces = [Piece(side(template.front, here), back(here), text) for here, text in subjects] * repeats
    # Rules on a piece are text to be read. Only the first set is, since the rest are stored as repeats.
    if not piece.split and any(isinstance(element, Markdown) for element in flattened(template.front)):
        for at, (here, _) in enumerate(subjects):
            front = draw_all(context, template.front, box, replace(here, spoken=True, tag=Tag("Sect")))
            pieces[at] = Piece(Group(tuple(front)), back(here), "")
    return pieces


def make_sheets(context: Context, piece: PieceSpec, pieces: list[Piece]) -> list[Sheet]:
    piece_format, paper, printer = (
        format_of(context, piece),
        context.settings.paper,
        printer_for(context, piece),
    )
    if (
        piece.split
        and plan_grid(
            printable(paper, printer), piece_format.width, piece_format.height, piece_format.bleed, 1
        )
        is None
    ):
        return [sheet for one in pieces for sheet in split(one, piece_format, paper, printer)]
    return impose(pieces, piece_format, paper, printer)


def finish_sheets(
    context: Context, template: Template, scene: Scene, sheets: list[Sheet], first: int
) -> list[Page]:
    paper, pages = context.settings.paper, []
    fronts, number = sum(sheet.strips is not None for sheet in sheets), 0
    folds = (
        bool(template.back)
        and not is_two_sided(context, template)
        and context.settings.printer.duplex == "fold"
    )
    for at, sheet in enumerate(sheets):
        items = list(sheet.items)
        if sheet.strips:
            number += 1
            which, count = sheet.section or (number, fronts)
            here = scene.knowing(
                {"split": sheet.section is not None, "fold": folds},
                page=first + at,
                sheet=which,
                sheets=count,
            )
            header, footer = (
                Group(
                    tuple(draw_all(context, elements, strip.box, replace(here, spoken=spoken))), strip.matrix
                )
                for elements, strip, spoken in zip(
                    (template.header, template.footer), sheet.strips, (True, False), strict=True
                )
            )
            items = [header, *items, footer]
        pages.append(Page(paper.width, paper.height, tuple(items), sheet.cuts))
    return pages
