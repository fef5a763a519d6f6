"""Writing inside the project, and nowhere else."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Mapping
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


def save(files: Mapping[Path, bytes | None], project: Path) -> None:
    """Writes all the files or none. None deletes one."""
    for path in files:
        location = Location(shown(path))
        if not is_inside(path, project):
            raise location.error(
                "this leads outside the project, where the studio does not write.",
                "Replace the link with a real file or folder.",
            )
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise location.error("this file is read-only.", "Allow writing to it, and try again.")
    with staging() as staged:
        for path, data in files.items():
            if data is not None:
                staged.write(path, [data])
            elif path.exists():
                staged.remove(path)


def free_path(folder: Path, name: str, suffix: str, data: bytes) -> Path:
    """A path like `name` that no other file has, unless that file holds this very data."""
    stem = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1].rsplit(".", 1)[0])
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in stem)
    stem = "-".join(kept[:MAX_STEM].split())
    if not stem or re.fullmatch(_DEVICES, stem):
        stem = "file"
    taken = {path.name.casefold(): path for path in folder.glob("*")}
    path = folder / f"{stem}{suffix}"
    number = 1
    while other := taken.get(path.name.casefold()):
        if other.is_file() and other.stat().st_size == len(data) and other.read_bytes() == data:
            return other
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def save_new(folder: Path, name: str, suffix: str, data: bytes, project: Path) -> Path:
    """Saves over no other file. The same file twice is kept once."""
    path = free_path(folder, name, suffix, data)
    if not path.exists():
        save({path: data}, project)
    return path
