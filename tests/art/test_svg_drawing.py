"""SVGs as design tools export them. The right colours come from the CSS specifications' formulas."""

import base64
import warnings
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from reading import build, render, write
from svgs import BLUE, FULL, GREEN, HTML, RED, drawn, svg

from pnp.art.svg import draw_svg

pytestmark = pytest.mark.slow


def near(found, wanted, tolerance=2):
    return all(abs(a - b) <= tolerance for a, b in zip(found, wanted, strict=True))


def ink(image):
    return ImageChops.invert(image.convert("L")).point(lambda value: 255 * (value > 60)).getbbox()


COLORS = {
    "color(display-p3 0.9175 0.2003 0.1386)": RED,
    "color(display-p3 0 1 0)": (0, 255, 0),
    "color(srgb 100% 0.5 0)": (255, 128, 0),
    "color(srgb-linear 0.2159 0.2159 0.2159)": (128, 128, 128),
    "color(xyz 0.4124 0.2126 0.0193)": RED,
    "light-dark(rgb(255, 230, 204), rgb(54, 33, 10))": (255, 230, 204),
    "light-dark(#f00, var(--unset, #121212))": RED,
    "rgb(0 0 255 / 50%)": (127, 127, 255),
    "RGBA(100%, 0%, 0%, 1)": RED,
    "rgb(calc(55 + 2 * 100) none 0)": RED,
    "#0000ff80": (127, 127, 255),
    "hsl(0.3333turn 100% 25%)": GREEN,
    "hsl(240, 100%, 50%)": BLUE,
    "hwb(0 20% 20%)": (204, 51, 51),
    "lab(54.29 80.8 69.89)": RED,
    "lch(29.57% 131.2 301.36)": BLUE,
    "oklab(0.628 0.2249 0.1258)": RED,
    "oklch(51.98% 0.1769 142.5deg)": GREEN,
    "color-mix(in srgb, red 25%, blue)": (64, 0, 191),
    "color-mix(in hsl longer hue, red, blue)": (0, 255, 0),
    "color-mix(in srgb, red 25%, red 25%)": (255, 127, 127),
    "color-mix(in srgb, currentColor, transparent)": (127, 191, 127),
    "rgb(from red b g r)": BLUE,
    "hsl(from red calc(h + 120) s calc(l / 2))": GREEN,
    "oklch(from var(--brand) l c h / 50%)": (127, 127, 255),
    "currentcolor": GREEN,
    "LinkText": (0, 0, 238),
    "RebeccaPurple": (102, 51, 153),
    "#ff0000 icc-color(Press, 0, 1, 1, 0)": RED,
    "url(#gone) lch(29.57% 131.2 301.36)": BLUE,
    "var(--unset, var(--brand))": BLUE,
}
PLACES = {
    "attribute": '<rect {box} fill="{color}"/>',
    "style attribute": '<rect {box} fill="gray" style="fill: {color}"/>',
    "style sheet": '<style>#r{at} {{ fill: {color} }}</style><rect id="r{at}" {box} fill="gray"/>',
    "gradient": '<linearGradient id="g{at}"><stop stop-color="{color}"/></linearGradient>'
    '<rect {box} fill="url(&quot;#g{at}&quot;)"/>',
}


@pytest.mark.parametrize("place", PLACES)
def test_every_css_colour_is_drawn_wherever_it_is_written(place):
    colors = [color for color in COLORS if place != "gradient" or not color.startswith("url")]
    body = "".join(
        PLACES[place].format(at=at, color=color, box=f'x="{at * 2}" width="2" height="9"')
        for at, color in enumerate(colors)
    )
    image, said = drawn(f'<g color="green" style="--brand: blue">{body}</g>')
    found = {color: image.getpixel((at * 4 + 2, 5)) for at, color in enumerate(colors)}
    assert {color: pixel for color, pixel in found.items() if not near(pixel, COLORS[color])} == {}
    assert said == []


# Each makes its own rectangle green, by way of the class `k`.
SHEETS = [
    ":root { --k: green } .k { fill: var(--k) }",
    ":root { --k: red } g { --k: green } .k { fill: var(--k) }",
    ".k { --a: var(--b); --b: 0 128 0; fill: rgb(var(--a)) }",
    ".k { --a: var(--b); --b: var(--a); fill: var(--a, green) }",
    ".k { fill: green; fill: no-such-colour(1) }",
    ".k { fill: green !important } rect.k { fill: red }",
    "rect.k { fill: green } .k { fill: red }",
    ".k { fill: green } @media (prefers-color-scheme: dark) { .k { fill: red } }",
    "@media screen and (prefers-color-scheme: light) { .k { fill: green } }",
    "@media not all and (prefers-color-scheme: dark) { .k { fill: green } }",
    "@supports (color: color(display-p3 1 1 1)) { .k { fill: green } }",
    ".k { fill: green } @supports not (color: oklch(0 0 0)) { .k { fill: red } }",
    ".k { fill: green } @layer base { rect.k { fill: red } }",
    "g { &amp; > .k { fill: green } }",
    ".k:not(.other) { fill: green } .k:hover { fill: red }",
    ".k { color-scheme: dark; fill: light-dark(red, green) }",
    ".k { fill: green; x: -50px; transform: translateX(calc(25px * 2)) translateX(var(--k-x)) }",
]


def test_style_sheets_cascade_as_in_a_browser():
    sheets = [sheet.replace(".k", f".k{at}").replace("--k", f"--k{at}") for at, sheet in enumerate(SHEETS)]
    body = "".join(
        f'<g><rect class="k{at}" style="--k{at}-x: {at * 4}px" x="{at * 4}" width="4" height="9"/></g>'
        for at in range(len(sheets))
    )
    image, said = drawn(f"<style>{' '.join(sheets)}</style>{body}")
    assert [sheet for at, sheet in enumerate(SHEETS) if image.getpixel((at * 8 + 4, 5)) != GREEN] == []
    assert said == []


def test_each_use_gives_a_symbol_its_own_variables():
    image, said = drawn(
        '<symbol id="s"><g><rect width="50" height="100" fill="var(--ink)"/></g></symbol>'
        '<use href="#s" style="--ink: red"/><use href="#s" x="50" style="--ink: blue"/>'
    )
    assert (image.getpixel((50, 100)), image.getpixel((150, 100)), said) == (RED, BLUE, [])


def test_wide_gamut_export_prints_in_its_colour():
    write("a.svg", svg(f'<rect {FULL} fill="#e33" style="fill:#e33;fill:color(display-p3 0 1 0)"/>'))
    page = render(build(only="tiles", x_art="a.svg"), dpi=50)
    assert {color: count for count, color in page.getcolors(1 << 20)}.get((0, 255, 0), 0) > 7 * 40 * 40


LOST = {
    '"--brand" has no value': f'<rect {FULL} fill="var(--brand)"/>',
    '"bleu" is not understood': f'<rect {FULL} fill="bleu"/>',
    "is in another file": f'<rect {FULL} fill="url(other.svg#a)"/>',
    "style sheet that it imports": '<style>@import "more.css";</style>',
    "animation": f'<rect {FULL}><animate attributeName="x" to="5"/></rect>',
    "mesh gradient": '<meshgradient id="m"/>',
    'clip-path "circle(40%)"': f'<rect {FULL} clip-path="circle(40%)"/>',
    "HTML <img>": f"<foreignObject {FULL}><img {HTML}/></foreignObject>",
    '"Mia" flows into a shape': "<flowRoot><flowRegion><path/></flowRegion>"
    "<flowPara>Mia</flowPara></flowRoot>",
    'font "No Such Font"': '<text font-family="No Such Font">a</text>',
    "no font has": "<text>\U0010fffd</text>",
}


@pytest.mark.parametrize("what", LOST)
def test_what_cannot_be_drawn_is_named(what):
    (warning,) = drawn(LOST[what])[1]
    assert warning.startswith("a.svg: ") and what in warning


def test_warning_reaches_whoever_builds():
    write("a.svg", svg(f'<rect {FULL} fill="red"/><meshgradient id="m"/>'))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        build(only="tiles", x_art="a.svg")
    assert sum("mesh gradient" in str(warning.message) for warning in said) == 1


def halves(mode, left, right, kind, **options):
    image = Image.new(mode, (40, 40), left)
    image.paste(right, (20, 0, 40, 40))
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def test_linked_cmyk_picture_keeps_its_colours():
    write("b.jpg", halves("CMYK", (255, 0, 0, 0), (0, 0, 255, 0), "JPEG"))
    image, _ = drawn(f'<image {FULL} href="b.jpg"/>')
    assert near(image.getpixel((30, 100)), (0, 255, 255), 8)
    assert near(image.getpixel((170, 100)), (255, 255, 0), 8)


def test_embedded_photo_is_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # turn clockwise, so that the left comes to the top
    data = base64.b64encode(halves("RGB", RED, BLUE, "JPEG", exif=exif)).decode()
    image, _ = drawn(f'<image {FULL} href="data:image/jpeg;base64,{data}"/>')
    assert near(image.getpixel((170, 30)), RED, 8) and near(image.getpixel((30, 170)), BLUE, 8)


def test_picture_with_no_size_keeps_its_own():
    Image.new("RGB", (1000, 1000), RED).save("b.png")
    image, _ = drawn('<image href="b.png"/>', side=100, root='viewBox="0 0 2000 2000"')
    assert ink(image) == (0, 0, 50, 50)


@pytest.mark.parametrize(("x", "y", "r"), [(400, 400, 300), (-900, 20, 50), (3, 3, 2), (9000, 7000, 800)])
def test_drawing_with_no_size_shows_whole(x, y, r):
    image, _ = drawn(
        f'<rect width="100%" height="100%" fill="#ffe"/><circle cx="{x}" cy="{y}" r="{r}"/>', root=""
    )
    assert near(ink(image), (11, 11, 189, 189), 3)
    assert image.getpixel((1, 1)) == image.getpixel((198, 198)) == (255, 255, 238)


def cropped(body):
    image, said = drawn(body, side=1200)
    assert said == []
    return image.crop(ink(image))


def alike(first, second):
    difference = ImageChops.difference(first.resize((40, 10)), second.resize((40, 10))).convert("L")
    return near(first.size, second.size) and difference.getextrema()[1] < 60


@pytest.mark.parametrize(
    ("word", "family"),
    [("नमस्ते", "Noto Sans Devanagari"), ("مرحبا", "IBM Plex Sans Arabic"), ("猫犬", "Noto Sans CJK JP")],
)
def test_word_after_another_script_is_shaped_as_it_is_alone(word, family):
    hidden = '<tspan fill="none">Hi ไทย </tspan>'
    alone = cropped(f'<text y="50" font-size="12" font-family="{family}">{word}</text>')
    assert alike(cropped(f'<text y="50" font-size="12">{hidden}{word}</text>'), alone)


def test_two_scripts_in_one_line_print_no_boxes():
    # Boxes are all alike, so other words of the same length would look the same.
    first, second = (cropped(f'<text y="50" font-size="18">{text}</text>') for text in ("नमस्ते 猫", "नमस्ते 一"))
    assert not alike(first, second)


def draw_io(label, fallback):
    needs = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
    place = "display: flex; align-items: unsafe center; justify-content: unsafe center"
    return f"""<switch><foreignObject width="100%" height="100%" {needs}>
      <div {HTML} style="{place}; width: 78px; height: 1px; padding-top: 40px; margin-left: 11px">
      <div style="font-size: 0; text-align: center"><div style="font-size: 20px">{label}</div></div></div>
    </foreignObject>{fallback}</switch>
    <switch><g {needs}/><a><text y="95">Text is not SVG - cannot display</text></a></switch>"""


LABELS = {
    "flowRoot": '<flowRoot font-size="20"><flowRegion><rect x="10" y="30" width="80" height="60"/>'
    "</flowRegion><flowPara>{}</flowPara></flowRoot>",
    "foreignObject": f'<foreignObject x="10" y="30" width="80" height="60">'
    f'<div {HTML} style="font-size:20px">{{}}</div></foreignObject>',
    "draw.io": draw_io("{}", '<text x="50" y="44">M...</text>'),
}


@pytest.mark.parametrize("kind", LABELS)
def test_label_prints_its_text_and_wraps_in_its_box(kind):
    plain = cropped('<text y="50" font-size="20">Mia Lou</text>')
    assert alike(cropped(LABELS[kind].format("Mia Lou")), plain)
    left, top, right, bottom = ink(drawn(LABELS[kind].format("Mia Lou Mia Lou"), side=100)[0])
    assert left >= 10 and right <= 90 and 35 < bottom - top < 42
    assert near([(left + right) / 2, (top + bottom) / 2], (50, 40)) if kind == "draw.io" else 30 < top < 38


def test_picture_of_a_label_is_used_where_draw_io_gives_one():
    Image.new("RGB", (9, 9), BLUE).save("b.png")
    image, said = drawn(draw_io("Mia", '<image href="b.png" width="50" height="50"/>'))
    assert (ink(image), said) == ((0, 0, 100, 100), [])


def test_illustrators_own_data_is_passed_over_in_silence():
    private = '<foreignObject requiredExtensions="http://ns.adobe.com/AdobeIllustrator/10.0/"/>'
    image, said = drawn(f'<switch>{private}<g><rect {FULL} fill="red"/></g></switch>')
    assert (image.getpixel((9, 9)), said) == (RED, [])


A4 = 'width="210mm" height="297mm" viewBox="0 0 210 297"'


@pytest.mark.parametrize("page", [A4, 'width="1052.36" height="744.09"', 'viewBox="0 0 612 792"'])
def test_small_drawing_on_an_editors_sheet_of_paper_fills_a_square(page):
    beside_the_page = '<rect x="-30" width="29" height="100" fill="blue"/>'
    image, said = drawn(f'<rect y="20" width="30" height="90" fill="red"/>{beside_the_page}', root=page)
    left, top, right, bottom = ink(image)
    assert image.size == (200, 200) and bottom - top > 160 and not said
    assert abs((right - left) * 3 - (bottom - top)) < 8 and abs(left + right - 200) < 8


def test_sheet_of_paper_is_kept_where_it_is_filled_or_the_place_is_not_square():
    assert drawn('<rect width="210" height="297" fill="red"/>', root=A4)[0].size == (141, 200)
    write("a.svg", svg('<rect width="21" height="21"/>', A4))
    assert draw_svg(Path("a.svg"), 210, 297, False).image.getchannel("A").getbbox() == (0, 0, 21, 21)


@pytest.mark.parametrize(
    "leftover",
    [
        '<g clip-path="url(#gone)"/>',
        '<pattern id="old"><image href="/home/me/old.png" width="9" height="9"/></pattern>',
    ],
)
def test_leftovers_that_change_nothing_pass_in_silence(leftover):
    pattern = f'<pattern id="p" width="1" height="1"><rect {FULL} fill="red"/></pattern>'
    image, said = drawn(f'{leftover}{pattern}<rect {FULL} fill="url(#p)"/>')
    assert not said and image.getpixel((100, 100)) == RED


def test_font_is_found_by_the_name_that_illustrator_gives_it():
    text = '<text y="50" font-size="30" font-family="{}">Mia</text>'
    image, said = drawn(text.format("Fredoka-Regular"))
    assert not said and image == drawn(text.format("Fredoka"))[0] != drawn(text.format("Nunito"))[0]


def test_text_falls_back_to_the_packaged_fonts_before_the_systems():
    text = '<text y="50" font-size="30" font-family="{}">ნინო</text>'
    image, said = drawn(text.format("Nunito"))
    assert not said and ink(image) and image == drawn(text.format("FiraGO"))[0]
