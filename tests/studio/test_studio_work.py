"""What a change does not wait for, and what a long run of changes leaves behind."""

import gc
import json
import re
import zlib
from pathlib import Path

import msgspec
import pytest
from PIL import Image
from reading import write

from pnp.i18n.editing import OpenCatalogue
from pnp.pages import Bitmap, Box, Page, Picture
from pnp.project import class_list
from pnp.studio import building
from pnp.studio.drawings import Drawings
from pnp.studio.studio import Change, Studio


def started(settings):
    write("pnp.toml", f'games = ["royal"]\npaper = "a4"\n{settings}')
    studio = Studio(Path())
    studio.state("")
    return studio


def rename(studio, name):
    studio.change("", Change("tiles.x.name", name, studio.state("")["stamps"]["tiles.x.name"], page=1), "en")


def calls(monkeypatch, owner, name):
    made, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: made.append(given) or function(*given, **named))
    return made


def test_waiting_tab_is_not_told_again_of_its_own_early_page(studio):
    write("pnp.toml", 'games = ["royal"]\npaper = "a4"')
    before = studio.state()
    body = {"control": "tiles.x.name", "value": "Mia", "was": before["stamps"]["tiles.x.name"], "page": 1}
    assert json.loads(studio.request("change", json.dumps(body))[1])["state"]["behind"]

    def heard_by(tab):
        answer = studio.request(f"state?after={before['version']}", headers={"x-tab": tab})[1]
        return json.loads(answer)["state"]

    assert heard_by("another")["behind"]
    assert not heard_by("")["behind"]


def test_build_behind_gives_way_between_parts(monkeypatch):
    write("pnp.toml", 'games = ["royal"]\npaper = "a4"')
    waiting = []
    builder = building.Builder(Path(), lambda: bool(waiting))
    builder.build()
    write("pnp.toml", 'games = ["royal"]\npaper = "a4"\ntiles.x.name = "Mia"')
    builder.follow("tiles.x.name", 1)
    make_page = building.make_page
    monkeypatch.setattr(building, "make_page", lambda *given: waiting.append(1) or make_page(*given))
    builder.build(may_give_way=True)
    assert builder.is_behind and len(waiting) == 1


def test_garbage_is_collected_in_a_pause_and_not_during_a_change(monkeypatch):
    studio = started("")
    collections = []
    thresholds = gc.get_threshold()
    studio.start()
    gc.callbacks.append(note := lambda phase, _: collections.append(phase))
    try:
        rename(studio, "Mia")
        assert not collections
        monkeypatch.setattr("pnp.studio.studio.time.monotonic", lambda: float("inf"))
        for _ in range(4):
            studio.work_behind()
        assert collections == ["start", "stop"]
    finally:
        gc.callbacks.remove(note)
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def test_class_table_is_read_again_only_when_its_list_changes(monkeypatch):
    write("class.txt", "Mia\nBen")
    studio = started('players = "class.txt"')
    read = calls(monkeypatch, class_list, "read_class_list")
    rename(studio, "Al")
    assert not read
    write("class.txt", "Mia\nBenno")
    assert studio.state("", True)["values"]["class.names"][1].name == "Benno"


def test_changed_text_looks_at_the_catalogues_files_once(monkeypatch):
    studio = started('lang = "de"')
    entry = next(entry for entry in studio.words("de")["entries"] if entry["english"][0] == "Aim")
    looks = calls(monkeypatch, OpenCatalogue, "is_current")
    outcome = studio.change("", Change(entry["control"], ["Zweck"], entry["stamp"], page=0), "en")
    assert outcome.value == ("Zweck",) and len(looks) == 1


def test_bitmaps_of_old_drawings_are_let_go():
    drawings, names = Drawings(), []
    for level in range(100):
        bitmap = Bitmap(1, 1, zlib.compress(bytes([level] * 3)), False)
        drawing = drawings.of(Page(1, 1, (Picture(bitmap, Box(0, 0, 1, 1)),)))
        names.append(json.loads(drawing)["items"][0]["bitmap"])
    assert drawings.bitmap(names[-10]) and not drawings.bitmap(names[-40])


def warnings_of(studio):
    return [
        shown for shown in msgspec.to_builtins(studio.state("")["problems"]) if shown["level"] == "warning"
    ]


@pytest.mark.parametrize(
    ("more", "message"), [("", "class.check_names"), ("class.skip = [2]", "class.check")]
)
def test_doubt_about_names_speaks_of_rows_left_out_only_if_there_are_some(more, message):
    write("class.csv", "name\nZoë\nBen\nMia\nBen\n")
    write("pnp.toml", f'parts = ["tiles"]\nplayers = "class.csv"\n{more}')
    assert [shown["message"] for shown in warnings_of(Studio(Path()))] == [message]


def test_advice_on_a_blurry_picture_is_enough_for_its_largest_use():
    Image.new("RGB", (1000, 872), "teal").save("small.png")
    write("pnp.toml", 'parts = ["board"]\npaper = "a4"\nboard.art = "small.png"')
    (shown,) = warnings_of(Studio(Path()))
    width, height = re.search(r"at least (\d+) x (\d+)", shown["text"]).groups()
    Image.new("RGB", (int(width), int(height)), "teal").save("small.png")
    assert warnings_of(Studio(Path())) == []
