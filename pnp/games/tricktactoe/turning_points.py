"""The leads on which a round of TrickTacToe turned, proved with both hands face up."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import OTHER, SEAT, Player, Space, completing_spaces
from pnp.engine.game import Move
from pnp.engine.solver import Solver
from pnp.games.tricktactoe.goal import NextLine
from pnp.games.tricktactoe.reasons import Gain, best_offer
from pnp.games.tricktactoe.rules import Scored, TrickTacToe
from pnp.games.tricktactoe.tricks import Played

MAX_CARDS = 5  # in a hand; with more, solving the round takes too long for a build


class Turn(StrEnum):
    """What the leader did. `other`, `space` and `answer` are the turning point's."""

    # The rival answers with a line on `space`. After the lead `other`, the rival could force none this round.
    HANDS_OVER = auto()
    # Likewise, but the hands are too large to solve: `other` is only known to be safe for this trick.
    RISKS = auto()
    # Holds back `other`, which names `space`, and can then force a line. Led now, it would lose to `answer`,
    # and the rival could stop every line.
    WAITS = auto()


class TurningPoint(Struct, frozen=True):
    turn: Turn
    round: int
    trick: int
    player: Player  # who led
    other: int  # the card that was not led
    space: Space
    answer: int  # the rival's


def turning_points(rounds: Sequence[Sequence[Played]], pictured: int) -> list[TurningPoint]:
    """Those of the first `pictured` rounds, and one of a later round: the deciding round's, if it has one."""
    deciding = deciding_round([trick for tricks in rounds for trick in tricks])
    later = list(reversed(rounds[pictured:]))
    later.sort(key=lambda tricks: tricks[0].before.round != deciding)
    found = [turning_point(tricks) for tricks in rounds[:pictured]]
    found.append(next(filter(None, map(turning_point, later)), None))
    return [point for point in found if point]


def deciding_round(tricks: Sequence[Played]) -> int | None:
    """The one whose line put the winner ahead for good."""
    result = tricks[-1].after.result if tricks else None
    if result is None or result.winner is None:
        return None
    level = [trick.before.round for trick in tricks if trick.before.score[0] == trick.before.score[1]]
    return level[-1]


def turning_point(tricks: Sequence[Played]) -> TurningPoint | None:
    """The lead that brought about the line with which these tricks of one round end."""
    if Scored not in tricks[-1].events:
        return None
    return waiting_lead(tricks) or _hands_over(tricks[-1])


def waiting_lead(tricks: Sequence[Played]) -> TurningPoint | None:
    """The last lead with which the round's scorer held back the card that made the line."""
    waited = (_waits(trick, tricks[-1]) for trick in reversed(tricks[:-1]))
    return next(filter(None, waited), None)


def alone(state: TrickTacToe) -> TrickTacToe:
    """The round as a game of its own, whose states are quicker to look up."""
    return replace(state, deal=(state.hands,), round=1)


def cards_at_risk(state: TrickTacToe) -> list[int]:
    """The leader's cards that name a space for a line, and that the rival can beat."""
    player = state.leader
    if player is None or len(state.hands[SEAT[player]]) > MAX_CARDS:
        return []
    wanted = completing_spaces(state.board, state.numbering, player)
    best = max(state.hands[SEAT[OTHER[player]]])
    return [card for card in wanted if card in state.hands[SEAT[player]] and card < best]


def _waits(trick: Played, last: Played) -> TurningPoint | None:
    player, space, lead = trick.before.leader, last.space, trick.moves[0]
    if player is None or player != last.winner or space not in cards_at_risk(trick.before):
        return None
    if lead.card == space or last.cards[SEAT[player]] != space:
        return None
    state = alone(trick.before)
    solver = Solver(NextLine(player))
    cards = len(state.hands[SEAT[player]])
    if not solver.works(state, lead, cards):
        return None
    led_early = state.play(Move(player, space))[0]
    for answer in sorted(state.hands[SEAT[OTHER[player]]]):
        if answer > space and not solver.works(led_early, Move(OTHER[player], answer), cards - 1):
            return TurningPoint(Turn.WAITS, trick.before.round, trick.number, player, space, space, answer)
    return None


def _hands_over(trick: Played) -> TurningPoint | None:
    state, player = trick.before, trick.before.leader
    if player is None or player == trick.winner or trick.space is None:
        return None
    rival = OTHER[player]
    hand, answers = state.hands[SEAT[player]], state.hands[SEAT[rival]]

    def is_safe(lead: int) -> bool:
        winners = (card for card in answers if card > lead)
        return all(best_offer(state, rival, lead, card)[1] != Gain.LINE for card in winners)

    others = [card for card in sorted(set(hand), reverse=True) if is_safe(card)]
    turn = Turn.RISKS
    if len(hand) <= MAX_CARDS:
        solver = Solver(NextLine(rival))
        holding = (card for card in others if not solver.works(alone(state), Move(player, card), len(hand)))
        other = next(holding, None)
        turn = Turn.HANDS_OVER
    else:
        other = next(iter(others), None)
    if other is None:
        return None
    answer = trick.cards[SEAT[rival]] or 0
    return TurningPoint(turn, state.round, trick.number, player, other, trick.space, answer)
