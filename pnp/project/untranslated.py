"""What a kit says of the texts that its pages needed and its catalogue lacks."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from pnp.errors import Kind, Location, Problem, quoted
from pnp.games import book
from pnp.i18n.catalogue import Key
from pnp.i18n.choices import counted_in, has_forms_for
from pnp.i18n.markup import PLACEHOLDER
from pnp.i18n.words import Words
from pnp.inputs.paths import BUILT_IN, SHIPPED, shown
from pnp.rulebook.book import Book

MOST_NAMED = 3
EXCERPT = 36  # characters


def translation_warnings(words: Words) -> list[Problem]:
    problems = list(words.problems)
    own = {key: place for key, place in words.missing.items() if not place.source.startswith(BUILT_IN)}
    lacking = words.missing
    if own and _is_written_in(words, [text for _, text in own]):
        lacking = {key: place for key, place in lacking.items() if key not in own}
    fix = f"Run `pnp translate {words.lang}` if you have not yet, and fill in the empty entries."
    if lacking:
        how = "as you wrote it" if lacking.keys() <= own.keys() else "in English"
        cause = f"{_count(lacking)} that these pages need {_are(lacking)} untranslated or fuzzy"
        if len(lacking) > 1:
            cause += f". Each is printed {how}: {_named(words, lacking)}."
        else:
            cause += f", and is printed {how}: {_named(words, lacking)}."
        file = _own_catalogue(words) or next(iter(own.values()), Location(shown(words.files[-1]))).source
        problems.append(Location(file).problem(cause, fix, Kind.UNTRANSLATED))
    half_done = {key for key, entry in words.own_entries.items() if entry.is_half_done}
    if unused := [key for key in (*words.missing, *words.left_out) if key in half_done]:
        cause = f"an entry with an empty plural form is not used: {_named(words, unused)}."
        problems.append(Location(_own_catalogue(words)).problem(cause, "Fill in every msgstr[...] line."))
    if words.left_out and (catalogue := _own_catalogue(words)):
        did = "uses older wording or leaves it out" if words.is_of_first_release else "leaves it out"
        cause = f"this lacks {_count(words.left_out)} that the pages can do without. For each, the kit {did}."
        problems.append(Location(catalogue).problem(cause, fix, Kind.NOTE))
    return problems


def count_notes(words: Words, books: Mapping[str, Book]) -> list[Problem]:
    """For a user's translation that counts in words that suit only the standard game."""
    catalogue = _own_catalogue(words)
    wrong: dict[Key, str] = {}
    for name, standard, value in _changed_numbers(books) if catalogue else ():
        for key in words.asked:
            entry = words.entry(key)
            if not entry or name not in counted_in(key[1]) or entry is not words.own_entries.get(key):
                continue
            if entry.plural(value) != entry.plural(standard) and not has_forms_for(name, entry.forms[0]):
                wrong[key] = name
    if not wrong:
        return []
    name = next(iter(wrong.values()))
    cause = (
        f"{_count(wrong)} {_are(wrong)} worded for the standard numbers, and may be ungrammatical under "
        f"these house rules: {_named(words, wrong)}."
    )
    fix = f"Give the counted word all its plural forms, with bars between, as in {{{name}|# card|# cards}}."
    return [Location(catalogue).problem(cause, fix)]


def _changed_numbers(books: Mapping[str, Book]) -> Iterator[tuple[str, int, int]]:
    """Each one's name, its standard value, and its value under the house rules."""
    for game, in_force in books.items():
        for name, standard in book(game).facts.items():
            if in_force.facts[name] != standard:
                yield name, standard, in_force.facts[name]


def _own_catalogue(words: Words) -> str:
    return next((shown(path) for path in reversed(words.files) if SHIPPED not in path.parents), "")


def _count(keys: Collection[Key]) -> str:
    return "1 entry" if len(keys) == 1 else f"{len(keys)} entries"


def _are(keys: Collection[Key]) -> str:
    return "is" if len(keys) == 1 else "are"


def _named(words: Words, keys: Collection[Key]) -> str:
    """The first few, each with its line in the user's catalogue where it has one."""
    names = []
    for key in list(keys)[:MOST_NAMED]:
        english = key[1] if len(key[1]) <= EXCERPT else f"{key[1][:EXCERPT].rstrip()}..."
        entry = words.own_entries.get(key)
        names.append(f"{quoted(english)} (line {entry.line})" if entry else quoted(english))
    more = f" and {len(keys) - MOST_NAMED} more" if len(keys) > MOST_NAMED else ""
    return ", ".join(names) + more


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
