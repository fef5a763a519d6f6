"""What a picture in the rulebook can show, as the engine has it."""

from typing import NamedTuple

from msgspec import Struct

from pnp.engine.board import Line, Numbering, Owners, Player, Space

SUITS = ("hearts", "spades", "diamonds", "clubs")


class PlayingCard(NamedTuple):
    rank: str
    suit: str


class Hand(Struct, frozen=True):
    player: Player | None
    cards: tuple[PlayingCard, ...]
    played: int | None = None  # which of them leaves the hand
    secret: bool = False
    pile: int = 0  # cards that wait to be drawn


class Trick(Struct, frozen=True):
    cards: tuple[PlayingCard | None, PlayingCard | None]  # X's, then O's
    winner: Player | None


class Shown(Struct, frozen=True):
    """One card, on its way to the board."""

    player: Player
    card: PlayingCard


class Deck(Struct, frozen=True):
    pass


class Board(Struct, frozen=True, kw_only=True):
    owners: Owners
    numbering: Numbering
    changed: Space | None = None
    offered: tuple[Space, ...] = ()
    barred: tuple[Space, ...] = ()
    line: Line | None = None


class TileBoard(Board, frozen=True, kw_only=True):
    pass


class CardBoard(Board, frozen=True, kw_only=True):
    tops: tuple[PlayingCard | None, ...]
    covered: frozenset[Space] = frozenset()


DiagramPart = Hand | Trick | Shown | Deck | TileBoard | CardBoard


class Diagram(Struct, frozen=True):
    """A picture in the rules, and what its caption's placeholders hold."""

    pictured: tuple[DiagramPart, ...]
    players: dict[str, Player] = {}
    numbers: dict[str, int] = {}
    ranks: dict[str, str] = {}
