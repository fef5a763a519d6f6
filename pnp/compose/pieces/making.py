"""A part made of pieces, such as tiles, cards or a board."""

from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from pnp.compose.context import Context, Scene, reusable
from pnp.compose.elements.draw import draw_all
from pnp.compose.elements.sharing import draw_side
from pnp.compose.elements.tracks import loose_markers, marker_pieces
from pnp.compose.pieces.sheets import format_of, is_split
from pnp.compose.pieces.tile_faces import tile_scene
from pnp.compose.tiles.art import art_count
from pnp.compose.tiles.sets import tile_cuts
from pnp.drawing.card_art import picture_number
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import plain
from pnp.layout.sheets import Piece
from pnp.pages import Box, Group, Tag, TileOf
from pnp.rulebook.pictures import PlayingCard
from pnp.sources.elements import Element, Markdown, flattened
from pnp.sources.parts import PieceSpec, Template

MAX_PIECES = 100_000


class _Subject(NamedTuple):
    """What one piece is about. Pieces that are alike share a scene."""

    scene: Scene
    description: str


def _subjects(context: Context, piece: PieceSpec, scene: Scene) -> list[_Subject]:
    """Returns one for each piece of a set, design by design."""
    designs = [scene.knowing({"design": number}) for number in range(1, piece.designs + 1)]
    if piece.each == "one":
        return [_Subject(design, scene.title) for design in designs]
    of_design = _cards if piece.each == "card" else _players_pieces
    return [subject for design in designs for subject in of_design(context, piece, design)]


def _cards(context: Context, piece: PieceSpec, scene: Scene) -> list[_Subject]:
    if scene.game is None:
        raise context.needs_a_game(piece.location, "each game has its own cards.")
    narrator = context.narrator_of(scene.game)
    deck = context.plan.books[scene.game].deck

    def scene_of(card: PlayingCard) -> Scene:
        owner = context.card_art().owner(card)
        cases: dict[str, object] = {"rank": card.rank, "suit": card.suit, "owner": owner is not None}
        here = scene.knowing(cases, rank=narrator.index(card.rank))
        if owner:
            designs = context.plan.art[owner].designs
            has_picture = bool(designs) and not designs[picture_number(card) % len(designs)].is_name
            here = here.knowing({"player": owner, "art": has_picture})
        return replace(here, card=card._replace(owner=owner), player=owner, copy=picture_number(card))

    scenes = {card: scene_of(card) for card in dict.fromkeys(deck)}
    return [_Subject(scenes[card], narrator.describe_card(card)) for card in deck]


def _players_pieces(context: Context, piece: PieceSpec, scene: Scene) -> list[_Subject]:
    narrator = context.narrator_of(scene.game)
    subjects = []
    for player in PLAYERS:
        name = narrator.name(player)
        description = f"{scene.title}: {plain(name.bare)}"
        if piece.each == "player":
            scenes = [replace(scene.knowing({"player": player}, player=name), player=player)]
        else:
            pictures = [tile_scene(context, scene, player, n) for n in range(art_count(context, player))]
            scenes = list(islice(cycle(pictures), context.plan.tile_count))
        subjects += [_Subject(here, description) for here in scenes]
    return subjects


def _name(context: Context, piece: PieceSpec, scene: Scene) -> str:
    """Returns which of its part's pieces this is, for a file's name."""
    if scene.card:
        return f"{scene.card.rank} {scene.card.suit}"
    if not scene.player:
        return ""
    whose = f"{scene.player} {context.settings.tiles.side(scene.player).name}"
    several = piece.each == "tile" and art_count(context, scene.player) > 1
    return f"{whose} picture {scene.copy + 1}" if several else whose


@reusable
def make_pieces(context: Context, template: Template, piece: PieceSpec, scene: Scene) -> list[Piece]:
    """Returns every piece to be printed, copies included."""
    piece_format = format_of(context, piece)
    box = Box(0, 0, piece_format.width, piece_format.height)
    scene = replace(scene, bleed=piece_format.bleed, cut=box, rtl=context.rtl and piece.mirror, spoken=False)
    decks = [part for part in context.plan.parts if part.template.is_deck]
    scene = scene.knowing({"printed_cards": any(scene.game in (None, deck.game) for deck in decks)})
    if template.back and context.settings.printer.duplex == "manual":
        scene = scene.knowing({"manual": True})
    repeats = piece.count * (context.settings.copies if template.repeats else 1)
    on_sheets = context.settings.format != "pieces"
    # Words on a piece are text to be read. Only the first set's are, since the rest are stored as repeats.
    is_first = context.pair is None or context.pair.number == 1
    is_read = on_sheets and is_first and not is_split(context, piece)
    if template.box:
        from pnp.compose.pieces.boxes import box_pieces

        first_set = box_pieces(context, template, scene, is_read)
        later_set = box_pieces(context, template, scene, False) if is_read and repeats > 1 else first_set
        return first_set + later_set * (repeats - 1)
    subjects = _subjects(context, piece, scene)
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
            if piece.each == "tile" and here.player:
                drawn[key] = replace(drawn[key], tile=TileOf(here.player, here.copy, box.width))
        return drawn[key]

    faces = dict(template.faces)

    def front(here: Scene) -> tuple[Element, ...]:
        return faces.get((here.card.rank, here.card.suit), template.front) if here.card else template.front

    def back(here: Scene) -> Group | None:
        # Drawn with no card in mind, a back cannot give one away.
        return side(template.back, scene if here.card else here) if template.back else None

    one_set = []
    for here, description in subjects:
        cuts = tile_cuts(context, template.front, box, here)
        one_set.append(
            Piece(side(front(here), here), back(here), description, cuts, _name(context, piece, here))
        )
    if piece.markers:
        one_set += marker_pieces(context, piece_format) if on_sheets else loose_markers(context, piece_format)
    pieces = one_set * repeats
    if is_read and any(isinstance(element, Markdown) for element in flattened(template.front)):
        for at, (here, _) in enumerate(subjects):
            items = draw_all(context, front(here), box, replace(here, spoken=True, tag=Tag("Sect")))
            pieces[at] = Piece(Group(tuple(items)), back(here), "", pieces[at].cuts)
    return pieces
