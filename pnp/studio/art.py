"""A player's list of pictures, as the studio changes it."""

import os
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from pnp.art.files import picture_files
from pnp.errors import Location, PnpError
from pnp.inputs.paths import user_path
from pnp.sources.toml import plain_key
from pnp.studio.project_file import NAME, ProjectFile
from pnp.studio.saving import is_inside

Entry = dict[str, Any]
Share = Annotated[float, Meta(ge=0, le=1)]
_AUTOMATIC = {"focus": "auto", "zoom": 1}


class Replace(Struct, tag=True):
    """With no files, it removes the picture. Past the end of the list, it adds."""

    at: Annotated[int, Meta(ge=0)]
    files: list[str]


class Crop(Struct, tag=True):
    """With no focus, the crop is automatic again."""

    at: Annotated[int, Meta(ge=0)]
    focus: tuple[Share, Share] | None = None
    zoom: float = 1


def changed_art(file: ProjectFile, key: str, change: Replace | Crop) -> Any:
    """The new value of a key such as tiles.x.art, in its shortest form."""
    entries = _entries(file.get(key), file.folder)
    side = key.removesuffix("art")
    # The player's own focus and zoom were chosen for other pictures.
    automatic = {name: value for name, value in _AUTOMATIC.items() if file.get(side + name) is not None}
    if isinstance(change, Replace):
        for name in change.files:
            check_inside(name, file.folder, Location(NAME, key))
        entries[change.at : change.at + 1] = [{"file": name, **automatic} for name in change.files]
    elif change.at < len(entries):
        entry = {name: value for name, value in entries[change.at].items() if name not in _AUTOMATIC}
        entries[change.at] = entry | automatic
        if change.focus:
            entries[change.at] |= _framing(change.focus, change.zoom)
            if str(entry.get("fit", file.get(side + "fit"))).lower() == "contain":
                entries[change.at]["fit"] = "cover"
    short = [entry["file"] if entry.keys() == {"file"} else entry for entry in entries]
    if len(short) == 1 and isinstance(short[0], str):
        return short[0]
    return short or None


def cropped_backdrop(part: str, crop: Crop) -> dict[str, Any]:
    """The new keys of the cover or the board. A picture that is cropped fills its window."""
    keys: dict[str, Any] = dict.fromkeys(_AUTOMATIC)
    if crop.focus:
        keys = _framing(crop.focus, crop.zoom) | {"fit": None}
    return {f"{part}.{name}": value for name, value in keys.items()}


def art_names(file: ProjectFile, key: str) -> list[str]:
    """A name for each picture, even for one that is missing."""
    return [str(entry.get("file")) for entry in _entries(file.get(key), file.folder)]


def is_text(name: str) -> bool:
    return name.lower().startswith("text:")


def check_inside(name: str, project: Path, location: Location) -> None:
    if not (is_text(name) or is_inside(user_path(name, project), project)):
        raise location.error("this picture is outside the project.", "Choose it again.")


def _framing(focus: tuple[float, float], zoom: float) -> Entry:
    across, down = (round(100 * share, 1) for share in focus)
    # The exact centre means the middle of the whole tile, and not of the window in its frame.
    if (across, down) == (50, 50):
        across += 0.1
    return {"focus": f"{across:g}% {down:g}%", "zoom": round(zoom, 2)}


def _entries(art: Any, project: Path) -> list[Entry]:
    """One for each tile's design, so a folder gives one for each of its pictures."""
    if art is None:
        return []
    entries: list[Entry] = []
    for item in art if isinstance(art, list) else [art]:
        entry = {plain_key(k): v for k, v in item.items()} if isinstance(item, dict) else {"file": item}
        name = str(entry.get("file"))
        start = name.replace("\\", "/").rstrip("/")
        within = [entry | {"file": f"{start}/{path.name}"} for path in _pictures_in(user_path(name, project))]
        entries += within or [entry]
    return entries


def _pictures_in(folder: Path) -> list[Path]:
    try:
        return picture_files(folder) if os.path.isdir(folder) else []
    except PnpError:  # it has none, which the build reports
        return []
