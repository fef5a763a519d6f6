"""Everything printed, in one language: whole sentences with their placeholders filled."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path

from pnp import unicode
from pnp.errors import Location, Problem
from pnp.i18n.catalogue import Entry, Key, bold_problems, load_catalogue
from pnp.i18n.choices import GRAMMARS, counted_in, msgid, split_forms
from pnp.i18n.filling import (
    Facts,
    Noun,
    Printed,
    Value,
    agreeing,
    english_plural,
    filled,
    joined,
)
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
)
from pnp.i18n.messages import load_messages
from pnp.i18n.retired import (
    ASIDES_SINCE_FIRST_RELEASE,
    first_rules,
    first_rules_keys,
    retired_catalogue,
    with_todays_choices,
)
from pnp.inputs.paths import SHIPPED, shown
from pnp.sources.conditions import holds
from pnp.sources.markdown import MarkdownBlock, MarkdownFile

_DIGITS = "0123456789"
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
        self.lang = lang
        self.rtl = unicode.is_right_to_left(lang)
        self.messages = load_messages(project).by_key
        self.files = catalogues(project)[lang]
        self._catalogues = [load_catalogue(path, lang) for path in self.files]
        self.entries: dict[Key, Entry] = {}
        self.own_entries: dict[Key, Entry] = {}  # those of the project's catalogue
        self.problems: dict[Problem, None] = {}
        for path, entries in zip(self.files, self._catalogues, strict=True):
            self.entries |= entries
            if SHIPPED not in path.parents:
                self.own_entries = entries
                self.problems |= dict.fromkeys(bold_problems(path, entries))
        self.missing: dict[Key, Location] = {}  # what was printed untranslated, and where it is written
        self.left_out: dict[Key, Location] = {}  # what is untranslated, and the kit did without
        self.asked: dict[Key, None] = {}
        self._own_digits = self._read_digits()

    def with_own_notes(self) -> "Words":
        """The same words, noting apart what is asked of them from now on."""
        own = copy(self)
        own.missing = {}
        own.left_out = {}
        own.asked = {}
        own.problems = {}
        return own

    def add_notes(self, other: "Words") -> None:
        self.missing |= other.missing
        self.left_out |= other.left_out
        self.asked |= other.asked
        self.problems |= other.problems

    def in_each_language(self) -> list["Words"]:
        """Those that hold this one's notes."""
        return [self]

    def _read_digits(self) -> dict[int, int]:
        message = self.messages["numbers.digits"]
        entry = self._translation(("numbers.digits", message.text), message.location)
        digits = entry.forms[0] if entry else message.text
        if len(digits) != len(_DIGITS):
            location = self._location(message.location).child("numbers.digits")
            raise location.error(
                f"this has {len(digits)} characters.",
                "Write the ten digits from 0 to 9, with nothing between.",
            )
        return str.maketrans(_DIGITS, digits)

    def _location(self, english: Location) -> Location:
        return Location(shown(self.files[-1])) if self.files else english

    @cached_property
    def _retired(self) -> dict[Key, Entry]:
        path = retired_catalogue(self.lang)
        return load_catalogue(path, self.lang) if path else {}

    def entry(self, key: Key, earlier: Sequence[Key] = ()) -> Entry | None:
        """A finished translation of this text, or else of a wording that it had before."""
        context, english = key
        if context in self.messages:
            earlier = self.messages[context].earlier_keys(context)
        for entries in reversed(self._catalogues):
            for one in (key, *earlier):
                if one in entries and entries[one].forms:
                    return entries[one]
            if key in entries:
                return None
        retired = self._retired.get(key) if is_translatable(english) else None
        return retired if retired and retired.forms else None

    def _translation(
        self, key: Key, location: Location, was: Sequence[str] = (), optional: bool = False
    ) -> Entry | None:
        """As `entry`, but it notes what the kit asked for and what it lacked."""
        self.asked[key] = None
        if self.lang == ENGLISH and not self.entries:
            return None
        entry = self.entry(key, [("", english) for english in was])
        if entry is None and self.lang != ENGLISH and is_translatable(key[1]):
            lacking = self.left_out if optional else self.missing
            lacking[key] = location
        return entry

    def has(self, key: str) -> bool:
        """Whether this message can be said in the kit's language."""
        return self.lang == ENGLISH or self.entry((key, self.messages[key].msgid)) is not None

    def has_earlier_wording(self, key: str) -> bool:
        """Whether what this message prints is a translation of its earlier English."""
        message = self.messages[key]
        entry = self.entry((key, message.msgid))
        return entry is not None and any(entry is self.entries.get(old) for old in message.earlier_keys(key))

    @cached_property
    def is_of_first_release(self) -> bool:
        """Whether the catalogue was finished for the first release, and has its rules still."""
        finished = {key for key, entry in self.own_entries.items() if entry.forms}
        return bool(finished) and finished >= first_rules_keys()

    def rules(self, file: MarkdownFile, cases: Mapping[str, object]) -> MarkdownFile:
        """These rules; or their first wording, where the catalogue has the whole of only that."""
        if self.lang == ENGLISH or SHIPPED not in file.path.parents:
            return file
        needed = [block for block in file.blocks if holds(block.when, cases) and not block.optional]
        lacking = [block for block in needed if self._lacks(block)]
        first = first_rules().get(file.path.name) if lacking and self.is_of_first_release else None
        if first is None or not holds(first.blocks[0].when, cases):
            return file
        self.left_out |= {("", msgid(block.text)): Location(shown(file.path)) for block in lacking}
        return first

    def _lacks(self, block: MarkdownBlock) -> bool:
        earlier = [("", english) for english in block.was]
        return is_translatable(msgid(block.text)) and not self.entry(("", msgid(block.text)), earlier)

    def digits(self, number: int) -> str:
        """A count or a page number, in the language's own digits."""
        return str(number) if isinstance(number, Printed) else str(number).translate(self._own_digits)

    def noun(self, key: str, /, **facts: Value) -> Noun | None:
        """A message such as "die Dame | dative: der Dame | grammar: feminine". The first is called `name`.

        None where it is untranslated, since English forms are no use in another language's sentence.
        """
        message = self.messages[key]
        entry = self._translation((key, message.msgid), message.location, optional=True)
        if entry is None and self.lang != ENGLISH:
            return None
        first, *others = split_forms(entry.forms[0] if entry else message.text)
        texts = {"name": first.strip()}
        for form in others:
            label, _, text = form.partition(":")
            texts[label.strip()] = text.strip()
        grammar = texts.pop("grammar", "")
        if grammar and grammar not in GRAMMARS:
            raise self._location(message.location).child(key).unknown("grammar", grammar, GRAMMARS)
        forms = {
            label: self._fill(text, facts, english_plural, message.location) for label, text in texts.items()
        }
        return Noun(forms["name"], forms, grammar)

    def say(self, key: str, /, **facts: Value) -> Rich:
        """A message. `count` chooses its plural form. If it is optional and untranslated, it is empty."""
        message = self.messages[key]
        count = int(str(facts["count"])) if message.plural else None
        optional = message.optional or (key.startswith(ASIDES_SINCE_FIRST_RELEASE) and self._is_behind(key))
        entry = self._translation((key, message.msgid), message.location, optional=optional)
        if entry:
            form = 0 if count is None else min(entry.plural(count), len(entry.forms) - 1)
            return self._translated(entry, form, facts, message.location)
        if optional and self.lang != ENGLISH:
            return ()
        english = message.text if count in (None, 1) else message.plural
        return self._as_written(english, facts, message.location)

    def _is_behind(self, key: str) -> bool:
        return not self.has(key) and self.is_of_first_release

    def text(self, key: str, /, **facts: Value) -> str:
        return plain(self.say(key, **facts))

    def paragraph(self, block: MarkdownBlock, facts: Facts, location: Location) -> Rich:
        """A block of the rules. An optional one that is untranslated comes out empty."""
        if block.optional and self.lang != ENGLISH:
            key = ("", msgid(block.text))
            if not self._translation(key, location, block.was, optional=True):
                return ()
        english = block.text
        if 1 in facts.values() and any(facts.get(name) == 1 for name in counted_in(english)):
            english = with_todays_choices(english)
        return self.render(english, facts, location, block.was)

    def render(self, english: str, facts: Facts, location: Location, was: Sequence[str] = ()) -> Rich:
        """Text from a template or the rules. {section.key} in it is a message."""
        known = dict(facts)
        for name in placeholders(english) & self.messages.keys():
            message = self.messages[name]
            needed = message.placeholders | {"count"} if message.plural else message.placeholders
            if lacking := needed - facts.keys():
                raise location.error(
                    f"the message {{{name}}} needs {{{min(lacking)}}}, which is not known here.", "Remove it."
                )
            known[name] = self.say(name, **facts)
        # An error suggests every message too. Otherwise those that are named are enough.
        is_known = placeholders(english) <= known.keys()
        check_placeholders(english, known if is_known else known.keys() | self.messages.keys(), location)
        if has_open_bold(english):
            self.problems[open_bold(location)] = None
        if entry := self._translation(("", msgid(english)), location, was):
            return self._translated(entry, 0, known, location)
        return self._as_written(english, known, location)

    def _translated(self, entry: Entry, form: int, facts: Facts, location: Location) -> Rich:
        return self._fill(entry.forms[form], facts, entry.plural, location)

    def _as_written(self, english: str, facts: Facts, location: Location) -> Rich:
        runs = self._fill(english, facts, english_plural, location)
        if self.rtl and is_translatable(english):
            return joined([Run("\u2066"), *runs, Run("\u2069")])
        return runs

    def _fill(self, text: str, facts: Facts, plural: Callable[[int], int], location: Location) -> Rich:
        def show(value: Value, form: str) -> Rich:
            if isinstance(value, Noun):
                if form and form not in value.forms and form not in self._form_names:
                    raise self._location(location).unknown("form", form, sorted(self._form_names))
                return value.form(form)
            if isinstance(value, tuple):
                return value
            return (Run(self.digits(value) if isinstance(value, int) else value),)

        return filled(agreeing(text, facts, plural, location), facts, self.lang, show, location)

    @cached_property
    def _form_names(self) -> set[str]:
        texts = [message.msgid for message in self.messages.values()]
        # A shipped sentence may ask for a form of a word that the user's catalogue has replaced.
        for entries in self._catalogues:
            texts += [msgid(form) for entry in entries.values() for form in entry.forms]
        return {"name", *re.findall(r"\|\s*([\w-]+)\s*:", "\n".join(texts))}

    def sentences(self, sentences: list[Rich]) -> Rich:
        gap = _SENTENCE_GAPS.get(unicode.likely(self.lang)[1], " ")
        runs: list[Run] = []
        for sentence in sentences:
            if runs and sentence:
                runs.append(Run(gap))
            runs += sentence
        return joined(runs)

    def names(self, keys: Sequence[str]) -> Rich:
        """These messages, as a list."""
        return (Run(self.listed([self.text(key) for key in keys])),)

    def listed(self, items: list[str]) -> str:
        joined = unicode.join_list(self.lang, items)
        # Thai's "and" touches the word before it, but not a number.
        return re.sub("(?<=[0-9])(?=และ)", " ", joined) if self.lang == "th" else joined
