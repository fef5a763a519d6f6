"""Hands, tricks and boards, drawn small. Their order follows the language; a board never mirrors."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.drawing.context import DrawingContext
from pnp.drawing.playing_cards import TALL, card_back, small_card
from pnp.drawing.text import centred_text
from pnp.drawing.tiles import small_tile
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import around, ellipse, grid_cell, moved, rectangle, segment
from pnp.pages import MM, WHITE, Box, Item, Shape
from pnp.rulebook.pictures import (
    Board,
    CardBoard,
    Deck,
    DiagramPart,
    Hand,
    PlayingCard,
    Shown,
    TileBoard,
    Trick,
)

FAN_CARD, FAN_STEP, LIFT, BADGE = 6.6 * MM, 3.8 * MM, 1.3 * MM, 4.6 * MM
TRICK_CARD, BOARD_CARD, SPACE, GAP = 12 * MM, 7.6 * MM, 8.6 * MM, 2.5 * MM


class Drawing(NamedTuple):
    width: float
    height: float
    items: Sequence[Item]

    def at(self, x: float, y: float) -> Item:
        return moved(self.items, x, y)

    def scaled(self, scale: float) -> "Drawing":
        return Drawing(self.width * scale, self.height * scale, [moved(self.items, 0, 0, scale)])


def row(parts: Sequence[Drawing], gap: float, rtl: bool) -> Drawing:
    width, height = sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)
    x, items = 0.0, []
    for part in parts:
        items.append(part.at(width - x - part.width if rtl else x, (height - part.height) / 2))
        x += part.width + gap
    return Drawing(width, height, items)


def column(parts: Sequence[Drawing], gap: float, rtl: bool) -> Drawing:
    width, y, items = max(part.width for part in parts), 0.0, []
    for part in parts:
        items.append(part.at((width - part.width) * rtl, y))
        y += part.height + gap
    return Drawing(width, y - gap, items)


def arrow(context: DrawingContext) -> Drawing:
    back, tip = (1.4 * MM, 0) if context.rtl else (0, 1.4 * MM)
    path = (("M", back, 0.0), ("L", tip, 1.5 * MM), ("L", back, 3 * MM))
    return Drawing(
        1.4 * MM, 3 * MM, [Shape(path, stroke=context.palette.color("muted"), line=0.9, round=True)]
    )


def draw_part(context: DrawingContext, part: DiagramPart) -> Drawing:
    match part:
        case Hand():
            return fan(context, part, len(part.cards))
        case Trick(cards, winner):
            return row(
                [_played(context, p, card, p == winner) for p, card in zip(PLAYERS, cards, strict=True)],
                MM,
                context.rtl,
            )
        case Shown(player, card):
            return _played(context, player, card, False)
        case Deck():
            return _pile(context, FAN_CARD * 1.15)
        case TileBoard():
            return _tile_board(context, part)
        case CardBoard():
            return _card_board(context, part)


def _badge(context: DrawingContext, player: Player) -> Drawing:
    return Drawing(BADGE, BADGE, [small_tile(context, player, Box(0, 0, BADGE, BADGE))])


def _pile(context: DrawingContext, width: float) -> Drawing:
    items = [moved([card_back(context, width)], shift, shift) for shift in (2, 1, 0)]
    return Drawing(width + 2, width * TALL + 2, items)


def fan(context: DrawingContext, hand: Hand, room: int) -> Drawing:
    """`room` is the number of cards to leave space for."""
    width, step = (FAN_CARD, FAN_STEP) if hand.player else (FAN_CARD * 1.25, FAN_STEP * 1.45)
    whole = width + step * (room - 1)
    items: list[Item] = []
    # A ladder of ranks climbs in the direction of reading.
    for at, card in enumerate(hand.cards[::-1] if context.rtl and not hand.player else hand.cards):
        x = at * step + (room - len(hand.cards)) * step * context.rtl
        y = 0 if at == hand.played else LIFT
        items.append(
            moved(
                [card_back(context, width) if hand.secret else small_card(context, card, width, True)], x, y
            )
        )
        if at == hand.played and hand.player:
            edge = rectangle(Box(x, y, width, width * TALL), width / 10)
            items.append(Shape(edge, stroke=context.palette.readable(hand.player.lower()), line=1))
    parts = [Drawing(whole, width * TALL + LIFT, items)]
    if hand.pile:
        parts.append(_pile(context, width))
    return row([_badge(context, hand.player), *parts] if hand.player else parts, 1.4 * MM, context.rtl)


def _played(context: DrawingContext, player: Player, card: PlayingCard | None, wins: bool) -> Drawing:
    box, pad = Box(MM / 2, MM / 2, TRICK_CARD, TRICK_CARD * TALL), MM / 2
    items: list[Item] = [moved([small_card(context, card, TRICK_CARD)], box.x, box.y)] if card else []
    if wins:
        items.append(
            Shape(rectangle(box, TRICK_CARD / 10), stroke=context.palette.readable(player.lower()), line=1.5)
        )
    items.append(_badge(context, player).at(box.centre[0] - BADGE / 2, box.bottom + MM))
    return Drawing(box.right + pad, box.bottom + MM + BADGE, items)


def _grid(context: DrawingContext, box: Box) -> list[Item]:
    cell = grid_cell(box, 4)
    lines = [segment(x, box.y, x, box.bottom) for x in (cell.x, cell.right)]
    lines += [segment(box.x, y, box.right, y) for y in (cell.y, cell.bottom)]
    ink = context.palette.color("accent")
    return [Shape(rectangle(box, 2), WHITE, ink, 0.7), Shape(sum(lines, ()), stroke=ink, line=0.4)]


def _line_under(context: DrawingContext, board: Board, box: Box) -> list[Item]:
    """A broad stroke behind the three that make a line."""
    if not board.line:
        return []
    first, _, last = (grid_cell(box, board.numbering.index(space)).centre for space in board.line)
    path, width = segment(*first, *last), min(box.width, box.height) / 3 * 0.46
    stroke = Shape(path, stroke=context.palette.color("trim"), line=width, round=True)
    return (
        [stroke, Shape(path, stroke=WHITE, line=width - 1.2, round=True)]
        if context.palette.outline
        else [stroke]
    )


def _signs(context: DrawingContext, board: Board, space: int, cell: Box) -> list[Item]:
    """A frame on what changed, a tick on what may be taken, and a no-entry sign on what may not."""
    palette, items = context.palette, list[Item]()
    if space == board.changed:
        items.append(Shape(rectangle(cell, 1), stroke=palette.color("ink"), line=1.6))
    if space not in (*board.offered, *board.barred):
        return items
    size = 3.7 * MM
    taken = board.owners[space - 1] is not None
    x, y = (
        (cell.right - size * 0.42, cell.y + size * 0.42)
        if taken
        else (cell.centre[0] + MM / 2, cell.centre[1] + MM / 2)
    )
    disc, r = ellipse(around(x, y, size)), size / 2
    if space in board.barred:
        slash = segment(x - 0.7 * r, y + 0.7 * r, x + 0.7 * r, y - 0.7 * r)
        return [*items, Shape(disc + slash, WHITE, palette.color("ink"), 1)]
    tick = (("M", x - 0.5 * r, y), ("L", x - 0.12 * r, y + 0.4 * r), ("L", x + 0.5 * r, y - 0.38 * r))
    ink = palette.readable("paper", palette.fill("accent"))
    return [*items, palette.solid(disc, "accent", 0.5), Shape(tick, stroke=ink, line=1.1, round=True)]


def _tile_board(context: DrawingContext, board: TileBoard) -> Drawing:
    box = Box(0, 0, 3 * SPACE, 3 * SPACE)
    # Tiles sit off centre, clear of the numbers.
    under_tiles = box._replace(x=0.85 * MM, y=0.85 * MM)
    items, signs = _grid(context, box) + _line_under(context, board, under_tiles), list[Item]()
    style = context.style("index", "ink", size=6.5)
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        items += centred_text(context, str(space), style, cell.x + 1.5 * MM, cell.y + 1.8 * MM)
        if owner := board.owners[space - 1]:
            items.append(
                small_tile(
                    context, owner, Box(cell.x + 2.4 * MM, cell.y + 2.4 * MM, 5.5 * MM, 5.5 * MM), space
                )
            )
        signs += _signs(context, board, space, cell)
    return Drawing(box.width, box.height, items + signs)


def _card_board(context: DrawingContext, board: CardBoard) -> Drawing:
    pad = 0.75 * MM
    box = Box(0, 0, 3 * (BOARD_CARD + 2 * pad), 3 * (BOARD_CARD * TALL + 2 * pad))
    items, signs = _grid(context, box) + _line_under(context, board, box), list[Item]()
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        if board.line and space in board.line:
            signs.append(Shape(rectangle(cell.inset(1.3), 2), stroke=context.palette.color("trim"), line=2.8))
        if card := board.tops[space - 1]:
            shift = 0.8 * (space in board.covered)
            if shift:
                under = Box(cell.x + pad + shift, cell.y + pad + shift, BOARD_CARD, BOARD_CARD * TALL)
                items.append(
                    Shape(rectangle(under, BOARD_CARD / 10), WHITE, context.palette.color("muted"), 0.4)
                )
            items.append(
                moved([small_card(context, card, BOARD_CARD)], cell.x + pad - shift, cell.y + pad - shift)
            )
        signs += _signs(context, board, space, cell)
    return Drawing(box.width, box.height, items + signs)


def draw_diagram(context: DrawingContext, pictured: Sequence[DiagramPart]) -> Drawing:
    """The players' hands one over the other, and the rest beside them."""
    hands = [draw_part(context, part) for part in pictured if isinstance(part, Hand)]
    parts = [column(hands, MM, context.rtl)] if hands else []
    for part in pictured:
        if not isinstance(part, Hand):
            parts += [
                draw_part(context, part),
                *([arrow(context)] if isinstance(part, Trick | Shown) else []),
            ]
    return row(parts, GAP * (1 if hands else 0.6), context.rtl)
