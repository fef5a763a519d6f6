"""A catalogue that was complete at a release stays so. The stored ones have no Latin letters."""

import re
import shutil

import pikepdf
import pytest
from reading import ROOT, build, descriptions, text_of, write

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RELEASED = ROOT / "tests" / "released"
ITS_PARTS = (
    "cover,rules,walkthrough,puzzles,tournament,board,tiles,pocket,score-pad,reference,cards,calibration"
)


def english_in(pdf):
    with pikepdf.open(pdf) as document, document.open_outline() as outline:
        titles = [str(document.docinfo.Title), *(item.title for item in outline.root)]
    return re.findall("[A-Za-z]{2,}", " ".join([text_of(pdf), *descriptions(pdf), *titles]))


@pytest.mark.parametrize(
    "settings",
    [
        "",
        f"parts = '{ITS_PARTS}'",
        "games = 'royal'\nparts = 'cover, rules, walkthrough, board, cards'\nbooklet = true\nseed = 2",
        "games = 'tricktactoe'\nparts = 'rules, calibration, board'\nprinter.duplex = 'manual'\npaper = 'a5'",
        "rules = { own_space = false, ace = 'low', draw = true }\nparts = 'rules, walkthrough, reference'",
        "players = 'class.txt'\nparts = 'rules, pocket, tournament'",
    ],
    ids=["standard", "every part", "royal", "tricktactoe", "house rules", "class"],
)
def test_catalogue_that_was_complete_at_4ca53d7_prints_no_english(settings):
    shutil.copytree(RELEASED / "4ca53d7/translated/locales", "locales")
    write("class.txt", "Мила\nБоян\nЗоя\nИво\nЯна\n")
    assert english_in(build(settings, lang="bg")) == []
