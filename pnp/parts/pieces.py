"""A part made of pieces, such as tiles, cards or a board, and the sheets that they go on."""

from msgspec.structs import replace

from pnp.games.board import PLAYERS
from pnp.games.tricktactoe import TILES
from pnp.i18n.markup import plain
from pnp.layout.grid import plan_grid
from pnp.layout.sheets import Piece, Sheet, Stock, impose, printable
from pnp.layout.split import split
from pnp.pages import Box, Group, Page
from pnp.parts.placing import draw_all
from pnp.parts.press import Press, Scene
from pnp.parts.tile_art import art_count
from pnp.parts.tiles import tile_scene
from pnp.project.elements import Element
from pnp.project.parts import PieceSpec, Template
from pnp.project.settings import Printer
from pnp.rulebook.books import BOOKS

MOST_PIECES = 100_000


def stock_of(press: Press, piece: PieceSpec) -> Stock:
    tiles = press.settings.tiles
    if piece.each != "tile":
        return Stock(piece.width or 0, piece.height or 0, piece.bleed or 0, False, piece.cut, piece.place)
    bleed = tiles.bleed if piece.bleed is None else piece.bleed
    place = piece.place if piece.width or piece.height else press.settings.source("tiles.size")
    return Stock(
        piece.width or tiles.size, piece.height or tiles.size, bleed, tiles.shape == "round", piece.cut, place
    )


def printer_for(press: Press, piece: PieceSpec) -> Printer:
    """A sheet that is not cut up cannot be folded over instead of being printed on both sides."""
    printer = press.settings.printer
    return (
        replace(printer, duplex="long-edge")
        if printer.duplex in ("fold", "none") and not piece.cut
        else printer
    )


def is_two_sided(press: Press, template: Template) -> bool:
    piece = template.piece
    return bool(piece and template.back and printer_for(press, piece).duplex.endswith("edge"))


def make_pieces(press: Press, template: Template, piece: PieceSpec, scene: Scene) -> list[Piece]:
    """Every piece to be printed, copies included."""
    stock, title = stock_of(press, piece), scene.title
    box = Box(0, 0, stock.width, stock.height)
    scene = replace(scene, bleed=stock.bleed, rtl=press.rtl and piece.mirror, spoken=False)

    def side(elements: tuple[Element, ...], here: Scene) -> Group:
        return Group(tuple(draw_all(press, elements, box, here)), stamp=True)

    def made(here: Scene, description: str) -> Piece:
        return Piece(
            side(template.front, here), side(template.back, here) if template.back else None, description
        )

    pieces = []
    if piece.each == "card":
        if scene.game is None:
            raise piece.place.error(
                'each game has its own cards. Add games = ["tricktactoe", "royal"] to the part.'
            )
        # Drawn with no card in mind, a back cannot give one away.
        back, deck = side(template.back, scene) if template.back else None, BOOKS[scene.game].deck
        by_card = {
            card: Piece(
                side(template.front, replace(scene.knowing(rank=press.voice.index(card.rank)), card=card)),
                back,
                press.voice.describe_card(card),
            )
            for card in dict.fromkeys(deck)
        }
        pieces = [by_card[card] for card in deck]
    elif piece.each == "one":
        pieces = [made(scene, title)]
    else:
        for player in PLAYERS:
            name = press.voice.name(player)
            description = f"{title}: {plain(name)}"
            if piece.each == "player":
                pieces.append(
                    made(replace(scene.knowing({"player": player}, player=name), player=player), description)
                )
            else:
                designs = [
                    made(tile_scene(press, scene, player, n), description)
                    for n in range(art_count(press, player))
                ]
                pieces += [designs[copy % len(designs)] for copy in range(TILES)]
    copies = press.settings.copies if piece.repeat else 1
    if len(pieces) * piece.count * copies > MOST_PIECES:
        raise piece.place.error(f"that makes over {MOST_PIECES:,} pieces. Lower the count or the copies.")
    return pieces * piece.count * copies


def make_sheets(press: Press, piece: PieceSpec, pieces: list[Piece]) -> list[Sheet]:
    stock, paper, printer = stock_of(press, piece), press.settings.paper, printer_for(press, piece)
    if (
        piece.split
        and plan_grid(printable(paper, printer), stock.width, stock.height, stock.bleed, 1) is None
    ):
        return [sheet for one in pieces for sheet in split(one, stock, paper, printer)]
    return impose(pieces, stock, paper, printer)


def finish_sheets(
    press: Press, template: Template, scene: Scene, sheets: list[Sheet], first: int
) -> list[Page]:
    paper, pages = press.settings.paper, []
    fronts, number = sum(sheet.strips is not None for sheet in sheets), 0
    folds = (
        bool(template.back) and not is_two_sided(press, template) and press.settings.printer.duplex == "fold"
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
                Group(tuple(draw_all(press, elements, strip.box, replace(here, spoken=spoken))), strip.matrix)
                for elements, strip, spoken in zip(
                    (template.header, template.footer), sheet.strips, (True, False), strict=True
                )
            )
            items = [header, *items, footer]
        pages.append(Page(paper.width, paper.height, tuple(items), sheet.cuts))
    return pages
