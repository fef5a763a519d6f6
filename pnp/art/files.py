"""Which files are pictures. Nothing is opened here."""

import os
import re
from pathlib import Path

from pnp.errors import Location
from pnp.inputs.paths import listing, shown

MAX_BYTES = 1_000_000_000
PICTURE_SUFFIX = re.compile(r"(?i)\.(png|jpe?g|jfif|jpe|webp|gif|tiff?|bmp|avif|hei[cf]|svgz?)")


def picture_files(path: Path) -> list[Path]:
    """The file itself, or a folder's pictures in natural order: 2 before 10."""
    if not os.path.isdir(path):
        return [path]

    def natural(file: Path) -> list[str | int]:
        return [
            int(piece) if at % 2 else piece
            for at, piece in enumerate(re.split(r"(\d+)", file.stem.casefold()))
        ]

    files = [
        file for file in listing(path) if PICTURE_SUFFIX.fullmatch(file.suffix) and not os.path.isdir(file)
    ]
    if not files:
        raise Location(shown(path)).error(
            "there are no pictures in this folder.", "Put some in, or name a file."
        )
    return sorted(files, key=natural)
