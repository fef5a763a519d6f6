"""Timing one whole process, and what a case of the benchmark is."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    cpu: float = 0
    megabytes: float = 0


class Case(NamedTuple):
    # A command to time, or a function that times something itself. Both run in the scratch folder.
    work: list[str] | Callable[[], Run]
    base: str = "floor"  # the case that it is compared with
    target: float | None = None  # the most that the ratio should be
    inputs: str = ""  # the function of bench_inputs.py that writes what it reads
    result: str = ""  # a file whose size is reported

    def measure(self) -> Run:
        return self.work() if callable(self.work) else run(self.work)


def run(command: list[str], status: int = 0, **environment: str) -> Run:
    """`status` is the exit status that the command must end with."""
    started = time.perf_counter()
    with open("errors.txt", "w+", encoding="utf-8") as errors:
        process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=errors, env=os.environ | environment
        )
        _, ended, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(ended)
        if process.returncode != status:
            errors.seek(0)
            raise SystemExit(f"{command} ended with {process.returncode}:\n{errors.read()}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes)
