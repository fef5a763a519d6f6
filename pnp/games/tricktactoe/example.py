"""The example game of TrickTacToe: every rule by the second trick of round 2, and a winner.

Both players are careful and are never steered; only the deal is. Round 1 is played, a card from a
trick that taught nothing is changed, and the change is kept if it loses no lesson.
"""

from random import Random
from typing import NamedTuple

from pnp.engine.board import PLAYERS, SEAT, SPACES, Numbering, line_made
from pnp.engine.game import Event, Move
from pnp.engine.house_rules import HouseRules
from pnp.games.tricktactoe import careful
from pnp.games.tricktactoe.rules import (
    DECK,
    HAND,
    Capture,
    ForcedEmpty,
    ForcedOffOwn,
    LeaderWinsTie,
    TiedOpening,
    TrickTacToe,
)
from pnp.rulebook.book import Example

ROUND = 2 * HAND  # cards
# Changes in a row that may gain nothing before a fresh shuffle is the better bet.
PATIENCE = 12
# Round 1 is dealt from this few numbers, so that ties and taken spaces come up four times as soon.
NUMBERS = 5


class Attempt(NamedTuple):
    deck: list[int]
    lessons: int
    idle: list[int]  # where in the deck the cards lie that taught nothing
    example: Example | None = None


def lessons_for(rules: HouseRules) -> set[type[Event]]:
    """What round 1 has to show. Tiles that stay, and the line, follow from its ending on a threat."""
    return {TiedOpening, LeaderWinsTie, ForcedEmpty, Capture, *(() if rules.own_space else (ForcedOffOwn,))}


def find_example(seed: int, rules: HouseRules, numbering: Numbering) -> Example:
    rng = Random(f"tricktactoe/{seed}")
    lessons = lessons_for(rules)

    def start(deck: list[int]) -> TrickTacToe:
        return TrickTacToe.start(TrickTacToe.deal_out(deck), rules, numbering)

    def fresh() -> list[int]:
        while True:
            numbers = rng.sample(SPACES, NUMBERS)
            dealt = rng.sample([card for card in DECK if card in numbers], ROUND)
            if _trick(start(dealt), rng)[0].leader is None:
                rest = list(DECK)
                for card in dealt:
                    rest.remove(card)
                return dealt + rest

    def play(deck: list[int]) -> Attempt:
        state = start(deck[: 2 * ROUND])
        opening: list[Move] = []
        shown: set[type[Event]] = set()
        idle: list[int] = []
        while state.round == 1:
            state, moves, events = _trick(state, rng)
            if (state.leader is None) != (not opening):  # the opening ties, but only once
                return Attempt(deck, 0, [])
            opening += moves
            new = (lessons - shown).intersection(map(type, events))
            shown |= new
            if not new:
                idle += [deck.index(int(m.card or 0), HAND * SEAT[m.player]) for m in moves[:2]]
        count = len(shown) + _line_in_reach(state)
        example = finish(deck, opening) if count > len(lessons) else None
        return Attempt(deck, count, idle, example)

    def finish(deck: list[int], opening: list[Move]) -> Example | None:
        for _ in range(20):
            state = start(deck[:ROUND] + sorted(deck[ROUND:], key=lambda _: rng.random()))
            for move in opening:
                state = state.play(move)[0]
            moves, tricks = list(opening), 0
            while state.turn and (tricks < 2 or state.round > 2):
                state, played, _ = _trick(state, rng)
                moves += played
                tricks += 1
            if state.result and state.result.winner:
                return Example(state.deal, tuple(moves))
        return None

    while True:
        best, tries = play(fresh()), 0
        while best.example is None and best.idle and tries < PATIENCE:
            deck, numbers = best.deck.copy(), set(best.deck[:ROUND])
            spare = [at for at in range(ROUND, len(DECK)) if deck[at] in numbers]
            out, into = rng.choice(best.idle), rng.choice(spare)
            deck[out], deck[into] = deck[into], deck[out]
            attempt = play(deck)
            tries = 0 if attempt.lessons > best.lessons else tries + 1
            if attempt.lessons >= best.lessons:
                best = attempt
        if best.example:
            return best.example


def _trick(state: TrickTacToe, rng: Random) -> tuple[TrickTacToe, list[Move], list[Event]]:
    moves: list[Move] = []
    history: list[Event] = []
    while len(moves) < 2 or state.won:
        moves.append(careful.choose(state.view(), rng))
        state, events = state.play(moves[-1])
        history += events
    return state, moves, history


def _line_in_reach(state: TrickTacToe) -> bool:
    empty = [space for space in SPACES if state.board[space - 1] is None]
    return any(line_made(state.board, state.numbering, player, at) for at in empty for player in PLAYERS)
