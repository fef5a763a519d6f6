"""The class, two by two: what each pair's components are made with."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import PLAYERS, Player
from pnp.errors import Problem
from pnp.project.art import PlayerArt, player_art
from pnp.project.settings import Settings
from pnp.project.tiles import ArtEntry, Side, Tiles
from pnp.sources.elements import Tournament
from pnp.sources.parts import Part
from pnp.sources.values import Text

if TYPE_CHECKING:
    from pnp.project.class_list import ListedPlayer


class Pair(Struct, frozen=True):
    number: int  # from 1
    names: tuple[Text, ...]  # one, for the odd one out
    tiles: Tiles
    art: dict[Player, PlayerArt]
    languages: tuple[str | None, ...] = ()  # beside `names`; None for the kit's own


def read_pairs(settings: Settings, parts: list[Part]) -> tuple[list[Pair], tuple[Problem, ...]]:
    """With the warnings about the list."""
    if settings.players is None:
        return [], ()
    from pnp.project.class_list import list_of_settings

    found = list_of_settings(settings)
    players = found.players
    warnings = (found.summary(), *found.warnings)
    source = settings.source("players")
    # A project's list may wait for another build; one on the command line is meant for this one.
    if source.source.startswith("--") and not any(
        part.template.repeats or part.template.has(Tournament) for part in parts
    ):
        cause = "none of these parts is printed for each pair, so the names are not used."
        warnings += (source.problem(cause, "Add the tiles, score-pad, pocket or tournament."),)
    return [
        _pair(number, players[at : at + 2], settings.tiles)
        for number, at in enumerate(range(0, len(players), 2), 1)
    ], warnings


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
