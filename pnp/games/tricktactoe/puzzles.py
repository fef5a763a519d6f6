"""TrickTacToe's puzzles: the player to lead makes the next line, before the hands run out."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from random import Random

from pnp.engine.board import OTHER, SEAT, Numbering, Space, completing_spaces, pattern
from pnp.engine.game import Move, turns
from pnp.engine.house_rules import HouseRules
from pnp.engine.puzzles import Candidate, Motif, Puzzle, pick_puzzles
from pnp.engine.solver import Solver
from pnp.games.tricktactoe import careful
from pnp.games.tricktactoe.goal import NextLine
from pnp.games.tricktactoe.reasons import threats_of
from pnp.games.tricktactoe.rules import Capture, ForcedEmpty, Scored, TrickTacToe, hand_size

CARDS = {1: 2, 2: 3, 3: 4}  # in each hand, at each level
PATIENCE = 60


class Works(StrEnum):
    """Why the lead works. `spaces` and `card` are the motif's. "Later" means in the solution's last trick."""

    SCORES_AT_ONCE = auto()  # every answer loses the trick, and leaves a line to be made
    CLEARS_EMPTY_SPACE = auto()  # the trick fills `spaces`, which would later come before the capture
    GIVES_LEAD_AWAY = auto()  # every answer wins the trick, so the rival has to lead
    KEEPS_NAMING_CARD = auto()  # keeps `card`, which later names the space that completes the line
    WINS_TRICK = auto()  # every answer loses the trick, so the player leads again
    SAVES_CARD = auto()  # keeps `card`, which later wins the trick that makes the line


class Fails(StrEnum):
    """What happens in the refutation. `refutation[1]` is the rival's answer."""

    RIVAL_SCORES = auto()  # the rival makes a line first, on `fail_spaces`
    FORCED_EMPTY = auto()  # `fail_spaces` is the capture that makes a line, then the empty space taken
    BLOCKED = auto()  # the rival takes `fail_spaces`, where the player threatened a line
    LOSES_TRICK = auto()  # the answer wins the trick, and the hands run out with no line
    RUNS_OUT = auto()  # the lead wins its trick, but the hands run out with no line


def find_puzzles(seed: int, rules: HouseRules, numbering: Numbering, levels: Sequence[int]) -> list[Puzzle]:
    def search(level: int) -> Iterator[Candidate | None]:
        rng = Random(f"tricktactoe/puzzles/{seed}/{level}")
        most_tiles = rules.rounds * hand_size(rules) - CARDS[level]
        # Nobody leads before a trick has been won.
        while most_tiles > 0:
            state = TrickTacToe.start(TrickTacToe.shuffle(rng, rules), rules, numbering)
            moves: list[Move] = []
            while state.turn:
                leads = state.leader and not state.lead and not state.won
                if leads and len(state.hands[0]) == CARDS[level] and _worth_solving(state, most_tiles):
                    yield _candidate(tuple(moves), state, level)
                moves.append(_sensible_move(state, rng))
                state = state.play(moves[-1])[0]
            yield None

    return pick_puzzles(levels, search, PATIENCE)


def _sensible_move(state: TrickTacToe, rng: Random) -> Move:
    """Any lead, since the careful one is slow to find; but no answer or tile passes up a line."""
    if state.won or (state.lead and state.leader):
        return careful.choose(state.view(), rng)
    return rng.choice(state.legal_moves())


def _worth_solving(state: TrickTacToe, most_tiles: int) -> bool:
    """The leader has a choice of cards. Both have a start on the board, if the game is long enough."""
    assert state.turn
    has_tiles = state.board.count(state.turn) >= 2 and OTHER[state.turn] in state.board
    return (has_tiles or most_tiles < 3) and len(set(state.hands[SEAT[state.turn]])) > 1


def _candidate(moves: tuple[Move, ...], state: TrickTacToe, level: int) -> Candidate | None:
    assert state.turn
    solver = Solver(NextLine(state.turn))
    cards = CARDS[level]
    answer = solver.only_move(state, cards)
    if answer is None:
        return None
    natural = solver.goal.natural_moves(state)
    tempting = next(move for move in natural if move != answer)
    solution = solver.solution(state, cards)
    refutation = solver.refutation(state, tempting, cards)
    works, spaces, card = _why_it_works(state, solution)
    fails, fail_spaces = _why_it_fails(state, refutation)
    motif = Motif(works, fails, spaces, card, fail_spaces)
    puzzle = Puzzle(state.deal, moves, state.rules, state.numbering, level, solution, refutation, motif)
    tricks = sum(move.place is not None for move in solution)
    flaws = [natural[0] == answer, tricks < level, tricks == 1 and level > 1]
    return Candidate(puzzle, pattern(state.board, state.numbering, state.turn), sum(flaws))


def _why_it_works(
    state: TrickTacToe, solution: tuple[Move, ...]
) -> tuple[Works, tuple[Space, ...], int | None]:
    if len(solution) == 3:
        return Works.SCORES_AT_ONCE, (), None
    player = solution[0].player
    lead = int(solution[0].card or 0)
    filled = solution[2].place or 0
    answers = state.hands[SEAT[OTHER[player]]]
    before_last, last, events, _ = list(turns(state, solution))[-1]
    kept = before_last.won[SEAT[player]]
    in_the_way = filled in before_last.won and filled != last.place and state.board[filled - 1] is None
    if in_the_way and Capture in map(type, events):
        return Works.CLEARS_EMPTY_SPACE, (filled,), None
    if lead < min(answers):
        return Works.GIVES_LEAD_AWAY, (), None
    if kept == last.place and kept != lead:
        return Works.KEEPS_NAMING_CARD, (kept,), kept
    if lead >= max(answers):
        return Works.WINS_TRICK, (), None
    return Works.SAVES_CARD, (), kept


def _why_it_fails(state: TrickTacToe, refutation: Iterable[Move]) -> tuple[Fails, tuple[Space, ...]]:
    assert state.turn
    player, numbering = state.turn, state.numbering
    placings = [(before, move, events) for before, move, events, _ in turns(state, refutation) if move.place]
    for event in placings[-1][2]:
        if isinstance(event, Scored):
            return Fails.RIVAL_SCORES, event.line
    for before, move, events in placings:
        assert move.place
        if move.player != player and move.place in threats_of(before.board, numbering, player):
            return Fails.BLOCKED, (move.place,)
        spared = next((event.spared for event in events if isinstance(event, ForcedEmpty)), None)
        if spared and move.player == player and spared in completing_spaces(before.board, numbering, player):
            return Fails.FORCED_EMPTY, (spared, move.place)
    return Fails.RUNS_OUT if placings[0][1].player == player else Fails.LOSES_TRICK, ()
