"""Finding a template among the project's and the shipped ones, and following `extends`."""

import os
from pathlib import Path

from msgspec.structs import replace

from pnp.inputs.paths import SHIPPED, listing, shown, user_path
from pnp.sources import values
from pnp.sources.toml import Node, merge, read_toml

MAX_EXTENDS = 20


class Templates:
    """The templates of one kind, by name. The project's hide the shipped ones."""

    def __init__(self, project: Path, kind: str, suffix: str = ".toml", large_print: bool = False) -> None:
        self.large_print = large_print
        self.project, self.kind, self.suffix = project, kind, suffix
        self.shipped = _by_name(SHIPPED / kind, suffix)
        self.own = _by_name(user_path(f"templates/{kind}", project), suffix)
        self.files = self.shipped | self.own

    def names(self) -> list[str]:
        return [name for name in self.files if not name.startswith("-")]

    def variant(self, name: str, game: str | None, shipped_only: bool = False) -> Path | None:
        """NAME.GAME comes before NAME, and either of the project's before the shipped ones."""
        folders = (self.shipped,) if shipped_only else (self.own, self.shipped)
        return next(
            (
                templates[stem]
                for templates in folders
                for stem in (f"{name}.{game}", name)
                if stem in templates
            ),
            None,
        )

    def find(self, node: Node, game: str | None = None, asking: Path | None = None) -> Path:
        """The template that a name or a file name means. One that names itself means the shipped one."""
        name = values.name(node)
        found = self.variant(name.removesuffix(".toml"), game)
        if name.endswith(self.suffix) or "/" in name or "\\" in name:
            beside = user_path(node.value, asking.parent) if asking else None
            path = beside if beside and os.path.exists(beside) else values.path(node)
            found = path if os.path.exists(path) or not found else found
        if not found:
            raise node.location.unknown(self.kind.removesuffix("s"), node.value, self.names())
        if asking and os.path.realpath(found) == os.path.realpath(asking):
            return self.variant(name.removesuffix(".toml"), game, shipped_only=True) or found
        return found

    def load(self, path: Path, game: str | None = None, chain: tuple[Path, ...] = ()) -> Node:
        node = read_toml(path, self.project)
        own = Node(
            {key: item for key, item in node.value.items() if key != "extends"}, node.location, node.folder
        )
        if self.kind == "parts" and (larger := own.value.pop("large_print", None)):
            larger.table()  # it must be one in every theme
            if self.large_print:
                own = replace(merge(own, larger), location=own.location)
        parent = node.value.get("extends")
        if parent is None:
            return own
        chain = (*chain, path)
        target = self.find(parent, game, path)
        if os.path.realpath(target) in map(os.path.realpath, chain):
            circle = " -> ".join(shown(file) for file in (*chain, target))
            raise parent.location.error(
                f"these templates extend in a circle: {circle}.", "Remove one `extends`."
            )
        if len(chain) > MAX_EXTENDS:
            raise parent.location.error(
                f"over {MAX_EXTENDS} templates extend each other.", "Join some of them."
            )
        return merge(self.load(target, game, chain), own)


def _by_name(folder: Path, suffix: str) -> dict[str, Path]:
    return {path.stem.lower().replace("_", "-").replace(" ", "-"): path for path in listing(folder, suffix)}
