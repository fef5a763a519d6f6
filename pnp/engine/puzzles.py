"""Puzzles: positions from legal games in which exactly one move works, and how a varied set is picked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from pnp.engine.board import Numbering, Player, Space
from pnp.engine.game import Card, Move
from pnp.engine.house_rules import HouseRules

LEVELS = (1, 2, 3)
MAX_PUZZLES = 24
# Positions tried for one puzzle. Under the standard rules, several in a hundred are puzzles.
MAX_POSITIONS = 3000
SHEET = 6  # puzzles
MIN_IDEAS = 3  # different ones on a sheet
PATIENCE_FOR_IDEA = 8  # times the usual patience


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


Search = Iterator[Candidate | None]


def pick_puzzles(levels: Sequence[int], search: Callable[[int], Search], patience: int) -> list[Puzzle]:
    """One puzzle for each level listed. Where a level has none, the nearest level stands in for it.

    `search(level)` yields once for each position that it tries. After `patience` positions without
    a flawless puzzle of a new kind, the best so far will do.
    """
    if len(levels) > MAX_PUZZLES or not set(levels) <= set(LEVELS):
        raise ValueError(f"expected at most {MAX_PUZZLES} levels, each one of {LEVELS}, not {list(levels)}")
    picker = _Picker({level: search(level) for level in LEVELS}, patience, len(levels))
    for wanted in levels:
        for level in sorted(LEVELS, key=lambda level: abs(level - wanted)):
            if picker.pick(level):
                break
    return [candidate.puzzle for candidate in picker.picked]


class _Picker:
    def __init__(self, searches: dict[int, Search], patience: int, count: int) -> None:
        self.searches = searches
        self.patience = patience
        self.count = count
        self.picked: list[Candidate] = []
        self.spare: dict[int, list[Candidate]] = {level: [] for level in searches}
        self.scarce: set[int] = set()  # levels that have run out of new boards

    def pick(self, level: int) -> bool:
        """Adds the best puzzle of this level that the search finds, if it finds any."""
        spare = self.spare[level]
        best = min(map(self._cost, spare), default=None)
        for tried, found in enumerate(islice(self.searches[level], MAX_POSITIONS)):
            if found:
                spare.append(found)
                best = min(best, self._cost(found)) if best else self._cost(found)
            if best and self._will_do(best, level, tried):
                break
        else:
            self.scarce.add(level)
        if not spare:
            self.searches[level] = iter(())
            return False
        chosen = min(spare, key=self._cost)
        spare.remove(chosen)
        self.picked.append(chosen)
        return True

    def _will_do(self, cost: "_Cost", level: int, tried: int) -> bool:
        if cost.repeats_board and level not in self.scarce:
            return False
        if cost.lacks_idea:
            return tried >= PATIENCE_FOR_IDEA * self.patience
        return cost.dullness <= 1 or tried >= self.patience

    def _cost(self, candidate: Candidate) -> "_Cost":
        motif = candidate.puzzle.motif
        works = Counter(one.puzzle.motif.works for one in self.picked)
        fails = Counter(one.puzzle.motif.fails for one in self.picked)
        left = self.count - len(self.picked)
        needs_idea = self.count >= SHEET and len(works) + left <= MIN_IDEAS
        return _Cost(
            repeats_board=any(one.pattern == candidate.pattern for one in self.picked),
            lacks_idea=needs_idea and motif.works in works,
            dullness=3 * candidate.flaws + 2 * works[motif.works] + fails[motif.fails],
        )


class _Cost(NamedTuple):
    """What speaks against a puzzle, the worst first."""

    repeats_board: bool
    lacks_idea: bool  # the sheet has to get a new idea now, and this has none
    dullness: int
