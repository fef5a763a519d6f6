"""The example game of Royal: short, spread over the board, and with a reason for every move.

The seed picks the game's length, and so its winner, and the opening square. Each deal is then searched
among the moves that a careful player likes, for a game in which nobody slips until the loser's last chance.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pnp.engine.board import CENTRE, CORNERS, OTHER, SPACES, Numbering, Player, Space
from pnp.engine.game import Event, Move, replay, turns
from pnp.engine.house_rules import HouseRules
from pnp.engine.solver import Solver
from pnp.games.royal import careful
from pnp.games.royal.goal import Win
from pnp.games.royal.reasons import Why, purpose_of, reason_for
from pnp.games.royal.rules import ORDER, STRENGTH, Cards, Cover, Deal, EqualCover, Royal, hand_size
from pnp.rulebook.book import Example

LENGTHS = (9, 8)  # in moves; one page holds ten panels, and the better move takes one
MIN_LENGTH = 7  # where the hands are too large for those
OPENINGS = (CORNERS[0], CENTRE, *CORNERS[1:])
MAX_COVERS = 3  # with more, it would not look like tic-tac-toe
MAX_SEARCHED = 4000  # positions in all
MAX_POSITIONS = 60  # for each deal
FAVOURITES = 5  # the careful player's best moves, which are tried in any order
WIDTH = 2  # moves tried in each position


def find_example(seed: int, rules: HouseRules, numbering: Numbering) -> Example:
    rng = Random(f"royal/example/{seed}")
    length = LENGTHS[seed % len(LENGTHS)]
    opening = SPACES[OPENINGS[seed % len(OPENINGS)]]
    found = _search(length, opening, rules, rng) or _plainer_game(length, rules, rng)
    moves = tuple(replace(move, place=numbering[(move.place or 0) - 1]) for move in found.moves)
    return Example(found.deal, moves)


def _search(length: int, opening: Space, rules: HouseRules, rng: Random) -> Example | None:
    """A game that one clear mistake decides; or else the first that is sound."""
    second_best = None
    for deal, play in islice(_positions(length, opening, rules, rng), MAX_SEARCHED):
        if play.left or not play.is_complete():
            continue
        start = Royal.start(deal, rules)
        is_clear = _has_clear_mistake(start, play.moves)
        if (is_clear or not second_best) and _is_sound(start, play.moves):
            if is_clear:
                return Example(deal, play.moves)
            second_best = Example(deal, play.moves)
    return second_best


def _positions(length: int, opening: Space, rules: HouseRules, rng: Random) -> Iterator[tuple[Deal, "Play"]]:
    while True:
        deal = _shuffled(rules, rng), _shuffled(rules, rng)
        first = Play(Royal.start(deal, rules), length)
        yield deal, first
        openings = [move for move in _thrifty_moves(first.state) if move.place == opening]
        for play in islice(_explore(first, openings, rng), MAX_POSITIONS):
            yield deal, play


def _plainer_game(length: int, rules: HouseRules, rng: Random) -> Example:
    """Sensible play, until someone cannot stop a threat, or fails to. Large hands allow little else."""
    while True:
        deal = _shuffled(rules, rng), _shuffled(rules, rng)
        play = Play(Royal.start(deal, rules), length)
        while play.left > 2:
            after = next(_good_moves(play, _thrifty_moves(play.state), rng, must_force=False), None)
            if after is None:
                break
            play = after
        ending = _loss_and_win(play)
        if ending and len(ending.moves) >= MIN_LENGTH and ending.shows_covers:
            return Example(deal, ending.moves)


def _loss_and_win(play: "Play") -> "Play | None":
    """The likeliest move that lets the rival win, and that win."""
    for move in careful.ranked(play.state.view()):
        lost = play.then(move)
        if lost.state.turn and lost.state.winning_spaces(lost.state.turn):
            return lost.then(careful.ranked(lost.state.view())[0])
    return None


def _shuffled(rules: HouseRules, rng: Random) -> Cards:
    """The two best cards of the pile lie at the bottom, since lucky draws make for long games."""
    ranks = ORDER[rules.ace]
    suit = rng.sample(ranks, len(ranks))
    for card in sorted(suit[hand_size(rules) :], key=ranks.index)[-2:]:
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
        kinds = set(map(type, events))
        covers = self.covers
        threatened = self.threatened
        if Cover in kinds:
            covers |= {EqualCover if EqualCover in kinds else Cover}
        if self.left > 2 and state.winning_spaces(move.player):
            threatened |= {move.player}
        return Play(state, self.left - 1, (*self.moves, move), covers, threatened)

    @property
    def squares_needed(self) -> int:
        return len(self.moves) + self.left - MAX_COVERS - len({move.place for move in self.moves})

    @property
    def shows_covers(self) -> bool:
        """Each kind that the rules allow."""
        return len(self.covers) == (2 if self.state.rules.equal_covers else 1)

    def is_complete(self) -> bool:
        return self.state.winner is not None and self.shows_covers and self.squares_needed <= 0


def _explore(play: Play, moves: list[Move], rng: Random) -> Iterator[Play]:
    """Each position that is reached from one of `moves`, depth first."""
    for after in islice(_good_moves(play, moves, rng), WIDTH):
        yield after
        state = after.state
        if state.turn and after.left > 0 and (after.left > 3 or OTHER[state.turn] in after.threatened):
            yield from _explore(after, _thrifty_moves(state), rng)


def _good_moves(play: Play, moves: list[Move], rng: Random, must_force: bool = True) -> Iterator[Play]:
    """With `must_force`, the winner's last move but one leaves no defence."""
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
    moves = careful.ranked(state.view(), moves)
    if play.left > 3:  # always taking the careful player's first choice would tell one story over and over
        moves[:FAVOURITES] = rng.sample(moves[:FAVOURITES], len(moves[:FAVOURITES]))
    if EqualCover not in play.covers:
        moves.sort(key=lambda move: move.card != state.tops[(move.place or 0) - 1])
    for move in moves:
        after = play.then(move)
        if play.left > 2 and not _has_point(state, move, after.state):
            continue
        if play.left == 3 and must_force and not Solver(Win(player)).succeeds(after.state, 1):
            continue
        yield after


def _has_point(before: Royal, move: Move, after: Royal) -> bool:
    if after.turn is None or after.winning_spaces(after.turn):
        return False
    why = purpose_of(before, move, after).why
    # The tips warn against a low card in the centre.
    return why != Why.PLAIN and not (why == Why.LOW_CARD and move.place == SPACES[CENTRE])


def _thrifty_moves(state: Royal) -> list[Move]:
    """For each square, the lowest card that may go there, and the lowest that the rival cannot cover."""
    assert state.turn
    player = state.turn
    strength = STRENGTH[state.rules.ace]
    rival_best = strength[state.hand(OTHER[player])[-1]]
    lowest_safe = rival_best + 1 if state.rules.equal_covers else rival_best
    moves = []
    for space in state.numbering:
        cards = [card for card in state.hand(player) if state.takes(player, card, space)]
        safe = [card for card in cards if strength[card] >= lowest_safe]
        moves += [Move(player, card, space) for card in dict.fromkeys(cards[:1] + safe[:1])]
    return moves


def _has_clear_mistake(start: Royal, moves: tuple[Move, ...]) -> bool:
    """The loser's last chance was lost in a way that one sentence can explain."""
    reason = reason_for(replay(start, moves[:-4]), moves[-4], moves[-3])
    return bool(reason.spends or reason.fork or reason.leaves)


def _is_sound(start: Royal, moves: tuple[Move, ...]) -> bool:
    """No card that looked safe is covered by one drawn later, and nobody overlooks a win in two turns."""
    played = list(turns(start, moves))
    safe = set()
    for _, move, _, after in played:
        if move.place in safe:
            return False
        if move.place and not after.can_take(OTHER[move.player], move.place):
            safe.add(move.place)
    return not any(Solver(Win(move.player)).succeeds(before, 2) for before, move, *_ in played[-4::-1])
