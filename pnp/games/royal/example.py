"""The example game of Royal: X makes the beginner's opening, then both play carefully."""

from random import Random

from msgspec.structs import replace

from pnp.engine.board import CENTRE, OTHER, SEAT, Numbering
from pnp.engine.game import Event, Move, turns
from pnp.engine.house_rules import HouseRules
from pnp.games.royal import careful
from pnp.games.royal.rules import HAND, STRENGTH, Cover, EqualCover, Royal
from pnp.rulebook.book import Example

MAX_MOVES = 10  # what one page holds
LOW = 4  # the strengths below this are "low cards"
LESSONS = {"low_centre", "cover", "equal", "safe", "block"}


def lessons_of(before: Royal, move: Move, events: list[Event], after: Royal) -> set[str]:
    """What a move that does not end the game teaches."""
    if move.place is None or after.turn is None:
        return set()
    rival, kinds = OTHER[move.player], set(map(type, events))
    covers = any(after.takes(rival, card, move.place) for card in after.hands[SEAT[rival]])
    low = STRENGTH[after.rules.ace][str(move.card)] < LOW
    shown = {
        "low_centre": low and covers and move.place == after.numbering[CENTRE] and Cover not in kinds,
        "cover": Cover in kinds and EqualCover not in kinds,
        "equal": EqualCover in kinds,
        "safe": not covers and bool(after.hands[SEAT[rival]]),
        "block": bool(before.winning_spaces(rival)) and not after.winning_spaces(rival),
    }
    return {lesson for lesson, happened in shown.items() if happened}


def find_example(seed: int, rules: HouseRules, numbering: Numbering) -> Example:
    rng = Random(f"royal/{seed}")
    strength = STRENGTH[rules.ace].__getitem__
    while True:
        x, o = Royal.shuffle(rng)
        # Careful players who count on drawing go on covering each other for twenty moves. So the
        # game is played from the first hands alone, and the cards drawn meanwhile are the lowest.
        deal = (*x[:HAND], *sorted(x[HAND:], key=strength)), (*o[:HAND], *sorted(o[HAND:], key=strength))
        state = Royal.start(deal, replace(rules, draw=False), numbering)
        moves = [Move("X", min(x[:HAND], key=strength), numbering[CENTRE])]
        while (state := state.play(moves[-1])[0]).turn and len(moves) < MAX_MOVES:
            moves.append(careful.choose(state.view(), rng))
        if state.winner and moves[1].place == moves[0].place:
            played = list(turns(Royal.start(deal, rules, numbering), moves))
            shown = set().union(*(lessons_of(*turn) for turn in played))
            if shown == LESSONS and not any(_blunder(before, after) for before, *_, after in played):
                return Example(deal, tuple(moves))


def _blunder(before: Royal, after: Royal) -> bool:
    """The move passed up a win, or allowed one that another move would have stopped."""
    if before.turn is None or after.turn is None:
        return False
    if before.winning_spaces(before.turn):
        return True
    rival = after.turn
    return bool(after.winning_spaces(rival)) and not all(
        before.play(move)[0].winning_spaces(rival) for move in before.legal_moves()
    )
