"""Which font sets what, the forms that users' fonts come in, and what is said when none will do."""

import tomllib
import unicodedata
import warnings
from itertools import pairwise
from pathlib import Path
from string import ascii_letters, digits

import icu
import pytest
from fonts import font_of
from reading import ROOT, build, characters, render, write

from pnp.installing import install_command
from pnp.project.settings import load_settings
from pnp.sources.theme import load_theme
from pnp.text import families
from pnp.text.typesetter import Style, _library, typesetter

THEMES = sorted(path.stem for path in (ROOT / "templates/themes").glob("*.toml"))
PART = 'flow.t = {{ type = "text", text = "{}" }}'


@pytest.fixture(autouse=True)
def _own_system_fonts(monkeypatch):
    monkeypatch.setattr(families, "_system_folders", lambda: [str(Path("system").absolute())])
    # A typesetter remembers the system's fonts that it has found.
    _library.cache_clear()
    yield
    _library.cache_clear()


def printed(text, toml="", **options):
    write("templates/parts/own.toml", PART.format(text))
    return build(toml, only="own", **options)


def set_in(path, name):
    return "".join(c["text"] for c in characters(path) if name in c["fontname"])


def chunks(text, lang, theme="classic", font="body", files=()):
    fonts = load_theme(load_settings(None, {"theme": theme}).theme, Path()).fonts
    paragraph = typesetter(lang, fonts, files).paragraph(((text, Style(font, 10, 400, (0, 0, 0), 1.2)),))
    return paragraph.lines(1e6)[0].chunks


def save(builder, name):
    builder.font.flavor = {".woff": "woff", ".woff2": "woff2"}.get(Path(name).suffix.lower())
    builder.save(write(name, ""))


@pytest.mark.parametrize("ending", ["woff", "woff2", "WOFF2"])
@pytest.mark.parametrize(
    ("folder", "toml"),
    [
        (".", "fonts.files = 'own.{}'"),
        ("fonts", "fonts.files = 'fonts'"),
        ("fonts/Block", "fonts.files = 'fonts'"),
        ("system", ""),
    ],
)
def test_web_font_prints_as_the_desktop_font_does(folder, toml, ending):
    save(font_of("ሀ"), "desktop.ttf")
    wanted = render(printed("ሀ", "fonts.files = 'desktop.ttf'"))
    save(font_of("ሀ"), f"{folder}/own.{ending}")
    write(f"{folder}/OFL.txt", "A licence")
    path = printed("ሀ", toml.format(ending))
    assert set_in(path, "Block") == "ሀ" and render(path) == wanted


@pytest.mark.parametrize("name", ["own.woff2", "Block"])
def test_theme_names_a_web_font_by_file_or_family(name):
    for file in ("own.woff2", "system/own.woff2"):
        save(font_of(ascii_letters), file)
    write("look.toml", f"fonts.body = '{name}'")
    assert set_in(printed("Mia", theme="look.toml"), "Block") == "Mia"


@pytest.mark.parametrize("name", ["own.woff", "own.woff2"])
def test_web_font_that_is_cut_short_or_unpacks_too_large_is_refused(refused, monkeypatch, name):
    write("pnp.toml", f"fonts.files = '{name}'")
    save(font_of(ascii_letters), name)
    whole = Path(name).read_bytes()
    write(name, whole[:-60])
    assert refused().startswith(f"{name}: this is not a whole")
    builder = font_of(ascii_letters)
    builder.setupNameTable({"familyName": "Block", "description": "a" * 20_000})
    save(builder, name)
    monkeypatch.setattr(families, "MAX_BYTES", 10_000)
    assert refused().startswith(f"{name}: this is not a whole")


def test_folder_with_no_fonts_is_refused(refused):
    write("fonts/fonts.zip", "PK")
    write("pnp.toml", "fonts.files = 'fonts'")
    assert refused().startswith("fonts: this folder has no fonts.")


@pytest.mark.parametrize(
    ("bits", "warns"), [(0, False), (2, True), (4, False), (8, False), (6, False), (0x200, True)]
)
@pytest.mark.parametrize("file", ["own.ttf", "system/own.ttf"])
def test_font_that_forbids_embedding_warns_at_every_build(file, bits, warns):
    save(font_of("ሀ", fsType=bits), file)
    for _ in range(2):
        with warnings.catch_warnings(record=True, action="always") as said:
            printed("ሀ", "fonts.files = 'own.ttf'" * (file == "own.ttf"))
        assert [f"{file}: this font's licence" in str(w.message) for w in said] == [True] * warns


PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Hello"\nmsgstr "ሰላም"\n'
OWN = "templates/parts/own.toml"


@pytest.mark.parametrize(
    ("files", "options", "place"),
    [
        ({}, {"o_name": "ሰላም"}, "--o-name"),
        ({}, {"x_art": "text:ሰ", "only": "tiles"}, "--x-art"),
        ({"pnp.toml": "tiles.o.name = 'ሰላም'"}, {}, "pnp.toml: tiles.o.name"),
        ({"pnp.toml": "tiles.o.art = ['text:a', 'text:ሰ']"}, {"only": "tiles"}, "pnp.toml: tiles.o.art"),
        ({"pnp.toml": "dedication = 'For ሰላም'"}, {}, "pnp.toml: dedication"),
        ({OWN: PART.format("ሰላም")}, {"only": "own"}, f"{OWN}: flow.t.text"),
        (
            {"templates/rules/royal.md": "# Aim\n\nSay ሰላም."},
            {"game": "royal"},
            "templates/rules/royal.md: line 3",
        ),
        (
            {OWN: PART.format("Hello"), "templates/locales/de.po": PO},
            {"only": "own", "lang": "de"},
            "templates/locales/de.po: line 4",
        ),
    ],
)
def test_missing_glyph_names_where_it_was_written_and_a_font_to_get(refused, files, options, place):
    for name, text in files.items():
        write(name, text)
    message = refused(**options)
    assert message.startswith(place) and "U+1230" in message and "Noto Sans Ethiopic" in message


def test_missing_glyph_names_the_package_where_there_is_one(refused):
    assert install_command("fontpkg-noto-sans-tamil") in refused(x_name="தமிழ்")


@pytest.mark.parametrize(("family", "latin"), [("Block", ""), ("Block Ethiopic", ascii_letters)])
def test_font_for_one_script_sets_only_its_own_digits_and_spaces(family, latin):
    save(font_of("ሀለ." + digits + latin, " ", family), "own.ttf")
    path = printed("Mia has 12 cards. ሀ 7 ለ wins 3.", "fonts.files = 'own.ttf'")
    assert set_in(path, "Block") == "ሀ 7 ለ"
    assert render(build(only="board")) == render(build("", only="board"))


def test_font_for_latin_sets_the_digits_too():
    save(font_of(ascii_letters + digits, " "), "own.ttf")
    assert set_in(printed("Mia has 12", "fonts.files = 'own.ttf'"), "Block") == "Mia has 12"


def test_tall_script_gets_lines_that_do_not_touch_and_others_keep_theirs():
    save(font_of("ب", " ", top=1800, ascent=1900, descent=-600), "tall.ttf")

    def pitches(word, toml):
        found = characters(printed(f"{word} " * 150, toml))
        baselines = sorted({round(c["matrix"][5], 2) for c in found})
        return {round((b - a) / 10.5, 2) for a, b in pairwise(baselines)}

    assert min(pitches("ببب", "fonts.files = 'tall.ttf'")) >= 1.8
    assert pitches("Mia", "fonts.files = 'tall.ttf'") == pitches("Mia", "") == {1.25}


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("lang", ["nl", "uk", "vi", "id", "fa", "bn", "zh-Hant"])
def test_language_has_all_its_letters_in_one_packaged_font(lang, theme):
    letters = [
        letter for letter in icu.LocaleData(lang.replace("-", "_")).getExemplarSet(0, 0) if len(letter) == 1
    ]
    text = "".join(letters) + {"fa": "۰۱۲۳۴۵۶۷۸۹،؟", "bn": "০১২৩৪৫৬৭৮৯।", "zh-Hant": "，。「」"}.get(lang, "")
    for font in ("body", "display"):
        found = chunks(text + text.upper(), lang, theme, font)
        assert len({chunk.look.face for chunk in found}) == 1
        assert all(glyph.id for chunk in found for glyph in chunk.word.glyphs)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_name_is_set_in_one_font_though_the_themes_lacks_a_letter(form):
    ben, _, nguyen = chunks(unicodedata.normalize(form, "Ben Nguyễn"), "en", "playful", "display")
    assert ben.look.face.name.startswith("Fredoka") and nguyen.look.face.name.startswith("Nunito")


def test_bengali_forms_conjuncts():
    assert [len(chunks(conjunct, "bn")[0].word.glyphs) for conjunct in ("ক্ষ", "ক্ত", "ন্ত্র")] == [1, 1, 1]


@pytest.mark.parametrize("text", ["骨", "。", "，"])
def test_traditional_chinese_has_its_own_forms(text):
    assert len({chunks(text, lang)[0].word.glyphs[0].id for lang in ("zh-Hant", "zh-Hans")}) == 2


@pytest.mark.parametrize(
    ("text", "font"),
    [("★♞", "Symbols2"), ("♈\ufe0e⚜", "Symbols"), ("∰⨁", "Math"), ("𝄞", "Music"), ("ნინო", "FiraGO")],
)
def test_signs_and_georgian_need_no_system_font(text, font):
    assert all(font in chunk.look.face.name for chunk in chunks(text, "en"))


def test_every_font_package_is_held_to_one_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["cjk"]]
    fonts = [line for line in needed if line.startswith(("fontpkg", "noto", "pymupdf-fonts"))]
    assert len(fonts) > 10 and all("==" in line for line in fonts)
