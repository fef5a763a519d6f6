"""The kit's texts, for the Words tab: each with its translation, and the pages where it prints."""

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
from pnp.studio.places import places_of
from pnp.studio.problems import Shown, error_message, refusal, shown_error
from pnp.studio.proof import Proof
from pnp.studio.stored import Stored, stamp

PREFIX = "words."  # an entry's control is this, its language, and a stamp of its English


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
    places = {}
    if proof and catalogue.lang in proof.lang.split("+"):
        places = places_of({key: _printed(catalogue, key) for key in catalogue.wanted}, proof)
    entries = []
    for key, source in catalogue.wanted.items():
        english = _english(catalogue, key)
        translation = catalogue.get(key)
        control = _control(catalogue.lang, key)
        entries.append(
            {
                "control": control,
                "english": english,
                "note": catalogue.note(key),
                "placeholders": sorted(placeholders(key[1]) | placeholders(source.plural)),
                "value": forms_shown(catalogue, key),
                "stamp": stamp(translation),
                "done": _is_done(translation),
                "fuzzy": translation.fuzzy,
                "problem": _problem(catalogue, key, control),
                "places": places.get(key, {}),
            }
        )
    return {
        "lang": catalogue.lang,
        "rtl": unicode.is_right_to_left(catalogue.lang),
        "file": shown(catalogue.path),
        "numbers": catalogue.numbers_by_form(),
        "entries": entries,
    }


def _is_done(translation: Translation) -> bool:
    return all(translation.forms) and not translation.fuzzy


def _printed(catalogue: OpenCatalogue, key: Key) -> tuple[str, ...]:
    translation = catalogue.get(key)
    return translation.forms if _is_done(translation) else _english(catalogue, key)


def _problem(catalogue: OpenCatalogue, key: Key, control: str) -> Shown | None:
    """What is wrong with an entry that another program saved."""
    try:
        catalogue.check(key)
    except PnpError as error:
        problem = error.problem._replace(file="", key="")
        return shown_error(problem, control, error_message(problem, control))
    forms = catalogue.get(key).forms
    return Shown(control, "warning", "", "", "problem.forms") if any(forms) and not all(forms) else None
