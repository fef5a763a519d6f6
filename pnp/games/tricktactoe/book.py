"""What TrickTacToe brings to a kit."""

from pnp.engine.board import SPACES
from pnp.games.tricktactoe.diagrams import DIAGRAMS
from pnp.games.tricktactoe.rules import COPIES, DECK, HAND, ROUNDS, TILES, TrickTacToe
from pnp.games.tricktactoe.story import tell
from pnp.games.tricktactoe.tricks import playing_card
from pnp.rulebook.book import Book, when_called

BOOK = Book(
    game=TrickTacToe,
    find_example=when_called(f"{__package__}.example", "find_example"),
    tell=tell,
    find_puzzles=when_called(f"{__package__}.puzzles", "find_puzzles"),
    tell_puzzle=when_called(f"{__package__}.answers", "tell_puzzle"),
    suits={},
    diagrams=DIAGRAMS,
    facts={"hand": HAND, "rounds": ROUNDS, "tiles": TILES, "deck": len(DECK)},
    deck=[playing_card(number, copy) for copy in range(COPIES) for number in SPACES],
    decks_needed=2,
    minutes=15,
    tiles=TILES,
    numbered=True,
    emblem="winning line",
)
