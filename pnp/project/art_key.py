"""Reads a key that takes art: a picture's path, or words and emoji after "text:"."""

import re
from pathlib import Path

from pnp.art.files import PICTURE_SUFFIX
from pnp.errors import quoted
from pnp.inputs.paths import listing
from pnp.inputs.tracking import track
from pnp.sources import values
from pnp.sources.toml import Node
from pnp.sources.values import Text

MAX_WORDS = 120  # characters

Art = Path | Text  # a file or folder, or the words of text:★


def read_art(node: Node) -> Art:
    if not values.string(node).lower().startswith("text:"):
        return _art_file(node)
    words = values.wording(node)[5:].strip()
    if not 0 < len(words) <= MAX_WORDS:
        raise node.location.error(
            f'there are {len(words)} characters after "text:".', f'Write 1 to {MAX_WORDS}, as in "text:★".'
        )
    return Text(words, node.location)


def _art_file(node: Node) -> Path:
    path, given = values.path(node), node.value.strip()
    if not re.search(r"[/\\~]|\.\w{2,}$", given) and track(path) is None:
        alike = [file.name for file in listing(path.parent) if file.stem.lower() == given.lower()]
        pictures = [name for name in alike if PICTURE_SUFFIX.fullmatch(Path(name).suffix)]
        meant = f"Did you mean {quoted(pictures[0])}? " if pictures else ""
        raise node.location.error(
            f"there is no such file or folder as {quoted(given)}.",
            f"{meant}To print it as text, write {quoted('text:' + given)}.",
        )
    return path
