"""Every text that a project prints, for its translators."""

from pathlib import Path

from pnp.i18n.catalogue import Key
from pnp.i18n.choices import msgid
from pnp.i18n.messages import load_messages
from pnp.i18n.translate import Source
from pnp.i18n.words import is_translatable
from pnp.project.plan import every_part, markdown_of
from pnp.sources.elements import texts_in
from pnp.sources.markdown import MarkdownBlock, MarkdownFile

# The words that the sentences are made from head a catalogue.
SETTLED_FIRST = ("glossary.", "numbers.", "name.", "rank.", "square.")


def texts_to_translate(project: Path) -> dict[Key, Source]:
    found: dict[Key, Source] = {}
    for part in every_part(project):
        for text in texts_in(part.template):
            note = f"In the part {part.name}, at {text.location.key}."
            found.setdefault(("", msgid(text.text)), Source(note, text=text.text))
        for file in markdown_of([part], project).values():
            for block in file.blocks:
                found.setdefault(("", msgid(block.text)), _paragraph(block, file))
    for key, message in load_messages(project).by_key.items():
        found[key, message.msgid] = Source(
            message.note or f"The message {key}.",
            msgid(message.plural),
            message.was,
            message.text,
            message.optional,
        )
    keys = sorted(found, key=lambda key: not key[0].startswith(SETTLED_FIRST))
    return {key: found[key] for key in keys if key[0] or is_translatable(key[1])}


def _paragraph(block: MarkdownBlock, file: MarkdownFile) -> Source:
    what = {"picture": "The caption of a picture", "small": "Small print"}.get(block.kind, f"A {block.kind}")
    rule = "".join(f", printed when {name} = {value}" for name, value in block.when)
    note = f"{what} in rules/{file.path.name}{rule}. {block.note}".strip()
    return Source(note, "", block.was, block.text, block.optional)
