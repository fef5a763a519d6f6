"""The `dedication` element."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.drawing.marks import flourish
from pnp.drawing.text import fit_text, text_blocks
from pnp.i18n.markup import Rich, Run
from pnp.i18n.words import isolated
from pnp.layout.flow import Block, ColumnSet
from pnp.pages import Box, Item, Tag, tagged
from pnp.sources import elements as kinds
from pnp.text.typesetter import Style


def _dedication(context: Context, size: float, scene: Scene) -> tuple[Rich, Style]:
    text = context.settings.dedication.text if context.settings.dedication else ""
    style = context.style("heading", on=scene.ground, size=round(size, 2), weight=context.theme.text.weight)
    return (Run(isolated(text), italic=True),), style


def dedication_blocks(context: Context, size: float, width: float, scene: Scene) -> list[Block]:
    """The words, over a flourish."""
    text, style = _dedication(context, size, scene)
    lines = text_blocks(context, text, style, 0, width, Tag("P", scene.tag), "center")
    ornament = flourish(context, Box(0, 0, width, size))
    return [*(replace(line, keep=True) for line in lines), Block(size, tuple(ornament)), Block(size / 2, ())]


def dedication_columns(
    context: Context, element: kinds.Dedication, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    if kinds.Dedication not in scene.carries:
        return [ColumnSet([], element.location)]
    size = max(1, element.size.of(context.em, context.em))
    return [ColumnSet(dedication_blocks(context, size, width, scene), element.location)]


def dedication_in_box(context: Context, element: kinds.Dedication, box: Box, scene: Scene) -> list[Item]:
    if kinds.Dedication not in scene.carries:
        return []
    text, style = _dedication(context, max(1, element.size.of(box.height, context.em)), scene)
    words = fit_text(context, text, style, box, on=scene.ground, location=element.location)
    return [tagged(words, Tag("P", scene.tag) if scene.spoken else None)]
