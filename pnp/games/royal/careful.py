"""A careful Royal player: wins, else blocks, else builds a line with the lowest card that will do."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import comb
from operator import itemgetter
from random import Random
from typing import NamedTuple

from pnp.engine.board import OTHER, Numbering, Owners, Player, Space, lines, with_space
from pnp.engine.game import Move
from pnp.games.royal.rules import STRENGTH, RoyalView

WIN = 10_000.0
LOSS = 200.0
THREAT = 6.0
RANK = 0.45

_WORTH = itemgetter(0)


def choose(view: RoyalView, _: Random) -> Move:
    return best_move(view, RANK, hidden_reach(view))


def ranked(view: RoyalView, among: Sequence[Move] | None = None, thrift: float = RANK) -> list[Move]:
    """Every move, or those given, the best first."""
    worths = {(card, space): worth for worth, card, space in _choices(view, thrift, hidden_reach(view))}
    moves = list(view.moves if among is None else among)
    if len(moves) > 1:
        moves.sort(key=lambda move: worths[str(move.card), move.place or 0], reverse=True)
    return moves


def best_move(view: RoyalView, thrift: float, reach: Sequence[float]) -> Move:
    """`thrift` is what one rank of a card is worth keeping. `reach` is as `hidden_reach` gives it."""
    choices = _choices(view, thrift, reach)
    if not choices:
        return Move(view.player)
    _, card, space = max(choices, key=_WORTH)
    return Move(view.player, card, space)


def hidden_reach(view: RoyalView) -> Sequence[float]:
    """For each rank, and one above all, the chance that the opponent holds a card at least as high."""
    return _reach(view.opponent_played, view.opponent_holds, view.rules.ace)


def _choices(view: RoyalView, thrift: float, reach: Sequence[float]) -> list[tuple[float, str, Space]]:
    """The worth, card and square of each legal move. The expert spends most of its time here."""
    strength = STRENGTH[view.rules.ace]
    margin = 0 if view.rules.equal_covers else 1
    # The lowest rank that can take each square from its owner.
    needed = [strength[top] + margin if top else 0 for top in view.tops]
    hand = _ranks(view.hand, view.rules.ace)
    choices: list[tuple[float, str, Space]] = []
    for space, wins, shape, threats, dangers in _outlooks(view.owners, view.numbering, view.player):
        lowest = needed[space - 1]
        # The chances that the opponent can take each other square that would make their line.
        risks = [reach[needed[at - 1]] for at in dangers if at != space]
        worst_risk = max(risks, default=0.0)
        total_risk = sum(risks)
        blocks = space in dangers
        for card, rank, highest_left in hand:
            if rank < lowest:
                continue
            if wins:
                choices.append((WIN - rank, card, space))
                continue
            exposure = reach[rank + margin]
            worth = shape * (1.5 - exposure) - thrift * rank
            if blocks:
                worth -= LOSS * max(worst_risk, exposure) + (total_risk + exposure)
            else:
                worth -= LOSS * worst_risk + total_risk
            for at in threats:
                if needed[at - 1] <= highest_left or not view.tops[at - 1]:
                    worth += THREAT
            choices.append((worth, card, space))
    return choices


@lru_cache(maxsize=1024)
def _ranks(hand: tuple[str, ...], ace: str) -> list[tuple[str, int, int]]:
    """Each card, its rank, and the highest rank left once it is played: -1 if none is."""
    ranks = [STRENGTH[ace][card] for card in hand]
    return [
        (card, rank, max((other for other in ranks if other != rank), default=-1))
        for card, rank in zip(hand, ranks, strict=True)
    ]


@lru_cache(maxsize=4096)
def _reach(played: tuple[str, ...], held: int, ace: str) -> list[float]:
    unseen = [rank for card, rank in STRENGTH[ace].items() if card not in played]
    hands = comb(len(unseen), held)
    return [1 - comb(bisect_left(unseen, rank), held) / hands for rank in range(len(STRENGTH[ace]) + 1)]


class _Outlook(NamedTuple):
    """What taking a square would bring about."""

    space: Space
    wins: bool
    shape: float  # how good the square is
    threats: set[Space]  # where the player could then make a line
    dangers: set[Space]  # where the opponent could


@lru_cache(maxsize=16384)
def _outlooks(owners: Owners, numbering: Numbering, player: Player) -> list[_Outlook]:
    return [_outlook(owners, numbering, player, space) for space in numbering if owners[space - 1] != player]


def _outlook(owners: Owners, numbering: Numbering, player: Player, space: Space) -> _Outlook:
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
    return _Outlook(space, won, shape, threats, dangers)
