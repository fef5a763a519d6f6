"""--format svg, as a cutter's program reads it: paths and placed pictures, and nothing cleverer."""

import re
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from reading import bounds, boxes, build, render, write

import pnp

pytestmark = pytest.mark.slow

PLAIN = {
    "svg": {"width", "height", "viewBox"},
    "title": set(),
    "g": {"id", "fill", "stroke", "stroke-width", "role", "aria-label"},
    "path": {"d", "fill", "fill-rule", "opacity", "stroke"}
    | {f"stroke-{name}" for name in ("width", "dasharray", "linecap", "linejoin")},
    "image": {"x", "y", "width", "height", "preserveAspectRatio", "href"},
}
# Pictures, fills and a dashed line that all run past the crease, where the sheet cuts them off.
FOLDED = """
extends = "_sheet"
piece = {width = "50mm", height = "120mm", bleed = "3mm", count = 2}
front.photo = {type = "image", file = "photo.jpg", fit = "cover", bleed = true}
front.disc = {type = "ellipse", fill = "red", stroke = "blue", thickness = "3mm", dash = "4mm", \
end = "-3mm", bottom = "-3mm", width = "30mm", height = "30mm"}
back.photo = {type = "image", file = "photo.jpg", fit = "cover", bleed = true, turn = 90}
"""


@pytest.fixture(autouse=True)
def photo():
    """No two corners are alike, so a picture that is turned or mirrored shows."""
    ramp = Image.linear_gradient("L").resize((900, 900))
    image = Image.merge("RGB", (ramp, ramp.rotate(90), Image.effect_noise((900, 900), 20)))
    ImageDraw.Draw(image).rectangle((300, 200, 450, 700), "black")
    image.save("photo.jpg")


def outlines(svg, name):
    (group,) = (group for group in ElementTree.parse(svg).getroot() if group.get("id") == name)
    for path in group.findall(".//{*}path"):
        for part in path.get("d").split("M")[1:]:
            numbers = [float(number) for number in re.findall(r"-?[\d.]+", part)]
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            yield points + points[:1] * part.endswith("Z")


@pytest.mark.parametrize(
    ("toml", "part"),
    [
        ("[tiles]\nx.art = 'photo.jpg'\no.art = 'text:🦊'", "tiles"),
        ("[tiles]\nshape = 'round'\nbleed = '2mm'\nx.art = 'photo.jpg'\no.art = 'text:Ω'", "tiles"),
        ("games = 'tricktactoe'\n[tiles]\nx.art = 'photo.jpg'", "score-pad"),
        ("printer.duplex = 'fold'\ngames = 'tricktactoe'\npaper = 'a5'", "cards"),
        ("printer.duplex = 'fold'", "chip"),
        ("printer.duplex = 'fold'\npaper = '297x140mm'", "chip"),
    ],
)
def test_art_is_the_pdfs_with_no_clip_reference_or_transform(toml, part):
    write("templates/parts/chip.toml", FOLDED)
    printed = render(build(toml, only=part), 0, 127)
    svg = pnp.build(only=part, format="svg")[0]
    root = ElementTree.parse(svg).getroot()
    for element in root.iter():
        assert {name.rpartition("}")[2] for name in element.attrib} <= PLAIN[element.tag.rpartition("}")[2]]
    art = re.sub(r'(?s)<g id="cut".*?</g>', "", svg.read_text(encoding="utf-8"))
    drawn = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=art, dpi=127, background="white"))))
    one, other = (
        image.convert("RGB").resize(printed.size).filter(ImageFilter.GaussianBlur(4))
        for image in (drawn, printed)
    )
    assert max(high for _, high in ImageChops.difference(one, other).getextrema()) < 40


@pytest.mark.parametrize(("part", "size"), [("tiles", (40, 40)), ("cards", (63.5, 88.9)), ("chip", (25, 35))])
def test_every_edge_is_cut_once_and_is_not_in_the_art(part, size):
    write(
        "templates/parts/chip.toml",
        "piece = {width = '25mm', height = '35mm', count = 11}\nfront.sign.type = 'emblem'",
    )
    svg = pnp.build(only=part, format="svg")[0]
    pieces = boxes(build(only=part), 0, *size, "S")
    cuts = [cut for cut in outlines(svg, "cut") if len(cut) != 6]  # a marker has five sides
    sides = {
        tuple(round(value + 0.013, 1) for value in (a, b, c, d))
        for x, y, w, h in pieces
        for a, b, c, d in (
            (x, y, x + w, y),
            (x, y, x, y + h),
            (x + w, y, x + w, y + h),
            (x, y + h, x + w, y + h),
        )
    }
    assert len(sides) < 4 * len(pieces)
    lines = [bounds(pair) for cut in cuts for pair in pairwise(cut)]
    length = sum(c - a + d - b for a, b, c, d in sides)
    assert sum(w + h for *_, w, h in lines) == pytest.approx(length, abs=1)
    for a, b, c, d in sides:
        along = [x - 0.1 < a and y - 0.1 < b and c < x + w + 0.1 and d < y + h + 0.1 for x, y, w, h in lines]
        assert sum(along) == 1
    assert "#a8a8a8" not in svg.read_text(encoding="utf-8")


@pytest.mark.parametrize(("shape", "bleed"), [("square", 2), ("round", 2), ("round", 0)])
def test_piece_that_shares_no_edge_keeps_its_closed_outline(shape, bleed):
    write("pnp.toml", f"[tiles]\nshape = '{shape}'\nbleed = '{bleed}mm'")
    (svg,) = pnp.build(only="tiles", format="svg")
    root = ElementTree.parse(svg).getroot()
    assert (root.get("width"), root.get("height"), root.get("viewBox")) == ("210mm", "297mm", "0 0 210 297")
    cuts, side = list(outlines(svg, "cut")), 40 + 2 * bleed
    assert len(cuts) == 14 + 3 and all(cut[0] == cut[-1] for cut in cuts)
    printed = [(x + bleed, y + bleed, 40, 40) for x, y, *_ in boxes(build(only="tiles"), 0, side, side, "f")]
    assert [bounds(cut) for cut in cuts[:14]] == [pytest.approx(tile, abs=0.02) for tile in printed]


def extent_of(svg):
    """The width and the height of all the art, folds and cuts, in mm."""
    image = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg.read_text(), dpi=25.4 * 4))))
    left, top, right, bottom = image.getchannel("A").getbbox()
    return (right - left) / 4, (bottom - top) / 4


@pytest.mark.parametrize(("area", "paper"), [("6.75x9.25in", "letter"), ("9.25x6.75in", "a4")])
def test_every_sheets_art_and_cuts_fit_the_cutters_area(area, paper):
    write("pnp.toml", f"cutter.area = '{area}'\nprinter.duplex = 'none'\ntiles.x.art = 'text:🦊'")
    sheets = pnp.build(
        only="board,tiles,small-cards,box", rule="rounds=3", game="tricktactoe", format="svg", paper=paper
    )
    assert len(sheets) == 1 + 2 + 1
    for sheet in sheets:
        width, height = extent_of(sheet)
        assert width <= 6.75 * 25.4 + 0.5 and height <= 9.25 * 25.4 + 0.5


def test_piece_too_large_for_the_cutter_is_refused_with_an_area_that_works(refused):
    write("pnp.toml", "cutter.area = '6.75x9.25in'")
    message = refused(only="pocket", format="svg", paper="a4")
    assert "cutter.area: a piece of 190x246mm does not fit" in message
    write("pnp.toml", f"cutter.area = '{re.search('It needs (.*?mm)', message)[1]}'")
    assert len(pnp.build(only="pocket", format="svg", paper="a4")) == 1


@pytest.mark.parametrize(
    ("area", "said"), [("a4", "a width and a height"), ("6x9", "no unit"), ("2x9in", "86x228.6mm")]
)
def test_wrong_area_is_explained(refused, area, said):
    write("pnp.toml", f"cutter.area = '{area}'")
    assert said in refused(format="svg")


def test_folds_have_a_group_of_their_own():
    (box,) = pnp.build(only="box", format="svg")
    assert (len(list(outlines(box, "fold"))), len(list(outlines(box, "cut")))) == (16, 2)
    corners = {point for outline in outlines(box, "cut") for point in outline}
    assert all(set(fold) <= corners for fold in outlines(box, "fold"))
    assert "dasharray" not in box.read_text().split('id="fold"')[1]
    write("pnp.toml", "printer.duplex = 'fold'")
    cards = pnp.build(only="cards", game="royal", format="svg", paper="a4")
    assert sum(len(list(outlines(sheet, "fold"))) for sheet in cards) == 26
    assert 'id="fold"' not in pnp.build(only="tiles", format="svg")[0].read_text()
