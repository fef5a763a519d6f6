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
from pnp.lazy import when_called
from pnp.rulebook.book import Book

STANDARD_MINUTES = 15


def book(rules: HouseRules) -> Book:
    deck = len(deck_for(rules))
    minutes = ceil(STANDARD_MINUTES * cards_dealt(rules) / cards_dealt(STANDARD))
    one_deck = decks_needed(rules) == 1
    reworded = {}
    if minutes != STANDARD_MINUTES:
        reworded["tricktactoe.about"] = "overview.about"
    if one_deck:
        reworded["tricktactoe.bring"] = "tricktactoe.bring_one_deck"
        reworded["tricktactoe.summary"] = "tricktactoe.summary_one_deck"
    return Book(
        game=TrickTacToe,
        rules=rules,
        find_example=when_called(f"{__package__}.example", "find_example"),
        tell=tell,
        commentary=when_called(f"{__package__}.commentary", "Commentary"),
        find_puzzles=when_called(f"{__package__}.puzzles", "find_puzzles"),
        tell_puzzle=when_called(f"{__package__}.answers", "tell_puzzle"),
        suits={},
        diagrams=DIAGRAMS,
        facts={"hand": hand_size(rules), "rounds": rules.rounds, "tiles": TILES, "deck": deck},
        deck=[playing_card(number, copy) for copy in range(copies_of_each(rules)) for number in SPACES],
        decks_needed=decks_needed(rules),
        minutes=minutes,
        tiles=TILES,
        numbered=True,
        emblem="winning line",
        conditions={
            "one_deck": one_deck,
            "one_round": rules.rounds == 1,
            "whole_deck": cards_dealt(rules) == deck,
        },
        reworded=reworded,
        presets={"tricktactoe.short_game": {"rounds": 3, "hand": 6}},
    )
