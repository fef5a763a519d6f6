"""Temporary files beside their destinations, and clearing those that a killed build left."""

import contextlib
import os
import re
import sys
from pathlib import Path


class Drafts:
    """One build's temporary files in one folder.

    The build holds .pnp-ID.part open and locked, and its drafts are .pnp-ID-N.part.
    The system drops the lock however the build ends, so drafts without one are leftovers.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: list[Path] = []
        self._id = ""
        self._lock: int | None = None

    def new(self) -> Path:
        if self._lock is None:
            _clear_leftovers(self._folder)
            self._take_lock()
        self._paths.append(self._folder / f".pnp-{self._id}-{len(self._paths)}.part")
        return self._paths[-1]

    def _take_lock(self) -> None:
        while self._lock is None:
            self._id = os.urandom(6).hex()
            path = _lock_path(self._folder, self._id)
            self._lock = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
            if sys.platform != "win32":
                import fcntl

                with contextlib.suppress(OSError):  # some drives have no locks
                    fcntl.flock(self._lock, fcntl.LOCK_EX)
            if not path.exists():  # another build cleared it before it was locked
                self._release()

    def _release(self) -> None:
        lock, self._lock = self._lock, None
        if lock is not None:
            os.close(lock)

    def remove(self) -> None:
        for path in self._paths:
            _remove(path)
        self._release()
        _remove(_lock_path(self._folder, self._id))


def _lock_path(folder: Path, build: str) -> Path:
    return folder / f".pnp-{build}.part"


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _clear_leftovers(folder: Path) -> None:
    by_build: dict[str, list[Path]] = {}
    with contextlib.suppress(OSError):
        for name in os.listdir(folder):
            if found := re.fullmatch(r"\.pnp-([0-9a-f]{12})(-\d+)?\.part", name):
                by_build.setdefault(found[1], []).append(folder / name)
    for build, paths in by_build.items():
        if _remove_unless_held(_lock_path(folder, build)):
            for path in paths:
                _remove(path)


def _remove_unless_held(lock: Path) -> bool:
    try:
        if sys.platform == "win32":
            lock.unlink()  # fails while it is open
        else:
            import fcntl

            with open(os.open(lock, os.O_RDWR | os.O_NONBLOCK | os.O_NOFOLLOW), "rb") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                lock.unlink()
    except OSError as failure:
        return isinstance(failure, FileNotFoundError)
    return True
