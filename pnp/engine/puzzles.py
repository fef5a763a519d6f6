"""Puzzles: positions from legal games in which exactly one move works, and how a varied set is picked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from pnp.engine.board import Numbering, Player, Space
from pnp.engine.game import Card, Move
from pnp.engine.house_rules import HouseRules

LEVELS = (1, 2, 3)
MAX_PUZZLES = 24
# Positions tried for one puzzle. Several in a hundred are puzzles, so this is never reached.
MAX_POSITIONS = 20_000


class Motif(Struct, frozen=True):
    """Why the answer works and the tempting move fails. The game's `Works` and `Fails` explain each field."""

    works: str
    fails: str
    spaces: tuple[Space, ...] = ()
    card: Card | None = None
    fail_spaces: tuple[Space, ...] = ()


class Puzzle(Struct, frozen=True):
    """`Record(game, deal, moves, rules, numbering).replay()` is the position."""

    deal: Any
    moves: tuple[Move, ...]
    rules: HouseRules
    numbering: Numbering
    level: int
    solution: tuple[Move, ...]  # the one move that works, and on to the line against the longest defence
    refutation: tuple[Move, ...]  # the tempting move, and the play that shows why it fails
    motif: Motif

    def __post_init__(self) -> None:
        # A deal's shape is its game's own affair, so it comes back from the disk cache as lists.
        force_setattr(self, "deal", _as_tuples(self.deal))

    @property
    def player(self) -> Player:
        return self.solution[0].player

    @property
    def tempting(self) -> Move:
        return self.refutation[0]


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


class Candidate(Struct, frozen=True):
    puzzle: Puzzle
    pattern: tuple[int, ...]  # the same for boards that are rotations or mirror images
    flaws: int  # one for each way in which it is too easy


def pick_puzzles(
    levels: Sequence[int], search: Callable[[int], Iterator[Candidate | None]], patience: int
) -> list[Puzzle]:
    """One puzzle for each level listed.

    `search(level)` yields once for each position that it tries. After `patience` positions without
    a flawless puzzle of a new kind, the best so far will do.
    """
    if len(levels) > MAX_PUZZLES or not set(levels) <= set(LEVELS):
        raise ValueError(f"expected at most {MAX_PUZZLES} levels, each one of {LEVELS}, not {list(levels)}")
    searches = {level: search(level) for level in levels}
    works: Counter[str] = Counter()
    fails: Counter[str] = Counter()
    picked: list[Candidate] = []
    spare: list[Candidate] = []

    def cost(candidate: Candidate) -> int:
        motif = candidate.puzzle.motif
        return 3 * candidate.flaws + 2 * works[motif.works] + fails[motif.fails]

    for level in levels:
        patterns = {candidate.pattern for candidate in picked}
        choices = [c for c in spare if c.puzzle.level == level and c.pattern not in patterns]
        for tried, found in enumerate(islice(searches[level], MAX_POSITIONS)):
            if found and found.pattern not in patterns:
                choices.append(found)
                spare.append(found)
            if choices and (tried >= patience or min(map(cost, choices)) <= 1):
                break
        best = min(choices, key=cost)
        picked.append(best)
        works[best.puzzle.motif.works] += 1
        fails[best.puzzle.motif.fails] += 1
    return [candidate.puzzle for candidate in picked]
