"""The 3×3 board that the games share: players, spaces and lines."""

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
CORNERS = (0, 2, 6, 8)  # positions too

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
_MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)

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


@lru_cache(maxsize=4096)
def completing_spaces(owners: Owners, numbering: Numbering, player: Player) -> tuple[Space, ...]:
    """The spaces, empty or the opponent's, that would give `player` a line."""
    others = (space for space in SPACES if owners[space - 1] != player)
    return tuple(space for space in others if line_made(owners, numbering, player, space))


def open_lines(owners: Owners, numbering: Numbering, player: Player, space: Space) -> int:
    """How many lines through `space` have nothing of the opponent's on their other two spaces."""
    pairs = partners(numbering)[space]
    return sum(OTHER[player] not in (owners[a - 1], owners[b - 1]) for a, b in pairs)


def pattern(owners: Owners, numbering: Numbering, player: Player) -> tuple[int, ...]:
    """Who holds what, as `player` sees it, in a form that rotations and mirror images share."""
    marks = {None: 0, player: 1, OTHER[player]: 2}
    board = tuple(marks[owners[space - 1]] for space in numbering)
    images = []
    for _ in range(4):
        board = tuple(board[at] for at in _QUARTER_TURN)
        images += [board, tuple(board[at] for at in _MIRROR)]
    return min(images)


def with_space(board: tuple[T, ...], space: Space, content: T) -> tuple[T, ...]:
    changed = list(board)
    changed[space - 1] = content
    return tuple(changed)


def without(hand: tuple[T, ...], card: T) -> tuple[T, ...]:
    left = list(hand)
    left.remove(card)
    return tuple(left)


def is_numbering(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and all(type(number) is int for number in value)
        and tuple(sorted(value)) == SPACES
    )
