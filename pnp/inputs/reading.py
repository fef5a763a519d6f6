"""Reading a user's file, within limits."""

import os
import re
import stat
from pathlib import Path

from pnp.errors import Location
from pnp.inputs.decoding import decode
from pnp.inputs.paths import shown
from pnp.inputs.tracking import track

MAX_TEXT = 2_000_000  # bytes

# Endings that mean one kind of file. Any other ending is a kind of its own.
_KINDS = {
    "picture": ".png .jpg .jpeg .jfif .jpe .webp .gif .tif .tiff .bmp .avif .heic .heif .svg .svgz",
    "font": ".ttf .otf .ttc .otc .woff .woff2",
    "Markdown file": ".md .markdown",
}


def check_file(path: Path, most: int) -> None:
    location = Location(shown(path))
    track(path)
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise location.error("there is no such file.", "Check its name and its folder.") from None
    except OSError as failure:
        raise location.error(
            f"cannot be read ({failure.strerror}).", "Check its name and permissions."
        ) from None
    if not stat.S_ISREG(status.st_mode):
        raise location.error("this is a folder or a device, not a file.", "Name a file.")
    _check_link(path, location)
    if status.st_size > most:
        raise location.error(f"the file is over the limit of {most / 1000000.0:g} MB.", "Use a smaller one.")


def _kind(path: Path) -> str:
    ending = path.suffix.lower()
    return next((kind for kind, endings in _KINDS.items() if ending in endings.split()), f"{ending} file")


def _check_link(path: Path, location: Location) -> None:
    """A link called rules.md must not bring a private file of any other kind into the kit."""
    if not (path.suffix and os.path.islink(path)):
        return
    kind, target = _kind(path), Path(os.path.realpath(path))
    known_by_content = kind in ("picture", "font") and not target.suffix
    if _kind(target) != kind and not known_by_content:
        raise location.error(
            f"this is a link to {shown(target)}, which is not a {kind}.",
            "Delete the link, or put a real file in its place.",
        )


def read_bytes(path: Path, most: int = MAX_TEXT) -> bytes:
    check_file(path, most)
    try:
        return path.read_bytes()
    except OSError as failure:
        raise Location(shown(path)).error(
            f"cannot be read ({failure.strerror}).", "Check its permissions."
        ) from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), shown(path))


def read_record(path: Path) -> str:
    """A game record's text. Any other file is refused here, before an error can quote it."""
    text = read_text(path)
    if re.search(r"\w", text) and not re.search(r"(?i)\b(game|deal|moves)\W{0,3}:", text):
        raise Location(shown(path)).error(
            "this is not a game record.", "To see one, run: pnp example GAME --json"
        )
    return text
