"""A careful TrickTacToe player: takes a line, stops one, and wins tricks as cheaply as it can."""

from functools import lru_cache
from random import Random

from pnp.engine.board import OTHER, SPACES, Numbering, Owners, Player, partners
from pnp.engine.game import Move
from pnp.games.tricktactoe.rules import TrickView, legal_spaces

# Far above all else, so that one more chance of a line always decides.
LINE = 1000.0
# What one rank of a card is worth keeping for a later trick.
RANK = 0.55


def choose(view: TrickView, _: Random) -> Move:
    me = view.player
    board = view.board
    own_space = view.rules.own_space
    if view.moves[0].place:
        gains = _gains(board, view.numbering, me)
        return max(view.moves, key=lambda move: gains[move.place or 0])
    moves = {int(move.card or 0): move for move in view.moves}
    if view.leader is None:
        # Nothing is at stake yet, so neither the best card nor a certain loser.
        return sorted(view.moves, key=lambda move: int(move.card or 0))[len(view.moves) // 2]

    return moves[max(moves, key=lambda card: _worth(card, view.lead, me, board, view.numbering, own_space))]


@lru_cache(maxsize=2048)
def _worth(
    card: int, lead: int | None, me: Player, board: Owners, numbering: Numbering, own_space: bool
) -> float:
    """The mean gain from answering `lead` with this card, or from leading it against any reply."""
    replies = SPACES if lead is None else (lead,)
    total = 0.0
    for reply in replies:
        total += trick_gain(card, reply, lead is None, me, board, numbering, own_space)
    return total / len(replies) - RANK * card


@lru_cache(maxsize=8192)
def trick_gain(
    card: int, other: int, leads: bool, me: Player, board: Owners, numbering: Numbering, own_space: bool
) -> float:
    """What the winner's best tile is worth to `me`, who plays `card` against `other`."""
    wins = card > other or (card == other and leads)
    winner = me if wins else OTHER[me]
    gains = _gains(board, numbering, winner)
    best = max(gains[space] for space in legal_spaces(board, (card, other), winner, own_space))
    return best if wins else -best


@lru_cache(maxsize=512)
def _gains(board: Owners, numbering: Numbering, player: Player) -> tuple[float, ...]:
    """What a tile on each space would do for `player`, indexed by the space's number."""
    gains = [0.0]
    for space, pairs in partners(numbering).items():
        holder = board[space - 1]
        if holder == player:
            gains.append(0.0)
            continue
        gain = 3.0 if holder else 1.0
        for a, b in pairs:
            first, second = board[a - 1], board[b - 1]
            if first and first == second:
                gain += LINE if first == player else 6
            elif not (first and second):
                gain += 4 if player in (first, second) else 1
        gains.append(min(gain, LINE))
    return tuple(gains)
