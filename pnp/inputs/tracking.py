"""Noting which files a build depends on, so that a change to one can start another."""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

MAX_REMEMBERED = 8

T = TypeVar("T")
Signature = tuple[int, int, int] | None
_tracked: ContextVar[dict[Path, Signature] | None] = ContextVar("tracked", default=None)
_remembered: dict[Hashable, tuple[Any, dict[Path, Signature]]] = {}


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
        return 0, 0, hash(tuple(name for name in names_in(path) if not name.endswith((".pdf", ".part"))))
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


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
