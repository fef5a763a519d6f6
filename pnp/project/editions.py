"""Several papers and themes in one build: each combination, and what its files are called."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pnp.project.settings import Settings
from pnp.sources.theme import theme_file
from pnp.sources.toml import Node

MAX_EDITIONS = 100  # of each language
MAX_NAME = 60  # characters


class Edition(Struct, frozen=True):
    name: str  # what its files' names have after the language
    settings: Settings  # with one paper and one theme


def editions(settings: Settings) -> list[Edition]:
    papers = settings.papers or (settings.paper,)
    themes = _named(settings.themes, settings.folder) if len(settings.themes) > 1 else {"": settings.theme}
    if len(papers) * len(themes) > MAX_EDITIONS:
        raise settings.source("paper").error(
            f"{len(papers)} papers and {len(themes)} themes make over {MAX_EDITIONS} editions.",
            "Build fewer at once.",
        )
    return [
        Edition(
            f"{paper.name}-{name}" if len(themes) > 1 else paper.name,
            replace(settings, paper=paper, theme=theme, papers=(), themes=()),
        )
        for paper in papers
        for name, theme in themes.items()
    ]


def _named(themes: Iterable[Node], project: Path) -> dict[str, Node]:
    """Each theme once, by its file's name. Two files of one name get a number."""
    found = [(theme_file(theme, project), theme) for theme in themes]
    files = {os.path.realpath(file): (file, theme) for file, theme in found}
    named: dict[str, Node] = {}
    for file, theme in files.values():
        name = plain = re.sub(r'[\s_<>:"|?*\\]+', "-", file.stem.lower())[:MAX_NAME]
        number = 1
        while name in named:
            number += 1
            name = f"{plain}-{number}"
        named[name] = theme
    return named
