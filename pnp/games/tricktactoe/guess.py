"""How the expert guesses the hidden cards of TrickTacToe, and judges a guessed round."""

from functools import lru_cache
from math import sqrt
from random import Random

from pnp.engine.board import OTHER, SEAT, Numbering, Owners, Player, lines
from pnp.engine.expert import Expert
from pnp.engine.game import Move
from pnp.engine.house_rules import HouseRules
from pnp.games.tricktactoe import careful
from pnp.games.tricktactoe.rules import Hand, TrickTacToe, TrickView, deck_for, hand_size

# What one rank of a card is worth keeping. The careful player spends its high cards too soon.
THRIFT = 1.3
# In points: what a line is worth to the next round, by how many more of its spaces one player holds.
HEAD_START = (0.0, 0.03, 0.1)


def guess(view: TrickView, rng: Random) -> TrickTacToe:
    led = () if view.lead is None else (view.lead,)
    unseen = list(_unseen(view.rules, (*view.seen, *view.hand, *led)))
    rng.shuffle(unseen)
    theirs = tuple(unseen.pop() for _ in range(view.opponent_holds))
    lead = view.lead
    if view.leader is None and view.player == "O":
        lead = unseen.pop()  # X has chosen a card in secret
    hands = (view.hand, theirs) if view.player == "X" else (theirs, view.hand)
    rounds_left = view.rules.rounds - view.round
    later = TrickTacToe.deal_out(unseen[: 2 * hand_size(view.rules) * rounds_left], view.rules)
    return TrickTacToe(
        deal=(hands,) * view.round + later,  # only the rounds to come are read
        rules=view.rules,
        numbering=view.numbering,
        hands=hands,
        board=view.board,
        round=view.round,
        score=view.score,
        turn=view.player,
        leader=view.leader,
        lead=lead,
        won=view.won,
        played=view.seen,
    )


@lru_cache(maxsize=1)
def _unseen(rules: HouseRules, seen: Hand) -> Hand:
    cards = list(deck_for(rules))
    for card in seen:
        cards.remove(card)
    return tuple(cards)


def own_move(state: TrickTacToe, rng: Random) -> Move:
    """The card that does best against the one led, or against the worst answer in the guessed hand."""
    player = state.turn
    if player is None or state.leader is None or state.won:
        return careful.choose(state.view(), rng)
    leads = state.lead is None
    others = state.hands[SEAT[OTHER[player]]] if state.lead is None else (state.lead,)
    position = (player, state.board, state.numbering, state.rules.own_space)

    def worth(card: int) -> float:
        gains = (careful.trick_gain(card, other, leads, *position) + careful.RANK * other for other in others)
        return min(gains) - THRIFT * card

    return Move(player, max(state.hands[SEAT[player]], key=worth))


def judge(start: TrickTacToe, state: TrickTacToe, player: Player) -> float | None:
    """A rough chance of winning once the round has ended. Later rounds would add only noise."""
    if state.turn and state.round == start.round:
        return None
    ahead: float = state.score[SEAT[player]] - state.score[SEAT[OTHER[player]]]
    if state.turn:
        ahead += _head_start(state.board, state.numbering, player)
    # The more rounds are left, the less a point settles.
    rounds_left = len(state.deal) - start.round
    return 0.5 + 0.5 * ahead / sqrt(ahead * ahead + rounds_left + 0.1)


@lru_cache(maxsize=4096)
def _head_start(board: Owners, numbering: Numbering, player: Player) -> float:
    """What the tiles that stay on the board are worth."""
    points = 0.0
    for line in lines(numbering):
        held = [board[space - 1] for space in line]
        points += HEAD_START[held.count(player)] - HEAD_START[held.count(OTHER[player])]
    return points


EXPERT = Expert(
    guess, careful.choose, effort=48, own_move=own_move, judge=judge, handicap=0.01, milliseconds=10
)
