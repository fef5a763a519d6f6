"""What lies behind art and over it: nothing vanishes into its ground."""

import pikepdf
import pytest
from PIL import Image, ImageDraw
from reading import boxes, build, characters, render, write

from pnp.compose import pictures

pytestmark = pytest.mark.slow

NAVY, WHITE, PURPLE = (0, 0, 128), (255, 255, 255), (128, 0, 128)


def disc(name, color):
    """On transparent black, as most editors save it."""
    image = Image.new("RGBA", (600, 600))
    ImageDraw.Draw(image).circle((300, 300), 150, color)
    image.save(name)


def across_the_tile(settings):
    """The colours from inside the frame to the middle of the first tile."""
    path = build(f"[tiles.x]\n{settings}", only="tiles")
    x, y, *_ = boxes(path, 0, 40, 40, "f")[0]
    page = render(path, dpi=254)
    return [page.getpixel((10 * x + step, 10 * (y + 20))) for step in range(35, 200)]


@pytest.mark.filterwarnings("error::UserWarning")
def test_background_is_behind_transparent_art_with_no_dark_fringe():
    disc("a.png", WHITE)
    colors = across_the_tile("art = 'a.png'\nbackground = 'gold'")
    assert (colors[0], colors[-1]) == ((255, 215, 0), WHITE)
    assert all(red > 250 and green > 210 for red, green, _ in colors)


def test_background_is_beside_a_contained_picture():
    Image.new("RGB", (300, 900), PURPLE).save("a.png")
    colors = across_the_tile("art = 'a.png'\nfit = 'contain'\nbackground = 'navy'")
    assert (colors[0], colors[-1]) == (NAVY, PURPLE)


@pytest.mark.filterwarnings("error::UserWarning")
def test_white_art_gets_the_players_colour_and_other_art_does_not():
    disc("white.png", WHITE)
    disc("navy.png", NAVY)
    colors = across_the_tile("art = 'white.png'\ncolor = 'purple'")
    assert (colors[0], colors[-1]) == (PURPLE, WHITE)
    assert across_the_tile("art = 'navy.png'\ncolor = 'purple'")[0] == WHITE


@pytest.mark.parametrize(("color", "settings"), [(NAVY, "background = 'navy'"), ((0, 0, 0, 0), "")])
def test_art_that_cannot_be_seen_warns(color, settings):
    disc("a.png", color)
    with pytest.warns(UserWarning, match='tiles.x.art: "a.png" will look blank.*`background`'):
        across_the_tile(f"art = 'a.png'\n{settings}")


@pytest.mark.parametrize(("white", "ground"), [((330, 300), PURPLE), ((150, 300), WHITE)])
def test_logo_gets_the_players_colour_if_its_white_part_stands_alone(white, ground):
    image = Image.new("RGBA", (600, 600))
    ImageDraw.Draw(image).circle((150, 300), 85, NAVY)
    ImageDraw.Draw(image).circle(white, 70, WHITE)
    image.save("logo.png")
    assert across_the_tile("art = 'logo.png'\ncolor = 'purple'")[0] == ground


def own_part(*elements):
    tables = (f"[page.e{at}]\n{element}\n" for at, element in enumerate(elements))
    write("templates/parts/own.toml", "".join(tables))


def image(file, side="60mm", extra=""):
    return f"type = 'image'\nfile = '{file}'\nwidth = '{side}'\nheight = '{side}'\n{extra}"


def test_white_logo_warns_until_it_has_a_background(run):
    disc("a.png", WHITE)
    own_part(image("a.png"))
    assert "will look blank" in run("build", "--only", "own").stderr
    own_part(image("a.png", extra="background = 'navy'"))
    result = run("build", "--only", "own")
    assert result.stderr == ""
    assert NAVY in {color for _, color in render(result.stdout.strip()).getcolors(1 << 24)}


@pytest.mark.parametrize(
    ("chosen", "printed"), [("white", (1, 1, 1)), ("#ffff00", (1, 1, 0)), ("paper", (1, 1, 1))]
)
def test_colour_chosen_for_text_over_a_picture_is_kept(chosen, printed):
    Image.new("RGB", (600, 600), NAVY).save("a.png")
    own_part(
        image("a.png"), f"type = 'text'\ntext = 'Ω'\ncolor = '{chosen}'\nwidth = '30mm'\nheight = '20mm'"
    )
    (letter,) = (letter for letter in characters(build(only="own")) if letter["text"] in "ΩΩ")
    color = letter["non_stroking_color"]
    assert tuple(color) * (3 // len(color)) == printed


def test_text_with_no_chosen_colour_is_light_over_a_dark_picture():
    Image.new("RGB", (600, 600), NAVY).save("a.png")
    own_part(image("a.png"), "type = 'text'\ntext = 'Ж'\nwidth = '30mm'\nheight = '20mm'")
    (letter,) = (letter for letter in characters(build(only="own")) if letter["text"] == "Ж")
    assert min(letter["non_stroking_color"]) > 0.5


@pytest.mark.parametrize(("side", "has_photo"), [(4, False), (8, True), (20, True)])
def test_small_tiles_with_one_photo_differ_plainly_in_black_and_white(side, has_photo):
    Image.new("RGB", (600, 600), (90, 90, 90)).save("a.png")
    pages = []
    for player in "xo":
        own_part(f"type = 'tile'\nplayer = '{player}'\nwidth = '{side}mm'\nheight = '{side}mm'")
        path = build(only="own", x_art="a.png", o_art="a.png", game="tricktactoe")
        pages.append(render(path, dpi=254).convert("L").point(lambda level: 255 * (level > 170)).tobytes())
    square_mm = sum(one != other for one, other in zip(*pages, strict=True)) / 100
    assert square_mm > 1.5
    with pikepdf.open(path) as pdf:
        assert has_photo == any(
            isinstance(thing, pikepdf.Stream) and "/Width" in thing for thing in pdf.objects
        )


def test_pixels_are_limited_for_each_file_and_for_the_kit_but_repeats_are_free(refused, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_FILE_PIXELS", 1_000_000)
    monkeypatch.setattr(pictures, "MAX_KIT_PIXELS", 2_000_000)
    for name in "abc":
        Image.new("RGB", (900, 900), (ord(name), 0, 0)).save(f"{name}.png")  # 0.81 megapixels
    own_part(*[image("a.png")] * 5, image("b.png"))
    build(only="own")
    own_part(image("a.png"), image("a.png", "30mm"))
    assert refused(only="own").startswith("a.png: this picture's sizes and crops come to over 1 megapixels")
    own_part(*(image(f"{name}.png") for name in "abc"))
    assert refused(only="own").startswith(
        "c.png: with this one, the kit's pictures come to over 2 megapixels"
    )
