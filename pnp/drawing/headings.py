"""Headings in running text."""

from msgspec.structs import replace

from pnp.drawing.context import DrawingContext
from pnp.drawing.text import text_blocks
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block
from pnp.layout.geometry import horizontal_line, mirrored
from pnp.pages import Box, Tag

LINE_DOWN = 0.56  # of the heading's height: level with the middle of its small letters


def heading_blocks(
    context: DrawingContext, text: Rich, name: str, width: float, tag: Tag, space: float, shrink: float = 1
) -> list[Block]:
    """A heading, with a thin line over what is left of its width."""
    style = context.style(name)
    style = replace(style, size=style.size * shrink)
    blocks = [replace(block, keep=True) for block in text_blocks(context, text, style, 0, width, tag)]
    if not blocks:
        return []
    first, used = blocks[0], context.paragraph(text, style).natural_width() + context.em / 2
    items = first.items
    if len(blocks) == 1 and used < width - context.em and name == "heading":
        rest = mirrored(
            Box(used, first.height * LINE_DOWN, width - used, 0), Box(0, 0, width, 0), context.rtl
        )
        items += (horizontal_line(rest.x, rest.y, rest.width, context.palette.color("trim"), 0.6),)
    return [replace(first, items=items, space=space), *blocks[1:]]
