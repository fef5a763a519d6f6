"""The credit that Twemoji's licence asks for, on each page that shows one of its emoji."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context
from pnp.compose.pieces.sheets import stock_for
from pnp.errors import Location
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import turning
from pnp.pages import MM, Box, Document, Group, Item, Page, Shape, Tag, VectorPath, around_all, placed
from pnp.text import emoji
from pnp.text.ink import ink_bounds, path_bounds

SIZES = (6.0, 5.0, 4.0)  # points
LINE = 1.15  # em
CLEARANCE = 0.4 * MM
WORD_GAP = 2 * MM  # more of it, before and after the line
STEP = 0.25 * MM
EDGE = 15 * MM  # how far in from the printer's margin the line may go
BELOW_CONTENT = 1.2 * MM


class _Spot(Struct, frozen=True):
    box: Box
    angle: int


def with_credits(context: Context, document: Document) -> Document:
    if not emoji.PICTURES:
        return document
    survey, pages, pieces = _Survey(), [], list[Box]()
    find_spot = cache(_find_spot)
    for number, page in enumerate(document.pages, 1):
        # A sheet of backs has no cuts of its own, and lies behind the last sheet that had.
        own = [box for cut in page.cuts if (box := path_bounds(cut))]
        pieces = own or pieces
        if any(map(survey.shows_emoji, page.items)):
            taken = tuple(dict.fromkeys([*own, *_fold(context, page), *survey.boxes(page.items)]))
            area = _area(context, page).inset(CLEARANCE)
            tries = [(size, boxes) for boxes in ((*taken, *pieces), taken) for size in SIZES]
            for size, boxes in tries:
                line = context.paragraph(left_to_right(emoji.CREDIT), context.style("fine", size=size))
                width, height = line.natural_width(), LINE * size
                if spot := find_spot(area, boxes, width, height):
                    words = line.set(0, (height - line.line_height) / 2, width + 1, "center")
                    credit = Group(tuple(words), turning(spot.box, spot.angle), tag=Tag("P"))
                    page = replace(page, items=(*page.items, credit))
                    break
            else:
                problem = Location(f"page {number}").problem(
                    "there is no room for the credit that its emoji need.",
                    f'If you share the kit, add "{emoji.CREDIT}".',
                )
                context.warnings[problem] = None
        pages.append(page)
    return replace(document, pages=tuple(pages))


def _area(context: Context, page: Page) -> Box:
    """Returns where there may be ink. On a sheet for a cutting machine, that is within its reach."""
    if page.cuts:
        return stock_for(context, has_cuts=True).area
    return Box(0, 0, page.width, page.height).inset(context.settings.printer.margin)


def warn_of_credit(context: Context, pages: list[Page]) -> None:
    """For pictures of pieces, which have no margin to print it in."""
    survey = _Survey()
    if emoji.PICTURES and any(survey.shows_emoji(item) for page in pages for item in page.items):
        problem = Location("--format").problem(
            "a piece has no room for the credit that its emoji need.",
            f'If you share the pieces, add "{emoji.CREDIT}".',
        )
        context.warnings[problem] = None


def _fold(context: Context, page: Page) -> list[Box]:
    if any(isinstance(item, Group) and item.booklet_page for item in page.items):
        return [Box(page.width / 2, 0, 0, page.height).inset(-context.settings.printer.margin)]
    return []


class _Survey:
    """Looks into each group once, however often it is repeated."""

    def __init__(self) -> None:
        self._shows = cache(self._group_shows_emoji)
        self._boxes = cache(self._group_boxes)

    def shows_emoji(self, item: Item) -> bool:
        return isinstance(item, Group) and self._shows(item)

    def _group_shows_emoji(self, group: Group) -> bool:
        return group in emoji.PICTURES or any(map(self.shows_emoji, group.items))

    def boxes(self, items: tuple[Item, ...]) -> Iterator[Box]:
        """What the credit must keep off."""
        for item in items:
            if isinstance(item, Group):
                yield from self._boxes(item)
            elif isinstance(item, Shape) and not item.fill:
                # One path holds all of a sheet's cut marks, and there is room between them.
                parts = (replace(item, path=path) for path in _subpaths(item.path))
                yield from filter(None, (ink_bounds([part]) for part in parts))
            elif box := ink_bounds([item]):
                yield box

    def _group_boxes(self, group: Group) -> list[Box]:
        boxes = list(self.boxes(group.items))
        is_marks = all(isinstance(item, Shape) and not item.fill for item in group.items)
        # A piece, a figure or a paragraph is kept off as a whole, gaps and all.
        if (group.reused or group.tag) and not is_marks and (whole := around_all(boxes)):
            boxes = [whole]
        if window := path_bounds(group.clip):
            boxes = list(filter(None, (box.overlap(window) for box in boxes)))
        return [placed(box, group) for box in boxes]


def _subpaths(path: VectorPath) -> Iterator[VectorPath]:
    starts = [at for at, step in enumerate(path) if step[0] == "M"]
    return (path[start:end] for start, end in pairwise([*starts, len(path)]))


def _find_spot(area: Box, taken: tuple[Box, ...], width: float, height: float) -> _Spot | None:
    """Under everything else, or else along the foot, the head or a side."""
    boxes = [box.inset(-CLEARANCE) for box in taken]
    under = max(box.bottom for box in boxes) + BELOW_CONTENT if boxes else area.bottom - height
    if box := _free_line(area, boxes, width, height, [under, *_rows(area, height)]):
        return _Spot(box, 0)
    across = _swapped(area)
    if box := _free_line(across, list(map(_swapped, boxes)), width, height, _rows(across, height)):
        return _Spot(_swapped(box), 270)
    return None


def _swapped(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)


def _rows(area: Box, height: float) -> list[float]:
    insets = [at * STEP for at in range(round(EDGE / STEP))]
    return [*(area.bottom - height - inset for inset in insets), *(area.y + inset for inset in insets)]


def _free_line(area: Box, boxes: list[Box], width: float, height: float, rows: list[float]) -> Box | None:
    """In the first row that has room, as near to the middle as can be."""
    middle = area.centre[0] - width / 2
    for y in rows:
        if y < area.y or y + height > area.bottom + 0.01:
            continue
        blocked = sorted((box.x, box.right) for box in boxes if box.y < y + height and box.bottom > y)
        places, free_from = [], area.x
        for left, right in [*blocked, (area.right + WORD_GAP, area.right)]:
            last = min(left - WORD_GAP, area.right) - width
            if last >= free_from:
                places.append(min(max(middle, free_from), last))
            free_from = max(free_from, right + WORD_GAP)
        if places:
            return Box(min(places, key=lambda x: abs(x - middle)), y, width, height)
    return None
