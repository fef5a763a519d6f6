"""Each bookmark opens the page on which its part begins."""

import pypdfium2
import pytest
from reading import build, page_texts, squeezed, write


def bookmarks(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [(mark.get_title(), mark.get_dest().get_index()) for mark in pdf.get_toc()]


def write_part(number, pages, rulebook):
    """A part whose title is a number, printed on its first page alone. Numbers need no translation."""
    lines = [f"title = '{number}'", f"rulebook = {str(rulebook).lower()}"]
    lines.append(f"flow.title = {{ type = 'text', text = '{number}' }}")
    lines += [f"flow.f{at} = {{ type = 'ellipse', fill = 'tint', height = '120mm' }}" for at in range(pages)]
    write(f"templates/parts/p{number}.toml", "\n".join(lines))
    return f"p{number}"


@pytest.mark.parametrize("lang", ["en", "he"])
@pytest.mark.parametrize("booklet", [False, True])
@pytest.mark.parametrize("lengths", [(1, 1, 1, 1), (1, 3, 2, 1), (4, 1, 2, 3, 1)], ids=str)
def test_bookmark_opens_the_side_where_its_part_begins(lengths, booklet, lang):
    parts = [write_part(7000 + at, pages, rulebook=True) for at, pages in enumerate(lengths)]
    parts += [write_part(8000 + at, 2, rulebook=False) for at in range(2)]
    pdf = build(only=parts, booklet=booklet, lang=lang, paper="a4")
    texts, titles = page_texts(pdf), [part.removeprefix("p") for part in parts]
    begins = [(title, page) for title in titles for page, text in enumerate(texts) if title in text]
    assert len(begins) == len(parts) and bookmarks(pdf) == begins


@pytest.mark.parametrize("options", [{"booklet": True}, {"copies": 2}], ids=str)
def test_shipped_kit_has_each_bookmarks_title_on_its_page(options):
    pdf = build(with_="score-pad,reference,calibration", **options)
    texts, marks = page_texts(pdf), bookmarks(pdf)
    assert len(marks) >= 10
    for title, page in marks:
        assert squeezed(title) in squeezed(texts[page])
