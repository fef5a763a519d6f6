"""The `[puzzles]` settings, and the puzzles that the seed finds."""

from typing import Annotated

from msgspec import Struct

from pnp.cache import cached_on_disk
from pnp.engine.board import Numbering
from pnp.engine.house_rules import HouseRules
from pnp.engine.puzzles import LEVELS, MAX_PUZZLES, Puzzle
from pnp.games import book
from pnp.sources.values import integer, nonempty_list_of


class PuzzleSettings(Struct, frozen=True):
    count: Annotated[int, integer(1, MAX_PUZZLES)] = 6
    level: Annotated[tuple[int, ...], nonempty_list_of(integer(min(LEVELS), max(LEVELS)))] = LEVELS

    def levels(self) -> list[int]:
        """One for each puzzle, easiest first."""
        wanted = sorted(set(self.level))
        return sorted(wanted[at % len(wanted)] for at in range(self.count))


def find_puzzles(
    game: str, seed: int, rules: HouseRules, numbering: Numbering, levels: list[int]
) -> list[Puzzle]:
    asked = seed, rules, numbering, levels
    return cached_on_disk(
        f"{game} puzzles", repr(asked).encode(), list[Puzzle], lambda: book(game).find_puzzles(*asked)
    )
