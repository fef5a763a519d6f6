"""Which folder may import which. docs/architecture.md gives the reasons."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest
from reading import ROOT

from pnp.games import GAMES

ANYONE = {
    "errors",
    "inputs",
    "cache",
    "pages",
    "unicode",
    "lazy",
    "lock",
    "installing",
    "workers",
    "__version__",
}
MAY_IMPORT = {
    "inputs": set(),
    "engine": set(),
    "sources": set(),
    "art": {"text"},
    "output": set(),
    "i18n": {"sources"},
    "text": {"sources"},
    "rulebook": {"engine", "i18n"},
    "games": {"engine", "rulebook", "i18n", "cache", "lazy"},
    "project": {"engine", "games", "rulebook", "sources", "i18n", "text", "art", "output"},
    "layout": {"project"},
    "drawing": {"engine", "rulebook", "sources", "i18n", "text", "layout"},
    "compose": {"project", "sources", "engine", "rulebook", "i18n", "text", "art", "layout", "drawing"},
    "studio": {"kit", "compose", "project", "games", "engine", "sources", "i18n", "text", "art", "output"},
    "cli": {
        "kit",
        "studio",
        "workers",
        "project",
        "games",
        "engine",
        "rulebook",
        "sources",
        "i18n",
        "output",
    },
}
FOLDERS = [path.parent.name for path in sorted(ROOT.glob("pnp/*/__init__.py"))]
LIBRARIES = {
    "reportlab": "output",
    "pypdfium2": "output",
    "icu": "unicode",
    "uharfbuzz": "text",
    "click": "cli",
    "polib": "i18n",
    "starlette": "studio",
    "tomlkit": "studio",
}


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    for node in nodes_of(path):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + alias.name).split(".") for alias in node.names)


def imported_by(folder):
    return [
        name for path in (ROOT / "pnp" / folder).rglob("*.py") for name in imports(path) if name[0] == "pnp"
    ]


@pytest.mark.parametrize("folder", FOLDERS)
def test_folder_imports_only_what_it_may(folder):
    shared = {"errors"} if folder in ("engine", "games") else ANYONE
    assert {name[1] for name in imported_by(folder)} - {folder} <= MAY_IMPORT[folder] | shared


@pytest.mark.parametrize("game", GAMES)
def test_only_the_list_of_games_imports_a_game(game):
    importers = {
        path.relative_to(ROOT / "pnp").as_posix()
        for path in ROOT.glob("pnp/**/*.py")
        if path.parent.name != game and ["pnp", "games", game] in [name[:3] for name in imports(path)]
    }
    assert importers == {"games/__init__.py"}


def test_shared_code_names_no_game():
    naming = {
        (path.relative_to(ROOT / "pnp").as_posix(), node.value)
        for folder in set(FOLDERS) - {"games", "cli"}
        for path in (ROOT / "pnp" / folder).rglob("*.py")
        for node in nodes_of(path)
        if isinstance(node, ast.Constant) and any(game in str(node.value) for game in GAMES)
    }
    assert naming == set()


def test_drawing_and_composing_read_no_template():
    readers = {"load_parts", "load_theme", "read_markdown", "read_toml", "read_text", "Templates", "listing"}
    assert readers.isdisjoint(name[-1] for folder in ("drawing", "compose") for name in imported_by(folder))


def test_importing_the_games_loads_only_their_rules():
    code = "import sys, pnp.games; print(*(name for name in sys.modules if name.startswith('pnp.')))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert {name.split(".")[1] for name in loaded} == {"errors", "engine", "games"}


def test_each_library_stays_in_its_folder():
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


def test_no_folders_of_compose_import_each_other_in_a_circle():
    graph = {}
    for path in (ROOT / "pnp/compose").rglob("*.py"):
        room = path.relative_to(ROOT / "pnp/compose").parts[0].removesuffix(".py")
        used = {name[2] for name in imports(path) if name[:2] == ["pnp", "compose"]}
        graph.setdefault(room, set()).update(used - {room})
    assert list(TopologicalSorter(graph).static_order())[-1] == "assembly"


def test_no_modules_of_compose_import_each_other_in_a_circle():
    paths = {path.relative_to(ROOT).with_suffix("").parts: path for path in ROOT.glob("pnp/compose/**/*.py")}
    graph = {
        module: {tuple(name[:length]) for name in imports(path) for length in (3, 4)} & paths.keys()
        for module, path in paths.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(paths)
