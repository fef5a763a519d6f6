import re
from collections import Counter
from pathlib import Path

import pytest
from PIL import ImageStat
from reading import EVERY_PART, MM, ROOT, build, characters, page_texts, render, text_of, write

from pnp.project import settings, tiles
from pnp.sources import elements, parts, theme
from pnp.sources.toml import keys_of

pytestmark = pytest.mark.slow

THEMES = ["classic", "ink-saver", "large-print", "playful"]


def ink(path):
    return sum(
        765 - sum(ImageStat.Stat(render(path, page, 150)).mean) for page in range(len(page_texts(path)))
    )


def test_ink_saver_uses_at_most_half_the_ink_and_no_colour():
    saver = build(theme="ink-saver", output="saver.pdf")
    assert ink(saver) <= ink(build()) / 2
    assert all(render(saver, page, 40).convert("HSV").getextrema()[1][1] < 10 for page in range(8))


@pytest.mark.parametrize(
    ("name", "size"), [("classic", 10), ("ink-saver", 10), ("playful", 10), ("large-print", 16)]
)
def test_body_text_is_large_enough(name, size):
    assert (
        Counter(round(c["size"], 1) for c in characters(build(theme=name, only="rules"))).most_common(1)[0][0]
        >= size
    )


def luminance(color):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("name", THEMES)
def test_all_text_contrasts_with_what_lies_under_it(name):
    path = build(
        "tiles.x.color = 'yellow'", theme=name, only="rules,board,score-pad,reference", game="tricktactoe"
    )
    for page in range(len(page_texts(path))):
        image = render(path, page, 288)
        for char in (c for c in characters(path, page) if c["text"].isalnum() and c["size"] > 9.5):
            own = tuple(round(255 * channel) for channel in char["non_stroking_color"])
            box = [round(4 * char[side]) for side in ("x0", "top", "x1", "bottom")]
            others = [
                (n, color)
                for n, color in image.crop(box).getcolors(1 << 20)
                if max(abs(a - b) for a, b in zip(color, own, strict=True)) > 3
            ]
            dark, light = sorted(
                luminance([channel / 255 for channel in color]) for color in (own, max(others)[1])
            )
            assert light / dark >= 4.45, (page, char["text"])  # 8-bit rounding


def test_theme_extends_another_and_changes_three_lines():
    write(
        "mine.toml",
        'extends = "large-print"\ncolors.accent = "#004000"\nfonts.display = "Literata"\ntext.size = "14pt"',
    )
    chars = characters(build(theme="mine.toml", only="rules"))
    assert Counter(round(c["size"]) for c in chars).most_common(1)[0][0] == 14
    assert any(
        "Literata" in c["fontname"] and c["non_stroking_color"] == pytest.approx((0, 0.251, 0)) for c in chars
    )
    assert any("Atkinson" in c["fontname"] for c in chars)


def test_moving_a_heading_is_a_template_edit():
    def title():
        return next(c["x0"] / MM for c in characters(build(only="rules", game="royal")) if c["text"] == "R")

    before = title()
    write("templates/parts/rules.toml", 'extends = "rules"\nflow.masthead.items.name.start = "30mm"')
    assert title() == pytest.approx(before + 10, abs=0.01)


def test_one_file_changes_both_games_boards():
    write("templates/parts/board.toml", 'extends = "board"\nheader.count.text = "Room 12"')
    tricktactoe, royal = page_texts(build(only="board"))
    assert "Room 12" in tricktactoe and "Room 12" in royal and "Royal" in royal


def test_one_games_own_header_is_not_lost_to_a_shared_sheet():
    write("templates/parts/score-pad.royal.toml", 'extends = "score-pad"\nheader.count.text = "Room 12"')
    assert ["Room 12" in text for text in page_texts(build(only="score-pad"))] == [False, True]


def test_init_copies_build_the_same_kit_and_overwrite_nothing(run):
    expected = build(with_=EVERY_PART).read_bytes()
    assert "pnp.toml" in run("init", "--templates").stdout
    assert build(with_=EVERY_PART).read_bytes() == expected
    write("pnp.toml", "seed = 3")
    Path("templates/rules/royal.md").unlink()
    assert run("init", "--templates").stdout == f"{Path('templates/rules/royal.md')}\n"
    assert Path("pnp.toml").read_text() == "seed = 3"


def test_every_commented_setting_in_a_new_project_file_is_valid(run):
    run("init")
    write("pnp.toml", re.sub(r"(?m)^# (\w+ = )", r"\1", Path("pnp.toml").read_text(encoding="utf-8")))
    assert settings.load_settings(None, {}).tiles.x.name == "Mia"


def test_markdown_prints_as_markdown():
    write(
        "templates/rules/Royal.md",
        "#\u00a0Top\r\n3. *three* `a_b`\r\n4. [site](https://example.org)\r\n   - <b>{{x}}</b> 5 \\* 2\r\n",
    )
    assert "cards. Top 3 three a_b 4 site (https://example.org) <b>{x}</b> 5 * 2" in text_of(
        build(game="royal", only="rules")
    )


PART = "templates/parts/mine.toml"
TEXT = 'flow.a = {type = "text", text = "Hi"'


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        (PART, 'extends = "other"', "in a circle"),
        (PART, 'extends = "mine"', "in a circle"),
        (PART, 'extends = "nothing"', "extends: unknown part"),
        (PART, "".join(f"page.a{'.items.a' * n}.type = 'spaces'\n" for n in range(9)), "over 1,000 elements"),
        (PART, "", "nothing to print"),
        (PART, 'flow.a.type = "txt"', 'flow.a.type: unknown type "txt". Did you mean `text`?'),
        (PART, 'flow.a.type = "text"', "flow.a: the key 'text' is missing"),
        (PART, TEXT + ', fill = "red"}', "flow.a.fill: unknown key"),
        (PART, TEXT + ', style = "huge"}', "flow.a.style: unknown style"),
        (PART, TEXT + ', when = "ace=middle"}', "flow.a.when: unknown value of ace"),
        (PART, 'flow.a = {type = "text", text = "{x.__class__}"}', "flow.a.text: unknown placeholder"),
        (PART, 'flow.a = {type = "box", height = "500mm"}', "flow.a: this is 500mm tall"),
        (PART, 'page.a = {type = "box", start = "190mm", width = "50mm"}', "page.a: this does not fit"),
        (PART, 'page.a = {type = "walkthrough"}', "belongs under [flow]"),
        (PART, 'piece = {}\nfront.a.type = "box"', "a piece needs a size"),
        ("templates/themes/classic.toml", 'colors.acent = "red"', "Did you mean `accent`?"),
        ("templates/themes/classic.toml", 'fonts.body = "No Such Font"', "fonts.body: no font called"),
        ("templates/messages.toml", 'pad.totl = "Sum"', "pad.totl: unknown message"),
        ("templates/messages.toml", 'story.wins = "{loser} loses"', "story.wins: unknown placeholder"),
        ("templates/rules/royal.md", "a\n\nDraw {hnd} cards", "line 3: unknown placeholder"),
        ("templates/rules/royal.md", "a\n\x1b[1m", "line 2: U+001B is not a printable character"),
        ("templates/rules/royal.md", "![a](diagram:trick)", "line 1: unknown diagram"),
        ("templates/rules/royal.md", "[if ace] a", 'line 1: "ace" is not a condition'),
        ("templates/rules/royal.md", "| a |\n|---|\n| b |", "line 1: a table cannot be printed"),
    ],
)
def test_bad_template_is_refused_with_its_place(refused, name, content, said):
    write(PART, TEXT + "}")
    write("templates/parts/other.toml", 'extends = "mine"')
    write(name, content)
    message = refused(with_="mine")
    assert message.startswith(str(Path(name).parent)) and said in message


def test_docs_have_every_key():
    docs = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    kinds = [
        settings.Settings,
        tiles.Tiles,
        tiles.Side,
        settings.Board,
        settings.Fonts,
        settings.Printer,
        settings.Cards,
        settings.PuzzleSettings,
        settings.TournamentSettings,
    ]
    kinds += [theme.Theme, theme.Colors, theme.Typefaces, theme.Body, theme.Look, theme.TextStyle]
    kinds += [parts.Template, parts.PieceSpec, *elements.KINDS.values()]
    documented = {word for code in re.findall(r"`([^`\n]+)`", docs) for word in re.findall(r"[\w-]+", code)}
    assert {*(key for kind in kinds for key in keys_of(kind)), *elements.KINDS} - documented == set()


def test_element_of_another_type_keeps_its_place_and_drops_the_old_types_keys():
    write("templates/parts/tiles.toml", 'extends = "tiles"\nfront.border = { type = "text", text = "Go!" }')
    assert text_of(build(only="tiles")).count("Go!") == 14


def test_users_own_wrong_key_on_an_element_of_another_type_is_blamed_on_their_file(refused):
    write("templates/parts/tiles.toml", 'extends = "tiles"\nfront.border = { type = "suit", radius = "1mm" }')
    assert refused(only="tiles").startswith(
        f"{Path('templates/parts/tiles.toml')}: front.border.radius: unknown"
    )
