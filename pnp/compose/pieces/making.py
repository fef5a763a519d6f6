"""A part made of pieces, such as tiles, cards or a board."""

from itertools import cycle, islice

from msgspec.structs import replace

from pnp.compose.context import Context, Scene, reusable
from pnp.compose.elements.draw import draw_all
from pnp.compose.elements.sharing import draw_side
from pnp.compose.elements.tracks import loose_markers, marker_pieces
from pnp.compose.pieces.sheets import format_of, is_split
from pnp.compose.pieces.tile_faces import tile_scene
from pnp.compose.tiles.art import art_count
from pnp.compose.tiles.sets import tile_cuts
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import plain
from pnp.layout.sheets import Piece
from pnp.pages import Box, Group, Tag
from pnp.sources.elements import Element, Markdown, flattened
from pnp.sources.parts import PieceSpec, Template

MAX_PIECES = 100_000


def _subjects(context: Context, piece: PieceSpec, scene: Scene) -> list[tuple[Scene, str]]:
    """What each piece of one set is about, and its description. Pieces that are alike share a scene."""
    narrator = context.narrator_of(scene.game)
    if piece.each == "one":
        return [(scene, scene.title)]
    if piece.each == "card":
        if scene.game is None:
            raise context.needs_a_game(piece.location, "each game has its own cards.")
        deck = context.plan.books[scene.game].deck
        scenes = {
            card: replace(scene.knowing(card._asdict(), rank=narrator.index(card.rank)), card=card)
            for card in deck
        }
        return [(scenes[card], narrator.describe_card(card)) for card in deck]
    subjects = []
    for player in PLAYERS:
        name = narrator.name(player)
        description = f"{scene.title}: {plain(name.bare)}"
        if piece.each == "player":
            subjects.append(
                (replace(scene.knowing({"player": player}, player=name), player=player), description)
            )
        else:
            designs = [tile_scene(context, scene, player, n) for n in range(art_count(context, player))]
            subjects += [(design, description) for design in islice(cycle(designs), context.plan.tile_count)]
    return subjects


def _name(context: Context, piece: PieceSpec, scene: Scene) -> str:
    if scene.card:
        return f"{scene.card.rank} {scene.card.suit}"
    if not scene.player:
        return ""
    whose = f"{scene.player} {context.settings.tiles.side(scene.player).name}"
    several = piece.each == "tile" and art_count(context, scene.player) > 1
    return f"{whose} picture {scene.copy + 1}" if several else whose


@reusable
def make_pieces(context: Context, template: Template, piece: PieceSpec, scene: Scene) -> list[Piece]:
    """Every piece to be printed, copies included."""
    piece_format = format_of(context, piece)
    box = Box(0, 0, piece_format.width, piece_format.height)
    scene = replace(scene, bleed=piece_format.bleed, cut=box, rtl=context.rtl and piece.mirror, spoken=False)
    if template.back and context.settings.printer.duplex == "manual":
        scene = scene.knowing({"manual": True})
    subjects = _subjects(context, piece, scene)
    repeats = piece.count * (context.settings.copies if template.repeats else 1)
    if len(subjects) * repeats > MAX_PIECES:
        raise piece.location.error(
            f"that makes over {MAX_PIECES:,} pieces.", "Lower the count or the copies."
        )
    context.budget.add_repeats(len(subjects) * repeats, piece.location)
    drawn: dict[tuple[int, int], Group] = {}

    def side(elements: tuple[Element, ...], here: Scene) -> Group:
        key = id(elements), id(here)
        if key not in drawn:
            drawn[key] = draw_side(context, elements, box, here)
        return drawn[key]

    faces = dict(template.faces)

    def front(here: Scene) -> tuple[Element, ...]:
        return faces.get(here.card, template.front) if here.card else template.front

    def back(here: Scene) -> Group | None:
        # Drawn with no card in mind, a back cannot give one away.
        return side(template.back, scene if here.card else here) if template.back else None

    cuts = tile_cuts(context, template.front, box, scene)
    one_set = [
        Piece(side(front(here), here), back(here), text, cuts, _name(context, piece, here))
        for here, text in subjects
    ]
    on_sheets = context.settings.format != "pieces"
    if piece.markers:
        one_set += marker_pieces(context, piece_format) if on_sheets else loose_markers(context, piece_format)
    pieces = one_set * repeats
    # Rules on a piece are text to be read. Only the first set is, since the rest are stored as repeats.
    is_first = context.pair is None or context.pair.number == 1
    is_read = on_sheets and is_first and not is_split(context, piece)
    if is_read and any(isinstance(element, Markdown) for element in flattened(template.front)):
        for at, (here, _) in enumerate(subjects):
            items = draw_all(context, front(here), box, replace(here, spoken=True, tag=Tag("Sect")))
            pieces[at] = Piece(Group(tuple(items)), back(here), "", cuts)
    return pieces
