"""Joins neighbouring sentences into one, where the kit's language has the joined sentence."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.i18n.filling import Value
from pnp.i18n.markup import Rich
from pnp.i18n.words import Words


class Clause(Struct, frozen=True):
    """A message that is not yet said. Its facts include its subject, `player`, and all that a join needs."""

    key: str
    facts: dict[str, Value]


Sentence = Rich | Clause


class Join(Struct, frozen=True):
    """The message `key` says all that the messages `parts` do."""

    key: str
    parts: tuple[str, ...]
    subjects: int = 1


def told(sentences: Sequence[Sentence], words: Words, joins: Sequence[Join] = ()) -> list[Rich]:
    """Earlier joins have the first pick. A clause that none takes is a sentence of its own."""
    said = list(sentences)
    for join in joins:
        for at in range(len(said)):
            end = at + len(join.parts)
            if whole := _joined(join, said[at:end], words):
                said[at:end] = [whole]
    return [words.say(one.key, **one.facts) if isinstance(one, Clause) else one for one in said]


def _joined(join: Join, sentences: list[Sentence], words: Words) -> Rich:
    clauses = [one for one in sentences if isinstance(one, Clause)]
    if tuple(one.key for one in clauses) != join.parts:
        return ()
    if join.subjects == 1 and any(one.facts["player"] is not clauses[0].facts["player"] for one in clauses):
        return ()
    # A shipped sentence must not hide the user's own wording of its parts.
    is_dispensable = words.messages[join.key].optional and not _is_reworded(join.key, words)
    if is_dispensable and any(_is_reworded(part, words) for part in join.parts):
        return ()
    return words.say(join.key, **{name: value for one in clauses for name, value in one.facts.items()})


def _is_reworded(key: str, words: Words) -> bool:
    """Whether the project's own messages or catalogue have this message."""
    message = words.messages[key]
    own = (words.own_entries.get(one) for one in ((key, message.msgid), *message.earlier_keys(key)))
    is_translated = any(entry and entry.forms for entry in own)
    shipped = words.messages["glossary.line"].location.source  # never printed, so never reworded
    return is_translated or message.location.source != shipped
