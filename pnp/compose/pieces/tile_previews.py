"""Each tile alone, with where its picture lies, for choosing a crop by eye."""

from typing import NamedTuple

from msgspec.structs import replace

from pnp.compose.context import Context
from pnp.compose.pieces.tile_faces import face_scene
from pnp.compose.tiles.art import art_count, picture_place
from pnp.engine.board import Player
from pnp.pages import Box, Group, Item, Page, Picture


class TilePreview(NamedTuple):
    face: Page
    frame: Page  # what lies over the picture
    whole: Box | None  # where the picture would lie if it were not cropped
    window: Box | None  # what the picture must fill


def tile_previews(context: Context, player: Player) -> list[TilePreview]:
    previews, size = [], context.tile_size
    for copy in range(art_count(context, player)):
        face = context.tile_face(player, copy)
        whole, window = picture_place(context, player, face_scene(context, player, copy)) or (None, None)
        frame = replace(face, items=_over_picture(face.items) or ())
        previews.append(TilePreview(Page(size, size, (face,)), Page(size, size, (frame,)), whole, window))
    return previews


def _over_picture(items: tuple[Item, ...]) -> tuple[Item, ...] | None:
    """What is drawn after the last picture, if there is one."""
    for at, item in reversed(list(enumerate(items))):
        if isinstance(item, Picture):
            return items[at + 1 :]
        if isinstance(item, Group) and (inner := _over_picture(item.items)) is not None:
            return replace(item, items=inner), *items[at + 1 :]
    return None
