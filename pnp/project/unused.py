"""Warnings about settings that change nothing in this kit, and about players who look alike."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from pathlib import Path

from pnp.engine.board import PLAYERS
from pnp.errors import Problem
from pnp.i18n.markup import placeholders
from pnp.project.look import Backdrop
from pnp.project.pairs import Pair
from pnp.project.settings import Settings
from pnp.project.tiles import Side, Tiles
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.parts import Part, part_names
from pnp.sources.theme import Theme

ALIKE = 0.12  # the distance between two colours, whose red, green and blue each run from 0 to 1
DIAGRAMS = (kinds.Markdown, kinds.Walkthrough, *kinds.SHOW_PUZZLES, kinds.Showcase, kinds.Overview)


def look_warnings(
    settings: Settings, theme: Theme, parts: list[Part], books: Mapping[str, Book], pairs: Sequence[Pair]
) -> list[Problem]:
    return [
        *_parts_of_other_games(settings, parts),
        *_title(settings, parts),
        *_backdrop(settings, parts, "cover", settings.cover),
        *_backdrop(settings, parts, "board", settings.board),
        *_tiles(settings, parts, books),
        *_players(settings, parts, books),
        *_same_colors(settings, theme, pairs),
    ]


def _parts_of_other_games(settings: Settings, parts: list[Part]) -> Iterator[Problem]:
    asked = {name.text: name.location for name in settings.parts}
    built = {part.name for part in parts}
    # The default parts, and `all`, mean those that the kit's games have.
    missing = [
        name for name in asked if name not in built and (asked[name].key or asked[name].source != "parts")
    ]
    # A project's parts are for all of its games, even where a flag picks one.
    if settings.source("games").source.startswith("--"):
        missing = [name for name in missing if asked[name].source.startswith("--")]
    if missing and not asked.keys() >= set(part_names(settings.folder)):
        games = " and ".join(dict.fromkeys(settings.games))
        for name in missing:
            yield asked[name].problem(
                f"{games} has no {name}, so none is printed.", "Add a game that has, or leave this part out."
            )


def _title(settings: Settings, parts: list[Part]) -> Iterator[Problem]:
    if settings.title is None:
        return
    texts = (text.text for part in parts for text in kinds.texts_in(part.template))
    if any("kit_title" in placeholders(text) for text in texts):
        return
    if own := next((part for part in parts if part.name in ("cover", "board")), None):
        fix = f"Put {{kit_title}} in a text of {own.template.location.source}."
        yield settings.title.location.problem(
            "these templates have no place for it, so it is not printed.", fix
        )
    elif settings.format != "pdf":
        fix = "Add the cover, the rules, the board or the box."
        yield settings.title.location.problem("none of these parts shows it, so it is not printed.", fix)


def _backdrop(settings: Settings, parts: list[Part], name: str, backdrop: Backdrop) -> Iterator[Problem]:
    if not isinstance(backdrop.art, Path):
        yield from _framing_of_nothing(settings, name, backdrop)
    if backdrop.art is None:
        return
    elements = (element for part in parts for element in part.template.elements())
    if any(isinstance(element, kinds.Backdrop) and element.of == name for element in elements):
        return
    source = settings.source(f"{name}.art")
    if own := next((part for part in parts if part.name == name), None):
        fix = f'Add {{ type = "backdrop", of = "{name}" }} to {own.template.location.source}.'
        yield source.problem(f"this project's own {name} has no place for it, so it is not printed.", fix)
    else:
        yield source.problem(f"this kit has no {name}, so it is not printed.", f"Add it: --with {name}")


def _framing_of_nothing(settings: Settings, table: str, given: Backdrop | Side) -> Iterator[Problem]:
    asked = {"focus": given.focus is not None, "zoom": given.zoom != 1, "fit": given.fit == "contain"}
    for key in asked:
        if asked[key]:
            yield settings.source(f"{table}.{key}").problem(
                f"this is for a picture, and {table}.art names none.", "Name one, or leave this out."
            )


def _shows_tiles(part: Part, settings: Settings, books: Mapping[str, Book]) -> bool:
    template = part.template
    if template.piece and template.piece.each == "tile":
        return True
    games = [part.game] if part.game else settings.games
    if any(books[game].tiles for game in games):
        return template.has(kinds.Tile, kinds.TileSet, kinds.Art, kinds.Spaces, *DIAGRAMS)
    shown_as_tile = (
        isinstance(element, kinds.Tile) and not element.as_suit for element in template.elements()
    )
    return any(shown_as_tile) or template.has(kinds.TileSet, kinds.Art)


def _tiles(settings: Settings, parts: list[Part], books: Mapping[str, Book]) -> Iterator[Problem]:
    has_tiles = any(books[game].tiles for game in settings.games)
    if has_tiles or any(_shows_tiles(part, settings, books) for part in parts):
        return
    for key in ("tiles.size", "tiles.shape", "tiles.bleed"):
        if location := settings.given.get(key):
            yield location.problem("no game in this kit has tiles, so this changes nothing.", "Leave it out.")


def _players(settings: Settings, parts: list[Part], books: Mapping[str, Book]) -> Iterator[Problem]:
    def shows_art(part: Part) -> bool:
        has_suits = part.template.is_deck and part.game and books[part.game].suits
        return bool(has_suits) or part.template.has(kinds.Portrait) or _shows_tiles(part, settings, books)

    for player in PLAYERS:
        side, table = settings.tiles.side(player), f"tiles.{player.lower()}"
        if settings.players is None and not any(isinstance(entry.file, Path) for entry in side.art):
            yield from _framing_of_nothing(settings, table, side)
        if side.art and not any(map(shows_art, parts)):
            yield settings.source(f"{table}.art").problem(
                "none of these parts shows the players' art, so it is not printed.",
                "Add the board, or the tiles or cards.",
            )


def _same_colors(settings: Settings, theme: Theme, pairs: Sequence[Pair]) -> Iterator[Problem]:
    def are_alike(tiles: Tiles) -> bool:
        x, o = tiles.x.color, tiles.o.color
        return bool(x or o) and dist(x or theme.colors.x, o or theme.colors.o) < ALIKE

    cause, fix = "have the same colour, or nearly, so their pieces are hard to tell apart.", "Change one."
    if are_alike(settings.tiles):
        key = "tiles.o.color" if settings.tiles.o.color else "tiles.x.color"
        yield settings.source(key).problem(f"the two players {cause}", fix)
        return
    for pair in pairs:
        if len(pair.names) == 2 and are_alike(pair.tiles):
            first, second = pair.names
            yield second.location.problem(f"{first.text} and {second.text} {cause}", fix)
