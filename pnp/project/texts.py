"""Every text that a project prints, for its translators."""

from pathlib import Path

from pnp.games import GAMES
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
# What a translator finishes first. The games' own messages belong to it too.
RULEBOOK_PARTS = ("rules", "walkthrough")
RULEBOOK_MESSAGES = (
    *SETTLED_FIRST,
    *("kit.", "part.", "overview.", "contents.", "house.", "card.", "alt."),
    *("story.", "why.", "trick.", "table.", "track.", "pad.round"),
    *("turning.", "what_if.", "round.", "verdict.", "puzzle.plays", "puzzle.two_threats"),
)


def texts_to_translate(project: Path) -> dict[Key, Source]:
    """In the order to translate them: the words of the sentences, the rest of the rulebook, and all else."""
    found: dict[Key, Source] = {}
    for part in sorted(every_part(project), key=lambda part: part.name not in RULEBOOK_PARTS):
        in_rulebook = part.name in RULEBOOK_PARTS
        for text in texts_in(part.template):
            note = f"In the part {part.name}, at {text.location.key}."
            found.setdefault(("", msgid(text.text)), Source(note, text.text, in_rulebook=in_rulebook))
        for file in markdown_of([part], project).values():
            for block in file.blocks:
                found.setdefault(("", msgid(block.text)), _paragraph(block, file, in_rulebook))
    sections = (*RULEBOOK_MESSAGES, *(f"{game}." for game in GAMES))
    for key, message in load_messages(project).by_key.items():
        found[key, message.msgid] = Source(
            message.note or f"The message {key}.",
            message.text,
            msgid(message.plural),
            earlier=message.earlier_keys(key),
            recheck=message.recheck,
            optional=message.optional,
            in_rulebook=key.startswith(sections),
        )
    keys = sorted(found, key=lambda key: (not key[0].startswith(SETTLED_FIRST), not found[key].in_rulebook))
    return {key: found[key] for key in keys if key[0] or is_translatable(key[1])}


def _paragraph(block: MarkdownBlock, file: MarkdownFile, in_rulebook: bool) -> Source:
    what = {"picture": "The caption of a picture", "small": "Small print"}.get(block.kind, f"A {block.kind}")
    conditions = " and ".join(f"{test.name} = {' or '.join(test.values)}" for test in block.when)
    when = f", printed when {conditions}" if conditions else ""
    return Source(
        f"{what} in rules/{file.path.name}{when}. {block.note}".strip(),
        block.text,
        earlier=tuple(("", english) for english in block.was),
        optional=block.optional,
        in_rulebook=in_rulebook,
    )
