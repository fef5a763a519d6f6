"""[cards], and what a template can know about a card."""

import shutil
from collections import Counter
from pathlib import Path

import pikepdf
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw
from reading import ROOT, boxes, build, descriptions, page_texts, render, write

INCHES = {"poker": (2.5, 3.5), "bridge": (2.25, 3.5), "mini": (1.75, 2.5), "tarot": (2.75, 4.75)}
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
DPI = 50.8  # two pixels to a millimetre

sizes = st.sampled_from(list(INCHES)) | st.tuples(st.integers(25, 120), st.integers(25, 170))


def in_mm(size):
    return tuple(25.4 * side for side in INCHES[size]) if size in INCHES else size


def spelt(size):
    return size if size in INCHES else f"{size[0]}x{size[1]}mm"


def picture(name, color, size=(600, 840)):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", size, color).save(name)


def at(image, x, y):
    return image.getpixel((int(2 * x), int(2 * y)))


def dark(band):
    return band.point(lambda value: 255 * (value < 128))


def middles(path):
    """The colour near the middle of each of Royal's cards, by its name."""
    found = []
    for page in range(len(page_texts(path))):
        image = render(path, page, DPI)
        found += [at(image, x + w / 2, y + h / 2) for x, y, w, h in boxes(path, page, 63.5, 88.9, "S")]
    return dict(zip(descriptions(path), found, strict=True))


def copy_released_templates():
    shutil.copytree(ROOT / "tests/released/full/templates/parts", "templates/parts")


@pytest.mark.slow
@settings(max_examples=6)
@given(sizes, st.sampled_from(["a4", "letter"]), st.sampled_from(["long-edge", "short-edge", "manual"]))
@example("mini", "a4", "manual")
@example("tarot", "letter", "short-edge")
@example("bridge", "a4", "long-edge")
@example((25, 25), "a4", "long-edge")
def test_cards_of_every_size_are_true_and_have_their_backs_behind_them(size, paper, duplex):
    toml = f"printer.duplex = '{duplex}'\ncards.size = '{spelt(size)}'"
    path = build(toml, only="cards", game="royal", paper=paper)
    across, down = (210, 297) if paper == "a4" else (215.9, 279.4)
    sheets, count = len(page_texts(path)) // 2, 0
    # The back's white border is 5 mm on a poker card, and follows the side that grows less.
    border = 5 * min(in_mm(size)[0] / 63.5, in_mm(size)[1] / 88.9)
    for sheet in range(sheets):
        front, back = (sheet, sheets + sheet) if duplex == "manual" else (2 * sheet, 2 * sheet + 1)
        cards = boxes(path, front, *in_mm(size), "S")
        grounds = boxes(path, back, *(side - 2 * border for side in in_mm(size)), "f")
        assert len(grounds) == len(cards)
        for x, y, width, height in cards:
            behind = (x, down - y - height) if duplex == "short-edge" else (across - x - width, y)
            corner = pytest.approx((behind[0] + border, behind[1] + border), abs=0.1)
            assert any(ground[:2] == corner for ground in grounds)
        count += len(cards)
    assert count == 26


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("size", ["mini", "tarot", (57, 89)])
def test_royals_squares_hold_a_card_and_the_other_board_is_unchanged(size, copied):
    if copied:
        copy_released_templates()
    other = build("", only="board", game="tricktactoe").read_bytes()
    path = build(f"cards.size = '{spelt(size)}'", only="board", game="royal", paper="a3")
    assert len(boxes(path, 0, *in_mm(size))) == 9
    assert build(only="board", game="tricktactoe").read_bytes() == other


@pytest.mark.parametrize("size", ["mini", "tarot"])
def test_set_keys_beat_a_copy_of_the_released_template(size):
    copy_released_templates()
    width, height = in_mm(size)
    border = 5 * min(width / 63.5, height / 88.9)
    path = build(f"cards.size = '{size}'", only="cards", game="royal")
    assert len(boxes(path, 1, width - 2 * border, height - 2 * border, "f")) == len(
        boxes(path, 0, width, height)
    )
    picture("back.png", BLUE)
    path = build(f"[cards]\nsize = '{size}'\nbleed = '3mm'\nback = 'back.png'", only="cards", game="royal")
    blue = Counter(render(path, 1, DPI).get_flattened_data())[BLUE] / 4
    on_sheet = {"mini": 9, "tarot": 4}[size]
    assert blue == pytest.approx(on_sheet * (width + 6) * (height + 6), rel=0.02)


@pytest.mark.parametrize("size", [(44, 63), (89, 127)])
def test_short_template_that_changes_the_size_gets_a_back_to_match(size):
    write(
        "templates/parts/cards.toml",
        "extends = 'cards'\npiece = {{width = '{}mm', height = '{}mm'}}".format(*size),
    )
    path = build(only="cards", game="royal")
    assert len(boxes(path, 1, size[0] * 53.5 / 63.5, size[1] * 78.9 / 88.9, "f")) == len(
        boxes(path, 0, *size)
    )


def test_a_cards_own_picture_beats_its_ranks_and_the_indices_stay():
    picture("faces/k.PNG", RED)
    picture("faces/King of Spades.png", GREEN)
    picture("faces/1_hearts.png", BLUE)
    path = build("printer.duplex = 'none'\ncards.faces = 'faces'", only="cards", game="royal")
    pictured = {name: color for name, color in middles(path).items() if color in (RED, GREEN, BLUE)}
    assert pictured == {"K of hearts": RED, "K of spades": GREEN, "A of hearts": BLUE}
    assert " ".join(page_texts(path)).split().count("K") == 4
    x, y, *_ = boxes(path, 0, 63.5, 88.9, "S")[0]
    assert [at(render(path, 0, DPI), x + inset, y + 11) for inset in (1.5, 3.8)] == [BLUE, WHITE]
    bare = build("cards = {faces = 'faces', indices = false}", only="cards", game="royal")
    assert "K" not in " ".join(page_texts(bare)).split()


def test_picture_that_names_no_card_is_warned_of_but_the_back_is_not():
    for name in ("K", "kign", "back"):
        picture(f"faces/{name}.png", RED)
    with pytest.warns(UserWarning, match='no card is named by "kign.png", so'):
        build("cards = {faces = 'faces', back = 'faces/back.png'}", only="cards", game="royal")


@pytest.mark.parametrize(("pixels", "rim"), [((750, 1050), 0), ((825, 1125), 37.5)])
def test_art_keeps_its_true_size_whether_or_not_it_has_bleed(pixels, rim):
    art = Image.new("RGB", pixels, BLUE)
    ImageDraw.Draw(art).rectangle((rim + 75, rim + 75, pixels[0] - rim - 75, pixels[1] - rim - 75), RED)
    art.save("back.png")
    path = build(
        "paper = '100x130mm'\ncards = {back = 'back.png', bleed = '0.125in'}", only="cards", game="royal"
    )
    _, inked, panel = (dark(band) for band in render(path, 1, 100).split())
    for mask, inches in ((inked, (2.75, 3.75)), (panel, (2, 3))):
        left, top, right, bottom = mask.getbbox()
        assert ((right - left) / 100, (bottom - top) / 100) == pytest.approx(inches, abs=0.03)


def test_diagrams_show_the_users_back_and_store_it_once():
    picture("back.png", GREEN)
    path = build("cards.back = 'back.png'", only="rules", game="royal")
    assert Counter(render(path, 0, DPI).get_flattened_data())[GREEN] > 200
    with pikepdf.open(path) as pdf:
        streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
        assert sum(stream.get("/Subtype") == "/Image" for stream in streams) == 1


def test_file_takes_placeholders_and_when_knows_rank_and_suit():
    for name, color in (("royal/Q-hearts", RED), ("royal/k-hearts", GREEN), ("all", BLUE)):
        picture(f"{name}.png", color)
    write(
        "templates/parts/cards.toml",
        """extends = "cards"
        front.court = {type = "image", file = "{game}/{rank}-{suit}.png", when = "rank=Q|K, suit=hearts"}
        front.seven = {type = "image", file = "all.png", when = "rank=7"}""",
    )
    path = build("printer.duplex = 'none'", only="cards", game="royal")
    pictured = {name: color for name, color in middles(path).items() if color in (RED, GREEN, BLUE)}
    assert pictured == {"Q of hearts": RED, "K of hearts": GREEN, "7 of hearts": BLUE, "7 of spades": BLUE}
    # In German the Queen is D, but her file is still Q.
    assert RED in middles(build(only="cards", game="royal", lang="de")).values()


def test_braces_in_a_real_files_name_are_no_placeholder():
    picture("{rank}.png", RED)
    write(
        "templates/parts/chip.toml",
        "piece = {width = '60mm', height = '84mm'}\nfront.art = {type = 'image', file = '{rank}.png'}",
    )
    assert at(render(build(only="chip"), 0, DPI), 105, 148) == RED


def test_image_runs_into_the_bleed_only_where_it_reaches_the_cut():
    picture("banner.png", RED)
    write(
        "templates/parts/chip.toml",
        """piece = {width = "60mm", height = "80mm", bleed = "4mm"}
        front.art = {type = "image", file = "banner.png", fit = "cover", bleed = true, bottom = "50mm"}""",
    )
    red, green, _ = render(build(only="chip"), 0, 254).split()
    mask = dark(ImageChops.invert(ImageChops.subtract(red, green)))
    assert [side / 10 for side in mask.getbbox()] == pytest.approx([71, 104.5, 139, 138.5], abs=0.2)


@pytest.mark.parametrize(
    ("toml", "element", "said"),
    [
        ("size = 'pocker'", "", 'cards.size: unknown card size "pocker". Did you mean `poker`?'),
        ("size = '57x89'", "", 'has no unit. Write "57x89mm"'),
        ("size = '2.5x3.5mm'", "", 'The nearest that works is "25x25mm"'),
        ("size = '250x290mm'", "", "cards.size: a piece of 250x290mm does not fit a4"),
        ("back = 'nowhere.png'", "", "nowhere.png: there is no such file"),
        ("faces = 'nowhere'", "", 'cards.faces: "nowhere" does not exist.'),
        ("faces = 'pets/cat.png'", "", "is a file, not a folder"),
        ("faces = 'pets'", "", "is named for a card. Name each K-hearts.png"),
        ("faces = 'twice'", "", 'this is for the same card as "K.png"'),
        (
            "",
            "front.a = {type = 'image', file = 'twice/{rank}.png'}",
            'front.a.file: there is no file "twice',
        ),
        ("", "front.a = {type = 'image', file = '{rnak}.png'}", "Did you mean `{rank}`?"),
        ("", "back.a = {type = 'image', file = '{rank}.png'}", "Use it only on the front of a card"),
        ("", "front.pips.when = 'rank=Q|11'", 'unknown value of rank "11"'),
    ],
)
def test_bad_card_settings_are_refused_with_the_fix(refused, toml, element, said):
    for name in ("pets/cat", "twice/K", "twice/king"):
        picture(f"{name}.png", RED, (10, 10))
    write("templates/parts/cards.toml", f"extends = 'cards'\n{element}")
    write("pnp.toml", f"[cards]\n{toml}")
    assert said in refused(only="cards")
