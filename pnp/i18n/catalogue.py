"""Reading a PO file, as editors really save them."""

import codecs
import re
from collections.abc import Callable, Container
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from pnp.cache import cached_on_disk
from pnp.errors import Location, Problem, quoted
from pnp.i18n.choices import choices_in, chosen
from pnp.i18n.markup import check_placeholders, has_open_bold, open_bold, placeholders
from pnp.i18n.plurals import usual_plural_header
from pnp.inputs.decoding import checked_text, decode
from pnp.inputs.paths import shown
from pnp.inputs.reading import read_bytes

MAX_TEXT = 5000  # characters in one translation
MAX_RECENT = 16  # catalogues kept in memory

Key = tuple[str, str]  # a message's key (or "" for a paragraph), and its English
Found = tuple[int, tuple[str, ...], bool]  # an entry's line, its forms, and whether it is half done
Checked = tuple[str, dict[Key, Found]]  # the plural rule, and the entries


class Entry(Struct, frozen=True):
    forms: tuple[str, ...]  # empty if untranslated or fuzzy
    plural: Callable[[int], int]
    line: int
    is_half_done: bool = False  # some of its plural forms are filled in, and some are empty


_recent: dict[tuple[bytes, str], dict[Key, Entry]] = {}  # by a file's bytes and its language


def read_po(path: Path) -> Any:
    return parse_po(read_bytes(path), shown(path))


def translates_pnp(path: Path, wanted: Container[Key]) -> bool:
    """Whether `pnp translate` started this file, or most of its entries are ours."""
    po = read_po(path)
    ours = sum(key_of(entry) in wanted for entry in po)
    return po.metadata.get("Project-Id-Version") == "pnp" or 2 * ours >= len(po)


def parse_po(data: bytes, source: str) -> Any:
    import polib

    text = decode(data, source, _charset(data, source))
    _check_quotes(text, source)
    try:
        # polib takes a single line for a file's name, and ends lines at more than "\n".
        return polib.pofile(
            re.sub("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", " ", text) + "\n\n", encoding="utf-8"
        )
    except (OSError, ValueError, LookupError) as broken:
        line = re.search(r"line (\d+)", str(broken))
        raise Location(source, f"line {line[1]}" if line else "").error(
            "not a valid PO file.", 'Each entry is a msgid "..." line and then a msgstr "..." line.'
        ) from None


def _charset(data: bytes, source: str) -> str:
    """The charset that the header declares. A file in UTF-16 shows no header here, and needs none."""
    declared = re.search(rb'(?im)^"Content-Type:[^"]*charset= *([\w.:-]+)', data.replace(b"\r", b"\n"))
    if not declared or declared[1].upper() == b"CHARSET":
        return "utf-8"
    name = declared[1].decode()
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise Location(source).error(f"unknown charset {quoted(name)}.", "Save the file as UTF-8.") from None
    # An editor may save as UTF-8 and leave the header. Legacy text is almost never valid UTF-8.
    is_utf8 = data.decode("utf-8", "ignore").encode() == data
    return "utf-8" if is_utf8 else codecs.lookup(name).name


def _check_quotes(text: str, source: str) -> None:
    """polib would cut the ends off a line that lacks its quotes."""
    shape = re.compile(r'(?:(?:msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])\s+)?"(?:[^"\\]|\\.)*"')
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and line[0] != "#" and not shape.fullmatch(line):
            fix = 'Write msgstr "text" in straight quotes, with \\" for a quote inside it.'
            raise Location(source, f"line {number}").error("not a valid line of a PO file.", fix)


def load_catalogue(path: Path, lang: str) -> dict[Key, Entry]:
    return read_catalogue(read_bytes(path), shown(path), lang)


def bold_problems(path: Path, entries: dict[Key, Entry]) -> list[Problem]:
    lines = [entry.line for entry in entries.values() if any(map(has_open_bold, entry.forms))]
    return [open_bold(Location(shown(path), f"line {line}")) for line in lines]


def read_catalogue(data: bytes, source: str, lang: str) -> dict[Key, Entry]:
    if (data, lang) not in _recent:
        header, found = cached_on_disk(f"entries {lang}", data, Checked, lambda: _checked(data, source, lang))
        plural = plural_rule(header, source)
        entries = {key: Entry(forms, plural, line, half) for key, (line, forms, half) in found.items()}
        remember(data, lang, entries)
    return _recent[data, lang]


def remember(data: bytes, lang: str, entries: dict[Key, Entry]) -> None:
    """Saves the next reader of these bytes from parsing them."""
    _recent[data, lang] = entries
    for oldest in list(_recent)[:-MAX_RECENT]:
        _recent.pop(oldest, None)


def _checked(data: bytes, source: str, lang: str) -> Checked:
    po = parse_po(data, source)
    header = plural_header(po, lang)
    plural_rule(header, source)
    lines = decode(data, source, _charset(data, source)).split("\n")
    found: dict[Key, Found] = {}
    for entry in po:
        if entry.obsolete:
            continue
        later = range(max(entry.linenum, 1), len(lines) + 1)
        line = next((n for n in later if lines[n - 1].lstrip().startswith("msgstr")), entry.linenum)
        location = Location(source, f"line {line}")
        if key_of(entry) in found:
            raise location.error(f"{quoted(entry.msgid)} is translated twice.", "Remove one of the entries.")
        filled = [bool(form.strip()) for form in forms_of(entry)]
        found[key_of(entry)] = line, checked_forms(entry, header, location), any(filled) and not all(filled)
    return header, found


def key_of(entry: Any) -> Key:
    return entry.msgctxt or "", entry.msgid


def forms_of(entry: Any) -> list[str]:
    return [entry.msgstr_plural[at] for at in sorted(entry.msgstr_plural)] or [entry.msgstr]


def finished_forms(entry: Any) -> tuple[str, ...]:
    """Empty if the entry is untranslated or fuzzy."""
    forms = tuple(form.replace("\r\n", "\n").replace("\r", "\n") for form in forms_of(entry))
    return () if entry.fuzzy or not all(form.strip() for form in forms) else forms


def checked_forms(entry: Any, header: str, location: Location) -> tuple[str, ...]:
    forms = finished_forms(entry)
    count = plural_count(header)
    if forms and entry.msgid_plural and len(forms) < count:
        raise location.error(f"this language has {count} plural forms.", f"Add msgstr[{len(forms)}].")
    for form in forms:
        _check_form(form, entry, location)
        _check_counts(form, header, location)
    return forms


def _check_form(form: str, entry: Any, location: Location) -> None:
    if len(form) > MAX_TEXT:
        raise location.error(f"this translation is over {MAX_TEXT:,} characters long.", "Shorten it.")
    checked_text(form, location)
    english = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    check_placeholders(form, english, location)
    # A plural form may spell its number out, as in "both cards". A name must always be printed.
    printed = placeholders(chosen(form, lambda choice: "#" if choice.is_count else ""))
    for name in sorted(english - printed - {"count"}):
        raise location.error(
            f"the placeholder {{{name}}} is missing.", "Put it in, exactly as the English has it."
        )


def _check_counts(form: str, header: str, location: Location) -> None:
    for choice in choices_in(form):
        needed = len(numbers_by_form(header))
        if len(choice.forms) > 1 and not needed <= len(choice.forms) <= plural_count(header):
            raise location.error(
                f"the choice for {{{choice.subject}}} has {len(choice.forms)} forms without a label, "
                f"and this language's plural rule has {needed}.",
                "For a number, write one for each plural form. For a name, label all but the first.",
            )


@lru_cache(maxsize=32)
def numbers_by_form(header: str) -> list[list[int]]:
    """The first few numbers that take each plural form. A last form that is only for millions is left off."""
    rule = plural_rule(header, "")
    forms = [rule(number) for number in range(120)]
    return [[n for n, own in enumerate(forms) if own == form][:4] for form in range(max(forms) + 1)]


def plural_header(po: Any, lang: str) -> str:
    """The file's own Plural-Forms, or else the language's usual one."""
    header = next((value for name, value in po.metadata.items() if name.lower() == "plural-forms"), "")
    return str(header) if header and "INTEGER" not in header else usual_plural_header(lang)


def plural_count(header: str) -> int:
    found = re.search(r"nplurals\s*=\s*([1-9])\s*;", header)
    return int(found[1]) if found else 0


def plural_rule(header: str, source: str) -> Callable[[int], int]:
    from gettext import c2py

    count = plural_count(header)
    expression = re.search(r"\bplural\s*=\s*([^;]+)", header)
    try:
        # c2py accepts only arithmetic on n, so a catalogue runs no code.
        rule = c2py(expression[1] if expression else "")
        if all(0 <= rule(number) < count for number in range(120)):
            return rule
    except (ValueError, ArithmeticError, SyntaxError):
        pass
    raise Location(source, "Plural-Forms").error(
        f"{quoted(header)} is not a working plural rule.", "Delete that line to get the language's usual one."
    )
