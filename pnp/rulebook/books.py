"""What each game brings to the rulebook."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from pnp.cache import remembered
from pnp.errors import Place
from pnp.games import royal, tricktactoe
from pnp.games.board import PLAYERS, SPACES, Numbering
from pnp.games.game import STANDARD, HouseRules
from pnp.games.records import GAMES, Record
from pnp.i18n.markup import Rich
from pnp.i18n.words import left_to_right
from pnp.inputs import read_text, shown
from pnp.project.settings import Settings
from pnp.rulebook import (
    royal_diagrams,
    royal_example,
    royal_story,
    tricktactoe_diagrams,
    tricktactoe_example,
    tricktactoe_story,
)
from pnp.rulebook.story import Story
from pnp.rulebook.things import Diagram, PlayingCard
from pnp.rulebook.voice import Voice


class Book(NamedTuple):
    find_example: Callable[[int, HouseRules, Numbering], Record]
    tell: Callable[[Record, Voice], Story]
    diagrams: Mapping[str, Callable[[HouseRules, Numbering], Diagram]]
    facts: dict[str, int]
    deck: list[PlayingCard]
    numbered: bool  # whether players ever see the numbering


BOOKS = {
    tricktactoe.TrickTacToe.name: Book(
        tricktactoe_example.find_example,
        tricktactoe_story.tell,
        tricktactoe_diagrams.DIAGRAMS,
        {
            "hand": tricktactoe.HAND,
            "rounds": tricktactoe.ROUNDS,
            "tiles": tricktactoe.TILES,
            "deck": len(tricktactoe.DECK),
        },
        [
            tricktactoe_story.playing_card(number, copy)
            for copy in range(tricktactoe.COPIES)
            for number in SPACES
        ],
        numbered=True,
    ),
    royal.Royal.name: Book(
        royal_example.find_example,
        royal_story.tell,
        royal_diagrams.DIAGRAMS,
        {"hand": royal.HAND, "ranks": len(royal.RANKS), "rest": len(royal.RANKS) - royal.HAND},
        [PlayingCard(rank, royal_story.SUIT[player]) for player in PLAYERS for rank in royal.ORDER["low"]],
        numbered=False,
    ),
}


def house_rules_in_force(game: str, settings: Settings, voice: Voice) -> list[Rich]:
    changed = [
        name for name in GAMES[game].house_rules if getattr(settings.rules, name) != getattr(STANDARD, name)
    ]
    said = [voice.say(f"house.{name}") for name in changed]
    if BOOKS[game].numbered and settings.board.numbering != SPACES:
        rows = (" ".join(map(str, settings.board.numbering[at : at + 3])) for at in (0, 3, 6))
        said.append(voice.say("house.numbering", numbering=left_to_right(" / ".join(rows))))
    return said


def adopt_records(settings: Settings) -> tuple[Settings, dict[str, Record]]:
    """The user's example games. The kit takes on their house rules, or else it would contradict them."""
    records: dict[str, Record] = {}
    for path in settings.example:
        place = Place(shown(path))
        record = Record.from_json(read_text(path), place.source)
        if record.game in records:
            raise place.error(f"this is a second example of {record.game}. Give one for each game.")
        records[record.game] = record
        rules = {name: getattr(record.rules, name) for name in GAMES[record.game].house_rules}
        stated = {f"rules.{name}": (value, getattr(settings.rules, name)) for name, value in rules.items()}
        settings = replace(settings, rules=replace(settings.rules, **rules))
        if BOOKS[record.game].numbered:
            stated["board.numbering"] = list(record.numbering), list(settings.board.numbering)
            settings = replace(settings, board=replace(settings.board, numbering=record.numbering))
        for key, (played, wanted) in stated.items():
            if key in settings.given and played != wanted:
                raise place.error(
                    f"this game was played with {key} = {str(played).lower()}, but {settings.given[key]} says"
                    f" {str(wanted).lower()}. Change that setting, or use another example."
                )
    return settings, records


def example(game: str, settings: Settings, records: dict[str, Record]) -> Record:
    if game in records:
        return records[game]
    asked = settings.seed, settings.rules, settings.board.numbering
    found = remembered(game, repr(asked).encode(), str, lambda: BOOKS[game].find_example(*asked).to_json())
    return Record.from_json(found)
