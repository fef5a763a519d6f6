"""Sharing work among the processor's cores."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from pnp.errors import Location

T = TypeVar("T")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def in_order(
    work: Callable[..., T], jobs: Iterable[tuple[Any, ...]], most_workers: int, may_spawn: bool
) -> Iterator[T]:
    """Each job's result, with only a few waiting at a time.

    A spawned worker imports the main script again, which is safe only when that script is ours.
    """
    forks = sys.platform == "linux" and threading.active_count() == 1
    workers = min(core_count(), most_workers)
    pool = None
    if workers > 1 and (forks or may_spawn):
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        context = multiprocessing.get_context("fork" if forks else "spawn")
        try:
            if not multiprocessing.current_process().daemon:
                pool = ProcessPoolExecutor(workers, context, _leave_signals_to_the_parent)
        except (OSError, NotImplementedError):
            pass  # some sandboxes have no semaphores
    if pool is None:
        yield from (work(*job) for job in jobs)
        return
    try:
        waiting: deque[Any] = deque()
        for job in jobs:
            waiting.append(pool.submit(work, *job))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise Location("").error(
            "a worker process was stopped, perhaps for lack of memory.", "Ask for less at once."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
