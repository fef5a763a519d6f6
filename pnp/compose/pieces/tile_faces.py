"""A tile's face, from the tiles' template."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.draw import draw_all
from pnp.compose.tiles.art import art_count, with_badge_off_subject
from pnp.drawing.tiles import PLAIN
from pnp.engine.board import Player
from pnp.layout.geometry import outline
from pnp.pages import Box, Group, TileOf

CORNER_RADIUS = 1 / 14  # of the side


def tile_face(context: Context, player: Player, copy: int) -> Group:
    """The tile as it is printed, so that diagrams show the pieces on the table."""
    tiles = context.settings.tiles
    copy = copy % art_count(context, player) if _has_art(context, player, copy) else PLAIN

    def make() -> Group:
        part, box = context.plan.tiles, Box(0, 0, tiles.size, tiles.size)
        assert part, "the plan has the tiles wherever a part may show one"
        items = draw_all(context, part.template.front, box, face_scene(context, player, copy))
        edge = outline(box, tiles.shape == "round", tiles.size * CORNER_RADIUS)
        return Group(tuple(items), clip=edge, reused=True, tile=TileOf(player, max(copy, 0), tiles.size))

    return context.cached(("tile", player, copy), make)


def face_scene(context: Context, player: Player, copy: int) -> Scene:
    part = context.plan.tiles
    assert part
    piece = part.template.piece
    bleed = piece.bleed if piece and piece.bleed is not None else context.settings.tiles.bleed
    cut = Box(0, 0, context.tile_size, context.tile_size)
    scene = replace(context.scene(part.game), bleed=bleed, cut=cut, spoken=False)
    return tile_scene(context, scene, player, copy)


def tile_scene(context: Context, scene: Scene, player: Player, copy: int) -> Scene:
    has_art, designs = _has_art(context, player, copy), context.plan.art[player].designs
    cases = {
        "player": player,
        "art": has_art,
        # With no colour, one name looks much like another.
        "large_mark": has_art and context.palette.outline and designs[copy % len(designs)].is_name,
        "shape": context.settings.tiles.shape,
    }
    scene = scene.knowing(cases, player=context.narrator.name(player))
    return with_badge_off_subject(context, player, replace(scene, player=player, copy=copy, rtl=False))


def _has_art(context: Context, player: Player, copy: int) -> bool:
    return copy != PLAIN and bool(context.plan.art[player].designs)
