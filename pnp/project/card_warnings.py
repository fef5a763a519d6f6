"""Warnings for the keys of [cards] and [cutter] that change nothing in this kit, or not what one hopes."""

from collections.abc import Iterator, Mapping

from pnp.errors import Problem
from pnp.project.settings import Settings
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.parts import Part

ADD_CARDS = "Add `--with cards`, or remove it."


def follows_cards(part: Part) -> bool:
    """Whether it is a deck that [cards] changes."""
    return bool(part.template.piece and part.template.is_deck and not part.template.piece.plain)


def is_card_board(part: Part, books: Mapping[str, Book]) -> bool:
    """A game that has no tiles puts its cards on the board."""
    return bool(part.name == "board" and part.template.piece and part.game and not books[part.game].tiles)


def piece_warnings(parts: list[Part], settings: Settings, books: Mapping[str, Book]) -> list[Problem]:
    return [
        *_idle_card_keys(parts, settings, books),
        *_cutter_warnings(parts, settings),
        *_missing_small_cards(parts, settings),
    ]


def _idle(settings: Settings, key: str, why: str, fix: str) -> Problem:
    return settings.source(key).problem(f"this changes nothing, since {why}.", fix)


def _idle_card_keys(parts: list[Part], settings: Settings, books: Mapping[str, Book]) -> Iterator[Problem]:
    given = [key for key in settings.cards.__struct_fields__ if f"cards.{key}" in settings.given]
    if not given:
        return
    decks = [part for part in parts if follows_cards(part)]
    shows_backs = any(part.template.rulebook and part.template.has(kinds.Markdown) for part in parts)
    if not decks:
        has_other_cards = any(part.template.is_deck for part in parts)
        has_tiles = any(books[game].tiles for game in settings.games)
        box_holds_cards = not (has_tiles or has_other_cards) and any(part.template.box for part in parts)
        used = {
            "size": box_holds_cards or any(is_card_board(part, books) for part in parts),
            "back": shows_backs,
        }
        why = "the small cards keep their own look" if has_other_cards else "this kit prints no playing cards"
        yield from (_idle(settings, f"cards.{key}", why, ADD_CARDS) for key in given if not used.get(key))
        return
    if "indices" in given and not settings.cards.faces:
        why = "it is only for cards with a picture from cards.faces"
        yield _idle(settings, "cards.indices", why, "Set that too, or remove this.")
    if "back" in given and settings.printer.duplex == "none" and settings.format != "pieces":
        yield settings.source("cards.back").problem(
            'no card gets this, since printer.duplex = "none" prints no backs.',
            'On a one-sided printer, use "fold" or "manual".',
        )
    pictured = {card for deck in decks for card, _ in deck.template.faces}
    printed = {(card.rank, card.suit) for deck in decks if deck.game for card in books[deck.game].deck}
    if pictured and pictured.isdisjoint(printed):
        why = "none of its pictures is for a card that this kit has"
        yield _idle(settings, "cards.faces", why, "Rename them, or build the game that has those cards.")


def _cutter_warnings(parts: list[Part], settings: Settings) -> Iterator[Problem]:
    if settings.cutter.area is None:
        return
    if settings.format != "svg":
        why = "it is only for a cutting machine's files"
        yield _idle(settings, "cutter.area", why, "Add `--format svg`, or remove it.")
    elif settings.printer.duplex not in ("fold", "none") and any(
        part.template.back and part.template.piece and part.template.piece.cut for part in parts
    ):
        yield settings.source("cutter.area").problem(
            "the pieces are packed for this area, so the backs in a PDF will not line up with them.",
            'Set printer.duplex = "fold" to get each back beside its front, or "none" for no backs.',
        )


def _missing_small_cards(parts: list[Part], settings: Settings) -> Iterator[Problem]:
    """Ordinary cards are too large for the squares of a pocket board."""
    for part in parts:
        is_for_small_cards = part.name == "pocket" and part.template.alone
        if is_for_small_cards and not any(
            other.template.is_deck and not follows_cards(other) for other in parts
        ):
            location = next(location for name, location in settings.parts if name == part.name)
            yield location.problem(
                "this pocket game is played with the small cards, which this kit lacks.",
                "Add `--with small-cards`.",
            )
