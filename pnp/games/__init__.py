"""The only list of games, and their records. The names in `__all__` are public."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from pnp.engine import players
from pnp.engine.game import Game, IllegalMove, Move, Result
from pnp.engine.house_rules import STANDARD, HouseRules
from pnp.engine.records import GameRecord
from pnp.games.royal.rules import Royal
from pnp.games.tricktactoe.rules import TrickTacToe

if TYPE_CHECKING:
    from pnp.rulebook.book import Book

__all__ = ["GAMES", "HouseRules", "IllegalMove", "Move", "Record", "Result", "Royal", "TrickTacToe"]

# Each is a folder here. A kit has them in this order.
_FOLDERS = ("tricktactoe", "royal")

GAMES: dict[str, type[Game]] = {name: import_module(f"{__name__}.{name}.rules").GAME for name in _FOLDERS}


class Record(GameRecord, frozen=True):
    """A deal and its moves."""

    games: ClassVar[Mapping[str, type[Game]]] = GAMES


def strategy(game: str, name: str) -> players.Strategy:
    if name == "expert":
        expert: players.Strategy = import_module(f"{__name__}.{game}.guess").EXPERT
        return expert
    careful: players.Strategy = import_module(f"{__name__}.{game}.careful").choose
    return {"random": players.random, "careful": careful}[name]


@lru_cache(maxsize=64)
def book(game: str, rules: HouseRules = STANDARD) -> "Book":
    """What the game brings to a kit under these rules. It is imported only now, to keep the rules light."""
    found: Book = import_module(f"{__name__}.{game}.book").book(rules)
    return found
