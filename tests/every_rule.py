"""Every set of house rules that each game allows, as the tests' own list."""

from itertools import product
from random import Random

from pnp.games import GAMES, HouseRules, Record

EVERY_RULE = {
    "tricktactoe": [
        {"own_space": own_space, "rounds": rounds, "hand": hand}
        for own_space, rounds, hand in product((True, False), range(1, 10), range(4, 10))
        if rounds * hand <= 36
    ],
    "royal": [
        {"ace": ace, "draw": draw, "hand": hand, "equal_covers": equal_covers}
        for ace, draw, hand, equal_covers in product(
            ("high", "low"), (False, True), range(5, 14), (True, False)
        )
    ],
}


def random_game(game, values, seed):
    """The record of a whole game between two random players."""
    rng = Random(seed)
    rules = HouseRules(**values)
    deal = GAMES[game].shuffle(rng, rules)
    state = GAMES[game].start(deal, rules)
    moves = []
    while state.turn:
        moves.append(rng.choice(state.legal_moves()))
        state, _ = state.play(moves[-1])
    return Record(game, deal, tuple(moves), rules)
