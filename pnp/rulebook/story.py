"""A recorded game as steps: what to picture, and what to say about it."""

from msgspec import Struct

from pnp.engine.board import Player
from pnp.engine.game import Result
from pnp.i18n.markup import Rich
from pnp.i18n.words import Value
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, Hand, TileBoard, Trick


class Step(Struct, frozen=True):
    heading: Rich
    text: Rich
    hands: tuple[Hand, ...]
    board: TileBoard | CardBoard
    trick: Trick | None = None


class Row(Struct, frozen=True):
    """A trick told in a table."""

    number: int
    cards: tuple[str | None, str | None]
    leader: Player | None
    winner: Player | None
    space: int | None
    note: Rich


class Round(Struct, frozen=True):
    heading: Rich
    hands: tuple[tuple[str, ...], ...]
    rows: list[Row]
    board: TileBoard
    score: Rich


class Story(Struct, frozen=True):
    steps: list[Step]
    rounds: list[Round]
    ending: Rich
    in_panels: bool = False  # steps side by side; or else each across the page


class ToldPuzzle(Struct, frozen=True):
    task: Rich
    hands: tuple[Hand, ...]
    board: TileBoard | CardBoard
    answer: list[Rich]  # paragraphs: the move and why; how play goes on; why the tempting move fails
    solved: TileBoard | CardBoard


class Teacher:
    """Explains each rule the first time that it matters, and never again."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self.taught: set[str] = set()

    def explain(self, key: str, **facts: Value) -> list[Rich]:
        if key in self.taught:
            return []
        self.taught.add(key)
        return [self._narrator.say(key, **facts)]


def ending(result: Result | None, narrator: Narrator) -> Rich:
    if result is None or result.winner is None:
        return narrator.say("story.draw" if result else "story.unfinished")
    if result.score is None:
        return narrator.say("story.wins", winner=narrator.name(result.winner))
    return narrator.say(
        "story.wins_by", winner=narrator.name(result.winner), high=max(result.score), low=min(result.score)
    )
