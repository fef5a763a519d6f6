"""What a printout is measured by: the scale check, and the rulers that show how far backs are off."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.text import centred_text, fit_text
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import segment
from pnp.pages import MM, Box, Item, Shape, VectorPath

SCALE_WIDTH = 66 * MM
MAX_OFFSET = 5  # mm


def scale_check(context: DrawingContext, box: Box) -> list[Item]:
    """A bar of 50 mm over one of 2 in."""
    items: list[Item] = []
    x, half = box.centre[0] - SCALE_WIDTH / 2, min(box.height, 6 * MM) / 2
    style = context.style("fine", size=6.5)
    for side, length, parts, key in ((-1, 50 * MM, 5, "sheet.metric"), (1, 144.0, 4, "sheet.inches")):
        y = box.centre[1] + side * 0.35 * MM
        path = segment(x, y, x + length, y)
        for part in range(parts + 1):
            tick = half * (0.75 if part in (0, parts) else 0.4)
            path += segment(x + length * part / parts, y, x + length * part / parts, y + side * tick)
        label = Box(x + 52.5 * MM, box.centre[1] + min(side, 0) * half, SCALE_WIDTH - 52.5 * MM, half)
        items.append(Shape(path, stroke=context.palette.color("ink"), line=0.4))
        items += fit_text(context, context.words.say(key), style, label, "end" if context.rtl else "start")
    return items


def offset_rulers(context: DrawingContext, box: Box) -> list[Item]:
    """Millimetre rulers across each arm of a cross that is printed on the other side."""
    (x, y), items = box.centre, list[Item]()
    style, path = context.style("fine", "ink", size=7), VectorPath()
    for side in (-1, 1):
        across, down = y + side * (box.height / 2 - 7 * MM), x + side * (box.width / 2 - 7 * MM)
        for half in range(-2 * MAX_OFFSET, 2 * MAX_OFFSET + 1):
            at, reach = half / 2 * MM, MM * (1 if half % 2 else 2.2 if half % 4 else 3.4)
            path += segment(x + at, across - reach, x + at, across + reach)
            path += segment(down - reach, y + at, down + reach, y + at)
            if half % 4 == 0:
                label = left_to_right(f"{half // 2:+d}").replace("-", "−") if half else "0"
                away = MM * (5.6 if half % 8 else -5.6)
                items += centred_text(context, label, style, x + at, across + away)
                items += centred_text(context, label, style, down + away, y + at)
    return [Shape(path, stroke=context.palette.color("ink"), line=0.3), *items]
