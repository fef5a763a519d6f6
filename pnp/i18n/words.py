"""Everything printed, in one language: whole sentences with their placeholders filled."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from pnp import unicode
from pnp.errors import Location, Problem
from pnp.i18n.catalogue import Entry, Key, bold_problems, load_catalogue
from pnp.i18n.korean import with_particle
from pnp.i18n.languages import ENGLISH, catalogues
from pnp.i18n.markup import (
    PLACEHOLDER,
    Rich,
    Run,
    check_placeholders,
    has_open_bold,
    open_bold,
    placeholders,
    plain,
    slots,
)
from pnp.i18n.messages import load_messages
from pnp.i18n.retired import retired_catalogue
from pnp.inputs.paths import SHIPPED, shown

WORD_JOINER = "\u2060"
# Katakana, Han and Hangul, whose counters touch their number.
_UNSPACED = (("\u30a1", "\u30fc"), ("\u4e00", "\u9fff"), ("\uac00", "\ud7a3"))
_DIGITS = "0123456789"


class Printed(int):
    """The number on a card or a space, which keeps the digits 0 to 9 in every language."""


class Noun(Struct, frozen=True):
    """A card or a player. `{card}` gives it bare; `{card:name}` and the like give a language's forms."""

    bare: Rich
    forms: dict[str, Rich]


Value = str | int | Rich | Noun
Facts = Mapping[str, Value]

# Thai has no full stop, so only a wide space shows where a sentence ends.
_SENTENCE_GAPS = {"Jpan": "", "Hans": "", "Hant": "", "Thai": "   "}


def is_translatable(text: str) -> bool:
    return any(character.isalpha() for character in PLACEHOLDER.sub("", text))


def isolated(text: str) -> str:
    """A name keeps its own direction, and leaves the sentence's alone."""
    return f"\u2068{text}\u2069"


def left_to_right(text: str) -> str:
    """For figures whose order is the same in every language."""
    return f"\u2066{text}\u2069"


class Words:
    def __init__(self, lang: str, project: Path) -> None:
        self.lang, self.rtl = lang, unicode.is_right_to_left(lang)
        self.messages = load_messages(project).by_key
        self.files = catalogues(project)[lang]
        self.entries: dict[Key, Entry] = {}
        self.problems: dict[Problem, None] = {}
        renamed = {(key, m.was): (key, m.text) for key, m in self.messages.items() if m.was}
        for path in self.files:
            entries = load_catalogue(path, lang)
            self.entries |= {
                new: entries[old] for old, new in renamed.items() if old in entries and entries[old].forms
            }
            self.entries |= entries
            if SHIPPED not in path.parents:
                self.problems |= dict.fromkeys(bold_problems(path, entries))
        self.missing: dict[Key, Location] = {}  # what was printed untranslated, and where it is written
        self.asked: dict[Key, None] = {}
        self._own_digits = self._read_digits()

    def _read_digits(self) -> dict[int, int]:
        message = self.messages["numbers.digits"]
        digits = self._translated(("numbers.digits", message.text), message.location) or message.text
        if len(digits) != len(_DIGITS):
            raise (
                self._location(message.location)
                .child("numbers.digits")
                .error(
                    f"this has {len(digits)} characters.",
                    "Write the ten digits from 0 to 9, with nothing between.",
                )
            )
        return str.maketrans(_DIGITS, digits)

    def _location(self, english: Location) -> Location:
        return Location(shown(self.files[-1])) if self.files else english

    @cached_property
    def _retired(self) -> dict[Key, Entry]:
        path = retired_catalogue(self.lang)
        return load_catalogue(path, self.lang) if path else {}

    def entry(self, key: Key) -> Entry | None:
        """Its translation, if it has a finished one."""
        entry = self.entries.get(key)
        if entry is None and is_translatable(key[1]):
            entry = self._retired.get(key)
        return entry if entry and entry.forms else None

    def _translated(self, key: Key, location: Location, count: int | None = None) -> str | None:
        self.asked[key] = None
        if self.lang == ENGLISH and not self.entries:
            return None
        if entry := self.entry(key):
            return entry.forms[0 if count is None else min(entry.plural(count), len(entry.forms) - 1)]
        if self.lang != ENGLISH and is_translatable(key[1]):
            self.missing[key] = location
        return None

    def digits(self, number: int) -> str:
        """A count or a page number, in the language's own digits."""
        return str(number) if isinstance(number, Printed) else str(number).translate(self._own_digits)

    def forms(self, key: str, /, **facts: Value) -> dict[str, Rich]:
        """A message of the form "die Dame | dative: der Dame". The first is called `name`.

        Empty where it is untranslated, since English forms are no use in another language's sentence.
        """
        message = self.messages[key]
        translation = self._translated((key, message.text), message.location)
        if translation is None and self.lang != ENGLISH:
            return {}
        first, *rest = (translation or message.text).split("|")
        labelled = [(label.strip(), text) for label, _, text in (form.partition(":") for form in rest)]
        return {
            label: self._fill(text.strip(), message.text, facts, message.location)
            for label, text in [("name", first), *labelled]
        }

    def say(self, key: str, /, **facts: Value) -> Rich:
        """A message. `count` chooses its plural form."""
        message = self.messages[key]
        count = int(str(facts["count"])) if message.plural else None
        english = message.plural if count not in (None, 1) else message.text
        return self._fill(
            self._translated((key, message.text), message.location, count), english, facts, message.location
        )

    def text(self, key: str, /, **facts: Value) -> str:
        return plain(self.say(key, **facts))

    def render(self, english: str, facts: Facts, location: Location) -> Rich:
        """Text from a template or the rules. {section.key} in it is a message."""
        known = dict(facts)
        for name in placeholders(english) & self.messages.keys():
            message = self.messages[name]
            if lacking := message.placeholders - facts.keys() or (message.plural and {"count"}):
                raise location.error(
                    f"the message {{{name}}} needs {{{min(lacking)}}}, which is not known here.", "Remove it."
                )
            known[name] = self.say(name, **facts)
        check_placeholders(english, known.keys() | self.messages.keys(), location)
        if has_open_bold(english):
            self.problems[open_bold(location)] = None
        return self._fill(self._translated(("", english), location), english, known, location)

    def _fill(self, translation: str | None, english: str, facts: Facts, location: Location) -> Rich:
        text = translation or english
        runs: list[Run] = []
        follows = None  # the value that the next run comes straight after
        for run, slot in slots(text):
            name, _, form = (slot or "").partition(":")
            if slot is None:
                runs.append(
                    run if follows is None else run._replace(text=self._after(follows, runs, run.text))
                )
            elif name not in facts:
                check_placeholders(text, facts, location)
            else:
                if isinstance(facts[name], int) and runs and _ends_in_a_word(runs[-1].text):
                    runs[-1] = runs[-1]._replace(text=runs[-1].text + WORD_JOINER)
                runs += [
                    Run(
                        own.text,
                        own.bold or run.bold,
                        own.italic or run.italic,
                        own.color,
                        own.link or run.link,
                    )
                    for own in self._runs(facts[name], form, location)
                ]
            follows = facts.get(name)
        if translation is None and self.rtl and is_translatable(english):
            runs = [Run("\u2066"), *runs, Run("\u2069")]
        return _joined(runs)

    def _runs(self, value: Value, form: str, location: Location) -> Rich:
        if isinstance(value, Noun):
            if form and form not in value.forms and form not in self._form_names:
                raise self._location(location).unknown("form", form, sorted(self._form_names))
            return value.forms.get(form) or value.forms.get("name", value.bare) if form else value.bare
        if isinstance(value, tuple):
            return value
        return (Run(self.digits(value) if isinstance(value, int) else value),)

    @cached_property
    def _form_names(self) -> set[str]:
        texts = [message.text for message in self.messages.values()]
        texts += [form for entry in self.entries.values() for form in entry.forms]
        return {"name", *re.findall(r"\|\s*([\w-]+)\s*:", "\n".join(texts))}

    def _after(self, value: Value | None, before: list[Run], text: str) -> str:
        """`text`, fitted to the value that it follows. A number stays on the line with its noun."""
        if value is not None and self.lang.startswith("ko"):
            text = with_particle(plain(tuple(before)), text)
        if not isinstance(value, int):
            return text
        if text.startswith(" "):
            return f" {WORD_JOINER}{text[1:]}"
        return WORD_JOINER + text if _is_unspaced(text[:1]) else text

    def sentences(self, sentences: list[Rich]) -> Rich:
        gap = _SENTENCE_GAPS.get(unicode.likely(self.lang)[1], " ")
        return _joined([run for sentence in sentences for run in (Run(gap), *sentence)][1:])

    def listed(self, items: list[str]) -> str:
        joined = unicode.join_list(self.lang, items)
        # Thai's "and" touches the word before it, but not a number.
        return re.sub("(?<=[0-9])(?=และ)", " ", joined) if self.lang == "th" else joined


def _ends_in_a_word(text: str) -> bool:
    return bool(re.search(r"[^\s.,:;!?] $", text[-2:])) or _is_unspaced(text[-1:])


def _is_unspaced(letter: str) -> bool:
    return any(first <= letter <= last for first, last in _UNSPACED)


def _joined(runs: list[Run]) -> Rich:
    """Neighbours of one style become one run, which is shaped as one."""
    joined: list[Run] = []
    for run in runs:
        if joined and joined[-1][1:] == run[1:]:
            joined[-1] = Run(joined[-1].text + run.text, *run[1:])
        elif run.text:
            joined.append(run)
    return tuple(joined)
