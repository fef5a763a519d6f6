"""A title, a colour and pictures make the kit the user's own, or a warning says why they do not."""

from colorsys import rgb_to_hls
from itertools import pairwise

import pikepdf
import pytest
from drawings import read_pages
from PIL import Image, ImageChops, ImageStat
from reading import MM, build, characters, page_texts, render, write

import pnp
from pnp.sources.colors import contrast

pytestmark = pytest.mark.slow

TITLE = "Foxes *against* {owls}"
GREEN, PURPLE = (0, 200, 60), (150, 0, 220)
BOTH = 'tiles.x.art = "green.png"\ntiles.o.art = "purple.png"\n'


@pytest.fixture(autouse=True)
def _pictures(_empty_folder):
    Image.new("RGB", (1700, 1700), GREEN).save("green.png")
    Image.new("RGB", (1700, 1700), PURPLE).save("purple.png")


def area(path, color, page=0):
    """How many square millimetres of the page have this colour."""
    colors = render(path, page, dpi=50.8).getcolors(1 << 24)
    return (
        sum(count for count, rgb in colors if max(abs(a - b) for a, b in zip(rgb, color, strict=True)) < 8)
        / 4
    )


def test_title_is_on_the_cover_the_first_page_both_boards_and_in_the_properties():
    path = build(title=TITLE, only="cover,rules,board")
    cover, first, *_, board, royal_board = page_texts(path)
    assert [text.count(TITLE) for text in (cover, first, board, royal_board)] == [1, 1, 2, 2]
    with pikepdf.open(path) as pdf:
        assert pdf.docinfo.Title == TITLE


def test_kit_title_in_a_template_is_the_games_names_until_there_is_a_title():
    write("templates/parts/note.toml", 'flow.line = { type = "text", text = "Play {kit_title}!" }')
    assert page_texts(build(only="note", game="royal")) == ["Play Royal Tic-Tac-Toe!"]
    assert page_texts(build('title = "A"', only="note", title="B")) == ["Play B!"]


def test_colour_becomes_the_accent_and_the_tint_follows():
    page = read_pages(build('color = "#204080"', game="royal", only="rules"))[0]
    fills = {ink.fill for ink in page if ink.fill and ink.box.width > 60 * MM}
    assert "#204080" in fills
    (tint,) = (fill for fill in fills if fill > "#e" and fill != "#ffffff")
    hue, lightness, _ = rgb_to_hls(*(level / 255 for level in bytes.fromhex(tint[1:])))
    assert hue == pytest.approx(220 / 360, abs=0.02) and lightness > 0.9


@pytest.mark.parametrize(
    ("part", "game", "least"),
    [("cover", "royal", 15_000), ("board", "tricktactoe", 28_000), ("board", "royal", 38_000)],
)
def test_art_is_seen_but_only_faintly_in_ink_saver(part, game, least):
    toml = f'{part}.art = "purple.png"'
    assert area(build(toml, only=part, game=game), PURPLE) > least
    page = render(build(toml, only=part, game=game, theme="ink-saver"), dpi=30)
    assert 200 < ImageStat.Stat(page).mean[1] < 245


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ('focus = "top"\nzoom = 1.5', [GREEN]),
        ('focus = "bottom"\nzoom = 1.5', [PURPLE]),
        ('fit = "contain"', [GREEN, PURPLE]),
    ],
)
def test_focus_zoom_and_fit_choose_what_the_cover_shows(keys, seen):
    halves = Image.new("RGB", (1700, 1700), GREEN)
    halves.paste(PURPLE, (0, 850, 1700, 1700))
    halves.save("halves.png")
    path = build(f'[cover]\nart = "halves.png"\n{keys}', only="cover")
    assert [color for color in (GREEN, PURPLE) if area(path, color) > 100] == seen


def test_emoji_are_dealt_over_the_boards_and_words_are_set_on_the_cover():
    toml = 'board.art = "text:🌴🌋🌈"\ncover.art = "text:Happy birthday"'
    cover, board, royal_board = page_texts(build(toml, only="cover,board"))
    assert "Happy birthday" in cover
    assert [board.count(sign) for sign in "🌴🌋🌈"] == [3, 3, 3]
    assert sum(royal_board.count(sign) for sign in "🌴🌋🌈") == 8


@pytest.mark.parametrize("board", ["", 'board.art = "text:🌴"', 'board.art = "white.png"'])
def test_royals_board_shows_both_players_art(board):
    Image.new("RGB", (1700, 1700), "#c0c0c0").save("white.png")
    path = build(BOTH + board, game="royal", only="board")
    assert area(path, GREEN) == pytest.approx(area(path, PURPLE), rel=0.05) and area(path, GREEN) > 300


def test_score_markers_carry_the_players_art():
    path = build(BOTH, only="tiles")
    pointers = [
        ink.box for ink in read_pages(path)[0] if ink.fill and ink.outlines and len(set(ink.outlines[0])) == 5
    ]
    page = render(path, dpi=72)
    middles = [page.getpixel((round(box.centre[0]), round(box.centre[1]))) for box in pointers]
    assert middles[1:] == [GREEN, PURPLE]


def test_badges_on_the_cover_leave_the_faces_clear():
    path = build(BOTH, only="cover", game="tricktactoe")
    x_color = 0xB3, 0x26, 0x1E
    assert area(path, GREEN) > 2.5 * area(path, x_color) > 0


def test_example_game_shows_both_of_a_players_pictures():
    path = build('tiles.x.art = ["green.png", "purple.png"]', game="tricktactoe", only="walkthrough")
    first, second = (area(path, color) + area(path, color, 1) for color in (GREEN, PURPLE))
    assert 0.2 < first / (first + second) < 0.8


def test_diagrams_tiles_are_too_small_for_a_name_and_show_the_mark():
    assert "Zed" not in " ".join(page_texts(build(x_art="text:Zed", game="tricktactoe", only="rules")))


def test_white_players_tiles_are_not_blank():
    page = read_pages(build('tiles.x.color = "#ffffff"', only="tiles"))[0]
    large = [ink for ink in page if 15 * MM < ink.box.width < 25 * MM and ink.fill not in (None, "#ffffff")]
    assert len(large) == 7


def test_name_tiles_in_ink_saver_differ_at_a_glance():
    path = build(only="tiles", theme="ink-saver", x_art="text:Sam", o_art="text:Sam", paper="a4")
    names = [c for c in characters(path) if c["text"] == "a" and c["size"] > 14]
    page = render(path, dpi=72).convert("L")
    x_tile, o_tile = (
        page.crop((c["x0"] - 15 * MM, c["top"], c["x0"] + 20 * MM, c["top"] + 28 * MM)).resize((100, 80))
        for c in (names[0], names[-1])
    )
    differing = sum(ImageChops.difference(x_tile, o_tile).histogram()[128:])
    assert differing > 0.06 * 100 * 80


@pytest.mark.parametrize(
    ("toml", "options", "warning"),
    [
        ('cover.art = "green.png"', {}, "cover.art: this kit has no cover.*--with cover"),
        ('board.art = "text:🌴"', {}, "board.art: this kit has no board"),
        ("board.zoom = 2", {}, "board.zoom: this is for a picture"),
        ('tiles.x = { art = "text:Mia", focus = "top" }', {}, "tiles.x.focus: this is for a picture"),
        ('title = "Ours"', {"format": "svg"}, "title: none of these parts shows it"),
        (
            'tiles.o.art = "green.png"',
            {"game": "royal", "only": "score-pad"},
            "tiles.o.art: none of these parts",
        ),
        (
            'tiles.shape = "round"',
            {"game": "royal", "only": "board"},
            "tiles.shape: no game in this kit has tiles",
        ),
        ("", {"game": "royal", "only": "board,tiles"}, "--only: royal has no tiles"),
        (
            'tiles.x.color = "navy"\ntiles.o.color = "#000088"',
            {},
            "tiles.o.color: the two players have the same",
        ),
        ('tiles.x.color = "#12687c"', {}, "tiles.x.color: the two players have the same"),
    ],
)
def test_setting_that_does_nothing_gets_a_warning(toml, options, warning):
    write("pnp.toml", toml)
    with pytest.warns(UserWarning, match=warning) as caught:
        pnp.build(**{"only": "tiles", **options})
    assert len(caught) == 1


def test_own_cover_with_no_place_for_the_title_or_the_art_gets_warnings():
    write("templates/parts/cover.toml", 'flow.line = { type = "text", text = "Ours" }')
    with pytest.warns(UserWarning) as caught:
        build('title = "A"\ncover.art = "green.png"', only="cover")
    title, art = (str(warning.message) for warning in caught)
    assert "Put {kit_title} in" in title and 'type = "backdrop"' in art


@pytest.mark.parametrize(
    ("toml", "message"),
    [('cover.art = "gone.jpg"', "gone.jpg"), ('color = "grene"', "color: "), ('board.art = "🌴"', "text:🌴")],
)
def test_bad_look_is_refused(refused, toml, message):
    write("pnp.toml", toml)
    assert message in refused()


def test_words_on_the_cover_stay_clear_of_the_title():
    letters = characters(build('title = "Quiz"\ncover.art = "text:Happy birthday, Grandma"', only="cover"))
    last_line, title = (next(c for c in letters if c["text"] == first) for first in "GQ")
    assert last_line["matrix"][5] - title["y1"] > 4 * MM


def test_portraits_of_an_svg_share_one_picture_whatever_their_size():
    write("dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>')
    portraits = (
        f'flow.p{side} = {{ type = "portrait", player = "x", height = "{side}mm" }}' for side in (10, 25, 40)
    )
    write("templates/parts/faces.toml", "\n".join(portraits))
    with pikepdf.open(build(only="faces", x_art="dot.svg")) as pdf:
        images = [item for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/SMask" in item]
        assert len(images) == 1


def card_back(game, **options):
    """The colours of a back's ground and of its ornaments."""
    page = read_pages(build(only="cards", game=game, paper="a5", **options))[1]
    ground = next(ink for ink in page if ink.fill not in (None, "#ffffff") and ink.box.width > 50 * MM)
    ornament = next(ink for ink in page if ink.fill and ink is not ground and ground.box.surrounds(ink.box))
    return [tuple(level / 255 for level in bytes.fromhex(ink.fill[1:])) for ink in (ground, ornament)]


@pytest.mark.parametrize("color", ["#ffc0cb", "#000080", "#1f56b5", "#2c5e3c", "#40e0d0", "#c0392b"])
def test_royals_backs_are_another_shade_of_the_colour_and_show_their_crowns(color):
    write("pnp.toml", f'color = "{color}"')
    (ground, crown), (other_ground, _) = card_back("royal"), card_back("tricktactoe")
    assert rgb_to_hls(*ground)[0] == pytest.approx(rgb_to_hls(*other_ground)[0], abs=0.01)
    assert contrast(ground, crown) > 2.5 and 1.4 < contrast(ground, other_ground) < 2


def test_own_fill_for_royals_backs_beats_the_colour():
    write("templates/parts/cards.toml", 'extends = "cards"\nback.royal-ground.fill = "#0000ff"')
    write("pnp.toml", 'color = "pink"')
    assert card_back("royal")[0] == (0, 0, 1)


def test_lids_title_hides_nothing_that_the_cover_shows():
    picture = Image.new("RGB", (3000, 2000), GREEN)
    picture.paste(PURPLE, (1400, 690, 1600, 790))
    picture.save("low.png")
    path = build('cover = { art = "low.png", focus = "50% 25%", zoom = 2 }', only="cover,box")
    cover, lid = (area(path, PURPLE, page) / area(path, GREEN, page) for page in (0, 1))
    assert lid > 0.8 * cover > 0


@pytest.mark.parametrize(("part", "least"), [("cover", 30), ("box", 12)])
def test_emoji_of_the_cover_are_large_and_apart(part, least):
    page = read_pages(build('cover.art = "text:🟩🟩🟩🟩"', only=part))[0]
    squares = [ink.box for ink in page if ink.fill == "#78b159"]
    assert len(squares) == 4 and min(box.width for box in squares) > least * MM
    assert all(one.right + 0.5 * MM < other.left for one, other in pairwise(squares))


def test_hats_leave_the_courts_pictures_clear():
    path = build(BOTH, only="cards", game="royal", paper="a4")
    # Hearts end on the second sheet: 10, Jack, Queen, and the King below.
    page = render(path, 2, dpi=200)
    green = ImageChops.difference(page, Image.new("RGB", page.size, GREEN)).convert("L")
    green = green.point(lambda level: 255 * (level < 8))
    heights = []
    for column, row in (1, 0), (2, 0), (0, 1):
        x, y = page.width / 2 + (column - 1) * 500, page.height / 2 + (row - 1) * 700
        head = green.crop((x - 150, y - 250, x + 150, y))
        left, top, right, bottom = head.getbbox()
        heights.append((bottom - top) / (right - left))
    assert min(heights) > 0.96
