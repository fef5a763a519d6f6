"""The memory of a command and its workers together."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

from bench_runs import Run, run

INTERVAL = 0.05  # seconds


def run_with_workers(command: list[str]) -> Run:
    """Times the command. On Linux, the memory is that of all its processes, sampled in a second run."""
    timed = run(command)
    if not Path("/proc/self/smaps_rollup").exists():
        return timed
    peak = 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _megabytes(process.pid))
            time.sleep(INTERVAL)
    return timed._replace(megabytes=max(peak, timed.megabytes))


def _megabytes(pid: int) -> float:
    """Of a process and its children. Memory that they share is counted once."""
    with suppress(OSError):  # it has just ended
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / 1e6
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return own + sum(_megabytes(int(child)) for child in children)
    return 0
