"""What TrickTacToe brings to a kit."""

from math import ceil

from pnp.engine.board import SPACES
from pnp.engine.house_rules import STANDARD, HouseRules
from pnp.games.tricktactoe.diagrams import DIAGRAMS
from pnp.games.tricktactoe.rules import (
    TILES,
    TrickTacToe,
    cards_dealt,
    copies_of_each,
    deck_for,
    decks_needed,
    hand_size,
)
from pnp.games.tricktactoe.story import tell
from pnp.games.tricktactoe.tricks import playing_card
from pnp.rulebook.book import Book, when_called

STANDARD_MINUTES = 15


def book(rules: HouseRules) -> Book:
    deck = len(deck_for(rules))
    return Book(
        game=TrickTacToe,
        rules=rules,
        find_example=when_called(f"{__package__}.example", "find_example"),
        tell=tell,
        find_puzzles=when_called(f"{__package__}.puzzles", "find_puzzles"),
        tell_puzzle=when_called(f"{__package__}.answers", "tell_puzzle"),
        suits={},
        diagrams=DIAGRAMS,
        facts={"hand": hand_size(rules), "rounds": rules.rounds, "tiles": TILES, "deck": deck},
        deck=[playing_card(number, copy) for copy in range(copies_of_each(rules)) for number in SPACES],
        decks_needed=decks_needed(rules),
        minutes=ceil(STANDARD_MINUTES * cards_dealt(rules) / cards_dealt(STANDARD)),
        tiles=TILES,
        numbered=True,
        emblem="winning line",
        conditions={"one_deck": decks_needed(rules) == 1, "whole_deck": cards_dealt(rules) == deck},
        presets={"tricktactoe.short_game": {"rounds": 3, "hand": 6}},
    )
