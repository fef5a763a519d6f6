"""A careful Royal player: wins, else blocks, else builds a line with the lowest card that will do."""

from collections.abc import Callable
from functools import lru_cache
from math import comb
from random import Random

from pnp.engine.board import OTHER, Numbering, Owners, Player, Space, lines, with_space
from pnp.engine.game import Move
from pnp.games.royal.rules import STRENGTH, RoyalView

WIN = 10_000.0
LOSS = 200.0
THREAT = 6.0
RANK = 0.45


def choose(view: RoyalView, _: Random) -> Move:
    if len(view.moves) == 1:
        return view.moves[0]
    return max(view.moves, key=_judge(view))


def ranked(view: RoyalView) -> list[Move]:
    """Every move, the best first."""
    return view.moves if len(view.moves) == 1 else sorted(view.moves, key=_judge(view), reverse=True)


def _judge(view: RoyalView) -> Callable[[Move], float]:
    strength = STRENGTH[view.rules.ace]
    exposure = _exposure(frozenset(strength[card] for card in view.opponent_played), view.opponent_holds)
    tops = [strength[top] if top else -1 for top in view.tops]
    second, best = [-1, *sorted(strength[card] for card in view.hand)][-2:]

    def worth(move: Move) -> float:
        rank, space = strength[str(move.card)], move.place or 0
        won, shape, threats, dangers = _outlook(view.owners, view.numbering, view.player, space)
        if won:
            return WIN - rank
        value = shape * (1.5 - exposure[rank]) - RANK * rank
        if dangers:
            risks = [exposure[rank if at == space else max(tops[at - 1], 0)] for at in dangers]
            value -= LOSS * max(risks) + sum(risks)
        for at in threats:
            if tops[at - 1] <= (second if rank == best else best):
                value += THREAT
        return value

    return worth


@lru_cache(maxsize=512)
def _exposure(seen: frozenset[int], held: int) -> tuple[float, ...]:
    """For each rank, the chance that the opponent's hidden hand can cover it."""
    unseen = [rank for rank in range(13) if rank not in seen]
    hands = comb(len(unseen), held)
    return tuple(1 - comb(sum(card < rank for card in unseen), held) / hands for rank in range(13))


@lru_cache(maxsize=4096)
def _outlook(
    owners: Owners, numbering: Numbering, player: Player, space: Space
) -> tuple[bool, float, set[Space], set[Space]]:
    """After taking `space`: is it a win, how good the square is, and where each side could then win."""
    after, rival = with_space(owners, space, player), OTHER[player]
    won, shape = False, 3.0 if owners[space - 1] else 0.0
    threats: set[Space] = set()
    dangers: set[Space] = set()
    for line in lines(numbering):
        held = (after[line[0] - 1], after[line[1] - 1], after[line[2] - 1])
        mine, theirs = held.count(player), held.count(rival)
        won |= mine == 3
        if mine == 2:
            threats.add(line[held.index(rival if theirs else None)])
        elif theirs == 2:
            dangers.add(line[held.index(player if mine else None)])
        if space in line:
            shape += 1.0 if theirs else 1.5 * mine
    return won, shape, threats, dangers
