"""Half-size pages, two to a side, in the order that reads once the stack is folded."""

from collections.abc import Sequence
from math import ceil

from pnp.pages import Group, Page


def side_count(pages: int) -> int:
    """How many sides of paper a booklet of so many pages takes. A sheet has two, and holds four pages."""
    return 2 * ceil(pages / 4)


def side_of(page: int, pages: int) -> int:
    """Which side a page is printed on. Both are counted from 0."""
    return min(page, 2 * side_count(pages) - 1 - page)


def impose_booklet(pages: Sequence[Page], rtl: bool) -> list[Page]:
    """Landscape sides, to print on both sides of the paper with a flip on its short edge."""
    width, height = pages[0].width, pages[0].height
    sides = []
    for side in range(side_count(len(pages))):
        pair = (2 * side_count(len(pages)) - 1 - side, side)
        left_to_right = pair[::-1] if (side % 2 == 1) != rtl else pair
        halves = [
            Group(pages[number].items, (1, 0, 0, 1, at * width, 0), booklet_page=number + 1)
            for at, number in enumerate(left_to_right)
            if number < len(pages)
        ]
        sides.append(Page(2 * width, height, tuple(halves)))
    return sides
