"""What users stored with pnp 0.1.0 opens whole. See tests/released/README.md.

These tests look for the user's own edits and texts, so they hold however the shipped kit changes.
"""

import json
import re
import shutil
from pathlib import Path

import pikepdf
import polib
import pytest
from drawings import read_pages, read_tags
from reading import MM, ROOT, build, descriptions, page_texts, squeezed, text_of, write
from seeing import diagram_in

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::UserWarning")]

RELEASED = ROOT / "tests" / "released"
LANGUAGES = [
    "ar",
    "de",
    "el",
    "es",
    "fr",
    "he",
    "hi",
    "it",
    "ja",
    "ko",
    "pl",
    "pt-BR",
    "ru",
    "th",
    "tr",
    "zh-Hans",
]
LABEL = r"E\d+e"


@pytest.fixture
def open_project(tmp_path, monkeypatch):
    """Work in a copy of one of the stored projects."""

    def copy(name):
        for folder in (name, "records"):
            shutil.copytree(RELEASED / folder, tmp_path / folder)
        monkeypatch.chdir(tmp_path / name)

    return copy


def read(path):
    return Path(path).read_text(encoding="utf-8")


def colors_in(pdf):
    return {color for page in read_pages(pdf) for ink in page for color in (ink.fill, ink.stroke)}


def labels_in(text):
    return set(re.findall(LABEL, squeezed(text)))


def missing(texts, pdf):
    printed = squeezed(text_of(pdf))
    return [text for text in texts if squeezed(text) not in printed]


def paragraphs(path):
    """The wording of a rules file that is printed under any house rule, cut at placeholders and markup."""
    lines = re.sub(r"(?s)<!--.*?-->", "", read(path)).splitlines()
    plain = [re.sub(r"^[#>\d. -]+|^!\[|\]\(.*\)$", "", line) for line in lines if not line.startswith("[if")]
    return [
        words
        for line in plain
        for words in re.split(r"\{[\w:]+\}|</?small>", line.replace("*", ""))
        if len(words) > 20
    ]


# A full copy of the templates


def test_full_copy_prints_its_own_edits_and_its_own_rules(open_project):
    open_project("full")
    pdf = build()
    assert pdf == Path("output/kit-en-letter.pdf")
    assert {"#1f5133", "#4a2c17", "#008080"} <= colors_in(pdf)
    assert (
        missing(
            ["The loser sets the table.", "7 8 9 All together", "Ben covers the 2♥ with the 3♠", "Mia"], pdf
        )
        == []
    )
    rules = [words for path in Path("templates/rules").iterdir() for words in paragraphs(path)]
    assert len(rules) > 40 and missing(rules, pdf) == []


@pytest.mark.filterwarnings("ignore:.*royal has no tiles")
@pytest.mark.parametrize("theme", ["classic", "ink-saver", "large-print", "playful"])
def test_full_copy_builds_every_part_in_each_of_its_themes(open_project, theme):
    open_project("full")
    pdf = build(with_="cards,calibration", game="royal", theme=theme)
    assert missing(["The loser sets the table.", "Playing cards", "Two-sided printing test"], pdf) == []


def undo_rewording():
    for name, edit, original in (
        ("templates/rules/royal.md", "The loser sets the table.", ""),
        ("templates/messages.toml", "All together", "Total"),
    ):
        write(name, read(name).replace(edit, original))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_released_english_is_printed_translated_with_no_warning(open_project, lang):
    open_project("full")
    undo_rewording()
    english = [words for path in Path("templates/rules").iterdir() for words in paragraphs(path)]
    assert missing(english, build(lang=lang)) == english


def test_released_english_that_a_kit_seldom_prints_is_translated_too(open_project, run):
    open_project("full")
    undo_rewording()
    shares = dict(re.findall(r"(?m)^ +(\S+) +(\d+)%", run("list").stdout))
    assert {lang: shares[lang] for lang in LANGUAGES} == dict.fromkeys(LANGUAGES, "100")


# A translator's catalogue


def test_partly_filled_catalogue_is_printed_but_for_its_fuzzy_entry(open_project):
    open_project("full")
    with pytest.warns(UserWarning, match="nl"):
        pdf = build(lang="nl")
    dutch = ["Wat je nodig hebt", "Wie na 6 rondes", "Zet 2", "Ben bedekt 2♥ met 3♠.", "de 5 overige kaarten"]
    assert missing([*dutch, "De verliezer dekt de tafel.", "Alles samen", "Zegevieren"], pdf) == [
        "Zegevieren"
    ]


def work_in(path):
    """Each translation with the English that it is of, and each of the translator's notes."""
    entries = polib.pofile(str(path))
    forms = {(e.msgid, form) for e in entries for form in (e.msgstr, *e.msgstr_plural.values()) if form}
    return forms | {("note", entry.tcomment) for entry in entries if entry.tcomment}


@pytest.mark.parametrize("templates", ["the released ones", "today's"])
def test_updating_the_catalogue_loses_no_work(open_project, run, templates):
    open_project("full")
    if templates == "today's":
        shutil.rmtree("templates")
    work = work_in("locales/nl.po")
    for _ in range(2):
        assert run("translate", "nl").exit_code == 0
        assert len(work) > 15 and work - work_in("locales/nl.po") == set()


def test_updating_the_catalogue_of_a_full_copy_leaves_finished_entries_finished(open_project, run):
    def finished():
        return {entry.msgctxt or entry.msgid for entry in polib.pofile("locales/nl.po").translated_entries()}

    open_project("full")
    before = finished()
    assert run("translate", "nl").exit_code == 0 and finished() >= before and len(before) > 10


# Short files that extend the shipped ones

PARTS = sorted(path.name for path in (RELEASED / "short/templates/parts").glob("[!_]*"))
PARTS.remove("swatches.toml")
# Between them, a part's settings show each of its elements.
SETTINGS = {
    "board": ["", "paper = 'a5'"],
    "cards": ["games = 'royal'\nprinter.duplex = 'fold'", "games = 'tricktactoe'"],
    "tiles": ["", "tiles.x.art = 'text:★'", "tiles.x.art = 'text:★'\ntiles.shape = 'round'"],
    "rules": ["rules.ace = 'low'"],
    "walkthrough": ["games = 'royal'\nrules.ace = 'low'"],
    "poster": ["rules.ace = 'low'"],
}


def kits_of(file):
    part, _, game = file.removesuffix(".toml").partition(".")
    for settings in SETTINGS.get(part, [""]):
        paper = "" if "paper" in settings else "paper = 'a4'\n"
        yield build(paper + settings, only=part, game=game or None)


@pytest.mark.parametrize("file", PARTS)
def test_each_edit_to_a_released_element_is_printed(open_project, file):
    open_project("short")
    found = set()
    for pdf in kits_of(file):
        found |= labels_in(text_of(pdf)) | colors_in(pdf)
    edits = re.findall(rf'(?m)^(\S+) = "({LABEL}|#\w+)', read(f"templates/parts/{file}"))
    assert edits and [key for key, value in edits if value not in found] == []


@pytest.mark.parametrize("file", PARTS)
def test_released_elements_without_text_or_colour_can_still_be_hidden(open_project, file):
    open_project("short")
    path = f"templates/parts/{file}"
    stored, whole = read(path), [pdf.read_bytes() for pdf in kits_of(file)]
    for key in re.findall(r"(?m)^(\S+)\.hide = false", stored):
        if key not in ("footer.join", "footer.fold"):  # only boards are split, and only cards folded
            write(path, stored.replace(f"{key}.hide = false", f"{key}.hide = true"))
            assert any(pdf.read_bytes() != was for pdf, was in zip(kits_of(file), whole, strict=True)), key


@pytest.mark.parametrize(
    ("part", "base"),
    [
        ("rules", "page"),
        ("walkthrough", "page"),
        ("board", "sheet"),
        ("tiles", "sheet"),
        ("score-pad", "pad"),
    ],
)
def test_an_addition_to_a_shared_base_reaches_the_shipped_parts(open_project, part, base):
    open_project("short")
    assert missing([f"Owl Club {base}"], build(only=part, game="tricktactoe")) == []


@pytest.mark.parametrize("theme", ["my-classic", "my-ink-saver", "my-large-print", "my-playful"])
def test_each_colour_and_style_of_a_released_theme_can_be_changed(open_project, theme):
    open_project("short")
    edits = re.findall(r'(?m)^(\S+) = .*"(#\w+)"', read(f"templates/themes/{theme}.toml"))
    found = colors_in(build(only="swatches,rules", theme=theme))
    assert len(edits) == 19 and [key for key, color in edits if color not in found] == []


# Reworded messages


def test_each_reworded_message_is_printed(open_project):
    open_project("reworded")
    magic = "example = ['../records/tricktactoe-house-rules.json', '../records/royal-house-rules.json']"
    kits = [
        "example = ['../records/tricktactoe.json', '../records/royal.json']",
        f"{magic}\nparts = 'rules, walkthrough'\nbooklet = true",
        *(f"games = 'royal'\nparts = 'walkthrough'\nseed = {seed}" for seed in range(1, 5)),
        "parts = 'rules, score-pad, reference, cards, calibration'",
        "games = 'royal'\nparts = 'rules, calibration'\nprinter.duplex = 'short-edge'",
        "games = 'royal'\nparts = 'board, cards'\nprinter.duplex = 'fold'\nprinter.margin = '15mm'",
    ]
    for record in ("drawn", "pass", "unfinished"):
        kits.append(f"games = 'royal'\nparts = 'walkthrough'\nexample = '../records/royal-{record}.json'")
    found = set()
    for settings in kits:
        pdf = build(f"paper = 'a4'\n{settings}")
        with pikepdf.open(pdf) as document:
            found |= labels_in(" ".join([text_of(pdf), *descriptions(pdf), str(document.docinfo.Title)]))
    messages = re.findall(rf'(?m)^(\S+) = .*?"({LABEL})', read("templates/messages.toml"))
    assert len(messages) > 100 and [key for key, label in messages if label not in found] == []


# Parts of the user's own


@pytest.mark.filterwarnings("ignore:.*tiles.o.fit")  # it has never had a picture to apply to
def test_own_parts_get_their_placeholders_conditions_and_elements(open_project):
    open_project("own")
    pdf = build()
    assert pdf == Path("club.pdf")
    expected = [
        "Anywhere: Mia, Ben, Mia, Ben, Leaflet, Play fair, {braces}.",
        *("hand of 6.", "Rounds 6, tiles 7, deck 72.", "hand of 7.", "Ranks 13, rest 6."),
        *("Match Won by 1 2 Champion", "Leaf 2.", "Badges 1/1.", "Badge of Mia.", "Badge of Ben."),
        *("Goes first", "Middle 5.", "Mind the 6.", "Mind the 9.", "★"),
    ]
    assert missing([*expected, "Not printed"], pdf) == ["Not printed"]
    assert sum("Middle 5." in text for text in page_texts(pdf)) == 2
    assert {f"#10200{number}" for number in range(1, 10)} | {"#803000", "#800080"} <= colors_in(pdf)
    assert "Our owl" in descriptions(pdf)
    with pikepdf.open(pdf) as document:
        assert [round(float(side) / MM) for side in document.pages[0].MediaBox] == [0, 0, 200, 280]


@pytest.mark.parametrize(("game", "count"), [("tricktactoe", 5), ("royal", 4)])
def test_released_diagram_names_draw_and_fill_their_captions(open_project, game, count):
    open_project("own")
    write(
        "templates/parts/pictures.toml",
        f"games = '{game}'\nflow.all = {{ type = 'rules', file = '{game}-pictures' }}",
    )
    pdf = build("rules.own_space = false", only="pictures")
    figures = read_tags(pdf, read_pages(pdf)).all("Figure")
    assert sum(bool(diagram_in(figure.inks).cards) for figure in figures) == count
    for caption in re.findall(r"!\[(.*?)\]", read(f"templates/rules/{game}-pictures.md")):
        assert re.search(re.sub(r"\{\w+\}", r"([\\dXOJQKA]+[♥♠]?|Hearts)", caption), text_of(pdf)), caption


# Records


@pytest.mark.parametrize("path", sorted((RELEASED / "records").iterdir()), ids=lambda path: path.stem)
def test_released_record_replays_to_its_result_and_is_printed(run, path):
    record = json.loads(read(path))
    assert json.loads(run("replay", path, "--json").stdout) == record.get("result")
    write("pnp.toml", f"example = '{path}'")
    shown = json.loads(run("example", record["game"], "--json").stdout)
    assert {key: shown[key] for key in record} == record
    assert build(only="walkthrough", game=record["game"]).exists()
