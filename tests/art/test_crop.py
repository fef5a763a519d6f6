"""The part of a photo that a tile shows, found by counting the subject's pixels on the printed tile."""

import random
from itertools import pairwise
from math import pi

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from reading import boxes, build, render, write

pytestmark = pytest.mark.slow

SKINS = {"light": (236, 188, 160), "brown": (176, 120, 84), "dark": (104, 68, 48)}
SKIN, MARKER, GREEN, BLUE = SKINS["light"], (250, 0, 250), (30, 180, 60), (30, 60, 220)
PER_MM = 5  # pixels, as rendered
INSIDE_FRAME = 33.8  # mm of a 40 mm tile: the frame's middle line spans 89%, and is 4.5% thick
SHORT, LONG, HEAD = 450, 900, 60  # a photo's sides, and the radius of its head

# The photo's size, and the middle of the head.
EDGES = {
    "top": ((SHORT, LONG), (225, 75)),
    "bottom": ((SHORT, LONG), (225, 825)),
    "left": ((LONG, SHORT), (75, 225)),
    "right": ((LONG, SHORT), (825, 225)),
    "top left": ((SHORT, LONG), (85, 85)),
    "top right": ((LONG, SHORT), (815, 85)),
    "bottom right": ((SHORT, LONG), (365, 815)),
}


def foliage(size):
    chance = random.Random(1)
    small = size[0] // 15, size[1] // 15
    leaves = bytes(base + chance.randrange(40) for _ in range(small[0] * small[1]) for base in (50, 110, 60))
    return Image.frombytes("RGB", small, leaves).resize(size, Image.Resampling.BICUBIC)


def photo(name, size, head, skin=SKIN):
    image = foliage(size)
    draw, (x, y) = ImageDraw.Draw(image), head
    draw.circle(head, HEAD, skin)
    for eye in (x - 20, x + 20):
        draw.circle((eye, y - 10), 5, (20, 15, 15))
    image.save(name, quality=95)
    return name


def tiles(path, side=40):
    page = render(path, dpi=25.4 * PER_MM)
    return [
        page.crop([round(PER_MM * at) for at in (x, y, x + side, y + side)])
        for x, y, *_ in boxes(path, 0, side, side, "f")
    ]


def x_tiles(settings, shared=""):
    return tiles(build(f"[tiles]\n{shared}\n[tiles.x]\n{settings}", only="tiles"))


def where(image, color, tolerance=20):
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, color)).split()
    apart = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    # The filter leaves out stray pixels where two other colours meet.
    return apart.point(lambda level: 255 * (level <= tolerance)).filter(ImageFilter.MedianFilter(3))


def area(image, color):
    """In square millimetres."""
    return where(image, color).histogram()[255] / PER_MM**2


def bounds(image, color):
    """Left, top, right and bottom, in mm."""
    return [at / PER_MM for at in where(image, color).getbbox()]


def share_of_head(tile, skin=SKIN):
    return area(tile, skin) / (pi * (HEAD**2 - 2 * 5**2) * (INSIDE_FRAME / SHORT) ** 2)


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("shape", ["square", "round"])
def test_head_at_any_edge_is_whole_and_clear_of_the_frame_and_the_badge(shape, skin):
    files = [photo(f"{edge}.jpg", *place, SKINS[skin]) for edge, place in EDGES.items()]
    printed = x_tiles(f"art = {files}", f"shape = '{shape}'")
    shares = {edge: share_of_head(tile, SKINS[skin]) for edge, tile in zip(EDGES, printed, strict=False)}
    assert shares == pytest.approx(dict.fromkeys(EDGES, 1), abs=0.07)


def test_focus_centre_is_the_middle_of_the_photo_from_edge_to_edge_of_the_tile():
    image = Image.open(photo("a.jpg", *EDGES["top"]))
    ImageDraw.Draw(image).rectangle((112, 338, 337, 562), MARKER)  # half as wide as the photo
    image.save("a.jpg", quality=95)
    tile = x_tiles("art = 'a.jpg'\nfocus = 'centre'")[0]
    assert area(tile, SKIN) < 1
    assert bounds(tile, MARKER) == pytest.approx([10, 10, 30, 30], abs=0.4)


def test_animal_that_is_longer_than_the_crop_keeps_its_head():
    for name, x in (("left.jpg", 110), ("right.jpg", 790)):
        image = foliage((LONG, SHORT))
        draw = ImageDraw.Draw(image)
        draw.rounded_rectangle((90, 170, 810, 380), 90, SKINS["brown"])
        draw.circle((x, 130), HEAD, SKIN)
        for eye in (x - 20, x + 20):
            draw.circle((eye, 120), 5, (20, 15, 15))
        image.save(name, quality=95)
    assert min(share_of_head(tile) for tile in x_tiles("art = ['left.jpg', 'right.jpg']")[:2]) > 0.9


def test_each_picture_of_a_list_has_its_own_focus_and_zoom_or_else_the_players():
    image = foliage((2000, 1600))
    ImageDraw.Draw(image).rectangle((520, 560, 679, 719), MARKER)  # a tenth as high as the photo
    image.save("a.jpg", quality=95)
    art = "['a.jpg', { file = 'a.jpg', zoom = 4 }, { file = 'a.jpg', focus = '80% 80%' }]"
    first, second, third, fourth, *_ = x_tiles(f"focus = '30% 40%'\nzoom = 2\nart = {art}")
    for tile, zoom in ((first, 2), (second, 4), (fourth, 2)):
        half = zoom * INSIDE_FRAME / 10 / 2
        assert bounds(tile, MARKER) == pytest.approx([20 - half] * 2 + [20 + half] * 2, abs=0.4)
    assert area(third, MARKER) == 0


@pytest.mark.parametrize("edge", EDGES)
def test_named_focus_shows_that_edge(edge):
    photo("a.jpg", *EDGES[edge])
    assert share_of_head(x_tiles(f"art = 'a.jpg'\nfocus = '{edge.title()}'")[0]) > 0.9


def test_focus_is_a_point_of_the_upright_photo():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(photo("a.png", *EDGES["top"])).rotate(90, expand=True).save("a.jpg", exif=exif, quality=95)
    art = "['a.jpg', { file = 'a.jpg', focus = '50% 8%' }, { file = 'a.jpg', focus = '8% 50%' }]"
    shares = [share_of_head(tile) for tile in x_tiles(f"art = {art}")[:3]]
    assert shares == pytest.approx([1, 1, 0], abs=0.07)


def test_zoom_alone_closes_in_on_the_subject():
    Image.open(photo("a.png", (LONG, SHORT), (700, 150))).resize((2 * LONG, 2 * SHORT)).save("a.jpg")
    assert share_of_head(x_tiles("art = 'a.jpg'\nzoom = 2")[0]) == pytest.approx(4, rel=0.07)


def test_drawing_stays_centred():
    image = Image.new("RGB", (1500, 500), "white")
    ImageDraw.Draw(image).circle((200, 250), 190, SKIN)
    ImageDraw.Draw(image).circle((750, 250), 50, BLUE)
    image.save("a.png")
    tile = x_tiles("art = 'a.png'")[0]
    assert bounds(tile, BLUE) == pytest.approx([16, 16, 24, 24], abs=0.4)


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), (255, 240, 200, 255)])
@pytest.mark.parametrize("shape", ["square", "round"])
def test_frame_stays_off_a_drawing_on_a_plain_ground(shape, ground):
    image = Image.new("RGBA", (600, 600), ground)
    ImageDraw.Draw(image).polygon([(15, 15), (585, 15), (300, 400)], GREEN)
    image.save("a.png")
    tile = x_tiles("art = 'a.png'", f"shape = '{shape}'")[0]
    left, top, right, bottom = bounds(tile, GREEN)
    assert left + right == pytest.approx(40, abs=0.5) and right - left > 21
    assert area(tile, GREEN) == pytest.approx((right - left) * (bottom - top) / 2, rel=0.06)


@pytest.mark.parametrize("shape", ["square", "round"])
@pytest.mark.parametrize("bar", [(50, 100, 1450, 400), (0, 0, 1500, 300)])
def test_wide_logo_is_shown_whole_unless_a_crop_is_asked_for(run, shape, bar):
    image = Image.new("RGBA", (1500, 500))
    image.paste(BLUE, bar)
    image.save("logo.png")
    left, top, right, bottom = bounds(x_tiles("art = 'logo.png'", f"shape = '{shape}'")[0], BLUE)
    assert 26 < right - left < INSIDE_FRAME
    assert (right - left) / (bottom - top) == pytest.approx((bar[2] - bar[0]) / 300, rel=0.05)
    write("pnp.toml", "tiles.x = { art = 'logo.png', fit = 'cover' }")
    assert "only the middle" in run("build", "--only", "tiles").stderr
    write("pnp.toml", "tiles.x = { art = 'logo.png', focus = 'centre' }")
    assert run("build", "--only", "tiles").stderr == ""


@pytest.mark.parametrize(
    ("keys", "heads"), [("", 1), ("focus = 'centre'", 0), ("focus = '50% 8%'\nzoom = 1.5", 1.5**2)]
)
def test_image_element_takes_focus_and_zoom(keys, heads):
    photo("a.jpg", *EDGES["top"])
    size = f"width = '{INSIDE_FRAME}mm'\nheight = '{INSIDE_FRAME}mm'"
    write(
        "templates/parts/own.toml", f"[page.a]\ntype = 'image'\nfile = 'a.jpg'\nfit = 'cover'\n{size}\n{keys}"
    )
    assert share_of_head(render(build(only="own"), dpi=25.4 * PER_MM)) == pytest.approx(heads, abs=0.15)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("focus = '130% 20%'", 'tiles.x.focus: "130% 20%" is outside the picture'),
        ("focus = '30% -1%'", 'tiles.x.focus: "30% -1%" is outside the picture'),
        ("focus = 'face'", "tiles.x.focus: expected auto, centre"),
        ("zoom = 0.9", "tiles.x.zoom: expected a number from 1"),
        ("art = ['a.jpg', { file = 'a.jpg', zoom = 0 }]", "tiles.x.art[2].zoom: expected a number from 1"),
        (f"art = {['a.jpg'] * 8}", "tiles.x.art: the list has 8 pictures"),
        ("art = []", "tiles.x.art: the list is empty"),
        ("background = 'nvy'", "tiles.x.background: unknown colour"),
    ],
)
def test_bad_setting_is_refused_with_its_key(refused, settings, said):
    photo("a.jpg", *EDGES["top"])
    write("pnp.toml", f"[tiles.x]\n{settings}")
    assert refused().startswith(f"pnp.toml: {said}")


def test_name_given_as_a_file_points_to_text(refused):
    assert 'write "text:Mia"' in refused(x_art="Mia")
    photo("mia.jpg", *EDGES["top"])
    assert 'Did you mean "mia.jpg"?' in refused(x_art="Mia")


def test_zoom_that_leaves_under_150_dpi_warns_and_names_one_that_does_not(run):
    photo("a.jpg", *EDGES["top"])  # 450 pixels over 33.8 mm is 338 dpi

    def warning(zoom):
        write("pnp.toml", f"[tiles.x]\nart = 'a.jpg'\nzoom = {zoom}")
        return run("build", "--only", "tiles").stderr

    assert "zoom = 3 this prints at 112 dpi" in warning(3) and "Use zoom = 2.2 or less" in warning(3)
    assert warning(2.2) == ""


@pytest.mark.parametrize("zoom", [1, 2.5])
@pytest.mark.parametrize("focus", ["0% 0%", "100% 100%", "100% 0%", "10% 95%", "auto"])
def test_crops_window_lies_wholly_on_the_photo(focus, zoom):
    """The photo is redder to the right and greener downwards. Past its edge, a colour would stop changing."""
    down = Image.linear_gradient("L").resize((1500, 1000))
    across = Image.linear_gradient("L").transpose(Image.Transpose.TRANSPOSE).resize(down.size)
    Image.merge("RGB", (across, down, Image.new("L", down.size, 90))).save("ramp.png")
    tile = x_tiles(f'art = "ramp.png"\nfit = "cover"\nfocus = "{focus}"\nzoom = {zoom}')[0]
    steps = [PER_MM * mm for mm in (5, 15, 25, 35)]
    reds = [tile.getpixel((step, 20 * PER_MM))[0] for step in steps]
    greens = [tile.getpixel((20 * PER_MM, step))[1] for step in steps]
    for levels, share in ((reds, 2 / 3), (greens, 1)):
        rises = [later - earlier for earlier, later in pairwise(levels)]
        assert max(rises) - min(rises) <= 3
        assert 10 / 40 - 0.02 < min(rises) * zoom / (255 * share) < 10 / INSIDE_FRAME + 0.02
