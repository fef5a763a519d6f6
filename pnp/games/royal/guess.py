"""How the expert guesses the hidden cards of Royal, and plays a guessed game out."""

from functools import lru_cache
from random import Random

from pnp.engine.board import OTHER
from pnp.engine.expert import Expert
from pnp.engine.game import Move
from pnp.games.royal import careful
from pnp.games.royal.rules import RANKS, STRENGTH, Cards, Royal, RoyalView

# What one rank of a card is worth keeping. The careful player spends its high cards too soon.
THRIFT = 1.3
SHORTLIST = 6  # moves


def guess(view: RoyalView, rng: Random) -> Royal:
    theirs = [card for card in RANKS if card not in view.opponent_played]
    rng.shuffle(theirs)
    own_pile = [card for card in RANKS if card not in view.hand and card not in view.played]
    rng.shuffle(own_pile)

    def by_seat(own: Cards, other: Cards) -> tuple[Cards, Cards]:
        return (own, other) if view.player == "X" else (other, own)

    return Royal(
        rules=view.rules,
        numbering=view.numbering,
        hands=by_seat(view.hand, tuple(theirs[: view.opponent_holds])),
        piles=by_seat(tuple(own_pile), tuple(theirs[view.opponent_holds :])),
        played=by_seat(view.played, view.opponent_played),
        owners=view.owners,
        tops=view.tops,
        turn=view.player,
    )


def shortlist(view: RoyalView) -> list[Move]:
    return careful.ranked(view, thrift=THRIFT)[:SHORTLIST]


def own_move(state: Royal, _: Random) -> Move:
    view = state.view()
    theirs = state.hand(OTHER[view.player])
    highest = STRENGTH[state.rules.ace][theirs[-1]] if theirs else -1
    return careful.best_move(view, THRIFT, _certain_reach(highest))


@lru_cache
def _certain_reach(highest: int) -> list[float]:
    return [float(rank <= highest) for rank in range(len(RANKS) + 1)]


EXPERT = Expert(guess, careful.choose, effort=72, shortlist=shortlist, own_move=own_move, milliseconds=50)
