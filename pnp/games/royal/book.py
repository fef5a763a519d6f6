"""What Royal Tic-Tac-Toe brings to a kit."""

from pnp.engine.board import PLAYERS
from pnp.engine.house_rules import HouseRules
from pnp.games.royal.diagrams import DIAGRAMS
from pnp.games.royal.rules import ORDER, RANKS, Royal, hand_size
from pnp.games.royal.story import SUIT, tell
from pnp.lazy import when_called
from pnp.rulebook.book import Book
from pnp.rulebook.pictures import PlayingCard


def book(rules: HouseRules) -> Book:
    rest = len(RANKS) - hand_size(rules)
    return Book(
        game=Royal,
        rules=rules,
        find_example=when_called(f"{__package__}.example", "find_example"),
        tell=tell,
        commentary=when_called(f"{__package__}.commentary", "Commentary"),
        find_puzzles=when_called(f"{__package__}.puzzles", "find_puzzles"),
        tell_puzzle=when_called(f"{__package__}.answers", "tell_puzzle"),
        suits=SUIT,
        diagrams=DIAGRAMS,
        facts={"hand": hand_size(rules), "ranks": len(RANKS), "rest": rest},
        deck=[PlayingCard(rank, SUIT[player], player) for player in PLAYERS for rank in ORDER["low"]],
        decks_needed=1,
        minutes=5,
        tiles=0,
        numbered=False,
        emblem="crown",
        conditions={"whole_suit": rest == 0},
        idle_rules={} if rest else {"draw": "a hand of the whole suit leaves no cards to draw"},
    )
