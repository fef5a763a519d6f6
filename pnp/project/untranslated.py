"""The warning for texts that a kit had to print untranslated."""

import re
from collections.abc import Iterable
from pathlib import Path

from pnp.errors import Kind, Location, Problem
from pnp.i18n.markup import PLACEHOLDER
from pnp.i18n.words import Words
from pnp.inputs.paths import BUILT_IN, shown


def translation_warnings(words: Words, project: Path) -> list[Problem]:
    if any(location.source.startswith(BUILT_IN) for location in words.missing.values()):
        result = "Those that this kit needs are printed in English."
    elif words.missing and not _is_written_in(words, [text for _, text in words.missing]):
        result = "Your own texts are printed as you wrote them."
    else:
        return list(words.problems)
    from pnp.project.texts import texts_to_translate

    # All that is left, as `pnp translate` counts it, and not just what this kit prints.
    left = len({key for key in texts_to_translate(project) if not words.entry(key)} | words.missing.keys())
    count = "1 entry is" if left == 1 else f"{left} entries are"
    warning = Location(shown(words.files[-1])).problem(
        f"{count} untranslated or fuzzy. {result}",
        f"Run `pnp translate {words.lang}` and fill them in.",
        Kind.UNTRANSLATED,
    )
    return [*words.problems, warning]


def _is_written_in(words: Words, texts: list[str]) -> bool:
    """Whether the texts have more in common with the catalogue's translations than with its English."""
    own = _traits(texts)
    english = _traits(text for _, text in words.entries)
    translated = _traits(form for entry in words.entries.values() for form in entry.forms)
    return len(own & translated) > len(own & english)


def _traits(texts: Iterable[str]) -> set[str]:
    """Words, and the letters that English lacks: some scripts have no spaces."""
    text = PLACEHOLDER.sub("", " ".join(texts)).casefold()
    return {
        *re.findall(r"[^\W\d]+", text),
        *(letter for letter in text if letter.isalpha() and not letter.isascii()),
    }
