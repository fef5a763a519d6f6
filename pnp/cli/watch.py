"""Waiting for a change to anything that the last build read."""

import os
import time
from collections.abc import Iterator

import watchfiles

from pnp import inputs

SETTLE = 0.01  # seconds for an editor to finish saving


def changes() -> Iterator[None]:
    """Yields at once, and then after each change."""
    while True:
        inputs.tracked.clear()
        yield
        _wait()


def _state() -> list[inputs.Signature]:
    return [inputs.state(path) for path in inputs.tracked]


def _wait() -> None:
    before = list(inputs.tracked.values())
    near = {folder for path in inputs.tracked for folder in (path, path.parent) if os.path.isdir(folder)}
    # The timeout catches what events miss: a folder that is new, or on a network drive.
    events = watchfiles.watch(
        *near,
        watch_filter=None,
        recursive=False,
        step=5,
        rust_timeout=300,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    while (now := _state()) == before:
        try:
            next(events)
        except (OSError, StopIteration):
            time.sleep(0.3)
    events.close()
    while now != before:
        time.sleep(SETTLE)
        before, now = now, _state()
