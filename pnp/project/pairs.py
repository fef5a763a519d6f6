"""The class, two by two: what each pair's components are made with."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import PLAYERS, Player
from pnp.errors import Problem
from pnp.project.art import PlayerArt, player_art
from pnp.project.settings import Settings
from pnp.project.tiles import ArtEntry, Side, Tiles
from pnp.sources.values import Text

if TYPE_CHECKING:
    from pnp.project.class_list import ListedPlayer


class Pair(Struct, frozen=True):
    number: int  # from 1
    names: tuple[Text, ...]  # one, for the odd one out
    tiles: Tiles
    art: dict[Player, PlayerArt]
    languages: tuple[str | None, ...] = ()  # beside `names`; None for the kit's own


def read_pairs(settings: Settings) -> tuple[list[Pair], tuple[Problem, ...]]:
    """Returns the pairs, and the note and the warnings about the list."""
    if settings.players is None:
        return [], ()
    from pnp.project.class_list import list_of_settings

    found = list_of_settings(settings)
    starts = range(0, len(found.players), 2)
    pairs = [_pair(number, found.players[at : at + 2], settings.tiles) for number, at in enumerate(starts, 1)]
    return pairs, (found.summary(), *found.warnings)


def class_photos(pairs: list[Pair]) -> list[Path]:
    """The pictures that belong to one pupil each. An SVG is drawn in a process of its own anyway."""
    uses = Counter(design.art for pair in pairs for art in pair.art.values() for design in art.designs)
    return [
        Path(os.path.abspath(art))
        for art, count in uses.items()
        if count == 1 and isinstance(art, Path) and not art.suffix.lower().startswith(".svg")
    ]


def _pair(number: int, two: tuple[ListedPlayer, ...], given: Tiles) -> Pair:
    o = _side(two[1], given.o) if len(two) > 1 else replace(given.o, name="")
    tiles = replace(given, x=_side(two[0], given.x), o=o)
    art = {player: player_art(tiles.side(player)) for player in PLAYERS}
    names = tuple(Text(one.name, one.location) for one in two)
    return Pair(number, names, tiles, art, tuple(one.language for one in two))


def _side(player: ListedPlayer, given: Side) -> Side:
    """The player's own picture; or else the project's art; or else the name."""
    side = replace(given, name=player.name, color=player.color or given.color)
    if given.art and player.art is None:
        return side
    if given.art:  # its framing is for the project's pictures
        side = Side(name=side.name, color=side.color)
    art = player.art or Text(player.name, player.location)
    return replace(side, art=(ArtEntry(location=player.location, file=art),))
