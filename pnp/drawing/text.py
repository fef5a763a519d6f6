"""Text in a box, shrunk until it fits; and text as lines that flow."""

from collections.abc import Iterator

from msgspec.structs import replace

from pnp.drawing.context import DrawingContext
from pnp.errors import Kind, Location, quoted
from pnp.i18n.markup import Rich, plain
from pnp.layout.flow import Block
from pnp.pages import Box, Color, Item, Tag, tagged
from pnp.text.ink import ink_bounds
from pnp.text.paragraph import Paragraph
from pnp.text.typesetter import Style

MIN_SIZE = 2  # points
SHRINK = 0.94  # each try
SLACK = 0.01  # points


def fit_text(
    context: DrawingContext,
    text: Rich | str,
    style: Style,
    box: Box,
    align: str = "center",
    valign: str = "middle",
    on: Color | None = None,
    location: Location | None = None,
) -> list[Item]:
    """A word shrinks and stays whole. Only one that fits at no size is divided."""
    for divide_words in (False, True):
        for size in _sizes(style.size, context.theme.text.smallest):
            paragraph = context.paragraph(text, replace(style, size=size), on)
            if not divide_words:
                paragraph = paragraph.with_whole_words
                if paragraph.widest_word > box.width + SLACK:
                    continue
            lines = paragraph.lines(box.width)
            height = len(lines) * paragraph.line_height
            if any(line.width > box.width + SLACK for line in lines):
                continue
            share = {"top": 0, "middle": 0.5, "bottom": 1}[valign] if height <= box.height else 0.5
            needed, y = height, box.y + share * (box.height - height)
            # One line needs no leading.
            if len(lines) == 1 and paragraph.reach:
                above, below = paragraph.reach
                needed = above + below
                y = min(max(y + paragraph.baseline, box.y + above), box.bottom - below) - paragraph.baseline
            elif len(lines) == 1:
                needed = min(height, size * context.typesetter.extra_leading)
            if needed <= box.height + SLACK:
                if location and size < context.theme.text.smallest <= style.size:
                    context.note_small_text(text if isinstance(text, str) else plain(text), size, location)
                items = paragraph.set(box.x, y, box.width, align)
                # Stacked marks, as in Thai, may rise over the top of a single line.
                has_marks = len(lines) == 1 and context.typesetter.extra_leading > 1
                if has_marks and (ink := ink_bounds(items)) and ink.y < box.y - SLACK:
                    drop = min(box.y - ink.y, max(box.bottom - ink.bottom, 0))
                    return paragraph.set(box.x, y + drop, box.width, align)
                return items
            is_last_size = len(lines) == 1 and size == context.theme.text.smallest
            if is_last_size and (by_ink := _set_by_its_ink(paragraph, box, align)):
                return by_ink
    words = quoted(text if isinstance(text, str) else plain(text))
    raise (location or Location("layout")).error(
        f"the text {words} does not fit its box.", "Shorten it, or give it more room.", Kind.DOES_NOT_FIT
    )


def _set_by_its_ink(paragraph: Paragraph, box: Box, align: str) -> list[Item] | None:
    """Some scripts keep room for marks that few lines have. Large print gives that up before it shrinks."""
    ink = ink_bounds(paragraph.set(box.x, 0, box.width, align))
    if ink is None or ink.height > box.height + SLACK:
        return None
    return paragraph.set(box.x, box.centre[1] - ink.centre[1], box.width, align)


def _sizes(size: float, smallest: float) -> Iterator[float]:
    """Yields ever smaller sizes. None goes under the theme's `smallest` before that has been tried."""
    yield size
    while (smaller := round(size * SHRINK, 2)) >= MIN_SIZE:
        size = smallest if smaller < smallest < size else smaller
        yield size


def centred_text(context: DrawingContext, text: str, style: Style, x: float, y: float) -> list[Item]:
    """A number or an index, centred on a point."""
    paragraph = context.paragraph(text, style)
    return paragraph.set(x - 500, y - paragraph.line_height / 2, 1000, "center")


def text_blocks(
    context: DrawingContext,
    text: Rich,
    style: Style,
    x: float,
    width: float,
    tag: Tag,
    align: str = "start",
    on: Color | None = None,
) -> list[Block]:
    """A block for each line. Neither the first line nor the last is left alone in a column."""
    paragraph = context.paragraph(text, style, on)
    lines = paragraph.lines(width)
    return [
        Block(
            paragraph.line_height,
            (tagged(paragraph.set_line(line, x, 0, width, align), tag),),
            keep=at < len(lines) - 1 and at in (0, len(lines) - 2),
            cling=at < len(lines) - 1,
        )
        for at, line in enumerate(lines)
    ]
