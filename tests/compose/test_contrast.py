"""Under any colours and pictures, text has a contrast of 4.5:1 with what is rendered under it."""

import random
import re
from collections import Counter
from functools import cache

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
from PIL import Image, ImageChops
from reading import build, characters, write

DPI = 90
PROBE = (255, 0, 254)  # no theme's colour
CELL = 16  # pixels: about a letter or two
LEAST = 4.45  # since a PDF's colours are rounded to 8 bits
PARTS = "cover,rules,board,score-pad"
THEME_COLORS = ("ink", "muted", "line", "accent", "trim", "tint", "x", "o", "red_suit", "black_suit")

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*(blurry|same colour)")]


@cache
def ratio(one, other):
    def light(color):
        linear = [(c / 255) / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


def renderings(page):
    """The page as it is, with its text in the probe's colour, and with no text."""
    texts = list(page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], max_depth=30))
    for color in (None, (*PROBE, 255), (0, 0, 0, 0)):
        for text in texts if color else ():
            pdfium.FPDFPageObj_SetFillColor(text.raw, *color)
        bitmap = page.render(scale=DPI / 72, no_smoothtext=True, no_smoothpath=True)
        yield bitmap.to_pil().convert("RGB")


def faint_places(path):
    """The page and place of each bit of text most of whose pixels are faint. A line may cross the rest."""
    found = []
    with pypdfium2.PdfDocument(path) as pdf:
        for number, page in enumerate(pdf, 1):
            printed, probed, bare = renderings(page)
            off = ImageChops.difference(probed, Image.new("RGB", probed.size, PROBE)).split()
            is_text = ImageChops.lighter(ImageChops.lighter(off[0], off[1]), off[2]).tobytes()
            pixels, faint = Counter(), Counter()
            text_pixels, ground_pixels = printed.load(), bare.load()
            for match in re.finditer(b"\0", is_text):
                y, x = divmod(match.start(), printed.width)
                cell = x // CELL, y // CELL
                pixels[cell] += 1
                faint[cell] += ratio(text_pixels[x, y], ground_pixels[x, y]) < LEAST
            assert pixels or not page.get_textpage().count_chars(), "the probe found no text"
            found += [(number, cell) for cell in pixels if faint[cell] > max(4, pixels[cell] / 2)]
    return found


def random_color(rng):
    levels = rng.choice([range(256), range(256), range(60), range(215, 256)])
    return "#" + "".join(f"{rng.choice(levels):02x}" for _ in range(3))


def random_picture(rng, name):
    """A light, a dark or a busy one."""
    levels = rng.choice([range(200, 256), range(50), range(256)])
    patches = Image.frombytes("RGB", (24, 24), bytes(rng.choice(levels) for _ in range(24 * 24 * 3)))
    patches.resize((96, 96), Image.Resampling.NEAREST).save(name)
    return name


@pytest.mark.parametrize("seed", range(4))
def test_text_is_readable_in_any_colour_and_over_any_pictures(seed):
    rng = random.Random(seed)
    toml = f"""
        title = "Foxes against Owls"
        author = "The Owl Club"
        color = "{random_color(rng)}"
        cover.art = "{random_picture(rng, "cover.png")}"
        board.art = "{random_picture(rng, "board.png")}"
        tiles.x = {{ name = "Mia", art = "text:Mia", color = "{random_color(rng)}" }}
        tiles.o = {{ art = "text:Ben", color = "{random_color(rng)}", background = "{random_color(rng)}" }}
    """
    theme = ["classic", "playful", "classic", "ink-saver"][seed]
    assert faint_places(build(toml, only="cover,board,tiles", theme=theme)) == []


@pytest.mark.parametrize("seed", range(4))
def test_text_is_readable_in_any_theme(seed):
    rng = random.Random(seed)
    write("own.toml", "".join(f'colors.{name} = "{random_color(rng)}"\n' for name in THEME_COLORS))
    game = ["tricktactoe", "royal"][seed % 2]
    parts = [PARTS, "walkthrough,reference,pocket"][seed // 2]
    assert faint_places(build(theme="own.toml", game=game, only=parts)) == []


def test_pale_ink_for_a_dark_tint_is_not_printed_on_white():
    write("night.toml", 'colors.ink = "#e8e8ff"\ncolors.tint = "#1b1b38"')
    path = build(theme="night.toml", game="royal", only="rules")
    assert faint_places(path) == []
    colors = Counter(tuple(round(255 * part) for part in c["non_stroking_color"]) for c in characters(path))
    (body, _), (on_tint, _) = colors.most_common(2)
    assert ratio(body, (255, 255, 255)) > 10 and on_tint == (0xE8, 0xE8, 0xFF)


def test_dark_tint_leaves_the_body_text_as_it_was():
    write("night.toml", 'colors.tint = "#1b1b38"')
    path = build(theme="night.toml", game="royal", only="rules")
    colors = Counter(tuple(round(255 * part) for part in c["non_stroking_color"]) for c in characters(path))
    assert colors.most_common(1)[0][0] == (0x20, 0x24, 0x2B) and faint_places(path) == []


def test_the_measure_finds_faint_text():
    """A colour chosen for text on a template's own picture is trusted, so this is one way to get some."""
    Image.new("RGB", (900, 900), "#c0c0c0").save("grey.png")
    write(
        "templates/parts/faint.toml",
        'page.ground = { type = "image", file = "grey.png", fit = "cover" }\n'
        'page.words = { type = "text", text = "Hard to read", size = "40pt", color = "white" }',
    )
    assert faint_places(build(only="faint"))


def test_accent_that_only_just_reads_on_white_is_darkened_on_a_highlight():
    assert faint_places(build('color = "#207650"', game="tricktactoe", only="walkthrough")) == []
