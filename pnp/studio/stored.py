"""What a control keeps in the project's files, as a value that can be compared, saved and put back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pnp.errors import Location, PnpError
from pnp.i18n.catalogue import Key
from pnp.i18n.editing import OpenCatalogue, Translation
from pnp.i18n.languages import catalogues
from pnp.inputs.reading import read_bytes
from pnp.inputs.tracking import while_unchanged
from pnp.project.texts import texts_to_translate
from pnp.studio.project_file import ProjectFile
from pnp.studio.saving import save


class Stored(NamedTuple):
    keys: Mapping[str, Any] = {}  # of pnp.toml; None where one is not set
    files: Mapping[Path, bytes | None] = {}  # whole files; None where there is none
    entries: Mapping[tuple[str, Key], Translation] = {}  # of catalogues, by language and text

    def under(self, other: "Stored") -> "Stored":
        """Both together. Where both have something, `other` wins."""
        return Stored(
            {**self.keys, **other.keys}, {**self.files, **other.files}, {**self.entries, **other.entries}
        )


def stamp(value: Any) -> str:
    """Tells whether a value is still the one that a browser last saw."""
    return sha256(repr(value).encode(errors="replace")).hexdigest()[:16]


class Storage:
    """The project's files, as they are at each call."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: OpenCatalogue | None = None
        self._looked_at: dict[str, OpenCatalogue] | None = None

    @contextmanager
    def looking_once(self) -> Iterator[None]:
        """One change asks for its catalogue many times. Within this, only the first looks at the files."""
        self._looked_at = {}
        try:
            yield
        finally:
            self._looked_at = None

    def known_catalogue(self, lang: str) -> OpenCatalogue:
        """Refuses a language that neither pnp nor the project has."""
        if lang not in (self._looked_at or ()) and lang not in (known := catalogues(self.folder)):
            raise Location("").unknown("language", lang, known)
        return self.catalogue(lang)

    def catalogue(self, lang: str) -> OpenCatalogue:
        if self._looked_at is None:
            return self._current_catalogue(lang)
        if lang not in self._looked_at:
            self._looked_at[lang] = self._current_catalogue(lang)
        return self._looked_at[lang]

    def _current_catalogue(self, lang: str) -> OpenCatalogue:
        """One catalogue stays open for as long as nothing else changes it."""
        wanted = while_unchanged(("texts", self.folder), lambda: texts_to_translate(self.folder))
        old = self._open
        if old and old.lang == lang and old.wanted is wanted and old.is_current():
            return old
        self._open = OpenCatalogue(lang, self.folder, wanted)
        return self._open

    def read(self, like: Stored) -> Stored:
        """What the files hold now, in the places that `like` names."""
        keys = {}
        if like.keys:
            file = ProjectFile(self.folder)
            keys = {key: file.get(key) for key in like.keys}
        files = {path: read_bytes(path) if path.is_file() else None for path in like.files}
        entries = {}
        for lang, key in like.entries:
            catalogue = self.catalogue(lang)
            if key in catalogue.wanted:
                entries[lang, key] = catalogue.get(key)
        return Stored(keys, files, entries)

    def write(self, stored: Stored, project_file: bytes = b"") -> bytes:
        """Returns pnp.toml's new bytes, if it changed. They are `project_file`, where that is given."""
        files = dict(stored.files)
        if stored.keys:
            file = ProjectFile(self.folder)
            project_file = project_file or file.data_with(stored.keys)
            if project_file != file.data:
                files[file.path] = project_file
        save(files, self.folder)
        if stored.files and self._looked_at:
            self._looked_at.clear()  # one of them may be a catalogue
        for (lang, key), translation in stored.entries.items():
            self._write_entry(self.catalogue(lang), key, translation)
        return project_file

    def _write_entry(self, catalogue: OpenCatalogue, key: Key, translation: Translation) -> None:
        before = catalogue.get(key)
        catalogue.put(key, translation)
        try:
            save({catalogue.path: catalogue.data()}, self.folder)
        except PnpError:
            catalogue.put(key, before)
            raise
        catalogue.was_saved()
