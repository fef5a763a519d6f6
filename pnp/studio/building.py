"""Keeping the pages up to date with the files: first the page in view, and then the whole kit."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pnp.compose.assembly.reuse import Layouts
from pnp.errors import PnpError, Problem
from pnp.inputs.tracking import Signature, state, tracking
from pnp.kit import languages, make_kit, make_page
from pnp.project.editions import editions
from pnp.project.plan import Plan, make_plan
from pnp.project.settings import Settings
from pnp.studio.choices import choices
from pnp.studio.controls import BACKDROPS, CONTROLS, TILE_ART
from pnp.studio.house_rules import chosen_rules
from pnp.studio.problems import Shown, control_of, error_message, shown_error, shown_warnings
from pnp.studio.project_file import ProjectFile
from pnp.studio.proof import Proof
from pnp.studio.reading import read_settings
from pnp.studio.snapshot import Snapshot

# The controls that name a file. The pages can be shown without one that cannot be read.
_FILE_CONTROLS = [*TILE_ART, *BACKDROPS, "players"]


class _Overtaken(Exception):
    """Another change is waiting, so this build is out of date before it is done."""


class Builder:
    """Its owner lets one thread in at a time."""

    def __init__(self, folder: Path, is_wanted_elsewhere: Callable[[], bool]) -> None:
        self.folder = folder
        self.version = 0
        self.snapshot = Snapshot(ProjectFile(folder, as_new=True))  # the last that could be read
        self.is_readable = True
        self.choices: dict[str, Any] = {}
        self.proof: Proof | None = None  # the last that worked
        self.is_behind = True  # whether the proof has yet to follow a change
        self.is_partial = False  # whether the proof leaves out something that has an error
        self.error: Problem | None = None
        self._is_wanted_elsewhere = is_wanted_elsewhere
        self._layouts = Layouts()
        self._planned: tuple[Plan, str] | None = None  # the latest plan, and its language
        self._looked_at: dict[Path, Signature] = {}
        self._changed = ""  # the control that was changed last
        self._blamed = ""  # the control whose change brought the error

    def file_states(self) -> dict[Path, Signature]:
        return {path: state(path) for path in self._looked_at}

    def has_news(self) -> bool:
        """Whether another program has changed a file."""
        return self.file_states() != self._looked_at

    def follow(self, control: str, page: int | None) -> None:
        """Follows a change. If that shows on the given page, the other pages are left for `build`."""
        self._changed = control
        if page is None or not self._build_page(page, control.startswith("words.")):
            self.build()

    def _build_page(self, at: int, is_text_only: bool) -> bool:
        proof = self.proof
        if self.error or not proof or not 0 <= at < len(proof.pages):
            return False
        self.is_behind = True
        self._looked_at = self.file_states()
        try:
            with tracking():
                if not (is_text_only and self._planned):
                    self._read()
                    self._planned = self._plan()
                plan, lang = self._planned
                page = make_page(plan, lang, self._layouts, at)
        except PnpError:
            return False
        self.version += 1
        return bool(page and proof.show_early(at, page))

    def build(self, may_give_way: bool = False) -> None:
        """With `may_give_way`, it stops between two parts or pairs if another change is waiting."""
        error = None
        with tracking() as self._looked_at:
            self.choices = choices(self.folder)
            try:
                self._read()
                self._planned = self._plan()
                self._prove(*self._planned, may_give_way)
                self.is_partial = False
            except _Overtaken:
                return
            except PnpError as raised:
                error = raised.problem
                if self.is_readable and (self.is_partial or not self.proof):
                    self._prove_the_rest(error)
            finally:
                self.version += 1
        if error != self.error:
            self._blamed = self._changed
        self.error = error
        self._changed = ""
        self.is_behind = False

    def _read(self) -> None:
        self.is_readable = False
        self.snapshot = Snapshot(ProjectFile(self.folder))
        self.is_readable = True

    def _plan(self) -> tuple[Plan, str]:
        settings, problems = self.snapshot.reading
        for problem in problems.values():
            raise PnpError.of(problem)
        plan, lang = first_edition(settings)
        self.snapshot.values |= chosen_rules(plan.settings)  # a recorded game brings its own house rules
        return plan, lang

    def _prove(self, plan: Plan, lang: str, may_give_way: bool) -> None:
        if may_give_way:
            self._lay_out_part_by_part(plan, lang)
        kit = make_kit(plan, lang, progress=self._giving_way if may_give_way else None, layouts=self._layouts)
        self.proof = Proof(plan, lang, kit, self.snapshot.values)

    def _lay_out_part_by_part(self, plan: Plan, lang: str) -> None:
        """`make_kit` cannot stop between parts, but it keeps those that are laid out here."""
        starts = self.proof.first_pages() if self.proof else []
        with suppress(PnpError):  # `make_kit` reports it
            for at in self._giving_way(iter(starts), len(starts)):
                make_page(plan, lang, self._layouts, at)

    def _giving_way(self, steps: Iterator[Any], _: int) -> Iterator[Any]:
        for step in steps:
            if self._is_wanted_elsewhere():
                raise _Overtaken
            yield step

    def _prove_the_rest(self, error: Problem) -> None:
        """With no earlier pages to keep, it shows the kit without the settings and files that have errors."""
        left_out: dict[str, None] = {}
        while True:
            control = self._control_of(error)
            if control in _FILE_CONTROLS:
                left_out[control] = None
            settings = read_settings(self.snapshot.file.table_with(left_out), self.folder).settings
            try:
                self._prove(*first_edition(settings), False)
            except PnpError as raised:
                error = raised.problem
                if self._control_of(error) in set(_FILE_CONTROLS) - left_out.keys():
                    continue
            else:
                self.is_partial = True
            return

    def _control_of(self, problem: Problem) -> str:
        return control_of(problem, CONTROLS, self.snapshot.controls_by_file())

    def problems(self) -> list[Shown]:
        if self.error is None:
            warnings = self.proof.kit.warnings if self.proof else []
            controls = {warning: self._control_of(warning) for warning in warnings}
            return shown_warnings(controls, bool(self.snapshot.class_layout.get("leftOut")))
        errors = [self.error]
        if self.is_readable:
            errors += self.snapshot.reading.problems.values()
        shown = []
        for error in dict.fromkeys(errors):
            own = self._control_of(error)
            control = own or self._blamed
            # The error of a translation belongs with the text that was typed, and not with the language.
            if own == "lang" and self._blamed.startswith("words."):
                control = self._blamed
            shown.append(shown_error(error, control, error_message(error, own)))
        return shown


def first_edition(settings: Settings) -> tuple[Plan, str]:
    """The plan and the language of the first file that `pnp build` would write."""
    lang = languages(settings)[0]
    return make_plan(editions(settings)[0].settings), lang
