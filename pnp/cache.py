"""A disk cache that is safe to delete, corrupt or share: each entry proves itself, or is made again."""

import contextlib
import os
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar

from msgspec import MsgspecError, msgpack
from platformdirs import user_cache_dir

from pnp import __version__

MAX_ENTRIES = 500
# Nothing that is kept on disk comes from code in these folders.
_NO_PART_IN_IT = {
    "__pycache__",
    "art",
    "cli",
    "compose",
    "drawing",
    "layout",
    "output",
    "studio",
    "templates",
}

T = TypeVar("T")


def cached_on_disk(kind: str, given: bytes, shape: Any, make: Callable[[], T]) -> T:
    """What `make` gives for the input `given`. `shape` is its type."""
    folder = user_cache_dir("pnp-kit", appauthor=False)
    key = sha256(f"{_code_version()}/{kind}/".encode() + given).digest()
    path = os.path.join(folder, key.hex()[:32])
    with contextlib.suppress(OSError, MsgspecError), open(path, "rb") as file:
        seal, data = file.read(32), file.read()
        if seal == sha256(key + data).digest():
            found: T = msgpack.decode(data, type=shape)
            return found
    made = make()
    data = msgpack.encode(made)
    with contextlib.suppress(OSError):
        os.makedirs(folder, exist_ok=True)
        if len(entries := os.listdir(folder)) >= MAX_ENTRIES:
            for entry in entries:
                os.unlink(os.path.join(folder, entry))
        with open(path, "wb") as out:
            out.write(sha256(key + data).digest() + data)
    return made


@cache
def _code_version() -> str:
    """The source's dates tell apart two checkouts of one version."""
    return f"{__version__}/{_sum_of_dates(os.path.dirname(__file__))}"


def _sum_of_dates(folder: str) -> int:
    total = 0
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                total += entry.stat().st_mtime_ns
            elif entry.name not in _NO_PART_IN_IT and entry.is_dir():
                total += _sum_of_dates(entry.path)
    return total
