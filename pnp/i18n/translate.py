"""Starting and updating a translator's PO file."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from pnp import unicode
from pnp.errors import Location, quoted
from pnp.i18n.catalogue import (
    Key,
    finished_forms,
    key_of,
    numbers_by_form,
    plural_count,
    plural_header,
    read_po,
)
from pnp.i18n.choices import counted_in
from pnp.i18n.languages import ENGLISH, catalogues, nearest, normal_tag, tag_for_name
from pnp.i18n.markup import placeholders
from pnp.i18n.messages import load_messages
from pnp.i18n.plurals import usual_plural_header
from pnp.i18n.retired import first_rules_keys, retired_catalogue
from pnp.i18n.words import Words
from pnp.inputs.paths import SHIPPED, user_path


class Source(NamedTuple):
    """One thing to translate."""

    note: str
    text: str  # the English as it is written, with its choices
    plural: str = ""
    earlier: tuple[Key, ...] = ()  # the entries under which older catalogues have it
    recheck: bool = False  # a translation of those needs renewing
    optional: bool = False
    in_rulebook: bool = False  # the rules or the example games may print it


class Updated(NamedTuple):
    path: Path  # where the catalogue belongs
    text: str
    to_do: int  # how many entries are empty or fuzzy
    for_rulebook: int  # how many of those the rulebook needs


FOR_RULEBOOK = "For the rulebook."
# How alike two paragraphs must be, from 0 to 1, for one's translation to be offered for the other.
ALIKE = 0.4
# gettext's check of placeholders would refuse a form or a choice. A translation needs neither for these.
_ALWAYS_PLAIN = {"games", "pages", "page", "first", "last", "where", "numbering", "squares", "suit"}
_BRACES = "python-brace-format"
# `msgfmt -c` asks for these. A translator's editor fills them in.
_WHO_AND_WHEN = {"PO-Revision-Date": "", "Last-Translator": "", "Language-Team": ""}
_ENCODING = {
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}
_HOW = "Keep each {placeholder}; ** marks bold. Start with the glossary, and keep to its words."


def share_translated(lang: str, project: Path, wanted: dict[Key, Source]) -> float:
    words = Words(lang, project)
    return sum(words.entry(key, source.earlier) is not None for key, source in wanted.items()) / len(wanted)


def template_catalogue(project: Path, wanted: dict[Key, Source]) -> str:
    """The POT file, from which a translation platform starts a language."""
    import polib

    po = polib.POFile(wrapwidth=0)
    po.header = _HOW
    po.metadata = {"Project-Id-Version": "pnp", **_WHO_AND_WHEN, "Language": "", **_ENCODING}
    _merge(po, [], [], wanted, project)
    return str(po)


def update_catalogue(given: str, project: Path, wanted: dict[Key, Source]) -> Updated:
    import polib

    tag = normal_tag(given) or tag_for_name(given, list(catalogues(project)))
    if tag is None or tag == "all":
        raise Location("pnp translate").error(
            f"{quoted(given)} is not a language tag.", "Write one such as nl or pt-PT."
        )
    known = catalogues(project)
    own = [path for path in known.get(tag, []) if SHIPPED not in path.parents]
    start = known.get(nearest(tag, list(known)) or "", [])
    old = read_po(start[-1]) if start else polib.POFile()
    po = polib.POFile(wrapwidth=0)
    po.header = old.header or f"pnp in {unicode.language_name(tag)}. {_HOW}"
    po.metadata = {"Project-Id-Version": "pnp", **_WHO_AND_WHEN, **old.metadata} | {
        "Language": tag.replace("-", "_"),
        **_ENCODING,
        # A neighbour's words are a good start, but Portugal does not count as Brazil does.
        "Plural-Forms": plural_header(old, tag) if tag in known else usual_plural_header(tag),
    }
    # What the project's file lacks, the shipped ones may have.
    retired = retired_catalogue(tag)
    inherited = [e for e in read_po(retired) if key_of(e) in wanted] if retired else []
    inherited += [entry for path in start[:-1] for entry in read_po(path) if not entry.obsolete]
    _merge(po, sorted(old, key=lambda entry: not entry.obsolete), inherited, wanted, project)
    to_do = [wanted[key_of(entry)] for entry in po if not entry.obsolete and not entry.translated()]
    path = own[-1] if own else user_path("locales", project) / f"{tag}.po"
    return Updated(path, str(po), len(to_do), sum(source.in_rulebook for source in to_do))


def _merge(po: Any, old: list[Any], inherited: list[Any], wanted: dict[Key, Source], project: Path) -> None:
    """Fills `po` with an entry for each text, and then with the work that no text has a use for."""
    meanings = load_messages(project).meanings
    header = po.metadata.get("Plural-Forms", "")
    own = {key_of(entry): entry for entry in old}
    by_key = {key_of(entry): entry for entry in inherited} | own
    stale = {key: entry for key, entry in by_key.items() if key not in wanted and _has_work(entry)}
    entries = {key: _entry_for(key, source, own, by_key, stale) for key, source in wanted.items()}
    for key, entry in entries.items():
        _describe(entry, wanted[key], meanings, header)
        po.append(entry)
    in_use = _still_printed(entries, wanted, own)
    for key, entry in sorted(stale.items(), key=lambda item: item[0] not in in_use):
        entry.obsolete = key not in in_use or not finished_forms(entry) or bool(entry.obsolete)
        if not entry.obsolete:
            entry.comment = "Older wording. It is printed until today's is translated."
        po.append(entry)
    # An entry both live and obsolete in the old file keeps its obsolete twin's work in a comment.
    for entry in old:
        kept = by_key[key_of(entry)]
        if kept is not entry and entry.msgstr not in ("", kept.msgstr):
            kept.tcomment = f"{kept.tcomment}\nAlso translated as: {entry.msgstr}".strip()


def _entry_for(
    key: Key, source: Source, own: dict[Key, Any], by_key: dict[Key, Any], stale: dict[Key, Any]
) -> Any:
    """The text's own entry; or else one that starts from the translation of its old or nearest wording."""
    import polib

    context, english = key
    if key in own:
        return own[key]
    earlier = [stale[one] for one in source.earlier if one in stale]
    if key in by_key and not any(key_of(entry) in own for entry in earlier):
        return by_key[key]
    entry = polib.POEntry(msgctxt=context or None, msgid=english)
    before = earlier[0] if earlier else _nearest(key, stale)
    if before is None:
        return entry
    entry.msgstr = before.msgstr
    entry.msgstr_plural = dict(before.msgstr_plural)
    entry.tcomment = before.tcomment
    has_same_shape = bool(before.msgid_plural) == bool(source.plural)
    has_same_facts = placeholders(before.msgid) == placeholders(english)
    if not (earlier and has_same_shape and has_same_facts) or source.recheck or before.fuzzy:
        entry.flags = ["fuzzy"]
        entry.previous_msgid = before.msgid
    return entry


def _nearest(key: Key, stale: dict[Key, Any]) -> Any:
    """A message's entry under other English, or the paragraph that has most in common with this one."""
    context, english = key
    words = _words_of(english)

    def likeness(entry: Any) -> float:
        theirs = _words_of(entry.msgid)
        return 2 * len(words & theirs) / (len(words) + len(theirs) or 1)

    best = max((entry for (other, _), entry in stale.items() if other == context), key=likeness, default=None)
    return best if best is not None and (context or likeness(best) >= ALIKE) else None


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.casefold())) - {"the", "and"}


def _still_printed(entries: dict[Key, Any], wanted: dict[Key, Source], own: dict[Key, Any]) -> set[Key]:
    """Older entries that stand in for unfinished ones, so that updating a catalogue brings no English."""
    unfinished = [key for key, entry in entries.items() if not finished_forms(entry)]
    keys = {earlier for key in unfinished for earlier in wanted[key].earlier}
    lacks_rules = any(not key[0] and not wanted[key].optional for key in unfinished)
    if lacks_rules and all(key in own and finished_forms(own[key]) for key in first_rules_keys()):
        keys |= first_rules_keys()
    return keys


def _describe(entry: Any, source: Source, meanings: dict[str, str], header: str) -> None:
    """Gives an entry today's notes, flags and plural."""
    names = sorted(placeholders(entry.msgid) | placeholders(source.plural))
    notes = [f"{FOR_RULEBOOK} {source.note}" if source.in_rulebook else source.note]
    notes += [f"{{{name}}}: {meanings.get(name, 'filled in when the kit is built')}" for name in names]
    if source.text != entry.msgid:
        notes.append(f"With its choices, the English is: {source.text}")
    if not source.plural:
        notes += _count_notes(entry.msgid, header)
    if source.optional:
        notes.append("Until this is translated, the kit does without it.")
    entry.comment = "\n".join(notes)
    entry.obsolete = False
    entry.msgid_plural = source.plural
    entry.flags = [flag for flag in entry.flags if flag != _BRACES]
    if names and _ALWAYS_PLAIN.issuperset(names):
        entry.flags.append(_BRACES)
    forms = entry.msgstr_plural
    last = forms[max(forms)] if forms else entry.msgstr
    if source.plural:
        entry.msgstr_plural = dict.fromkeys(range(plural_count(header) or 2), last) | forms
        entry.msgstr = ""
    else:
        entry.msgstr_plural = {}
        entry.msgstr = last


def _count_notes(english: str, header: str) -> list[str]:
    """How to write each counted word in this language. One that has a single form needs nothing."""
    numbers = numbers_by_form(header or usual_plural_header(ENGLISH))
    if len(numbers) == 1:
        return []
    forms = "|".join(f"word for {next(filter(None, some), 0)}" for some in numbers)
    return [
        f"{{{name}}} varies. Write what it counts as {{{name}|{forms}}}."
        for name in sorted(counted_in(english))
    ]


def _has_work(entry: Any) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()) or entry.tcomment)
