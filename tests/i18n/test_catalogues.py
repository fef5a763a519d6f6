"""The shipped translations: complete, current, and true to their own glossaries."""

import gettext
import re
import subprocess
import unicodedata
from pathlib import Path

import polib
import pytest
from reading import LANGUAGES, ROOT, needs

from pnp.i18n.choices import GRAMMARS, choices_in
from pnp.i18n.translate import template_catalogue
from pnp.i18n.words import Words
from pnp.project.texts import texts_to_translate
from pnp.rulebook.narrator import Narrator
from pnp.studio.words import LOCALES, messages

TRANSLATED = LANGUAGES[1:]
# How each term is written in the English.
TERMS = {
    "trick": r"tricks?",
    "lead": r"leads?|led|leader",
    "hand": r"(?<!change )hands?",
    "round": r"rounds?",
    "line": r"lines?",
    "space": r"spaces?",
    "square": r"squares?",
    "capture": r"captur\w+",
    "cover": r"cover\w*",
}
# Here a line is cut along, a cover is a book's, and a round is a tournament's.
OTHER_SENSES = (
    "box.",
    "sheet.",
    "part.",
    "calibration.",
    "contents.",
    "tournament.",
    "glossary.",
    "overview.title",
)


def catalogue(lang):
    return polib.pofile(ROOT / f"templates/locales/{lang}.po")


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def plain(text):
    text = re.sub(r"\{\w+\|([^}]*)\}", r"\1", text)  # the words of a choice count
    bare = re.sub(r"\{[^}]*\}|[*\u00ad\u200b\u2060]", "", text)
    return unicodedata.normalize("NFC", bare.replace("İ", "i").casefold())


@pytest.mark.parametrize("lang", TRANSLATED)
def test_shipped_catalogue_is_complete_current_and_says_who_wrote_it(run, lang):
    po = catalogue(lang)
    assert [e.msgid for e in po if not e.translated()] == []
    assert "model-written" in po.header
    assert [text for entry in po for text in forms(entry) if text.count("**") % 2] == []
    keys = re.findall(r"offset\w+|pnp\.toml|printer", po.find("calibration.set", by="msgctxt").msgstr)
    assert set(keys) == {"pnp.toml", "printer", "offset_right", "offset_down"}
    run("translate", lang)
    assert Path(f"locales/{lang}.po").read_bytes() == Path(po.fpath).read_bytes(), "run: make locales"


@pytest.mark.parametrize("lang", TRANSLATED)
def test_language_keeps_to_its_own_terms(lang):
    po, strays, checked = catalogue(lang), [], 0
    entries = [entry for entry in po if not (entry.msgctxt or "").startswith(OTHER_SENSES)]
    for term, english in TERMS.items():
        own = po.find(term, msgctxt=f"glossary.{term}").msgstr
        stems = [plain(stem.strip()) for stem in re.split("[,،、，]", own)]
        assert all(stems) and len(stems) <= 6, f"{term}: {own}"
        for entry in (e for e in entries if re.search(rf"\b({english})\b", plain(e.msgid))):
            checked += 1
            strays += [
                (term, text) for text in forms(entry) if not any(stem in plain(text) for stem in stems)
            ]
    assert checked > 100
    assert not strays, "\n".join(f"no word for {term} in: {text}" for term, text in strays)


# The values that the house rules allow. Any other count may be anything from 1.
VALUES = {"rounds": range(1, 10), "hand": range(4, 14), "deck": (36, 72), "rest": range(1, 9)}
THINGS = "cards|rounds|decks|tricks|turns|moves|points|games|players|minutes|pages|sheets|puzzles"
# In these, a counted word stays the same after any number.
SAME_AFTER_ANY_NUMBER = {"bn", "fa", "tr"}


@pytest.mark.parametrize("lang", sorted(set(TRANSLATED) - SAME_AFTER_ANY_NUMBER))
def test_counted_word_has_a_form_for_every_value(lang):
    """Where a language's word truly needs only one, its translator says so with {rounds|#}."""
    po = catalogue(lang)
    plural = gettext.c2py(po.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";"))
    lacking, checked = [], 0
    for entry in po.translated_entries():
        for name in re.findall(rf"\{{(\w+)\}}\** (?:new |more |other )?\**(?:{THINGS})\b", entry.msgid):
            checked += 1
            varies = len({plural(value) for value in VALUES.get(name, range(1, 30))}) > 1
            if varies and name != "ranks" and not entry.msgid_plural and f"{{{name}|" not in entry.msgstr:
                lacking.append(f"{{{name}}} in: {entry.msgstr}")
    assert checked > 8
    assert not lacking, "\n".join(lacking)


@pytest.mark.parametrize(
    "lang", ["ar", "de", "el", "es", "fa", "fr", "he", "hi", "it", "nl", "pl", "pt-BR", "ru", "uk"]
)
def test_verbs_agree_with_a_plural_name(lang):
    """A sentence may be put so that it needs no choice, but not most of them."""
    entries = [entry for entry in catalogue(lang) if re.search(r"\|plural:", " ".join(entry.comment.split()))]
    lacking = [entry.msgstr for entry in entries if not any("plural" in text for text in forms(entry))]
    assert len(entries) > 40, "run: make locales"
    assert len(lacking) < len(entries) / 2, "\n".join(lacking)


# Such as Ο/Η, er/sie, gewonnen/e and venu(e). A Korean particle is written so, but only one is printed.
# The Dutch t/m means "up to".
ALTERNATIVES = re.compile(r"[^\W\d][\u0300-\u0dff]?/[^\W\d]|[^\W\d가-힣]\([^\W\d가-힣]{1,3}\)")


@pytest.mark.parametrize("lang", TRANSLATED)
def test_no_translation_prints_alternatives_for_the_reader_to_choose_from(lang):
    entries = [entry for entry in catalogue(lang) if not ALTERNATIVES.search(entry.msgid)]
    texts = [text.replace("*", "").replace("t/m", "") for entry in entries for text in forms(entry)]
    assert [text for text in texts if ALTERNATIVES.search(text)] == []


@pytest.mark.parametrize("lang", TRANSLATED)
def test_forms_and_choices_ask_only_for_what_exists(lang):
    """A build would notice only on the pages that it prints."""
    words = Words(lang, Path())
    forms_of_nouns = set(re.findall(r"\|\s*([\w-]+)\s*:", " ".join(e.msgstr for e in catalogue(lang))))
    for entry in catalogue(lang).translated_entries():
        for text in forms(entry):
            asked = set(re.findall(r"\{\w+:([\w-]+)\}", text))
            assert asked <= {"name", *forms_of_nouns} - set(GRAMMARS), text
            for choice in choices_in(text):
                assert not (choice.is_count and choice.labelled.keys() & set(GRAMMARS)), text
    for grammar in ("", *GRAMMARS):
        name = Narrator(words, {"X": "Mia"}, grammars={"X": grammar}).name("X")
        assert all("Mia" in "".join(run.text for run in form) for form in name.forms.values())


@pytest.mark.parametrize("lang", TRANSLATED)
def test_studio_is_translated_whole(lang):
    po = polib.pofile(LOCALES / f"{lang}.po")
    assert "model-written" in po.header
    assert {entry.msgctxt: entry.msgid for entry in po.translated_entries()} == {
        key: message.text for key, message in messages().items()
    }
    for entry in po:
        assert sorted(re.findall(r"\{\w+\}", entry.msgstr)) == sorted(re.findall(r"\{\w+\}", entry.msgid))


@pytest.mark.parametrize("lang", TRANSLATED)
def test_gettext_has_nothing_to_say_of_a_catalogue(lang):
    retired = ROOT.glob(f"templates/locales/retired/{lang}.po")
    for path in (ROOT / f"templates/locales/{lang}.po", LOCALES / f"{lang}.po", *retired):
        done = subprocess.run([needs("msgfmt"), "-c", "-o", "out.mo", path], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")


def test_pot_file_is_current_and_has_none_of_the_studios_words():
    shipped = (ROOT / "templates/locales/pnp.pot").read_text(encoding="utf-8")
    assert shipped == template_catalogue(Path(), texts_to_translate(Path())), "run: make locales"
    assert "Download PDF" not in shipped
    assert [entry.msgctxt for entry in polib.pofile(LOCALES / "studio.pot")] == list(messages())
