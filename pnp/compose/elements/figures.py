"""A picture in the rules: one of the engine's diagrams or the user's file, with its caption."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.tiles.art import picture
from pnp.drawing.arrange import Drawing
from pnp.drawing.diagrams import draw_diagram, readable_scale
from pnp.errors import Location
from pnp.i18n.markup import plain
from pnp.layout.geometry import mirrored, rectangle
from pnp.pages import MM, Box, Shape, Tag, tagged
from pnp.sources.markdown import MarkdownBlock, MarkdownFile

PADDING, CAPTION_GAP = 2 * MM, 2.8 * MM
PICTURE_SHAPE = 0.6  # a user's picture's height, as a share of its width
MIN_CAPTION = 7.5  # em: any narrower, and a caption goes under its picture
MAX_CAPTION = 1.25  # of the picture's height, likewise


def draw_figure(
    context: Context,
    file: MarkdownFile,
    source: MarkdownBlock,
    location: Location,
    width: float,
    scene: Scene,
    fit: float,
    shrink: float,
) -> Drawing:
    pad = PADDING * fit
    room = width - 2 * pad
    narrator = context.narrator_of(scene.game)
    facts = scene.facts
    description = ""
    if name := source.diagram:
        known = context.plan.books[scene.game].diagrams if scene.game else {}
        if name not in known:
            raise location.unknown("diagram", name, known)
        diagram = context.cached(
            ("diagram", scene.game, scene.rules, name),
            lambda: known[name](scene.rules, context.settings.board.numbering),
        )
        art = context.cached(
            ("drawn", scene.game, scene.rules, name), lambda: draw_diagram(context, diagram.pictured)
        )
        scale = max(context.theme.look.diagrams * fit * shrink, readable_scale(context, art))
        art = art.scaled(min(scale, room / art.width))
        facts = facts | narrator.facts(diagram)
        description = narrator.describe(diagram.pictured)
    else:
        box = Box(0, 0, room, room * PICTURE_SHAPE)
        art = Drawing(box.width, box.height, [picture(context, file.pictures[source.source], box, "contain")])
    caption = context.words.paragraph(source, facts, location)
    style = context.style("caption")
    paragraph = context.paragraph(caption, replace(style, size=round(style.size * shrink, 2)))
    beside = room - art.width - CAPTION_GAP * fit
    is_wide = beside >= max(MIN_CAPTION * context.em * shrink, paragraph.widest_word)
    if caption and is_wide and paragraph.height(beside) <= art.height * MAX_CAPTION:
        inner = max(art.height, paragraph.height(beside))
        area = mirrored(Box(width - pad - beside, 0, beside, 0), Box(0, 0, width, 0), context.rtl)
        placed = art.from_start(pad, pad + (inner - art.height) / 2, width, context.rtl)
        words = paragraph.set(area.x, pad + (inner - paragraph.height(beside)) / 2, beside)
    else:
        inner = art.height + (paragraph.height(room) + pad / 2 if caption else 0)
        placed = art.at((width - art.width) / 2, pad)
        words = paragraph.set(pad, pad + art.height + pad / 2, room, "center")
    box = Box(0, 0, width, inner + 2 * pad)
    panel = Shape(rectangle(box, context.theme.look.radius), context.palette.fill("tint"))
    figure = Tag("Figure", scene.tag, description or plain(caption) or source.source)
    return Drawing(width, box.height, [panel, tagged([placed], figure), tagged(words, Tag("P", scene.tag))])
