"""Reading users' files as people really save them, and noting which ones a build depends on."""

import codecs
import os
import re
import stat
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from pnp.errors import Location

MAX_TEXT = 2_000_000  # bytes
_HERE = Path(__file__).parent
# The wheel has the templates inside the package; a checkout has them beside it.
SHIPPED = _HERE / "templates" if (_HERE / "templates").is_dir() else _HERE.parent / "templates"
BUILT_IN = "built-in "  # what messages put before the name of a shipped file

MAX_REMEMBERED = 8

T = TypeVar("T")
Signature = tuple[int, int, int] | None
_tracked: ContextVar[dict[Path, Signature] | None] = ContextVar("tracked", default=None)
_remembered: dict[Hashable, tuple[Any, dict[Path, Signature]]] = {}

# Endings that mean one kind of file. Any other ending is a kind of its own.
_KINDS = {
    "picture": ".png .jpg .jpeg .jfif .jpe .webp .gif .tif .tiff .bmp .avif .heic .heif .svg .svgz",
    "font": ".ttf .otf .ttc .otc .woff .woff2",
    "Markdown file": ".md .markdown",
}
# Tabs and line ends are text. XML has no place for the last two.
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


@contextmanager
def tracking() -> Iterator[dict[Path, Signature]]:
    """Collects every file and folder that this thread looks at, with its state then."""
    looked_at: dict[Path, Signature] = {}
    token = _tracked.set(looked_at)
    try:
        yield looked_at
    finally:
        _tracked.reset(token)


def is_tracking() -> bool:
    return _tracked.get() is not None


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
    found, looked_at = state(path), _tracked.get()
    if looked_at is not None:
        # The first look counts: a file saved in the middle of a build calls for another.
        looked_at.setdefault(path, found)
    return found


def track_all(states: dict[Path, Signature]) -> None:
    """For files that were read on this build's behalf."""
    if (looked_at := _tracked.get()) is not None:
        for path, found in states.items():
            looked_at.setdefault(path, found)


def while_unchanged(key: Hashable, read: Callable[[], T]) -> T:
    """What `read` gave last time, for as long as the files that it looked at stay the same."""
    key = key, os.getcwd()
    known = _remembered.pop(key, None)
    if known is None or any(state(path) != before for path, before in known[1].items()):
        looked_at: dict[Path, Signature] = {}
        try:
            with tracking() as looked_at:
                known = read(), looked_at
        finally:
            track_all(looked_at)
    track_all(known[1])
    _remembered[key] = known
    for oldest in list(_remembered)[:-MAX_REMEMBERED]:
        _remembered.pop(oldest, None)
    found: T = known[0]
    return found


def shown(path: Path) -> str:
    """A path as short as it can be said. Where pnp is installed is no place to send anyone."""
    try:
        if path.is_relative_to(SHIPPED) and SHIPPED.parent != Path.cwd():
            return f"{BUILT_IN}{path.relative_to(SHIPPED.parent).as_posix()}"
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
    _check_link(path, location)
    if status.st_size > most:
        raise location.error(f"the file is over the limit of {most / 1000000.0:g} MB.", "Use a smaller one.")


def _kind(path: Path) -> str:
    ending = path.suffix.lower()
    return next((kind for kind, endings in _KINDS.items() if ending in endings.split()), f"{ending} file")


def _check_link(path: Path, location: Location) -> None:
    """A link called royal.md must not bring a private file of any other kind into the kit."""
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
    return without_overrides(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def without_overrides(text: str) -> str:
    """Direction overrides make text read as other text. They come along unseen with a pasted name."""
    return text.replace("\u202d", "").replace("\u202e", "")


def checked_text(text: str, location: Location) -> str:
    """Text that is fit to print."""
    if not text.isprintable() and (control := re.search(_CONTROL, text)):
        raise location.error(f"U+{ord(control[0]):04X} is not a printable character.", "Remove it.")
    return without_overrides(text)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), shown(path))


def read_record(path: Path) -> str:
    """A game record's text. Any other file is refused here, before an error can quote it."""
    text = read_text(path)
    if re.search(r"\w", text) and not re.search(r"(?i)\b(game|deal|moves)\W{0,3}:", text):
        raise Location(shown(path)).error(
            "this is not a game record.", "To see one, run: pnp example royal --json"
        )
    return text
