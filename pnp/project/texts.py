"""Every text that a project prints, for its translators."""

from collections.abc import Iterator
from pathlib import Path

from pnp.i18n.catalogue import Key
from pnp.i18n.messages import load_messages
from pnp.i18n.translate import Source
from pnp.i18n.words import is_translatable
from pnp.project.plan import every_part, markdown_of
from pnp.sources.elements import texts_in
from pnp.sources.markdown import MarkdownFile

# The words that the sentences are made from head a catalogue.
SETTLED_FIRST = ("glossary.", "numbers.", "name.", "rank.", "square.")


def texts_to_translate(project: Path) -> dict[Key, Source]:
    found: dict[Key, Source] = {}
    for part in every_part(project):
        for text in texts_in(part.template):
            found.setdefault(("", text.text), Source(f"In the part {part.name}, at {text.location.key}."))
        for file in markdown_of([part], project).values():
            for english, note in _paragraphs(file):
                found.setdefault(("", english), Source(note))
    for key, message in load_messages(project).by_key.items():
        found[key, message.text] = Source(message.note or f"The message {key}.", message.plural)
    keys = sorted(found, key=lambda key: not key[0].startswith(SETTLED_FIRST))
    return {key: found[key] for key in keys if key[0] or is_translatable(key[1])}


def _paragraphs(file: MarkdownFile) -> Iterator[tuple[str, str]]:
    for block in file.blocks:
        what = {"picture": "The caption of a picture", "small": "Small print"}.get(
            block.kind, f"A {block.kind}"
        )
        rule = "".join(f", printed when {name} = {value}" for name, value in block.when)
        yield block.text, f"{what} in rules/{file.path.name}{rule}. {block.note}".strip()
