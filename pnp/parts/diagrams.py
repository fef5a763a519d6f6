"""Hands, tricks and boards, drawn small. Their order follows the language; a board never mirrors."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.games.board import PLAYERS, Player
from pnp.layout.geometry import around, ellipse, grid_cell, moved, rectangle, segment
from pnp.pages import MM, WHITE, Box, Item, Shape
from pnp.parts.lettering import figure
from pnp.parts.playing_cards import TALL, card_back, small_card
from pnp.parts.press import Press
from pnp.parts.tiles import small_tile
from pnp.rulebook.things import Board, CardBoard, Deck, Hand, PlayingCard, Shown, Thing, TileBoard, Trick

FAN_CARD, FAN_STEP, LIFT, BADGE = 6.6 * MM, 3.8 * MM, 1.3 * MM, 4.6 * MM
TRICK_CARD, BOARD_CARD, SPACE, GAP = 12 * MM, 7.6 * MM, 8.6 * MM, 2.5 * MM


class Drawn(NamedTuple):
    width: float
    height: float
    items: Sequence[Item]

    def at(self, x: float, y: float) -> Item:
        return moved(self.items, x, y)

    def scaled(self, scale: float) -> "Drawn":
        return Drawn(self.width * scale, self.height * scale, [moved(self.items, 0, 0, scale)])


def row(parts: Sequence[Drawn], gap: float, rtl: bool) -> Drawn:
    width, height = sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)
    x, items = 0.0, []
    for part in parts:
        items.append(part.at(width - x - part.width if rtl else x, (height - part.height) / 2))
        x += part.width + gap
    return Drawn(width, height, items)


def column(parts: Sequence[Drawn], gap: float, rtl: bool) -> Drawn:
    width, y, items = max(part.width for part in parts), 0.0, []
    for part in parts:
        items.append(part.at((width - part.width) * rtl, y))
        y += part.height + gap
    return Drawn(width, y - gap, items)


def arrow(press: Press) -> Drawn:
    back, tip = (1.4 * MM, 0) if press.rtl else (0, 1.4 * MM)
    path = (("M", back, 0.0), ("L", tip, 1.5 * MM), ("L", back, 3 * MM))
    return Drawn(1.4 * MM, 3 * MM, [Shape(path, stroke=press.palette.color("muted"), line=0.9, round=True)])


def draw_thing(press: Press, thing: Thing) -> Drawn:
    match thing:
        case Hand():
            return fan(press, thing, len(thing.cards))
        case Trick(cards, winner):
            return row(
                [_played(press, p, card, p == winner) for p, card in zip(PLAYERS, cards, strict=True)],
                MM,
                press.rtl,
            )
        case Shown(player, card):
            return _played(press, player, card, False)
        case Deck():
            return _pile(press, FAN_CARD * 1.15)
        case TileBoard():
            return _tile_board(press, thing)
        case CardBoard():
            return _card_board(press, thing)


def _badge(press: Press, player: Player) -> Drawn:
    return Drawn(BADGE, BADGE, [small_tile(press, player, Box(0, 0, BADGE, BADGE))])


def _pile(press: Press, width: float) -> Drawn:
    items = [moved([card_back(press, width)], shift, shift) for shift in (2, 1, 0)]
    return Drawn(width + 2, width * TALL + 2, items)


def fan(press: Press, hand: Hand, room: int) -> Drawn:
    """`room` is the number of cards to leave space for."""
    width, step = (FAN_CARD, FAN_STEP) if hand.player else (FAN_CARD * 1.25, FAN_STEP * 1.45)
    whole = width + step * (room - 1)
    items: list[Item] = []
    # A ladder of ranks climbs in the direction of reading.
    for at, card in enumerate(hand.cards[::-1] if press.rtl and not hand.player else hand.cards):
        x = at * step + (room - len(hand.cards)) * step * press.rtl
        y = 0 if at == hand.played else LIFT
        items.append(
            moved([card_back(press, width) if hand.secret else small_card(press, card, width, True)], x, y)
        )
        if at == hand.played and hand.player:
            edge = rectangle(Box(x, y, width, width * TALL), width / 10)
            items.append(Shape(edge, stroke=press.palette.readable(hand.player.lower()), line=1))
    parts = [Drawn(whole, width * TALL + LIFT, items)]
    if hand.pile:
        parts.append(_pile(press, width))
    return row([_badge(press, hand.player), *parts] if hand.player else parts, 1.4 * MM, press.rtl)


def _played(press: Press, player: Player, card: PlayingCard | None, wins: bool) -> Drawn:
    box, pad = Box(MM / 2, MM / 2, TRICK_CARD, TRICK_CARD * TALL), MM / 2
    items: list[Item] = [moved([small_card(press, card, TRICK_CARD)], box.x, box.y)] if card else []
    if wins:
        items.append(
            Shape(rectangle(box, TRICK_CARD / 10), stroke=press.palette.readable(player.lower()), line=1.5)
        )
    items.append(_badge(press, player).at(box.centre[0] - BADGE / 2, box.bottom + MM))
    return Drawn(box.right + pad, box.bottom + MM + BADGE, items)


def _grid(press: Press, box: Box) -> list[Item]:
    cell = grid_cell(box, 4)
    lines = [segment(x, box.y, x, box.bottom) for x in (cell.x, cell.right)]
    lines += [segment(box.x, y, box.right, y) for y in (cell.y, cell.bottom)]
    ink = press.palette.color("accent")
    return [Shape(rectangle(box, 2), WHITE, ink, 0.7), Shape(sum(lines, ()), stroke=ink, line=0.4)]


def _line_under(press: Press, board: Board, box: Box) -> list[Item]:
    """A broad stroke behind the three that make a line."""
    if not board.line:
        return []
    first, _, last = (grid_cell(box, board.numbering.index(space)).centre for space in board.line)
    path, width = segment(*first, *last), min(box.width, box.height) / 3 * 0.46
    stroke = Shape(path, stroke=press.palette.color("trim"), line=width, round=True)
    return (
        [stroke, Shape(path, stroke=WHITE, line=width - 1.2, round=True)]
        if press.palette.outline
        else [stroke]
    )


def _signs(press: Press, board: Board, space: int, cell: Box) -> list[Item]:
    """A frame on what changed, a tick on what may be taken, and a no-entry sign on what may not."""
    palette, items = press.palette, list[Item]()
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


def _tile_board(press: Press, board: TileBoard) -> Drawn:
    box = Box(0, 0, 3 * SPACE, 3 * SPACE)
    # Tiles sit off centre, clear of the numbers.
    under_tiles = box._replace(x=0.85 * MM, y=0.85 * MM)
    items, signs = _grid(press, box) + _line_under(press, board, under_tiles), list[Item]()
    style = press.style("index", "ink", size=6.5)
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        items += figure(press, str(space), style, cell.x + 1.5 * MM, cell.y + 1.8 * MM)
        if owner := board.owners[space - 1]:
            items.append(
                small_tile(press, owner, Box(cell.x + 2.4 * MM, cell.y + 2.4 * MM, 5.5 * MM, 5.5 * MM), space)
            )
        signs += _signs(press, board, space, cell)
    return Drawn(box.width, box.height, items + signs)


def _card_board(press: Press, board: CardBoard) -> Drawn:
    pad = 0.75 * MM
    box = Box(0, 0, 3 * (BOARD_CARD + 2 * pad), 3 * (BOARD_CARD * TALL + 2 * pad))
    items, signs = _grid(press, box) + _line_under(press, board, box), list[Item]()
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        if board.line and space in board.line:
            signs.append(Shape(rectangle(cell.inset(1.3), 2), stroke=press.palette.color("trim"), line=2.8))
        if card := board.tops[space - 1]:
            shift = 0.8 * (space in board.covered)
            if shift:
                under = Box(cell.x + pad + shift, cell.y + pad + shift, BOARD_CARD, BOARD_CARD * TALL)
                items.append(
                    Shape(rectangle(under, BOARD_CARD / 10), WHITE, press.palette.color("muted"), 0.4)
                )
            items.append(
                moved([small_card(press, card, BOARD_CARD)], cell.x + pad - shift, cell.y + pad - shift)
            )
        signs += _signs(press, board, space, cell)
    return Drawn(box.width, box.height, items + signs)


def draw_things(press: Press, things: Sequence[Thing]) -> Drawn:
    """The players' hands one over the other, and the rest beside them."""
    hands = [draw_thing(press, thing) for thing in things if isinstance(thing, Hand)]
    parts = [column(hands, MM, press.rtl)] if hands else []
    for thing in things:
        if not isinstance(thing, Hand):
            parts += [draw_thing(press, thing), *([arrow(press)] if isinstance(thing, Trick | Shown) else [])]
    return row(parts, GAP * (1 if hands else 0.6), press.rtl)
