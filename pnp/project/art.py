"""A player's art, as the designs that are dealt over the tiles."""

from pathlib import Path

from pnp.art.pictures import MAX_BYTES, picture_files
from pnp.inputs import check_file
from pnp.project.tiles import Side

PlayerArt = list[Path]


def player_art(side: Side) -> PlayerArt:
    files = picture_files(side.art) if isinstance(side.art, Path) else []
    for path in files:
        check_file(path, MAX_BYTES)
    return files
