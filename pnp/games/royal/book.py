"""What Royal Tic-Tac-Toe brings to a kit."""

from pnp.engine.board import PLAYERS
from pnp.games.royal.answers import tell_puzzle
from pnp.games.royal.diagrams import DIAGRAMS
from pnp.games.royal.example import find_example
from pnp.games.royal.puzzles import find_puzzles
from pnp.games.royal.rules import HAND, ORDER, RANKS, Royal
from pnp.games.royal.story import SUIT, tell
from pnp.rulebook.book import Book
from pnp.rulebook.pictures import PlayingCard

BOOK = Book(
    game=Royal,
    find_example=find_example,
    tell=tell,
    find_puzzles=find_puzzles,
    tell_puzzle=tell_puzzle,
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
