"""Which room may import which. docs/architecture.md gives the reasons."""

import ast
import subprocess
import sys

import pytest
from reading import ROOT

ANYONE = {"errors", "inputs", "cache", "pages", "unicode", "__version__"}
MAY_IMPORT = {
    "games": set(),
    "project": {"games"},
    "i18n": {"project", "games"},
    "text": {"project"},
    "art": set(),
    "rulebook": {"games", "i18n", "project"},
    "layout": {"project"},
    "parts": {"games", "project", "i18n", "text", "art", "rulebook", "layout"},
    "output": set(),
    "cli": {"kit", "workers", "games", "project", "i18n", "rulebook", "output"},
}
LIBRARIES = {
    "reportlab": "output",
    "pypdfium2": "output",
    "icu": "unicode",
    "uharfbuzz": "text",
    "click": "cli",
    "polib": "i18n",
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + alias.name).split(".") for alias in node.names)


@pytest.mark.parametrize("room", [path.parent.name for path in sorted(ROOT.glob("pnp/*/__init__.py"))])
def test_room_imports_only_what_it_may(room):
    used = {
        name[1] for path in (ROOT / "pnp" / room).glob("*.py") for name in imports(path) if name[0] == "pnp"
    }
    assert used - {room} <= MAY_IMPORT[room] | ({"errors"} if room == "games" else ANYONE)


def test_each_library_stays_in_its_room():
    found = {
        (name[0], path.relative_to(ROOT / "pnp").parts[0].removesuffix(".py"))
        for path in ROOT.glob("pnp/**/*.py")
        for name in imports(path)
        if name[0] in LIBRARIES
    }
    assert found == set(LIBRARIES.items())


@pytest.mark.parametrize(
    "command",
    [["--help"], ["build", "--help"], ["replay", "none.json"], ["simulate", "royal", "--games", "1"]],
)
def test_light_commands_load_no_heavy_library(command):
    log = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pnp", *command], capture_output=True, text=True
    ).stderr
    assert "click" in log and not any(name in log for name in ("reportlab", "uharfbuzz", "PIL"))


def test_shell_completion_offers_the_choices(monkeypatch):
    for name, value in {
        "_PNP_COMPLETE": "bash_complete",
        "COMP_WORDS": "pnp build --with sc",
        "COMP_CWORD": "3",
    }.items():
        monkeypatch.setenv(name, value)
    assert (
        subprocess.run([sys.executable, "-m", "pnp"], capture_output=True, text=True).stdout
        == "plain,score-pad\n"
    )
