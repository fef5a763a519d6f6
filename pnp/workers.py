"""Sharing work among the processor's cores, with workers that can be stopped at once."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar

from pnp.errors import Location, PnpError

T = TypeVar("T")
Job = tuple[Any, ...]

MAX_WORKERS = 61  # Windows cannot wait for more at once


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[..., T], jobs: Iterable[Job], most_workers: int, may_spawn: bool
) -> Generator[T, None, None]:
    """Each job's result, with only a few waiting at a time. Closing this kills the workers.

    A spawned worker imports the main script again, which is safe only when that script is ours.
    The standard pools cannot stop a job that has begun, so an interrupt would wait for it.
    """
    forks = sys.platform == "linux" and threading.active_count() == 1
    count = min(core_count(), most_workers, MAX_WORKERS)
    workers: dict[Any, Any] = {}  # each process, by our end of its pipe
    try:
        if count > 1 and (forks or may_spawn):
            _start(workers, work, count, "fork" if forks else "spawn")
        if workers:
            yield from _results(list(workers), iter(jobs))
        else:
            yield from (work(*job) for job in jobs)
    finally:
        for process in workers.values():
            process.kill()
        for pipe, process in workers.items():
            process.join()
            pipe.close()


def _start(workers: dict[Any, Any], work: Callable[..., Any], count: int, method: str) -> None:
    import multiprocessing

    if multiprocessing.current_process().daemon:
        return
    context: Any = multiprocessing.get_context(method)
    # Where the system allows no more processes, those that started do the work.
    with contextlib.suppress(OSError), _interrupts_held():
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs), daemon=True)
            process.start()
            theirs.close()
            workers[ours] = process


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the hold, so Ctrl-C cannot catch it before it is ready."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _results(idle: list[Any], jobs: Iterator[Job]) -> Iterator[Any]:
    from multiprocessing.connection import wait

    most_ahead = 2 * len(idle)
    sent = 0
    due = 0  # the job whose result is given next
    busy: dict[Any, int] = {}  # the number of the job at each pipe
    done: dict[int, tuple[Any, Exception | None]] = {}
    while True:
        try:
            while idle and sent - due < most_ahead and (job := next(jobs, None)) is not None:
                pipe = idle.pop()
                pipe.send(job)
                busy[pipe] = sent
                sent += 1
            if due not in done:
                if not busy:
                    return
                ready: list[Any] = wait(list(busy))
                for pipe in ready:
                    done[busy.pop(pipe)] = pipe.recv()
                    idle.append(pipe)
                continue
        except (EOFError, OSError):
            raise Location("").error(
                "a worker process was stopped, perhaps for lack of memory.", "Ask for less at once."
            ) from None
        result, failure = done.pop(due)
        if failure:
            raise failure
        yield result
        due += 1


def _serve(work: Callable[..., Any], pipe: Any) -> None:
    _leave_signals_to_the_parent()
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(work, pipe.recv()))


def _outcome(work: Callable[..., Any], job: Job) -> tuple[Any, Exception | None]:
    try:
        return work(*job), None
    except Exception as failure:
        from traceback import format_tb

        if not isinstance(failure, PnpError):  # a traceback does not survive the pipe
            failure.add_note("In a worker:\n" + "".join(format_tb(failure.__traceback__)))
        return None, failure


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.set_wakeup_fd(-1)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())


def _end_with_the_parent() -> None:
    """Even a parent that was killed outright closes its pipes."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
