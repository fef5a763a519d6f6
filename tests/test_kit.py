import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from reading import (
    EVERY_PART,
    MM,
    boxes,
    build,
    characters,
    descriptions,
    ink_margin,
    page_texts,
    render,
    segments,
    structure,
    write,
)

PAPERS = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297, 420),
    "a5": (148, 210),
}
PAPERS |= {"200x280mm": (200, 280), "10x8in": (254, 203.2)}


def test_build_prints_the_path_and_nothing_else(run):
    result = run("build")
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"{Path('output/kit-en-a4.pdf')}\n", "")


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
def test_every_page_has_the_papers_size_and_keeps_off_its_edge(paper):
    path = build(paper=paper, with_=EVERY_PART)
    with pikepdf.open(path) as pdf:
        assert pdf.check_pdf_syntax() == []
        for number, page in enumerate(pdf.pages):
            assert [float(side) / MM for side in page.MediaBox[2:]] == pytest.approx(PAPERS[paper], abs=0.01)
            assert ink_margin(render(path, number, 127), 127) >= 6.35 - 0.2, number  # a pixel is 0.2 mm


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_rulebook_comes_first_and_its_first_page_says_what_is_where(paper):
    path = build(paper=paper)
    first = page_texts(path)[0]
    assert (
        "Pages 1–6: the rulebook" in first
        and "Pages 7–9: the components" in first
        and "two ordinary decks" in first
    )
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        marks = [
            (item.title.rpartition(" · ")[2], pikepdf.Page(item.destination[0]).index + 1)
            for item in outline.root
        ]
        assert (str(pdf.Root.Lang), pdf.Root.ViewerPreferences.PrintScaling) == ("en", "/None")
        assert "TrickTacToe and Royal Tic-Tac-Toe" in str(pdf.docinfo.Title)
    assert marks == [
        ("Rules", 1),
        ("Example game", 3),
        ("Rules", 5),
        ("Example game", 6),
        ("Board", 7),
        ("Tiles", 8),
        ("Board", 9),
    ]


@pytest.mark.parametrize("size", [30, 40, 50])
def test_each_number_shows_round_a_tile_from_both_sides_of_the_table(size):
    numbering = [2, 7, 6, 9, 5, 1, 4, 3, 8]
    path = build(f"board.numbering = {numbering}\ntiles.size = '{size}mm'", game="tricktactoe", only="board")
    spaces = boxes(path, 0, 60.8, 60.8)
    digits = [c for c in characters(path) if c["text"].isdigit()]
    page = render(path, dpi=254)
    for number, (x, y, side, _) in zip(numbering, spaces, strict=True):
        inside = [
            c
            for c in digits
            if x < c["x0"] / MM < x + side and y < (c["top"] + c["bottom"]) / 2 / MM < y + side
        ]
        assert {c["text"] for c in inside} == {str(number)}
        rim = (side - size) / 2
        assert {
            c["matrix"][0] > 0 for c in inside if not rim < (c["x0"] + c["x1"]) / 2 / MM - x < side - rim
        } == {True, False}
        corner = [round(10 * value) for value in (x + rim, y + rim, x + rim + 3, y + rim + 3)]
        assert page.crop(corner).convert("L").getextrema()[0] > 100  # no digit reaches under the tile
        underlines = [s for s in segments(path) if x < s[0][0] < x + side and y < s[0][1] < y + side]
        assert len(underlines) == (3 if number in (6, 9) else 0)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_royal_board_is_nine_poker_cards_on_one_sheet(paper):
    path = build(game="royal", only="board", paper=paper)
    assert len(page_texts(path)) == 1 and len(boxes(path, 0, 63.5, 88.9)) == 9


def test_there_are_seven_tiles_of_each_side_and_they_differ_in_black_and_white():
    path = build(only="tiles")
    page = render(path, dpi=254).convert("L")
    centres = [
        page.getpixel((10 * (x + 20), 10 * (y + 20))) > 200 for x, y, *_ in boxes(path, 0, 40, 40, "f")
    ]
    assert centres == [True] * 7 + [False] * 7  # the X crosses its centre; the O does not


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_every_sheet_of_pieces_has_a_true_scale_check(paper):
    path = build("printer.duplex = 'none'", only="board,tiles,cards", game="royal", paper=paper)
    for page, text in enumerate(page_texts(path)):
        lengths = {round(abs(x2 - x1) + abs(y2 - y1), 1) for (x1, y1), (x2, y2) in segments(path, page)}
        assert {50.0, 50.8} <= lengths and "50 mm" in text and "2 in" in text


def test_every_font_is_an_embedded_subset_and_nothing_is_a_bitmap():
    with pikepdf.open(build(with_=EVERY_PART)) as pdf:
        things = [thing for thing in pdf.objects if isinstance(thing, pikepdf.Dictionary | pikepdf.Stream)]
        fonts = [
            thing for thing in things if thing.get("/Type") == "/Font" and "/DescendantFonts" not in thing
        ]
        assert len(fonts) == 3 and not any(thing.get("/Subtype") == "/Image" for thing in things)
        for font in fonts:
            assert (
                str(font.BaseFont)[7] == "+" and 0 < len(font.FontDescriptor.FontFile2.read_bytes()) < 40_000
            )


@pytest.mark.slow
def test_same_inputs_give_the_same_bytes_in_another_process(monkeypatch):
    for name in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", name)
        monkeypatch.setenv("XDG_CACHE_HOME", str(Path(name).absolute()))
        subprocess.run(
            [sys.executable, "-m", "pnp", "build", "--lang", "ar", "--with", "cards", "-o", f"{name}.pdf"],
            check=True,
        )
    assert (
        Path("1.pdf").read_bytes()
        == Path("2.pdf").read_bytes()
        == build(lang="ar", with_="cards").read_bytes()
    )


def test_default_kit_is_under_200_kB():
    assert build().stat().st_size < 200_000


def test_score_pads_and_reference_cards_have_what_each_game_needs():
    tricktactoe, royal, cards = page_texts(build("tiles.o.name = 'Ben'", only="score-pad,reference"))
    assert (
        tricktactoe.count("Round X Ben 1 2 3 4 5 6 Total") == 4
        and royal.count("Game Who started Hearts Ben") == 4
    )
    assert cards.count("Higher wins") == 2 and cards.count("If you cannot play, pass") == 2


def test_pdf_is_tagged_in_reading_order_with_every_picture_described():
    path = build(game="tricktactoe", only="rules,walkthrough")
    roles = [role for role, _, _ in structure(path)]
    assert " ".join(roles).startswith(
        "Document Sect H1 P H2 P H2 P H2 L LI LBody P LI LBody P Figure P H2 L LI Lbl"
    )
    assert "Table TR TH TH TH TH TH TH TH TR TH Figure TD TD TD TD TD TD TR TH Figure TD" in " ".join(roles)
    assert {"Winner: O", "Winner: X (line!)"} <= set(descriptions(path))
    assert all(descriptions(path))
    assert "X plays the 2♥. O plays the 5♠. X has tiles on: 5." in descriptions(path)
    assert any("Plättchen auf" in alt for alt in descriptions(build(only="rules", lang="de")))


def test_all_content_is_either_tagged_or_marked_as_decoration():
    with pikepdf.open(build(with_="score-pad")) as pdf:
        owners = pdf.Root.StructTreeRoot.ParentTree.Nums
        for number, page in enumerate(pdf.pages):
            depth, marks = 0, []
            for operands, operator in pikepdf.parse_content_stream(page):
                depth += {"BMC": 1, "BDC": 1, "EMC": -1}.get(str(operator), 0)
                assert depth or str(operator) not in ("TJ", "Do", "f", "S", "B")
                marks += [int(operands[1].MCID)] if str(operator) == "BDC" and "/MCID" in operands[1] else []
            assert marks == list(range(len(owners[2 * number + 1])))


def test_png_format_writes_each_page(run):
    paths = run("build", "--format", "png", "--game", "royal", "--only", "rules,board").stdout.split()
    assert [Path(path).name for path in paths] == ["kit-en-a4-01.png", "kit-en-a4-02.png"]
    with Image.open(paths[1]) as image:
        assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(210, abs=0.1)


def test_list_shows_the_projects_own_choices_too(run):
    write("templates/themes/mine.toml", "extends = 'classic'")
    out = run("list").stdout
    assert all(
        name in out for name in ("royal", "score-pad", "mine", "zh-Hans          100%", "legal", "own_space")
    )


def test_list_names_a_broken_catalogue_and_shows_the_rest(run):
    write("locales/cs.po", 'msgid "Round {round}"\nmsgstr "Kolo"\n')
    listed = run("list")
    assert listed.exit_code == 0 and "?  Czech" in listed.stdout and "100%  German" in listed.stdout
    assert "cs.po: line 2: the placeholder {round} is missing" in listed.stderr


@pytest.mark.parametrize(("paper", "size"), [("letter", (2550, 3300)), ("legal", (2550, 4200))])
def test_png_has_exactly_300_pixels_to_the_inch(paper, size):
    picture = build(only="tiles", paper=paper, format="png")
    assert Image.open(picture).size == size
