"""The settings for a class: where its list is, how to read it, and how its tournament is divided."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Struct

from pnp.engine.tournament import MIN_GROUP
from pnp.errors import Location, quoted
from pnp.sources import values
from pnp.sources.toml import Node
from pnp.sources.values import Text

LIST_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".tab", ".txt", ".text")
MAX_GROUP = 20  # players
MAX_ROW = 1_048_576  # a spreadsheet's last


def list_file(node: Node) -> Path:
    """Any text reads as a list of names, so a stranger's project file must not name just any file."""
    if isinstance(node.value, list | tuple):
        raise node.expected('the name of a file with the names in it, such as "class.xlsx"')
    path = values.path(node)
    if path.suffix.lower() not in LIST_SUFFIXES and not node.location.source.startswith("--"):
        raise node.location.error(
            f"{quoted(node.value)} is not a class list.", "Name an xlsx, ods, csv, tsv or txt file."
        )
    return path


def _label(node: Node) -> Text:
    """A sheet's name, or a column's letter or heading."""
    label = " ".join(values.wording(node, 200).split())
    if not label:
        raise node.expected("a name")
    return Text(label, node.location)


def _columns(node: Node) -> tuple[Text, ...]:
    columns = values.nonempty_list_of(_label, commas=False)(node)
    if len(columns) > 2:
        raise node.location.error(
            f"the list has {len(columns)} columns.",
            "Name one, or two: the first name's, then the last name's.",
        )
    return columns


class RowNumbers(NamedTuple):
    numbers: frozenset[int] = frozenset()
    location: Location = Location("")


def _rows(node: Node) -> RowNumbers:
    return RowNumbers(frozenset(values.list_of(values.integer(1, MAX_ROW))(node)), node.location)


def _encoding(node: Node) -> Text:
    name = values.string(node, 60).strip()
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise node.location.error(
            f"unknown encoding {quoted(name)}.", 'Write one such as "utf-8", "cp1252" or "cp1250".'
        ) from None
    return Text(name, node.location)


class ClassSettings(Struct, frozen=True):
    """`[class]`. All but `minutes` overrule a guess at how to read the list."""

    sheet: Annotated[Text | None, _label] = None
    column: Annotated[tuple[Text, ...], _columns] = ()
    skip: Annotated[RowNumbers, _rows] = RowNumbers()
    keep: Annotated[RowNumbers, _rows] = RowNumbers()
    encoding: Annotated[Text | None, _encoding] = None
    minutes: Annotated[int | None, values.integer(1, 600)] = None


class TournamentSettings(Struct, frozen=True):
    group_size: Annotated[int | None, values.integer(MIN_GROUP, MAX_GROUP)] = None
