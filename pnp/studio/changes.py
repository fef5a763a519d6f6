"""What a control's new value means for pnp.toml."""

from pathlib import Path
from typing import Any

from msgspec import convert

from pnp.engine.board import PLAYERS
from pnp.engine.house_rules import HOUSE_RULES
from pnp.errors import Location, PnpError
from pnp.inputs.paths import user_path
from pnp.project.settings import settings_from
from pnp.sources.templates import Templates
from pnp.studio.art import Crop, Replace, changed_art
from pnp.studio.problems import control_of_key
from pnp.studio.project_file import NAME, ProjectFile
from pnp.studio.saving import is_inside

# The keys that have a control, and what the control gives. None removes the key.
CONTROLS: dict[str, Any] = {
    **{f"tiles.{player.lower()}.{key}": str | None for player in PLAYERS for key in ("name", "color")},
    **{f"tiles.{player.lower()}.art": Replace | Crop for player in PLAYERS},
    **{f"rules.{name}": bool | str for name in HOUSE_RULES},
    **dict.fromkeys(("games", "parts"), list[str]),
    **dict.fromkeys(("tiles.shape", "theme", "lang", "paper"), str),
    **dict.fromkeys(("dedication", "players"), str | None),
    "seed": int,
    "copies": int | str,
}
_SEVERAL = ("theme", "lang", "paper")


def new_values(file: ProjectFile, key: str, given: Any) -> dict[str, Any]:
    """The keys to set. A value that pnp would refuse is refused here, so that it is never saved."""
    value, location = convert(given, CONTROLS[key]), Location(NAME, key)
    _check_named_file(key, value, file.folder, location)
    if isinstance(value, Replace | Crop):
        value = changed_art(file, key, value)
    elif key in _SEVERAL:
        value = _put_first(value, file.get(key))
    changes = {key: value}
    if key == "seed":
        changes["example"] = None  # a recorded game would be shown instead
    try:
        settings_from(file.table_with(changes), file.folder)
    except PnpError as error:
        # Another key's error must not stop the user from mending this one.
        if control_of_key(error.problem.key, CONTROLS) == key:
            raise
    return changes


def _check_named_file(key: str, value: Any, project: Path, location: Location) -> None:
    if key == "theme" and value not in (themes := Templates(project, "themes").names()):
        raise location.unknown("theme", value, themes)
    if key == "players" and value and not is_inside(user_path(value, project), project):
        raise location.error("this file is outside the project.", "Choose it again.")


def _put_first(value: str, old: Any) -> str | list[Any]:
    """Of several languages, papers or themes, the studio shows the first. The others stay in the list."""
    # A comma before a digit is a decimal one, as in 21,5x28cm.
    if isinstance(old, str) and "," in old and not any(map(str.isdigit, old.partition(",")[2][:1])):
        old = [item.strip() for item in old.split(",")]
    if isinstance(old, str) and old.strip().lower() == "all":
        old = [value, old]
    if not isinstance(old, list) or len(old) < 2:
        return value
    return [value, *(item for item in old if item != value)] if value in old else [value, *old[1:]]
