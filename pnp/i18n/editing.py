"""A language's catalogue, changed one entry at a time."""

from pathlib import Path
from typing import Any, NamedTuple

from pnp.i18n.catalogue import Key, parse_po, plural_header, plural_rule, read_catalogue
from pnp.i18n.languages import catalogues
from pnp.i18n.translate import Source, updated_catalogue
from pnp.inputs.paths import shown
from pnp.inputs.tracking import signature


class Translation(NamedTuple):
    forms: tuple[str, ...]
    fuzzy: bool = False


class OpenCatalogue:
    """The project's file as `pnp translate` would leave it. Nothing is written until an entry changes."""

    def __init__(self, lang: str, project: Path, wanted: dict[Key, Source]) -> None:
        self.lang, self.wanted, self._project = lang, wanted, project
        self.path, text, _ = updated_catalogue(lang, project, wanted)
        self._files = self._states()
        self._po = parse_po(text.encode(), shown(self.path))
        self._po.wrapwidth = 0
        self._entries = {(e.msgctxt or "", e.msgid): e for e in self._po if not e.obsolete}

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
        rule = plural_rule(plural_header(self._po, self.lang), shown(self.path))
        forms = [rule(number) for number in range(120)]
        return [[n for n, own in enumerate(forms) if own == form][:4] for form in range(max(forms) + 1)]

    def get(self, key: Key) -> Translation:
        entry = self._entries[key]
        forms = [entry.msgstr_plural[at] for at in sorted(entry.msgstr_plural)] or [entry.msgstr]
        return Translation(tuple(forms), entry.fuzzy)

    def put(self, key: Key, translation: Translation) -> None:
        entry = self._entries[key]
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(translation.forms))
        else:
            entry.msgstr = translation.forms[0]
        entry.fuzzy = translation.fuzzy
        if not translation.fuzzy:
            entry.previous_msgid = None

    def checked_data(self) -> bytes:
        """The file's bytes, if a build could read them."""
        data = str(self._po).encode()
        read_catalogue(data, shown(self.path), self.lang)
        return data
