"""Starting and updating a translator's PO file."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from pnp import unicode
from pnp.errors import Location, quoted
from pnp.i18n.catalogue import Key, plural_count, plural_header, read_po
from pnp.i18n.languages import catalogues, nearest, normal_tag, tag_for_name
from pnp.i18n.markup import placeholders
from pnp.i18n.messages import load_messages
from pnp.i18n.plurals import usual_plural_header
from pnp.i18n.retired import retired_catalogue
from pnp.i18n.words import Words
from pnp.inputs.paths import SHIPPED, user_path


class Source(NamedTuple):
    """One thing to translate."""

    note: str
    plural: str = ""
    was: tuple[str, ...] = ()  # its earlier English
    text: str = ""  # the English as it is written, with its choices
    optional: bool = False


# Cards and players. A translation may ask for one of their forms, which gettext's check would refuse.
_NOUNS = {"answer", "card", "covered", "equal", "first_player", "follower", "high", "lead", "leader", "low"}
_NOUNS |= {"o", "o_card", "player", "rival", "second_player", "winner", "x", "x_card"}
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
    return sum(words.entry(key, source.was) is not None for key, source in wanted.items()) / len(wanted)


def template_catalogue(project: Path, wanted: dict[Key, Source]) -> str:
    """The POT file, from which a translation platform starts a language."""
    import polib

    po = polib.POFile(wrapwidth=0)
    po.header, po.metadata = _HOW, {"Project-Id-Version": "pnp", **_WHO_AND_WHEN, "Language": "", **_ENCODING}
    _merge(po, [], [], wanted, project)
    return str(po)


def updated_catalogue(given: str, project: Path, wanted: dict[Key, Source]) -> tuple[Path, str, int]:
    """Where the catalogue belongs, its new text, and how many entries are still to do."""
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
    inherited = [e for e in read_po(retired) if ("", e.msgid) in wanted] if retired else []
    inherited += [entry for path in start[:-1] for entry in read_po(path) if not entry.obsolete]
    _merge(po, sorted(old, key=lambda entry: not entry.obsolete), inherited, wanted, project)
    to_do = sum(not entry.obsolete and not entry.translated() for entry in po)
    return own[-1] if own else user_path("locales", project) / f"{tag}.po", str(po), to_do


def _merge(po: Any, old: list[Any], inherited: list[Any], wanted: dict[Key, Source], project: Path) -> None:
    import polib

    messages = load_messages(project)
    meanings = messages.meanings
    by_key = {
        (entry.msgctxt or "", entry.msgid): entry for entry in (*inherited, *_reworded(old, wanted), *old)
    }
    stale = {key: entry for key, entry in by_key.items() if key not in wanted and _has_work(entry)}
    forms = plural_count(po.metadata.get("Plural-Forms", "")) or 2
    for (context, english), source in wanted.items():
        entry = by_key.get((context, english))
        if entry is None:
            entry = polib.POEntry(msgctxt=context or None, msgid=english)
            candidates = [text for other, text in stale if other == context]
            for close in get_close_matches(english, candidates, n=1, cutoff=0 if context else 0.6):
                before = stale[context, close]
                entry.msgstr, entry.msgstr_plural = before.msgstr, dict(before.msgstr_plural)
                entry.flags, entry.previous_msgid, entry.tcomment = ["fuzzy"], close, before.tcomment
        names = sorted(placeholders(english) | placeholders(source.plural))
        notes = [f"{{{name}}}: {meanings.get(name, 'filled in when the kit is built')}" for name in names]
        entry.comment, entry.obsolete, entry.msgid_plural = (
            "\n".join([source.note, *notes]),
            False,
            source.plural,
        )
        entry.flags = [flag for flag in entry.flags if flag != _BRACES]
        if names and not source.plural and _NOUNS.isdisjoint(names):
            entry.flags.append(_BRACES)
        if source.plural:
            last = entry.msgstr_plural[max(entry.msgstr_plural)] if entry.msgstr_plural else entry.msgstr
            entry.msgstr_plural = dict.fromkeys(range(forms), last) | entry.msgstr_plural
        po.append(entry)
    for entry in stale.values():
        entry.obsolete = True
        po.append(entry)
    # An entry both live and obsolete in the old file keeps its obsolete twin's work in a comment.
    for entry in old:
        kept = by_key[entry.msgctxt or "", entry.msgid]
        if kept is not entry and entry.msgstr not in ("", kept.msgstr):
            kept.tcomment = f"{kept.tcomment}\nAlso translated as: {entry.msgstr}".strip()


def _reworded(entries: list[Any], wanted: dict[Key, Source]) -> Iterator[Any]:
    """A translation of a text's earlier English still holds, unless the text now says more."""
    import polib

    now = {(context, was): english for (context, english), source in wanted.items() for was in source.was}
    for entry in entries:
        english = now.get((entry.msgctxt or "", entry.msgid))
        if english and entry.msgstr and not entry.obsolete:
            holds = placeholders(entry.msgid) == placeholders(english) and not entry.fuzzy
            yield polib.POEntry(
                msgctxt=entry.msgctxt,
                msgid=english,
                msgstr=entry.msgstr,
                flags=[] if holds else ["fuzzy"],
            )


def _has_work(entry: Any) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()) or entry.tcomment)
