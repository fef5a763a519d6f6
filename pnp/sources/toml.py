"""TOML as a tree that remembers where each value was written, and its check against a Struct."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from inspect import get_annotations
from keyword import iskeyword
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pnp.cache import cached_on_disk
from pnp.errors import Location, PnpError, quoted
from pnp.inputs.paths import SHIPPED, shown
from pnp.inputs.reading import read_text
from pnp.sources.toml_text import MAX_DEPTH, parse_toml

FORMAT = 1
MAX_KEY = 100  # characters

S = TypeVar("S", bound=Struct)


class Node(Struct, frozen=True):
    """A value as given; for a table, a dict of nodes. Paths in it are relative to `folder`."""

    value: Any
    location: Location
    folder: Path
    doubtful: bool = False  # from a file not named .toml, which may be anything
    optional: bool = (
        False  # inherited from an element of another type, and dropped if this type lacks the key
    )

    def expected(self, what: str) -> PnpError:
        return self.location.error(f"expected {what}, not {quoted(self.value)}.", "Change the value.")

    def table(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.expected(f"a table of settings, under a heading such as [{self.location.key}]")
        return self.value


Reader = Callable[[Node], Any]


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace("colour", "color")


def tree(value: object, location: Location, folder: Path, depth: int = 0) -> Node:
    if not isinstance(value, dict):
        return Node(value, location, folder)
    if depth > MAX_DEPTH:
        raise Location(location.source).error(f"tables are nested over {MAX_DEPTH} deep.", "Flatten them.")
    table: dict[str, Node] = {}
    for name, item in value.items():
        key = str(name)
        if len(key) > MAX_KEY:
            raise location.error(f"the key {quoted(key)} is over {MAX_KEY} characters long.", "Shorten it.")
        if plain_key(key) in table:
            raise location.child(key).error("this key is given twice, in different spellings.", "Remove one.")
        table[plain_key(key)] = tree(item, location.child(key), folder, depth + 1)
    return Node(table, location, folder)


def merge(base: Node, over: Node) -> Node:
    if not (isinstance(base.value, dict) and isinstance(over.value, dict)):
        return over
    if _type_of(over) and _type_of(base) and _type_of(over) != _type_of(base):
        base = replace(base, value={key: replace(node, optional=True) for key, node in base.value.items()})
    table = dict(base.value)
    for key, node in over.value.items():
        table[key] = merge(table[key], node) if key in table else node
    return Node(table, over.location, over.folder)


def _type_of(node: Node) -> str:
    kind = node.value.get("type")
    return plain_key(kind.value) if kind and isinstance(kind.value, str) else ""


def read_toml(path: Path, folder: Path) -> Node:
    """A file with another ending is read too, but is not quoted until its keys show what it is."""
    if path.suffix.lower() == ".toml":
        return _parse(read_text(path), shown(path), folder, path.is_relative_to(SHIPPED))
    text = read_text(path)
    try:
        node = _parse(text, shown(path), folder)
    except PnpError:
        raise _another_kind(shown(path)) from None
    return replace(node, value={key: replace(item, doubtful=True) for key, item in node.value.items()})


def _another_kind(source: str) -> PnpError:
    return Location(source).error(
        "this is not a pnp settings file, theme or part.",
        "Name one that is. If it is meant to be, end its name in .toml to see what is wrong in it.",
    )


@lru_cache(maxsize=64)
def _parse(text: str, source: str, folder: Path, is_shipped: bool = False) -> Node:
    parse = partial(parse_toml, text, source)
    # Parsing the shipped files is a twentieth of a build. A user's may hold values that the cache cannot.
    table = cached_on_disk("table", text.encode(), dict[str, Any], parse) if is_shipped else parse()
    return document(table, source, folder)


def document(table: dict[str, Any], source: str, folder: Path) -> Node:
    """A whole file's keys, less the `format` that every file may have."""
    node = tree(table, Location(source), folder)
    version = node.value.pop("format", None)
    if version and str(version.value).strip().lower() in ("pdf", "png", "svg", "pieces"):
        raise version.location.error(
            "this key is the version of this file's layout, not the kind of output.",
            f"Write format = {FORMAT}, and run: pnp build --format {version.value.strip().lower()}",
        )
    if version and (version.value is True or str(version.value) != str(FORMAT)):
        raise version.location.error(
            f"this pnp reads format {FORMAT}, not {quoted(version.value)}.", "Correct it, or upgrade pnp."
        )
    return node


@cache
def _readers(kind: type[Struct]) -> dict[str, Reader]:
    """Each key's reader: the one in its `Annotated`, or the check of a nested Struct."""
    readers: dict[str, Reader] = {}
    for base in reversed(kind.__mro__):
        for name, hint in get_annotations(base).items():
            if hasattr(hint, "__metadata__"):
                readers[name] = hint.__metadata__[0]
            elif isinstance(hint, type) and issubclass(hint, Struct):
                readers[name] = _nested(hint)
    # A key that is one of Python's own words, such as `class`, has an underscore after its field's name.
    return {name.removesuffix("_"): reader for name, reader in readers.items()}


def _nested(kind: type[Struct]) -> Reader:
    return lambda node: check(kind, node)


def keys_of(kind: type[Struct]) -> list[str]:
    return list(_readers(kind))


def check(kind: type[S], node: Node, taken: Sequence[str] = ()) -> S:
    """A table as a Struct. `taken` are keys that the caller has dealt with."""
    readers = _readers(kind)
    values = {}
    for key, item in node.table().items():
        if item.doubtful and key not in readers and key not in taken:
            raise _another_kind(item.location.source)
    for key, item in node.table().items():
        if key in readers:
            values[f"{key}_" if iskeyword(key) else key] = readers[key](item)
        elif key not in taken and not item.optional:
            raise item.location.unknown("key", key, [*readers, *taken])
    if "location" in kind.__struct_fields__:
        values["location"] = node.location
    try:
        return kind(**values)
    except TypeError as missing:
        name = str(missing).rpartition(" ")[2]
        raise node.location.error(f"the key {name} is missing.", "Add it.") from None
