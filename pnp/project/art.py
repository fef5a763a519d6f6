"""A player's art, as the designs that are dealt over the tiles."""

import os
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from pnp.art.crop import Framing
from pnp.art.files import MAX_BYTES, picture_files
from pnp.errors import Location, Problem, quoted
from pnp.inputs.paths import shown
from pnp.inputs.reading import check_file
from pnp.project.tiles import MAX_DESIGNS, Side
from pnp.sources.theme import Paint
from pnp.sources.values import Text

MAX_NAMED = 5  # files, in a warning


class Design(NamedTuple):
    """What is on one tile."""

    art: Path | Text  # a file, or words
    framing: Framing
    background: Paint | None
    location: Location

    @property
    def is_name(self) -> bool:
        """Words, as against a picture, an emoji or a single letter."""
        return isinstance(self.art, Text) and sum(map(str.isalpha, self.art.text)) > 1


class PlayerArt(Struct, frozen=True):
    designs: tuple[Design, ...]
    warnings: tuple[Problem, ...]


def player_art(side: Side) -> PlayerArt:
    designs: list[Design] = []
    for entry in side.art:
        framing = Framing(
            side.focus if entry.focus == "unset" else entry.focus,
            entry.zoom or side.zoom,
            entry.fit or side.fit or "cover",
            spares_drawing=not (entry.fit or side.fit),
        )
        arts = picture_files(entry.file) if isinstance(entry.file, Path) else [entry.file]
        designs += [Design(art, framing, entry.background or side.background, entry.location) for art in arts]
    used, left_out = designs[:MAX_DESIGNS], designs[MAX_DESIGNS:]
    for design in used:
        if isinstance(design.art, Path):
            check_file(design.art, MAX_BYTES)
    return PlayerArt(tuple(used), (_too_many(left_out),) if left_out else ())


def _too_many(left_out: list[Design]) -> Problem:
    names = [
        quoted(os.path.normpath(shown(art)) if isinstance(art, Path) else art.text)
        for art, *_ in left_out[:MAX_NAMED]
    ]
    more = f" and {len(left_out) - MAX_NAMED} more" if len(left_out) > MAX_NAMED else ""
    return left_out[0].location.problem(
        f"there are {MAX_DESIGNS + len(left_out)} pictures for {MAX_DESIGNS} tiles, which leaves out"
        f" {', '.join(names)}{more}.",
        f"Keep {MAX_DESIGNS} in the folder, or list the ones that you want.",
    )
