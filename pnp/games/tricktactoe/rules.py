"""The rules of TrickTacToe."""

from collections import Counter
from random import Random
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import (
    OTHER,
    PLAYERS,
    SEAT,
    SPACES,
    Line,
    Numbering,
    Owners,
    Player,
    Space,
    line_made,
    with_space,
    without,
)
from pnp.engine.fields import fields, listed, one_to_nine
from pnp.engine.game import Event, IllegalMove, Move, Result, out_of_turn
from pnp.engine.house_rules import STANDARD, HouseRules
from pnp.errors import Location

ROUNDS = 6
HAND = 6
TILES = 7
COPIES = 8
DECK = tuple(number for number in SPACES for _ in range(COPIES))
EMPTY: Owners = (None,) * 9

Hand = tuple[int, ...]
Hands = tuple[Hand, Hand]
Deal = tuple[Hands, ...]

_CARD_MOVES = {player: {card: Move(player, card) for card in SPACES} for player in PLAYERS}


class Trick(Event, frozen=True):
    """Both cards are down. In an opening trick nobody leads, and a tie has no winner."""

    tally = "tricks"
    cards: tuple[int, int]  # X's, then O's
    leader: Player | None
    winner: Player | None


class TiedOpening(Event, frozen=True):
    tally = "tied_openings"


class LeaderWinsTie(Event, frozen=True):
    tally = "ties_won_by_leader"


class Placed(Event, frozen=True):
    player: Player
    space: Space


class ForcedEmpty(Event, frozen=True):
    tally = "forced_empty_spaces"
    spared: Space


class ForcedOffOwn(Event, frozen=True):
    tally = "forced_off_own_space"
    own: Space


class Capture(Event, frozen=True):
    tally = "captures"


class KeptOwn(Event, frozen=True):
    tally = "own_spaces_named"


class Scored(Event, frozen=True):
    tally = "points"
    line: Line
    discarded: int  # cards left in each hand


class TilesStay(Event, frozen=True):
    tally = "rounds_with_tiles_staying"


def trick_winner(x_card: int, o_card: int, leader: Player | None) -> Player | None:
    if x_card == o_card:
        return leader
    return "X" if x_card > o_card else "O"


def legal_spaces(board: Owners, cards: tuple[int, int], winner: Player, own_space: bool) -> tuple[Space, ...]:
    """The spaces that the trick names, less those that the winner has to pass over."""
    first, second = cards
    if first == second:
        return (first,)
    for space, other in ((first, second), (second, first)):
        holder, other_holder = board[space - 1], board[other - 1]
        if holder == OTHER[winner] and other_holder is None:
            return (other,)
        if not own_space and holder == winner and other_holder != winner:
            return (other,)
    return cards


class TrickView(Struct, frozen=True):
    player: Player
    moves: list[Move]
    board: Owners
    leader: Player | None
    lead: int | None  # the card to answer; an opening card stays secret
    rules: HouseRules
    numbering: Numbering


class TrickTacToe(Struct, frozen=True):
    name: ClassVar[str] = "tricktactoe"
    house_rules: ClassVar[tuple[str, ...]] = ("own_space",)
    tallies: ClassVar[tuple[str, ...]] = tuple(
        event.tally
        for event in (
            *(Trick, Scored, Capture, TiedOpening, LeaderWinsTie),
            *(ForcedEmpty, KeptOwn, ForcedOffOwn, TilesStay),
        )
    )

    deal: Deal
    rules: HouseRules
    numbering: Numbering
    hands: Hands
    board: Owners = EMPTY
    round: int = 1
    score: tuple[int, int] = (0, 0)
    turn: Player | None = "X"
    leader: Player | None = None
    lead: int | None = None
    won: tuple[int, int] | None = None  # the trick whose winner has yet to place

    @classmethod
    def shuffle(cls, rng: Random) -> Deal:
        return cls.deal_out(sorted(DECK, key=lambda _: rng.random()))

    @staticmethod
    def deal_out(deck: list[int]) -> Deal:
        hands = [tuple(deck[at : at + HAND]) for at in range(0, len(deck), HAND)]
        return tuple(zip(hands[::2], hands[1::2], strict=True))

    @classmethod
    def start(cls, deal: Deal, rules: HouseRules = STANDARD, numbering: Numbering = SPACES) -> Self:
        return cls(deal, rules, tuple(numbering), deal[0])

    @property
    def result(self) -> Result | None:
        if self.turn is not None:
            return None
        x, o = self.score
        return Result(None if x == o else "X" if x > o else "O", self.score)

    def legal_moves(self) -> list[Move]:
        """One move for each card in hand, so a pair appears twice; or one for each legal space."""
        player = self.turn
        if player is None:
            return []
        if self.won:
            spaces = legal_spaces(self.board, self.won, player, self.rules.own_space)
            return [Move(player, None, space) for space in spaces]
        moves = _CARD_MOVES[player]
        return [moves[card] for card in self.hands[SEAT[player]]]

    def view(self) -> TrickView:
        if self.turn is None:
            raise out_of_turn(None)
        lead = self.lead if self.leader else None
        return TrickView(
            self.turn, self.legal_moves(), self.board, self.leader, lead, self.rules, self.numbering
        )

    def contents(self) -> list[str]:
        return [self.board[space - 1] or "" for space in self.numbering]

    def play(self, move: Move) -> tuple[Self, list[Event]]:
        if move.player != self.turn:
            raise out_of_turn(self.turn)
        return self._place(move, self.won) if self.won else self._play_card(move)

    def _play_card(self, move: Move) -> tuple[Self, list[Event]]:
        player, card = move.player, move.card
        if not isinstance(card, int) or move.place is not None:
            raise IllegalMove(f"{player} must play a card now; a tile is placed only after a won trick")
        x, o = self.hands
        if card not in (x if player == "X" else o):
            raise IllegalMove(f"{player} has no {card} in hand")
        hands = (without(x, card), o) if player == "X" else (x, without(o, card))
        if self.lead is None:
            return replace(self, hands=hands, lead=card, turn=OTHER[player]), []

        cards = (card, self.lead) if player == "X" else (self.lead, card)
        winner = trick_winner(*cards, self.leader)
        events: list[Event] = [Trick(cards, self.leader, winner)]
        if winner is None:
            events.append(TiedOpening())
            state = replace(self, hands=hands, lead=None, turn="X")
            return (state if hands[0] else state._next_round()), events
        if card == self.lead:
            events.append(LeaderWinsTie())
        return replace(self, hands=hands, lead=None, won=cards, leader=winner, turn=winner), events

    def _place(self, move: Move, cards: tuple[int, int]) -> tuple[Self, list[Event]]:
        player, space = move.player, move.place
        if space is None or move.card is not None:
            raise IllegalMove(f"{player} won the trick and must place a tile now")
        legal = legal_spaces(self.board, cards, player, self.rules.own_space)
        if space not in legal:
            raise IllegalMove(self._why_not(player, space, cards))

        events: list[Event] = [Placed(player, space)]
        other = cards[0] + cards[1] - space
        if other not in legal:
            events.append(ForcedOffOwn(other) if self.board[other - 1] == player else ForcedEmpty(other))
        if holder := self.board[space - 1]:
            events.append(KeptOwn() if holder == player else Capture())

        if line := line_made(self.board, self.numbering, player, space):
            x, o = self.score
            events.append(Scored(line, len(self.hands[0])))
            score = (x + 1, o) if player == "X" else (x, o + 1)
            # The last line stays on show: no round follows that needs a clear board.
            board = EMPTY if self.round < ROUNDS else with_space(self.board, space, player)
            return replace(self, board=board, score=score, won=None)._next_round(), events
        state = replace(self, board=with_space(self.board, space, player), won=None)
        if self.hands[0]:
            return state, events
        if self.round < ROUNDS:
            events.append(TilesStay())
        return state._next_round(), events

    def _why_not(self, player: Player, space: Space, cards: tuple[int, int]) -> str:
        if space not in cards:
            return f"a tile goes on a space that the trick names ({cards[0]} or {cards[1]}), not on {space}"
        other = cards[0] + cards[1] - space
        if self.board[space - 1] == player:
            return f"with own_space = false, {player} must take space {other}, not their own space {space}"
        return f"space {other} is empty, so it must be taken instead of the opponent's space {space}"

    def _next_round(self) -> Self:
        if self.round == ROUNDS:
            return replace(self, hands=((), ()), turn=None)
        return replace(self, round=self.round + 1, hands=self.deal[self.round])

    @classmethod
    def read_card(cls, value: object, location: Location) -> int:
        return 1 if str(value).strip().upper() == "A" else one_to_nine(value, location, "card")

    @classmethod
    def read_deal(cls, value: object, location: Location) -> Deal:
        deck: list[int] = []
        for number, hands in enumerate(listed(value, location, ROUNDS, "rounds"), 1):
            here = Location(location.source, f"{location.key}, round {number}")
            found = fields(hands, here, PLAYERS)
            for player in PLAYERS:
                deck += [cls.read_card(card, here) for card in listed(found[player], here, HAND, "cards")]
        card, count = Counter(deck).most_common(1)[0]
        if count > COPIES:
            raise location.error(
                f"the number {card} is dealt {count} times, but the deck has {COPIES} of each.",
                "Correct the deal.",
            )
        return cls.deal_out(deck)

    @classmethod
    def write_deal(cls, deal: Deal) -> object:
        return [{"X": list(x), "O": list(o)} for x, o in deal]
