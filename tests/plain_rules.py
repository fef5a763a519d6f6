"""Both games' rules, written out again as plainly as possible, to judge the solver and the examples by."""

import json
from random import Random
from typing import NamedTuple

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
RIVAL = {"X": "O", "O": "X"}


def numbering_for(seed):
    """Every fourth seed has a numbering of its own."""
    return tuple(Random(seed).sample(range(1, 10), 9) if seed % 4 == 0 else range(1, 10))


def lines_of(numbering):
    return [{numbering[at] for at in line} for line in LINES]


def gaps(owners, player, lines):
    """The spaces that would complete a line."""
    held = {space for space, owner in owners.items() if owner == player}
    return {space for line in lines if len(line - held) == 1 for space in line - held}


class RoyalTable(NamedTuple):
    order: list
    lines: list
    hands: dict
    piles: dict
    owners: dict
    tops: dict
    turn: str = "X"
    winner: str | None = None
    equal_covers: bool = True

    def rank(self, card):
        return self.order.index(card)

    def cards_for(self, player, space):
        """Lowest first."""
        if self.owners.get(space) == player:
            return []
        lowest = 0
        if space in self.tops:
            lowest = self.rank(self.tops[space]) + (0 if self.equal_covers else 1)
        return [card for card in self.order[lowest:] if card in self.hands[player]]

    def moves(self):
        moves = [(card, space) for space in range(1, 10) for card in self.cards_for(self.turn, space)]
        return moves or [(None, None)]

    def threats(self, player):
        return {space for space in gaps(self.owners, player, self.lines) if self.cards_for(player, space)}

    def play(self, card, space):
        player = self.turn
        if card is None:
            return self._replace(turn=RIVAL[player])
        hand = [held for held in self.hands[player] if held != card] + self.piles[player][:1]
        return self._replace(
            hands=self.hands | {player: hand},
            piles=self.piles | {player: self.piles[player][1:]},
            owners=self.owners | {space: player},
            tops=self.tops | {space: card},
            turn=RIVAL[player],
            winner=player if space in gaps(self.owners, player, self.lines) else None,
        )

    def after(self, move):
        assert move.player == self.turn and (move.card, move.place) in self.moves()
        return self.play(move.card, move.place)

    def wins(self, player, turns):
        """Whether `player` wins within so many more turns, against every defence."""
        if self.winner or turns == 0:
            return self.winner == player
        if self.turn != player:
            return all(self.play(*move).wins(player, turns) for move in self.moves())
        if turns == 1:
            return bool(self.threats(player))
        return any(self.play(*move).wins(player, turns - 1) for move in self.moves())


class TrickTable(NamedTuple):
    deal: list
    own_space: bool
    lines: list
    hands: dict
    owners: dict
    score: dict
    cards: dict  # on the table
    turn: str | None = "X"
    leader: str | None = None
    round: int = 1

    def spaces(self, winner, named):
        holders = {self.owners.get(space) for space in named}
        if holders == {None, RIVAL[winner]}:
            return {space for space in named if space not in self.owners}
        if not self.own_space and holders != {winner}:
            return {space for space in named if self.owners.get(space) != winner}
        return set(named)

    def threats(self, player):
        return gaps(self.owners, player, self.lines) - set(self.owners)

    def scores(self, winner, named):
        """The spaces on which the winner of such a trick makes a line."""
        return self.spaces(winner, named) & gaps(self.owners, winner, self.lines)

    def with_tile(self, player, space):
        return self._replace(owners=self.owners | {space: player})

    def moves(self):
        if len(self.cards) == 2:
            return [(None, space) for space in self.spaces(self.turn, self.cards.values())]
        return [(card, None) for card in set(self.hands[self.turn])]

    def play(self, card, space):
        player = self.turn
        if space in gaps(self.owners, player, self.lines):
            return self._replace(owners={}, score=self.score | {player: self.score[player] + 1}).next_round()
        if space:
            return self.with_tile(player, space).next_trick()
        hand = list(self.hands[player])
        hand.remove(card)
        table = self._replace(hands=self.hands | {player: hand}, cards=self.cards | {player: card})
        if not self.cards:
            return table._replace(turn=RIVAL[player])
        x, o = table.cards["X"], table.cards["O"]
        winner = self.leader if x == o else max(table.cards, key=table.cards.get)
        return table._replace(turn=winner, leader=winner) if winner else table._replace(turn="X").next_trick()

    def next_trick(self):
        return self._replace(cards={}) if self.hands["X"] else self.next_round()

    def next_round(self):
        return self._replace(cards={}, hands=self.deal[self.round % len(self.deal)], round=self.round + 1)

    def after(self, move):
        assert move.player == self.turn and (move.card, move.place) in self.moves()
        return self.play(move.card, move.place)

    def makes_line(self, player, start):
        """Whether `player` makes the next line of the round in which `start` is, against every defence."""
        if self.round > start.round:
            return self.score[player] > start.score[player]
        results = (self.play(*move).makes_line(player, start) for move in self.moves())
        return any(results) if self.turn == player else all(results)


def tables(record):
    """The table before the first move, and after each."""
    data = json.loads(record.to_json())
    rules, deal, lines = data["rules"], data["deal"], lines_of(data["numbering"])
    if data["game"] == "royal":
        order = RANKS if rules["ace"] == "high" else ["A", *RANKS[:-1]]
        size = rules.get("hand", 7)
        hands = {player: suit[:size] for player, suit in deal.items()}
        piles = {player: suit[size:] if rules["draw"] else [] for player, suit in deal.items()}
        start = RoyalTable(order, lines, hands, piles, {}, {}, equal_covers=rules.get("equal_covers", True))
    else:
        start = TrickTable(deal, rules["own_space"], lines, deal[0], {}, {"X": 0, "O": 0}, {})
    return play_on(start, record.moves)


def play_on(table, moves):
    found = [table]
    for move in moves:
        found.append(found[-1].after(move))
    return found
