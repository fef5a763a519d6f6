"""pnp.toml, read as far as it can be: one bad setting must not hide the others from their controls."""

from pathlib import Path
from typing import Any, NamedTuple

from pnp.errors import PnpError, Problem
from pnp.project.settings import Settings, settings_from
from pnp.sources.toml import plain_key
from pnp.studio.project_file import Table, changed_table

MAX_PROBLEMS = 20


class Reading(NamedTuple):
    settings: Settings  # without the keys that have errors
    problems: dict[str, Problem]  # by those keys


def read_settings(table: Table, folder: Path) -> Reading:
    problems: dict[str, Problem] = {}
    while len(problems) < MAX_PROBLEMS:
        try:
            return Reading(settings_from(table, folder), problems)
        except PnpError as error:
            key = plain_key(error.problem.key).partition("[")[0]
            if key in problems:  # leaving it out did not help
                break
            problems[key] = error.problem
            table = changed_table(table, {key: None})
    return Reading(settings_from({}, folder), problems)


def as_list(value: Any) -> list[Any]:
    """A setting that may be a list, one item, or items with commas between them."""
    if isinstance(value, list):
        return value
    if not isinstance(value, str):
        return []
    # A comma before a digit is a decimal one, as in 21,5x28cm.
    if value.partition(",")[2][:1].isdigit():
        return [value]
    return [item.strip() for item in value.split(",")]
