"""Making the next line in TrickTacToe, as a goal for the solver."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from pnp.engine.board import Numbering, Owners, Player, completing_spaces, lines
from pnp.engine.game import Event, Move
from pnp.engine.solver import Goal, distinct_moves
from pnp.games.tricktactoe import careful
from pnp.games.tricktactoe.rules import Scored, TrickTacToe


class NextLine(Goal):
    """To make the next line in this round. A turn is a card."""

    def outcome(
        self, before: TrickTacToe, move: Move, events: list[Event], after: TrickTacToe
    ) -> bool | None:
        if after.turn and after.round == before.round:
            return None
        return move.player == self.player and Scored in map(type, events)

    def is_turn(self, move: Move) -> bool:
        return move.card is not None

    def foresee(self, state: TrickTacToe, turns: int) -> bool | None:
        """Between tricks: there is no hope unless the cards in hand name all that some line lacks."""
        if state.lead or state.won:
            return None
        named = {*state.hands[0], *state.hands[1]}
        for lacking in _lacking(state.board, state.numbering, self.player):
            if len(lacking) <= turns and lacking <= named:
                return None
        return False

    def moves_to_try(self, state: TrickTacToe, turns: int) -> Iterable[Move]:
        """High cards first, since winning the trick settles most positions."""
        return sorted(distinct_moves(state), key=lambda move: move.card or 0, reverse=True)

    def natural_moves(self, state: TrickTacToe) -> list[Move]:
        """A lead that names a space for a line, or else the highest. Otherwise, the careful move."""
        assert state.turn
        moves = distinct_moves(state)
        if state.won or state.lead:
            first = careful.choose(state.view(), Random(0))
            return sorted(moves, key=lambda move: move != first)
        wanted = completing_spaces(state.board, state.numbering, state.turn)
        return sorted(moves, key=lambda move: (move.card in wanted, move.card), reverse=True)


@lru_cache(maxsize=4096)
def _lacking(board: Owners, numbering: Numbering, player: Player) -> list[set[int]]:
    """For each line, the spaces that are not yet the player's."""
    return [{space for space in line if board[space - 1] != player} for line in lines(numbering)]
