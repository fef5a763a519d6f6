"""A diagram's parts, put together."""

from collections.abc import Iterator, Sequence
from math import hypot, inf

from pnp.drawing import hands
from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.boards import card_board, tile_board
from pnp.drawing.context import DrawingContext
from pnp.drawing.text import centred_text
from pnp.drawing.tiles import small_tile
from pnp.drawing.tracks import MARKER_HEIGHT, MARKER_WIDTH, MARKERS, marker, track
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import rectangle
from pnp.pages import MM, WHITE, Box, Glyphs, Group, Item, Shape
from pnp.rulebook.pictures import (
    Board,
    CardBoard,
    Deck,
    DiagramPart,
    Hand,
    Pieces,
    Shown,
    TileBoard,
    Tracks,
    Trick,
)

GAP, NARROW_GAP = 2.5 * MM, 1.5 * MM
ARROW_WIDTH, ARROW_HEIGHT = 1.4 * MM, 3 * MM
DECK_CARD = 9 * MM
STACKED_TILE, STACK_STEP, SMALL_MARKER = 7.5 * MM, 2.1 * MM, 0.5
TRACK_STEP = 5 * MM  # at which a number is just over 7 pt
TRACK_MARKER = 0.46  # of its true size
TRACK_SHOWN = 4  # steps; a longer track shows its first two and its last


def arrow(context: DrawingContext) -> Drawing:
    back, tip = (ARROW_WIDTH, 0.0) if context.rtl else (0.0, ARROW_WIDTH)
    path = (("M", back, 0.0), ("L", tip, ARROW_HEIGHT / 2), ("L", back, ARROW_HEIGHT))
    return Drawing(
        ARROW_WIDTH, ARROW_HEIGHT, [Shape(path, stroke=context.palette.color("muted"), line=0.9, round=True)]
    )


def _tile_stack(context: DrawingContext, player: Player, count: int) -> Drawing:
    """Spread out, so that they can be counted."""
    boxes = [Box(copy * STACK_STEP, 0, STACKED_TILE, STACKED_TILE) for copy in range(count)]
    items = []
    for copy, box in enumerate(boxes):
        items += [Shape(rectangle(box.inset(-0.5), 2), WHITE), small_tile(context, player, box, copy)]
    return Drawing(boxes[-1].right, STACKED_TILE, items)


def _pieces(context: DrawingContext, pieces: Pieces) -> Drawing:
    box = Box(0, 0, MARKER_WIDTH, MARKER_HEIGHT)
    markers = [
        Drawing(box.width, box.height, marker(context, whose, box)).scaled(SMALL_MARKER) for whose in MARKERS
    ]
    stacks = [_tile_stack(context, player, pieces.tiles) for player in PLAYERS]
    return column([*stacks, row(markers, MM, context.rtl)], NARROW_GAP, context.rtl)


def _track(context: DrawingContext, whose: Player | None, numbers: range) -> Drawing:
    """A track from left to right, as on the board, with its marker pointing at the first number."""
    shown: list[int | None] = list(numbers)
    if len(numbers) > TRACK_SHOWN:
        shown = [numbers[0], numbers[1], None, numbers[-1]]
    items = []
    for at, number in enumerate(shown):
        step = Box(at * TRACK_STEP, 0, TRACK_STEP, TRACK_STEP)
        if number is None:
            items += centred_text(context, "…", context.style("caption", "muted"), *step.centre)
        else:
            items += track(context, whose, range(number, number + 1), step)
    box = Box(0, 0, MARKER_WIDTH, MARKER_HEIGHT)
    pointer = Drawing(box.width, box.height, marker(context, whose, box)).scaled(TRACK_MARKER)
    top = TRACK_STEP * 0.85
    items.append(pointer.at((TRACK_STEP - pointer.width) / 2, top))
    return Drawing(len(shown) * TRACK_STEP, top + pointer.height, items)


def _tracks(context: DrawingContext, tracks: Tracks) -> Drawing:
    drawn = [_track(context, whose, range(0 if whose else 1, tracks.rounds + 1)) for whose in MARKERS]
    return row(drawn, 2 * GAP, context.rtl)


def draw_part(context: DrawingContext, part: DiagramPart) -> Drawing:
    match part:
        case Hand():
            return hands.fan(context, part, len(part.cards))
        case Trick():
            return hands.trick(context, part)
        case Shown():
            return hands.lone_card(context, part.card)
        case Deck():
            return column([hands.pile(context, DECK_CARD)] * part.count, MM / 2, context.rtl)
        case Pieces():
            return _pieces(context, part)
        case Tracks():
            return _tracks(context, part)
        case TileBoard():
            return tile_board(context, part)
        case CardBoard():
            return card_board(context, part)


def draw_diagram(context: DrawingContext, pictured: Sequence[DiagramPart]) -> Drawing:
    """The hands one over the other, and the rest beside them. An arrow leads from a move to its board."""
    fans = [draw_part(context, part) for part in pictured if isinstance(part, Hand)]
    drawings = [column(fans, MM, context.rtl)] if fans else []
    rest = [part for part in pictured if not isinstance(part, Hand | Tracks)]
    gap = GAP
    for before, part in zip([None, *rest], rest, strict=False):
        if isinstance(part, Board) and isinstance(before, Trick | Shown | Board):
            drawings.append(arrow(context))
            gap = NARROW_GAP
        drawings.append(draw_part(context, part))
    picture = row(drawings, gap, context.rtl)
    for tracks in pictured:
        if isinstance(tracks, Tracks):
            picture = _over(picture, draw_part(context, tracks))
    return picture


def readable_scale(context: DrawingContext, drawing: Drawing) -> float:
    """The least scale at which its words are as large as the theme demands; 0 if it demands nothing."""
    smallest = context.theme.text.smallest
    return smallest / min(_text_sizes(drawing.items), default=inf) if smallest else 0


def _text_sizes(items: Sequence[Item], scale: float = 1) -> Iterator[float]:
    for item in items:
        if isinstance(item, Glyphs):
            yield item.size * scale
        elif isinstance(item, Group) and not item.tile:  # a tile is a picture, whatever is written on it
            yield from _text_sizes(item.items, scale * hypot(item.matrix[0], item.matrix[1]))


def _over(upper: Drawing, lower: Drawing) -> Drawing:
    width = max(upper.width, lower.width)
    top = upper.height + NARROW_GAP
    items = [upper.at((width - upper.width) / 2, 0), lower.at((width - lower.width) / 2, top)]
    return Drawing(width, top + lower.height, items)
