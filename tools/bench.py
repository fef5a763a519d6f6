"""Times whole processes, in turn, and prints their medians as ratios. Run it with `make bench`."""

import argparse
import contextlib
import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench_cases import BUILD, CASES
from bench_runs import Run, run
from bench_studio import memory_over_edits

INPUTS = Path(__file__).resolve().with_name("bench_inputs.py")
SEARCHES = "finding an example"
MEMORY = "memory of the studio"


def prepare(names: list[str]) -> None:
    """Writes the inputs, and runs what is compared with once, to fill its cache."""
    run(BUILD)
    bases = {CASES[name].base for name in names}
    # In a process of its own: a child's peak memory starts from its parent's.
    run([sys.executable, str(INPUTS), *sorted({CASES[name].inputs for name in (*names, *bases)} - {""})])
    for base in bases:
        CASES[base].measure()


def timed(names: list[str], rounds: int) -> dict[str, list[tuple[Run, Run]]]:
    """Each case follows straight on what it is compared with, so a machine's changing speed cancels out."""
    pairs: dict[str, list[tuple[Run, Run]]] = {name: [] for name in names}
    for _ in range(rounds):
        for name in names:
            pairs[name].append((CASES[CASES[name].base].measure(), CASES[name].measure()))
    return pairs


def row(name: str, pairs: list[tuple[Run, Run]]) -> str:
    case = CASES[name]
    seconds, cpu, megabytes = map(statistics.median, zip(*(own for _, own in pairs), strict=True))
    ratio = statistics.median(own.seconds / other.seconds for other, own in pairs)
    cells = [
        name,
        f"{1000 * seconds:.0f}",
        f"{1000 * cpu:.0f}" if cpu else "",
        f"{megabytes:.0f}" if megabytes else "",
        f"{os.path.getsize(case.result) / 1000:.0f}" if case.result else "",
        f"{ratio:.2f} × {case.base}",
        f"{case.target:g}, {'met' if ratio <= case.target else 'missed'}" if case.target else "",
    ]
    return f"| {' | '.join(cells)} |"


def searches() -> Iterator[str]:
    """How long the example games take to find, with nothing cached."""
    from pnp.engine.board import SPACES
    from pnp.games import GAMES, HouseRules, book

    for game, rules in [
        *((game, HouseRules()) for game in GAMES),
        ("tricktactoe", HouseRules(own_space=False)),
    ]:
        times = []
        for seed in range(200):
            started = time.process_time()
            book(game).find_example(seed, rules, SPACES)
            times.append(1000 * (time.process_time() - started))
        summary = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
        yield f"{SEARCHES} of {game}, own_space={rules.own_space}: {summary}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=9)
    parser.add_argument("words", nargs="*", help="time only the cases with one of these in their names")
    asked = parser.parse_args()
    names = [name for name in (*CASES, SEARCHES, MEMORY) if any(word in name for word in asked.words or [""])]
    if not names:
        parser.error(f"no such case. Choose from: {'; '.join(CASES)}")
    cases = [name for name in names if name in CASES]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        prepare(cases)
        results = timed(cases, asked.rounds)
        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
        print("\n| work | ms | CPU ms | MB | file kB | ratio | target |\n|---|--:|--:|--:|--:|---|---|")
        for name, pairs in results.items():
            print(row(name, pairs))
        if MEMORY in names:
            print(f"\n{MEMORY}, in MB after each hundred edits: {memory_over_edits()}")
    if SEARCHES in names:
        print("", *searches(), sep="\n")


if __name__ == "__main__":
    main()
