"""The process that draws one SVG. If it hangs, crashes or fills its memory, it ends alone."""

import contextlib
import faulthandler
import os
import pickle
import re
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from pnp.art.svg.messages import Job, Prepared, Refused, Rendered, Request
from pnp.art.svg.renderer import render
from pnp.errors import Location, PnpError, Problem, quoted
from pnp.inputs.paths import shown

MAX_MEMORY = 750_000_000
# The share of the time that is kept for smaller scales. Filters gain the most by one.
RESERVE, RESERVE_WITH_FILTERS = 0.3, 0.65
_PR_SET_PDEATHSIG = 1
_MAX_LOG = 1_000_000


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _end_with_parent(int(sys.argv[2]))
    job: Job = pickle.load(sys.stdin.buffer)
    _limit_memory()
    _limit_time(job.seconds - time.process_time())
    with open(os.dup(1), "wb") as output, open(Path(job.scratch, "log"), "wb") as log:
        os.dup2(log.fileno(), 1)  # where resvg says what it skipped
        for result in _results(job):
            pickle.dump(result, output)
            output.flush()


def _results(job: Job) -> Iterator[Prepared | Rendered | Refused]:
    drawing = job.drawing
    links: list[Path] = []
    location = Location(shown(drawing.path)) if isinstance(drawing, Request) else drawing.location
    try:
        if isinstance(drawing, Request):
            from pnp.art.svg.prepare import prepare

            drawing = prepare(drawing, links, Path(job.scratch))
            left = job.seconds - time.process_time()
            reserve = left * (RESERVE_WITH_FILTERS if "filter" in drawing.source else RESERVE)
            yield drawing._replace(seconds_in_reserve=reserve)
            _limit_time(left - reserve)
        for scale in job.scales:
            started = time.process_time()
            png = render(drawing, scale)
            yield Rendered(png, scale, _skipped(Path(job.scratch, "log"), location))
            now = time.process_time()
            if 2 * (now - started) > job.seconds - now:
                return  # the next has four times the pixels
    except PnpError as error:
        yield Refused(error.problem, links)
    except RecursionError:
        yield Refused(location.problem("its styles are nested too deeply.", "Export it as a PNG."), links)


def _skipped(log: Path, location: Location) -> list[Problem]:
    with log.open(encoding="utf-8", errors="replace") as file:
        text = file.read(_MAX_LOG)
    values = dict(re.findall(r"Failed to parse ([\w-]+) value: '(.+)'", text))
    problems = [
        location.problem(f"{name} {quoted(value)} cannot be drawn, and is left out.", "Export it as a PNG.")
        for name, value in values.items()
        if value not in ("none", "null", "undefined", "normal", "auto")
    ]
    if "Failed to parse a filter" in text:
        problems.append(location.problem("a filter cannot be drawn, and is left out.", "Export it as a PNG."))
    return problems


def _end_with_parent(parent: int) -> None:
    """Elsewhere than on Linux, an orphan ends when its few seconds do."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # the limit is lower already, or cannot be set
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _limit_time(seconds: float) -> None:
    """resvg holds Python's lock while it draws, so neither way of ending runs any Python."""
    seconds = max(seconds, 0.01)
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
