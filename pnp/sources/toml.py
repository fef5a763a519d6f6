"""TOML as a tree that remembers where each value was written, and its check against a Struct."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from pnp.errors import Location, PnpError, quoted
from pnp.inputs import read_text, shown

FORMAT = 1
MAX_DEPTH = 24

S = TypeVar("S", bound=Struct)


class Node(NamedTuple):
    """A value as given; for a table, a dict of nodes. Paths in it are relative to `folder`."""

    value: Any
    location: Location
    folder: Path

    def expected(self, what: str) -> PnpError:
        return self.location.error(f"expected {what}, not {quoted(self.value)}.", "Change the value.")

    def table(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.expected(f"a table of settings, under a heading such as [{self.location.key}]")
        return self.value


Reader = Callable[[Node], Any]


def plain_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace("colour", "color")


def tree(value: object, location: Location, folder: Path, depth: int = 0) -> Node:
    if not isinstance(value, dict):
        return Node(value, location, folder)
    if depth > MAX_DEPTH:
        raise Location(location.source).error(f"tables are nested over {MAX_DEPTH} deep.", "Flatten them.")
    table: dict[str, Node] = {}
    for key, item in value.items():
        if plain_key(key) in table:
            raise location.child(key).error("this key is given twice, in different spellings.", "Remove one.")
        table[plain_key(key)] = tree(item, location.child(key), folder, depth + 1)
    return Node(table, location, folder)


def merge(base: Node, over: Node) -> Node:
    if not (isinstance(base.value, dict) and isinstance(over.value, dict)):
        return over
    table = dict(base.value)
    for key, node in over.value.items():
        table[key] = merge(table[key], node) if key in table else node
    return Node(table, over.location, over.folder)


def read_toml(path: Path, folder: Path) -> Node:
    return _parse(read_text(path), shown(path), folder)


@lru_cache(maxsize=64)
def _parse(text: str, source: str, folder: Path) -> Node:
    try:
        table = tomllib.loads(_keep_backslashes(text))
    except tomllib.TOMLDecodeError as broken:
        raise _syntax_error(str(broken), text, source) from None
    except (RecursionError, ValueError):
        raise Location(source).error(
            "a list is nested too deeply, or a number is too long.", "Simplify it."
        ) from None
    return document(table, source, folder)


def document(table: dict[str, Any], source: str, folder: Path) -> Node:
    """A whole file's keys, less the `format` that every file may have."""
    node = tree(table, Location(source), folder)
    version = node.value.pop("format", None)
    if version and (version.value is True or str(version.value) != str(FORMAT)):
        raise version.location.error(
            f"this pnp reads format {FORMAT}, not {quoted(version.value)}.", "Correct it, or upgrade pnp."
        )
    return node


def _keep_backslashes(text: str) -> str:
    r"""In "art\tom.png" the \t is a Windows separator, not a tab."""

    def doubled(path: re.Match[str]) -> str:
        return re.sub(r"\\u[0-9a-fA-F]{4}|\\\\?", lambda m: m[0] if len(m[0]) > 1 else "\\\\", path[0])

    keys = r"\b(?:art|file|files|output|theme|extends|example)"
    return re.sub(rf'(?i){keys}[ \t]*=[ \t]*(?:"(?!text:)[^"\n]*"|\[[^\]]{{0,5000}}\])', doubled, text)


def _syntax_error(message: str, text: str, source: str) -> PnpError:
    lines = text.split("\n")
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", message)
    number = int(found[1]) if found and found[1] else len(lines)
    line = lines[number - 1]
    if re.search("[“”‘’„«»]", line):
        fix = 'Replace the curly quotes with straight ones (").'
    elif "\u00a0" in line:
        fix = "Replace the no-break space on this line with an ordinary one."
    elif "overwrite" in message or "twice" in message:
        fix = "This key or heading is there twice. Remove one."
    elif "\\" in line:
        fix = "Write / or \\\\ instead of a single backslash."
    elif bare := re.fullmatch(r"\s*([\w.-]+)\s*=\s*([^\"'\[{\s][^\"]{0,60}?)\s*", line):
        value = bare[2].lower() if bare[2].lower() in ("true", "false") else f'"{bare[2]}"'
        fix = f"Write {bare[1]} = {value}."
    else:
        fix = 'Write each setting as key = "value", and close every quote and bracket.'
    cause = message.replace(found[0], "") if found else message
    return Location(source, f"line {number}").error(f"not valid TOML ({cause}).", fix)


@cache
def _readers(kind: type[Struct]) -> dict[str, Reader]:
    """Each key's reader: the one in its `Annotated`, or the check of a nested Struct."""
    readers: dict[str, Reader] = {}
    for base in reversed(kind.__mro__):
        for name, hint in vars(base).get("__annotations__", getattr(base, "__annotations__", {})).items():
            if hasattr(hint, "__metadata__"):
                readers[name] = hint.__metadata__[0]
            elif isinstance(hint, type) and issubclass(hint, Struct):
                readers[name] = _nested(hint)
    return readers


def _nested(kind: type[Struct]) -> Reader:
    return lambda node: check(kind, node)


def keys_of(kind: type[Struct]) -> list[str]:
    return list(_readers(kind))


def check(kind: type[S], node: Node, taken: Sequence[str] = ()) -> S:
    """A table as a Struct. `taken` are keys that the caller has dealt with."""
    readers, values = _readers(kind), {}
    for key, item in node.table().items():
        if key in readers:
            values[key] = readers[key](item)
        elif key not in taken:
            raise item.location.unknown("key", key, [*readers, *taken])
    if "location" in kind.__struct_fields__:
        values["location"] = node.location
    try:
        return kind(**values)
    except TypeError as missing:
        name = str(missing).rpartition(" ")[2]
        raise node.location.error(f"the key {name} is missing.", "Add it.") from None
