"""The board's tracks, their markers, and spaces in the tiles' shape."""

import pytest
from drawings import read_pages
from reading import MM, build
from seeing import shape_of


def test_board_has_a_round_track_and_a_score_track_for_each_player():
    (inks,) = read_pages(build(game="tricktactoe", only="board"))
    board = max((ink.box for ink in inks), key=lambda box: box.width * box.height)
    numbers = sorted((ink for ink in inks if ink.text.isdigit()), key=lambda ink: ink.box.left)
    numbers = [ink for ink in numbers if board.holds(ink.box.centre)]
    far = [ink.text for ink in numbers if ink.box.bottom < board.top + 32 * MM]
    near = [ink.text for ink in numbers if ink.box.top > board.bottom - 32 * MM]
    assert "".join(far) == "654321" and "".join(near) == "0123456" * 2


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
