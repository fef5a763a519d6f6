"""A diagram's parts, put together."""

from collections.abc import Sequence

from pnp.drawing import hands
from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.boards import card_board, tile_board
from pnp.drawing.context import DrawingContext
from pnp.drawing.tiles import small_tile
from pnp.drawing.tracks import MARKER_HEIGHT, MARKER_WIDTH, MARKERS, marker
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import rectangle
from pnp.pages import MM, WHITE, Box, Shape
from pnp.rulebook.pictures import Board, CardBoard, Deck, DiagramPart, Hand, Pieces, Shown, TileBoard, Trick

GAP, NARROW_GAP = 2.5 * MM, 1.5 * MM
ARROW_WIDTH, ARROW_HEIGHT = 1.4 * MM, 3 * MM
DECK_CARD = 9 * MM
STACKED_TILE, STACK_STEP, SMALL_MARKER = 7.5 * MM, 2.1 * MM, 0.5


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
        case TileBoard():
            return tile_board(context, part)
        case CardBoard():
            return card_board(context, part)


def draw_diagram(context: DrawingContext, pictured: Sequence[DiagramPart]) -> Drawing:
    """The hands one over the other, and the rest beside them. An arrow leads from a move to its board."""
    fans = [draw_part(context, part) for part in pictured if isinstance(part, Hand)]
    drawings = [column(fans, MM, context.rtl)] if fans else []
    rest = [part for part in pictured if not isinstance(part, Hand)]
    gap = GAP
    for before, part in zip([None, *rest], rest, strict=False):
        if isinstance(part, Board) and isinstance(before, Trick | Shown | Board):
            drawings.append(arrow(context))
            gap = NARROW_GAP
        drawings.append(draw_part(context, part))
    return row(drawings, gap, context.rtl)
