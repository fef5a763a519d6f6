"""Example games that several test files judge, each found once."""

from functools import cache
from random import Random

from every_rule import EVERY_RULE
from plain_rules import numbering_for

from pnp.games import GAMES, HouseRules, Record, book, strategy

SEEDS = range(200)
# The rules that leave the numbers alone. Under these, an example shows all that it should.
USUAL_RULES = {
    "tricktactoe": [HouseRules(), HouseRules(own_space=False)],
    "royal": [HouseRules(ace=ace, draw=draw) for ace in ("high", "low") for draw in (False, True)],
}


def rules_for(game, seed):
    """Three seeds in four have usual rules. The rest spread over all the others."""
    if seed % 4 < 3:
        return USUAL_RULES[game][seed // 4 % len(USUAL_RULES[game])]
    every = EVERY_RULE[game]
    return HouseRules(**every[seed // 4 * len(every) // (len(SEEDS) // 4)])


def find(game, seed, rules, numbering):
    return Record(game, *book(game).find_example(seed, rules, numbering), rules, numbering)


@cache
def example(game, seed):
    return find(game, seed, rules_for(game, seed), numbering_for(seed))


def usual_examples(game):
    return [example(game, seed) for seed in SEEDS if seed % 4 < 3]


def any_game(game, seed, rules):
    """What a user might print: careful moves mixed with random ones."""
    rng = Random(seed)
    numbering = numbering_for(seed)
    deal = GAMES[game].shuffle(rng, rules)
    state = GAMES[game].start(deal, rules, numbering)
    moves = []
    while state.turn:
        moves.append(strategy(game, rng.choice(["random", "careful"]))(state.view(), rng))
        state = state.play(moves[-1])[0]
    return Record(game, deal, tuple(moves), rules, numbering)
