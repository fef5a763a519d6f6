"""The rules of Royal Tic-Tac-Toe."""

from collections.abc import Mapping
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
    completing_spaces,
    line_made,
    with_space,
    without,
)
from pnp.engine.fields import fields, listed
from pnp.engine.game import Event, Game, IllegalMove, Move, Result, out_of_turn
from pnp.engine.house_rules import STANDARD, HouseRule, HouseRules, check_house_rules, declare
from pnp.errors import Location, quoted

HAND = 7  # the standard one
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# Lowest first, for each value of the house rule `ace`.
ORDER = {"high": RANKS, "low": ("A", *RANKS[:-1])}
STRENGTH = {ace: {rank: at for at, rank in enumerate(order)} for ace, order in ORDER.items()}

HOUSE_RULES = declare(
    HouseRule("ace", ("high", "low"), "high", "house.ace"),
    HouseRule("draw", (False, True), False, "house.draw"),
    HouseRule("hand", range(5, len(RANKS) + 1), HAND, "royal.house_hand", "royal.hand_label"),
    HouseRule("equal_covers", (True, False), True, "royal.house_equal_covers"),
)

Cards = tuple[str, ...]
Deal = tuple[Cards, Cards]
Tops = tuple[str | None, ...]


class Played(Event, frozen=True):
    tally = "cards_played"


class Cover(Event, frozen=True):
    tally = "covers"
    covered: str


class EqualCover(Event, frozen=True):
    tally = "equal_rank_covers"


class Passed(Event, frozen=True):
    tally = "passes"


class Drew(Event, frozen=True):
    tally = "cards_drawn"
    card: str


class Won(Event, frozen=True):
    line: Line


def hand_size(rules: HouseRules) -> int:
    size: int = HOUSE_RULES["hand"].value_in(rules)
    return size


class RoyalView(Struct, frozen=True):
    """All that the player to move has seen."""

    player: Player
    hand: Cards
    owners: Owners
    tops: Tops
    opponent_played: Cards
    opponent_holds: int
    rules: HouseRules
    numbering: Numbering
    played: Cards = ()  # the player's own
    opponent_passed: bool = False  # on their last turn

    @property
    def moves(self) -> list[Move]:
        """Worked out when asked for, since the careful player never asks."""
        return _legal_moves(self, self.player, self.hand)


class Royal(Struct, frozen=True):
    name: ClassVar[str] = "royal"
    house_rules: ClassVar[Mapping[str, HouseRule]] = HOUSE_RULES
    tallies: ClassVar[tuple[str, ...]] = tuple(e.tally for e in (Played, Cover, EqualCover, Passed, Drew))

    rules: HouseRules
    numbering: Numbering
    hands: tuple[Cards, Cards]
    piles: tuple[Cards, Cards]
    played: tuple[Cards, Cards] = ((), ())
    owners: Owners = (None,) * 9
    tops: Tops = (None,) * 9
    turn: Player | None = "X"
    winner: Player | None = None
    passed: bool = False  # whether the last move was a pass

    @classmethod
    def shuffle(cls, rng: Random, rules: HouseRules = STANDARD) -> Deal:
        return tuple(rng.sample(RANKS, len(RANKS))), tuple(rng.sample(RANKS, len(RANKS)))

    @classmethod
    def start(cls, deal: Deal, rules: HouseRules = STANDARD, numbering: Numbering = SPACES) -> Self:
        check_house_rules(cls, rules)
        x, o = deal
        hand = hand_size(rules)
        return cls(rules, tuple(numbering), (x[:hand], o[:hand]), (x[hand:], o[hand:]))

    @property
    def result(self) -> Result | None:
        return None if self.turn else Result(self.winner)

    def takes(self, player: Player, card: str, space: Space) -> bool:
        """A card goes on an empty square, or on an opponent's card that it covers."""
        top = self.tops[space - 1]
        if top is None:
            return True
        return self.owners[space - 1] != player and card in _covers(self.rules)[top]

    def hand(self, player: Player) -> Cards:
        """The player's cards, lowest first."""
        return _in_order(self.hands[SEAT[player]], self.rules.ace)

    def can_take(self, player: Player, space: Space) -> bool:
        hand = self.hand(player)
        return bool(hand) and self.takes(player, hand[-1], space)

    def can_play(self, player: Player) -> bool:
        if not self.hands[SEAT[player]]:
            return False
        return None in self.tops or any(self.can_take(player, space) for space in SPACES)

    def winning_spaces(self, player: Player) -> list[Space]:
        """Where `player` could win with a card now in hand, were it their turn."""
        spaces = completing_spaces(self.owners, self.numbering, player)
        return [space for space in spaces if self.can_take(player, space)]

    def legal_moves(self) -> list[Move]:
        player = self.turn
        if player is None:
            return []
        return _legal_moves(self, player, self.hands[SEAT[player]])

    def view(self) -> RoyalView:
        if self.turn is None:
            raise out_of_turn(None)
        seat = SEAT[self.turn]
        return RoyalView(
            self.turn,
            self.hands[seat],
            self.owners,
            self.tops,
            self.played[1 - seat],
            len(self.hands[1 - seat]),
            self.rules,
            self.numbering,
            self.played[seat],
            self.passed,
        )

    def contents(self) -> list[str]:
        tops = [(self.owners[space - 1], self.tops[space - 1]) for space in self.numbering]
        return [f"{owner}:{rank}" if owner else "" for owner, rank in tops]

    def play(self, move: Move) -> tuple[Self, list[Event]]:
        player, card, space = move.player, move.card, move.place
        if player != self.turn:
            raise out_of_turn(self.turn)
        if card is None and space is None:
            if self.can_play(player):
                raise IllegalMove.breaking("must_play", f"{player} can play a card, and so may not pass")
            return replace(self, turn=OTHER[player], passed=True), [Passed()]
        if not isinstance(card, str) or space is None or space not in SPACES:
            raise IllegalMove("a move needs both a card and a place from 1 to 9")
        seat = SEAT[player]
        if card not in self.hands[seat]:
            raise IllegalMove.breaking("not_in_hand", f"{player} has no {card} in hand", card=card)
        top = self.tops[space - 1]
        if self.owners[space - 1] == player:
            why = f"{player} cannot cover their own card on square {space}"
            raise IllegalMove.breaking("own_card", why, space=space)
        if top and not self.takes(player, card, space):
            raise self._too_low(card, top)

        events: list[Event] = [Played()]
        if top:
            events.append(Cover(top))
        if top == card:
            events.append(EqualCover())
        hand, pile = without(self.hands[seat], card), self.piles[seat]
        line = line_made(self.owners, self.numbering, player, space)
        if self.rules.draw and pile and not line:
            events.append(Drew(pile[0]))
            hand, pile = (*hand, pile[0]), pile[1:]
        state = replace(
            self,
            hands=_for_seat(self.hands, seat, hand),
            piles=_for_seat(self.piles, seat, pile),
            played=_for_seat(self.played, seat, (*self.played[seat], card)),
            owners=with_space(self.owners, space, player),
            tops=with_space(self.tops, space, card),
            turn=OTHER[player],
            passed=False,
        )
        if line:
            return replace(state, turn=None, winner=player), [*events, Won(line)]
        if state.can_play("X") or state.can_play("O"):
            return state, events
        return replace(state, turn=None), events

    def _too_low(self, card: str, top: str) -> IllegalMove:
        if self.rules.equal_covers:
            why = f"a card covers only an equal or lower rank, and {card} is lower than {top}"
            return IllegalMove.breaking("too_low", why, card=card, top=top)
        why = (
            f"with equal_covers = false, a card covers only a lower rank, and {card} is not higher than {top}"
        )
        return IllegalMove.breaking("not_higher", why, card=card, top=top)

    @classmethod
    def read_card(cls, value: object, location: Location) -> str:
        rank = str(value).strip().upper()
        if rank not in RANKS:
            raise location.error(f"{quoted(value)} is not a card.", f"Write one of {', '.join(RANKS)}.")
        return rank

    @classmethod
    def read_deal(cls, value: object, location: Location, rules: HouseRules = STANDARD) -> Deal:
        found = fields(value, location, PLAYERS)
        suits = []
        for player in PLAYERS:
            here = location.child(player)
            suit = tuple(
                cls.read_card(card, here) for card in listed(found[player], here, len(RANKS), "ranks")
            )
            if missing := [rank for rank in RANKS if rank not in suit]:
                twice = next(rank for rank in suit if suit.count(rank) > 1)
                raise here.error(
                    f"{twice} is dealt twice and {missing[0]} is missing.", "List each rank once."
                )
            suits.append(suit)
        return suits[0], suits[1]

    @classmethod
    def write_deal(cls, deal: Deal, rules: HouseRules = STANDARD) -> object:
        return {"X": list(deal[0]), "O": list(deal[1])}


def _legal_moves(table: Royal | RoyalView, player: Player, hand: Cards) -> list[Move]:
    covers = _covers(table.rules)
    moves = []
    for space in table.numbering:
        if table.owners[space - 1] != player:
            allowed = covers[table.tops[space - 1]]
            moves += [Move(player, card, space) for card in hand if card in allowed]
    return moves or [Move(player)]


@lru_cache(maxsize=64)
def _covers(rules: HouseRules) -> dict[str | None, frozenset[str]]:
    """The ranks that may go on an opponent's card of each rank, and on no card."""
    order = ORDER[rules.ace]
    step = 0 if rules.equal_covers else 1
    covers: dict[str | None, frozenset[str]] = {None: frozenset(order)}
    for at, top in enumerate(order):
        covers[top] = frozenset(order[at + step :])
    return covers


@lru_cache(maxsize=1024)
def _in_order(cards: Cards, ace: str) -> Cards:
    return tuple(sorted(cards, key=STRENGTH[ace].__getitem__))


def _for_seat(pair: tuple[Cards, Cards], seat: int, cards: Cards) -> tuple[Cards, Cards]:
    return (pair[0], cards) if seat else (cards, pair[1])


GAME: type[Game] = Royal
