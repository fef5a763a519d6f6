"""The few questions that every game answers, so that players and tools work for all games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Protocol, Self

from msgspec import Struct

from pnp.engine.board import SPACES, Numbering, Player, Space
from pnp.engine.house_rules import STANDARD, HouseRule, HouseRules
from pnp.errors import Location, PnpError

Card = int | str


class IllegalMove(PnpError):
    """A move that breaks a rule. The message states the rule."""

    rule = ""  # the rule's short name, for code that words it in another language
    facts: Mapping[str, Card] = {}  # the cards and spaces that the rule is about

    @classmethod
    def breaking(cls, rule: str, message: str, **facts: Card) -> Self:
        error = cls(message)
        error.rule = rule
        error.facts = facts
        return error


class Move(Struct, frozen=True):
    """A card, a space, or both. With neither, it is a pass."""

    player: Player
    card: Card | None = None
    place: Space | None = None


class Result(Struct, frozen=True):
    winner: Player | None
    score: tuple[int, int] | None = None  # X's points, then O's


class Event(Struct, frozen=True, gc=False):
    """Something that a move brought about. `tally` is what a simulation counts it as."""

    tally: ClassVar[str] = ""


class View(Protocol):
    """What the player to move can see."""

    @property
    def moves(self) -> Sequence[Move]: ...


class Game(Protocol):
    """A game in progress. It never changes: `play` returns the next state."""

    name: ClassVar[str]
    house_rules: ClassVar[Mapping[str, HouseRule]]
    tallies: ClassVar[tuple[str, ...]]

    @classmethod
    def shuffle(cls, rng: Random, rules: HouseRules = STANDARD) -> Any: ...

    @classmethod
    def start(cls, deal: Any, rules: HouseRules = STANDARD, numbering: Numbering = SPACES) -> Self: ...

    @classmethod
    def read_card(cls, value: object, location: Location) -> Card: ...

    @classmethod
    def read_deal(cls, value: object, location: Location, rules: HouseRules = STANDARD) -> Any: ...

    @classmethod
    def write_deal(cls, deal: Any, rules: HouseRules = STANDARD) -> object: ...

    @property
    def turn(self) -> Player | None:
        """Whose move it is; None once the game is over."""

    @property
    def result(self) -> Result | None: ...

    def legal_moves(self) -> list[Move]: ...

    def play(self, move: Move) -> tuple[Self, list[Event]]: ...

    def view(self) -> View: ...

    def contents(self) -> list[str]:
        """What lies on each space, in reading order, as a short label."""


def out_of_turn(turn: Player | None) -> IllegalMove:
    return IllegalMove("the game is already over" if turn is None else f"it is {turn}'s turn")


def turns(state: Any, moves: Iterable[Move]) -> Iterator[tuple[Any, Move, list[Event], Any]]:
    """Each move, with the state before it, its events, and the state after it."""
    for number, move in enumerate(moves, 1):
        try:
            after, events = state.play(move)
        except IllegalMove as broken:
            raise IllegalMove.of(Location("", f"move {number}").problem(str(broken), "")) from None
        yield state, move, events, after
        state = after


def replay(state: Any, moves: Iterable[Move]) -> Any:
    """The state after the last move."""
    last = state
    for _before, _move, _events, after in turns(state, moves):
        last = after
    return last
