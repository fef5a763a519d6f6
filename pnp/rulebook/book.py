"""What a game brings to a kit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from pnp.engine.board import SPACES, Numbering, Player
from pnp.engine.game import Game, Move
from pnp.engine.house_rules import HouseRules, RuleValue, in_force, not_standard
from pnp.engine.puzzles import Puzzle
from pnp.engine.records import GameRecord
from pnp.errors import Location
from pnp.i18n.markup import Rich
from pnp.i18n.words import left_to_right
from pnp.rulebook.commentary import Commentary
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Diagram, PlayingCard
from pnp.rulebook.story import Story, ToldPuzzle


def _no_puzzles(*_: object) -> Any:
    raise Location("").error("this game has no puzzles.", "Choose another game.")


def _no_commentary(*_: object) -> Any:
    raise Location("").error("this game cannot be played in the terminal.", "Choose another game.")


class Example(NamedTuple):
    deal: Any
    moves: tuple[Move, ...]


class Book(Struct, frozen=True):
    """A game under the house rules in force. Its facts, deck and playing time follow from those."""

    game: type[Game]
    rules: HouseRules
    find_example: Callable[[int, HouseRules, Numbering], Example]
    tell: Callable[[GameRecord, Narrator], Story]
    diagrams: Mapping[str, Callable[[HouseRules, Numbering], Diagram]]
    facts: dict[str, int]  # the placeholders of its templates
    deck: list[PlayingCard]
    decks_needed: int  # ordinary ones, where the cards are not printed
    minutes: int  # that a game takes
    tiles: int  # of each player
    suits: Mapping[Player, str]  # empty unless each player has one
    numbered: bool  # whether players ever see the numbering
    emblem: str  # a drawing, by its name in drawing/marks.py
    find_puzzles: Callable[[int, HouseRules, Numbering, Sequence[int]], list[Puzzle]] = _no_puzzles
    tell_puzzle: Callable[[Puzzle, Narrator], ToldPuzzle] = _no_puzzles
    commentary: Callable[[Narrator], Commentary] = _no_commentary
    conditions: dict[str, bool] = {}  # that follow from the rules, such as one_deck
    presets: dict[str, dict[str, RuleValue]] = {}  # rules that go well together, by the key of their name
    reworded: dict[str, str] = {}  # for a message that these rules make untrue, the key of the one to say
    idle_rules: dict[str, str] = {}  # why a rule changes nothing beside the others

    @property
    def has_puzzles(self) -> bool:
        return self.find_puzzles is not _no_puzzles

    def message(self, name: str) -> str:
        """The key of one of the game's own messages, as these rules need it."""
        key = f"{self.game.name}.{name}"
        return self.reworded.get(key, key)

    def diagram(self, name: str, numbering: Numbering) -> Diagram:
        return self.diagrams[name](self.rules, numbering)

    @property
    def cases(self) -> dict[str, RuleValue]:
        """What the conditions in its templates can ask about."""
        return in_force(self.game.house_rules, self.rules) | self.conditions

    def house_rules_in_force(self, rules: HouseRules, numbering: Numbering, narrator: Narrator) -> list[Rich]:
        """A sentence for each rule that is not the standard one."""
        said = []
        for name, value in not_standard(self.game.house_rules, rules).items():
            if name in self.idle_rules:
                continue
            rule = self.game.house_rules[name]
            count = {"count": value} if isinstance(rule.values, range) else {}
            said.append(narrator.say(rule.message, **count))
        if self.numbered and numbering != SPACES:
            rows = (" ".join(map(str, numbering[at : at + 3])) for at in (0, 3, 6))
            said.append(narrator.say("house.numbering", numbering=left_to_right(" / ".join(rows))))
        return said
