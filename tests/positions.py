"""Each position of a recorded game, worked out from the rules alone, without the engine.

A board is a dict by square, counted from 0 in reading order.
"""

from dataclasses import dataclass

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
OTHER = {"X": "O", "O": "X"}
LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


def ranks_from_low_to_high(ace):
    return RANKS if ace == "high" else ["A", *RANKS[:-1]]


def lines_of(owners, player):
    return [line for line in LINES if all(owners.get(square) == player for square in line)]


def allowed_squares(named, owners, winner, own_space):
    """Which of the squares that a trick's two cards name its winner may take."""
    allowed = set(named)
    if any(square not in owners for square in named):
        allowed -= {square for square in named if owners.get(square) == OTHER[winner]}
    if not own_space and any(owners.get(square) != winner for square in named):
        allowed -= {square for square in named if owners.get(square) == winner}
    return allowed


@dataclass
class Trick:
    hands: dict  # before it
    cards: dict
    leader: str | None
    winner: str | None
    space: int | None
    barred: set
    captured: bool
    kept: bool  # the winner chose a space of their own
    owners: dict  # after it, before a line is cleared
    score: dict  # after it


def tricks_of(record):
    numbering, moves = record["numbering"], list(record["moves"])
    owners, leader, score = {}, None, {"X": 0, "O": 0}
    for deal in record["deal"]:
        hands = {player: sorted(deal[player]) for player in "XO"}
        while moves and hands["X"]:
            cards = {move["player"]: move["card"] for move in (moves.pop(0), moves.pop(0))}
            winner = leader if cards["X"] == cards["O"] else max(cards, key=cards.get)
            space, barred, before, scored = None, set(), None, False
            if winner:
                named = {numbering.index(card) for card in cards.values()}
                barred = named - allowed_squares(named, owners, winner, record["rules"]["own_space"])
                space = moves.pop(0)["place"]
                before = owners.get(numbering.index(space))
                owners = owners | {numbering.index(space): winner}
                if scored := lines_of(owners, winner):
                    score = score | {winner: score[winner] + 1}
            captured, kept = before not in (None, winner), bool(before) and before == winner
            yield Trick(hands, cards, leader, winner, space, barred, captured, kept, owners, score)
            hands, leader = {player: _without(hands[player], cards[player]) for player in "XO"}, winner
            if scored:
                owners = {}
                break


@dataclass
class Turn:
    hands: dict  # before it
    player: str
    card: str | None
    square: int | None
    piles: dict  # after it: each square's (player, rank), from the bottom up


def turns_of(record):
    order = ranks_from_low_to_high(record["rules"]["ace"])
    size = record["rules"].get("hand", 7)
    hands = {player: record["deal"][player][:size] for player in "XO"}
    rest = {player: record["deal"][player][size:] for player in "XO"}
    piles = {}
    for move in record["moves"]:
        player, card, square = move["player"], move.get("card"), None
        held = {holder: sorted(hand, key=order.index) for holder, hand in hands.items()}
        if card:
            square = record["numbering"].index(move["place"])
            piles = piles | {square: [*piles.get(square, []), (player, card)]}
            hands[player].remove(card)
            if record["rules"]["draw"] and rest[player]:
                hands[player].append(rest[player].pop(0))
        yield Turn(held, player, card, square, piles)


def _without(hand, card):
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]
