"""All that a drawing can know of the two players, which is all that differs between a class's pairs."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from pnp.engine.board import PLAYERS, Player
from pnp.i18n.words import Words
from pnp.pages import Color
from pnp.project.art import PlayerArt
from pnp.project.tiles import Tiles
from pnp.rulebook.narrator import Narrator


class Players(Struct, frozen=True):
    names: Mapping[Player, str]
    grammars: Mapping[Player, str]
    colors: Mapping[Player, Color | None]
    art: Mapping[Player, PlayerArt]

    def narrator(self, words: Words) -> Narrator:
        return Narrator(words, self.names, grammars=self.grammars)


def players_of(tiles: Tiles, art: Mapping[Player, PlayerArt]) -> Players:
    return Players(
        names={player: tiles.side(player).name for player in PLAYERS},
        grammars={player: tiles.side(player).grammar for player in PLAYERS},
        colors={player: tiles.side(player).color for player in PLAYERS},
        art=art,
    )


class Withheld(Exception):
    """The drawing shows a player, so each pair needs its own."""


class _NoPlayers(Mapping[Player, Any]):
    def __getitem__(self, player: Player) -> Any:
        raise Withheld

    def __iter__(self) -> Iterator[Player]:
        return iter(PLAYERS)

    def __len__(self) -> int:
        return len(PLAYERS)


# For what is drawn once for all the pairs.
NOBODY = Players(_NoPlayers(), _NoPlayers(), _NoPlayers(), _NoPlayers())
