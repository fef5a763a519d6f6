"""pnp.toml, changed a key at a time. The user's comments, spellings, encoding and line ends stay."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from pnp.errors import Location, PnpError
from pnp.inputs.decoding import decode
from pnp.inputs.paths import SHIPPED, user_path
from pnp.inputs.reading import read_bytes
from pnp.inputs.tracking import track
from pnp.sources.toml import plain_key
from pnp.sources.toml_text import comments_in, keep_backslashes, parse_toml

NAME = "pnp.toml"
Table = dict[str, Any]


class ProjectFile:
    """The file as it is now. Where there is none, it is the one that `pnp init` would write."""

    def __init__(self, folder: Path, as_new: bool = False) -> None:
        self.folder = folder
        self.path = user_path(NAME, folder)
        exists = not as_new and (track(self.path) or os.path.islink(self.path))
        self.data = read_bytes(self.path if exists else SHIPPED / NAME)
        self.text = decode(self.data, NAME)
        self.table = parse_toml(self.text, NAME)

    def get(self, key: str) -> Any:
        return value_at(self.table, key)

    def table_with(self, changes: Mapping[str, Any]) -> Table:
        return changed_table(self.table, changes)

    def data_with(self, changes: Mapping[str, Any]) -> bytes:
        text = keep_backslashes(self.text)
        table = deepcopy(self.table)
        for key, value in changes.items():
            if value_at(table, key) == value:
                continue
            _put(table, key, value, plain=True)
            found = next((new for new in _ways_to_write(text, key, value) if _says(new, table)), None)
            if found is None:
                raise Location(NAME, key).error(
                    "the studio cannot change this as it is written in pnp.toml.",
                    "Change it in a text editor.",
                )
            text = found
        return self._encoded(text)

    def _encoded(self, text: str) -> bytes:
        encoding = json.detect_encoding(self.data)
        if "\r\n" in self.data.decode(encoding):
            text = text.replace("\n", "\r\n")
        return text.encode(encoding)


def changed_table(table: Table, changes: Mapping[str, Any]) -> Table:
    """A value of None removes its key."""
    table = deepcopy(table)
    for key, value in changes.items():
        _put(table, key, value, plain=True)
    return table


def value_at(table: Any, key: str) -> Any:
    for name in key.split("."):
        if not isinstance(table, dict):
            return None
        table = table.get(_spelling(table, name))
    return table


def _ways_to_write(text: str, key: str, value: Any) -> Iterator[str]:
    """Texts that may have the change. tomlkit's own is sometimes wrong, where the file has dotted keys."""
    with suppress(TOMLKitError, ValueError):
        document = tomlkit.parse(text)
        _put(document, key, value, plain=False)
        yield _with_lost_comments(document.as_string(), text)
    if value is not None:
        line = f"= {tomlkit.item(_item(value)).as_string()}\n"
        heading, _, name = key.rpartition(".")
        first_setting = re.search(r"(?m)^[ \t]*[^#\s]|\Z", text)
        at = first_setting.start() if first_setting else 0
        yield f"{text[:at]}{key} {line}{text[at:]}"
        yield f"{text}\n[{heading}]\n{name} {line}"


def _says(text: str, table: Table) -> bool:
    try:
        return _without_empty(parse_toml(text, NAME)) == _without_empty(table)
    except PnpError:
        return False


def _without_empty(table: Table) -> Table:
    """Removing a table's last dotted key removes the table, so an empty one counts as none."""
    inner = {key: _without_empty(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value != {}}


def _spelling(table: Mapping[str, Any], name: str) -> str:
    """As the user wrote it: `Colour` is `color`."""
    return next((own for own in table if plain_key(own) == name), name)


def _put(table: MutableMapping[str, Any], key: str, value: Any, plain: bool) -> None:
    name, _, rest = key.partition(".")
    name = _spelling(table, name)
    if not rest:
        if value is None:
            table.pop(name, None)
        elif plain:
            table[name] = value
        elif isinstance(value, list) and isinstance(table.get(name), Array):
            _update_list(table[name], value)
        else:
            table[name] = _item(value)
    elif isinstance(table.get(name), dict):
        _put(table[name], rest, value, plain)
    elif value is not None:
        inline = isinstance(table, InlineTable)
        inner: Any = {} if plain else tomlkit.inline_table() if inline else tomlkit.table("." in rest)
        _put(inner, rest, value, plain)
        table[name] = inner


def _update_list(items: Array, wanted: list[Any]) -> None:
    """The items that stay keep their lines and their comments."""
    if len(wanted) < len(items):
        for at in reversed(range(len(items))):
            if items[at] not in wanted and len(items) > len(wanted):
                del items[at]
    for at, value in enumerate(wanted):
        if at == len(items):
            items.append(_item(value))
        elif items[at] != value:
            items[at] = _item(value)
    while len(items) > len(wanted):
        del items[-1]


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_item, value))
        return items
    return value


def _with_lost_comments(text: str, before: str) -> str:
    """Puts back the comments of the lines that were removed."""
    lost = Counter(comments_in(before)) - Counter(comments_in(text))
    if not lost:
        return text
    lines = text.splitlines(keepends=True)
    pairs = enumerate(zip(lines, before.splitlines(keepends=True), strict=False))
    at = next((at for at, (new, old) in pairs if new != old), len(lines))
    start = "".join(lines[:at])
    gap = "\n" if start and not start.endswith("\n") else ""
    return start + gap + "".join(f"{comment}\n" for comment in lost.elements()) + "".join(lines[at:])
