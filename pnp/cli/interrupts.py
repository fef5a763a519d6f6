"""Ctrl-C, a closed terminal and `kill`: each ends the command promptly, and leaves nothing behind."""

import _thread
import contextlib
import os
import signal
import sys
import time
from collections.abc import Iterator

import click

INTERRUPTED = 130  # the exit status
GRACE = 0.5  # seconds for the main thread to tidy up by itself

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_said = False


def catch_signals() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _interrupt)


def _interrupt(*_: object) -> None:
    # A second Ctrl-C must not cut short the tidying up after the first.
    if not _is_interrupted(sys.exception()):
        raise KeyboardInterrupt


def _is_interrupted(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, KeyboardInterrupt) or _is_interrupted(error.__context__))


def ignore_signals() -> None:
    """For a command that is already on its way out."""
    for number in _SIGNALS:
        if signal.getsignal(number) == _interrupt:
            signal.signal(number, signal.SIG_IGN)


def say_interrupted() -> None:
    global _said
    _said = True
    with contextlib.suppress(OSError):  # the terminal may be gone
        click.echo("\nInterrupted. No file was left half-written.", err=True)


@contextlib.contextmanager
def prompt_exit() -> Iterator[None]:
    """Python sees a signal only between calls, and one call on a huge picture can last seconds."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGTERM) != _interrupt:
        yield
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    # It holds no lock while it waits, so it need not count as a thread that forbids forking.
    _thread.start_new_thread(_exit_after_signal, (reader,))
    try:
        yield
    finally:
        signal.set_wakeup_fd(-1)
        os.close(writer)


def _exit_after_signal(reader: int) -> None:
    if not os.read(reader, 1):
        os.close(reader)
        return
    time.sleep(GRACE)
    from pnp.output.files import abandon_all

    abandon_all()
    if not _said:
        say_interrupted()
    os._exit(INTERRUPTED)
