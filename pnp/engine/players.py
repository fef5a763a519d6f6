"""Players: each picks a move from what the player to move can see."""

from collections.abc import Callable
from random import Random
from typing import Any

from pnp.engine.game import Move, View

Strategy = Callable[[Any, Random], Move]

STRATEGIES = ("random", "careful", "expert")


def random(view: View, rng: Random) -> Move:
    moves = view.moves
    return moves[int(rng.random() * len(moves))]
