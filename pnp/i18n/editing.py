"""A language's catalogue, changed one entry at a time."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pnp.errors import Location, PnpError
from pnp.i18n import catalogue
from pnp.i18n.catalogue import Entry, Key, key_of, parse_po, plural_header, plural_rule
from pnp.i18n.languages import catalogues
from pnp.i18n.translate import Source, update_catalogue
from pnp.inputs.paths import shown
from pnp.inputs.tracking import signature


class Translation(NamedTuple):
    forms: tuple[str, ...]
    fuzzy: bool = False


class OpenCatalogue:
    """The project's file as `pnp translate` would leave it. Nothing is written until an entry changes."""

    def __init__(self, lang: str, project: Path, wanted: dict[Key, Source]) -> None:
        self.lang = lang
        self.wanted = wanted
        self._project = project
        updated = update_catalogue(lang, project, wanted)
        self.path = updated.path
        self._files = self._states()
        self._po = parse_po(updated.text.encode(), shown(self.path))
        self._po.wrapwidth = 0
        self._header = plural_header(self._po, lang)
        self._entries = {key_of(entry): entry for entry in self._po if not entry.obsolete}
        self._checked: set[Key] = set()  # the entries that are known to be sound
        self._written: dict[int, str] = {}  # each entry as the file has it, by the entry's id

    def _states(self) -> list[Any]:
        return [(path, signature(path)) for path in catalogues(self._project).get(self.lang, [])]

    def is_current(self) -> bool:
        return self._files == self._states()

    def was_saved(self) -> None:
        self._files = self._states()

    def note(self, key: Key) -> str:
        return str(self._entries[key].comment)

    def numbers_by_form(self) -> list[list[int]]:
        """The first few numbers that take each plural form."""
        plural_rule(self._header, shown(self.path))
        return catalogue.numbers_by_form(self._header)

    def get(self, key: Key) -> Translation:
        entry = self._entries[key]
        return Translation(tuple(catalogue.forms_of(entry)), entry.fuzzy)

    def put(self, key: Key, translation: Translation) -> None:
        entry = self._entries[key]
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(translation.forms))
        else:
            entry.msgstr = translation.forms[0]
        self._checked.discard(key)
        self._written.pop(id(entry), None)
        entry.fuzzy = translation.fuzzy
        if not translation.fuzzy:
            entry.previous_msgid = None

    def check(self, key: Key) -> None:
        """Raises if a build would refuse this one entry."""
        if key not in self._checked:
            catalogue.checked_forms(self._entries[key], self._header, Location(shown(self.path)))
            self._checked.add(key)

    def data(self) -> bytes:
        """The file's bytes. If every entry is sound, the next build need not parse them."""
        text = self._text()
        with suppress(PnpError):
            catalogue.remember(text.encode(), self.lang, self._as_read(text))
        return text.encode()

    def _text(self) -> str:
        """What polib would write, but only the entries that changed are written out again."""
        import polib

        top = polib.POFile(wrapwidth=0)
        top.header = self._po.header
        top.metadata = self._po.metadata
        top.metadata_is_fuzzy = self._po.metadata_is_fuzzy
        entries = sorted(self._po, key=lambda entry: bool(entry.obsolete))
        for entry in entries:
            if id(entry) not in self._written:
                self._written[id(entry)] = entry.__unicode__(wrapwidth=0)
        return "\n".join([str(top), *(self._written[id(entry)] for entry in entries)])

    def _as_read(self, text: str) -> dict[Key, Entry]:
        plural = plural_rule(self._header, shown(self.path))
        starts = ("msgstr ", "msgstr[0]")
        lines = [number for number, line in enumerate(text.split("\n"), 1) if line.startswith(starts)]
        entries = {}
        for (key, entry), line in zip(self._entries.items(), lines[1:], strict=True):  # after the header's
            self.check(key)
            entries[key] = Entry(catalogue.finished_forms(entry), plural, line)
        return entries
