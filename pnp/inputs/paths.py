"""Paths as users type them, and as messages show them."""

import os
from functools import lru_cache
from pathlib import Path

from pnp.inputs.tracking import names_in, signature, track

_PACKAGE = Path(__file__).parent.parent
# The wheel has the templates inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
BUILT_IN = "built-in "  # what messages put before the name of a shipped file


def shown(path: Path) -> str:
    """A path as short as it can be said. Where pnp is installed is no place to send anyone."""
    try:
        return _shown_from(os.getcwd(), path)
    except (OSError, ValueError):
        return str(path)


@lru_cache(maxsize=256)
def _shown_from(folder: str, path: Path) -> str:
    if path.is_relative_to(SHIPPED) and SHIPPED.parent != Path(folder):
        return f"{BUILT_IN}{path.relative_to(SHIPPED.parent).as_posix()}"
    return str(path.relative_to(folder))


def user_path(text: str, folder: Path) -> Path:
    """A path as typed on any system: with ~, backslashes, or another letter case."""
    path = folder / os.path.expanduser(text)
    if signature(path):
        return path
    path = folder / os.path.expanduser(text.replace("\\", "/"))
    found = Path(path.anchor)
    for name in path.parts[bool(path.anchor) :]:
        if signature(found / name) is None:
            alike = [entry for entry in names_in(found) if entry.lower() == name.lower()]
            if len(alike) != 1:
                return path
            name = alike[0]
        found /= name
    return found


def listing(folder: Path, suffix: str = "") -> list[Path]:
    """A folder's files, less the hidden ones that systems and editors leave about."""
    track(folder)
    names = [name for name in names_in(folder) if name.lower().endswith(suffix) and name[0] not in ".~#"]
    return [folder / name for name in names]
