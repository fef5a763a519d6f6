"""The kit's texts, for the Words tab: each with its translation, and the pages where it prints."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from pnp import unicode
from pnp.i18n.catalogue import Key
from pnp.i18n.editing import OpenCatalogue
from pnp.i18n.markup import PLACEHOLDER, placeholders
from pnp.inputs.paths import shown
from pnp.inputs.tracking import while_unchanged
from pnp.pages import Glyphs, Page, leaves
from pnp.project.texts import texts_to_translate
from pnp.studio.proof import Proof

PREFIX = "words."  # of an entry's control
FRAGMENTS = ("name.", "rank.", "square.", "card.")  # these fill other texts, so they come after them
MAX_PAGES = 200  # that are searched; later ones are copies


def stamp(value: Any) -> str:
    """Tells whether a value is still the one that a browser last saw."""
    return sha256(repr(value).encode(errors="replace")).hexdigest()[:16]


class Catalogues:
    """Keeps one catalogue open for as long as nothing else changes it."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._open: OpenCatalogue | None = None

    def of(self, lang: str) -> OpenCatalogue:
        wanted = while_unchanged(("texts", self._project), lambda: texts_to_translate(self._project))
        old = self._open
        if not (old and old.lang == lang and old.wanted is wanted and old.is_current()):
            self._open = old = OpenCatalogue(lang, self._project, wanted)
        return old


def key_of(control: str, catalogue: OpenCatalogue) -> Key | None:
    return next((key for key in catalogue.wanted if PREFIX + stamp(key) == control), None)


def listed(catalogue: OpenCatalogue, proof: Proof | None) -> dict[str, Any]:
    pages = _Pages(proof) if proof and proof.lang == catalogue.lang else None
    entries = []
    for key, source in catalogue.wanted.items():
        english, translation = key[1], catalogue.get(key)
        printed = translation.forms if all(translation.forms) and not translation.fuzzy else ()
        entries.append(
            {
                "control": PREFIX + stamp(key),
                "english": english,
                "plural": source.plural,
                "note": catalogue.note(key),
                "placeholders": sorted(placeholders(english) | placeholders(source.plural)),
                "forms": translation.forms,
                "fuzzy": translation.fuzzy,
                "stamp": stamp(translation),
                "places": dict(pages.printing(key, printed or (english, source.plural))) if pages else {},
            }
        )
    return {
        "lang": catalogue.lang,
        "rtl": unicode.is_right_to_left(catalogue.lang),
        "file": shown(catalogue.path),
        "numbers": catalogue.numbers_by_form(),
        "entries": entries,
    }


class _Pages:
    def __init__(self, proof: Proof) -> None:
        self._texts = [_text_of(page) for page in proof.kit.document.pages[:MAX_PAGES]]
        self._asked, self._in_parts = proof.words_by_page(), proof.words_in_parts()
        self._in_kit = proof.kit.words

    def printing(self, key: Key, forms: tuple[str, ...]) -> Iterator[tuple[int, int]]:
        """Of the pages whose part asked for it, those with all its words, and how far into each it is."""
        if key not in self._in_kit:
            return
        words = [re.findall(r"\w+", PLACEHOLDER.sub(" ", _plain(form))) for form in forms if form]
        for at, text in enumerate(self._texts):
            may_have = key in self._asked[at] or key not in self._in_parts
            if may_have and any(own and all(word in text for word in own) for own in words):
                found = text.find(_letters(max(PLACEHOLDER.sub("\n", _plain(forms[0])).split("\n"), key=len)))
                yield at, len(text) if found < 0 or key[0].startswith(FRAGMENTS) else found


def _letters(text: str) -> str:
    return "".join(re.findall(r"\w+", text))


def _plain(text: str) -> str:
    """Without links' addresses, a name's other forms, or the marks that steer line breaks."""
    return re.sub(r"(?s)\]\([^)]*\)|\|.*|[\u00ad\u200b\u2060]", "", text)


def _text_of(page: Page) -> str:
    runs = (item for item in leaves(page.items, set()) if isinstance(item, Glyphs))
    rows = (run.words[::-1] if any(word.rtl for word in run.words) else run.words for run in runs)
    return _letters("".join(word.text for row in rows for word in row))
