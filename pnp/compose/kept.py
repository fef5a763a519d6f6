"""The cache that saves a rebuild its work: each result, under the inputs that it was made from."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

MOST = 4  # results in a slot. The first page alone is laid out two or three times, as its numbers settle.


class Kept:
    """Inputs are compared and not hashed, so they may hold lists and tables."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, list[tuple[object, Any]]] = {}

    def get(self, slot: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """What `make` gave for equal inputs in this slot, or else what it gives now."""
        entries = self._slots.setdefault(slot, [])
        for at, (earlier, _) in enumerate(entries):
            if earlier == inputs:
                entries.append(entries.pop(at))
                break
        else:
            entries.append((inputs, make()))
            del entries[:-MOST]
        result: T = entries[-1][1]
        return result
