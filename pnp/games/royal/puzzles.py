"""Royal's puzzles: the player to move wins within one, two or three turns, and no sooner."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from random import Random

from pnp.engine.board import OTHER, SEAT, Numbering, Space, completing_spaces, line_made, pattern
from pnp.engine.game import Move, replay
from pnp.engine.house_rules import HouseRules
from pnp.engine.puzzles import Candidate, Motif, Puzzle, pick_puzzles
from pnp.engine.solver import Solver
from pnp.games.royal.goal import Win
from pnp.games.royal.rules import HAND, STRENGTH, Deal, Royal, hand_size

# How many cards the player to move may hold, at each level.
CARDS = {1: (2, 3, 4), 2: (2, 3, 4), 3: (3,)}
PATIENCE = 70
QUIET_SHARE = {1: 0.0, 2: 0.8, 3: 0.4}  # of positions, in which the rival threatens nothing


class Works(StrEnum):
    """Why the answer works. `spaces` and `card` are the motif's."""

    COVERS = auto()  # completes the line on top of `card`, which no other card in hand can cover
    COVERS_EQUAL = auto()  # likewise, with a card of the same rank
    CHOOSES_LINE = auto()  # likewise, with a higher rank, where another line cannot be completed
    BLOCKS_AND_THREATENS = auto()  # stops the rival's win, and threatens to win on `spaces`
    TWO_THREATS = auto()  # threatens to win on each of `spaces`
    KEEPS_HIGH_CARD = auto()  # keeps `card`, the highest in hand, which ends the solution by covering
    TOO_HIGH_TO_COVER = auto()  # the rival holds no card that covers it; it threatens `spaces`, if any
    DRAWS_OUT_CARD = auto()  # threatens `spaces`, and every defence uses up `card`, the rival's highest
    THREATENS = auto()  # threatens `spaces`, and no answer holds
    PREPARES = auto()  # threatens nothing yet, but no answer stops what follows


class Fails(StrEnum):
    """Why the tempting move fails. `refutation[1]` is the rival's answer."""

    RIVAL_WINS = auto()  # the rival can force a line first; in the refutation, it is on `fail_spaces`
    NO_LINE = auto()  # level 1: it makes no line; `fail_spaces`, if any, would, but are too high to cover
    TOO_LOW = auto()  # the cards left in hand are too low for `fail_spaces`, which would complete a line
    COVERED = auto()  # the answer covers it
    BLOCKED = auto()  # the answer takes `fail_spaces`, which it threatened, with a card too high to cover
    LINE_BROKEN = auto()  # the answer covers another card, on `fail_spaces`, and so ends the threat
    TOO_SLOW = auto()  # after the answer there is no win in the turns that are left


def find_puzzles(seed: int, rules: HouseRules, numbering: Numbering, levels: Sequence[int]) -> list[Puzzle]:
    rules = rules.changed(draw=False)

    def search(level: int) -> Iterator[Candidate | None]:
        rng = Random(f"royal/puzzles/{seed}/{level}")
        while True:
            deal = Royal.shuffle(rng, rules)
            reached = _play_until(Royal.start(deal, rules, numbering), level, rng)
            yield _candidate(deal, *reached, level) if reached else None

    return pick_puzzles(levels, search, PATIENCE)


def _play_until(state: Royal, level: int, rng: Random) -> tuple[tuple[Move, ...], Royal] | None:
    """Random play in which nobody can win at once, except after the last move of a level 1 puzzle."""
    cards = rng.choice(CARDS[level])
    solver = rng.choice(("X", "O", "O"))
    # Under threat the answer is always a block, and such puzzles are so common that they crowd out the rest.
    quiet = rng.random() < QUIET_SHARE[level]
    moves = _use_up_extra_cards(state, rng)
    state = replay(state, moves)
    while (player := state.turn) and (player != solver or len(state.hands[SEAT[player]]) > cards):
        last = player != solver and len(state.hands[SEAT[OTHER[player]]]) == cards
        options = state.legal_moves()
        while options:
            move = options.pop(rng.randrange(len(options)))
            after = state.play(move)[0]
            if last and quiet and after.winning_spaces(player):
                continue
            if move.place and bool(after.winning_spaces(OTHER[player])) == (last and level == 1):
                break
        else:
            return None
        moves.append(move)
        state = after
    return (tuple(moves), state) if state.turn else None


def _use_up_extra_cards(state: Royal, rng: Random) -> list[Move]:
    """An opening that brings large hands down to the standard size.

    Random play would fill the board long before. So the extra cards go in rising order, on top of each other.
    """
    extra = hand_size(state.rules) - HAND
    if extra <= 0:
        return []
    strength = STRENGTH[state.rules.ace]
    waiting = [sorted(rng.sample(hand, extra), key=strength.__getitem__) for hand in state.hands]
    moves: list[Move] = []
    while (player := state.turn) and (cards := waiting[SEAT[player]]):
        options = [move for move in state.legal_moves() if move.card in cards]
        rng.shuffle(options)
        options.sort(
            key=lambda move: (state.tops[(move.place or 0) - 1] is None, cards.index(str(move.card)))
        )
        safe = (move for move in options if not state.play(move)[0].winning_spaces(OTHER[player]))
        move = next(safe, None)
        if move is None:
            break
        cards.remove(str(move.card))
        moves.append(move)
        state = state.play(move)[0]
    return moves


def _candidate(deal: Deal, moves: tuple[Move, ...], state: Royal, level: int) -> Candidate | None:
    assert state.turn
    solver = Solver(Win(state.turn))
    answer = None if solver.succeeds(state, level - 1) else solver.only_move(state, level)
    if answer is None:
        return None
    natural = solver.goal.natural_moves(state)
    if len(natural) == 1:
        return None
    tempting = next(move for move in natural if move != answer)
    solution = solver.solution(state, level)
    refutation = solver.refutation(state, tempting, level)
    works, spaces, card = _why_it_works(state, solution)
    fails, fail_spaces = _why_it_fails(state, refutation, level)
    motif = Motif(works, fails, spaces, card, fail_spaces)
    puzzle = Puzzle(deal, moves, state.rules, state.numbering, level, solution, refutation, motif)
    if level == 1:  # the win is always the obvious move, unless a second line distracts from it
        too_easy = len(completing_spaces(state.owners, state.numbering, state.turn)) == 1
    else:
        too_easy = natural[0] == answer
    return Candidate(puzzle, pattern(state.owners, state.numbering, state.turn), int(too_easy))


def _why_it_works(state: Royal, solution: tuple[Move, ...]) -> tuple[Works, tuple[Space, ...], str | None]:
    answer, last = solution[0], solution[-1]
    assert answer.place and last.place
    player = answer.player
    rival = OTHER[player]
    after = state.play(answer)[0]
    if after.winner:
        covered = state.tops[answer.place - 1]
        if covered == answer.card:
            return Works.COVERS_EQUAL, (), covered
        gaps = completing_spaces(state.owners, state.numbering, player)
        return Works.CHOOSES_LINE if len(gaps) > 1 else Works.COVERS, (), covered
    threats = tuple(after.winning_spaces(player))
    if threats and state.winning_spaces(rival):
        return Works.BLOCKS_AND_THREATENS, threats, None
    if len(threats) > 1:
        return Works.TWO_THREATS, threats, None
    defences = {move.card for move in after.legal_moves() if not after.play(move)[0].winning_spaces(player)}
    if threats and after.hand(rival) and defences == {after.hand(rival)[-1]}:
        return Works.DRAWS_OUT_CARD, threats, after.hand(rival)[-1]
    before_last = replay(state, solution[:-1])
    highest = state.hand(player)[-1]
    if last.card == highest and not before_last.takes(player, str(answer.card), last.place):
        return Works.KEEPS_HIGH_CARD, threats, highest
    if not after.can_take(rival, answer.place):
        return Works.TOO_HIGH_TO_COVER, threats, None
    return Works.THREATENS if threats else Works.PREPARES, threats, None


def _why_it_fails(state: Royal, refutation: tuple[Move, ...], level: int) -> tuple[Fails, tuple[Space, ...]]:
    tempting = refutation[0]
    player = tempting.player
    rival = OTHER[player]
    after = state.play(tempting)[0]
    end = replay(state, refutation)
    if end.winner == rival and Solver(Win(rival)).succeeds(after, max(level - 1, 1)):
        line = line_made(end.owners, state.numbering, rival, refutation[-1].place or 0)
        return Fails.RIVAL_WINS, line or ()
    if level == 1:
        gaps = completing_spaces(state.owners, state.numbering, player)
        return Fails.NO_LINE, tuple(gap for gap in gaps if not state.can_take(player, gap))
    gaps = completing_spaces(after.owners, state.numbering, player)
    threats = after.winning_spaces(player)
    if gaps and not threats:
        return Fails.TOO_LOW, gaps
    reply = refutation[1].place
    if reply == tempting.place:
        return Fails.COVERED, ()
    if reply and threats and not replay(state, refutation[:2]).winning_spaces(player):
        return Fails.BLOCKED if reply in threats else Fails.LINE_BROKEN, (reply,)
    return Fails.TOO_SLOW, ()
