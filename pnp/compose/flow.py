"""A part whose content runs over pages, such as the rules."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements import draw_all, draw_turned
from pnp.compose.labels import label_parts
from pnp.compose.markdown import markdown_columns
from pnp.compose.notices import contents_blocks, house_rules_blocks
from pnp.compose.placing import span
from pnp.compose.tables import height_in_rows
from pnp.compose.walkthrough import walkthrough_columns
from pnp.drawing.text import text_blocks
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, ColumnSet, Flowed, flow_onto_pages
from pnp.layout.geometry import mirrored, moved
from pnp.pages import MM, Box, Page, Tag
from pnp.project.paper import Paper
from pnp.sources import elements as kinds
from pnp.sources.conditions import holds
from pnp.sources.parts import Template
from pnp.sources.values import in_mm

FOOTER = 1.5  # em, kept free at the foot of the frame for [page] elements
TABLE_ROW = 2.8  # em, for handwriting
MAX_MARGIN = 1 / 14  # of the paper's shorter side
TIGHTER = (0.92, 0.85)
SHORTER = (0.9, 0.8, 0.7, 0.6)


def page_frame(context: Context, paper: Paper) -> Box:
    printer = context.settings.printer
    # Small paper cannot spare the theme's whole margin. The extra millimetre is for strokes and accents.
    margin = max(
        printer.margin + MM, min(context.theme.look.margin, min(paper.width, paper.height) * MAX_MARGIN)
    )
    return Box(0, 0, paper.width, paper.height).inset(margin)


def flow_part(
    context: Context, template: Template, paper: Paper, scene: Scene, contents: list[Rich]
) -> Flowed:
    frame = page_frame(context, paper)
    frame = frame._replace(height=frame.height - FOOTER * context.em)

    def column_sets(fit: float) -> list[ColumnSet]:
        here = replace(scene, tag=Tag("Sect"))
        wanted = [element for element in template.flow if holds(element.when, scene.cases)]
        return [
            column_set
            for element in wanted
            for column_set in _column_sets(context, element, frame, here, contents, fit)
        ]

    usual = column_sets(1)
    flowed = flow_onto_pages(usual, frame, context.rtl)
    if not flowed.stranded:
        return flowed
    # Win back the last page if tighter setting can; else give it more to hold.
    for fit in TIGHTER:
        tight = flow_onto_pages(column_sets(fit), frame, context.rtl)
        if len(tight.pages) < len(flowed.pages):
            return tight
    tallest = max(block.height for column_set in usual for block in column_set.blocks)
    for share in SHORTER:
        if frame.height * share > tallest:
            loose = flow_onto_pages(usual, frame._replace(height=frame.height * share), context.rtl)
            if len(loose.pages) == len(flowed.pages) and not loose._replace(last=loose.last * share).stranded:
                return loose
    return flowed


def _column_sets(
    context: Context, element: kinds.Element, frame: Box, scene: Scene, contents: list[Rich], fit: float
) -> list[ColumnSet]:
    x, width = span(element.start, element.end, element.width, frame.width, context.em)
    if x < -0.01 or width < context.em or x + width > frame.width + 0.01:
        raise element.location.error(
            f"this does not fit the page's width of {in_mm(frame.width)}.", "Move it, or change its width."
        )
    if element.bottom is not None:
        raise element.location.child("bottom").error(
            "in [flow], things follow each other.", "Give the next one a `top`."
        )
    x = mirrored(Box(x, 0, width, 0), Box(0, 0, frame.width, 0), context.rtl).x
    location, height = element.location, element.height and element.height.of(frame.height, context.em)
    runs_on = (kinds.Markdown, kinds.Walkthrough, kinds.Contents, kinds.HouseRulesNote)
    if height is not None or not isinstance(element, (*runs_on, kinds.Label)):
        height = height or _natural_height(context, element, scene)
        column_sets = [
            ColumnSet(
                [Block(height, tuple(draw_turned(context, element, Box(0, 0, width, height), scene)))],
                location,
            )
        ]
    elif element.turn:
        raise location.child("turn").error("only an element with a height can be turned.", "Give it one.")
    elif isinstance(element, kinds.Label):
        text, style, tag = label_parts(context, element, context.em, scene)
        blocks = text_blocks(context, text, style, 0, width, tag or Tag("P"), element.align)
        column_sets = [ColumnSet(blocks, location, keep=bool(tag and tag.role != "P"))]
    elif isinstance(element, kinds.Markdown):
        column_sets = [markdown_columns(context, element, width, scene, fit)]
    elif isinstance(element, kinds.Walkthrough):
        column_sets = walkthrough_columns(context, element, width, scene, fit)
    elif isinstance(element, kinds.Contents):
        column_sets = [ColumnSet(contents_blocks(context, contents, width, scene, fit), location)]
    else:
        column_sets = [ColumnSet(house_rules_blocks(context, width, scene), location)]
    space = element.top.of(frame.height, context.em) * fit if element.top else 0
    column_sets[0] = column_sets[0]._replace(space=max(space, 0))
    return [column_set._replace(indent=x, width=width) for column_set in column_sets]


def _natural_height(context: Context, element: kinds.Element, scene: Scene) -> float:
    if isinstance(element, kinds.Table):
        return height_in_rows(element, scene) * TABLE_ROW * context.em
    if isinstance(element, kinds.Line):
        return 1
    raise element.location.error("this needs a height.", 'Add one, such as height = "30mm".')


def finish_pages(
    context: Context, template: Template, paper: Paper, scene: Scene, flowed: Flowed, first: int
) -> list[Page]:
    """The poured pages with their [page] elements. `first` is the first one's number."""
    frame, pages = page_frame(context, paper), []
    for at, items in enumerate(flowed.pages):
        # On a rulebook page these are running feet, which a screen reader should skip.
        here = replace(scene.knowing(page=first + at), spoken=not template.flow)
        pages.append(
            Page(
                paper.width,
                paper.height,
                (moved(items, 0, 0), *draw_all(context, template.page, frame, here)),
            )
        )
    return pages
