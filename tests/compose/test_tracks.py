"""The board's tracks, their markers, and spaces in the tiles' shape."""

from collections import defaultdict

import pytest
from drawings import read_pages
from reading import MM, build, characters, segments
from seeing import shape_of


def track_digits(path):
    """The digits on the far and the near track, from left to right, by who has them upright."""
    found = defaultdict(str)
    digits = [c for c in characters(path) if c["text"].isdigit()]
    for digit in sorted(digits, key=lambda c: c["x0"]):
        down = (digit["top"] + digit["bottom"]) / 2 / MM - (297 - 250) / 2
        if 10 < down < 32 or 218 < down < 240:
            track = "round" if down < 32 else "scores"
            found[track, "near" if digit["matrix"][0] > 0 else "far"] += digit["text"]
    return found


@pytest.mark.parametrize("rounds", [1, 6, 9])
def test_both_players_read_both_tracks_up_to_the_last_round(rounds):
    path = build(game="tricktactoe", only="board", paper="a4", rule=f"rounds={rounds},hand=4")
    steps = "0123456789"[: rounds + 1]
    expected = {"round": steps[1:], "scores": steps * 2}
    assert track_digits(path) == {
        (name, side): expected[name] for name in expected for side in ("near", "far")
    }


def test_each_six_and_nine_on_a_track_is_underlined():
    path = build(game="tricktactoe", only="board", paper="a4", rule="rounds=9,hand=4")
    short = [line for line in segments(path) if 2 < abs(line[0][0] - line[1][0]) < 3.5]
    on_board = [line for line in short if 30 < line[0][1] < 265]
    assert len(on_board) == 2 * 3 * 2  # numbers, tracks, ways up


@pytest.mark.parametrize("size", [20, 40])
def test_tile_sheet_has_three_markers_that_are_no_tiles(size):
    (inks,) = read_pages(build(f"tiles.size = '{size}mm'", only="tiles"))
    pointers = [ink for ink in inks if ink.fill and ink.outlines and len(set(ink.outlines[0])) == 5]
    on_them = [
        ink.text or shape_of(ink) for marker in pointers for ink in inks if marker.box.surrounds(ink.box)
    ]
    assert on_them == ["Round", "X", "O"] and all(ink.box.width < 15 * MM for ink in pointers)


@pytest.mark.parametrize(("shape", "squares"), [("square", 9), ("round", 0)])
def test_spaces_suit_the_tiles(shape, squares):
    (inks,) = read_pages(build(f"tiles.shape = '{shape}'", game="tricktactoe", only="board"))
    seats = [ink for ink in inks if 30 * MM < ink.box.width < 40 * MM and ink.box.height > 30 * MM]
    assert len(seats) == 9 and sum(shape_of(ink) == "rectangle" for ink in seats) == squares
