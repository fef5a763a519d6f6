import re
import subprocess
from collections import Counter
from itertools import combinations
from math import ceil

import pikepdf
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter, ImageStat
from reading import (
    MM,
    boxes,
    build,
    characters,
    descriptions,
    ink_margin,
    look_alike,
    needs,
    page_texts,
    render,
    segments,
    write,
)

import pnp

pytestmark = pytest.mark.slow

PIECE = """
extends = "_sheet"
piece = {{width = "{width}mm", height = "{height}mm", bleed = "{bleed}mm", count = {count}}}
front.ground = {{type = "outline", fill = "red", bleed = true}}
front.dot = {{type = "outline", fill = "black", start = "1mm", top = "1mm", width = "3mm", height = "2mm"}}
back.ground = {{type = "outline", fill = "blue", bleed = true}}
back.dot = {{type = "outline", fill = "black", end = "1mm", top = "1mm", width = "3mm", height = "2mm"}}
"""
papers = st.sampled_from([(210, 297), (215.9, 279.4), (148, 210)]) | st.tuples(
    st.integers(130, 450), st.integers(130, 450)
)


def unlike(one, other):
    """The mean difference of two renderings, once antialiasing is blurred away; 0 to 255."""
    blurred = [
        image.convert("L").resize(one.size).filter(ImageFilter.GaussianBlur(2)) for image in (one, other)
    ]
    return ImageStat.Stat(ImageChops.difference(*blurred)).mean[0]


@given(
    papers,
    st.integers(7, 20),
    st.tuples(st.integers(15, 130), st.integers(15, 130)),
    st.sampled_from([0, 0, 1.5, 3]),
    st.integers(1, 30),
    st.sampled_from(["long-edge", "short-edge"]),
    st.tuples(st.sampled_from([0, -1.5]), st.sampled_from([0, 2])),
)
def test_pieces_are_whole_marked_and_backed(paper, margin, size, bleed, count, duplex, offset):
    write("templates/parts/chip.toml", PIECE.format(width=size[0], height=size[1], bleed=bleed, count=count))
    toml = f"[printer]\nmargin='{margin}mm'\nduplex='{duplex}'\n"
    toml += f"offset_right='{offset[0]}mm'\noffset_down='{offset[1]}mm'"
    try:
        path = build(toml, only="chip", paper=f"{paper[0]}x{paper[1]}mm")
    except pnp.PnpError as error:
        # It is refused only when it is tight, and the paper that the message names then works.
        assert any(side + 2 * (margin + bleed) + 16 > room for side, room in zip(size, paper, strict=True))
        width, height = (int(side) for side in re.search(r"at least (\d+)x(\d+)mm", str(error)).groups())
        assert build(toml, only="chip", paper=f"{width}x{height}mm").exists()
        return
    bled, total, first = (size[0] + 2 * bleed, size[1] + 2 * bleed), 0, None
    for page in range(0, len(page_texts(path)), 2):
        fronts, lines = boxes(path, page, *bled, "f"), segments(path, page)
        total, first = total + len(fronts), first or fronts
        assert set(fronts) <= set(first)
        for x, y, width, height in fronts:
            assert min(x, y, paper[0] - x - width, paper[1] - y - height) >= margin - 0.02
            for axis, cut in (
                (0, x + bleed),
                (0, x + width - bleed),
                (1, y + bleed),
                (1, y + height - bleed),
            ):
                marks = [line for line in lines if all(abs(point[axis] - cut) < 0.03 for point in line)]
                assert len(marks) >= 2
        for a, b in combinations(fronts, 2):
            assert max(abs(a[0] - b[0]) - a[2], abs(a[1] - b[1]) - a[3]) > -0.03
        # Turning the sheet over mirrors one axis. The dots are at the same corner of the cut piece.
        sideways = (duplex == "long-edge") == (paper[1] >= paper[0])
        for shape in (bled, (3, 2)):
            seen = [
                (paper[0] - x - w + offset[0], y + offset[1])
                if sideways
                else (x + offset[0], paper[1] - y - h + offset[1])
                for x, y, w, h in boxes(path, page, *shape, "f")
            ]
            backs = boxes(path, page + 1, *shape, "f")
            assert len(backs) == len(seen) == len(fronts)
            assert all(
                any(abs(x - back[0]) < 0.1 and abs(y - back[1]) < 0.1 for back in backs) for x, y in seen
            )
    assert total == count


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cards_are_both_decks_nine_to_a_sheet_with_like_backs(paper):
    path = build(only="cards", paper=paper)
    dealt = Counter(descriptions(path))
    assert (
        sum(dealt.values()) == 98
        and dealt["9 of clubs"] == 2
        and dealt["9 of hearts"] == 3
        and dealt["K of spades"] == 1
    )
    assert [len(boxes(path, page, 63.5, 88.9)) for page in range(0, 22, 2)] == [9] * 10 + [8]
    assert all(look_alike(render(path, 1, 40), render(path, page, 40)) for page in range(3, 16, 2))


def test_card_indices_are_in_the_kits_language():
    assert {"B", "D", "K"} <= set(" ".join(page_texts(build(only="cards", game="royal", lang="de"))).split())


def test_two_sided_pages_start_on_a_fresh_sheet():
    texts = page_texts(build(game="royal", with_="cards"))
    assert (
        "Pages 5–10: print two-sided" in texts[0]
        and "This page is empty" in texts[3]
        and "Playing cards" in texts[4]
    )


def test_fold_over_puts_each_back_beside_its_front():
    path = build("printer.duplex = 'fold'", only="cards", game="royal")
    pages = range(len(page_texts(path)))
    pairs = [
        (page, box) for page in pages for box in boxes(path, page, 127, 88.9) + boxes(path, page, 63.5, 177.8)
    ]
    assert len(pairs) == 26 and "Fold on the dashed line" in page_texts(path)[0]
    for page, (x, y, width, height) in pairs:
        assert sum(x < b[0] < x + width and y < b[1] < y + height for b in boxes(path, page, 53.5, 78.9)) == 1


@pytest.mark.parametrize("duplex", ["long-edge", "short-edge", "fold"])
def test_calibration_rulers_read_the_offset(duplex):
    path = build(
        f"[printer]\nduplex = '{duplex}'\noffset_right = '2mm'\noffset_down = '-4mm'",
        only="calibration",
        copies=3,
    )
    assert len(page_texts(path)) == 2
    assert any(abs(a[0] - 105) < 0.02 and abs(b[1] - a[1]) > 70 for a, b in segments(path))
    # Backs moved 2 mm right and 4 mm up: the cross, in the middle of the sheet, meets -2 and +4.
    with pypdfium2.PdfDocument(path) as pdf:
        text = pdf[1].get_textpage()
        above = text.get_text_bounded(104 * MM, 170 * MM, 106 * MM, 200 * MM)
        beside = text.get_text_bounded(60 * MM, 148 * MM, 90 * MM, 149 * MM)
    assert "−2" in above and "+4" in beside and "+2" not in above


@pytest.mark.parametrize(("paper", "margin"), [("a5", 7), ("letter", 12), ("110x120mm", 7)])
def test_board_too_large_for_the_sheet_is_split_at_true_size_with_overlap(paper, margin):
    path = build(f"printer.margin = '{margin}mm'", game="royal", only="board", paper=paper)
    targets, sheets = [], len(page_texts(path))
    for page in range(sheets):
        squares = boxes(path, page, 63.5, 88.9)
        assert len(squares) == 9 and ink_margin(render(path, page, 127), 127) >= margin - 0.2
        targets += [
            complex(x - squares[0][0], y - squares[0][1]) for x, y, *_ in boxes(path, page, 5, 5, "B")
        ]
    # Each join mark lies on the same spot of the board on exactly two sheets.
    assert sheets > 1 and len(targets) >= 4 * (sheets - 1)
    assert {sum(abs(one - other) < 0.1 for other in targets) for one in targets} == {2}


def test_copies_repeat_the_components_packed_and_stored_once():
    path = build(game="tricktactoe", copies=12)
    titles = Counter(re.search("Rules|Example game|Board|Tiles", text)[0] for text in page_texts(path)[4:])
    assert titles == {"Board": 12, "Tiles": ceil(12 * 15 / 28)}  # each set's markers take one tile's room
    assert sum(len(boxes(path, page, 40, 40, "f")) for page in range(16, 23)) == 12 * 14
    assert path.stat().st_size < 1.7 * build(game="tricktactoe", output="one.pdf").stat().st_size


@pytest.mark.parametrize(
    ("lang", "paper", "game"), [("en", "a4", None), ("he", "letter", None), ("de", "legal", "royal")]
)
def test_folded_booklet_reads_in_order_at_full_size(lang, paper, game):
    path = build(booklet=True, only="rules,walkthrough", lang=lang, paper=paper, game=game)
    with pypdfium2.PdfDocument(path) as pdf:
        width = pdf[0].get_width()
        feet = [
            [page.get_textpage().get_text_bounded(x, 0, x + width / 2, 14 * MM) for x in (0, width / 2)]
            for page in pdf
        ]
    outer, inner = (0, 1) if lang == "he" else (1, 0)
    # Leafing through a folded stack: in along one half of each sheet, and out along the other.
    way_in = [side[inner if at % 2 else outer] for at, side in enumerate(feet)]
    way_out = [side[outer if at % 2 else inner] for at, side in enumerate(feet)][::-1]
    numbers = [int(re.search(r"\d+", foot)[0]) for foot in way_in + way_out if foot]
    assert (
        len(feet) % 2 == 0
        and numbers == list(range(1, len(numbers) + 1))
        and len(numbers) > 2 * len(feet) - 4
    )
    assert Counter(round(c["size"], 1) for c in characters(path)).most_common(1)[0][0] == 10.5


@pytest.mark.parametrize("lang", ["en", "ar", "hi", "th", "ja"])
def test_pdfium_and_poppler_draw_the_same_pages(lang):
    Image.radial_gradient("L").resize((400, 400)).convert("LA").save("glow.png")
    path = build(lang=lang, x_art="glow.png")
    done = subprocess.run(
        [needs("pdftoppm"), "-r", "130", "-gray", path, "page"], capture_output=True, check=True
    )
    assert done.stderr == b""
    for page in range(9):
        assert unlike(Image.open(f"page-{page + 1}.pgm"), render(path, page, 130)) < 3
    with pikepdf.open(path) as pdf:
        assert pdf.check_pdf_syntax() == []


def test_bleed_leaves_no_guide_line_on_the_art():
    path = build("tiles.bleed = '3mm'", only="tiles")
    assert boxes(path, 0, 40, 40) == [] and len(boxes(path, 0, 46, 46)) == 14


@pytest.mark.parametrize(
    ("toml", "options", "said"),
    [
        ("", {"copies": 501}, "--copies: 501 is outside 1 to 500. The nearest that works is 500."),
        ("", {"paper": "50x300mm"}, "The nearest that works is 100x300mm"),
        ("printer.margin = '90mm'", {}, 'Use printer.margin = "62mm" or less'),
        ("printer.margin = '2mm'", {}, 'The nearest that works is "6.35mm"'),
        ("", {"paper": "100x100mm", "only": "cards"}, "Use paper of at least 100x113mm"),
        (
            "tiles.size = '55mm'",
            {},
            'tiles.size: a 55mm tile would hide the number of its 62mm space. Use "50mm"',
        ),
        ("tiles.size = '250mm'", {"only": "tiles"}, "a piece of at most 197x197mm"),
        ("", {"format": "svg", "game": "royal"}, "Add tiles or cards"),
        ("", {"booklet": True, "paper": "120x120mm"}, "Use paper of at least 99x198mm"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_what_can(refused, toml, options, said):
    write("pnp.toml", toml)
    assert said in refused(**options)


@pytest.mark.parametrize("margin", [20, 45, 62])
@pytest.mark.parametrize("theme", ["classic", "large-print"])
def test_wide_margins_are_kept_by_every_part(margin, theme):
    path = build(f"printer.margin = '{margin}mm'", game="tricktactoe", with_="reference", theme=theme)
    assert (
        min(ink_margin(render(path, page, 51), 51) for page in range(len(page_texts(path)))) >= margin - 0.5
    )
