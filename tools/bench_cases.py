"""What the benchmark times. To add a case, add a row to CASES."""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

from bench_memory import run_with_workers
from bench_runs import Case, Run, run
from bench_studio import PAGES, after_a_change

CHECKOUT = Path(__file__).resolve().parent.parent
RELEASED_COMMIT = "4ca53d7"
PNP = str(Path(sys.executable).with_name("pnp"))
BUILD = [PNP, "build", "--paper", "a4"]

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
STACK = "import click, icu, msgspec, tomllib, uharfbuzz, reportlab.pdfgen.canvas"
WEASYPRINT = "import weasyprint; weasyprint.HTML('peer.html').write_pdf('weasyprint.pdf')"


def python(source: str) -> list[str]:
    return [sys.executable, "-c", source]


@cache
def released_pnp() -> str:
    """The released commit's command: PNP_RELEASED, or one installed under .venv on first use."""
    if given := os.environ.get("PNP_RELEASED"):
        return given
    home = CHECKOUT / ".venv" / f"released-{RELEASED_COMMIT}"
    if not (home / "bin/pnp").exists():
        print(f"Installing commit {RELEASED_COMMIT} in {home}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run(["git", "archive", "-o", home / "pnp.tar", RELEASED_COMMIT], cwd=CHECKOUT, check=True)
        install = ["install", "--quiet", "--disable-pip-version-check", f"{home / 'pnp.tar'}[cjk]"]
        subprocess.run([home / "bin/pip", *install], check=True)
    return str(home / "bin/pnp")


def released_kit() -> Run:
    return run([released_pnp(), *BUILD[1:], "-o", "released.pdf"], PYTHONPATH="")


def first_run(*flags: str, released: bool = False) -> Run:
    """As after `pip install`, which compiles the code, but with nothing in pnp's cache."""
    with tempfile.TemporaryDirectory() as empty:
        command = [released_pnp() if released else PNP, *BUILD[1:], *flags, "-o", "first.pdf"]
        return run(command, XDG_CACHE_HOME=empty, PYTHONPATH="")


def rebuild() -> Run:
    """From saving a reworded rules file to the new PDF, the wait for the editor included."""
    with tempfile.TemporaryDirectory() as folder:
        run([PNP, "init", folder, "--templates"])
        rules = Path(folder, "templates/rules/tricktactoe.md")
        text = rules.read_text(encoding="utf-8")
        with subprocess.Popen(
            [*BUILD, "--watch"], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as watcher:
            assert watcher.stdout
            watcher.stdout.readline()
            for number in range(2):  # the first also imports the watcher
                time.sleep(0.5)
                started = time.perf_counter()
                rules.write_text(text.replace("## ", f"## {number} ", 1), encoding="utf-8")
                watcher.stdout.readline()
            seconds = time.perf_counter() - started
            watcher.terminate()
    return Run(seconds)


CASES = {
    "floor": Case(python(FLOOR)),
    "importing Click alone": Case(python("import click")),
    "importing the libraries alone": Case(python(STACK)),
    "released kit": Case(released_kit, result="released.pdf"),
    "default kit": Case(BUILD, "released kit", 1.05, result="output/kit-en-a4.pdf"),
    **{f"kit in {lang}": Case([*BUILD, "--lang", lang], "default kit", 1.5) for lang in ("ar", "hi", "ja")},
    "--lang all": Case([*BUILD, "--lang", "all", "-o", "all"], "default kit", 8),
    "--help": Case([PNP, "--help"], "floor", 0.5),
    "30 copies": Case([*BUILD, "--copies", "30", "-o", "30.pdf"], result="30.pdf"),
    "300 copies": Case([*BUILD, "--copies", "300", "-o", "300.pdf"], "30 copies", 10, result="300.pdf"),
    "two 48 MP photos": Case(
        [*BUILD, "--x-art", "x.jpg", "--o-art", "o.jpg", "-o", "photos.pdf"],
        "default kit",
        inputs="photos",
        result="photos.pdf",
    ),
    "two phone photos, centred": Case(
        [*BUILD, "-c", "centred.toml", "-o", "phone.pdf"], "default kit", inputs="phone_photos"
    ),
    "two phone photos, cropped by pnp": Case(
        [*BUILD, "--x-art", "photo-0.jpg", "--o-art", "photo-1.jpg", "-o", "phone.pdf"],
        "two phone photos, centred",
    ),
    "class of 30": Case(
        [*BUILD, "--players", "30.csv", "-o", "c.pdf"], "default kit", 2, "class_lists", "c.pdf"
    ),
    "class of 300": Case([*BUILD, "--players", "300.csv", "-o", "d.pdf"], "class of 30", 10, result="d.pdf"),
    "class of 30, with a phone photo each": Case(
        partial(run_with_workers, [*BUILD, "--players", "photos.csv", "-o", "e.pdf"]),
        "class of 30",
        5,
        inputs="phone_photos",
        result="e.pdf",
    ),
    "simulate 10,000 tricktactoe": Case([PNP, "simulate", "tricktactoe"], "floor", 20),
    "simulate 10,000 royal": Case([PNP, "simulate", "royal"], "floor", 20),
    "Typst": Case(python(TYPST), inputs="peers"),
    "WeasyPrint": Case(python(WEASYPRINT), inputs="peers"),
    "released first run": Case(partial(first_run, released=True)),
    "first run": Case(first_run, "released first run", 1.25),
    "first run, with twelve puzzles": Case(partial(first_run, "--with", "puzzles"), "first run"),
    "rebuild under --watch": Case(rebuild, "floor", 0.6),
    **{f"studio: {change}": Case(partial(after_a_change, change), "floor", 0.35) for change in PAGES},
    **{
        f"studio, class of 30: {change}": Case(partial(after_a_change, change, 30), "floor", 0.7)
        for change in PAGES
    },
}
