"""What a game brings to a kit."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from msgspec import Struct

from pnp.engine.board import SPACES, Numbering, Player
from pnp.engine.game import Game, Move
from pnp.engine.house_rules import STANDARD, HouseRules
from pnp.engine.puzzles import Puzzle
from pnp.engine.records import GameRecord
from pnp.i18n.markup import Rich
from pnp.i18n.words import left_to_right
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Diagram, PlayingCard
from pnp.rulebook.story import Story, ToldPuzzle


def when_called(module: str, function: str) -> Callable[..., Any]:
    """Puts off importing a search, since most builds find its result in the cache or never ask for it."""
    return partial(_call, module, function)  # unlike a lambda, this can be sent to another process


def _call(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(module), function)(*arguments)


class Example(NamedTuple):
    deal: Any
    moves: tuple[Move, ...]


class Book(Struct, frozen=True):
    game: type[Game]
    find_example: Callable[[int, HouseRules, Numbering], Example]
    tell: Callable[[GameRecord, Narrator], Story]
    find_puzzles: Callable[[int, HouseRules, Numbering, Sequence[int]], list[Puzzle]]
    tell_puzzle: Callable[[Puzzle, Narrator], ToldPuzzle]
    diagrams: Mapping[str, Callable[[HouseRules, Numbering], Diagram]]
    facts: dict[str, int]  # the placeholders of its templates
    deck: list[PlayingCard]
    decks_needed: int  # ordinary ones, where the cards are not printed
    minutes: int  # that a game takes
    tiles: int  # of each player
    suits: Mapping[Player, str]  # empty unless each player has one
    numbered: bool  # whether players ever see the numbering
    emblem: str  # a drawing, by its name in drawing/marks.py

    def house_rules_in_force(self, rules: HouseRules, numbering: Numbering, narrator: Narrator) -> list[Rich]:
        changed = [name for name in self.game.house_rules if getattr(rules, name) != getattr(STANDARD, name)]
        said = [narrator.say(f"house.{name}") for name in changed]
        if self.numbered and numbering != SPACES:
            rows = (" ".join(map(str, numbering[at : at + 3])) for at in (0, 3, 6))
            said.append(narrator.say("house.numbering", numbering=left_to_right(" / ".join(rows))))
        return said
