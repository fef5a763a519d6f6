"""What a picture in the rulebook can show, as the engine has it."""

from typing import NamedTuple

from msgspec import Struct

from pnp.engine.board import Line, Numbering, Owners, Player, Space

SUITS = ("hearts", "spades", "diamonds", "clubs")


def suit_paint(suit: str) -> str:
    return "red-suit" if suit in ("hearts", "diamonds") else "black-suit"


class PlayingCard(NamedTuple):
    rank: str
    suit: str
    owner: Player | None = None  # in a game where each player has a suit


class Hand(Struct, frozen=True):
    player: Player | None
    cards: tuple[PlayingCard, ...]
    played: int | None = None  # which of them leaves the hand
    secret: bool = False
    pile: int = 0  # cards that wait to be drawn
    suit: str = ""  # what the player is known by, in a game that has no tiles


class Trick(Struct, frozen=True):
    cards: tuple[PlayingCard | None, PlayingCard | None]  # X's, then O's
    winner: Player | None
    leader: Player | None = None


class Shown(Struct, frozen=True):
    """One card, on its way to the board."""

    player: Player
    card: PlayingCard


class Deck(Struct, frozen=True):
    count: int = 1


class Pieces(Struct, frozen=True):
    """Both players' tiles, and the markers."""

    tiles: int


class Tracks(Struct, frozen=True):
    """The board's tracks for the round and the scores, with each marker at its start."""

    rounds: int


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
    covered: dict[Space, PlayingCard] = {}  # the card just under the top one


DiagramPart = Hand | Trick | Shown | Deck | Pieces | Tracks | TileBoard | CardBoard


class Diagram(Struct, frozen=True):
    """A picture in the rules, and what its caption's placeholders hold."""

    pictured: tuple[DiagramPart, ...]
    players: dict[str, Player] = {}
    numbers: dict[str, int] = {}
    cards: dict[str, PlayingCard] = {}
