import re
from itertools import product

import pikepdf
import polib
import pytest
from inspecting import collisions, inked, laid_out
from reading import LANGUAGES, MM, ROOT, build, characters, page_texts, squeezed, text_of, write

import pnp
from pnp.installing import install_command
from pnp.text import families

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _no_system_fonts(monkeypatch):
    monkeypatch.setattr(families, "_system_folders", list)


def check_pages(document, margin=6.35):
    """Once for every word, even inside a picture, and once for the pictures as wholes."""
    for (number, page), diagrams in product(enumerate(document.pages, 1), (False, True)):
        things = list(inked(page.items, diagrams=diagrams))
        for what, _, (left, top, right, bottom), _ in things:
            nearest = min(left, top, page.width - right, page.height - bottom)
            assert nearest >= margin * MM - 0.3, f"page {number}: {what}"
        assert list(collisions(things)) == [], f"page {number}"


@pytest.mark.parametrize(("paper", "rule"), [("a4", None), ("letter", "own_space=false,ace=low,draw=true")])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_language_builds_whole_with_nothing_overlapping_or_outside(lang, paper, rule):
    document, warnings, *_ = laid_out(lang, paper=paper, rule=rule, with_="all")
    assert warnings == []
    check_pages(document)


@pytest.mark.parametrize("theme", ["ink-saver", "large-print", "playful"])
@pytest.mark.parametrize("lang", ["en", "de", "pl", "el", "ar", "he", "hi", "th", "ja"])
def test_language_builds_in_every_theme(lang, theme):
    check_pages(laid_out(lang, theme=theme, with_="score-pad,reference,calibration")[0])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_lang_all_writes_a_pdf_in_each_language(paper):
    paths = pnp.build(lang="all", paper=paper)
    assert sorted(path.name for path in paths) == sorted(f"kit-{lang}-{paper}.pdf" for lang in LANGUAGES)
    for path in paths:
        with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
            assert f"-{pdf.Root.Lang}-" in path.name and pdf.check_pdf_syntax() == []
            assert ("Rules" in outline.root[0].title) == (pdf.Root.Lang == "en")


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_copied_text_gives_back_the_words_that_went_in(lang):
    copied = squeezed(text_of(build(lang=lang, only="rules")))
    entries = [
        e
        for e in polib.pofile(ROOT / f"templates/locales/{lang}.po")
        if not e.msgctxt and not re.search("-card|-pocket", e.comment)
    ]
    # Viewers guess the order of numbers and punctuation in right-to-left text, so those are left out.
    breaks = r"\{[^}]+\}" + (r"|[\d\sA-Z.,:?()]" if lang in ("ar", "fa", "he") else "")
    breaks += r"|.?\(.\)" if lang == "ko" else ""  # of a pair of particles, one is printed
    wanted = [
        squeezed(piece)
        for e in entries
        if "printed when" not in e.comment
        for piece in re.split(breaks, e.msgstr.replace("**", ""))
    ]
    assert len(wanted) > 50 and [piece for piece in wanted if piece not in copied] == []


def test_right_to_left_mirrors_the_page_but_not_the_board():
    def across(path, letter):
        return next(c["x0"] / MM for c in characters(path) if c["text"] == letter)

    rules = build(lang="he", game="tricktactoe", only="rules", output="rules.pdf")
    assert across(rules, "ט") > 130 and across(build(game="tricktactoe", only="rules"), "T") < 40
    board = build(lang="he", game="tricktactoe", only="board")
    large = sorted((c for c in characters(board) if c["size"] > 50), key=lambda c: (round(c["top"]), c["x0"]))
    assert "".join(c["text"] for c in large) == "123456789"


def test_ladder_of_ranks_climbs_in_the_direction_of_reading():
    for lang, direction in (("en", 1), ("he", -1)):
        chars = characters(build(lang=lang, game="royal", only="reference"))
        two, king = (next(c["x0"] for c in chars if c["text"] == index) for index in "2K")
        assert (king - two) * direction > 0


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ("de-AT", "de"),
        ("de_DE.UTF-8", "de"),
        ("DE", "de"),
        ("pt", "pt-BR"),
        ("zh-CN", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("zh_HK.UTF-8", "zh-Hant"),
        ("en_GB", "en"),
        ("iw", "he"),
    ],
)
def test_tag_finds_its_language(given, found):
    assert build(lang=given, only="tiles").name == f"kit-{found}-a4.pdf"


@pytest.mark.parametrize("tag", ["sv", "cy_GB.UTF-8", "ru-Latn", "../de"])
def test_unknown_tag_lists_the_languages(refused, tag):
    assert "Choose from: en, ar, bn, de," in refused(lang=tag)


def test_several_languages_need_a_folder(refused):
    assert "Name a folder" in refused(lang="de,fr", output="kit.pdf")


@pytest.mark.parametrize("name", ["さくら", "مريم", "Ζωή", "आरव"])
def test_name_in_another_script_falls_back_within_the_line(name):
    assert f"{name} legt" in text_of(
        build(f"tiles.x.name = '{name}'", lang="de", game="royal", only="walkthrough")
    )


@pytest.mark.parametrize(("name", "said"), [("ሰላም", "U+1230"), ("Mia ᚠ", "Noto Sans Runic")])
def test_character_that_no_font_has_is_an_error(refused, name, said):
    write("pnp.toml", f"tiles.x.name = '{name}'")
    message = refused()
    assert said in message and name in message and "[fonts]" in message


def test_missing_cjk_fonts_name_the_extra(monkeypatch, refused):
    real = families._packaged_fonts
    monkeypatch.setattr(families, "_packaged_fonts", lambda slug: [] if slug == families.CJK else real(slug))
    write("bare.toml", "fonts.body = 'Nunito'")
    assert install_command(extra="cjk") in refused(lang="ja", theme="bare.toml")
    assert page_texts(build(theme="bare.toml", only="tiles"))


@pytest.mark.parametrize(
    ("side", "printed"),
    [
        ('name = "Ελένη"', "Η Ελένη"),
        ('name = "Νίκος Π."', "Ο Νίκος Π."),
        ('name = "Anna"', "Ο παίκτης Anna"),
        ('name = "Anna"\ngrammar = "feminine"', "Η Anna"),
        ('name = "Νικήτα"\ngrammar = "masculine"', "Ο Νικήτα"),
    ],
)
def test_greek_article_goes_by_the_grammar_or_else_by_a_greek_names_ending(side, printed):
    kit = build(f"[tiles.x]\n{side}", lang="el", game="royal", only="walkthrough")
    assert squeezed(f"{printed} παίζει") in squeezed(text_of(kit))
