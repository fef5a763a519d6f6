"""Winning at Royal, as a goal for the solver, with the shortcuts that keep its search small."""

from collections.abc import Iterable

from pnp.engine.board import OTHER, partners
from pnp.engine.game import Move
from pnp.engine.solver import Goal
from pnp.games.royal import careful
from pnp.games.royal.rules import Royal


class Win(Goal):
    """The shortcuts rest on one fact: a defender's move never opens a square to the attacker."""

    def foresee(self, state: Royal, turns: int) -> bool | None:
        if turns == 0:
            return False
        if state.turn == self.player:
            if state.winning_spaces(self.player):
                return True
            return False if turns == 1 else None
        if turns == 1 and not state.winning_spaces(self.player):
            return False
        return False if state.winning_spaces(OTHER[self.player]) else None

    def moves_to_try(self, state: Royal, turns: int) -> Iterable[Move]:
        player, rival = self.player, OTHER[self.player]
        pairs, owners = partners(state.numbering), state.owners
        if state.turn == rival and turns == 1:
            # Only a card on a threatened line can help, and none does better than the highest.
            gap = state.winning_spaces(player)[0]
            pair = next((a, b) for a, b in pairs[gap] if owners[a - 1] == owners[b - 1] == player)
            spaces = [space for space in (gap, *pair) if state.can_take(rival, space)]
            return [Move(rival, state.hand(rival)[-1], space) for space in spaces]
        if state.turn == player and turns == 2:
            # The win must be threatened now, so the card goes in line with another. Only the highest
            # card is worth keeping for the last turn, so no card does better than one of the top two.
            return (
                Move(player, card, space)
                for space in state.numbering
                if any(player in (owners[a - 1], owners[b - 1]) for a, b in pairs[space])
                for card in state.hand(player)[-2:]
                if state.takes(player, card, space)
            )
        return self.natural_moves(state) if state.turn == rival else state.legal_moves()

    def natural_moves(self, state: Royal) -> list[Move]:
        return careful.ranked(state.view())
