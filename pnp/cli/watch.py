"""Waiting for a change to anything that the last build read."""

import os
import time
from pathlib import Path

import watchfiles

from pnp.inputs.tracking import Signature, state

SETTLE = 0.01  # seconds for an editor to finish saving
GRACE = 1.0  # seconds for a file that has gone, or is empty, to come back


def wait_for_change(looked_at: dict[Path, Signature]) -> None:
    _wait_for_difference(looked_at)
    # Many editors rename or empty the old file before they write the new one.
    had_content = [path for path, before in looked_at.items() if _has_content(before)]
    deadline, before = time.monotonic() + GRACE, looked_at
    while True:
        now = _states(looked_at)
        saving = not all(_has_content(now[path]) for path in had_content)
        if now == before and (not saving or time.monotonic() > deadline):
            return
        time.sleep(SETTLE)
        before = now


def _has_content(signature: Signature) -> bool:
    if signature is None:
        return False
    _, size, _ = signature
    return size > 0


def _states(looked_at: dict[Path, Signature]) -> dict[Path, Signature]:
    return {path: state(path) for path in looked_at}


def _wait_for_difference(looked_at: dict[Path, Signature]) -> None:
    near = {folder for path in looked_at for folder in (path, path.parent) if os.path.isdir(folder)}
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
    while _states(looked_at) == looked_at:
        try:
            next(events)
        except (OSError, StopIteration):
            time.sleep(0.3)
    events.close()
