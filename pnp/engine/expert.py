"""The expert: a player for any game, which tries its moves on guesses of the cards that it cannot see."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from pnp.engine.board import Player
from pnp.engine.game import Game, Move, View
from pnp.engine.players import Strategy


def outcome(start: Game, state: Game, player: Player) -> float | None:
    """1 for a win, a half for a draw and 0 for a loss. None while the game goes on."""
    result = state.result
    if result is None:
        return None
    if result.winner is None:
        return 0.5
    return 1.0 if result.winner == player else 0.0


class Expert(Struct, frozen=True):
    """Plays each move out on many guesses, drops the worse half of the moves, and repeats until one is left.

    It is handed only a view, so the real hidden cards cannot reach it.
    A game must give `guess` and `careful`. The other fields make it stronger or quicker.
    """

    # A whole game, chosen at random among those that would look like this view.
    guess: Callable[[Any, Random], Game]
    # How both sides play a guessed game out.
    careful: Strategy
    # How many games it plays out for one move. It is a count, so a seed gives the same move anywhere.
    effort: int = 100
    # The moves worth trying, the likeliest first. Left out, they are all tried.
    shortlist: Callable[[Any], Sequence[Move]] | None = None
    # A better way for the expert's own side to go on in a guessed game, whose cards it knows.
    own_move: Callable[[Any, Random], Move] | None = None
    # Like `outcome`, but it may end a guessed game early.
    judge: Callable[[Any, Any, Player], float | None] = outcome
    # In games won: the cost of each place down the shortlist, so that chance alone seldom overrules it.
    handicap: float = 0.1
    # Roughly what a move takes. It never affects a move, only how many games are simulated by default.
    milliseconds: int = 30

    def __call__(self, view: View, rng: Random) -> Move:
        listed = self.shortlist(view) if self.shortlist else [self.careful(view, rng), *view.moves]
        moves = list(dict.fromkeys(listed))
        totals = {move: -self.handicap * place for place, move in enumerate(moves)}
        halvings = (len(moves) - 1).bit_length()
        for _ in range(halvings):
            guesses = max(1, self.effort // (halvings * len(moves)))
            for move, total in self._totals(view, moves, guesses, rng).items():
                totals[move] += total
            moves.sort(key=totals.__getitem__, reverse=True)
            moves = moves[: (len(moves) + 1) // 2]
        return moves[0]

    def worths(self, view: View, rng: Random, guesses: int = 30) -> dict[Move, float]:
        """How each legal move fares, from 0 (always lost) to 1 (always won). This is no proof."""
        totals = self._totals(view, list(dict.fromkeys(view.moves)), guesses, rng)
        return {move: total / guesses for move, total in totals.items()}

    def _totals(self, view: View, moves: list[Move], guesses: int, rng: Random) -> dict[Move, float]:
        """Every move meets the same guesses, so that luck favours none of them."""
        totals = dict.fromkeys(moves, 0.0)
        for _ in range(guesses):
            start = self.guess(view, rng)
            for move in moves:
                totals[move] += self._play_out(start, move, rng)
        return totals

    def _play_out(self, start: Game, first: Move, rng: Random) -> float:
        state, _ = start.play(first)
        while (worth := self.judge(start, state, first.player)) is None:
            if self.own_move and state.turn == first.player:
                move = self.own_move(state, rng)
            else:
                move = self.careful(state.view(), rng)
            state, _ = state.play(move)
        return worth
