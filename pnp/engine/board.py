"""The 3×3 board that both games share: players, spaces and lines."""

from functools import lru_cache
from typing import Literal, TypeVar

Player = Literal["X", "O"]
Space = int
Line = tuple[Space, Space, Space]
Numbering = tuple[Space, ...]
# Who holds each space, space 1 first.
Owners = tuple[Player | None, ...]

PLAYERS: tuple[Player, Player] = ("X", "O")
OTHER: dict[Player, Player] = {"X": "O", "O": "X"}
SEAT: dict[Player, int] = {"X": 0, "O": 1}
SPACES: Numbering = tuple(range(1, 10))
CENTRE = 4  # a position in a numbering, not a space's number

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

T = TypeVar("T")


@lru_cache(maxsize=16)
def lines(numbering: Numbering) -> tuple[Line, ...]:
    return tuple((numbering[a], numbering[b], numbering[c]) for a, b, c in _LINES)


@lru_cache(maxsize=16)
def partners(numbering: Numbering) -> dict[Space, list[tuple[Space, Space]]]:
    """For each space, the pairs of spaces that make a line with it."""
    pairs: dict[Space, list[tuple[Space, Space]]] = {space: [] for space in SPACES}
    for a, b, c in lines(numbering):
        pairs[a].append((b, c))
        pairs[b].append((a, c))
        pairs[c].append((a, b))
    return pairs


def line_made(owners: Owners, numbering: Numbering, player: Player, space: Space) -> Line | None:
    """The line that `player` has on taking `space`, with its spaces in board order."""
    for a, b in partners(numbering)[space]:
        if owners[a - 1] == player and owners[b - 1] == player:
            first, second, third = sorted((a, b, space), key=numbering.index)
            return first, second, third
    return None


def with_space(board: tuple[T, ...], space: Space, content: T) -> tuple[T, ...]:
    return (*board[: space - 1], content, *board[space:])


def without(hand: tuple[T, ...], card: T) -> tuple[T, ...]:
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


def is_numbering(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and all(type(number) is int for number in value)
        and tuple(sorted(value)) == SPACES
    )
