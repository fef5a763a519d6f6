"""What a printout is measured by: the scale check, and the rulers that show how far backs are off."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.text import centred_text, fit_text
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import around, mirrored, segment
from pnp.pages import MM, Box, Item, Shape, VectorPath

SCALE_WIDTH = 66 * MM
BARS = 52.5 * MM  # and the gap before their labels
LARGE_LABEL = 5  # the width of one, in sizes of its type
MAX_OFFSET = 5  # mm


def scale_check(context: DrawingContext, box: Box) -> list[Item]:
    """A bar of 50 mm over one of 2 in."""
    items: list[Item] = []
    half = min(box.height, 6 * MM) / 2
    block = _scale_block(context, box)
    x = block.x
    for side, length, parts in ((-1, 50 * MM, 5), (1, 144.0, 4)):
        y = box.centre[1] + side * 0.35 * MM
        path = segment(x, y, x + length, y)
        for part in range(parts + 1):
            tick = half * (0.75 if part in (0, parts) else 0.4)
            path += segment(x + length * part / parts, y, x + length * part / parts, y + side * tick)
        items.append(Shape(path, stroke=context.palette.color("ink"), line=0.4))
        items += _scale_label(context, block, side)
    return items


def _scale_block(context: DrawingContext, box: Box) -> Box:
    """Returns the room for the bars and their labels. In large print it is at the start of `box`."""
    smallest = context.theme.text.smallest
    if not smallest:
        return around(*box.centre, SCALE_WIDTH, min(box.height, 6 * MM))
    labels_in_a_row = 1 if box.height >= 2 * smallest else 2
    width = min(box.width, BARS + labels_in_a_row * LARGE_LABEL * smallest)
    height = min(box.height, 3.2 * smallest)
    return mirrored(Box(box.x, box.centre[1] - height / 2, width, height), box, context.rtl)


def _scale_label(context: DrawingContext, block: Box, side: int) -> list[Item]:
    """Beside its bar; or, where large print has no room for two lines, beside the other label."""
    smallest = context.theme.text.smallest
    room = block._replace(x=block.x + BARS, width=block.width - BARS)
    if room.height >= 2 * smallest:
        room = room._replace(y=room.centre[1] if side > 0 else room.y, height=room.height / 2)
    else:
        room = room._replace(x=room.centre[0] if side > 0 else room.x, width=room.width / 2)
    words = context.words.text("sheet.inches" if side > 0 else "sheet.metric")
    style = context.style("fine", size=max(6.5, smallest))
    return fit_text(context, words, style, room, "end" if context.rtl else "start")


def offset_rulers(context: DrawingContext, box: Box) -> list[Item]:
    """Millimetre rulers across each arm of a cross that is printed on the other side."""
    x, y = box.centre
    items: list[Item] = []
    path: VectorPath = ()
    smallest = context.theme.text.smallest
    style = context.style("fine", "ink", size=max(7, smallest))
    every = 8 if smallest else 4  # half millimetres from one label to the next
    for side in (-1, 1):
        across, down = y + side * (box.height / 2 - 7 * MM), x + side * (box.width / 2 - 7 * MM)
        for half in range(-2 * MAX_OFFSET, 2 * MAX_OFFSET + 1):
            at, reach = half / 2 * MM, MM * (1 if half % 2 else 2.2 if half % 4 else 3.4)
            path += segment(x + at, across - reach, x + at, across + reach)
            path += segment(down - reach, y + at, down + reach, y + at)
            if half % every == 0:
                label = left_to_right(f"{half // 2:+d}").replace("-", "−") if half else "0"
                away = MM * (7.5 if smallest else 5.6) * (1 if half % (2 * every) else -1)
                items += centred_text(context, label, style, x + at, across + away)
                items += centred_text(context, label, style, down + away, y + at)
    return [Shape(path, stroke=context.palette.color("ink"), line=0.3), *items]
