"""What Royal Tic-Tac-Toe brings to a kit."""

from pnp.engine.board import PLAYERS
from pnp.games.royal.diagrams import DIAGRAMS
from pnp.games.royal.rules import HAND, ORDER, RANKS, Royal
from pnp.games.royal.story import SUIT, tell
from pnp.rulebook.book import Book, when_called
from pnp.rulebook.pictures import PlayingCard

BOOK = Book(
    game=Royal,
    find_example=when_called(f"{__package__}.example", "find_example"),
    tell=tell,
    find_puzzles=when_called(f"{__package__}.puzzles", "find_puzzles"),
    tell_puzzle=when_called(f"{__package__}.answers", "tell_puzzle"),
    suits=SUIT,
    diagrams=DIAGRAMS,
    facts={"hand": HAND, "ranks": len(RANKS), "rest": len(RANKS) - HAND},
    deck=[PlayingCard(rank, SUIT[player]) for player in PLAYERS for rank in ORDER["low"]],
    decks_needed=1,
    minutes=5,
    tiles=0,
    numbered=False,
    emblem="crown",
)
