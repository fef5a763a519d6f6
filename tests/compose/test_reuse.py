"""A rebuild lays out only what a change touches, and gives the bytes of a cold build."""

import random
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import polib
import pytest
import tomlkit
from msgspec.structs import replace
from PIL import Image
from reading import ROOT, text_of, write

from pnp.compose.assembly.reuse import Layouts
from pnp.errors import PnpError
from pnp.inputs.tracking import tracking
from pnp.kit import languages, make_kit, make_page
from pnp.output.pdf import to_pdf
from pnp.project.plan import make_plan
from pnp.project.settings import load_settings
from pnp.sources.parts import part_names

pytestmark = pytest.mark.slow


def built(layouts=None):
    """The PDF and the warnings, or else the error."""
    try:
        settings = load_settings(None, {})
        kit = make_kit(make_plan(settings), languages(settings)[0], layouts=layouts)
    except PnpError as error:
        return str(error)
    return kit.files("pdf")[0][1], kit.warnings


def warm(layouts):
    with tracking():
        return built(layouts)


def put(key, value):
    document = tomllib.loads(Path("pnp.toml").read_text(encoding="utf-8"))
    *tables, name = key.split(".")
    table = document
    for inner in tables:
        table = table.setdefault(inner, {})
    if value is None:
        table.pop(name, None)
    else:
        table[name] = value
    write("pnp.toml", tomlkit.dumps(document))


def paint(name, chance):
    Image.frombytes("RGB", (8, 6), chance.randbytes(144)).resize((160, 120)).save(name)


def change_setting(chance):
    choices = {
        "tiles.x.name": [None, "Mia", "Zoë"],
        "tiles.o.color": [None, "navy", "#208040"],
        "tiles.x.art": [None, "a.png", "text:🦊", ["a.png", "b.png"]],
        "tiles.x.focus": [None, "left", "70% 20%"],
        "tiles.shape": ["round", "square"],
        "seed": [1, 2, 3],
        "copies": [1, 2, 0],
        "dedication": [None, "For Mia"],
        "rules.ace": ["low", "high"],
        "booklet": [True, False, False],
        "printer.duplex": ["long-edge", "fold", "manual"],
        "board.numbering": [None, [2, 7, 6, 9, 5, 1, 4, 3, 8]],
        "games": [None, None, ["royal"], ["royal", "tricktactoe"]],
        "parts": [["rules", "tiles", *chance.sample(part_names(Path()), 3)]],
        "theme": ["classic", "classic", "ink-saver"],
    }
    key = chance.choice(list(choices))
    put(key, chance.choice(choices[key]))


def reword_rules(chance):
    path = chance.choice(sorted(Path("templates/rules").glob("*.md")))
    write(path, path.read_text(encoding="utf-8") + f"\nA new rule, number {chance.randrange(1000)}.\n")


def narrow_the_mark(chance):
    size = chance.randrange(20, 40)
    write("templates/parts/tiles.toml", f'extends = "tiles"\nfront.mark.width = "{size}%"\n')


def retranslate(chance):
    po = polib.pofile("locales/de.po")
    entries = [entry for entry in po if not (entry.obsolete or entry.msgid_plural)]
    for entry in chance.sample(entries, 4):
        if "digits" not in (entry.msgctxt or ""):
            entry.msgstr = chance.choice(["", f"Neu {entry.msgid}"])
    po.save()


def repaint(chance):
    paint("a.png", chance)


@pytest.mark.parametrize(("seed", "lang"), [(1, "en"), (2, "de")])
def test_every_warm_build_in_a_run_of_random_edits_has_a_cold_builds_bytes(seed, lang, run):
    chance, layouts = random.Random(seed), Layouts()
    write("pnp.toml", f'paper = "a4"\nlang = "{lang}"\npuzzles.count = 2\ntiles.x.art = "a.png"\n')
    shutil.copytree(ROOT / "templates/rules", "templates/rules")
    run("translate", "de")
    paint("a.png", chance)
    paint("b.png", chance)
    edits = (
        [change_setting] * 5 + [reword_rules, narrow_the_mark, repaint] + [retranslate] * 4 * (lang == "de")
    )
    seen, last_good = set(), ""
    for step in range(40):
        result = warm(layouts)
        assert result == built(), f"after edit {step}"
        if isinstance(result, str):
            write("pnp.toml", last_good)
        else:
            seen.add(result[0])
            last_good = Path("pnp.toml").read_text(encoding="utf-8")
        chance.choice(edits)(chance)
    assert len(seen) > 10
    # This process's caches had no part in the result either.
    write("pnp.toml", last_good)
    subprocess.run([sys.executable, "-m", "pnp", "build", "-o", "cold.pdf"], check=True, capture_output=True)
    assert warm(layouts)[0] == Path("cold.pdf").read_bytes()


def laid_out_again(edit):
    """The parts whose pages are not the very same ones as before the edit."""

    def first_pages():
        document = make_kit(make_plan(load_settings(None, {})), "en", layouts=layouts).document
        return {(name, game): document.pages[at] for name, game, at in document.parts}

    layouts = Layouts()
    before = first_pages()
    edit()
    return {part for part, page in first_pages().items() if page is not before[part]}


def test_rewording_one_games_rules_lays_out_only_those():
    def edit():
        rules = (ROOT / "templates/rules/royal.md").read_text(encoding="utf-8")
        write("templates/rules/royal.md", rules.replace("## Aim", "## Goal"))

    assert laid_out_again(edit) == {("rules", "royal")}


def test_another_seed_lays_out_only_the_example_games():
    write("pnp.toml", "seed = 1")
    again = laid_out_again(lambda: write("pnp.toml", "seed = 5"))
    assert again == {("walkthrough", "tricktactoe"), ("walkthrough", "royal")}


@pytest.mark.parametrize("more", ["", "booklet = true", 'players = "class.txt"'])
def test_page_made_ahead_of_the_kit_is_the_kits_own(more):
    write("class.txt", "Mia\nBen\nZoë\nSam\n")
    write("pnp.toml", more)
    layouts = Layouts()
    count = len(make_kit(make_plan(load_settings(None, {})), "en", layouts=layouts).document.pages)
    write("pnp.toml", f'{more}\ntiles.x.color = "teal"\ntiles.x.name = "Jo"')
    plan = make_plan(load_settings(None, {}))
    ahead = [make_page(plan, "en", layouts, page) for page in range(count)]
    cold = make_kit(plan, "en").document
    assert to_pdf(replace(cold, pages=tuple(ahead))) == to_pdf(cold)


def test_watch_keeps_up_with_edits_to_one_part_after_another():
    write("pnp.toml", 'paper = "a4"')
    command = [sys.executable, "-m", "pnp", "build", "--watch", "-o", "kit.pdf"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        try:
            watcher.stdout.readline()
            write("pnp.toml", 'paper = "a4"\nseed = 3\ndedication = "For Noor"')
            watcher.stdout.readline()
        finally:
            watcher.terminate()
    assert "For Noor" in text_of("kit.pdf")
    assert Path("kit.pdf").read_bytes() == built()[0]
