"""Writing inside the project, and nowhere else."""

import os
import re
import tempfile
import unicodedata
from itertools import count
from pathlib import Path

from pnp.errors import Location
from pnp.inputs.paths import shown
from pnp.output.files import staging

MAX_STEM = 40  # characters
_DEVICES = r"(?i)con|prn|aux|nul|com\d|lpt\d"  # names that Windows keeps for itself


def check_writable(folder: Path) -> None:
    """Makes the folder if it is new."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder, prefix=".pnp-").close()
    except (FileExistsError, NotADirectoryError):
        raise Location(shown(folder)).error(
            "this is a file, not a folder.", "Name the folder that the project is in."
        ) from None
    except OSError as failure:
        raise Location(os.path.abspath(folder)).error(
            f"the studio cannot save in this folder ({failure.strerror}).",
            "Copy it to a place of your own, or name another, as in: pnp studio ~/my-kit",
        ) from None


def is_inside(path: Path, project: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(project))


def save(path: Path, data: bytes, project: Path) -> None:
    location = Location(shown(path))
    if not is_inside(path, project):
        raise location.error(
            "this leads outside the project, where the studio does not write.",
            "Replace the link with a real file or folder.",
        )
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise location.error("this file is read-only.", "Allow writing to it, and try again.")
    with staging() as files:
        files.write(path, [data])


def save_new(folder: Path, name: str, suffix: str, data: bytes, project: Path) -> Path:
    """Under a name like `name` that no other file has. The same file twice is kept once."""
    stem = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1].rsplit(".", 1)[0])
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in stem)
    stem = "-".join(kept[:MAX_STEM].split())
    stem = "file" if not stem or re.fullmatch(_DEVICES, stem) else stem
    taken = {path.name.casefold(): path for path in folder.glob("*")}
    for number in count(1):
        path = folder / f"{stem}{'' if number == 1 else f'-{number}'}{suffix}"
        other = taken.get(path.name.casefold())
        if other is None:
            break
        if other.is_file() and other.stat().st_size == len(data) and other.read_bytes() == data:
            return other
    save(path, data, project)
    return path
