"""One project folder: its files are changed, and its kit is built again after each change."""

import gc
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import convert

from pnp.compose.assembly.reuse import Layouts
from pnp.engine.board import PLAYERS
from pnp.errors import Location, PnpError, Problem
from pnp.i18n.editing import Translation
from pnp.i18n.languages import ENGLISH, catalogues, normal_tag
from pnp.inputs.paths import user_path
from pnp.inputs.tracking import Signature, state, tracking
from pnp.kit import languages, make_kit
from pnp.output.previews import Fingerprints
from pnp.project.editions import editions
from pnp.project.plan import make_plan
from pnp.project.settings import Settings, settings_from
from pnp.studio.changes import CONTROLS, new_values
from pnp.studio.choices import choices, chosen
from pnp.studio.history import History, Step
from pnp.studio.problems import control_of, shown_problem
from pnp.studio.project_file import ProjectFile
from pnp.studio.proof import Proof
from pnp.studio.saving import save
from pnp.studio.translation import PREFIX, Catalogues, key_of, listed, stamp


class Conflict(Exception):
    """The value is no longer the one that the user meant to replace."""


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.version = 0
        self.proof: Proof | None = None  # the last that worked
        self._lock = threading.RLock()
        self._history, self._catalogues = History(), Catalogues(folder)
        self._layouts, self._prints = Layouts(), Fingerprints()
        self._looked_at: dict[Path, Signature] = {}
        self._changing: dict[Path, Signature] | None = None
        self._file: ProjectFile | None = None
        self._settings: Settings | None = None
        self._lang = ENGLISH
        self._choices: dict[str, Any] = {}
        self._error: PnpError | None = None
        self._blamed = ""  # the control whose change brought the error

    def start(self) -> PnpError | None:
        with self._lock:
            self._catch_up()
            gc.freeze()  # the libraries stay for good, and going through them would delay each collection
            return self._error

    def _catch_up(self) -> None:
        if not self.version or self._states() != self._looked_at:
            self._build()

    def _states(self) -> dict[Path, Signature]:
        return {path: state(path) for path in self._looked_at}

    def notice_edits(self) -> None:
        """Builds once a changed file has stayed the same since the last look: editors save in steps."""
        with self._lock:
            now, before = self._states(), self._changing
            self._changing = now
            if now == before:
                self._catch_up()

    def _build(self, control: str = "") -> None:
        before, self._file, self._error = self._error, None, None
        with tracking() as self._looked_at, _without_collecting():
            self._choices = choices(self.folder)
            try:
                self._file = ProjectFile(self.folder)
                self._settings = settings = settings_from(self._file.table, self.folder)
                self._lang = languages(settings)[0]
                plan = make_plan(editions(settings)[0].settings)
                self._settings = plan.settings  # a recorded game brings its own house rules
                kit = make_kit(plan, self._lang, layouts=self._layouts)
                self.proof = Proof(plan, self._lang, kit, self._prints)
            except PnpError as error:
                self._error = PnpError.of(error.problem)  # its traceback would keep the whole build
                if not before or before.problem != error.problem:
                    self._blamed = control
            finally:
                self.version += 1

    def fresh_state(self) -> dict[str, Any]:
        with self._lock:
            self._catch_up()
            return self.state()

    def state(self) -> dict[str, Any]:
        with self._lock:
            file, proof = self._file, self.proof
            settings = self._settings or settings_from({}, self.folder)
            return {
                "version": self.version,
                "folder": Path(os.path.abspath(self.folder)).name,
                "choices": self._choices,
                "values": chosen(settings, self._lang, file and file.get("players")),
                "stamps": {key: stamp(file and file.get(key)) for key in CONTROLS},
                "readable": file is not None,
                "stale": self._error is not None,
                "problems": self._problems(),
                "pages": proof.pages if proof else [],
                "players": proof.players if proof else {},
                "canUndo": bool(self._history.done),
                "canRedo": bool(self._history.undone),
            }

    def _problems(self) -> list[dict[str, str]]:
        files = self._files_by_control()

        def control(problem: Problem) -> str:
            return control_of(problem, CONTROLS, files)

        if self._error:
            return [shown_problem(self._error.problem, self._blamed or control(self._error.problem))]
        warnings = self.proof.kit.warnings if self.proof else []
        return [shown_problem(warning, control(warning), "warning") for warning in warnings]

    def _files_by_control(self) -> dict[Path, str]:
        files: dict[Path, str] = {}
        if self._file and isinstance(name := self._file.get("players"), str):
            files[user_path(name, self.folder)] = "players"
        for player in PLAYERS:
            named = [entry.file for entry in self._settings.tiles.side(player).art] if self._settings else []
            named += [design.art for design in self.proof.plan.art[player].designs] if self.proof else []
            files |= {art: f"tiles.{player.lower()}.art" for art in named if isinstance(art, Path)}
        return files

    def change(self, control: str, value: Any, was: str, typing: bool = False, lang: str = "") -> str:
        """Saves a control's value, if the one that it replaces still has the stamp `was`. Returns its own."""
        with self._lock:
            if control.startswith(PREFIX):
                step = self._change_words(control, Translation(convert(value, tuple[str, ...])), was, lang)
            else:
                step = self._change_setting(control, value, was)
            if step.before != step.after:
                self._history.add(step, typing)
                self._build(control)
            return stamp(step.after[control])

    def _change_setting(self, control: str, value: Any, was: str) -> Step:
        file = ProjectFile(self.folder)
        if control not in CONTROLS:
            raise Location("").unknown("setting", control, CONTROLS)
        if stamp(file.get(control)) != was:
            self._catch_up()
            raise Conflict
        after = new_values(file, control, value)
        before = {key: file.get(key) for key in after}
        if before == after:
            return Step(control, before, after)
        file.save(data := file.data_with(after))
        return Step(control, before, after, "", file.data, data)

    def _change_words(self, control: str, after: Translation, was: str, lang: str) -> Step:
        catalogue = self._catalogues.of(lang)
        key = key_of(control, catalogue)
        if key is None or stamp(before := catalogue.get(key)) != was:
            self._catch_up()
            raise Conflict
        if len(after.forms) != len(before.forms):
            raise Conflict
        catalogue.put(key, after)
        try:
            save(catalogue.path, catalogue.checked_data(), self.folder)
        except PnpError:
            catalogue.put(key, before)
            raise
        catalogue.was_saved()
        return Step(control, {control: before}, {control: after}, lang)

    def undo(self, again: bool = False) -> str:
        """Takes back the last step, or with `again` the last undoing. Returns its control."""
        with self._lock:
            done, undone = self._history.done, self._history.undone
            source, target = (undone, done) if again else (done, undone)
            if not source:
                return ""
            step = source[-1].reversed()
            try:
                self._take(step)
            except Conflict:
                source.pop()
                self._build()
                raise
            source.pop()
            target.append(step)
            self._build(step.control)
            return step.control

    def _take(self, step: Step) -> None:
        if step.lang:
            before, after = step.before[step.control], step.after[step.control]
            self._change_words(step.control, after, stamp(before), step.lang)
            return
        file = ProjectFile(self.folder)
        if any(file.get(key) != value for key, value in step.before.items()):
            raise Conflict
        file.save(step.data_after if file.data == step.data_before else file.data_with(step.after))

    def start_language(self, given: str, was: str) -> None:
        """Starts a catalogue as `pnp translate` does, and makes its language the kit's."""
        with self._lock:
            catalogue = self._catalogues.of(normal_tag(given) or given)
            if catalogue.lang not in catalogues(self.folder):
                save(catalogue.path, catalogue.checked_data(), self.folder)
            self.change("lang", catalogue.lang, was)
            self._catch_up()

    def words(self) -> dict[str, Any]:
        with self._lock:
            return listed(self._catalogues.of(self._lang), self.proof)

    def download(self) -> tuple[str, bytes]:
        """The PDF's name and bytes, made from the folder as it is now, as `pnp build` makes them."""
        with self._lock:
            settings = settings_from(ProjectFile(self.folder).table, self.folder)
            lang, edition = languages(settings)[0], editions(settings)[0]
            ((ending, data),) = make_kit(make_plan(edition.settings), lang).files("pdf")
            return f"kit-{lang}-{edition.name}{ending}", data


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A build makes many small objects and little garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
