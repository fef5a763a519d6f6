"""The example game of TrickTacToe: every rule by the first line, and a turning point in the last round.

Each round is dealt at random from the cards that are left, and dealt again until its play is worth showing.
A game that is too short for all that shows what it can.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT, Numbering, completing_spaces
from pnp.engine.game import Event, Move
from pnp.engine.house_rules import STANDARD, HouseRules
from pnp.engine.solver import Solver, distinct_moves
from pnp.games.tricktactoe import careful
from pnp.games.tricktactoe.goal import NextLine
from pnp.games.tricktactoe.reasons import WhyCard, WhySpace, card_reason, space_reason
from pnp.games.tricktactoe.rules import (
    Capture,
    Deal,
    ForcedEmpty,
    ForcedOffOwn,
    Hands,
    KeptOwn,
    LeaderWinsTie,
    Scored,
    TrickTacToe,
    deck_for,
    hand_size,
)
from pnp.games.tricktactoe.tricks import Played, tricks_of
from pnp.games.tricktactoe.turning_points import alone, cards_at_risk, turning_point, waiting_lead
from pnp.rulebook.book import Example

MAX_PICTURED = 8  # tricks, up to the first line
LINE_TRICKS = 3  # that a line needs, and that seldom show another rule
MIN_DECISIONS = 2  # in round 1
MAX_NO_CHANGE = 1  # moves in a later round that name the player's own tile
STRONG = 6  # a lower lead is unlikely to win the space that it names
MAX_FIRST_DEALS = 1500  # before the search asks for one lesson less
USUAL_PATIENCE = 5  # times as many with the standard hand, where every lesson can be shown
MAX_REDEALS = 12  # of the round in which the first line comes
MAX_LATER_DEALS = 60  # of each round after that
MAX_ENDINGS = 6  # tries at the rest of the game
MAX_OPENINGS = 4  # before any ending with a winner will do
MAX_WAITING_CARDS = 4  # in a hand, when the last round is decided
MAX_TRICKS = 40  # tried in each first deal

DECISIONS = (WhySpace.STOPS_LINE, WhySpace.THREATENS, WhySpace.CENTRE, WhySpace.MORE_LINES)
UNEXPLAINED = (WhyCard.PLAIN, WhyCard.MISSES_LINE, WhyCard.GIVES_LINE, WhySpace.PLAIN, WhySpace.MISSES_LINE)


class Play(NamedTuple):
    """A game so far."""

    state: TrickTacToe
    deal: Deal  # of the rounds begun
    round_start: TrickTacToe
    earlier_moves: tuple[Move, ...] = ()
    moves: tuple[Move, ...] = ()  # of this round
    events: tuple[type[Event], ...] = ()
    decisions: int = 0  # times that one space was picked as better than another

    def then(self, move: Move) -> "Play":
        state, events = self.state.play(move)
        kinds = (*self.events, *map(type, events))
        moves = (*self.moves, move)
        return Play(state, self.deal, self.round_start, self.earlier_moves, moves, kinds, self.decisions)

    def with_round(self, hands: Hands) -> "Play":
        state = replace(self.state, hands=hands)
        return Play(state, (*self.deal, hands), state, self.earlier_moves + self.moves, (), self.events)

    @property
    def round_is_over(self) -> bool:
        return self.state.turn is None or self.state.round > len(self.deal)

    def tricks(self) -> list[Played]:
        """Of this round."""
        return list(tricks_of(self.round_start, self.moves))


class Lessons(NamedTuple):
    """The rules to show by the first line."""

    kinds: frozenset[type[Event]]
    needed: int  # how many of them

    def missing(self, play: Play) -> int:
        return self.needed - len(self.kinds.intersection(play.events))


def find_example(seed: int, rules: HouseRules, numbering: Numbering) -> Example:
    rng = Random(f"tricktactoe/game/{seed}")
    # Each round's hands are put in as it begins, so the engine's own deal is only a stand-in.
    start = TrickTacToe.start(TrickTacToe.shuffle(rng, rules), rules, numbering)
    kinds: set[type[Event]] = {LeaderWinsTie, ForcedEmpty, Capture}
    if not rules.own_space:
        kinds.add(ForcedOffOwn)
    most = min(len(kinds), rules.rounds * hand_size(rules) - LINE_TRICKS)
    has_room = rules.rounds > 1 and hand_size(rules) == hand_size(STANDARD)
    deals = MAX_FIRST_DEALS * (USUAL_PATIENCE if has_room else 1)
    every_opening = (
        opening
        for needed in range(most, -1, -1)
        for _ in range(deals)
        for opening in _openings(Play(start, (), start), Lessons(frozenset(kinds), needed), rng)
    )
    for tried, opening in enumerate(every_opening):
        is_worth_showing = _worth_showing if tried < MAX_OPENINGS else _is_no_draw
        if game := _to_the_end(opening, is_worth_showing, rng):
            return Example(game.deal, game.earlier_moves + game.moves)
    # No seed is known to get here. Any legal game will then do.
    game = Play(start, start.deal, start)
    while game.state.turn:
        game = game.then(careful.choose(game.state.view(), rng))
    return Example(game.deal, game.moves)


def _openings(blank: Play, lessons: Lessons, rng: Random) -> Iterator[Play]:
    """Ways to play one deal up to the first line.

    That line comes in round 2 where there is room for it, which shows that the tiles stay.
    """
    rules = blank.state.rules
    spare_tricks = MAX_PICTURED - hand_size(rules) if rules.rounds > 1 else 0
    if spare_tricks < 2:
        spare_tricks = 0
    first = blank.with_round(_first_deal(rules, rng))
    for play in islice(_explore(first, lessons, spare_tricks, rng), MAX_TRICKS):
        if not play.round_is_over:
            continue
        if not spare_tricks:
            if Scored in play.events and lessons.missing(play) <= 0:
                yield play
        elif _is_promising(play, lessons) and (found := _to_first_line(play, lessons, spare_tricks, rng)):
            yield found


def _explore(play: Play, lessons: Lessons, spare_tricks: int, rng: Random) -> Iterator[Play]:
    """Each position of round 1 from which the lessons can still be shown, depth first."""
    yield play
    if play.round_is_over:
        return
    tricks_left = min(len(play.state.hands[0]), MAX_PICTURED - len(play.moves) // 3)
    if tricks_left and lessons.missing(play) <= tricks_left + spare_tricks // 2:
        for after in _tricks(play, rng):
            if KeptOwn not in after.events and not (spare_tricks and Scored in after.events):
                yield from _explore(after, lessons, spare_tricks, rng)


def _is_promising(first_round: Play, lessons: Lessons) -> bool:
    """It had real choices, and leaves a line in reach and at most one lesson to show."""
    state = first_round.state
    if first_round.decisions < MIN_DECISIONS or lessons.missing(first_round) > 1:
        return False
    return any(completing_spaces(state.board, state.numbering, player) for player in PLAYERS)


def _first_deal(rules: HouseRules, rng: Random) -> Hands:
    """One that looks shuffled: many different numbers, and no three of a kind."""
    deck = list(deck_for(rules))
    different = min(hand_size(rules) + 1, 8)
    while True:
        x, o = _deal(deck, rules, rng)
        if len({*x, *o}) >= different and all(hand.count(card) < 3 for hand in (x, o) for card in hand):
            return x, o


def _to_first_line(first_round: Play, lessons: Lessons, tricks: int, rng: Random) -> Play | None:
    for play in islice(_redeals(first_round, rng), MAX_REDEALS):
        for _ in range(tricks):
            if not play.round_is_over:
                play = next(_tricks(play, rng))
        shows_all = Scored in play.events and lessons.missing(play) <= 0 and KeptOwn not in play.events
        if shows_all and turning_point(play.tricks()):
            return play
    return None


def _to_the_end(opening: Play, will_do: Callable[[Play], bool], rng: Random) -> Play | None:
    """The later rounds, each dealt until its play will do."""
    later_rounds = len(opening.state.deal) - len(opening.deal)
    for _ in range(MAX_ENDINGS if later_rounds > 1 else 1):
        play: Play | None = opening
        while play and play.state.turn:
            starts = islice(_redeals(play, rng), MAX_LATER_DEALS)
            play = next(filter(will_do, (_play_round(start, rng) for start in starts)), None)
        if play:
            return play
    return None


def _worth_showing(play: Play) -> bool:
    """Both win tricks, and the score stays close. The last round is won by holding a card back."""
    start = play.round_start
    x, o = play.state.score
    has_line = play.state.score != start.score
    if len({move.player for move in play.moves if move.place}) < len(PLAYERS):
        return False
    tricks = play.tricks()
    if sum(KeptOwn in trick.events for trick in tricks) > MAX_NO_CHANGE:
        return False
    if start.is_last_round:
        return has_line and x != o and waiting_lead(tricks) is not None
    if start.round == len(start.deal) - 1:
        return x == o
    return abs(x - o) <= 1


def _is_no_draw(play: Play) -> bool:
    result = play.state.result
    return result is None or result.winner is not None


def _redeals(play: Play, rng: Random) -> Iterator[Play]:
    rules = play.state.rules
    deck = list(deck_for(rules))
    for x, o in play.deal:
        for card in x + o:
            deck.remove(card)
    while True:
        yield play.with_round(_deal(deck, rules, rng))


def _deal(deck: list[int], rules: HouseRules, rng: Random) -> Hands:
    return TrickTacToe.deal_out(rng.sample(deck, len(PLAYERS) * hand_size(rules)), rules)[0]


def _play_round(play: Play, rng: Random) -> Play:
    while not play.round_is_over:
        ending = _patient_ending(play.state) if play.state.is_last_round else ()
        for move in ending:
            play = play.then(move)
        if not ending:
            play = next(_tricks(play, rng))
    return play


def _patient_ending(state: TrickTacToe) -> tuple[Move, ...]:
    """The rest of the round against the best defence, if the leader can force a line only by waiting."""
    player = state.turn
    assert player
    cards = len(state.hands[0])
    at_risk = cards_at_risk(state) if 1 < cards <= MAX_WAITING_CARDS else []
    solver = Solver(NextLine(player))
    state = alone(state)
    if not at_risk or solver.works(state, Move(player, at_risk[0]), cards):
        return ()
    return solver.solution(state, cards) if solver.succeeds(state, cards) else ()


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
