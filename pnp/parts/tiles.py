"""The tiles as the diagrams show them: as they are printed, but small."""

from msgspec.structs import replace

from pnp.errors import Place
from pnp.games.board import Player
from pnp.games.records import GAMES
from pnp.layout.geometry import ellipse, moved, rectangle
from pnp.pages import Box, Group, Item
from pnp.parts.placing import draw_all
from pnp.parts.press import Press, Scene
from pnp.parts.tile_art import art_count
from pnp.project import elements as kinds
from pnp.project.parts import load_parts
from pnp.project.values import Text


def tile_face(press: Press, player: Player, copy: int) -> Group:
    """The tile as it is printed, so that diagrams show the pieces on the table."""
    tiles = press.settings.tiles
    copy %= press.once(("art", player), lambda: art_count(press, player))

    def make() -> Group:
        wanted = (Text("tiles", Place("tiles")),)
        part = press.once("tiles", lambda: load_parts(press.settings.folder, wanted, tuple(GAMES))[0])
        piece, box = part.template.piece, Box(0, 0, tiles.size, tiles.size)
        bleed = piece.bleed if piece and piece.bleed is not None else tiles.bleed
        scene = tile_scene(press, replace(press.scene(part.game), bleed=bleed, spoken=False), player, copy)
        if any(isinstance(element, kinds.Tile) for element in kinds.flattened(part.template.front)):
            raise part.template.place.error('a tile cannot show a tile. Use type = "mark" or "art".')
        items = draw_all(press, part.template.front, box, scene)
        edge = ellipse(box) if tiles.shape == "round" else rectangle(box, tiles.size / 14)
        return Group(tuple(items), clip=edge, stamp=True)

    return press.once(("tile", player, copy), make)


def tile_scene(press: Press, scene: Scene, player: Player, copy: int) -> Scene:
    cases = {"player": player, "art": press.side(player).art is not None, "shape": press.settings.tiles.shape}
    return replace(scene.knowing(cases, player=press.voice.name(player)), player=player, copy=copy, rtl=False)


def small_tile(press: Press, player: Player, box: Box, copy: int = 0) -> Item:
    square = box.square()
    return moved(
        [tile_face(press, player, copy)], square.x, square.y, square.width / press.settings.tiles.size
    )
