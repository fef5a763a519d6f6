"""The `[puzzles]` settings, and the puzzles that the seed finds."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pnp.cache import cached_on_disk
from pnp.engine.board import Numbering
from pnp.engine.house_rules import HouseRules
from pnp.engine.puzzles import LEVELS, MAX_PUZZLES, Puzzle
from pnp.errors import Kind, Location, Problem
from pnp.games import book
from pnp.sources.elements import Puzzles
from pnp.sources.parts import Part
from pnp.sources.values import Text, integer, nonempty_list_of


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


def missing_levels(
    game: str, wanted: Sequence[int], found: Sequence[Puzzle], source: Location
) -> list[Problem]:
    """A note, if the house rules leave no puzzle of a level that `source` asked for."""
    used = sorted({puzzle.level for puzzle in found})
    missing = sorted(set(wanted).difference(used))
    if not missing:
        return []
    cause = (
        f"under these house rules, {game} has no puzzle of level {' or '.join(map(str, missing))},"
        f" so this uses level {' and '.join(map(str, used))}."
    )
    return [source.problem(cause, "A longer game has all three levels.", Kind.NOTE)]


def with_answers_last(parts: list[Part]) -> list[Part]:
    """The same parts, but the pages of answers are parts of their own, after the last puzzles of all."""
    kept: list[Part] = []
    answers: list[Part] = []
    after_puzzles = 0
    for part in parts:
        template = part.template
        if start := _start_of_answers(part):
            title = Text("{game} · {puzzle.answers}", template.location)
            pages = replace(template, flow=template.flow[start:], title=title)
            answers.append(Part(f"{part.name} answers", part.game, pages))
            part = replace(part, template=replace(template, flow=template.flow[:start]))
        kept.append(part)
        if template.rulebook and template.has(Puzzles):
            after_puzzles = len(kept)
    return [*kept[:after_puzzles], *answers, *kept[after_puzzles:]]


def _start_of_answers(part: Part) -> int:
    """Which element of a rulebook's part opens a new page for the answers; 0 if none does."""
    if not (part.template.rulebook and part.game):
        return 0
    page = 0
    has_puzzles = False
    for at, element in enumerate(part.template.flow):
        if element.new_page and has_puzzles:
            page = at
        if isinstance(element, Puzzles):
            if element.answers:
                return page
            has_puzzles = True
            page = 0
    return 0
