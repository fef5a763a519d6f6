"""Names, symbols and emoji on tiles, as the finished PDF has them."""

from itertools import pairwise

import pytest
from PIL import ImageChops, ImageDraw, ImageFilter
from reading import MM, boxes, build, characters, render, squeezed, text_of

pytestmark = pytest.mark.slow

NAMES = [
    *("Sophie", "Mia", "Al", "Maximilian", "Christopher", "Charlotte", "Zoë", "Guðrún", "Nguyễn", "O'Neill"),
    *("Александра", "Иван", "Дмитрий", "Юля"),
    *("Ζωή", "Κωνσταντίνος", "Ελένη", "Γιώργος"),
    *("محمد", "فاطمة", "يوسف", "إبراهيم"),
    *("עדי", "אברהם", "נועה", "יהונתן"),
    *("प्रिया", "अर्जुन", "लक्ष्मी", "आरव"),
]
SHAPES = ["square", "round"]
PIXELS = 200  # along a tile's side


def printed(words, shape="square", size=40, extra=""):
    """A sheet with these words on its first tiles, and those tiles' places."""
    art = ", ".join(f'"text:{word}"' for word in words)
    path = build(f"[tiles]\nshape = '{shape}'\nsize = '{size}mm'\nx.art = [{art}]\n{extra}", only="tiles")
    return path, boxes(path, 0, size, size, "f")[: len(words)]


def line_counts(path, tiles):
    """Accents have baselines of their own, but within half the type's size of their letter's."""
    letters, counts = characters(path), []
    for x, y, side, _ in tiles:
        on_tile = [
            letter
            for letter in letters
            if x < letter["x0"] / MM < x + side and y < (letter["top"] + letter["bottom"]) / 2 / MM < y + side
        ]
        size = max(letter["size"] for letter in on_tile)
        baselines = sorted(letter["matrix"][5] for letter in on_tile)
        counts.append(1 + sum(upper - lower > size / 2 for lower, upper in pairwise(baselines)))
    return counts


def cut_out(page, tile):
    x, y, side, _ = tile
    return page.crop([round(at * PIXELS / side) for at in (x, y, x + side, y + side)])


def ink(tile, shape):
    """What is printed inside the frame and off the badge, and what is printed just beside either.

    The template puts the frame's inner edge 7.75% in, and a badge of 26% at 4% from the foot.
    """
    inked = tile.convert("L").point(lambda level: 255 * (level < 200))
    free = inked.point(lambda _: 0)
    draw = ImageDraw.Draw(free)
    if shape == "round":
        draw.ellipse((18, 18, 181, 181), 255)
        draw.ellipse((72, 138, 128, 194), 0)
    else:
        draw.rounded_rectangle((18, 18, 181, 181), 8, 255)
        draw.rounded_rectangle((138, 138, 194, 194), 12, 0)
    beside = ImageChops.subtract(free, free.filter(ImageFilter.MinFilter(5)))
    return ImageChops.darker(inked, free).getbbox(), ImageChops.darker(inked, beside).getbbox()


@pytest.mark.parametrize("size", [20, 35, 50])
@pytest.mark.parametrize("shape", SHAPES)
def test_first_names_are_whole_large_and_clear_of_the_frame_and_the_badge(shape, size):
    for start in range(0, len(NAMES), 7):
        names = NAMES[start : start + 7]
        path, tiles = printed(names, shape, size)
        page = render(path, dpi=25.4 * PIXELS / size)
        for name, tile in zip(names, tiles, strict=True):
            (left, top, right, bottom), touching = ink(cut_out(page, tile), shape)
            assert touching is None, name
            assert max(right - left, bottom - top) > PIXELS / 2, name
            assert abs(left + right - PIXELS) <= 4, name
        assert line_counts(path, tiles) == [1] * len(names), names


@pytest.mark.parametrize("shape", SHAPES)
def test_lines_break_only_between_words_and_after_hyphens(shape):
    words = {"Mary Elizabeth": 2, "Anne-Sophie": 2, "Wolfeschlegelstein": 1, "Happy birthday, Grandma": 3}
    path, tiles = printed(words, shape)
    assert line_counts(path, tiles) == list(words.values())
    assert all(word in text_of(path) for word in ("Mary", "Elizabeth", "Sophie", "birthday,", "Grandma"))


@pytest.mark.parametrize("shape", SHAPES)
def test_emoji_is_large_in_colour_and_clear_of_the_frame_and_the_badge(shape):
    emoji = ["🦊", "🇧🇷", "👩🏽‍🚀", "🟩", "🐶🐱", "Mia 🐸"]
    path, tiles = printed(emoji, shape)
    page = render(path, dpi=25.4 * PIXELS / 40)
    for text, tile in zip(emoji, tiles, strict=True):
        picture = cut_out(page, tile)
        (left, _, right, _), touching = ink(picture, shape)
        assert touching is None and right - left > 0.45 * PIXELS, text
        # The player's red is the only other colour here.
        assert any(green > blue + 50 for _, (_, green, blue) in picture.getcolors(PIXELS**2)), text
        assert squeezed(text) in squeezed(text_of(path))


def test_name_on_a_dark_background_is_light():
    path, (tile,) = printed(["Mia"], extra="x.background = 'navy'")
    middle = cut_out(render(path, dpi=25.4 * PIXELS / 40), tile).crop((30, 30, 170, 130))
    commonest = [color for _, color in sorted(middle.getcolors(PIXELS**2), reverse=True)[:2]]
    assert commonest == [(0, 0, 128), (255, 255, 255)]


def test_text_that_cannot_be_read_or_seen_is_refused(refused):
    assert "too long to read" in refused(x_art="text:" + "W" * 120)
    assert "prints nothing" in refused(x_art="text:\u200b")
