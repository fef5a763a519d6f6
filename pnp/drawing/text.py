"""Text in a box, shrunk until it fits; and text as lines that flow."""

from msgspec.structs import replace

from pnp.drawing.context import DrawingContext
from pnp.errors import Location, quoted
from pnp.i18n.markup import Rich, plain
from pnp.layout.flow import Block
from pnp.pages import Box, Color, Glyphs, Tag, tagged
from pnp.text.typesetter import Style

MIN_SIZE = 2  # points
# Below this share of its size, a long word is better divided than shrunk further.
WHOLE_WORDS = 0.55


def fit_text(
    context: DrawingContext,
    text: Rich | str,
    style: Style,
    box: Box,
    align: str = "center",
    valign: str = "middle",
    on: Color | None = None,
    location: Location | None = None,
) -> list[Glyphs]:
    size = style.size
    while True:
        paragraph = context.paragraph(text, replace(style, size=size), on)
        whole = paragraph.widest_word <= box.width + 0.01 or size < max(
            WHOLE_WORDS * style.size, 2 * MIN_SIZE
        )
        lines = paragraph.lines(box.width)
        height = len(lines) * paragraph.line_height
        # One line needs no leading.
        needed = height if len(lines) > 1 else min(height, size * context.typesetter.extra_leading)
        if whole and needed <= box.height + 0.01 and all(line.width <= box.width + 0.01 for line in lines):
            share = {"top": 0, "middle": 0.5, "bottom": 1}[valign] if height <= box.height else 0.5
            return paragraph.set(box.x, box.y + share * (box.height - height), box.width, align)
        size = round(size * 0.94, 2)
        if size < MIN_SIZE:
            words = quoted(text if isinstance(text, str) else plain(text))
            raise (location or Location("layout")).error(
                f"the text {words} does not fit its box.", "Shorten it, or give it more room."
            )


def centred_text(context: DrawingContext, text: str, style: Style, x: float, y: float) -> list[Glyphs]:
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
