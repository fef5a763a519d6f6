"""The cover, the dedication, and a user's own cover."""

import re

import pikepdf
import pytest
from PIL import Image, ImageChops
from reading import MM, build, characters, page_texts, render, write

DEDICATION = "For Mia, who is *eight* {today}"
OWN = 'flow.title = { type = "text", text = "Our games", style = "title", top = "40mm" }\n'


def test_cover_has_the_title_the_author_and_the_page_of_each_part():
    path = build("author = 'The Owl Club'", with_="cover,puzzles")
    cover, *pages = page_texts(path)
    assert cover.startswith("TrickTacToe and Royal Tic-Tac-Toe") and "The Owl Club" in cover
    inside = re.findall(r" (\D+? · \D+?) (\d+)", cover.partition("Inside")[2].partition("Pages")[0])
    assert len(inside) == 11 and all(title in pages[int(page) - 2] for title, page in inside)
    assert f"–{len(pages) + 1}: the components" in cover and "the components" not in pages[0]
    with pikepdf.open(path) as pdf:
        assert pdf.docinfo.Author == "The Owl Club"


def test_cover_alone_has_no_empty_list_of_parts():
    assert "Inside" not in page_texts(build(only="cover"))[0]


@pytest.mark.parametrize(
    "options", [{}, {"with_": "cover"}, {"game": "royal"}, {"only": "walkthrough"}], ids=str
)
def test_dedication_is_printed_once_as_typed_on_the_first_page(options):
    first, *rest = page_texts(build(f"dedication = '{DEDICATION}'", **options))
    assert first.count(DEDICATION) == 1 and not any("For Mia" in text for text in rest)


def test_dedication_with_no_place_warns():
    with pytest.warns(UserWarning, match="dedication.*Add the rules or the cover"):
        build("dedication = 'For Mia'", only="tiles")


@pytest.mark.parametrize(("name", "keys"), [("cover", ""), ("front", "rulebook = true\norder = 1\n")])
def test_own_cover_comes_first_and_the_printing_notes_stay(name, keys):
    write(f"templates/parts/{name}.toml", keys + OWN)
    path = build(with_=name)
    cover, rules, *_ = page_texts(path)
    assert cover == "Our games" and "Pages 1–7: the rulebook" in rules
    assert min(c["top"] for c in characters(path)) / MM == pytest.approx(13 + 40, abs=3)


@pytest.mark.parametrize("order", ["", ", order = -1"])
def test_text_lies_over_a_page_picture(order):
    Image.new("RGB", (1600, 2400), "#ffe0a0").save("sand.png")
    picture = f'page.ground = {{ type = "image", file = "sand.png", fit = "cover"{order} }}\n'
    pages = []
    for text in (picture, picture + OWN):
        write("templates/parts/cover.toml", text)
        pages.append(render(build(only="cover")))
    assert ImageChops.difference(*pages).getbbox()


def test_white_text_over_a_dark_page_picture_stays_white():
    Image.new("RGB", (1600, 2400), "#101830").save("night.png")
    picture = 'page.ground = { type = "image", file = "night.png", fit = "cover" }\n'
    write("templates/parts/cover.toml", picture + OWN.replace(" }", ', color = "white" }'))
    assert {min(c["non_stroking_color"]) for c in characters(build(only="cover"))} == {1}
