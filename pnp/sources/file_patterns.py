"""A file's name with placeholders, such as "faces/{rank}-{suit}.png"."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.errors import Location, quoted
from pnp.inputs.paths import shown, user_path
from pnp.inputs.tracking import track
from pnp.sources import values
from pnp.sources.toml import Node

# Each placeholder, and where it has a value.
PLACEHOLDERS = {
    "rank": "on the front of a card",
    "suit": "on the front of a card",
    "player": "on a player's piece",
    "number": "on a space",
    "game": "in a game's part",
    "lang": "anywhere",
}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class FilePattern(NamedTuple):
    text: str
    folder: Path
    location: Location

    def filled(self, known: Mapping[str, object]) -> Path:
        def value(found: re.Match[str]) -> str:
            name = found[1].strip().lower()
            if known.get(name) is None:
                raise self.location.error(
                    f"{{{name}}} has no value here.", f"Use it only {PLACEHOLDERS[name]}."
                )
            return str(known[name])

        path = user_path(_PLACEHOLDER.sub(value, self.text), self.folder)
        if track(path) is None:
            raise self.location.error(
                f"there is no file {quoted(shown(path))}.",
                'Add it, or say which pieces have a picture, as in when = "rank=J|Q|K".',
            )
        return path


def file_or_pattern(node: Node) -> Path | FilePattern:
    """Braces in the name of a file that exists are part of its name."""
    path, names = values.path(node), _PLACEHOLDER.findall(node.value)
    if not names or track(path):
        return path
    for name in names:
        if name.strip().lower() not in PLACEHOLDERS:
            raise node.location.unknown("placeholder", f"{{{name}}}", [f"{{{one}}}" for one in PLACEHOLDERS])
    return FilePattern(node.value, node.folder, node.location)
