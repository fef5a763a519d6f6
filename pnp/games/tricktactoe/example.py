"""The example game of TrickTacToe: every rule by the first line, and a reason for every move.

Each round is dealt at random from the cards that are left, and dealt again until its play is worth showing.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT, Numbering, completing_spaces
from pnp.engine.game import Event, Move
from pnp.engine.house_rules import HouseRules
from pnp.engine.solver import distinct_moves
from pnp.games.tricktactoe import careful
from pnp.games.tricktactoe.reasons import WhyCard, WhySpace, card_reason, space_reason
from pnp.games.tricktactoe.rules import (
    DECK,
    HAND,
    ROUNDS,
    Capture,
    Deal,
    ForcedEmpty,
    ForcedOffOwn,
    Hands,
    KeptOwn,
    LeaderWinsTie,
    Scored,
    TrickTacToe,
)
from pnp.rulebook.book import Example

MAX_PICTURED = 8  # tricks, up to the first line
MIN_NUMBERS = 7  # different ones in the first deal
MIN_DECISIONS = 2  # in round 1
MAX_NO_CHANGE = 2  # moves in the whole game that name the player's own tile
STRONG = 6  # a lower lead is unlikely to win the space that it names
MAX_FIRST_DEALS = 2000
MAX_REDEALS = 12  # of each later round
MAX_TRICKS = 40  # tried in each first deal

DECISIONS = (WhySpace.STOPS_LINE, WhySpace.THREATENS, WhySpace.CENTRE, WhySpace.MORE_LINES)
UNEXPLAINED = (WhyCard.PLAIN, WhyCard.MISSES_LINE, WhyCard.GIVES_LINE, WhySpace.PLAIN, WhySpace.MISSES_LINE)


class Play(NamedTuple):
    """A game so far."""

    state: TrickTacToe
    deal: Deal  # of the rounds begun
    moves: tuple[Move, ...] = ()
    events: tuple[type[Event], ...] = ()
    decisions: int = 0  # times that one space was picked as better than another

    def then(self, move: Move) -> "Play":
        state, events = self.state.play(move)
        kinds = (*self.events, *map(type, events))
        return Play(state, self.deal, (*self.moves, move), kinds, self.decisions)

    @property
    def round_is_over(self) -> bool:
        return self.state.turn is None or self.state.round > len(self.deal)


def lessons_for(rules: HouseRules) -> set[type[Event]]:
    """What has to be shown by the first line. Tiles that stay follow from that line's coming in round 2."""
    return {LeaderWinsTie, ForcedEmpty, Capture, *(() if rules.own_space else (ForcedOffOwn,))}


def find_example(seed: int, rules: HouseRules, numbering: Numbering) -> Example:
    rng = Random(f"tricktactoe/{seed}")
    # Each round's hands are put in as it begins, so the engine's own deal is only a stand-in.
    blank = Play(TrickTacToe.start(TrickTacToe.shuffle(rng), rules, numbering), ())
    for _ in range(MAX_FIRST_DEALS):
        for first_round in _first_rounds(blank, rng):
            opening = _to_first_line(first_round, rng)
            if game := opening and _to_the_end(opening, rng):
                return Example(game.deal, game.moves)
    # About one deal in a hundred succeeds, so no seed is known to get here. Any legal game will then do.
    game = blank
    while game.state.turn:
        game = game.then(careful.choose(game.state.view(), rng))
    return Example(game.state.deal, game.moves)


def _first_rounds(blank: Play, rng: Random) -> Iterator[Play]:
    """Ways to play one deal that leave a line in reach, and at most one lesson to show."""
    hands = _deal(list(DECK), rng)
    while not _looks_dealt(hands):
        hands = _deal(list(DECK), rng)
    lessons = lessons_for(blank.state.rules)

    def explore(play: Play) -> Iterator[Play]:
        yield play
        tricks_left = 0 if play.round_is_over else len(play.state.hands[0])
        if tricks_left and len(lessons.difference(play.events)) <= tricks_left + 1:
            for after in _tricks(play, rng):
                if KeptOwn not in after.events and Scored not in after.events:
                    yield from explore(after)

    for play in islice(explore(_begin_round(blank, hands)), MAX_TRICKS):
        if play.round_is_over and play.decisions >= MIN_DECISIONS and len(lessons - {*play.events}) <= 1:
            state = play.state
            if any(completing_spaces(state.board, state.numbering, player) for player in PLAYERS):
                yield play


def _looks_dealt(hands: Hands) -> bool:
    three_of_a_kind = any(hand.count(card) >= 3 for hand in hands for card in hand)
    return len({*hands[0], *hands[1]}) >= MIN_NUMBERS and not three_of_a_kind


def _to_first_line(first_round: Play, rng: Random) -> Play | None:
    lessons = lessons_for(first_round.state.rules)
    for play in _redeals(first_round, rng):
        for _ in range(MAX_PICTURED - HAND):
            if not play.round_is_over:
                play = next(_tricks(play, rng))
        if play.round_is_over and lessons.issubset(play.events) and KeptOwn not in play.events:
            return play
    return None


def _to_the_end(play: Play, rng: Random) -> Play | None:
    for _ in range(len(play.deal), ROUNDS):
        rounds = (_play_round(start, rng) for start in _redeals(play, rng))
        found = next(filter(_worth_showing, rounds), None)
        if found is None:
            return None
        play = found
    return play


def _worth_showing(play: Play) -> bool:
    """Few moves change nothing, both score before the last round, and the game is not drawn."""
    state, rounds = play.state, len(play.deal)
    if play.events.count(KeptOwn) > MAX_NO_CHANGE:
        return False
    if rounds >= ROUNDS - 1 and 0 in state.score:
        return False
    return state.result is None or state.result.winner is not None


def _redeals(play: Play, rng: Random) -> Iterator[Play]:
    deck = list(DECK)
    for x, o in play.deal:
        for card in x + o:
            deck.remove(card)
    for _ in range(MAX_REDEALS):
        yield _begin_round(play, _deal(deck, rng))


def _deal(deck: list[int], rng: Random) -> Hands:
    return TrickTacToe.deal_out(rng.sample(deck, 2 * HAND))[0]


def _begin_round(play: Play, hands: Hands) -> Play:
    return play._replace(state=replace(play.state, hands=hands), deal=(*play.deal, hands))


def _play_round(play: Play, rng: Random) -> Play:
    while not play.round_is_over:
        play = next(_tricks(play, rng))
    return play


def _tricks(play: Play, rng: Random) -> Iterator[Play]:
    """The sensible ways to play the next trick. After the opening trick there is always one."""
    for lead in _leads(play.state, rng):
        led = play.then(lead)
        opening = play.state.leader is None
        for answer in _leads(led.state, rng) if opening else [_careful_move(led.state, rng)]:
            if opening and answer.card == lead.card:
                continue
            won = led.then(answer)
            placing = _careful_move(won.state, rng)
            if space_reason(won.state, placing).why in DECISIONS:
                yield won.then(placing)._replace(decisions=play.decisions + 1)
            elif not opening:
                yield won.then(placing)


def _leads(state: TrickTacToe, rng: Random) -> Iterator[Move]:
    """The highest card, a strong one that names a wanted space, or the lowest while that is safe."""
    assert state.turn
    moves, highest = distinct_moves(state), max(state.hands[SEAT[state.turn]])
    dangers = completing_spaces(state.board, state.numbering, OTHER[state.turn])
    can_spare_trick = state.leader is not None and not dangers
    rng.shuffle(moves)
    for move in moves:
        card, why = int(move.card or 0), card_reason(state, move).why
        strong = card == highest or (
            why == WhyCard.LEADS_FOR_SPACE and card >= STRONG and card not in dangers
        )
        if strong or (why == WhyCard.LEADS_LOW and can_spare_trick):
            yield move


def _careful_move(state: TrickTacToe, rng: Random) -> Move:
    """The careful player's answer or tile; or, where that has no simple reason, one that has."""
    reason = space_reason if state.won else card_reason
    moves = [careful.choose(state.view(), rng), *state.legal_moves()]
    return next(move for move in moves if reason(state, move).why not in UNEXPLAINED)
