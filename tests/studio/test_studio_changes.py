"""What a change does to the project's files, and what the studio then says of them."""

import json
import os
import tomllib
from pathlib import Path

import polib
import pytest
from msgspec import to_builtins
from PIL import Image
from reading import write

from pnp.studio.studio import Change, Studio


class Tab:
    """A browser tab, without the browser."""

    def __init__(self, studio, name="one"):
        self.studio = studio
        self.name = name

    def state(self):
        return json.loads(json.dumps(to_builtins(self.studio.state(self.name, up_to_date=True))))

    def change(self, control, value, was=None, **more):
        was = self.state()["stamps"].get(control, "") if was is None else was
        return self.studio.change(self.name, Change(control, value, was, **more), "en")

    def entry(self, lang, english):
        entries = self.studio.words(lang)["entries"]
        return next(entry for entry in entries if entry["english"][0].startswith(english))

    def translate(self, lang, english, *forms, **more):
        entry = self.entry(lang, english)
        return self.change(entry["control"], forms, entry["stamp"], **more)


@pytest.fixture
def tab():
    return Tab(Studio(Path()))


def project(text=""):
    write("pnp.toml", f'parts = ["tiles"]\npaper = "a4"\n{text}')


def settings():
    return tomllib.loads(Path("pnp.toml").read_text(encoding="utf-8"))


def translation(lang, english):
    return next(
        entry.msgstr for entry in polib.pofile(f"locales/{lang}.po") if entry.msgid.startswith(english)
    )


SPARED = "Space {spared} cannot be captured"


def test_refused_text_brings_back_the_one_from_before_the_typing(tab):
    project('lang = "de"\ndedication = "For Mia"')
    tab.translate("de", SPARED, "Alt {spared}")
    assert not tab.translate("de", SPARED, "", run="a").problem and translation("de", SPARED) == ""
    assert tab.translate("de", SPARED, "Neu", run="a").problem.message == "problem.placeholders"
    assert translation("de", SPARED) == "Alt {spared}"
    tab.change("dedication", "x" * 300, run="b")
    assert tab.change("dedication", "x" * 301, run="b").problem.message == "problem.too_long"
    assert settings()["dedication"] == "For Mia"


def test_a_run_of_typing_is_one_step_and_each_tab_undoes_its_own(tab):
    project()
    other = Tab(tab.studio, "two")
    for name in ("M", "Mi", "Mia"):
        tab.change("tiles.x.name", name, run="a", label="X's name")
    other.change("tiles.o.name", "Ben")
    assert tab.studio.undo("one").label == "X's name"
    assert not settings()["tiles"].get("x")
    assert settings()["tiles"]["o"] == {"name": "Ben"}
    assert (tab.state()["canUndo"], other.state()["canUndo"]) == (False, True)


def test_change_to_a_value_that_the_user_has_not_seen_is_a_conflict(tab):
    project('title = "Old"')
    seen = tab.state()["stamps"]["title"]
    project('title = "Theirs"')
    outcome = tab.change("title", "Mine", seen)
    assert (outcome.conflict, outcome.value, settings()["title"]) == (True, "Theirs", "Theirs")
    assert not tab.change("title", "Theirs", seen).conflict


def test_one_bad_setting_hides_no_other_and_stops_no_change(tab):
    project('copies = 0\ntheme = "playful"\ntiles.shape = "oval"')
    state = tab.state()
    assert [state["values"][key] for key in ("copies", "theme", "tiles.shape")] == ["0", "playful", "oval"]
    assert {problem["control"] for problem in state["problems"]} == {"copies", "tiles.shape"}
    assert state["partial"] and len(state["pages"]) == 1
    assert not tab.change("copies", 2).problem and settings()["copies"] == 2


def test_one_bad_entry_is_blamed_on_itself_alone(tab):
    project('lang = "de"')
    tab.translate("de", SPARED, "Feld {spared}")
    path = Path("locales/de.po")
    write(path, path.read_text(encoding="utf-8").replace('"Feld {spared}"', '"Feld"'))
    assert not tab.translate("de", "Aim", "Zweck").problem and translation("de", "Aim") == "Zweck"
    blamed = [entry for entry in tab.studio.words("de")["entries"] if entry["problem"]]
    assert [entry["value"] for entry in blamed] == [("Feld",)]


def test_english_starts_filled_in_and_a_plural_needs_every_form(tab):
    project()
    entry = next(entry for entry in tab.studio.words("en")["entries"] if len(entry["english"]) == 2)
    one, many = entry["value"]
    assert (one, many) == entry["english"]
    assert tab.translate("en", one, f"{one}!", "").problem.message == "problem.forms"
    assert not os.path.exists("locales")
    assert not tab.translate("en", one, f"{one}!", many).problem
    assert [
        list(entry.msgstr_plural.values()) for entry in polib.pofile("locales/en.po").translated_entries()
    ] == [[f"{one}!", many]]


def test_choosing_a_language_keeps_the_others_in_the_list(tab):
    project('lang = ["en", "de"]')
    tab.change("lang", "fr")
    assert settings()["lang"] == ["fr", "en", "de"]


@pytest.mark.parametrize(
    ("typed", "tag"),
    [("Farsi", "fa"), ("Filipino", "fil"), ("svenska", "sv"), ("pt-PT", "pt-PT"), ("xx", None)],
)
def test_new_language_is_found_by_its_name_or_code(tab, typed, tag):
    project()
    outcome = tab.change("lang.start", typed)
    assert settings().get("lang") == tag and bool(outcome.problem) == (tag is None)


def test_removed_language_keeps_its_translations_and_can_be_brought_back(tab):
    project()
    tab.change("lang.start", "Swedish")
    tab.translate("sv", "Aim", "Mål")
    tab.change("lang.remove", "sv")
    assert os.listdir("locales") == ["sv.po.removed"] and "lang" not in settings()
    assert "Mål" in Path("locales/sv.po.removed").read_text(encoding="utf-8")
    assert tab.change("lang.remove", "de").problem
    tab.studio.undo("one")
    assert os.listdir("locales") == ["sv.po"] and settings()["lang"] == "sv"


def test_short_game_is_one_choice_and_too_many_cards_are_refused(tab):
    project("[rules]\ntricktactoe.hand = 4")
    tab.change("preset.tricktactoe.short_game", True)
    assert settings()["rules"]["rounds"] == 3 and tab.state()["values"]["rules.tricktactoe.hand"] == 6
    assert tab.change("rules.rounds", 7).problem.message == "problem.rules"
    tab.change("preset.tricktactoe.short_game", False)
    assert tab.state()["values"]["rules.rounds"] == 6


def test_missing_picture_leaves_pages_and_can_be_removed(tab):
    Image.new("RGB", (600, 600), "green").save("here.png")
    project('tiles.x.art = ["here.png", "gone.png"]')
    state = tab.state()
    assert state["pages"] and state["values"]["tiles.x.art"] == ["here.png", "gone.png"]
    assert [(one["control"], one["message"]) for one in state["problems"]] == [
        ("tiles.x.art", "problem.picture")
    ]
    tab.change("tiles.x.art", {"type": "Replace", "at": 1, "files": []})
    assert settings()["tiles"]["x"]["art"] == "here.png" and tab.state()["problems"] == []


def test_class_is_edited_in_one_file_of_its_own_and_never_in_the_schools(tab):
    export = "Class 4b\nFirst name,Last name\nMia,Lee\nBen,Ito\nZoë,Ray\n"
    write("export.csv", export)
    project('players = "export.csv"')

    def names():
        return [pupil["name"] for pupil in tab.state()["values"]["class.names"]]

    tab.change("class.rows", {"row": 4, "keep": False})
    assert names() == ["Mia", "Zoë"] and [row["row"] for row in tab.state()["class"]["leftOut"]] == [1, 4]
    for last in ("Sam", "Total: 4"):
        assert not tab.change("class.names", [{"name": name} for name in ("Mia", "Zoe", "Al", last)]).problem
        assert names() == ["Mia", "Zoe", "Al", last]
    assert sorted(os.listdir()) == ["class.csv", "export.csv", "pnp.toml"]
    assert Path("export.csv").read_text(encoding="utf-8") == export
    tab.studio.undo("one")
    tab.studio.undo("one")
    assert names() == ["Mia", "Zoë"] and not os.path.exists("class.csv")


@pytest.mark.parametrize(("control", "value"), [("tiles.x.name", "Maximiliana"), ("color", "#2e7d32")])
def test_page_in_view_comes_first_and_is_the_one_that_the_whole_kit_has(tab, control, value):
    write("pnp.toml", 'games = ["royal"]\npaper = "a4"')
    before = [page["id"] for page in tab.state()["pages"]]
    tab.change(control, value, page=1)
    early = tab.studio.state("one")
    ids = [page["id"] for page in early["pages"]]
    assert early["behind"] and [old == new for old, new in zip(before, ids, strict=True)] == [
        True,
        False,
        True,
    ]
    assert tab.state()["pages"][1]["id"] == ids[1] and not tab.state()["behind"]


def test_texts_of_a_page_are_in_reading_order(tab):
    write("pnp.toml", 'paper = "a4"')
    tab.state()
    on_page = [entry for entry in tab.studio.words("en")["entries"] if 1 in entry["places"]]
    texts = [entry["english"][0] for entry in sorted(on_page, key=lambda entry: entry["places"][1])]
    starts = ("Later tricks", "The winner of the last", "The other player", "As before", "leads", "Winning")
    places = [next(at for at, text in enumerate(texts) if text.startswith(start)) for start in starts]
    assert places == sorted(places) and places[:3] == [0, 1, 2]


@pytest.mark.parametrize("part", ["cover", "board"])
def test_backdrop_is_cropped_and_left_to_pnp_again(tab, part):
    Image.new("RGB", (3000, 1000), "green").save("wide.png")
    write("pnp.toml", f'parts = ["{part}"]\n{part} = {{ art = "wide.png", fit = "contain" }}')
    crop = tab.state()["backdrops"][part]["crop"]
    assert crop["whole"][2] <= 1 and crop["automatic"]
    tab.change(f"{part}.crop", {"type": "Crop", "at": 0, "focus": [0, 0], "zoom": 2})
    assert settings()[part] == {"art": "wide.png", "focus": "0% 0%", "zoom": 2}
    shown = tab.state()["backdrops"][part]
    assert shown["crop"]["whole"] == pytest.approx([0, 0, 6 / shown["aspect"], 2], abs=0.01)
    tab.change(f"{part}.crop", {"type": "Crop", "at": 0})
    assert settings()[part] == {"art": "wide.png"}
