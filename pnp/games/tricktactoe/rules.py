"""The rules of TrickTacToe."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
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
from pnp.engine.game import Event, Game, IllegalMove, Move, Result, out_of_turn
from pnp.engine.house_rules import STANDARD, HouseRule, HouseRules, check_house_rules, declare
from pnp.errors import Location

STANDARD_ROUNDS = 6
STANDARD_HAND = 6
TILES = 7
SUITS = 4  # so each ordinary deck has this many of each number
ONE_DECK = SUITS * len(SPACES)
MAX_DECKS = 2
EMPTY: Owners = (None,) * 9

Hand = tuple[int, ...]
Hands = tuple[Hand, Hand]
Deal = tuple[Hands, ...]

_CARD_MOVES = {player: {card: Move(player, card) for card in SPACES} for player in PLAYERS}
_TILE_MOVES = {player: {space: Move(player, None, space) for space in SPACES} for player in PLAYERS}


def hand_size(rules: HouseRules) -> int:
    size: int = HOUSE_RULES["hand"].value_in(rules)
    return size


def cards_dealt(rules: HouseRules) -> int:
    """To both players, in the whole game."""
    rounds: int = rules.rounds
    return len(PLAYERS) * rounds * hand_size(rules)


def decks_needed(rules: HouseRules) -> int:
    return 1 if cards_dealt(rules) <= ONE_DECK else MAX_DECKS


def copies_of_each(rules: HouseRules) -> int:
    return SUITS * decks_needed(rules)


@lru_cache(maxsize=64)
def deck_for(rules: HouseRules) -> tuple[int, ...]:
    """Ace to 9 of each deck that the game needs."""
    copies = copies_of_each(rules)
    return tuple(number for number in SPACES for _ in range(copies))


def _too_many_cards(rules: HouseRules) -> str | None:
    if cards_dealt(rules) <= MAX_DECKS * ONE_DECK:
        return None
    return (
        f"{rules.rounds} rounds with hands of {hand_size(rules)} need {cards_dealt(rules)} cards,"
        f" but Ace to 9 of two decks are {MAX_DECKS * ONE_DECK}."
    )


HOUSE_RULES: Mapping[str, HouseRule] = declare(
    HouseRule("own_space", (True, False), True, "house.own_space"),
    HouseRule(
        "rounds",
        range(1, 10),
        STANDARD_ROUNDS,
        "tricktactoe.house_rounds",
        "tricktactoe.rounds_label",
        _too_many_cards,
    ),
    HouseRule(
        "hand",
        range(4, 10),
        STANDARD_HAND,
        "tricktactoe.house_hand",
        "tricktactoe.hand_label",
        _too_many_cards,
    ),
)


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


_PLACED = {player: {space: Placed(player, space) for space in SPACES} for player in PLAYERS}


def trick_winner(x_card: int, o_card: int, leader: Player | None) -> Player | None:
    if x_card == o_card:
        return leader
    return "X" if x_card > o_card else "O"


def legal_spaces(board: Owners, cards: tuple[int, int], winner: Player, own_space: bool) -> tuple[Space, ...]:
    """The spaces that the trick names, less those that the winner has to pass over."""
    first, second = cards
    if first == second:
        return (first,)
    on_first = board[first - 1]
    on_second = board[second - 1]
    if on_first == on_second:
        return cards
    if winner not in (on_first, on_second):  # one is empty, and the other is the opponent's
        return (second,) if on_first else (first,)
    if own_space:
        return cards
    return (second,) if on_first == winner else (first,)


class TrickView(Struct, frozen=True, gc=False):
    """All that the player to move has seen."""

    player: Player
    moves: list[Move]
    board: Owners
    leader: Player | None
    lead: int | None  # the card to answer; an opening card stays secret
    rules: HouseRules
    numbering: Numbering
    hand: Hand
    round: int
    score: tuple[int, int]
    won: tuple[int, int] | None  # the trick whose tile the player has to place: X's card, then O's
    seen: Hand  # both cards of each finished trick, and the player's own discards
    opponent_holds: int  # not counting a card that is led, or chosen in secret


class TrickTacToe(Struct, frozen=True, gc=False):
    name: ClassVar[str] = "tricktactoe"
    house_rules: ClassVar[Mapping[str, HouseRule]] = HOUSE_RULES
    tallies: ClassVar[tuple[str, ...]] = (
        Trick.tally,
        Scored.tally,
        Capture.tally,
        TiedOpening.tally,
        LeaderWinsTie.tally,
        ForcedEmpty.tally,
        KeptOwn.tally,
        ForcedOffOwn.tally,
        TilesStay.tally,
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
    played: Hand = ()  # both cards of each finished trick
    discarded: Hands = ((), ())  # unplayed, after a line

    @classmethod
    def shuffle(cls, rng: Random, rules: HouseRules = STANDARD) -> Deal:
        check_house_rules(cls, rules)
        return cls.deal_out(sorted(deck_for(rules), key=lambda _: rng.random()), rules)

    @staticmethod
    def deal_out(deck: Sequence[int], rules: HouseRules = STANDARD) -> Deal:
        """The hands of each round, from the top of the deck. Cards after the last round's are not used."""
        size = hand_size(rules)
        used = deck[: cards_dealt(rules)]
        hands = [tuple(used[at : at + size]) for at in range(0, len(used), size)]
        return tuple(zip(hands[::2], hands[1::2], strict=True))

    @classmethod
    def start(cls, deal: Deal, rules: HouseRules = STANDARD, numbering: Numbering = SPACES) -> Self:
        check_house_rules(cls, rules)
        deal = cls._dealt_for(deal, rules)
        return cls(deal, rules, tuple(numbering), deal[0])

    @classmethod
    def _dealt_for(cls, deal: Deal, rules: HouseRules) -> Deal:
        """A program may shuffle without naming the rules. Both decks are then dealt again, in that order."""
        if len(deal) == rules.rounds and len(deal[0][0]) == hand_size(rules):
            return deal
        left = Counter(deck_for(rules))
        deck = []
        for x, o in deal:
            for card in (*x, *o):
                if left[card]:
                    left[card] -= 1
                    deck.append(card)
        if len(deck) < cards_dealt(rules):
            raise Location("deal").error(
                f"these rules need {cards_dealt(rules)} cards, and the deal has {len(deck)}.",
                "Make it with TrickTacToe.shuffle(rng, rules).",
            )
        return cls.deal_out(deck, rules)

    @property
    def result(self) -> Result | None:
        if self.turn is not None:
            return None
        x, o = self.score
        return Result(None if x == o else "X" if x > o else "O", self.score)

    @property
    def is_last_round(self) -> bool:
        return self.round == len(self.deal)

    def legal_moves(self) -> list[Move]:
        """One move for each card in hand, so a pair appears twice; or one for each legal space."""
        player = self.turn
        if player is None:
            return []
        if self.won:
            spaces = legal_spaces(self.board, self.won, player, self.rules.own_space)
            return list(map(_TILE_MOVES[player].__getitem__, spaces))
        return list(map(_CARD_MOVES[player].__getitem__, self.hands[SEAT[player]]))

    def view(self) -> TrickView:
        if self.turn is None:
            raise out_of_turn(None)
        seat = SEAT[self.turn]
        return TrickView(
            self.turn,
            self.legal_moves(),
            self.board,
            self.leader,
            self.lead if self.leader else None,
            self.rules,
            self.numbering,
            self.hands[seat],
            self.round,
            self.score,
            self.won,
            self.played + self.discarded[seat],
            len(self.hands[1 - seat]),
        )

    def contents(self) -> list[str]:
        return [self.board[space - 1] or "" for space in self.numbering]

    def play(self, move: Move) -> tuple[Self, list[Event]]:
        if move.player != self.turn:
            raise out_of_turn(self.turn)
        return self._place(move, self.won) if self.won else self._play_card(move)

    def _play_card(self, move: Move) -> tuple[Self, list[Event]]:
        player = move.player
        card = move.card
        if not isinstance(card, int) or move.place is not None:
            raise IllegalMove(f"{player} must play a card now; a tile is placed only after a won trick")
        x, o = self.hands
        try:
            hands = (without(x, card), o) if player == "X" else (x, without(o, card))
        except ValueError:
            raise IllegalMove.breaking("not_in_hand", f"{player} has no {card} in hand", card=card) from None
        if self.lead is None:
            return replace(self, hands=hands, lead=card, turn=OTHER[player]), []

        cards = (card, self.lead) if player == "X" else (self.lead, card)
        winner = trick_winner(cards[0], cards[1], self.leader)
        events: list[Event] = [Trick(cards, self.leader, winner)]
        played = self.played + cards
        if winner is None:
            events.append(TiedOpening())
            state = replace(self, hands=hands, lead=None, played=played, turn="X")
            return (state if hands[0] else state._next_round()), events
        if card == self.lead:
            events.append(LeaderWinsTie())
        state = replace(self, hands=hands, lead=None, played=played, won=cards, leader=winner, turn=winner)
        return state, events

    def _place(self, move: Move, cards: tuple[int, int]) -> tuple[Self, list[Event]]:
        player, space = move.player, move.place
        if space is None or move.card is not None:
            raise IllegalMove(f"{player} won the trick and must place a tile now")
        legal = legal_spaces(self.board, cards, player, self.rules.own_space)
        if space not in legal:
            raise self._why_not(player, space, cards)

        events: list[Event] = [_PLACED[player][space]]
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
            board = with_space(self.board, space, player) if self.is_last_round else EMPTY
            discarded = (self.discarded[0] + self.hands[0], self.discarded[1] + self.hands[1])
            return replace(
                self, board=board, score=score, won=None, discarded=discarded
            )._next_round(), events
        state = replace(self, board=with_space(self.board, space, player), won=None)
        if self.hands[0]:
            return state, events
        if not self.is_last_round:
            events.append(TilesStay())
        return state._next_round(), events

    def _why_not(self, player: Player, space: Space, cards: tuple[int, int]) -> IllegalMove:
        if space not in cards:
            why = f"a tile goes on a space that the trick names ({cards[0]} or {cards[1]}), not on {space}"
            return IllegalMove.breaking("not_named", why, space=cards[0], other=cards[1])
        other = cards[0] + cards[1] - space
        if self.board[space - 1] == player:
            why = f"with own_space = false, {player} must take space {other}, not their own space {space}"
            return IllegalMove.breaking("own_space", why, own=space, space=other)
        why = f"space {other} is empty, so it must be taken instead of the opponent's space {space}"
        return IllegalMove.breaking("empty_first", why, spared=space, space=other)

    def _next_round(self) -> Self:
        if self.is_last_round:
            return replace(self, hands=((), ()), turn=None)
        return replace(self, round=self.round + 1, hands=self.deal[self.round])

    @classmethod
    def read_card(cls, value: object, location: Location) -> int:
        return 1 if str(value).strip().upper() == "A" else one_to_nine(value, location, "card")

    @classmethod
    def read_deal(cls, value: object, location: Location, rules: HouseRules = STANDARD) -> Deal:
        deck: list[int] = []
        size = hand_size(rules)
        copies = copies_of_each(rules)
        for number, hands in enumerate(listed(value, location, rules.rounds, "rounds"), 1):
            here = Location(location.source, f"{location.key}, round {number}")
            found = fields(hands, here, PLAYERS)
            for player in PLAYERS:
                deck += [cls.read_card(card, here) for card in listed(found[player], here, size, "cards")]
        card, count = Counter(deck).most_common(1)[0]
        if count > copies:
            raise location.error(
                f"the number {card} is dealt {count} times, but the deck has {copies} of each.",
                "Correct the deal.",
            )
        return cls.deal_out(deck, rules)

    @classmethod
    def write_deal(cls, deal: Deal, rules: HouseRules = STANDARD) -> object:
        return [{"X": list(x), "O": list(o)} for x, o in cls._dealt_for(deal, rules)]


GAME: type[Game] = TrickTacToe
