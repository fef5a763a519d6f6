"""Which languages there are, and which one a tag means."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from pnp import unicode
from pnp.errors import Location, quoted
from pnp.inputs.paths import SHIPPED, listing, shown, user_path

ENGLISH = "en"
_RENAMED = {"iw": "he", "in": "id", "ji": "yi"}


@lru_cache(maxsize=256)
def normal_tag(given: str) -> str | None:
    """A BCP 47 tag or a POSIX locale name, in BCP 47's spelling."""
    tag = re.sub(r"[.@].*|-[a-z0-9]-.*", "", given.strip().lower().replace("_", "-"))
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,4}", tag):
        return None
    language, *rest = tag.split("-")
    cased = [s.upper() if len(s) == 2 else s.title() if len(s) == 4 else s for s in rest]
    return "-".join([_RENAMED.get(language, language), *cased])


def tags_of(lang: str) -> list[str]:
    """The one language of a kit, or the two of a kit such as en+uk."""
    return [tag.strip() for tag in lang.split("+")]


def catalogues(project: Path) -> dict[str, list[Path]]:
    """Each language's PO files: the shipped one, then the project's."""
    found: dict[str, list[Path]] = {ENGLISH: []}
    for folder in (
        SHIPPED / "locales",
        *(user_path(name, project) for name in ("templates/locales", "locales")),
    ):
        for path in listing(folder, ".po"):
            tag = normal_tag(path.stem)
            if tag is None:
                raise Location(shown(path)).error(
                    "a catalogue is named for its language.", "Rename it, as in nl.po."
                )
            if not any(path.resolve() == known.resolve() for known in found.setdefault(tag, [])):
                found[tag].append(path)
    return found


def nearest(tag: str, known: list[str]) -> str | None:
    """The same language in the same script: Traditional Chinese is not given Simplified."""
    if tag in known:
        return tag
    wanted = unicode.likely(tag)
    alike = [other for other in known if wanted[0] and unicode.likely(other)[:2] == wanted[:2]]
    return min(alike, key=lambda other: (unicode.likely(other) != wanted, len(other)), default=None)


def _folded(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalpha())


def tag_for_name(name: str, known: list[str]) -> str | None:
    """The language of this name, in English or in its own words. Those in `known` come first."""
    wanted = _folded(name)
    for tag in (*known, *(tag.partition("-")[0] for tag in known), *unicode.language_tags()):
        if wanted in (_folded(unicode.language_name(tag, said_in)) for said_in in (ENGLISH, tag)):
            return tag
    return None


def find_languages(given: str, location: Location, project: Path) -> str:
    """The tag of a kit's language, or the tags of its two with a plus between."""
    tags = tags_of(given)
    if len(tags) > 2 or not all(tags) or "all" in map(str.lower, tags):
        raise location.error(
            f"{quoted(given)} is not one language or two.",
            "Join two with a plus, as in en+uk. Put commas between languages that each get a kit.",
        )
    found = [find_language(tag, location, project) for tag in tags]
    if len(set(found)) < len(found):
        raise location.error(f"{quoted(given)} names {found[0]} twice.", "Name two different languages.")
    return "+".join(found)


def find_language(given: str, location: Location, project: Path) -> str:
    """The tag of the nearest language that has a catalogue. Of two, as in en+uk, it is the first."""
    given = tags_of(given)[0]
    known = list(catalogues(project))
    tag = normal_tag(given)
    if found := tag and nearest(tag, known):
        return found
    tag = tag_for_name(given, known) or tag
    if found := tag and nearest(tag, known):
        return found
    start = f" To start a new one, run: pnp translate {tag}" if tag else ""
    raise location.error(
        f"there is no translation for {quoted(given)}.", f"Choose from: {', '.join(known)}.{start}"
    )
