"""What users stored with the release 4ca53d7 opens whole. See tests/released/README.md."""

import re
import shutil
from pathlib import Path

import pikepdf
import pytest
from reading import MM, boxes, build, page_texts, render, text_of, write
from test_released_projects import LABEL, RELEASED, colors_in, labels_in, missing, paragraphs, read

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

STORED = RELEASED / "4ca53d7"
ITS_PARTS = (
    "cover,rules,walkthrough,puzzles,tournament,board,tiles,pocket,score-pad,reference,cards,calibration"
)


@pytest.fixture
def open_project(tmp_path):
    """Work in a copy of one of the stored projects."""
    return lambda name: shutil.copytree(STORED / name, tmp_path, dirs_exist_ok=True)


def shows_color(pdf, color, pages):
    """Whether a picture of this colour is on one of these pages."""
    wanted = tuple(bytes.fromhex(color[1:]))
    for page in pages:
        for count, found in render(pdf, page, dpi=30).getcolors(100_000):
            if count > 50 and all(abs(one - other) < 8 for one, other in zip(found, wanted, strict=True)):
                return True
    return False


# A full copy of the templates


@pytest.mark.slow
def test_full_copy_prints_its_own_edits_and_its_own_rules_in_every_part(open_project):
    open_project("full")
    pdf = build(only=ITS_PARTS)
    assert "#1f5133" in colors_in(pdf)
    assert missing(["The loser sets the table.", "All together", "For Mia", "Ben"], pdf) == []
    rules = [words for path in Path("templates/rules").iterdir() for words in paragraphs(path)]
    assert len(rules) > 60 and missing(rules, pdf) == []


@pytest.mark.parametrize("theme", ["ink-saver", "large-print", "playful"])
def test_full_copy_builds_in_each_of_its_themes(open_project, theme):
    open_project("full")
    assert (
        missing(
            ["The loser sets the table.", "All together"], build(theme=theme, game="royal", with_="score-pad")
        )
        == []
    )


def test_full_copy_is_still_printed_translated(open_project):
    open_project("full")
    write(
        "templates/rules/royal.md", read("templates/rules/royal.md").replace("The loser sets the table.", "")
    )
    write("templates/messages.toml", read("templates/messages.toml").replace("All together", "Total"))
    english = [words for path in Path("templates/rules").iterdir() for words in paragraphs(path)]
    assert missing(english, build(lang="uk", only="rules,reference,pocket")) == english


def test_full_copy_counts_one_card_in_the_singular(open_project):
    open_project("full")
    text = text_of(build(game="royal", only="rules", rule="hand=12"))
    assert "Put your other card aside, face down. It is never drawn." in text


# Short files that extend the shipped ones

PARTS = sorted(path.name for path in (STORED / "short/templates/parts").iterdir())
FACES = "games = 'royal'\ncards.faces = 'faces'"
# Between them, a part's settings show each of its elements.
SETTINGS = {
    "_indices": [FACES],
    "board": ["", "paper = 'a5'"],
    "calibration": ["", "printer.duplex = 'manual'"],
    "cards": ["games = 'royal'\nprinter.duplex = 'fold'", "games = 'tricktactoe'\nprinter.duplex = 'manual'"],
    "cover": ["author = 'The Owl Club'\ndedication = 'For Mia'"],
    "pocket": ["", "paper = 'a5'"],
    "puzzles": ["games = 'royal'\npuzzles = { count = 1, level = 1 }\nrules.ace = 'low'"],
    "rules": ["dedication = 'For Mia'", "rules.ace = 'low'"],
    "tiles": ["", "tiles.x.art = 'text:★'", "tiles.x.art = 'text:★'\ntiles.shape = 'round'"],
    "walkthrough": ["games = 'royal'\nrules.ace = 'low'"],
}


def kits_of(file):
    part, _, game = file.removesuffix(".toml").partition(".")
    shutil.copytree(STORED / "cards/faces", "faces", dirs_exist_ok=True)
    for settings in SETTINGS.get(part, [""]):
        paper = "" if "paper" in settings else "paper = 'a4'\n"
        yield build(paper + settings, only="cards" if part == "_indices" else part, game=game or None)


@pytest.mark.slow
@pytest.mark.filterwarnings("default::UserWarning")  # the test's colours have poor contrast
@pytest.mark.parametrize("file", PARTS)
def test_each_released_element_can_still_be_edited_or_hidden_by_its_name(open_project, file):
    open_project("short")
    path = f"templates/parts/{file}"
    stored = read(path)
    found, whole = set(), []
    for pdf in kits_of(file):
        found |= labels_in(text_of(pdf)) | colors_in(pdf)
        whole.append(pdf.read_bytes())
    edits = re.findall(rf'(?m)^(\S+) = "({LABEL}|#\w+)', stored)
    assert edits and [key for key, value in edits if value not in found] == []
    for key in re.findall(r"(?m)^(\S+)\.hide = false", stored):
        write(path, stored.replace(f"{key}.hide = false", f"{key}.hide = true"))
        assert any(pdf.read_bytes() != was for pdf, was in zip(kits_of(file), whole, strict=True)), key


# Settings


@pytest.mark.parametrize("file", ["class.csv", "class.xlsx"])
def test_class_list_gives_the_same_pairs_and_one_group(open_project, file):
    open_project("class")
    pdf = build(players=file)
    texts = page_texts(pdf)
    pockets = [text for text in texts if "How to play" in text]
    pairs = [("Mia L.", "Ben"), ("Zoë", "Mia R."), ("Sam",)]
    assert len(pockets) == len(pairs)
    for text, pair in zip(pockets, pairs, strict=True):
        assert all(name in text for name in pair)
    assert any("Round 5" in text for text in texts)
    if file == "class.csv":
        assert "#800080" in colors_in(pdf) and shows_color(pdf, "#20a060", range(len(texts)))


def test_cards_keep_their_size_faces_and_back(open_project):
    open_project("cards")
    pdf = build()
    with pikepdf.open(pdf) as document:
        pages = range(len(document.pages))
    assert len(boxes(pdf, 0, 2.25 * 72 / MM, 3.5 * 72 / MM)) == 9
    assert [color for color in ("#2040a0", "#a08020", "#a02080") if not shows_color(pdf, color, pages)] == []


def test_folder_that_the_studio_saved_prints_every_choice(open_project):
    open_project("studio")
    pdf = build()
    assert pdf == Path("output/kit-de-letter.pdf")
    assert missing(["Für Oma", "Mia", "Ben", "★", "Alles zusammen", "Hausregeln"], pdf) == []
    assert "#008080" in colors_in(pdf)
    tiles = [at for at, text in enumerate(page_texts(pdf)) if "Plättchen" in text[:40]]
    assert sum(page_texts(pdf)[at].count("★") for at in tiles) >= 14  # two copies
    # The crop keeps only the picture's blue half.
    assert shows_color(pdf, "#1070e0", tiles) and not shows_color(pdf, "#e07010", tiles)
