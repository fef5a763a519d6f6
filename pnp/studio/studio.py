"""One project folder: its files are changed, and its pages follow."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

from pnp.errors import Location, PnpError
from pnp.inputs.tracking import Signature
from pnp.kit import make_kit
from pnp.project.editions import editions
from pnp.project.settings import settings_from
from pnp.studio import own_languages
from pnp.studio.building import Builder, first_edition
from pnp.studio.class_table import PUPILS, ROWS, with_pupils, with_row
from pnp.studio.controls import CONTROLS, new_keys
from pnp.studio.garbage import Collector, put_off_collecting
from pnp.studio.history import History, Step
from pnp.studio.problems import Refused, Shown, error_message, shown_error
from pnp.studio.project_file import ProjectFile
from pnp.studio.stored import Storage, Stored, stamp
from pnp.studio.translation import PREFIX, forms_shown, key_of, language_of, listed, with_forms

MAX_TABS = 20  # whose changes can be undone
# Seconds from a change until the other pages are built. The next key must not have to wait for them.
PAUSE, TYPING_PAUSE = 0.05, 0.3
LONG_PAUSE = 2  # seconds after that, until the garbage is collected
# These add or remove pages, so the last kit is no guide to the page in view.
_RESHAPING = ("games", "parts", "lang", "copies", "players", "class.sheet", "class.column", ROWS)


class Change(Struct):
    control: str
    value: Any
    was: str  # the stamp of the value that the user meant to replace
    label: str = ""
    run: str = ""  # the same for all that is typed in one visit to a field
    page: int | None = None  # the one in view


class Outcome(Struct):
    """What became of a change or an undoing."""

    control: str = ""
    label: str = ""
    problem: Shown | None = None
    conflict: bool = False  # something else had changed the value
    value: Any = None  # what the files hold for the control now
    stamp: str = ""  # empty where they cannot be read
    replaced: str = ""  # the stamp that it had before


class Conflict(Exception):
    """The value is no longer the one that the user meant to replace."""


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._waiting: set[int] = set()  # the threads that have a change to make
        self.builder = Builder(folder, lambda: bool(self._waiting))
        self._storage = Storage(folder)
        self._histories: dict[str, History] = {}  # by tab
        self._changing: dict[Path, Signature] | None = None
        self._build_at = 0.0
        self._collector = Collector()
        self._last_tab: str | None = None  # the one that made the last change

    def start(self) -> PnpError | None:
        with self._lock:
            self._catch_up()
            put_off_collecting()
            return self.builder.error and PnpError.of(self.builder.error)

    def _catch_up(self) -> None:
        if self.builder.is_behind or self.builder.has_news():
            self.builder.build()

    def work_behind(self) -> None:
        """Builds what a change left to do, or follows another program's edit."""
        with self._lock:
            if self.builder.is_behind:
                if time.monotonic() >= self._build_at:
                    self.builder.build(may_give_way=True)
                return
            # Editors save in steps, so a changed file must stay the same from one look to the next.
            before = self._changing
            self._changing = self.builder.file_states()
            if self._changing == before:
                self._catch_up()
            if time.monotonic() >= self._build_at + LONG_PAUSE:
                self._collector.collect_after(self.builder.version)

    def has_news_for(self, tab: str, version: str) -> bool:
        """A tab gets its own change's first page with the answer, and next needs the whole kit."""
        if self.builder.is_behind and tab == self._last_tab:
            return False
        return version != str(self.builder.version)

    def state(self, tab: str, up_to_date: bool = False) -> dict[str, Any]:
        with self._lock:
            builder = self.builder
            if up_to_date or not builder.version:
                self._catch_up()
            snapshot = builder.snapshot
            history = self._histories.get(tab, History())
            return {
                "version": builder.version,
                "choices": builder.choices,
                "values": snapshot.values,
                "stamps": snapshot.stamps,
                "class": snapshot.class_layout,
                "originals": {name: original.id for name, original in snapshot.originals.items()},
                "readable": builder.is_readable,
                "behind": builder.is_behind,
                "stale": builder.error is not None,
                "partial": builder.is_partial,
                "problems": builder.problems(),
                "pages": builder.proof.pages if builder.proof else [],
                "players": builder.proof.players if builder.proof else {},
                "backdrops": builder.proof.backdrops if builder.proof else {},
                "usualColor": builder.proof and builder.proof.usual_color,
                "canUndo": bool(history.done),
                "canRedo": bool(history.undone),
            }

    @contextmanager
    def _changing_files(self, tab: str) -> Iterator[History]:
        """Takes the lock ahead of a long build, and follows others' edits. Yields the tab's history."""
        self._waiting.add(threading.get_ident())
        with self._lock:
            self._waiting.remove(threading.get_ident())
            if self.builder.has_news() or not self.builder.version:
                self.builder.build()
            self._last_tab = tab
            history = self._histories.pop(tab, None) or History()
            self._histories[tab] = history
            for oldest in list(self._histories)[:-MAX_TABS]:
                del self._histories[oldest]
            with self._storage.looking_once():
                yield history

    def change(self, tab: str, change: Change, said_in: str) -> Outcome:
        """Saves a control's value. `said_in` is the browser's language."""
        with self._changing_files(tab) as history:
            outcome = Outcome(change.control, replaced=self._held_or_nothing(change.control)[1])
            try:
                self._save(change, history, said_in)
            except Conflict:
                outcome.conflict = True
            except Refused as refused:
                outcome.problem = refused.reason
                self._take_back_run(change, history)
            return self._with_value(outcome)

    def _save(self, change: Change, history: History, said_in: str) -> None:
        control = change.control
        with _refusing(control, "problem.file"):
            file = ProjectFile(self.folder) if not control.startswith(PREFIX) else None
            _, stamp_now = self._held(control)
        try:
            with _refusing(control):
                after = self._wanted(change, said_in)
        except Refused:
            if stamp_now != change.was:
                raise Conflict from None
            raise
        with _refusing(control, "problem.cannot_save"):
            before = self._storage.read(after)
            if before == after:
                return
            if stamp_now != change.was:
                raise Conflict
            data = self._storage.write(after)
        history.add(Step(control, change.label, change.run, before, after, file.data if file else b"", data))
        self._build_at = time.monotonic() + (TYPING_PAUSE if change.run else PAUSE)
        self.builder.follow(control, None if control.startswith(_RESHAPING) else change.page)

    def _wanted(self, change: Change, said_in: str) -> Stored:
        control = change.control
        snapshot = self.builder.snapshot
        if control.startswith(PREFIX):
            return with_forms(self._storage.catalogue(language_of(control)), control, change.value)
        if control == PUPILS:
            return with_pupils(snapshot.reading.settings, snapshot.values[PUPILS], change.value)
        if control == ROWS:
            return with_row(snapshot.file, change.value)
        if control == own_languages.START:
            typed = convert(change.value, str)
            return own_languages.started(self._storage, snapshot.file, snapshot.reading, typed, said_in)
        if control == own_languages.REMOVE:
            return own_languages.removed(self._storage, snapshot.file, convert(change.value, str))
        if control not in CONTROLS:
            raise Location("").unknown("setting", control, CONTROLS)
        return Stored(new_keys(snapshot.file, snapshot.reading, control, change.value))

    def _held(self, control: str) -> tuple[Any, str]:
        """What the files hold for a control, and its stamp."""
        if control.startswith(PREFIX):
            catalogue = self._storage.known_catalogue(language_of(control))
            key = key_of(control, catalogue)
            return forms_shown(catalogue, key), stamp(catalogue.get(key))
        snapshot = self.builder.snapshot
        return snapshot.values.get(control), snapshot.stamps.get(control, "")

    def _held_or_nothing(self, control: str) -> tuple[Any, str]:
        try:
            return self._held(control)
        except (PnpError, Refused):
            return None, ""

    def _with_value(self, outcome: Outcome) -> Outcome:
        outcome.value, outcome.stamp = self._held_or_nothing(outcome.control)
        return outcome

    def _take_back_run(self, change: Change, history: History) -> None:
        """What was saved on the way to a refused text is only part of it, so the old text comes back."""
        if step := history.last_of_run(change.control, change.run):
            with suppress(Conflict, PnpError):
                self._take(step.reversed())
                history.done.pop()

    def undo(self, tab: str, again: bool = False) -> Outcome:
        """Takes back the tab's last step, or with `again` its last undoing."""
        with self._changing_files(tab) as history:
            source, target = (history.undone, history.done) if again else (history.done, history.undone)
            if not source:
                return Outcome()
            step = source[-1].reversed()
            outcome = Outcome(step.control, step.label, replaced=self._held_or_nothing(step.control)[1])
            try:
                self._take(step)
                target.append(step)
            except Conflict:
                outcome.conflict = True
            except PnpError as error:
                outcome.problem = shown_error(error.problem, "", "problem.cannot_save")
                return outcome
            source.pop()
            return self._with_value(outcome)

    def _take(self, step: Step) -> None:
        if self._storage.read(step.before) != step.before:
            raise Conflict
        is_untouched = step.after.keys and ProjectFile(self.folder).data == step.data_before
        self._storage.write(step.after, step.data_after if is_untouched else b"")
        self.builder.follow(step.control, None)

    def words(self, lang: str) -> dict[str, Any]:
        with self._lock, _refusing("", "problem.file"):
            catalogue = self._storage.known_catalogue(lang)
            return listed(catalogue, self.builder.proof) | {
                "version": self.builder.version,
                "isOwn": bool(own_languages.own_files(lang, self.folder)),
            }

    def download(self) -> tuple[str, bytes]:
        """The PDF's name and bytes, made from the folder as it is now, as `pnp build` makes them."""
        with self._lock, _refusing(""):
            settings = settings_from(ProjectFile(self.folder).table, self.folder)
            plan, lang = first_edition(settings)
            ((ending, data),) = make_kit(plan, lang).files("pdf")
            return f"kit-{lang}-{editions(settings)[0].name}{ending}", data


@contextmanager
def _refusing(control: str, message: str = "") -> Iterator[None]:
    """Makes an error into a refusal. With no message given, the error is in the control's own value."""
    try:
        yield
    except PnpError as error:
        message = message or error_message(error.problem, control)
        raise Refused(shown_error(error.problem, control, message)) from None
