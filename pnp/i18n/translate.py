"""Starting and updating a translator's PO file."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from pnp import unicode
from pnp.errors import Location, quoted
from pnp.i18n.catalogue import Key, plural_count, plural_header, read_po
from pnp.i18n.languages import catalogues, nearest, normal_tag, tag_for_name
from pnp.i18n.markup import placeholders
from pnp.i18n.messages import load_messages
from pnp.i18n.words import Words
from pnp.inputs import SHIPPED, user_path


class Source(NamedTuple):
    """One thing to translate."""

    note: str
    plural: str = ""


def share_translated(lang: str, project: Path, wanted: dict[Key, Source]) -> float:
    entries = Words(lang, project).entries
    return sum(key in entries and bool(entries[key].forms) for key in wanted) / len(wanted)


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
    po.header = (
        old.header
        or f"pnp in {unicode.language_name(tag)}. Keep each {{placeholder}} as it is; ** marks bold."
    )
    po.metadata = {"Project-Id-Version": "pnp", **old.metadata} | {
        "Language": tag.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_header(old, tag),
    }
    # What the project's file lacks, the shipped one may have.
    inherited = [entry for path in start[:-1] for entry in read_po(path) if not entry.obsolete]
    _merge(po, sorted(old, key=lambda entry: not entry.obsolete), inherited, wanted, project)
    to_do = sum(not entry.obsolete and not entry.translated() for entry in po)
    return own[-1] if own else user_path("locales", project) / f"{tag}.po", str(po), to_do


def _merge(po: Any, old: list[Any], inherited: list[Any], wanted: dict[Key, Source], project: Path) -> None:
    import polib

    meanings = load_messages(project).meanings
    by_key = {(entry.msgctxt or "", entry.msgid): entry for entry in (*inherited, *old)}
    stale = {key: entry for key, entry in by_key.items() if key not in wanted and _has_work(entry)}
    forms = plural_count(po.metadata["Plural-Forms"]) or 2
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
        if names and "python-brace-format" not in entry.flags:
            entry.flags.append("python-brace-format")
        if source.plural:
            entry.msgstr_plural = dict.fromkeys(range(forms), entry.msgstr) | entry.msgstr_plural
        po.append(entry)
    for entry in stale.values():
        entry.obsolete = True
        po.append(entry)
    # An entry both live and obsolete in the old file keeps its obsolete twin's work in a comment.
    for entry in old:
        kept = by_key[entry.msgctxt or "", entry.msgid]
        if kept is not entry and entry.msgstr not in ("", kept.msgstr):
            kept.tcomment = f"{kept.tcomment}\nAlso translated as: {entry.msgstr}".strip()


def _has_work(entry: Any) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()) or entry.tcomment)
