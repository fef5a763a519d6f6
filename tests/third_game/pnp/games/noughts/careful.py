"""A careful player: makes a line, else stops one, else plays anywhere."""

from pnp.engine.board import OTHER, completing_spaces


def choose(view, rng):
    for player in (view.turn, OTHER[view.turn]):
        for move in view.moves:
            if move.place in completing_spaces(view.owners, view.numbering, player):
                return move
    return rng.choice(view.moves)
