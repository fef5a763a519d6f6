"""The studio's own words, in the browser's language. They are no part of a kit's catalogue."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pnp.i18n.catalogue import load_catalogue
from pnp.i18n.languages import ENGLISH, nearest, normal_tag

MESSAGES = Path(__file__).parent / "messages.toml"
LOCALES = Path(__file__).parent / "locales"


class Message(NamedTuple):
    text: str
    note: str


@cache
def messages() -> dict[str, Message]:
    sections = tomllib.loads(MESSAGES.read_text(encoding="utf-8"))
    return {
        f"{section}.{name}": Message(**message)
        for section, table in sections.items()
        for name, message in table.items()
    }


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def browser_language(accepted: str) -> str:
    """The first that the studio has of an Accept-Language header's, which browsers list best first."""
    tags = (normal_tag(re.sub(";.*", "", item)) for item in accepted.split(",")[:30])
    return next((found for tag in tags if tag and (found := nearest(tag, languages()))), ENGLISH)


def words_in(lang: str) -> dict[str, str]:
    """English stands in for whatever is untranslated."""
    entries = load_catalogue(LOCALES / f"{lang}.po", lang) if lang != ENGLISH else {}
    translated = {key: entry.forms[0] for key, entry in entries.items() if entry.forms}
    return {key: translated.get((key, message.text), message.text) for key, message in messages().items()}
