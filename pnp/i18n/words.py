"""Everything printed, in one language: whole sentences with their placeholders filled."""

from collections.abc import Mapping
from pathlib import Path

from pnp import unicode
from pnp.errors import Location, Problem
from pnp.i18n.catalogue import Entry, Key, load_catalogue
from pnp.i18n.languages import ENGLISH, catalogues
from pnp.i18n.markup import PLACEHOLDER, Rich, Run, check_placeholders, placeholders, plain, slots
from pnp.i18n.messages import load_messages
from pnp.inputs import shown

Value = str | int | Rich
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
        for path in self.files:
            self.entries |= load_catalogue(path, lang)
        self.missing: set[Key] = set()

    def _translated(self, key: Key, count: int | None = None) -> str | None:
        entry = self.entries.get(key)
        if entry and entry.forms:
            return entry.forms[0 if count is None else min(entry.plural(count), len(entry.forms) - 1)]
        if self.lang != ENGLISH and is_translatable(key[1]):
            self.missing.add(key)
        return None

    def say(self, key: str, /, **facts: Value) -> Rich:
        """A message. `count` chooses its plural form."""
        message = self.messages[key]
        count = int(str(facts["count"])) if message.plural else None
        english = message.plural if count not in (None, 1) else message.text
        return self._fill(self._translated((key, message.text), count), english, facts, message.location)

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
        return self._fill(self._translated(("", english)), english, known, location)

    def _fill(self, translation: str | None, english: str, facts: Facts, location: Location) -> Rich:
        text = translation or english
        runs: list[Run] = []
        for run, name in slots(text):
            value = run.text if name is None else facts.get(name)
            if value is None:
                check_placeholders(text, facts, location)
            elif isinstance(value, tuple):
                runs += [
                    Run(r.text, r.bold or run.bold, r.italic or run.italic, r.player, r.link or run.link)
                    for r in value
                ]
            else:
                runs.append(Run(str(value), run.bold, run.italic, link=run.link))
        if translation is None and self.rtl and is_translatable(english):
            runs = [Run("\u2066"), *runs, Run("\u2069")]
        return _joined(runs)

    def sentences(self, sentences: list[Rich]) -> Rich:
        gap = _SENTENCE_GAPS.get(unicode.likely(self.lang)[1], " ")
        return _joined([run for sentence in sentences for run in (Run(gap), *sentence)][1:])

    def listed(self, items: list[str]) -> str:
        return unicode.join_list(self.lang, items)

    def warnings(self) -> list[Problem]:
        if not self.missing:
            return []
        count = "1 entry is" if len(self.missing) == 1 else f"{len(self.missing)} entries are"
        cause = f"{count} untranslated or fuzzy, and printed in English."
        return [
            Location(shown(self.files[-1])).problem(
                cause, f"Run `pnp translate {self.lang}` and fill them in."
            )
        ]


def _joined(runs: list[Run]) -> Rich:
    """Neighbours of one style become one run, which is shaped as one."""
    joined: list[Run] = []
    for run in runs:
        if joined and joined[-1][1:] == run[1:]:
            joined[-1] = Run(joined[-1].text + run.text, *run[1:])
        elif run.text:
            joined.append(run)
    return tuple(joined)
