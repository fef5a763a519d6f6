"""The two games and their records. The names listed here are public."""

from pnp.games.game import HouseRules, IllegalMove, Move, Result
from pnp.games.records import GAMES, Record
from pnp.games.royal import Royal
from pnp.games.tricktactoe import TrickTacToe

__all__ = ["GAMES", "HouseRules", "IllegalMove", "Move", "Record", "Result", "Royal", "TrickTacToe"]
