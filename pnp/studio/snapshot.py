"""What the project's files say at one moment, control by control."""

from pathlib import Path
from typing import Any

from pnp.inputs.paths import user_path
from pnp.studio.art import is_text
from pnp.studio.class_table import PUPILS, ROWS, class_table, list_stamp
from pnp.studio.controls import BACKDROPS, CONTROLS, TILE_ART, shown_values, stamp_of
from pnp.studio.originals import originals_of
from pnp.studio.project_file import ProjectFile
from pnp.studio.reading import read_settings


class Snapshot:
    def __init__(self, file: ProjectFile) -> None:
        self.file = file
        self.reading = read_settings(file.table, file.folder)
        table = class_table(self.reading.settings)
        self.class_layout = table.layout
        self.values: dict[str, Any] = shown_values(file, self.reading) | table.values
        self.stamps = {control: stamp_of(file, control) for control in CONTROLS}
        self.stamps |= dict.fromkeys((PUPILS, ROWS), list_stamp(file, self.reading.settings))
        self._pictures = {name: control for control in TILE_ART for name in self.values[control]}
        self._pictures |= {self.values[control]: control for control in BACKDROPS}
        self._pictures |= {pupil.picture: "players" for pupil in self.values[PUPILS]}
        self.originals = originals_of(self._pictures, file.folder)

    def controls_by_file(self) -> dict[Path, str]:
        """The control that chose each file."""
        named = self._pictures | {self.values["players"]: "players"}
        folder = self.file.folder
        return {
            user_path(name, folder): control for name, control in named.items() if name and not is_text(name)
        }
