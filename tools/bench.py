"""Times whole processes, in turn, and prints their medians as ratios. Run it with `make bench`."""

import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

PNP = str(Path(sys.executable).with_name("pnp"))
BUILD = [PNP, "build", "--paper", "a4"]
HERE = Path(__file__).parent

FLOOR = """
from importlib.util import find_spec
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen import canvas
folder = find_spec("fontpkg_source_sans_3").submodule_search_locations[0]
pdfmetrics.registerFont(ttfonts.TTFont("Body", folder + "/files/SourceSans3[wght].ttf"))
page = canvas.Canvas("floor.pdf")
page.setFont("Body", 10)
page.drawString(72, 720, "Win tricks to place your tiles.")
page.save()
"""
TYPST = """
import typst
from importlib.util import find_spec
fonts = find_spec("fontpkg_source_sans_3").submodule_search_locations
typst.compile("peer.typ", output="typst.pdf", font_paths=list(fonts), ignore_system_fonts=True)
"""
STACK = "import click, icu, msgspec, tomllib, uharfbuzz, reportlab.pdfbase.pdfdoc"
WEASYPRINT = "import weasyprint; weasyprint.HTML('peer.html').write_pdf('weasyprint.pdf')"


def python(source: str) -> list[str]:
    return [sys.executable, "-c", source]


# Each work's command, what it is compared with, and the most that the ratio should be.
WORKS: dict[str, tuple[list[str], str, float | None]] = {
    "floor": (python(FLOOR), "floor", None),
    "importing Click alone": (python("import click"), "floor", None),
    "importing the libraries alone": (python(STACK), "floor", None),
    "default kit": (BUILD, "floor", 2),
    **{f"kit in {lang}": ([*BUILD, "--lang", lang], "default kit", 1.5) for lang in ("ar", "hi", "ja")},
    "--lang all": ([*BUILD, "--lang", "all", "-o", "all"], "default kit", 6),
    "--help": ([PNP, "--help"], "floor", 0.5),
    "30 copies": ([*BUILD, "--copies", "30", "-o", "30.pdf"], "floor", None),
    "300 copies": ([*BUILD, "--copies", "300", "-o", "300.pdf"], "30 copies", 10),
    "two 48 MP photos": (
        [*BUILD, "--x-art", "x.jpg", "--o-art", "o.jpg", "-o", "photos.pdf"],
        "default kit",
        None,
    ),
    "simulate 10,000 tricktactoe": ([PNP, "simulate", "tricktactoe"], "floor", 20),
    "simulate 10,000 royal": ([PNP, "simulate", "royal"], "floor", 20),
    "Typst": (python(TYPST), "floor", None),
    "WeasyPrint": (python(WEASYPRINT), "floor", None),
}


class Run(NamedTuple):
    seconds: float
    cpu: float = 0
    megabytes: float = 0


def run(command: list[str], **environment: str) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def first_run() -> Run:
    """As after `pip install`, which compiles the code, but with nothing in pnp's cache."""
    with tempfile.TemporaryDirectory() as empty:
        return run(BUILD, XDG_CACHE_HOME=empty)


def rebuilds(count: int) -> list[tuple[Run, Run]]:
    """From saving a reworded rules file to the new PDF, the wait for the editor included."""
    subprocess.run([PNP, "init", "watched", "--templates"], check=True, stdout=subprocess.DEVNULL)
    rules, runs = Path("watched/templates/rules/tricktactoe.md"), []
    text = rules.read_text(encoding="utf-8")
    with subprocess.Popen(
        [*BUILD, "--watch"], cwd="watched", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()
        for number in range(count):
            time.sleep(0.3)
            floor = run(python(FLOOR))
            started = time.perf_counter()
            rules.write_text(text.replace("## Aim", f"## Aim {number}"), encoding="utf-8")
            watcher.stdout.readline()
            runs.append((floor, Run(time.perf_counter() - started)))
        watcher.terminate()
    return runs


def searches() -> list[str]:
    """How long the example games take to find, with nothing cached."""

    from pnp.games import GAMES, HouseRules, book

    lines = []
    for game, rules in [
        *((game, HouseRules()) for game in GAMES),
        ("tricktactoe", HouseRules(own_space=False)),
    ]:
        times = []
        for seed in range(200):
            started = time.perf_counter()
            book(game).find_example(seed, rules, tuple(range(1, 10)))
            times.append(1000 * (time.perf_counter() - started))
        summary = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
        lines.append(f"finding an example of {game}, own_space={rules.own_space}: {summary}")
    return lines


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 9
    folder = tempfile.mkdtemp()
    os.chdir(folder)
    os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    run(BUILD)
    # In a process of its own: a child's peak memory starts from its parent's.
    run([sys.executable, str(HERE / "bench_inputs.py")])
    # Each work follows straight on what it is compared with, so a machine's changing speed cancels out.
    pairs: dict[str, list[tuple[Run, Run]]] = defaultdict(list)
    for _ in range(rounds):
        for name, (command, base, _) in WORKS.items():
            pairs[name].append((run(WORKS[base][0]), run(command)))
        pairs["first run"].append((run(python(FLOOR)), first_run()))
    pairs["rebuild under --watch"] = rebuilds(rounds)
    targets = {name: work[1:] for name, work in WORKS.items()}
    targets |= {"first run": ("floor", None), "rebuild under --watch": ("floor", 0.4)}

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| work | ms | CPU ms | MB | ratio | target |\n|---|--:|--:|--:|---|---|")
    for name, each in pairs.items():
        base, most = targets[name]
        seconds, cpu, megabytes = map(statistics.median, zip(*(own for _, own in each), strict=True))
        ratio = statistics.median(own.seconds / other.seconds for other, own in each)
        verdict = "" if most is None else f"{most:g}, {'met' if ratio <= most else 'missed'}"
        usage = f"{1000 * cpu:.0f} | {megabytes:.0f}" if cpu else " | "
        print(f"| {name} | {1000 * seconds:.0f} | {usage} | {ratio:.2f} × {base} | {verdict} |")
    print()
    for path in ("output/kit-en-a4.pdf", "photos.pdf", "30.pdf", "300.pdf"):
        print(f"{path}: {os.path.getsize(path) / 1000:.0f} kB")
    print(*searches(), sep="\n")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
