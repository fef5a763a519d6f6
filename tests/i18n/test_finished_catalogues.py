"""A catalogue that was complete at a release stays so. The stored ones have no Latin letters."""

import re
import shutil
from string import ascii_letters

import pikepdf
import polib
import pytest
from reading import ROOT, build, descriptions, squeezed, text_of, write

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RELEASED = ROOT / "tests" / "released"
ITS_PARTS = (
    "cover,rules,walkthrough,puzzles,tournament,board,tiles,pocket,score-pad,reference,cards,calibration"
)


def english_in(pdf):
    with pikepdf.open(pdf) as document, document.open_outline() as outline:
        titles = [str(document.docinfo.Title), *(item.title for item in outline.root)]
    return re.findall("[A-Za-z]{2,}", " ".join([text_of(pdf), *descriptions(pdf), *titles]))


@pytest.mark.parametrize(
    "settings",
    [
        "",
        f"parts = '{ITS_PARTS}'",
        "games = 'royal'\nparts = 'cover, rules, walkthrough, board, cards'\nbooklet = true\nseed = 2",
        "games = 'tricktactoe'\nparts = 'rules, calibration, board'\nprinter.duplex = 'manual'\npaper = 'a5'",
        "rules = { own_space = false, ace = 'low', draw = true }\nparts = 'rules, walkthrough, reference'",
        "players = 'class.txt'\nparts = 'rules, pocket, tournament'",
    ],
    ids=["standard", "every part", "royal", "tricktactoe", "house rules", "class"],
)
def test_catalogue_that_was_complete_at_4ca53d7_prints_no_english(settings):
    shutil.copytree(RELEASED / "4ca53d7/translated/locales", "locales")
    write("class.txt", "Мила\nБоян\nЗоя\nИво\nЯна\n")
    assert english_in(build(settings, lang="bg")) == []


def test_updating_a_catalogue_of_4ca53d7_brings_no_english(run):
    shutil.copytree(RELEASED / "4ca53d7/translated/locales", "locales")
    before = build(lang="bg").read_bytes()
    run("translate", "bg")
    assert build(lang="bg").read_bytes() == before


def cyrillic(english):
    """As the stored catalogues were made."""
    letters = "абцдефгхийклмнопщрстувшжъз"
    return english.translate(str.maketrans(ascii_letters, letters + letters.upper()))


@pytest.fixture
def _first_catalogue():
    shutil.copytree(RELEASED / "translated/locales", "locales")


@pytest.mark.usefixtures("_first_catalogue")
@pytest.mark.parametrize("updated", [False, True])
def test_catalogue_that_was_complete_at_9582920_prints_its_rules_and_says_how_to_catch_up(run, updated):
    if updated:
        run("translate", "bg")
    result = run("build", "--lang", "bg", "--only", "rules,reference,score-pad,board", "--rule", "ace=low")
    pdf = result.stdout.strip()
    assert re.findall("[A-Za-z]{2,}", text_of(pdf)) == []
    assert squeezed(cyrillic("Win tricks to place your tiles.")) in squeezed(text_of(pdf))
    assert re.search(r"note: locales.bg\.po: .*`pnp translate bg`", result.stderr)


@pytest.mark.usefixtures("_first_catalogue")
def test_first_rules_give_way_under_a_house_rule_that_they_would_contradict(run):
    result = run(
        "build", "--lang", "bg", "--only", "rules", "--game", "royal", "--rule", "equal_covers=false"
    )
    text = squeezed(text_of(result.stdout.strip()))
    assert squeezed(cyrillic("equal or lower rank")) not in text
    assert squeezed("card of lower rank") in text


@pytest.mark.usefixtures("_first_catalogue")
def test_table_writes_an_ace_as_its_old_key_says(run):
    result = run("build", "--lang", "bg", "--only", "walkthrough", "--game", "tricktactoe")
    text = text_of(result.stdout.strip())
    assert cyrillic("an Ace is written 1") in text
    hands = " ".join(re.findall(rf"{cyrillic('Hand')}:((?: \w\b)+)", text)).split()
    assert "1" in hands and cyrillic("A") not in hands


@pytest.mark.usefixtures("_first_catalogue")
def test_catching_up_shows_the_old_wording_beside_the_new(run):
    run("translate", "bg")
    entry = polib.pofile("locales/bg.po").find("After you play a card, draw one if your pile has any left.")
    assert entry.fuzzy and entry.previous_msgid == "Then draw one card, for as long as your pile lasts."
    assert entry.msgstr == cyrillic(entry.previous_msgid)


def test_full_copy_of_the_first_templates_calls_a_player_by_one_name():
    shutil.copytree(RELEASED / "full/templates", "templates")
    text = text_of(build(game="royal", only="rules,score-pad"))
    assert "Hearts starts" in text and "Hearts covers" in text
    assert not re.search(r"\b[XO]\b", text)


def test_old_counted_words_are_reported_only_where_the_number_takes_another_form(run):
    shutil.copytree(RELEASED / "4ca53d7/translated/locales", "locales")
    reference = ("build", "--lang", "bg", "--only", "reference", "--game", "tricktactoe", "--rule")
    assert "standard numbers" not in run(*reference, "rounds=4").stderr
    assert re.search(
        r'standard numbers.*"The game lasts {rounds}.*\(line \d+\)', run(*reference, "rounds=1").stderr
    )


def test_entries_marked_for_the_rulebook_come_first_and_finish_it(run):
    said = run("translate", "bg").stderr
    po = polib.pofile("locales/bg.po")
    marked = [entry for entry in po if entry.comment.startswith("For the rulebook.")]
    assert f"The rulebook needs {len(marked)} of them" in said
    assert marked == po[: len(marked)] and len(marked) < len(po) - 50
    for entry in marked:
        text = re.sub(
            r"\{[^}]*\}|\w", lambda found: found[0] if "{" in found[0] else cyrillic(found[0]), entry.msgid
        )
        entry.msgstr = text
        entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, text)
    po.save()
    for settings in ("", "rules = { rounds = 2, draw = true, equal_covers = false }\nbooklet = true"):
        write("pnp.toml", settings)
        result = run("build", "--lang", "bg", "--only", "rules,walkthrough")
        assert "bg.po" not in result.stderr and english_in(result.stdout.strip()) == []
