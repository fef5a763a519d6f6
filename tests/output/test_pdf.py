"""The PDF writer, given pages made by hand or by a build, and read back by other libraries."""

import ctypes
import os
import random
import re
import subprocess
import sys
import threading
import zlib
from io import BytesIO

import pikepdf
import pypdfium2
import pytest
import resvg_py
from drawings import read_pages, read_tags
from fontTools.ttLib import TTFont
from made_pages import BLUE, LINKED_PART, RED, SIZE, bitmap, document_of, drawing, line, pdf_of, square
from PIL import Image
from reading import ROOT, build, needs, page_texts, render, squeezed, structure, text_of, write

import pnp
from pnp.output.pdf import to_pdf
from pnp.output.svg import to_svg
from pnp.pages import BLACK, Bitmap, Box, Group, Page, Picture, Shape, Tag, tagged

ADDRESS = "https://example.org/rules"


def end_of(run):
    return run.x + sum(word.width for word in run.words) * run.size


def poppler_text(path):
    done = subprocess.run(
        [needs("pdftotext"), "-enc", "UTF-8", path, "-"], capture_output=True, encoding="utf-8"
    )
    assert done.stderr == ""
    return " ".join(re.sub("[\u202a-\u202e]", "", done.stdout).split())


# Drawing


@pytest.fixture(params=["pdf", "svg"])
def picture_of(request):
    """The items as a format shows them, at one pixel a point."""

    def draw(*items):
        if request.param == "pdf":
            return render(pdf_of(*items), dpi=72)
        svg = to_svg(Page(300, 200, items), "Kit").decode()
        png = resvg_py.svg_to_bytes(svg_string=svg, width=300, background="white", dpi=96)
        return Image.open(BytesIO(bytes(png))).convert("RGB")

    return draw


@pytest.mark.parametrize(("even_odd", "middle"), [(True, (255, 255, 255)), (False, (255, 0, 0))])
@pytest.mark.parametrize("stroke", [None, BLACK])
def test_fill_rule_decides_whether_an_inner_outline_is_a_hole(picture_of, even_odd, middle, stroke):
    picture = picture_of(Shape(square(10, 10, 90) + square(40, 40, 30), RED, stroke, even_odd=even_odd))
    assert (picture.getpixel((20, 20)), picture.getpixel((55, 55))) == ((255, 0, 0), middle)


def test_clip_with_overlapping_outlines_has_no_hole(picture_of):
    clipped = Group((Shape(square(0, 0, 200), RED),), clip=square(10, 10, 90) + square(40, 40, 30))
    picture = picture_of(clipped)
    assert (picture.getpixel((55, 55)), picture.getpixel((150, 150))) == ((255, 0, 0), (255, 255, 255))


@pytest.mark.parametrize("reused", [False, True])
def test_opacity_lets_the_paper_through_and_ends_with_its_shape(picture_of, reused):
    faint = (
        Shape(square(10, 10, 40), RED, opacity=0.25),
        Shape(square(70, 10, 40), None, BLUE, 8, opacity=0.5),
    )
    picture = picture_of(Group(faint, reused=reused), Shape(square(130, 10, 40), RED))
    assert picture.getpixel((30, 30)) == pytest.approx((255, 191, 191), abs=2)
    assert picture.getpixel((70, 30)) == pytest.approx((127, 127, 255), abs=2)
    assert picture.getpixel((150, 30)) == (255, 0, 0)


def test_each_shape_has_its_own_colour_whatever_was_drawn_before():
    chance = random.Random(1)
    spots = iter([(x, y) for y in range(0, 200, 10) for x in range(0, 300, 10)])
    wanted = {}

    def item(depth):
        if depth and chance.random() < 0.5:
            items = tuple(item(depth - 1) for _ in range(3))
            return Group(items, clip=chance.choice([(), square(0, 0, 300)]), reused=chance.random() < 0.5)
        spot = next(spots)
        wanted[spot] = chance.choice([RED, BLUE])
        return Shape(square(*spot, 10), wanted[spot], chance.choice([None, BLACK]))

    items = [item(3) for _ in range(30)]
    # The second page has the same forms, after other colours.
    path = write("two.pdf", to_pdf(document_of(items, items[::-1])))
    for page in (0, 1):
        picture = render(path, page, 72)
        seen = {(x, y): tuple(value / 255 for value in picture.getpixel((x + 5, y + 5))) for x, y in wanted}
        assert seen == wanted


def test_picture_is_upright_and_shows_the_paper_through_its_alpha(picture_of):
    picture = picture_of(Picture(bitmap(zlib.compress(bytes([255, 0, 255, 255]))), Box(50, 50, 100, 100)))
    corners = [picture.getpixel(at) for at in ((55, 55), (145, 55), (55, 145))]
    assert corners == [pytest.approx(color, abs=30) for color in ((255, 0, 0), (255, 255, 255), (0, 0, 255))]


def test_jpeg_is_stored_once_and_unchanged():
    file = BytesIO()
    Image.effect_noise((64, 64), 50).convert("RGB").save(file, "JPEG")
    photo = Bitmap(64, 64, file.getvalue(), True)
    data = pdf_of(Picture(photo, Box(0, 0, 64, 64)), Picture(photo, Box(100, 0, 32, 32))).read_bytes()
    assert data.count(file.getvalue()) == 1 and b"ASCII85" not in data


def test_pages_that_are_alike_share_their_content():
    back = Group((Shape(square(10, 10, 50), BLUE),), reused=True)
    pages = [[back], line("Front"), [back]]
    with pikepdf.open(BytesIO(to_pdf(document_of(*pages)))) as pdf:
        first, second, third = (page.Contents.objgen for page in pdf.pages)
    assert first == third != second


@pytest.mark.slow
def test_file_grows_in_step_with_its_pages():
    def size(count):
        pages = [
            [tagged([Shape(square(n % 200, n // 200, 9), RED)], Tag("Figure", alt="X"))] for n in range(count)
        ]
        return len(to_pdf(document_of(*pages)))

    assert (size(3000) - size(1500)) / 1500 < 700


# Drawings that stand for text

EMOJI = ["🦊", "❤️", "👩‍👩‍👧", "🇧🇷", "1️⃣"]
READERS = [text_of, poppler_text]


def with_drawing(before, text, after, gap, rtl=False, picture=False):
    (left,) = line(before, rtl=rtl)
    (right,) = line(after, end_of(left) + SIZE + gap, rtl=rtl)
    return pdf_of(tagged([left, drawing(text, end_of(left), 40, picture), right], Tag("P")), rtl=rtl)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("text", EMOJI)
@pytest.mark.parametrize("picture", [False, True])
def test_drawing_copies_as_its_text_in_its_place(read, text, picture):
    assert read(with_drawing("Mia ", text, " wins", 0, picture=picture)) == f"Mia {text} wins"
    assert read(with_drawing("Mia", text, "wins", 0, picture=picture)) == f"Mia{text}wins"


@pytest.mark.parametrize("read", READERS)
def test_drawing_copies_in_right_to_left_text(read):
    copied = read(with_drawing(" מנצחת", "🦊", "מיה ", 0, rtl=True))
    assert squeezed(copied).replace("\u200e", "") == "מיה🦊מנצחת"


@pytest.mark.parametrize("read", READERS)
def test_hundreds_of_drawings_copy_with_no_other_text(read):
    texts = [chr(0x1F400 + n) for n in range(260)]
    drawings = [drawing(text, 10 + n % 20 * SIZE, 5 + n // 20 * 15) for n, text in enumerate(texts)]
    assert squeezed(read(pdf_of(*drawings))) == "".join(texts)


@pytest.mark.parametrize("read", READERS)
def test_same_drawing_copies_each_time_that_it_stands_in_a_row(read):
    assert read(pdf_of(*(drawing("⭐", 20 + n * SIZE, 40) for n in range(3)))) == "⭐⭐⭐"


def test_search_finds_a_drawing_where_it_is_and_the_text_leaves_no_ink():
    # PDFium's own search call misses characters above U+FFFF, though it copies them.
    star = Group((drawing("⭐", 0, 0),), (1, 0, 0, 1, 100, 40), reused=True)
    path = pdf_of(star)
    with pypdfium2.PdfDocument(path) as pdf:
        text = pdf[0].get_textpage()
        start, _ = text.search("⭐").get_next()
        assert text.get_charbox(start) == pytest.approx((100, 148, 112, 160), abs=0.5)
    assert render(path) == render(pdf_of(Shape(square(100, 40, SIZE), RED), name="plain.pdf"))


# Links


def links(path):
    """Each as (page, address, the text under it), found by PDFium."""
    raw, found = pypdfium2.raw, []
    with pypdfium2.PdfDocument(path) as pdf:
        for number, page in enumerate(pdf):
            at, link, text = ctypes.c_int(), raw.FPDF_LINK(), page.get_textpage()
            while raw.FPDFLink_Enumerate(page, at, link):
                box, address = raw.FS_RECTF(), ctypes.create_string_buffer(500)
                raw.FPDFLink_GetAnnotRect(link, box)
                raw.FPDFAction_GetURIPath(pdf, raw.FPDFLink_GetAction(link), address, len(address))
                under = text.get_text_bounded(box.left + 1, box.bottom + 1, box.right - 1, box.top - 1)
                found.append((number, address.value.decode(), under.strip()))
    return found


@pytest.mark.parametrize("matrix", [(1, 0, 0, 1, 30, 60), (0, 1, -1, 0, 200, 10), (-2, 0, 0, -2, 290, 190)])
@pytest.mark.parametrize("reused", [False, True])
@pytest.mark.parametrize("tag", [None, Tag("P")])
def test_link_lies_over_its_words_however_they_are_moved(matrix, reused, tag):
    words = (*line("See", 10), *line("here", 40, link=ADDRESS), *line("now", 80))
    moved = Group((Group((Group(words, (1, 0, 0, 1, 5, 5)),), reused=reused),), matrix, tag=tag)
    assert links(pdf_of(moved)) == [(0, ADDRESS, "here")]


def test_link_that_is_clipped_away_cannot_be_clicked():
    words = (*line("in", 10, link=ADDRESS), *line("out", 150, link="https://example.org/out"))
    assert links(pdf_of(Group(words, clip=square(0, 0, 100)))) == [(0, ADDRESS, "in")]


def test_address_is_escaped_once():
    path = pdf_of(*line("here", link="https://example.org/é (a)%20b?c=d&e#f"))
    assert links(path) == [(0, "https://example.org/%C3%A9%20(a)%20b?c=d&e#f", "here")]


def test_link_is_read_in_its_place_in_the_sentence():
    words = [
        *line("See", 10),
        *line("this", 40, link=ADDRESS),
        *line("page", 10, 70, ADDRESS),
        *line("now", 50, 70),
    ]
    with pikepdf.open(pdf_of(tagged([Group(tuple(words), (1, 0, 0, 1, 5, 5))], Tag("P")))) as pdf:
        (paragraph,) = pdf.Root.StructTreeRoot.K.K
        before, link, after = paragraph.K
        mark, *annotations = link.K
        assert (before, mark, after, link.S) == (0, 1, 2, "/Link")
        assert [kid.Obj.objgen for kid in annotations] == [note.objgen for note in pdf.pages[0].Annots]
        owners = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        assert [owners[note.StructParent].objgen for note in pdf.pages[0].Annots] == [link.objgen] * 2


@pytest.mark.parametrize("booklet", [False, True])
def test_link_in_a_users_rules_is_clickable(booklet):
    write("templates/rules/royal.md", f"Ask at <{ADDRESS}> today.")
    found = links(build(only="rules", game="royal", booklet=booklet))
    assert {link[:2] for link in found} == {(0, ADDRESS)} and "".join(link[2] for link in found) == ADDRESS


def test_link_on_a_piece_or_in_a_footer_is_clickable_on_every_copy():
    write("templates/parts/linked.toml", LINKED_PART)
    found = links(build(only="linked", paper="a4"))
    assert [address.rpartition("/")[2] for _, address, _ in found] == ["piece", "piece", "footer"]
    assert all(address == under for _, address, under in found)


# Structure and properties


@pytest.mark.parametrize(
    ("given", "written"),
    [("33", "11"), ("133", "122"), ("3142", "1122"), ("123231", "123231"), ("2464", "1232")],
)
def test_headings_start_at_the_first_level_and_skip_none(given, written):
    path = pdf_of(*(tagged(line("Heading"), Tag(f"H{level}", Tag("Sect"))) for level in given))
    assert "".join(role[1] for role, _, _ in structure(path) if role[0] == "H") == written


def test_page_that_is_printed_twice_is_read_twice():
    section = Tag("Sect")
    items = [tagged(line("Title"), Tag("H1", section)), tagged(line("Words", y=80), Tag("P", section))]
    path = write("twice.pdf", to_pdf(document_of(items, items)))
    assert [role for role, _, _ in structure(path)] == ["Document", *["Sect", "H1", "P"] * 2]


@pytest.mark.parametrize("duplex", ["long-edge", "fold"])
def test_reference_cards_rules_are_text_to_a_screen_reader(duplex):
    path = build(f"printer.duplex = '{duplex}'", only="reference", game="royal")
    tags = read_tags(path, read_pages(path))
    assert [squeezed(item.text) for item in tags.all("LBody")][:2] == [
        squeezed("On an empty square."),
        squeezed("On an opponent’s card of equal or lower rank."),
    ]
    assert not any("empty" in figure.text for figure in tags.all("Figure"))


@pytest.mark.parametrize("author", ["", "Zoë & <Ben> (4b) \\ 李"])
def test_properties_and_metadata_agree_and_claim_no_date(author):
    title = "Mia’s <kit> & {more}"
    path = pdf_of(title=title, author=author, language="pt-BR")
    with pikepdf.open(path) as pdf:
        info, xmp = {key: str(value) for key, value in pdf.docinfo.items()}, pdf.open_metadata()
        assert (xmp["dc:title"], xmp.get("dc:creator", [""]), xmp["pdfuaid:part"]) == (title, [author], "1")
        assert pdf.Root.Lang == "pt-BR" and "/Outlines" not in pdf.Root
        assert pdf.pages[0].MediaBox == pdf.pages[0].TrimBox == [0, 0, 300, 200]
    assert info.pop("/Author", "") == author
    assert info == {"/Title": title, "/Creator": f"pnp {pnp.__version__}", "/Producer": "ReportLab"}
    assert f"/Creator (pnp {pnp.__version__})".encode() in path.read_bytes()
    assert b"Helvetica" not in path.read_bytes()


def test_bookmarks_on_one_page_keep_their_own_titles():
    bookmarks = (("Règles", 1), ("ルール", 1), ("Règles", 0))
    with pikepdf.open(BytesIO(to_pdf(document_of([], [], bookmarks=bookmarks)))) as pdf:
        entries = pdf.open_outline().root
        assert (
            tuple((entry.title, pikepdf.Page(entry.destination[0]).index) for entry in entries) == bookmarks
        )


def test_arabic_widths_agree_with_the_embedded_font():
    widths = []
    with pikepdf.open(build(lang="ar", only="rules")) as pdf:
        for font in pdf.pages[0].Resources.Font.values():
            (inner,) = font.DescendantFonts
            program = TTFont(BytesIO(inner.FontDescriptor.FontFile2.read_bytes()), checkChecksums=2)
            ids, names = inner.CIDToGIDMap.read_bytes(), program.getGlyphOrder()
            for code, width in list(enumerate(inner.W[1]))[1:]:
                advance, _ = program["hmtx"][names[int.from_bytes(ids[2 * code : 2 * code + 2])]]
                widths.append((float(width), advance * 1000 / program["head"].unitsPerEm))
    assert (0, 0) in widths
    assert [stated for stated, _ in widths] == pytest.approx([real for _, real in widths], abs=0.5)


# The same bytes, and other users of ReportLab


def built_apart(prelude="", **environment):
    options = {"output": "kit.pdf", "paper": "a4", "lang": "ar", "x_art": "x.png", "with_": "cards"}
    code = f"{prelude}\nimport pnp; pnp.build(**{options})"
    subprocess.run([sys.executable, "-c", code], env=os.environ | environment, check=True)
    with open("kit.pdf", "rb") as file:
        return file.read()


@pytest.mark.slow
def test_bytes_depend_on_no_setting_of_reportlabs_nor_on_its_accelerator():
    import _rl_accel  # noqa: F401  Without it, there would be nothing to compare.

    Image.new("RGBA", (600, 600), (200, 90, 20, 128)).save("x.png")
    write("templates/rules/royal.md", f"<{ADDRESS}>")
    settings = {"useA85": 1, "pdfMultiLine": 1, "pdfComments": 1, "pageCompression": 0, "std14Embed": 1}
    settings |= {"documentLang": "fr", "canvas_basefontname": "Courier", "canvas_baseColor": "red"}
    variables = {f"RL_{name}": str(value) for name, value in settings.items()}
    usual = built_apart()
    assert built_apart(SOURCE_DATE_EPOCH="1700000000", **variables) == usual
    assert built_apart("import sys; sys.modules['_rl_accel'] = None") == usual


def test_files_that_differ_have_different_identifiers():
    def identifier(color):
        form = Group((Shape(square(0, 0, 9), color),), reused=True)
        with pikepdf.open(pdf_of(form)) as pdf:
            return bytes(pdf.trailer.ID[0])

    assert identifier(RED) == identifier(RED) != identifier(BLUE)


def test_unreadable_build_date_is_named(refused, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    assert "SOURCE_DATE_EPOCH: this environment variable is not a date" in refused(only="tiles")


def test_another_user_of_reportlab_keeps_its_settings_even_while_we_write(monkeypatch):
    from reportlab import rl_config
    from reportlab.pdfgen.canvas import Canvas

    from pnp.output.pdf_private import own_settings

    monkeypatch.setattr(rl_config, "useA85", 1)
    theirs = []

    def write_theirs():
        canvas = Canvas(None, pageCompression=1)
        canvas.drawString(10, 10, "Theirs")
        theirs.append(canvas.getpdfdata())

    with own_settings():
        thread = threading.Thread(target=write_theirs)
        thread.start()
        thread.join()
    pdf_of(*line("Ours"))
    write_theirs()
    assert [b"ASCII85" in data for data in theirs] == [True, True]
    assert page_texts(theirs[0]) == ["Theirs"]


def test_one_file_alone_knows_reportlabs_private_parts():
    private = re.compile(r"import.*reportlab|from reportlab|canvas\._[a-z]")
    knowing = [path.name for path in ROOT.glob("pnp/**/*.py") if private.search(path.read_text("utf-8"))]
    assert knowing == ["pdf_private.py"]
