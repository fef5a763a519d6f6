"""The settings for a class: where its list is, and how its tournament is divided."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from pnp.errors import quoted
from pnp.sources import values
from pnp.sources.toml import Node

LIST_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".tab", ".txt", ".text")
LESSON = 45  # minutes
USUAL_GROUP, MAX_GROUP = 6, 20  # the most players, unless the project says; and the most that it may say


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


class TournamentSettings(Struct, frozen=True):
    group_size: Annotated[int | None, values.integer(3, MAX_GROUP)] = None

    def most_in_a_group(self, minutes: int) -> int:
        """By default, as many as can all play each other in a lesson, if a game takes so long."""
        return self.group_size or min(LESSON // minutes + 1, USUAL_GROUP)
