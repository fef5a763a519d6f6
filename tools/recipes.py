"""The recipes in docs/customizing.md, read so that the tests and `make pictures` can build them."""

import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parent.parent / "docs"


class Recipe(NamedTuple):
    name: str
    files: dict[str, str]
    arguments: list[str]

    def write_files(self, folder: Path) -> None:
        shutil.copytree(DOCS / "art", folder / "art")
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")


def recipes() -> list[Recipe]:
    """A recipe is a section with a picture, a command, and files that each follow their `name`."""
    text = (DOCS / "customizing.md").read_text(encoding="utf-8")
    found = []
    for section in text.partition("\n## Recipes")[2].partition("\n## More")[0].split("\n### ")[1:]:
        (name,) = re.findall(r"pictures/([\w-]+)\.png", section)
        (command,) = re.findall(r"```sh\npnp (.*)\n```", section)
        files = dict(re.findall(r"(?s)`([\w/.-]+)`:\n\n```\w+\n(.*?)```", section))
        found.append(Recipe(name, files, shlex.split(command)))
    return found
