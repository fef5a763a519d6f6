"""A game of TrickTacToe as tricks, with suits for its cards and a picture of the board after each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pnp.engine.board import Player, with_space
from pnp.engine.game import Event, Move, turns
from pnp.games.tricktactoe import rules
from pnp.games.tricktactoe.rules import TrickTacToe, hand_size
from pnp.rulebook.pictures import SUITS, PlayingCard, TileBoard, Trick


def rank_of(number: int) -> str:
    return "A" if number == 1 else str(number)


def playing_card(number: int, copy: int) -> PlayingCard:
    return PlayingCard(rank_of(number), SUITS[copy % len(SUITS)])


def with_suits(deal: Iterable[rules.Hands]) -> list[list[list[PlayingCard]]]:
    """Each round's hands, lowest first. Suits never matter, but two real decks have only two of each card."""
    seen: Counter[int] = Counter()

    def suited(number: int) -> PlayingCard:
        seen[number] += 1
        return playing_card(number, seen[number] + number)

    return [[[suited(number) for number in sorted(hand)] for hand in hands] for hands in deal]


def find_card(hand: Sequence[PlayingCard], number: object) -> PlayingCard:
    return next(card for card in hand if card.rank == rank_of(int(str(number))))


class Played(NamedTuple):
    """One trick; the last of an unfinished game may lack a card or its tile."""

    before: TrickTacToe
    moves: list[Move]
    events: dict[type[Event], Any]
    after: TrickTacToe

    @property
    def number(self) -> int:
        return hand_size(self.before.rules) + 1 - len(self.before.hands[0])

    @property
    def cards(self) -> tuple[int | None, int | None]:
        by_player = {move.player: int(move.card) for move in self.moves if move.card}
        return by_player.get("X"), by_player.get("O")

    @property
    def winner(self) -> Player | None:
        return self.after.leader if rules.Trick in self.events else None

    @property
    def space(self) -> int | None:
        return self.moves[-1].place

    @property
    def board(self) -> TileBoard:
        """With the new tile, and the space that it had to pass over. A line is still on show."""
        before = self.before
        events = self.events
        barred = [events[rules.ForcedEmpty].spared] if rules.ForcedEmpty in events else []
        barred += [events[rules.ForcedOffOwn].own] if rules.ForcedOffOwn in events else []
        return TileBoard(
            owners=with_space(before.board, self.space, self.winner) if self.space else before.board,
            numbering=before.numbering,
            changed=self.space,
            barred=tuple(barred),
            line=events[rules.Scored].line if rules.Scored in events else None,
        )


def tricks_of(start: TrickTacToe, moves: Iterable[Move]) -> Iterator[Played]:
    trick = None
    for before, move, events, after in turns(start, moves):
        trick = trick or Played(before, [], {}, after)
        trick = Played(trick.before, [*trick.moves, move], trick.events | {type(e): e for e in events}, after)
        if after.lead is None and after.won is None:
            yield trick
            trick = None
    if trick:
        yield trick


class PlayedCards(NamedTuple):
    """A trick, with the suits that the pictures give its cards."""

    trick: Played
    held: list[tuple[PlayingCard, ...]]  # by each player, before it
    shown: Trick


def with_cards(tricks: Iterable[Played], deal: Iterable[rules.Hands]) -> list[PlayedCards]:
    """`deal` has the hands that are held at the first of the tricks, and those of each later round."""
    rounds = iter(with_suits(deal))
    found: list[PlayedCards] = []
    hands: list[list[PlayingCard]] = []
    for trick in tricks:
        if not found or found[-1].trick.before.round != trick.before.round:
            hands = next(rounds)
        held = [tuple(hand) for hand in hands]
        cards: list[PlayingCard | None] = []
        for hand, number in zip(hands, trick.cards, strict=True):
            cards.append(hand.pop(hand.index(find_card(hand, number))) if number else None)
        shown = Trick((cards[0], cards[1]), trick.winner, trick.before.leader)
        found.append(PlayedCards(trick, held, shown))
    return found
