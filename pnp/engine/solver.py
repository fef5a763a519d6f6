"""Proves what a player can force, in any game, when both hands are face up."""

from collections.abc import Iterable
from typing import Any

from pnp.engine.board import Player
from pnp.engine.game import Event, Move


class Goal:
    """To win the game. A subclass may set another goal, or spare the solver some of its work."""

    def __init__(self, player: Player) -> None:
        self.player = player

    def outcome(self, before: Any, move: Move, events: list[Event], after: Any) -> bool | None:
        """Whether this move reached the goal or ended all hope of it; None while that is open."""
        return None if after.result is None else after.result.winner == self.player

    def is_turn(self, move: Move) -> bool:
        """Whether the move uses up one of its player's turns."""
        return True

    def foresee(self, state: Any, turns: int) -> bool | None:
        """What the search would find, where that is plain without it."""
        return None

    def moves_to_try(self, state: Any, turns: int) -> Iterable[Move]:
        """Enough of the moves to settle the matter, the likeliest first."""
        return distinct_moves(state)

    def natural_moves(self, state: Any) -> list[Move]:
        """Every move, in the order in which a person would think of them."""
        return distinct_moves(state)


def distinct_moves(state: Any) -> list[Move]:
    """Playing either of two equal cards is one move."""
    return list(dict.fromkeys(state.legal_moves()))


class Solver:
    """`turns` is always how many more turns the goal's player may take. It bounds the search."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self._known: dict[tuple[Any, int], bool] = {}

    def succeeds(self, state: Any, turns: int) -> bool:
        """Whether the player reaches the goal against every defence."""
        found = self.goal.foresee(state, turns)
        if found is None:
            found = self._known.get((state, turns))
        if found is None:
            results = (self.works(state, move, turns) for move in self.goal.moves_to_try(state, turns))
            found = any(results) if state.turn == self.goal.player else all(results)
            self._known[state, turns] = found
        return found

    def works(self, state: Any, move: Move, turns: int) -> bool:
        """Whether the player reaches the goal after this move, which may be either player's."""
        after, turns, outcome = self._play(state, move, turns)
        return self.succeeds(after, turns) if outcome is None else outcome

    def only_move(self, state: Any, turns: int) -> Move | None:
        """The player's move that works, if exactly one does."""
        working = (move for move in distinct_moves(state) if self.works(state, move, turns))
        first = next(working, None)
        return first if next(working, None) is None else None

    def solution(self, state: Any, turns: int) -> tuple[Move, ...]:
        """The quickest way to the goal, against the longest defence. The player must have one."""
        line = []
        outcome = None
        while outcome is None:
            turns = next(fewest for fewest in range(turns + 1) if self.succeeds(state, fewest))
            moves = self.goal.natural_moves(state)
            if state.turn == self.goal.player:
                move = next(move for move in moves if self.works(state, move, turns))
            else:
                move = next(move for move in moves if turns == 0 or not self.works(state, move, turns - 1))
            line.append(move)
            state, turns, outcome = self._play(state, move, turns)
        return tuple(line)

    def refutation(self, state: Any, wrong: Move, turns: int) -> tuple[Move, ...]:
        """A move that does not work, and natural play from there until the player has failed."""
        line = [wrong]
        state, turns, outcome = self._play(state, wrong, turns)
        while outcome is None:
            moves = self.goal.natural_moves(state)
            move = next(move for move in moves if not self.works(state, move, turns))
            state, turns, outcome = self._play(state, move, turns)
            if turns >= 0:
                line.append(move)
        return tuple(line)

    def _play(self, state: Any, move: Move, turns: int) -> tuple[Any, int, bool | None]:
        if move.player == self.goal.player and self.goal.is_turn(move):
            turns -= 1
        if turns < 0:
            return state, turns, False
        after, events = state.play(move)
        return after, turns, self.goal.outcome(state, move, events, after)
