"""What reaches the terminal, a pipe or a file is plain text, on every system."""

import errno
import os
import subprocess
import sys
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from reading import text_of, write

from pnp import workers
from pnp.cli import main

pytestmark = pytest.mark.slow

PNP = [sys.executable, "-m", "pnp"]
# Click strips colour codes from a pipe, so this one, which sets a window's title, is the better probe.
TITLE = "\x1b]0;owned\x07"
IN_TOML = "\\u001b]0;owned\\u0007"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'


def controls(text):
    return [c for c in text if (unicodedata.category(c) == "Cc" and c != "\n") or c in "\u202d\u202e"]


def tiles_title(words):
    return f'msgctxt "part.tiles"\nmsgid "Tiles"\nmsgstr "{words}"\n'


BUILD = ["build", "--only", "tiles", "--format", "svg"]
CASES = {
    "key": ({"pnp.toml": f'"a{IN_TOML}" = 1'}, BUILD),
    "table": ({"pnp.toml": '[tiles."\\u009b2J\\r"]\na = 1'}, BUILD),
    "name": ({"pnp.toml": f'tiles.x.name = "{IN_TOML}"'}, BUILD),
    "dedication": ({"pnp.toml": f'dedication = "{IN_TOML}"'}, BUILD),
    "output": ({"pnp.toml": f'output = "{IN_TOML}"'}, BUILD),
    "broken TOML": ({"pnp.toml": f"paper = a4{TITLE}"}, BUILD),
    "element's name": (
        {"templates/parts/tiles.toml": f'extends = "tiles"\nfront."{IN_TOML}".type = "mark"'},
        BUILD,
    ),
    "element's text": (
        {"templates/parts/tiles.toml": f'extends = "tiles"\nfront.a = {{type = "text", text = "{IN_TOML}"}}'},
        BUILD,
    ),
    "message's key": ({"templates/messages.toml": f'"a{IN_TOML}" = "b"'}, ["translate", "nl"]),
    "message": ({"templates/messages.toml": f'part.tiles = "{IN_TOML}"'}, BUILD),
    "part's file": ({f"templates/parts/a{TITLE}.toml": "page.a.type = 'mark'"}, ["list"]),
    "part's file, with all": (
        {f"templates/parts/a{TITLE}.toml": "page.a.type = 'mark'"},
        [*BUILD, "--with", "all"],
    ),
    "theme's file": ({f"templates/themes/a{TITLE}.toml": ""}, [*BUILD, "--theme", "none"]),
    "catalogue's file": ({f"locales/{TITLE}.po": ""}, ["list"]),
    "picture's file": ({f"art/{TITLE}.svg": SVG}, [*BUILD, "--x-art", "art"]),
    "broken picture's file": ({f"art/{TITLE}.png": "no"}, [*BUILD, "--x-art", "art"]),
    "PO entry": ({"locales/nl.po": tiles_title(TITLE)}, [*BUILD, "--lang", "nl"]),
    "PO entry, escaped": ({"locales/nl.po": tiles_title("a\\b\\f\\v")}, [*BUILD, "--lang", "nl"]),
    "PO entry, in a story": ({"locales/nl.po": tiles_title(TITLE)}, ["example", "royal", "--lang", "nl"]),
    "PO header": (
        {"locales/nl.po": f'msgid ""\nmsgstr "Plural-Forms: {TITLE}\\n"'},
        [*BUILD, "--lang", "nl"],
    ),
    "rules": ({"templates/rules/royal.md": f"Play{TITLE}"}, ["build", "--only", "rules"]),
    "rules, as an entity": (
        {"templates/rules/royal.md": "Play &#27;]0;owned&#7; &#x9b;"},
        ["build", "--only", "rules"],
    ),
    "record": ({"game.json": f'{{"game": "royal", "a{IN_TOML}": 1}}'}, ["replay", "game.json"]),
    "flag": ({}, [*BUILD, f"--a{TITLE}"]),
    "flag's value": ({}, [*BUILD, "--x-name", f"Mia{TITLE}"]),
    "direction override": ({}, [*BUILD, "--x-name", "Mia\u202egnp"]),
    "command": ({}, [f"build{TITLE}"]),
    "flag before the command": ({}, [f"--a{TITLE}", "build"]),
    "destination": ({}, [*BUILD, "-o", f"a{TITLE}"]),
    "new project": ({}, ["init", f"a{TITLE}"]),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("case", CASES)
def test_control_characters_reach_neither_the_terminal_nor_a_file(run, case):
    files, command = CASES[case]
    for name, content in files.items():
        write(name, content)
    result = run(*command)
    assert result.output and not controls(result.output)
    for path in Path().glob("*/kit-*.svg"):
        assert not controls(ElementTree.tostring(ElementTree.parse(path).getroot(), "unicode"))
    for path in Path().glob("*/kit-*.pdf"):
        assert not controls(text_of(path))


def test_control_character_in_a_catalogue_is_named_with_its_line(run):
    write("locales/nl.po", tiles_title("Te\x1bgels"))
    assert "nl.po: line 3: U+001B is not a printable character" in run(*BUILD, "--lang", "nl").stderr


def test_pipe_with_a_windows_code_page_gets_what_it_can_hold():
    code_page = os.environ | {"PYTHONIOENCODING": "cp1252:surrogateescape"}
    done = subprocess.run([*PNP, "example", "royal", "--lang", "ru"], env=code_page, capture_output=True)
    assert done.returncode == 0 and b"\\u043a" in done.stdout


def test_story_goes_to_a_pipe_as_utf8_when_the_systems_code_page_cannot_hold_it():
    as_on_windows = "import sys, pnp.cli; sys.stdout.reconfigure(encoding='cp1252'); pnp.cli.main()"
    command = [sys.executable, "-c", as_on_windows, "example", "royal", "--lang", "ru"]
    assert "к" in subprocess.run(command, capture_output=True, check=True).stdout.decode("utf-8")


@pytest.mark.parametrize("command", [["list"], ["build", "--only", "tiles"], ["--help"]])
def test_closed_pipe_is_passed_over_in_silence(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PNP, *command], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(("code", "said"), [(errno.EINVAL, ""), (errno.EIO, "Check the disk")])
def test_closed_pipe_on_windows_is_no_fault_of_the_disk(monkeypatch, capsys, code, said):
    def failing(**_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("pnp.cli.cli", failing)
    monkeypatch.setattr("pnp.cli.catch_signals", lambda: None)
    monkeypatch.setattr("os._exit", sys.exit)
    with pytest.raises(SystemExit):
        main()
    error = capsys.readouterr().err
    assert said in error and bool(error) == bool(said)


def test_no_more_workers_are_started_than_windows_can_wait_for(monkeypatch):
    asked = []
    monkeypatch.setattr(workers, "core_count", lambda: 128)
    monkeypatch.setattr(workers, "_start", lambda _, work, count, method: asked.append(count))
    assert list(workers.in_order(abs, [(-n,) for n in range(200)], 200, may_spawn=True)) == list(range(200))
    assert asked == [61]


def test_workers_that_are_spawned_as_on_windows_and_macos_build_the_same_kits(run):
    flags = ["build", "--only", "tiles", "--lang", "de,fr", "-o"]
    spawning = (
        "import threading, pnp.cli, pnp.workers; pnp.workers.core_count = lambda: 2;"
        "threading.Thread(target=threading.Event().wait, daemon=True).start(); pnp.cli.main()"
    )
    subprocess.run([sys.executable, "-c", spawning, *flags, "spawned"], check=True)
    run(*flags, "here")
    for name in ("kit-de-a4.pdf", "kit-fr-a4.pdf"):
        assert Path("spawned", name).read_bytes() == Path("here", name).read_bytes()
