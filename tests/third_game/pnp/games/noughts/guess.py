"""The expert, who has nothing to guess in this game."""

from pnp.games.noughts import careful

from pnp.engine.expert import Expert


def guess(view, rng):
    return view


EXPERT = Expert(guess, careful.choose, effort=60)
