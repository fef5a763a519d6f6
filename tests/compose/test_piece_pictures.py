"""--format pieces: what a printing service or a virtual table is given."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter
from reading import write

import pnp
from pnp.layout.deck_grids import deck_grids
from pnp.pages import Group

pytestmark = pytest.mark.slow

CHIP = """
piece = {{width = "{}mm", height = "{}mm", bleed = "{}mm", count = 3}}
front.ground = {{type = "outline", fill = "red", bleed = true}}
back.ground = {{type = "outline", fill = "blue", bleed = true}}
"""


def pieces(toml="", **options):
    write("pnp.toml", toml)
    return {path.stem: path for path in pnp.build(format="pieces", **options)}


def difference(one, other):
    blurred = [image.resize((100, 140)).filter(ImageFilter.GaussianBlur(1)) for image in (one, other)]
    return max(high for _, high in ImageChops.difference(*blurred).getextrema())


def test_deck_comes_as_faces_with_bleed_and_as_grids_without():
    made = pieces("cards.bleed = '0.125in'", only="cards", game="tricktactoe", copies=3)
    names = [f"{rank}-{suit}" for suit in ("hearts", "spades", "diamonds", "clubs") for rank in "A23456789"]
    faces = {name: made.pop(f"tricktactoe-cards_{name}_front_6-copies") for name in names}
    faces["back"] = made.pop("tricktactoe-cards_back_216-copies")
    trimmed = {}
    for name, path in faces.items():
        with Image.open(path) as image:
            assert image.size == (825, 1125) and image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
            trimmed[name] = image.resize((100, 140), box=(37.5, 37.5, 787.5, 1087.5))
            assert image.crop((0, 0, 825, 60)).getcolors() == [(825 * 60, (255, 255, 255))]
    assert difference(Image.open(made.pop("tricktactoe-cards_grid-back")), trimmed["back"]) < 25
    dealt = []
    for name, path in made.items():
        columns, rows, count = map(int, re.search(r"_grid-\d-of-2_(\d+)x(\d+)_(\d+)-cards$", name).groups())
        grid = Image.open(path)
        width, height = grid.width / columns, grid.height / rows
        assert max(grid.size) <= 4096 and height / width == pytest.approx(1.4, abs=0.005)
        for at in [*range(count), columns * rows - 1]:
            x, y = at % columns * width, at // columns * height
            card = grid.resize((100, 140), box=(x, y, x + width, y + height))
            dealt.append(
                min(
                    trimmed,
                    key=lambda name: sum(
                        ImageChops.difference(card, trimmed[name]).convert("L").histogram()[40:]
                    ),
                )
            )
    assert sorted(dealt) == sorted([*names, "back"] * 2)


@given(st.integers(1, 300), st.integers(25, 300), st.integers(25, 300))
def test_any_deck_is_in_as_few_grids_as_hold_it(count, width, height):
    cards, back = [Group(()) for _ in range(count)], Group(())
    *grids, _ = deck_grids(cards, back, width * 72 / 25.4, height * 72 / 25.4)
    assert 70 * (len(grids) - 1) < count <= 70 * len(grids)
    for grid in grids:
        columns, rows = map(int, re.search(r"(\d+)x(\d+)", grid.name).groups())
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and max(grid.width, grid.height) <= 4096
        assert grid.width % columns == grid.height % rows == 0
        assert len({cell.clip for cell in grid.items}) == len(grid.items) <= columns * rows
    placed = [cell.items[0].items[0] for grid in grids for cell in grid.items]
    assert [card for card in placed if card is not back] == cards


@settings(max_examples=12)
@given(st.integers(100, 1300), st.integers(100, 1300), st.sampled_from([0, 1.5, 3.175]))
def test_piece_is_its_true_size_in_pixels_with_colour_to_the_edge_and_no_marks(width, height, bleed):
    write("templates/parts/chip.toml", CHIP.format(width / 10, height / 10, bleed))
    made = pieces(only="chip", paper="100x100mm")
    assert list(made) == ["chip_front_3-copies", "chip_back_3-copies"]
    for path, color in zip(made.values(), [(255, 0, 0), (0, 0, 255)], strict=True):
        image = Image.open(path)
        assert image.size == pytest.approx(
            [(s / 10 + 2 * bleed) / 25.4 * 300 for s in (width, height)], abs=0.51
        )
        assert all(
            abs(low - c) < 16 and abs(high - c) < 16
            for (low, high), c in zip(image.getextrema(), color, strict=True)
        )


def test_names_say_which_piece_and_how_many():
    toml = "[tiles]\nx = {name = '../Mia: M', art = ['text:A', 'text:B']}"
    made = pieces(toml, game="tricktactoe", with_="reference,calibration", copies=2)
    assert {path.parent for path in made.values()} == {Path("output/kit-en-a4")}
    assert [name.removeprefix("tricktactoe-") for name in made] == [
        "board_2-copies",
        "tiles_X-Mia-M-picture-1_8-copies",
        "tiles_X-Mia-M-picture-2_6-copies",
        "tiles_O_14-copies",
        "tiles_marker-round_2-copies",
        "tiles_marker-X_2-copies",
        "tiles_marker-O_2-copies",
        "reference_X-Mia-M_2-copies",
        "reference_O_2-copies",
    ]


def test_cards_with_no_bleed_are_warned_of():
    with pytest.warns(UserWarning, match='Most printing services need bleed = "0.125in"'):
        made = pieces("cards.size = '1x1.5in'", only="cards", game="royal")
    assert Image.open(made["royal-cards_K-spades_front_1-copy"]).size == (300, 450)


def test_a_new_build_removes_its_old_pieces_and_nothing_else():
    other_language = pieces(only="tiles", lang="de")
    pieces(only="tiles", copies=2)
    mine = [write(f"output/kit-en-a4/{name}", "mine") for name in ("box-art.png", "order_2-copies.txt")]
    made = pieces(only="tiles")
    assert set(Path("output").glob("*/*")) == {*made.values(), *mine, *other_language.values()}


def test_linked_folder_does_not_lead_to_someone_elses_files(refused, monkeypatch):
    theirs = write("photos/holiday_2-copies.png", "theirs").absolute()
    Path("project/output").mkdir(parents=True)
    Path("project/output/kit-en-a4").symlink_to(theirs.parent)
    monkeypatch.chdir("project")
    pieces(only="tiles")
    assert theirs.read_text() == "theirs"
    assert "pnp did not make it" in refused(format="pieces", only="tiles")


def test_pieces_outside_the_project_can_be_built_again(monkeypatch):
    Path("project").mkdir()
    monkeypatch.chdir("project")
    assert pieces("output = '../out'", only="tiles") == pieces("output = '../out'", only="tiles")


@pytest.mark.parametrize(
    ("options", "said"), [({"only": "rules"}, "Add tiles or cards"), ({"output": "a.pdf"}, "Name a folder")]
)
def test_pieces_need_a_piece_and_a_folder(refused, options, said):
    assert said in refused(format="pieces", **options)
