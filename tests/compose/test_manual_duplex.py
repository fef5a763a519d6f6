"""duplex = "manual": a printer that is fed twice."""

import re

import pikepdf
import pytest
from reading import build, page_texts, render


@pytest.mark.parametrize("paper", ["a4", "297x210mm"])
def test_stack_fed_twice_gives_the_sheets_of_a_two_sided_printer(paper):
    def kit(duplex):
        toml = f"[printer]\nduplex = '{duplex}'\noffset_right = '1mm'\noffset_down = '-2mm'"
        return build(toml, only="cards,calibration", paper=paper, output=f"{duplex}.pdf")

    manual, automatic = kit("manual"), kit("long-edge")
    texts = page_texts(manual)
    sheets = len(texts) // 2
    assert len(texts) == len(page_texts(automatic))
    assert all(f"Backs start on page {sheets + 1}." in text for text in texts[:sheets])
    assert "Turn the sheet over" in texts[sheets - 1] and "two-sided at 100%" not in texts[sheets - 1]
    for sheet in range(sheets):
        assert render(manual, sheets + sheet, 25) == render(automatic, 2 * sheet + 1, 25)
    for sheet in range(sheets - 1):
        middle = (40, 40, 160, 160)
        assert render(manual, sheet, 25).crop(middle) == render(automatic, 2 * sheet, 25).crop(middle)


def test_first_page_and_bookmarks_say_where_fronts_and_backs_are():
    path = build("printer.duplex = 'manual'", game="royal", with_="cards")
    texts = page_texts(path)
    fronts = [number for number, text in enumerate(texts, 1) if re.search(r"Playing cards.*Sheet", text)]
    first, last = fronts[0], fronts[-1]
    assert len(fronts) == 3 and texts[last:] == [""] * 3
    assert f"Page {first - 1}: the components" in texts[0] and f"Pages {first}–{last}: the fronts" in texts[0]
    assert f"Pages {last + 1}–{len(texts)}: their backs. Turn the stack over" in texts[0]
    assert "Backs start" not in texts[first - 2] and not any("page is empty" in text for text in texts)
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        mark = outline.root[-1]
        assert (mark.title, pikepdf.Page(mark.destination[0]).index) == ("Playing cards: backs", last)
