"""The `text` element."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.placing import ON_PICTURE
from pnp.drawing.text import fit_text
from pnp.i18n.markup import Rich
from pnp.pages import Box, Item, Tag, tagged
from pnp.sources import elements as kinds
from pnp.text.typesetter import Style

ROLES = {"title": "H1", "heading": "H2", "subheading": "H3"}


def label_parts(
    context: Context, label: kinds.Label, height: float, scene: Scene
) -> tuple[Rich, Style, Tag | None]:
    given = context.text_style(label.style, label.location)
    style = context.style(
        label.style, context.paint(label.color or given.color or "ink", scene), scene.ground
    )
    # A picture has no one colour to check against, so a colour that the user chose is trusted.
    chosen = label.color or (
        given.color if given.color == "paper" or isinstance(given.color, tuple) else None
    )
    if chosen and scene.cases.get(ON_PICTURE):
        style = replace(style, color=context.palette.color(context.paint(chosen, scene)) or style.color)
    size = round(min(max(label.size.of(height, context.em), 1), 1000), 2) if label.size else style.size
    size = max(size, min(context.theme.text.smallest, context.em))
    style = replace(style, font=label.font or style.font, size=size, weight=label.weight or style.weight)
    tag = Tag(ROLES.get(label.style, "P"), scene.tag) if scene.spoken else None
    return context.words.render(label.text.text, scene.facts, label.text.location), style, tag


def draw_label(context: Context, label: kinds.Label, box: Box, scene: Scene) -> list[Item]:
    text, style, tag = label_parts(context, label, box.height, scene)
    align = (
        label.align
        if scene.rtl == context.rtl
        else {"start": "end", "end": "start"}.get(label.align, "center")
    )
    return (
        [tagged(fit_text(context, text, style, box, align, label.valign, scene.ground, label.location), tag)]
        if text
        else []
    )
