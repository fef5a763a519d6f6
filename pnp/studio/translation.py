"""The kit's texts, for the Words tab: each with its translation, and the pages where it prints."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import convert

from pnp import unicode
from pnp.errors import PnpError
from pnp.i18n.catalogue import Key
from pnp.i18n.editing import OpenCatalogue, Translation
from pnp.i18n.languages import ENGLISH
from pnp.i18n.markup import placeholders
from pnp.inputs.paths import shown
from pnp.pages import Glyphs, Page, leaves
from pnp.studio.problems import Shown, error_message, refusal, shown_error
from pnp.studio.proof import Proof
from pnp.studio.stored import Stored, stamp

PREFIX = "words."  # an entry's control is this, its language, and a stamp of its English
FRAGMENTS = ("name.", "rank.", "square.", "card.")  # these fill other texts, so they come after them
MAX_PAGES = 200  # that are searched; later ones are copies
_BRACES = re.compile(r"\{[^{}]*\}")  # a placeholder or a choice


def language_of(control: str) -> str:
    return control.split(".")[1]


@lru_cache(maxsize=2048)
def _control(lang: str, key: Key) -> str:
    return f"{PREFIX}{lang}.{stamp(key)}"


def key_of(control: str, catalogue: OpenCatalogue) -> Key:
    for key in catalogue.wanted:
        if _control(catalogue.lang, key) == control:
            return key
    raise refusal(control, "problem.conflict")  # its English has been changed or removed


def _english(catalogue: OpenCatalogue, key: Key) -> tuple[str, ...]:
    source = catalogue.wanted[key]
    text = source.text or key[1]
    return (text, source.plural) if source.plural else (text,)


def forms_shown(catalogue: OpenCatalogue, key: Key) -> tuple[str, ...]:
    """English that is not reworded shows as it prints, so that one word of it can be changed."""
    forms = catalogue.get(key).forms
    return _english(catalogue, key) if catalogue.lang == ENGLISH and not any(forms) else forms


def with_forms(catalogue: OpenCatalogue, control: str, given: Any) -> Stored:
    """Refuses what would not print."""
    key = key_of(control, catalogue)
    before = catalogue.get(key)
    forms = convert(given, tuple[str, ...])
    filled = [bool(form.strip()) for form in forms]
    if len(forms) != len(before.forms) or any(filled) != all(filled):
        raise refusal(control, "problem.forms")
    if not any(filled) or (catalogue.lang == ENGLISH and forms == _english(catalogue, key)):
        forms = ("",) * len(forms)
    catalogue.put(key, Translation(forms))
    try:
        catalogue.check(key)
    except PnpError as error:
        raise PnpError.of(error.problem._replace(file="", key="")) from None
    finally:
        catalogue.put(key, before)
    return Stored(entries={(catalogue.lang, key): Translation(forms)})


def listed(catalogue: OpenCatalogue, proof: Proof | None) -> dict[str, Any]:
    pages = _Pages(proof) if proof and catalogue.lang in proof.lang.split("+") else None
    entries = []
    for key, source in catalogue.wanted.items():
        english = _english(catalogue, key)
        translation = catalogue.get(key)
        is_done = all(translation.forms) and not translation.fuzzy
        control = _control(catalogue.lang, key)
        entries.append(
            {
                "control": control,
                "english": english,
                "note": catalogue.note(key),
                "placeholders": sorted(placeholders(key[1]) | placeholders(source.plural)),
                "value": forms_shown(catalogue, key),
                "stamp": stamp(translation),
                "done": is_done,
                "fuzzy": translation.fuzzy,
                "problem": _problem(catalogue, key, control),
                "places": dict(pages.printing(key, translation.forms if is_done else english))
                if pages
                else {},
            }
        )
    return {
        "lang": catalogue.lang,
        "rtl": unicode.is_right_to_left(catalogue.lang),
        "file": shown(catalogue.path),
        "numbers": catalogue.numbers_by_form(),
        "entries": entries,
    }


def _problem(catalogue: OpenCatalogue, key: Key, control: str) -> Shown | None:
    """What is wrong with an entry that another program saved."""
    try:
        catalogue.check(key)
    except PnpError as error:
        problem = error.problem._replace(file="", key="")
        return shown_error(problem, control, error_message(problem, control))
    forms = catalogue.get(key).forms
    return Shown(control, "warning", "", "", "problem.forms") if any(forms) and not all(forms) else None


class _Pages:
    def __init__(self, proof: Proof) -> None:
        self._texts = [_text_of(page) for page in proof.kit.document.pages[:MAX_PAGES]]
        self._asked = proof.words_by_page()
        self._in_parts = proof.words_in_parts()
        self._in_kit = proof.kit.words

    def printing(self, key: Key, forms: tuple[str, ...]) -> Iterator[tuple[int, int]]:
        """Yields each page whose part asked for the text and that has its words, and how far in it is."""
        if key not in self._in_kit:
            return
        pieces_by_form = [_pieces(form) for form in forms]
        words_by_form = [re.findall(r"\w+", " ".join(pieces)) for pieces in pieces_by_form]
        longest = _letters(max(pieces_by_form[0], key=len))
        for at, text in enumerate(self._texts):
            if key in self._in_parts and key not in self._asked[at]:
                continue
            if any(words and all(word in text for word in words) for words in words_by_form):
                found = text.find(longest)
                yield at, len(text) if found < 0 or key[0].startswith(FRAGMENTS) else found


def _letters(text: str) -> str:
    return "".join(re.findall(r"\w+", text))


def _pieces(text: str) -> list[str]:
    """What prints just as it is written: not placeholders, links' addresses or a name's other forms."""
    text = re.sub(r"\]\([^)]*\)|[\u00ad\u200b\u2060]", "", _BRACES.sub("\n", text))
    return text.partition("|")[0].split("\n")


def _text_of(page: Page) -> str:
    runs = (item for item in leaves(page.items, set()) if isinstance(item, Glyphs))
    rows = (run.words[::-1] if any(word.rtl for word in run.words) else run.words for run in runs)
    return _letters("".join(word.text for row in rows for word in row))
