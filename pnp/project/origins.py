"""Where the user wrote a character, for an error that comes up only once the text is being set."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from pnp.errors import Location
from pnp.i18n.catalogue import read_po
from pnp.i18n.languages import catalogues, tags_of
from pnp.i18n.messages import load_messages
from pnp.inputs.paths import BUILT_IN, SHIPPED, shown
from pnp.project.plan import Plan
from pnp.project.settings import Settings
from pnp.sources.markdown import MarkdownFile
from pnp.sources.toml import Node

Written = Iterator[tuple[str, Location]]


def origin(character: str, plan: Plan, lang: str) -> Location:
    """What the user did not write came with the language."""
    for text, location in _written(plan, lang):
        if character in unicodedata.normalize("NFC", text) and not location.source.startswith(BUILT_IN):
            return location
    return plan.settings.source("lang")


def _written(plan: Plan, lang: str) -> Written:
    folder = plan.settings.folder
    yield from _settings(plan.settings, "", plan.settings)
    yield from _located(plan, None)
    yield from _located(load_messages(folder).by_key, None)
    pupils = [tag for _, tag in plan.names_with_languages]
    for tag in dict.fromkeys([*tags_of(lang), *pupils]):
        for path in catalogues(folder)[tag]:
            if not path.is_relative_to(SHIPPED):
                yield from _translations(path)


def _settings(table: Struct, prefix: str, settings: Settings) -> Written:
    """The keys whose values are bare strings, such as the players' names."""
    for name in table.__struct_fields__:
        value = getattr(table, name)
        if isinstance(value, str):
            yield value, settings.source(prefix + name)
        elif isinstance(value, Struct):
            yield from _settings(value, f"{prefix}{name}.", settings)


def _located(value: object, around: Location | None) -> Written:
    """Every string within something that knows where it was written."""
    if isinstance(own := getattr(value, "location", None), Location):
        around = own
    if isinstance(value, str):
        yield from [(value, around)] if around else []
    elif isinstance(value, MarkdownFile):
        yield from ((block.text, Location(shown(value.path), f"line {block.line}")) for block in value.blocks)
    elif isinstance(value, Struct):
        yield from _located([getattr(value, name) for name in value.__struct_fields__], around)
    elif isinstance(value, dict):
        yield from _located(list(value.values()), around)
    elif isinstance(value, list | tuple) and not isinstance(value, Location | Node):
        for item in value:
            yield from _located(item, around)


def _translations(path: Path) -> Written:
    for entry in read_po(path).translated_entries():
        text = "".join([entry.msgstr, *entry.msgstr_plural.values()])
        yield text, Location(shown(path), f"line {entry.linenum}")
