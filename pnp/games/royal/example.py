"""The example game of Royal: short, spread over the board, and with a reason for every move.

The seed picks the game's length, and so its winner, and the opening square. Each deal is then searched
among the moves that a careful player likes, for a game in which nobody slips until the loser's last chance.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pnp.engine.board import CENTRE, CORNERS, OTHER, SPACES, Numbering, Player
from pnp.engine.game import Event, Move, turns
from pnp.engine.house_rules import HouseRules
from pnp.engine.solver import Solver
from pnp.games.royal import careful
from pnp.games.royal.goal import Win
from pnp.games.royal.reasons import Why, purpose_of
from pnp.games.royal.rules import HAND, ORDER, STRENGTH, Cards, Cover, EqualCover, Royal
from pnp.rulebook.book import Example

LENGTHS = (8, 9, 10)  # in moves; one page holds ten
OPENINGS = (CORNERS[0], CENTRE, *CORNERS[1:])
MIN_SQUARES = 6
MAX_DEALS = 300
MAX_POSITIONS = 60  # for each deal
FAVOURITES = 5  # the careful player's best moves, which are tried in any order
WIDTH = 2  # moves tried in each position
# The search sees only the order of the ranks, so a seed that finds a game does so whether the Ace is high
# or low. This one is tested, with and without `draw`.
SURE_SEED = 1


def find_example(seed: int, rules: HouseRules, numbering: Numbering) -> Example:
    found = _search(seed, rules) or _search(SURE_SEED, rules)
    assert found
    moves = tuple(replace(move, place=numbering[(move.place or 0) - 1]) for move in found.moves)
    return Example(found.deal, moves)


def _search(seed: int, rules: HouseRules) -> Example | None:
    rng = Random(f"royal/{seed}")
    length, opening = LENGTHS[seed % len(LENGTHS)], SPACES[OPENINGS[seed % len(OPENINGS)]]
    ranks = ORDER[rules.ace]
    for _ in range(MAX_DEALS):
        deal = _shuffled(ranks, rng), _shuffled(ranks, rng)
        start = Royal.start(deal, rules)
        openings = [move for move in _thrifty_moves(start) if move.place == opening]
        for play in islice(_explore(Play(start, length), openings, rng), MAX_POSITIONS):
            if play.left == 0 and play.is_complete() and _is_sound(start, play.moves):
                return Example(deal, play.moves)
    return None


def _shuffled(ranks: Cards, rng: Random) -> Cards:
    """The two best cards of the pile lie at the bottom, since lucky draws make for long games."""
    suit = rng.sample(ranks, len(ranks))
    for card in sorted(suit[HAND:], key=ranks.index)[-2:]:
        suit.remove(card)
        suit.append(card)
    return tuple(suit)


class Play(NamedTuple):
    """A game so far, on its way to a win in `left` more moves."""

    state: Royal
    left: int
    moves: tuple[Move, ...] = ()
    covers: frozenset[type[Event]] = frozenset()  # the kinds shown
    threatened: frozenset[Player] = frozenset()  # who has made a threat

    def then(self, move: Move) -> "Play":
        state, events = self.state.play(move)
        kinds, covers, threatened = set(map(type, events)), self.covers, self.threatened
        if Cover in kinds:
            covers |= {EqualCover if EqualCover in kinds else Cover}
        if self.left > 2 and state.winning_spaces(move.player):
            threatened |= {move.player}
        return Play(state, self.left - 1, (*self.moves, move), covers, threatened)

    @property
    def squares_needed(self) -> int:
        return MIN_SQUARES - len({move.place for move in self.moves})

    def is_complete(self) -> bool:
        return self.state.winner is not None and len(self.covers) == 2 and self.squares_needed <= 0


def _explore(play: Play, moves: list[Move], rng: Random) -> Iterator[Play]:
    """Each position that is reached from one of `moves`, depth first."""
    for after in islice(_good_moves(play, moves, rng), WIDTH):
        yield after
        state = after.state
        if state.turn and after.left > 0 and (after.left > 3 or OTHER[state.turn] in after.threatened):
            yield from _explore(after, _thrifty_moves(state), rng)


def _good_moves(play: Play, moves: list[Move], rng: Random) -> Iterator[Play]:
    state = play.state
    assert state.turn
    player, rival = state.turn, OTHER[state.turn]
    if play.left == 1:
        moves = [move for move in moves if move.place in state.winning_spaces(player)]
    elif play.left == 2:  # the game is lost, so the loser can only get in the way
        moves = [move for move in moves if move.place in state.winning_spaces(rival)]
    elif play.squares_needed >= play.left - 1:  # the last two moves are likely to be on one square
        moves = [move for move in moves if move.place and state.tops[move.place - 1] is None]
    rng.shuffle(moves)
    moves = careful.ranked(replace(state.view(), moves=moves))
    if play.left > 3:  # always taking the careful player's first choice would tell one story over and over
        moves[:FAVOURITES] = rng.sample(moves[:FAVOURITES], len(moves[:FAVOURITES]))
    if EqualCover not in play.covers:
        moves.sort(key=lambda move: move.card != state.tops[(move.place or 0) - 1])
    for move in moves:
        after = play.then(move)
        if play.left <= 2 or _has_point(state, move, after):
            yield after


def _has_point(before: Royal, move: Move, play: Play) -> bool:
    after = play.state
    if after.turn is None or after.winning_spaces(after.turn):
        return False
    if play.left == 2 and not Solver(Win(move.player)).succeeds(after, 1):
        return False
    why = purpose_of(before, move, after).why
    # The tips warn against a low card in the centre.
    return why != Why.PLAIN and not (why == Why.LOW_CARD and move.place == SPACES[CENTRE])


def _thrifty_moves(state: Royal) -> list[Move]:
    """For each square, the lowest card that may go there, and the lowest that the rival cannot cover."""
    assert state.turn
    player, strength = state.turn, STRENGTH[state.rules.ace]
    rival_best = strength[state.hand(OTHER[player])[-1]]
    moves = []
    for space in state.numbering:
        cards = [card for card in state.hand(player) if state.takes(player, card, space)]
        safe = [card for card in cards if strength[card] > rival_best]
        moves += [Move(player, card, space) for card in dict.fromkeys(cards[:1] + safe[:1])]
    return moves


def _is_sound(start: Royal, moves: tuple[Move, ...]) -> bool:
    """No card that looked safe is covered by one drawn later, and nobody overlooks a win in two turns."""
    played, safe = list(turns(start, moves)), set()
    for _, move, _, after in played:
        if move.place in safe:
            return False
        if move.place and not after.can_take(OTHER[move.player], move.place):
            safe.add(move.place)
    return not any(Solver(Win(move.player)).succeeds(before, 2) for before, move, *_ in played[-4::-1])
