"""Reading users' files as people really save them, and noting which ones a build depends on."""

import codecs
import os
import stat
from pathlib import Path

from pnp.errors import Location

MAX_TEXT = 2_000_000  # bytes
_HERE = Path(__file__).parent
# The wheel has the templates inside the package; a checkout has them beside it.
SHIPPED = _HERE / "templates" if (_HERE / "templates").is_dir() else _HERE.parent / "templates"

Signature = tuple[int, int, int] | None
# Every file and folder looked at, and its state then: what --watch keeps an eye on.
tracked: dict[Path, Signature] = {}


def signature(path: Path) -> Signature:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def state(path: Path) -> Signature:
    """A folder's state is its names, so that writing the kit into it is no change."""
    if os.path.isdir(path):
        return 0, 0, hash(tuple(name for name in _entries(path) if not name.endswith((".pdf", ".part"))))
    return signature(path)


def track(path: Path) -> Signature:
    # The first look counts: a file saved in the middle of a build calls for another.
    tracked.setdefault(path, found := state(path))
    return found


def shown(path: Path) -> str:
    """A path as short as it can be said."""
    try:
        return str(path.relative_to(os.getcwd()))
    except (OSError, ValueError):
        return str(path)


def user_path(text: str, folder: Path) -> Path:
    """A path as typed on any system: with ~, backslashes, or another letter case."""
    path = folder / os.path.expanduser(text)
    if signature(path):
        return path
    path = folder / os.path.expanduser(text.replace("\\", "/"))
    found = Path(path.anchor)
    for name in path.parts[bool(path.anchor) :]:
        if signature(found / name) is None:
            alike = [entry for entry in _entries(found) if entry.lower() == name.lower()]
            if len(alike) != 1:
                return path
            name = alike[0]
        found /= name
    return found


def listing(folder: Path, suffix: str = "") -> list[Path]:
    """A folder's files, less the hidden ones that systems and editors leave about."""
    track(folder)
    names = [name for name in _entries(folder) if name.lower().endswith(suffix) and name[0] not in ".~#"]
    return [folder / name for name in names]


def _entries(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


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
    if status.st_size > most:
        raise location.error(f"the file is over the limit of {most / 1000000.0:g} MB.", "Use a smaller one.")


def read_bytes(path: Path, most: int = MAX_TEXT) -> bytes:
    check_file(path, most)
    try:
        return path.read_bytes()
    except OSError as failure:
        raise Location(shown(path)).error(
            f"cannot be read ({failure.strerror}).", "Check its permissions."
        ) from None


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark, or the zeros of UTF-16, give away."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[:4].count(0) == 2:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8" if data.startswith(codecs.BOM_UTF8) else None


def decode(data: bytes, source: str, encoding: str = "utf-8") -> str:
    encoding = marked_encoding(data) or encoding
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as broken:
        line = data.count(b"\n", 0, broken.start) + 1
        raise Location(source, f"line {line}").error(
            f"this is not {encoding.upper()} text.", "Save the file with the encoding UTF-8."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), shown(path))
