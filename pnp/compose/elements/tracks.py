"""The board's tracks for the round and the scores, and the markers that move along them."""

from pnp.compose.context import Context, Scene
from pnp.compose.portraits import portrait, shows_art
from pnp.drawing.tracks import (
    MARKER_HEIGHT,
    MARKER_WIDTH,
    MARKERS,
    art_on_marker,
    marker,
    marker_outline,
    track,
)
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import around, rectangle
from pnp.layout.sheets import CUT_LINE, HAIRLINE, Piece, PieceFormat
from pnp.pages import MM, Box, Group, Item, Shape
from pnp.sources import elements as kinds

GAP = 3 * MM  # between markers, for the scissors


def draw_track(context: Context, element: kinds.Track, box: Box, scene: Scene) -> list[Item]:
    rounds = scene.facts.get("rounds")
    if not isinstance(rounds, int):
        raise element.location.error(
            "a track needs a game that has rounds.", "Remove it, or name such a game."
        )
    player = next((player for player in PLAYERS if player.lower() == element.player), None)
    # A round gives at most one point.
    numbers = range(0 if player else 1, rounds + 1)
    return track(context, player, numbers[::-1] if scene.rtl else numbers, box)


def marker_pieces(context: Context, size: PieceFormat) -> list[Piece]:
    """All three in the room of one tile; or one each, where the tiles are small."""
    cell = Box(0, 0, size.width, size.height)
    if size.width >= 2 * (MARKER_WIDTH + GAP) and size.height >= 2 * MARKER_HEIGHT + 2 * GAP:
        (x, y), across, down = cell.centre, (MARKER_WIDTH + GAP) / 2, (MARKER_HEIGHT + GAP) / 2
        spots = [(x, y - down), (x - across, y + down), (x + across, y + down)]
        boxes = [around(*spot, MARKER_WIDTH, MARKER_HEIGHT) for spot in spots]
        return [_piece(context, list(zip(MARKERS, boxes, strict=True)))]
    scale = min(1, (size.width - MM) / MARKER_WIDTH, (size.height - MM) / MARKER_HEIGHT)
    box = around(*cell.centre, MARKER_WIDTH * scale, MARKER_HEIGHT * scale)
    return [_piece(context, [(player, box)]) for player in MARKERS]


def loose_markers(context: Context, size: PieceFormat) -> list[Piece]:
    """Each by itself, with no cutting line, and with its colour running into the bleed."""
    box, color = Box(0, 0, MARKER_WIDTH, MARKER_HEIGHT), context.palette.fill("trim")
    ground = [Shape(rectangle(box.inset(-size.bleed)), color)] if size.bleed else []
    return [
        Piece(
            Group((*ground, *_marker(context, player, box))),
            None,
            "",
            (marker_outline(box),),
            f"marker {player or 'round'}",
        )
        for player in MARKERS
    ]


def _marker(context: Context, player: Player | None, box: Box) -> list[Item]:
    room = art_on_marker(box)
    if player and shows_art(context, player, room):
        return marker(context, player, box, portrait(context, player, room))
    return marker(context, player, box)


def _piece(context: Context, markers: list[tuple[Player | None, Box]]) -> Piece:
    cuts = tuple(marker_outline(box) for _, box in markers)
    items = [item for player, box in markers for item in _marker(context, player, box)]
    lines = [Shape(cut, stroke=CUT_LINE, line=HAIRLINE, scissors=True) for cut in cuts]
    return Piece(Group((*items, *lines), reused=True), None, context.words.text("track.markers"), cuts)
