import tracemalloc
from importlib.util import find_spec
from pathlib import Path

import pytest
from fonts import block_font
from fontTools.ttLib import TTCollection, TTFont
from reading import boxes, build, characters, render, text_of, write

from pnp import unicode
from pnp.project.settings import load_settings
from pnp.sources.theme import load_theme
from pnp.text import families
from pnp.text.typesetter import Style, typesetter


def font_file(package, name):
    return Path(find_spec(f"fontpkg_{package}").origin).parent / "files" / name


def set_lines(text, lang="en", width=1000):
    theme = load_theme(load_settings(None, {}).theme, Path())
    return (
        typesetter(lang, theme.fonts, ())
        .paragraph(((text, Style("body", 10, 400, (0, 0, 0), 1.2)),))
        .lines(width)
    )


def words(text, lang="en", width=1000):
    """Each line's words, left to right."""
    return [
        [chunk.word.text for chunk in line.chunks if chunk.word.text != " "]
        for line in set_lines(text, lang, width)
    ]


def glyph_names(text, lang, file):
    order = TTFont(file).getGlyphOrder()
    return [order[glyph.id] for chunk in set_lines(text, lang)[0].chunks for glyph in chunk.word.glyphs]


def test_arabic_letters_take_their_joined_forms():
    file = font_file("ibm_plex_sans_arabic", "IBMPlexSansArabic-Regular.ttf")
    cmap = TTFont(file).getBestCmap()
    # Unicode's presentation forms: final heh, medial heh, initial heh.
    assert glyph_names("ههه", "ar", file) == [cmap[0xFEEA], cmap[0xFEEC], cmap[0xFEEB]]


def test_devanagari_forms_conjuncts_and_puts_the_short_i_first():
    file = font_file("noto_sans_devanagari", "NotoSansDevanagari[wdth,wght].ttf")
    assert len(glyph_names("क्ष", "hi", file)) == 1
    assert glyph_names("कि", "hi", file)[1] == TTFont(file).getBestCmap()[ord("क")]


def test_thai_tone_mark_sits_above_the_vowel():
    (chunk,) = set_lines("ที่", "th")[0].chunks
    heights = [
        [g.rise - y for _, *n in chunk.look.face.outline(g.id) for y in n[1::2]] for g in chunk.word.glyphs
    ]
    assert max(heights[0]) < min(heights[1]) and max(heights[1]) <= min(heights[2]) + 0.02


@pytest.mark.parametrize(
    ("text", "lang", "visual"),
    [
        ("אבג דהו זחט", "he", ["זחט", "דהו", "אבג"]),
        ("אבג one two 12 דהו", "he", ["דהו", "one", "two", "12", "אבג"]),
        ("one אבג דהו two", "en", ["one", "דהו", "אבג", "two"]),
        ("ورقة 72.", "ar", [".", "72", "ورقة"]),
        ("\u2068אבג\u2069 3 wins", "en", ["אבג", "3", "wins"]),
    ],
)
def test_mixed_directions_come_out_in_visual_order(text, lang, visual):
    assert words(text, lang) == [visual]


def test_brackets_are_mirrored_in_right_to_left_text():
    file = font_file("heebo", "Heebo[wght].ttf")
    names = glyph_names("(אב)", "he", file)
    assert (names[0], names[-1]) == (
        TTFont(file).getBestCmap()[ord("(")],
        TTFont(file).getBestCmap()[ord(")")],
    )


def test_right_to_left_lines_fill_from_the_start_of_the_text():
    assert words("אבג דהו זחט", "he", 36) == [["דהו", "אבג"], ["זחט"]]


@pytest.mark.parametrize(
    ("text", "lang", "width", "lines"),
    [
        ("ภาษาไทยง่าย", "th", 28, ["ภาษา", "ไทย", "ง่าย"]),
        ("勝ちです。次へ", "ja", 41, ["勝ちで", "す。次へ"]),
        ("あああっと", "ja", 31, ["ああ", "あっと"]),
        ("카드를 섞어서", "ko", 45, ["카드를", "섞어서"]),
        ("Spiel\u00adkarten", "de", 35, ["Spiel-", "karten"]),
        ("Spiel\u00adkarten", "de", 100, ["Spielkarten"]),
        ("mmmmmm", "en", 26, ["mmm", "mmm"]),
        ("one\ntwo", "en", 100, ["one", "two"]),
    ],
)
def test_lines_break_where_the_language_allows(text, lang, width, lines):
    assert ["".join(line) for line in words(text, lang, width)] == lines


def test_han_characters_take_their_languages_forms():
    assert len({set_lines("直骨", lang)[0].chunks[0].word.glyphs[0].id for lang in ("ja", "zh-Hans")}) == 2


@pytest.mark.parametrize("name", ["own.ttf", "own.otf", "own.ttc", "system/fonts/found.ttf"])
def test_users_and_system_fonts_set_other_scripts(name, monkeypatch):
    font, collection = block_font(cff=name.endswith("otf")), TTCollection()
    collection.fonts = [font]
    (collection if name.endswith("ttc") else font).save(write(name, ""))
    monkeypatch.setattr(families, "_system_folders", lambda: [str(Path("system").absolute())])
    path = build(f"fonts.files = '{name}'" * name.startswith("own"), only="tiles", x_art="text:ሀ")
    x, y, *_ = boxes(path, 0, 40, 40, "f")[0]
    assert (
        text_of(path).count("ሀ") == 8  # seven tiles and a marker
        and render(path, dpi=254).getpixel((10 * (x + 20), 10 * (y + 20)))[1] < 80
    )


def test_users_variable_font_comes_first_at_each_weight():
    path = build(f"fonts.files = ['{font_file('nunito', 'Nunito[wght].ttf')}']", only="rules")
    names = {character["fontname"][7:] for character in characters(path) if character["text"].isalnum()}
    assert {(name[:6], name[-3:]) for name in names} == {("Nunito", "400"), ("Nunito", "660")}


@pytest.mark.parametrize("length", [0, 100, 50_000])
def test_damaged_font_is_refused(refused, length):
    write("bad.ttf", font_file("nunito", "Nunito[wght].ttf").read_bytes()[:length])
    write("pnp.toml", "fonts.files = 'bad.ttf'")
    assert refused().startswith("bad.ttf: this is not a whole TTF")


def test_joining_a_list_keeps_no_copy_of_its_items():
    def grown_by(times):
        before = tracemalloc.get_traced_memory()[0]
        for _ in range(times):
            unicode.join_list("en", ["Mia" * size for size in (100, 200)])
        return tracemalloc.get_traced_memory()[0] - before

    tracemalloc.start()
    try:
        grown_by(1)
        assert grown_by(200) < 20_000  # the copies would be 200,000 bytes
    finally:
        tracemalloc.stop()
