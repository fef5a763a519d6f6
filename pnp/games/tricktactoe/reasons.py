"""Why a card or a space was chosen in TrickTacToe, judged by what its player could see."""

from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct

from pnp.engine.board import (
    CENTRE,
    OTHER,
    SEAT,
    Numbering,
    Owners,
    Player,
    Space,
    completing_spaces,
    line_made,
    open_lines,
    with_space,
)
from pnp.engine.game import Move
from pnp.games.tricktactoe.rules import TrickTacToe, legal_spaces


class Gain(StrEnum):
    """What a tile on a space does for its player, the best first."""

    LINE = auto()
    STOPS_LINE = auto()  # ends a threat of the rival's
    THREATENS = auto()  # makes a new threat
    CAPTURES = auto()
    CENTRE = auto()
    TILE = auto()  # just one more tile
    NOTHING = auto()  # the player's own tile is there


class WhyCard(StrEnum):
    """An opening card is chosen unseen, so both players' count as leads."""

    LAST_CARD = auto()
    ONLY_NUMBER = auto()  # the cards in hand are all equal
    LEADS_FOR_SPACE = auto()  # names `space`, an empty one that would bring `gain`
    LEADS_HIGHEST = auto()
    LEADS_LOW = auto()  # the lowest, which keeps the higher ones
    WINS_FOR_LINE = auto()  # wins the trick, and can make a line on `space`
    MISSES_LINE = auto()  # a mistake: the card `better` would have made a line on `space`
    GIVES_LINE = auto()  # a mistake: the leader can make a line on `space`, and the card `better` stops that
    WINS_CHEAPLY = auto()  # the lowest card that wins
    WINS_FOR_SPACE = auto()  # a higher card than it needs, since `space` brings more: `gain`
    GIVES_LOWEST = auto()  # cannot win
    GIVES_HARMLESS = auto()  # cannot win, and its lowest would have offered the leader `space`, for `gain`
    DUCKS_NOTHING_TO_WIN = auto()  # could win, but no winning card would offer a space not its own already
    DUCKS_NOTHING_TO_LOSE = auto()  # could win, but this card offers the leader only its own spaces
    DUCKS_TO_KEEP = auto()  # its only winning card names `space`, which it needs for a line
    PLAIN = auto()  # nothing can be said for it or against it


class CardReason(Struct, frozen=True):
    why: WhyCard
    space: Space | None = None
    gain: Gain | None = None
    better: int | None = None


class WhySpace(StrEnum):
    """From STOPS_LINE to MORE_LINES, each names a way in which this space beats the other."""

    LINE = auto()
    FORCED = auto()  # there was one choice: equal cards, or a ForcedEmpty or ForcedOffOwn event
    MISSES_LINE = auto()  # a mistake: the other space made a line
    OTHER_IS_OWN = auto()  # takes an empty space, since the other would have changed nothing
    CAPTURES = auto()  # takes the rival's space, since the other would have changed nothing
    STOPS_LINE = auto()  # see `stopped`
    THREATENS = auto()  # see `new_threats`
    CENTRE = auto()
    MORE_LINES = auto()  # lies on more lines that are free of the rival's tiles
    NO_DIFFERENCE = auto()  # the two are equal in all these ways
    PLAIN = auto()  # the other space looks better


class SpaceReason(Struct, frozen=True):
    """A threat is an empty space that would complete a line."""

    why: WhySpace
    named: tuple[Space, ...]  # by the trick, lowest first; only one if the cards were equal
    choices: tuple[Space, ...]  # those of them that the rules allow
    gain: Gain  # the most that the tile does, chosen or not
    threats: tuple[Space, ...] = ()  # the player's, afterwards
    new_threats: tuple[Space, ...] = ()
    stopped: tuple[Space, ...] = ()  # the rival's threats that this ends


def reason_for(before: TrickTacToe, move: Move) -> CardReason | SpaceReason:
    return space_reason(before, move) if before.won else card_reason(before, move)


def card_reason(before: TrickTacToe, move: Move) -> CardReason:
    hand, card = before.hands[SEAT[move.player]], int(move.card or 0)
    if min(hand) == max(hand):
        return CardReason(WhyCard.LAST_CARD if len(hand) == 1 else WhyCard.ONLY_NUMBER)
    if before.lead is None or before.leader is None:
        return _lead_reason(before, move.player, card)
    return _answer_reason(before, move.player, card, before.lead)


def _lead_reason(before: TrickTacToe, player: Player, card: int) -> CardReason:
    hand, gain = before.hands[SEAT[player]], gain_of(before.board, before.numbering, player, card)
    # Naming the space that the rival needs is a plan only with the card likeliest to win.
    wanted = (Gain.LINE, Gain.STOPS_LINE) if card == max(hand) else (Gain.LINE, Gain.THREATENS, Gain.CENTRE)
    if before.board[card - 1] is None and gain in wanted:
        return CardReason(WhyCard.LEADS_FOR_SPACE, card, gain)
    if card == max(hand):
        return CardReason(WhyCard.LEADS_HIGHEST)
    return CardReason(WhyCard.LEADS_LOW if card == min(hand) else WhyCard.PLAIN)


def _answer_reason(before: TrickTacToe, player: Player, card: int, lead: int) -> CardReason:
    hand = sorted(before.hands[SEAT[player]])
    winners = [held for held in hand if held > lead]
    offers = {held: best_offer(before, player if held > lead else OTHER[player], lead, held) for held in hand}
    gains = {held: gain for held, (_, gain) in offers.items()}
    space, gain = offers[card]
    if card > lead and gain == Gain.LINE:
        return CardReason(WhyCard.WINS_FOR_LINE, space, gain)
    if scoring := [held for held in winners if gains[held] == Gain.LINE]:
        return CardReason(WhyCard.MISSES_LINE, *offers[scoring[0]], better=scoring[0])
    if gain == Gain.LINE and (safe := winners or [held for held in hand if gains[held] != Gain.LINE]):
        return CardReason(WhyCard.GIVES_LINE, space, gain, better=safe[0])

    if card > lead:
        if card == winners[0]:
            return CardReason(WhyCard.WINS_CHEAPLY)
        if WORTH[gain] > WORTH[gains[winners[0]]]:
            return CardReason(WhyCard.WINS_FOR_SPACE, space, gain)
    elif not winners:
        if card == hand[0]:
            return CardReason(WhyCard.GIVES_LOWEST)
        if WORTH[gain] < WORTH[gains[hand[0]]]:
            return CardReason(WhyCard.GIVES_HARMLESS, *offers[hand[0]])
    elif all(gains[held] == Gain.NOTHING for held in winners):
        return CardReason(WhyCard.DUCKS_NOTHING_TO_WIN)
    elif gain == Gain.NOTHING:
        return CardReason(WhyCard.DUCKS_NOTHING_TO_LOSE)
    elif len(winners) == 1 and winners[0] in completing_spaces(before.board, before.numbering, player):
        return CardReason(WhyCard.DUCKS_TO_KEEP, winners[0], Gain.LINE)
    return CardReason(WhyCard.PLAIN)


def space_reason(before: TrickTacToe, move: Move) -> SpaceReason:
    assert before.won and move.place
    board, numbering, player, space = before.board, before.numbering, move.player, move.place
    named = tuple(sorted(set(before.won)))
    choices = tuple(sorted(legal_spaces(board, before.won, player, before.rules.own_space)))
    gain = gain_of(board, numbering, player, space)
    if gain == Gain.LINE:
        return SpaceReason(WhySpace.LINE, named, choices, gain)
    why = WhySpace.FORCED if len(choices) == 1 else _compare(before, player, space, sum(choices) - space)
    threats = threats_of(with_space(board, space, player), numbering, player)
    return SpaceReason(why, named, choices, gain, threats, *_changes(board, numbering, player, space))


def _compare(before: TrickTacToe, player: Player, space: Space, other: Space) -> WhySpace:
    board, numbering = before.board, before.numbering
    if gain_of(board, numbering, player, other) == Gain.LINE:
        return WhySpace.MISSES_LINE
    if board[space - 1] == player:
        return WhySpace.NO_DIFFERENCE if board[other - 1] == player else WhySpace.PLAIN
    if board[other - 1] == player:
        return WhySpace.CAPTURES if board[space - 1] else WhySpace.OTHER_IS_OWN
    ours, theirs = _merits(board, numbering, player, space), _merits(board, numbering, player, other)
    for why in ours:
        if ours[why] > theirs[why]:
            return why
    return WhySpace.NO_DIFFERENCE if ours == theirs else WhySpace.PLAIN


def _merits(board: Owners, numbering: Numbering, player: Player, space: Space) -> dict[WhySpace, int]:
    """How much a space offers in each way, the weightiest first."""
    new_threats, stopped = _changes(board, numbering, player, space)
    return {
        WhySpace.STOPS_LINE: len(stopped),
        WhySpace.THREATENS: len(new_threats),
        WhySpace.CENTRE: int(space == numbering[CENTRE]),
        WhySpace.MORE_LINES: open_lines(board, numbering, player, space),
    }


WORTH = {gain: worth for worth, gain in enumerate(reversed(Gain))}


def best_offer(state: TrickTacToe, winner: Player, lead: int, answer: int) -> tuple[Space, Gain]:
    """The best space that a trick offers its winner."""
    spaces = legal_spaces(state.board, (lead, answer), winner, state.rules.own_space)
    offers = [(space, gain_of(state.board, state.numbering, winner, space)) for space in spaces]
    return max(offers, key=lambda offer: WORTH[offer[1]])


@lru_cache(maxsize=2048)
def gain_of(board: Owners, numbering: Numbering, player: Player, space: Space) -> Gain:
    if board[space - 1] == player:
        return Gain.NOTHING
    if line_made(board, numbering, player, space):
        return Gain.LINE
    new_threats, stopped = _changes(board, numbering, player, space)
    if stopped:
        return Gain.STOPS_LINE
    if new_threats:
        return Gain.THREATENS
    if board[space - 1]:
        return Gain.CAPTURES
    return Gain.CENTRE if space == numbering[CENTRE] else Gain.TILE


@lru_cache(maxsize=4096)
def threats_of(board: Owners, numbering: Numbering, player: Player) -> tuple[Space, ...]:
    """The empty spaces that would complete a line."""
    if board.count(player) < 2:
        return ()
    return tuple(space for space in completing_spaces(board, numbering, player) if board[space - 1] is None)


def _changes(
    board: Owners, numbering: Numbering, player: Player, space: Space
) -> tuple[tuple[Space, ...], tuple[Space, ...]]:
    """The threats that a tile makes, and the rival's that it ends."""
    after, rival = with_space(board, space, player), OTHER[player]
    made = set(threats_of(after, numbering, player)).difference(threats_of(board, numbering, player))
    ended = set(threats_of(board, numbering, rival)).difference(threats_of(after, numbering, rival))
    return tuple(sorted(made)), tuple(sorted(ended))
