"""Finding a template among the project's and the shipped ones, and following `extends`."""

import os
from pathlib import Path

from pnp.inputs import SHIPPED, listing, shown, user_path
from pnp.project import values
from pnp.project.schema import Node, merge, read_toml

MOST_EXTENDS = 20


class Shelf:
    """The templates of one kind, by name. The project's hide the shipped ones."""

    def __init__(self, project: Path, kind: str, suffix: str = ".toml") -> None:
        self.project, self.kind = project, kind
        self.shipped = _by_name(SHIPPED / kind, suffix)
        self.files = self.shipped | _by_name(user_path(f"templates/{kind}", project), suffix)

    def names(self) -> list[str]:
        return [name for name in self.files if not name.startswith("-")]

    def find(self, node: Node, asking: Path | None = None) -> Path:
        """The template that a name or a file name means. One that names itself means the shipped one."""
        name = values.name(node)
        found = self.files.get(name.removesuffix(".toml"))
        if name.endswith((".toml", ".md")) or "/" in name or "\\" in name:
            beside = user_path(node.value, asking.parent) if asking else None
            path = beside if beside and os.path.exists(beside) else values.path(node)
            if os.path.exists(path) or not found:
                return path
        if found and asking and os.path.samefile(found, asking):
            found = self.shipped.get(name, found)
        if not found:
            raise node.place.unknown(self.kind.removesuffix("s"), node.value, self.names())
        return found

    def load(self, path: Path, chain: tuple[Path, ...] = ()) -> Node:
        node = read_toml(path, self.project)
        own = Node(
            {key: item for key, item in node.value.items() if key != "extends"}, node.place, node.folder
        )
        parent = node.value.get("extends")
        if parent is None:
            return own
        chain = (*chain, path)
        target = self.find(parent, path)
        if os.path.realpath(target) in map(os.path.realpath, chain):
            circle = " -> ".join(shown(file) for file in (*chain, target))
            raise parent.place.error(f"these templates extend in a circle: {circle}. Remove one `extends`.")
        if len(chain) > MOST_EXTENDS:
            raise parent.place.error(f"over {MOST_EXTENDS} templates extend each other. Join some of them.")
        return merge(self.load(target, chain), own)


def _by_name(folder: Path, suffix: str) -> dict[str, Path]:
    return {path.stem.lower().replace("_", "-").replace(" ", "-"): path for path in listing(folder, suffix)}
