"""A small project cannot stand for endless work: its repeats are stored once, or it is refused."""

import re
import tomllib

import pikepdf
import pytest
from inspecting import laid_out
from PIL import ImageChops
from reading import build, page_texts, render, write

import pnp
from pnp.compose.elements import draw as elements
from pnp.pages import leaves

pytestmark = pytest.mark.slow

SHEETS = """extends = "_sheet"
piece = {{width = "150mm", height = "200mm", each = "player", count = {count}}}
front.a.type = "mark"
"""
PATTERNS = """[{side}.a]
type = "spaces"
items.b.type = "spaces"
items.b.items.c.type = "spaces"
items.b.items.c.items.d = {{type = "pattern", step = "3mm"}}
"""


def project(part, settings=""):
    write("templates/parts/p.toml", part)
    write("pnp.toml", f"parts = 'p'\n{settings}")


def labels(table, count, text):
    return "".join(f'{table}.a{n} = {{type = "text", text = "{text}"}}\n' for n in range(count))


@pytest.fixture
def drawn(monkeypatch):
    """Every element that is laid out."""
    seen, draw = [], elements.draw_turned
    monkeypatch.setattr(elements, "draw_turned", lambda *args: seen.append(args[1]) or draw(*args))
    return seen


def test_pages_are_limited_in_total_before_they_are_drawn(refused, drawn):
    project(SHEETS.format(count=100), "copies = 500")
    assert "p.toml: this brings the kit to 100,000 pages, over the limit of 40,000" in refused()
    assert len(drawn) < 10


def test_pages_of_all_parts_count_together(refused):
    project(SHEETS.format(count=30), "copies = 500")
    write("templates/parts/q.toml", SHEETS.format(count=30))
    assert "q.toml: this brings the kit to 60,000 pages" in refused(with_="q")


def test_too_many_pages_of_a_shipped_part_are_put_down_to_the_copies(refused):
    said = refused(copies=500, only="cards", paper="120x120mm")
    assert said.startswith("--copies: ") and "pages, over the limit" in said


def test_pieces_of_all_parts_count_together(refused):
    tiny = SHEETS.format(count=100).replace("150mm", "10mm").replace("200mm", "10mm")
    names = [write(f"templates/parts/p{n}.toml", tiny).stem for n in range(21)]
    assert "things to draw" in refused(only=names, copies=500, paper="1200x1200mm")


def test_kits_of_one_build_share_its_limits(refused):
    project(SHEETS.format(count=20), "copies = 500\nlang = 'en,de,fr,es'\npaper = 'a4,letter'")
    assert f"20,000 pages, over the limit of {3 * 40_000 // 8:,} for each of 8 kits" in refused()


def test_text_that_changes_on_every_page_is_refused_before_it_is_all_set(refused, drawn):
    project(labels("page", 500, "{page}"), "copies = 500")
    assert "250,000 things to draw, over the limit of 200,000" in refused()
    assert len(drawn) <= 5 * 500


def test_repeats_count_for_a_little(refused):
    project(SHEETS.format(count=30) + labels("header", 100, "Hello"), "copies = 500")
    assert "things to draw" in refused()


def test_repeated_page_is_laid_out_and_stored_once(drawn):
    project("page.a = {type = 'pattern', step = '3.5mm'}\n" + labels("page", 1, "Poster"))
    few, work = build(copies=5).stat().st_size, len(drawn)
    drawn.clear()
    path = build(copies=500)
    assert len(drawn) == work and path.stat().st_size - few < 495 * 1500
    first, last = (render(path, page, 30).convert("L") for page in (0, 499))
    assert first.getextrema()[0] < 200 and ImageChops.difference(first, last).getextrema()[1] < 16


def test_page_numbers_still_change_on_repeated_pages():
    project(labels("page", 1, "Page {page}"))
    assert page_texts(build(copies=9)) == [f"Page {n}" for n in range(1, 10)]


def test_sheet_numbers_still_change_on_repeated_sheets():
    texts = page_texts(build(only="tiles", copies=20))
    numbers = [re.search(r"(\d+) of (\d+)", text).groups() for text in texts]
    assert len(texts) > 9 and numbers == [(str(n + 1), str(len(texts))) for n in range(len(texts))]


def test_pattern_in_729_spaces_is_stored_once():
    project(PATTERNS.format(side="page"), "paper = '1200x1200mm'")
    with pikepdf.open(build()) as pdf:
        calls = pikepdf.parse_content_stream(pdf.pages[0], "Do")
        assert len(calls) == 729 and len({str(call.operands[0]) for call in calls}) <= 2


def test_500_copies_with_cards_hold_little_more_than_one():
    few, many = (laid_out(with_="cards", copies=copies).document for copies in (20, 500))
    assert len(many.pages) > 500 * 2 * (72 + 26) // 9

    def stored(document):
        seen = set()
        return sum(1 for page in document.pages for _ in leaves(page.items, seen))

    assert stored(many) - stored(few) < 3 * len(many.pages)  # each sheet's own number


@pytest.mark.parametrize("format", ["png", "svg"])
def test_pictures_are_limited_since_none_is_a_repeat(refused, format):
    project(SHEETS.format(count=3), "copies = 500")
    assert refused(format=format).startswith("--format: this brings the kit to 3,000 pictures")
    piece = "extends = '_sheet'\npiece = {width = '1100mm', height = '1100mm', count = 100}\n"
    project(piece + PATTERNS.format(side="front"), "paper = '1200x1200mm'")
    assert "lines and curves, over the limit" in refused(format=format)
    assert len(pnp.build()) == 1


@pytest.mark.parametrize(
    "line",
    ["a" + ".a" * 20_000 + " = 1", "[a" + ".a" * 50_000 + "]", "b = {a" + ' . "a"' * 20_000 + " = 1}"],
    ids=["key", "heading", "quoted key"],
)
def test_key_of_many_dots_is_refused_before_it_is_parsed(refused, monkeypatch, line):
    write("pnp.toml", f"seed = 1\n{line}")
    monkeypatch.delattr(tomllib, "loads")
    assert refused().startswith("pnp.toml: line 2: tables are nested over 24 deep")


def test_dots_in_text_and_comments_are_no_keys():
    dots = "." * 30
    assert dots in page_texts(build(f"# {dots * 100}\ndedication = 'Wait{dots}'", only="rules"))[0]
