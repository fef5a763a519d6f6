"""Starting a language that pnp does not have, and removing it again."""

from pathlib import Path
from typing import Any

from pnp import unicode
from pnp.i18n.languages import ENGLISH, catalogues, normal_tag, tag_for_name
from pnp.inputs.paths import SHIPPED
from pnp.inputs.reading import read_bytes
from pnp.studio.controls import new_keys
from pnp.studio.problems import refusal
from pnp.studio.project_file import ProjectFile
from pnp.studio.reading import Reading, as_list
from pnp.studio.saving import free_path
from pnp.studio.stored import Storage, Stored

START, REMOVE = "lang.start", "lang.remove"  # their controls
# Everyday names that Unicode's list lacks.
_ALSO_CALLED = {
    "farsi": "fa",
    "dari": "fa-AF",
    "mandarin": "zh-Hans",
    "castilian": "es",
    "flemish": "nl-BE",
    "gaelic": "gd",
    "bengali": "bn",
    "oriya": "or",
    "slovene": "sl",
    "myanmar": "my",
    "pushto": "ps",
}


def language_names(said_in: str) -> list[str]:
    """Every language that can be started by its name."""
    return sorted(_tags_by_name(said_in))


def _tags_by_name(said_in: str) -> dict[str, str]:
    # A language with a two-letter tag has a three-letter one too.
    tags = sorted(unicode.language_tags(), key=len, reverse=True)
    return {unicode.language_name(tag, said_in): tag for tag in tags if _is_language(tag)}


def _is_language(tag: str) -> bool:
    language = tag.partition("-")[0]
    return language not in ("und", "mul", "mis", "zxx") and unicode.language_name(language) != language


def _tag_of(typed: str, said_in: str, project: Path) -> str | None:
    typed = typed.strip().casefold()
    by_name = {name.casefold(): tag for name, tag in _tags_by_name(said_in).items()}
    if named := _ALSO_CALLED.get(typed) or by_name.get(typed):
        return named
    tag = normal_tag(typed)
    if tag and _is_language(tag):
        return tag
    tag = tag_for_name(typed, list(catalogues(project)))
    return tag if tag and _is_language(tag) else None


def started(storage: Storage, file: ProjectFile, reading: Reading, typed: str, said_in: str) -> Stored:
    """A catalogue as `pnp translate` starts it, with its language as the kit's."""
    tag = _tag_of(typed, said_in, file.folder)
    if tag is None:
        raise refusal(START, "words.unknown")
    keys = new_keys(file, reading, "lang", tag)
    if tag in catalogues(file.folder):
        return Stored(keys)
    catalogue = storage.catalogue(tag)
    return Stored(keys, {catalogue.path: catalogue.data()})


def own_files(tag: str, project: Path) -> list[Path]:
    """The catalogues of a language that only this project has."""
    files = catalogues(project).get(tag, [])
    return [] if tag == ENGLISH or any(SHIPPED in path.parents for path in files) else files


def removed(storage: Storage, file: ProjectFile, tag: str) -> Stored:
    """A catalogue with translations in it is only renamed, to end in .removed."""
    files: dict[Path, bytes | None] = {}
    for path in own_files(tag, file.folder):
        catalogue = storage.catalogue(tag)
        files[path] = None
        if any(any(catalogue.get(key).forms) for key in catalogue.wanted):
            data = read_bytes(path)
            files[free_path(path.parent, path.name, ".po.removed", data)] = data
    if not files:
        raise refusal(REMOVE, "words.unknown")
    return Stored({"lang": _without(tag, file.get("lang"))}, files)


def _without(tag: str, written: Any) -> Any:
    """The setting `lang`, less one language."""
    kits = [
        "+".join(one for one in str(kit).split("+") if normal_tag(one) != tag) for kit in as_list(written)
    ]
    kits = list(dict.fromkeys(filter(None, kits)))
    return kits[0] if len(kits) == 1 else kits or None
