import base64
import struct
import zlib
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageCms
from reading import ROOT, boxes, build, page_texts, render, squeezed, text_of, write

from pnp.art.pictures import upright_picture
from pnp.art.raster import proportions

pytestmark = pytest.mark.slow

RED, GREEN, BLUE, YELLOW, WHITE = (220, 30, 30), (30, 180, 60), (30, 60, 220), (240, 220, 40), (255, 255, 255)
QUARTERS = [(0.3, 0.3), (0.7, 0.3), (0.3, 0.65), (0.6, 0.6)]


def quartered(width=400, height=400):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return image.resize((width, height), Image.Resampling.NEAREST)


def on_tiles(path, spots, side=40):
    """The colours at these shares of the way across and down each X tile."""
    page = render(path, dpi=254)
    tiles = boxes(path, 0, side, side, "f")[:7]
    return [
        [page.getpixel((10 * (x + a * side), 10 * (y + b * side))) for a, b in spots] for x, y, *_ in tiles
    ]


def near(found, wanted, tolerance=14):
    pairs = zip(found, wanted, strict=True)
    return all(abs(a - b) <= tolerance for one, other in pairs for a, b in zip(one, other, strict=True))


def printed(art, spots=QUARTERS, toml=""):
    return on_tiles(build(toml, only="tiles", x_art=art), spots)[0]


def images(path):
    with pikepdf.open(path) as pdf:
        found = [
            thing
            for thing in pdf.objects
            if isinstance(thing, pikepdf.Stream) and thing.get("/Subtype") == "/Image"
        ]
        return [(int(image.Width), int(image.Height)) for image in found]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF"])
def test_every_format_prints_whatever_its_name(kind):
    Path("мои фото").mkdir()
    quartered().save("мои фото/猫 1.JPG", kind)
    assert near(printed("мои фото/猫 1.JPG"), [RED, GREEN, BLUE, YELLOW])


def test_heic_prints():
    # Pillow cannot write HEIC, so this one was made from quartered() with libheif.
    assert near(printed(ROOT / "tests/quartered.heic"), [RED, GREEN, BLUE, YELLOW])


# What a viewer shows at top left, top right, bottom left and bottom right, from the EXIF standard.
ORIENTED = dict(enumerate(["RGBY", "GRYB", "YBGR", "BYRG", "RBGY", "BRYG", "YGBR", "GYRB"], 1))


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "WEBP", "PNG", "AVIF"])
@pytest.mark.parametrize("orientation", ORIENTED)
def test_every_exif_orientation_comes_out_upright(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    quartered(600, 400).save("photo", kind, exif=exif)
    colors = {"R": RED, "G": GREEN, "B": BLUE, "Y": YELLOW}
    assert near(printed("photo"), [colors[letter] for letter in ORIENTED[orientation]])


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "L", "RGB", "I;16"])
def test_transparency_shows_the_paper(mode):
    image = Image.new("L", (400, 400), 100)
    image.paste(0, (0, 0, 200, 400))
    if mode.endswith("A"):
        clear = image.convert(mode)
        clear.putalpha(image.point(lambda value: 255 * (value > 0)))
        clear.save("art.png")
    else:
        keyed = (
            image.convert("I").point(lambda value: value * 257).convert(mode)
            if mode == "I;16"
            else image.convert(mode)
        )
        keyed.save("art.png", transparency=(0, 0, 0) if mode == "RGB" else 0)
    assert near(printed("art.png", QUARTERS[:2]), [WHITE, (100, 100, 100)])


@pytest.mark.parametrize(
    ("mode", "value", "name", "seen"),
    [
        ("I;16", 32896, "art.png", (128, 128, 128)),
        ("I;16B", 16448, "art.tif", (64, 64, 64)),
        ("F", 0.25, "art.tif", (64, 64, 64)),
        ("CMYK", (0, 255, 255, 0), "art.jpg", (255, 0, 0)),
        ("CMYK", (255, 0, 0, 0), "art.tif", (0, 255, 255)),
        ("1", 0, "art.bmp", (0, 0, 0)),
    ],
)
def test_deep_and_cmyk_pictures_keep_their_colour(mode, value, name, seen):
    Image.new(mode, (300, 300), value).save(name)
    assert near(printed(name, QUARTERS[:1]), [seen])


def test_embedded_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    Image.new("RGB", (300, 300), (255, 0, 0)).save("art.png", icc_profile=swapped)
    assert near(printed("art.png", QUARTERS[:1]), [(0, 0, 255)])


@pytest.mark.parametrize("name", ["art.gif", "art.webp", "art.png"])
def test_animation_shows_its_first_frame(name):
    Image.new("RGB", (300, 300), GREEN).save(
        name, save_all=True, append_images=[Image.new("RGB", (300, 300), BLUE)]
    )
    assert near(printed(name, QUARTERS[:1]), [GREEN])


def test_cover_crops_and_contain_pads_but_neither_stretches():
    wide = Image.new("RGB", (1200, 400), GREEN)
    wide.paste(BLUE, (400, 0, 800, 400))
    wide.save("wide.png")
    spots = [(0.15, 0.5), (0.5, 0.5), (0.5, 0.3), (0.85, 0.5)]
    assert near(printed("wide.png", spots), [BLUE] * 4)
    assert near(printed("wide.png", spots, "tiles.x.fit = 'contain'"), [GREEN, BLUE, WHITE, GREEN])


@pytest.mark.parametrize(("shape", "corner"), [("square", GREEN), ("round", WHITE)])
def test_bleed_is_filled_with_art(shape, corner):
    Image.new("RGB", (400, 400), GREEN).save("art.png")
    path = build(f"[tiles]\nbleed = '3mm'\nshape = '{shape}'", only="tiles", x_art="art.png")
    assert near(on_tiles(path, [(0.02, 0.5), (0.5, 0.02), (0.03, 0.08)], 46)[0], [GREEN, GREEN, corner])


def test_folder_is_dealt_over_the_tiles_in_natural_order():
    Path("art").mkdir()
    for name, color in (("cat10.png", BLUE), ("Cat2.PNG", GREEN), ("cat1.jpg", RED)):
        Image.new("RGB", (300, 300), color).save(f"art/{name}")
    write("art/Thumbs.db", "x")
    write("art/._cat1.jpg", "x")
    seen = [tile[0] for tile in on_tiles(build(only="tiles", x_art="art"), [(0.5, 0.5)])]
    assert near(seen, [RED, GREEN, BLUE, RED, GREEN, BLUE, RED])


def test_diagrams_show_only_pictures_that_are_on_a_tile():
    for number in range(9):
        write(f"art/{number}.png", encoded("PNG", (25 * number, 0, 0)))
    with pytest.warns(UserWarning, match='9 pictures for 7 tiles, which leaves out "art.7.png", "art.8.png"'):
        assert len(images(build(x_art="art", o_art="art", game="tricktactoe", only="rules"))) == 7


def test_same_photo_on_both_sides_still_leaves_them_apart_in_black_and_white():
    quartered().save("art.png")
    path = build(only="tiles", x_art="art.png", o_art="art.png")
    page = render(path, dpi=254).convert("L")
    badges = [
        page.getpixel((10 * (x + 33.2), 10 * (y + 33.2))) > 200 for x, y, *_ in boxes(path, 0, 40, 40, "f")
    ]
    assert badges == [True] * 7 + [False] * 7


def test_art_is_everywhere_but_embedded_once_small_and_without_metadata():
    exif = Image.Exif()
    exif[0x010F] = "SecretCamera"
    exif.get_ifd(0x8825)[27] = b"SecretPlace"
    noise = [Image.effect_noise((3000, 2000), 40) for _ in range(3)]
    photo = Image.blend(Image.merge("RGB", noise), Image.new("RGB", (3000, 2000), (255, 0, 255)), 0.6)
    photo.save("photo.jpg", exif=exif, comment=b"SecretComment")
    path = build(x_art="photo.jpg", with_="score-pad", game="tricktactoe")
    assert images(path) == [(944, 944)]  # 40 mm at 600 dpi
    assert b"Secret" not in path.read_bytes() and b"Exif" not in path.read_bytes()
    for page in (0, 1, 2, 4, 5):
        assert any(r > 170 and g < 90 and b > 170 for _, (r, g, b) in render(path, page).getcolors(1 << 24))


def test_low_resolution_warns_with_the_size_needed(run):
    quartered(150, 100).save("small.png")
    result = run("build", "--only", "tiles", "--x-art", "small.png")
    assert result.exit_code == 0 and result.stderr.count("warning: small.png") == 1
    assert "63 dpi" in result.stderr and "355 x 237 pixels" in result.stderr


@pytest.mark.parametrize(
    ("words", "count"), [("★", 8), ("Oma", 7), ("猫", 8), ("Happy birthday, Grandma", 7)]
)
def test_text_art_is_text(words, count):
    """A single sign is on the score marker too."""
    assert squeezed(text_of(build(only="tiles", x_art=f"text:{words}"))).count(squeezed(words)) == count


def huge_png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", 15000, 14000, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


def encoded(kind, color=None):
    (Image.new("RGB", (300, 300), color) if color else Image.effect_noise((300, 300), 50)).save(
        file := BytesIO(), kind
    )
    return file.getvalue()


def svg(body, prologue=""):
    return f'{prologue}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>'


OUTSIDE = svg('<image href="../outside.png" width="10" height="10"/>')
DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))
BAD_ART = {
    "there is no such file": None,
    "not a picture": "Dear diary",
    "damaged or cut short": encoded("JPEG")[:3000],
    "damaged or cut short (": encoded("PNG")[:3000],
    "200 megapixels": huge_png(),
    "not a valid SVG": "<svg><g></svg>",
    "not an SVG": "<html></html>",
    "nested over 100 deep": svg("<g>" * 5000 + "</g>" * 5000),
    "huge": svg("<g/>" * 250_000),
    "100,000 elements": svg(f'<rect id="g0"/>{DOUBLING}'),
    "XML entities": svg("&b;", '<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'),
    "could read files": svg("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "../outside.png">]>'),
    '"../outside.png", outside its own folder': OUTSIDE,
    "outside its own folder": svg('<image href="https://example.invalid/a.png" width="10" height="10"/>'),
    "links to": svg('<use href="../other.svg#a"/>'),
    "outside its own": svg(
        f'<image href="data:image/svg+xml;base64,{base64.b64encode(OUTSIDE.encode()).decode()}"/>'
    ),
}


@pytest.mark.parametrize("said", BAD_ART)
def test_bad_picture_is_refused_by_name(refused, said):
    write("outside.png", encoded("PNG"))
    name = "art/bad.svg" if said == "not a valid SVG" else "art/bad.png"
    write(name if BAD_ART[said] else "art/other.png", BAD_ART[said] or "")
    message = refused(x_art=name)
    assert message.startswith(f"{Path(name)}: ") and said in message


def test_svg_cannot_leave_its_folder_through_a_link(refused):
    write("outside.png", encoded("PNG"))
    write("art/a.svg", svg('<image href="inside.png" width="10" height="10"/>'))
    Path("art/inside.png").symlink_to(Path("outside.png").absolute())
    assert "outside its own folder" in refused(x_art="art/a.svg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_svg_prints_as_a_browser_shows_it(encoding):
    write("art/blue one.png", encoded("PNG", BLUE))
    body = f"""<style>.a {{ fill: rgb{RED} }}</style><rect class="a" width="5" height="5"/>
    <defs><rect id="b" width="5" height="5" fill="rgb{GREEN}"/></defs><use href="#b" x="5"/>
    <image href="blue%20one.png" y="5" width="5" height="5"/>"""
    write(
        "art/a.svg",
        svg(body, f'<?xml version="1.0" encoding="{encoding[:6].rstrip("-")}"?>').encode(encoding),
    )
    assert near(printed("art/a.svg"), [RED, GREEN, BLUE, WHITE])


def test_svg_cannot_pass_off_a_path_as_one_of_its_own_ids():
    write("outside.png", encoded("PNG", BLUE))
    Path("#").mkdir()
    body = '<nothing id="/../outside.png"/><filter id="f"><feImage href="#/../outside.png"/></filter>'
    write("art/a.svg", svg(f'{body}<rect width="10" height="10" filter="url(#f)"/>'))
    with pytest.warns(UserWarning, match="will look blank"):
        assert near(printed("art/a.svg", QUARTERS[:1]), [WHITE])


def test_svg_is_drawn_again_when_a_picture_that_it_uses_changes():
    write("a.svg", svg('<image href="b.png" width="10" height="10"/>'))
    for color in (BLUE, GREEN):
        write("b.png", encoded("PNG", color))
        assert near(printed("a.svg", QUARTERS[:1]), [color])


def test_text_in_an_svg_is_drawn_even_in_a_font_that_is_missing():
    write(
        "a.svg",
        svg('<text x="5" y="9" font-size="12" font-family="No Such Font" text-anchor="middle">I</text>'),
    )
    assert near(printed("a.svg", [(0.5, 0.5)]), [(0, 0, 0)])


def test_names_print_exactly_as_typed_and_long_ones_fit():
    name, long = "<b>Tom & {Jerry}%s **x** \\_", "Maximiliane-Wolfeschlegelsteinhausen " * 3
    path = build(f"tiles.x.name = '{name}'\ntiles.o.name = '{long}'", only="rules,walkthrough,score-pad")
    for text in page_texts(path)[-3:]:
        assert squeezed(name) in squeezed(text) and squeezed(long) in squeezed(text)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "WEBP", "PNG", "AVIF"])
@pytest.mark.parametrize(("orientation", "expected"), [(1, 3), (3, 3), (6, 1 / 3), (8, 1 / 3)])
def test_proportions_are_those_of_the_upright_picture(kind, orientation, expected):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.new("RGB", (120, 40), RED).save("wide", kind, exif=exif)
    assert proportions(Path("wide")) == pytest.approx(expected)


def test_jpeg_prints_whatever_the_length_of_its_exif():
    """Its first bytes were once read as text, and one length in 170 made them start like XML."""
    quartered(40, 40).save(plain := BytesIO(), "JPEG")
    data = plain.getvalue()
    for length in (0x3C00, 0x003C, 0x093C, 0x203C, 0x0A3C):
        exif = b"\xff\xe1" + struct.pack(">H", length) + b"Exif\0\0".ljust(length - 2, b"\0")
        write("camera.jpg", data[:2] + exif + data[2:])
        assert upright_picture(Path("camera.jpg"), 40).size == (40, 40)


@pytest.mark.parametrize(("lang", "color"), [("en", RED), ("de", GREEN), ("pt-BR", BLUE), ("fr", YELLOW)])
def test_svg_shows_the_shape_for_the_kits_language(lang, color):
    fills = {
        'systemLanguage="en"': RED,
        'systemLanguage="de-AT"': GREEN,
        'systemLanguage="pt"': BLUE,
        "": YELLOW,
    }
    shapes = "".join(f'<rect {test} width="9" height="9" fill="rgb{fill}"/>' for test, fill in fills.items())
    write(
        "a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><switch>{shapes}</switch></svg>'
    )
    kit = build(only="tiles", x_art="a.svg", lang=lang)
    assert near(on_tiles(kit, [(0.5, 0.5)])[0], [color])
