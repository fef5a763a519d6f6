"""Players: each picks a move from what the player to move can see."""

from collections.abc import Callable
from random import Random
from typing import Any

from pnp.games import careful_royal, careful_tricktactoe
from pnp.games.game import Move, View
from pnp.games.royal import RoyalView
from pnp.games.tricktactoe import TrickView

Strategy = Callable[[View, Random], Move]

_CAREFUL: dict[type, Callable[[Any], Move]] = {
    TrickView: careful_tricktactoe.choose,
    RoyalView: careful_royal.choose,
}


def random(view: View, rng: Random) -> Move:
    moves = view.moves
    return moves[int(rng.random() * len(moves))]


def careful(view: View, rng: Random) -> Move:
    return _CAREFUL[type(view)](view)


STRATEGIES: dict[str, Strategy] = {"random": random, "careful": careful}
