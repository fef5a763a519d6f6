"""Hands, piles and played cards, drawn small. Their order follows the language."""

from msgspec.structs import replace

from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.boards import readable_size
from pnp.drawing.context import DrawingContext
from pnp.drawing.marks import suit
from pnp.drawing.playing_cards import TALL, card_back, card_edge, small_card
from pnp.drawing.text import fit_text
from pnp.drawing.tiles import small_tile
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import moved
from pnp.pages import MM, Box, Item, Shape
from pnp.rulebook.pictures import Hand, PlayingCard, Trick, suit_paint

FAN_CARD, FAN_STEP, LIFT = 6.6 * MM, 3.8 * MM, 1.3 * MM
LADDER_CARD, LADDER_STEP = 8.25 * MM, 5.5 * MM  # a row of ranks that is nobody's hand
PLAYED_CARD, BADGE, SUIT_BADGE = 11.5 * MM, 4.6 * MM, 3.6 * MM
PILE_STEP = 1  # point
RAISED_GAP = 1.2  # points, after a raised card
NAME_SIZE, MAX_NAME = 8.5, 35 * MM
ROLE_SIZE, ROLE_HEIGHT, TRICK_COLUMN = 7.5, 2.9 * MM, 13 * MM  # the words under a trick's cards


def badge(context: DrawingContext, player: Player, own_suit: str = "") -> Drawing:
    """The player's tile; or their suit, in a game that has no tiles."""
    box = Box(0, 0, BADGE, BADGE)
    if own_suit:
        return Drawing(
            BADGE, BADGE, [suit(context, own_suit, box.inset((BADGE - SUIT_BADGE) / 2), suit_paint(own_suit))]
        )
    return Drawing(BADGE, BADGE, [small_tile(context, player, box)])


def pile(context: DrawingContext, width: float) -> Drawing:
    items = [moved([card_back(context, width)], depth * PILE_STEP, depth * PILE_STEP) for depth in (2, 1, 0)]
    return Drawing(width + 2 * PILE_STEP, width * TALL + 2 * PILE_STEP, items)


def fan(context: DrawingContext, hand: Hand, room: int, named: bool = True, scale: float = 1) -> Drawing:
    """`room` is the number of cards to leave space for. With `named`, a player's name stands over them.

    `scale` is the one at which the caller will draw it.
    """
    width, step = (FAN_CARD, FAN_STEP) if hand.player else (LADDER_CARD, LADDER_STEP)
    # A ladder of ranks climbs in the direction of reading.
    cards = hand.cards[::-1] if context.rtl and not hand.player else hand.cards
    # The cards after the raised one move aside, so that all of it shows.
    aside = width - step + RAISED_GAP if hand.played is not None else 0
    lift = LIFT if hand.played is not None else 0
    spare = (room - len(cards)) * step + (aside if hand.played == len(cards) - 1 else 0)
    x = spare if context.rtl else 0
    items: list[Item] = []
    for at, card in enumerate(cards):
        box = Box(x, 0 if at == hand.played else lift, width, width * TALL)
        face = card_back(context, width) if hand.secret else small_card(context, card, width, fanned=True)
        items.append(moved([face], box.x, box.y))
        x += step
        if at == hand.played:
            x += aside
        if at == hand.played and hand.player:
            paint = suit_paint(hand.suit) if hand.suit else hand.player.lower()
            items.append(Shape(card_edge(box), stroke=context.palette.readable(paint), line=1))
    parts = [Drawing(width + step * (room - 1) + aside, width * TALL + lift, items)]
    if hand.player:
        parts.insert(0, badge(context, hand.player, hand.suit))
    if hand.pile:
        parts.append(pile(context, width))
    drawing = row(parts, 1.4 * MM, context.rtl)
    if named and hand.player and context.narrator.has_name(hand.player):
        return column([_name(context, hand.player, hand.suit, drawing.width, scale), drawing], 1, context.rtl)
    return drawing


def _name(context: DrawingContext, player: Player, own_suit: str, width: float, scale: float) -> Drawing:
    """A long one takes more lines, and is never set smaller."""
    paint = suit_paint(own_suit) if own_suit else player.lower()
    style = context.style("index", paint, size=readable_size(context, NAME_SIZE, scale))
    name = tuple(replace(run, color="") for run in context.narrator.name(player).bare)
    paragraph = context.paragraph(name, style)
    width = max(width, min(paragraph.widest_word, MAX_NAME))
    return Drawing(width, paragraph.height(width), paragraph.set(0, 0, width))


def lone_card(context: DrawingContext, card: PlayingCard) -> Drawing:
    return Drawing(PLAYED_CARD, PLAYED_CARD * TALL, [small_card(context, card, PLAYED_CARD)])


def trick(context: DrawingContext, shown: Trick, scale: float = 1) -> Drawing:
    """Each card under its player's tile, with "leads" and "wins" beneath."""
    roles = [
        [
            key
            for key, player in (("trick.leads", shown.leader), ("trick.wins", shown.winner))
            if player == own
        ]
        for own in PLAYERS
    ]
    lines = max(map(len, roles))
    size = readable_size(context, ROLE_SIZE, scale)
    parts = [
        _played(context, player, card, keys, lines, size)
        for player, card, keys in zip(PLAYERS, shown.cards, roles, strict=True)
    ]
    return row(parts, 0, context.rtl)


def _played(
    context: DrawingContext,
    player: Player,
    card: PlayingCard | None,
    roles: list[str],
    lines: int,
    size: float,
) -> Drawing:
    box = Box((TRICK_COLUMN - PLAYED_CARD) / 2, BADGE + 0.7 * MM, PLAYED_CARD, PLAYED_CARD * TALL)
    items = [badge(context, player).at(box.centre[0] - BADGE / 2, 0)]
    if card:
        items.append(lone_card(context, card).at(box.x, box.y))
    top = box.bottom + MM / 2
    pitch = ROLE_HEIGHT * size / ROLE_SIZE
    for line, key in enumerate(roles):
        wins = key == "trick.wins"
        if wins:
            items.append(Shape(card_edge(box), stroke=context.palette.readable(player.lower()), line=1.5))
        style = context.style("index" if wins else "fine", player.lower() if wins else "ink", size=size)
        area = Box(0, top + line * pitch, TRICK_COLUMN, pitch)
        items += fit_text(context, context.words.say(key), style, area)
    return Drawing(TRICK_COLUMN, top + lines * pitch, items)
