"""The settings of the tiles, and of the two players whose tiles they are."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from pnp.engine.board import Player
from pnp.pages import MM, Color
from pnp.sources import values
from pnp.sources.toml import Node
from pnp.sources.values import Text, choice, length

MAX_NAME = 120

Art = Path | Text  # a file or folder, or the words of text:★


def _art(node: Node) -> Art:
    if not values.string(node).lower().startswith("text:"):
        return values.path(node)
    words = node.value[5:].strip()
    if not 0 < len(words) <= MAX_NAME:
        raise node.location.error(
            f'there are {len(words)} characters after "text:".', f'Write 1 to {MAX_NAME}, as in "text:★".'
        )
    return Text(words, node.location)


def _player_name(node: Node) -> str:
    return " ".join(values.wording(node, MAX_NAME).split())


class Side(Struct, frozen=True):
    name: Annotated[str, _player_name] = ""
    art: Annotated[Art | None, _art] = None
    fit: Annotated[str, choice("fit", "cover", "contain")] = "cover"
    color: Annotated[Color | None, values.color] = None


class Tiles(Struct, frozen=True):
    size: Annotated[float, length(10, 300)] = 40 * MM
    shape: Annotated[str, choice("shape", "square", "round")] = "square"
    bleed: Annotated[float, length(0, 10)] = 0
    x: Side = Side()
    o: Side = Side()

    def side(self, player: Player) -> Side:
        return self.x if player == "X" else self.o
