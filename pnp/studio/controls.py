"""The controls for pnp.toml: what each one shows, and what its new value means for the file."""

from pathlib import Path
from typing import Any

from msgspec import convert

from pnp.engine.board import PLAYERS
from pnp.errors import Location, PnpError
from pnp.inputs.paths import user_path
from pnp.kit import languages
from pnp.pages import Color
from pnp.project.settings import Settings
from pnp.sources.templates import Templates
from pnp.studio.art import Crop, Replace, art_names, changed_art, check_inside, cropped_backdrop
from pnp.studio.house_rules import RULES, changed_rules, chosen_rules, presets, rule_spellings
from pnp.studio.project_file import NAME, ProjectFile
from pnp.studio.reading import Reading, as_list, read_settings
from pnp.studio.saving import is_inside
from pnp.studio.stored import stamp

SIDES = {player: f"tiles.{player.lower()}" for player in PLAYERS}
TILE_ART = [f"{side}.art" for side in SIDES.values()]
BACKDROPS = ["cover.art", "board.art"]
_CROPS = {"cover.crop": "cover", "board.crop": "board"}
# These show just what the file says.
_TEXTS = ["title", "dedication", "players", *BACKDROPS, *(f"{side}.name" for side in SIDES.values())]
_SEVERAL = ("theme", "lang", "paper")
# What belongs to one class list, and means nothing for another.
LIST_KEYS = ("class.sheet", "class.column", "class.skip", "class.keep", "class.encoding")

# What each control gives. An empty text removes the key.
CONTROLS: dict[str, Any] = {
    **dict.fromkeys([*_TEXTS, *_SEVERAL, "color", "tiles.shape", "class.sheet"], str),
    **{f"{side}.{key}": str for side in SIDES.values() for key in ("color", "grammar")},
    **dict.fromkeys(TILE_ART, Replace | Crop),
    **dict.fromkeys(_CROPS, Crop),
    **dict.fromkeys(RULES, bool | int | str),
    **dict.fromkeys(presets(), bool),
    **dict.fromkeys(("games", "parts", "class.column"), list[str]),
    "seed": int,
    "copies": int | str,
}


def stamp_of(file: ProjectFile, control: str) -> str:
    keys = rule_spellings(control) if control in RULES or control in presets() else [control]
    if control in _CROPS:
        keys = [f"{_CROPS[control]}.{key}" for key in ("art", "focus", "zoom", "fit")]
    return stamp([file.get(key) for key in keys])


def css(color: Color | None) -> str:
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in color) if color else ""


def shown_values(file: ProjectFile, reading: Reading) -> dict[str, Any]:
    """Each control's value. A menu whose setting has an error shows it as it is written."""
    settings = reading.settings
    values: dict[str, Any] = {
        "games": settings.games,
        "parts": list(dict.fromkeys(part.text for part in settings.parts)),
        "theme": str(settings.theme.value).strip().lower().replace("_", "-"),
        "lang": _language(settings),
        "paper": settings.paper.name,
        "color": css(settings.color),
        "seed": settings.seed,
        "copies": settings.copies,
        "tiles.shape": settings.tiles.shape,
        **chosen_rules(settings),
    }
    for player, side in SIDES.items():
        values[f"{side}.color"] = css(settings.tiles.side(player).color)
        values[f"{side}.grammar"] = settings.tiles.side(player).grammar
    for control in reading.problems.keys() & values.keys():
        written = file.get(control)
        is_list = isinstance(values[control], list | tuple)
        values[control] = [str(item) for item in as_list(written)] if is_list else str(written)
    for control in _TEXTS:
        values[control] = "" if file.get(control) is None else str(file.get(control))
    for control in TILE_ART:
        values[control] = art_names(file, control)
    return values


def _language(settings: Settings) -> str:
    try:
        return languages(settings)[0]
    except PnpError:  # the build reports it
        return settings.lang[0].text


def new_keys(file: ProjectFile, reading: Reading, control: str, given: Any) -> dict[str, Any]:
    """The keys to set. A value that pnp would refuse is refused here, so that it is never saved."""
    value = convert(given, CONTROLS[control])
    if isinstance(value, str) and not value.strip():
        value = None
    _check_named_file(control, value, file.folder)
    changes = _changes(file, reading.settings, control, value)
    # An error that the file already had must not stop the user from changing something else.
    for key, problem in read_settings(file.table_with(changes), file.folder).problems.items():
        is_new = key not in reading.problems
        # One of several pictures can be removed while another still has an error.
        if is_new or (key == control and control not in TILE_ART):
            raise PnpError.of(problem)
    return changes


def _changes(file: ProjectFile, settings: Settings, control: str, value: Any) -> dict[str, Any]:
    if control in _CROPS:
        return cropped_backdrop(_CROPS[control], value)
    if isinstance(value, Replace | Crop):
        return {control: changed_art(file, control, value)}
    if control in RULES or control in presets():
        return changed_rules(settings, control, value)
    if control in _SEVERAL and value:
        return {control: _put_first(value, file.get(control))}
    changes = {control: value}
    if control == "seed":
        changes["example"] = None  # a recorded game would be shown instead
    elif control == "players":
        changes |= dict.fromkeys(LIST_KEYS)
    elif control == "class.sheet":
        changes |= dict.fromkeys(("class.column", "class.skip", "class.keep"))
    elif control == "class.column" and len(value) < 2:
        changes[control] = value[0] if value else None
    elif control in BACKDROPS:
        # These were chosen for the old picture.
        changes |= {control.removesuffix("art") + key: None for key in ("focus", "zoom")}
        parts = [part.text for part in settings.parts]
        if value and control == "cover.art" and "cover" not in parts:
            changes["parts"] = [*parts, "cover"]
    return changes


def _check_named_file(control: str, value: Any, project: Path) -> None:
    location = Location(NAME, control)
    if control == "theme" and value not in (themes := Templates(project, "themes").names()):
        raise location.unknown("theme", value, themes)
    if control == "players" and value and not is_inside(user_path(value, project), project):
        raise location.error("this file is outside the project.", "Choose it again.")
    if control in BACKDROPS and value:
        check_inside(value, project, location)


def _put_first(value: str, written: Any) -> str | list[Any]:
    """Of several languages, papers or themes, the studio shows the first. The others stay in the list."""
    old = as_list(written)
    if len(old) < 2 and str(written).strip().lower() != "all":
        return value
    return [value, *(item for item in old if item != value)]
