"""Why a move of Royal was played, or why it should not have been, judged with both hands face up."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import CENTRE, CORNERS, OTHER, Space, line_made
from pnp.engine.game import Move
from pnp.engine.solver import Solver
from pnp.games.royal.goal import Win
from pnp.games.royal.rules import Royal


class Why(StrEnum):
    """The first that is true of a move is its reason."""

    PASSES = auto()
    WINS = auto()
    MISSES_WIN = auto()  # a mistake: `better` wins at once
    ALLOWS_WIN = auto()  # a mistake: the rival can now win on `spaces`, and `better` stops that
    NOTHING_HELPS = auto()  # the rival can win next turn whatever is played; now on `spaces`
    ALLOWS_FORCED_WIN = auto()  # a mistake: `punishment` wins a turn later, and `better` stops that
    BLOCKS = auto()  # stops the win on `spaces`, with a card that the rival's hand cannot cover
    IN_THE_WAY = auto()  # stops the win on `spaces` for now, but the card can be covered at once
    TWO_THREATS = auto()  # could win next turn on any of `spaces`, two or more
    THREATENS = auto()  # could win next turn on the one square in `spaces`
    LAST_CARD = auto()
    SAFE_CENTRE = auto()  # takes it with a card that the rival's hand cannot cover
    SAFE_CORNER = auto()  # likewise
    COVERS_CHEAPLY = auto()  # with the lowest card that can
    LOW_CARD = auto()  # the lowest in hand, on an empty square, which keeps the higher ones
    PLAIN = auto()  # nothing can be said for it or against it


class Reason(Struct, frozen=True):
    why: Why
    spaces: tuple[Space, ...] = ()
    threats: tuple[Space, ...] = ()  # where the player could win next turn, whatever the reason
    coverable: bool = False  # whether the rival holds a card that covers this one
    better: Move | None = None  # given for a mistake, and only then
    holds: int = 0  # the rival's turns within which, after `better`, they could force no win
    punishment: Move | None = None  # the rival's best answer to a mistake that allows a win
    # For ALLOWS_FORCED_WIN: had the card been kept, it could have stopped the win that `punishment` threatens
    spends: bool = False
    fork: tuple[Space, ...] = ()  # and the squares that `punishment` threatens, if there are several
    leaves: Space | None = None  # and a card in a line that `punishment` threatens, which `better` covers


def reason_for(before: Royal, move: Move, answer: Move | None = None) -> Reason:
    """`answer` is the move that followed. Of several that punish a mistake, that is the one to name."""
    after = before.play(move)[0]
    reason = purpose_of(before, move, after)
    if reason.why in (Why.PASSES, Why.WINS):
        return reason
    goal = Win(move.player)
    rival = OTHER[move.player]
    if before.winning_spaces(move.player):
        return replace(reason, why=Why.MISSES_WIN, spaces=(), better=goal.natural_moves(before)[0])
    attack = Solver(Win(rival))
    if after.turn is None or not attack.succeeds(after, 2):
        return reason

    def defence(turns: int) -> Move | None:
        return next((m for m in goal.natural_moves(before) if not attack.works(before, m, turns)), None)

    def punish(turns: int) -> Move:
        return answer if answer and attack.works(after, answer, turns) else attack.solution(after, turns)[0]

    if dangers := tuple(after.winning_spaces(rival)):
        if defence(1) is None:
            return replace(reason, why=Why.NOTHING_HELPS, spaces=dangers)
        holds = 2 if defence(2) else 1
        return replace(
            reason,
            why=Why.ALLOWS_WIN,
            spaces=dangers,
            better=defence(holds),
            holds=holds,
            punishment=punish(1),
        )
    better = defence(2)
    if better is None:
        return reason
    punishment = punish(2)
    lost = after.play(punishment)[0]
    threats = tuple(lost.winning_spaces(rival))
    return replace(
        reason,
        why=Why.ALLOWS_FORCED_WIN,
        spaces=(),
        better=better,
        holds=2,
        punishment=punishment,
        spends=better.card != move.card and _would_save(lost, move),
        fork=threats if len(threats) > 1 else (),
        leaves=better.place if _is_built_on(before, lost, better) else None,
    )


def _is_built_on(before: Royal, lost: Royal, better: Move) -> bool:
    """Whether the better move covers a card that the rival goes on to threaten a line with."""
    rival = OTHER[better.player]
    if better.place is None or before.owners[better.place - 1] != rival:
        return False
    for gap in lost.winning_spaces(rival):
        if better.place != gap and better.place in (line_made(lost.owners, lost.numbering, rival, gap) or ()):
            return True
    return False


def _would_save(lost: Royal, spent: Move) -> bool:
    """Whether the loser could stop the next turn's win, if they still held the card that they spent."""
    x, o = lost.hands
    card = str(spent.card)
    hands = ((*x, card), o) if spent.player == "X" else (x, (*o, card))
    return not Solver(Win(OTHER[spent.player])).succeeds(replace(lost, hands=hands), 1)


def weaker_move(before: Royal, winning: Move) -> tuple[Move, Move] | None:
    """For a move that leaves no defence: a likely one that would have left some, and that defence."""
    solver = Solver(Win(winning.player))
    likely = sorted(solver.goal.natural_moves(before), key=lambda move: move.place != winning.place)
    for move in likely:
        after = before.play(move)[0]
        if after.winning_spaces(move.player) and not solver.works(before, move, 2):
            answers = sorted(solver.goal.natural_moves(after), key=lambda answer: answer.place != move.place)
            return move, next(answer for answer in answers if not solver.works(after, answer, 1))
    return None


def purpose_of(before: Royal, move: Move, after: Royal) -> Reason:
    """What the move does, without asking whether it was a mistake."""
    player = move.player
    rival = OTHER[player]
    space = move.place
    if space is None:
        return Reason(Why.PASSES)
    if after.winner:
        return Reason(Why.WINS)
    threats = tuple(after.winning_spaces(player))
    coverable = after.can_take(rival, space)
    dangers = tuple(before.winning_spaces(rival))
    if dangers and not after.winning_spaces(rival):
        return Reason(Why.IN_THE_WAY if coverable else Why.BLOCKS, dangers, threats, coverable)
    if threats:
        return Reason(Why.TWO_THREATS if len(threats) > 1 else Why.THREATENS, threats, threats, coverable)

    hand = before.hand(player)
    position = before.numbering.index(space)
    if len(hand) == 1:
        why = Why.LAST_CARD
    elif not coverable and position == CENTRE:
        why = Why.SAFE_CENTRE
    elif not coverable and position in CORNERS:
        why = Why.SAFE_CORNER
    elif move.card == next(card for card in hand if before.takes(player, card, space)):
        why = Why.COVERS_CHEAPLY if before.tops[space - 1] else Why.LOW_CARD
    else:
        why = Why.PLAIN
    return Reason(why, coverable=coverable)
