"""Collecting garbage while the user pauses, and not while they wait for a page."""

import gc

# More new objects than a few changes leave. Python collects by itself only where there is no pause.
MOST_OBJECTS = 100_000


def put_off_collecting() -> None:
    """For when the libraries are loaded. They stay for good, so no collection need go through them."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(MOST_OBJECTS, 0, 0)


class Collector:
    def __init__(self) -> None:
        self._version = 0

    def collect_after(self, version: int) -> None:
        """Once for each version of the pages."""
        if version != self._version:
            self._version = version
            gc.collect()
