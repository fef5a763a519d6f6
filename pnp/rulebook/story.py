"""A recorded game as steps: what to picture, and what to say about it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import PLAYERS, Player
from pnp.engine.game import Result
from pnp.i18n.filling import Value
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, Hand, PlayingCard, TileBoard, Trick


class Step(Struct, frozen=True):
    heading: Rich
    text: Rich
    hands: tuple[Hand, ...]
    board: TileBoard | CardBoard
    trick: Trick | None = None
    is_turning_point: bool = False  # or a move that should have been played at one
    otherwise: Rich = ()  # a second paragraph: what another move would have led to, or what this one does


class Row(Struct, frozen=True):
    """A trick told in a table."""

    number: int
    cards: tuple[str | None, str | None]
    leader: Player | None
    winner: Player | None
    space: int | None
    note: Rich
    is_capture: bool = False


class Round(Struct, frozen=True):
    heading: Rich
    hands: tuple[tuple[str, ...], ...]
    rows: list[Row]
    board: TileBoard
    score: Rich
    text: Rich = ()
    turning_point: Step | None = None  # one of its tricks, pictured


class Story(Struct, frozen=True):
    steps: list[Step]
    rounds: list[Round]
    ending: Rich
    in_panels: bool = False  # steps side by side; or else each across the page
    opening: Rich = ()  # who plays what
    verdict: Rich = ()  # why the winner won


class ToldPuzzle(Struct, frozen=True):
    task: Rich
    hands: tuple[Hand, ...]
    board: TileBoard | CardBoard
    answer: list[Rich]  # paragraphs: the move and why; how play goes on; why the tempting move fails
    solved: TileBoard | CardBoard
    idea: Rich = ()  # of the answer, in one sentence
    key_card: PlayingCard | None = None  # of the one move that works
    key_board: TileBoard | CardBoard | None = None  # with a frame on the place that it, or its trick, takes


class Teacher:
    """Gives each rule or reason the first time that it matters, and never again."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self.taught: set[str] = set()

    def explain(self, key: str, **facts: Value) -> list[Rich]:
        if key in self.taught:
            return []
        self.taught.add(key)
        return [self._narrator.say(key, **facts)]


def introductions(keys: Mapping[Player, str], narrator: Narrator) -> list[Rich]:
    """For each player who has a name, the message that says what they play with."""
    return [narrator.say(keys[one], player=narrator.name(one)) for one in PLAYERS if narrator.has_name(one)]


def all_or_none(sentences: Sequence[Rich]) -> list[Rich]:
    """Sentences that lean on each other are all left out if one has no translation."""
    return list(sentences) if all(sentences) else []


def as_turning_point(step: Step, narrator: Narrator) -> Step:
    heading = narrator.say("turning.heading", step=step.heading)
    return replace(step, heading=heading, is_turning_point=True) if heading else step


def ending(result: Result | None, narrator: Narrator) -> Rich:
    if result is None or result.winner is None:
        return narrator.say("story.draw" if result else "story.unfinished")
    if result.score is None:
        return narrator.say("story.wins", winner=narrator.name(result.winner))
    return narrator.say(
        "story.wins_by", winner=narrator.name(result.winner), high=max(result.score), low=min(result.score)
    )
