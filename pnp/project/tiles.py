"""The settings of the tiles, and of the two players whose tiles they are."""

from typing import Annotated, Literal

from msgspec import Struct

from pnp.engine.board import Player
from pnp.errors import Location
from pnp.i18n.choices import GRAMMARS
from pnp.pages import MM, Color
from pnp.project.art_key import Art, read_art
from pnp.sources import framing, values
from pnp.sources.theme import Paint, paint
from pnp.sources.toml import Node, check, tree
from pnp.sources.values import choice, length

MAX_NAME = 120
MAX_DESIGNS = 7  # one for each of a player's tiles

_fit = choice("fit", "cover", "contain")


class ArtEntry(Struct, frozen=True, kw_only=True):
    """A picture, a folder or words. What it leaves unset is as its player has it."""

    location: Location
    file: Annotated[Art, read_art]
    fit: Annotated[str | None, _fit] = None
    focus: Annotated[framing.Focus | Literal["unset"], framing.focus] = "unset"
    zoom: Annotated[float | None, framing.zoom] = None
    background: Annotated[Paint | None, paint] = None


def _art_entries(node: Node) -> tuple[ArtEntry, ...]:
    if not isinstance(node.value, list | tuple):
        return (_art_entry(node),)
    if not node.value:
        raise node.location.error("the list is empty.", "Name a picture, or leave the setting out.")
    if len(node.value) > MAX_DESIGNS:
        raise node.location.error(
            f"the list has {len(node.value)} pictures, but a player has only {MAX_DESIGNS} tiles.",
            f"Shorten it to {MAX_DESIGNS}.",
        )
    source, key = node.location
    return tuple(
        _art_entry(tree(item, Location(source, f"{key}[{number}]") if key else node.location, node.folder))
        for number, item in enumerate(node.value, 1)
    )


def _art_entry(node: Node) -> ArtEntry:
    if isinstance(node.value, dict):
        return check(ArtEntry, node)
    return ArtEntry(location=node.location, file=read_art(node))


def _player_name(node: Node) -> str:
    return " ".join(values.wording(node, MAX_NAME).split())


class Side(Struct, frozen=True):
    name: Annotated[str, _player_name] = ""
    grammar: Annotated[str, choice("grammar", *GRAMMARS)] = ""
    art: Annotated[tuple[ArtEntry, ...], _art_entries] = ()
    fit: Annotated[str | None, _fit] = None
    focus: Annotated[framing.Focus, framing.focus] = None
    zoom: Annotated[float, framing.zoom] = 1
    background: Annotated[Paint | None, paint] = None
    color: Annotated[Color | None, values.color] = None


class Tiles(Struct, frozen=True):
    size: Annotated[float, length(10, 300)] = 40 * MM
    shape: Annotated[str, choice("shape", "square", "round")] = "square"
    bleed: Annotated[float, length(0, 10)] = 0
    x: Side = Side()
    o: Side = Side()

    def side(self, player: Player) -> Side:
        return self.x if player == "X" else self.o
