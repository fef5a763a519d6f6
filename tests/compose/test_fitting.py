"""Labels that shrink to fit their box."""

from itertools import groupby

import pytest
from reading import MM, build, characters, write

LABEL = """
format = 1
title = "T"
[piece]
width = "60mm"
height = "60mm"
[front.name]
type = "text"
text = "{}"
size = "40pt"
width = "25mm"
height = "40mm"
"""


def printed(text):
    """The label's lines, and how wide it is in mm."""
    write("templates/parts/label.toml", LABEL.format(text))
    found = [c for c in characters(build(only="label")) if 100 < c["top"] < 700]
    lines = ["".join(c["text"] for c in line) for _, line in groupby(found, lambda c: round(c["matrix"][5]))]
    return lines, (max(c["x1"] for c in found) - min(c["x0"] for c in found)) / MM


@pytest.mark.parametrize(
    "name", ["Sophie", "Maximiliana", "Александра", "王小明", "アレクサンダー", "김민준", "สมชาย"]
)
def test_a_word_shrinks_and_stays_whole(name):
    lines, width = printed(name)
    assert lines == [name] and 22 < width <= 25.01


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Mary Jane", ["Mary", "Jane"]),
        ("Anne-Marie", ["Anne-", "Marie"]),
        ("Spiel\u00adkarten", ["Spiel-", "karten"]),
        ("山田 さくら", ["山田", "さくら"]),
    ],
)
def test_labels_break_at_spaces_and_hyphens(text, lines):
    assert printed(text)[0] == lines


@pytest.mark.parametrize("text", ["m" * 80, "同じ数字のカードを出したら先手の勝ち"])
def test_a_sentence_without_spaces_or_an_endless_word_still_wraps(text):
    lines, width = printed(text)
    assert len(lines) > 1 and "".join(lines) == text and width <= 25.01
