"""The words on components that two languages share: each label in one language and then in the other."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pnp.errors import Location
from pnp.i18n.filling import Facts, Noun, Value
from pnp.i18n.languages import tags_of
from pnp.i18n.markup import PLACEHOLDER, Rich, Run, plain
from pnp.i18n.words import Words
from pnp.unicode import BETWEEN_LANGUAGES

BETWEEN = "+"  # the language of the run that parts the two


def words_for(lang: str, project: Path) -> Words:
    first, *second = tags_of(lang)
    return BothWords(Words(first, project), Words(second[0], project)) if second else Words(first, project)


class BothWords(Words):
    """What it says is in both languages. Plain text, such as a card's index, is in the first alone."""

    def __init__(self, first: Words, second: Words) -> None:
        vars(self).update(vars(first))  # it shares the first one's catalogue and notes
        self._first = first
        self._second = second

    def with_own_notes(self) -> "BothWords":
        return BothWords(self._first.with_own_notes(), self._second.with_own_notes())

    def in_each_language(self) -> list[Words]:
        return [self._first, self._second]

    def text(self, key: str, /, **facts: Value) -> str:
        return self._first.text(key, **_facts_in(self._first, facts))

    def say(self, key: str, /, **facts: Value) -> Rich:
        first, second = (words.say(key, **_facts_in(words, facts)) for words in self.in_each_language())
        return self._both(first, second)

    def render(self, english: str, facts: Facts, location: Location, was: Sequence[str] = ()) -> Rich:
        whole = PLACEHOLDER.fullmatch(english)
        if whole and isinstance(value := facts.get(whole[1]), tuple):
            return value
        first, second = (
            words.render(english, _facts_in(words, facts), location, was) for words in self.in_each_language()
        )
        return self._both(first, second)

    def noun(self, key: str, /, **facts: Value) -> Noun | None:
        first, second = (words.noun(key, **facts) for words in self.in_each_language())
        if first is None or second is None or facts:  # a typed name or a card's sign suits both
            return first
        name = self._both(first.bare, second.bare)
        return Noun(name, {"name": name}, first.grammar)

    def names(self, keys: Sequence[str]) -> Rich:
        return self._both(self._first.names(keys), self._second.names(keys))

    def _both(self, first: Rich, second: Rich) -> Rich:
        if not first or not second or plain(first) == plain(second):
            return first or second
        if self._second.rtl != self._first.rtl:
            second = (Run("\u2067" if self._second.rtl else "\u2066"), *second, Run("\u2069"))
        return (
            *(replace(run, lang=self._first.lang) for run in first),
            Run(BETWEEN_LANGUAGES, lang=BETWEEN),
            *(replace(run, lang=self._second.lang) for run in second),
        )


def only_in(lang: str, text: Rich) -> Rich:
    """One language's share of a text that may be in two."""
    return tuple(replace(run, lang="") for run in text if run.lang in ("", lang))


def _facts_in(words: Words, facts: Facts) -> dict[str, Value]:
    def own(value: Value) -> Value:
        if isinstance(value, Noun):
            forms = {label: only_in(words.lang, form) for label, form in value.forms.items()}
            return Noun(only_in(words.lang, value.bare), forms, value.grammar)
        return only_in(words.lang, value) if isinstance(value, tuple) else value

    return {name: own(value) for name, value in facts.items()}
