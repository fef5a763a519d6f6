"""A part whose content runs over pages, such as the rules."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from pnp.compose.context import Context, Scene, reusable
from pnp.compose.elements.dedication import dedication_columns
from pnp.compose.elements.draw import draw_turned
from pnp.compose.elements.labels import label_parts
from pnp.compose.elements.markdown import markdown_columns
from pnp.compose.elements.repeats import RepeatedElements
from pnp.compose.placing import scene_over, span
from pnp.compose.rulebook.front_matter import Index, inside_blocks, overview_blocks
from pnp.compose.rulebook.notices import contents_blocks, house_rules_columns
from pnp.compose.rulebook.walkthrough import walkthrough_columns
from pnp.drawing.text import text_blocks
from pnp.errors import Kind
from pnp.layout.flow import Block, ColumnSet, Flowed, Layer, stack, stack_height
from pnp.layout.galley import Galley
from pnp.layout.geometry import mirrored
from pnp.layout.page_breaks import PAGE, break_pages, cost_of, could_save_a_page
from pnp.lazy import when_called
from pnp.pages import MM, Box, Group, Page, Tag, tagged
from pnp.project.paper import Paper
from pnp.sources import elements as kinds
from pnp.sources.conditions import holds
from pnp.sources.parts import Template
from pnp.sources.values import in_mm

FOOTER = 1.5  # em, kept free at the foot of the frame for [page] elements
MAX_MARGIN = 1 / 14  # of the paper's shorter side
WHOLE_FRAME = 0.9  # of its area
BELOW_ALL = 10_000  # more than the span of `order`
# A short page, as in a booklet or large print, holds so few pictures that it cannot always be filled.
TALL_PAGE = 58  # em
MOST_EMPTY, MOST_EMPTY_IF_SHORT = 0.18, 0.45  # of a page but a part's last
AFTER_INTRODUCTION = 20  # the `cling` of an introduction's last line
# Other sizes for the pictures and their padding, each with its cost in the units of layout/galley.py.
FITS = {0.92: 0.6, 1.1: 0.6, 0.85: 2.5, 1.2: 2.0, 0.8: 5.0}
WORTH_REFITTING = 2.5  # the least that drawing the pictures again must stand to gain
MOST_REFITTED = 16  # pages


def page_frame(context: Context, paper: Paper) -> Box:
    printer = context.settings.printer
    # Small paper cannot spare the theme's whole margin. The extra millimetre is for strokes and accents.
    margin = max(
        printer.margin + MM, min(context.theme.look.margin, min(paper.width, paper.height) * MAX_MARGIN)
    )
    return Box(0, 0, paper.width, paper.height).inset(margin)


@reusable
def flow_part(context: Context, template: Template, paper: Paper, scene: Scene, index: Index) -> Flowed:
    frame = page_frame(context, paper)
    grounds = [element for element in template.page if _layer_of(element, frame, context.em) < 0]
    on_ground = scene_over(context, grounds, frame, scene, frame)
    frame = frame._replace(height=frame.height - FOOTER * context.em)
    wanted = [element for element in template.flow if holds(element.when, scene.cases)]
    at_foot = [element for element in wanted if isinstance(element, kinds.Contents) and element.at_foot]

    def column_sets(elements: Sequence[kinds.Element], fit: float) -> list[ColumnSet]:
        found: list[ColumnSet] = []
        is_opening = False
        for element in elements:
            is_text = isinstance(element, kinds.Label | kinds.Markdown | kinds.Dedication)
            own = _column_sets(context, element, frame, on_ground if is_text else scene, index, fit)
            # A masthead stays with the notes and the introduction under it, and those with what follows.
            is_opening = _is_masthead(element) or (is_opening and isinstance(element, _INTRODUCING))
            found += [_kept(one, _is_masthead(element)) for one in own] if is_opening else own
        return found

    notes = [block for one in column_sets(at_foot, 1) for block in one.blocks]
    foot = stack_height(notes) + context.em / 2 if notes else 0
    body = [element for element in wanted if element not in at_foot]
    most_empty = MOST_EMPTY if frame.height >= TALL_PAGE * context.em else MOST_EMPTY_IF_SHORT

    def galley_at(fit: float) -> Galley:
        return Galley(_with_top(column_sets(body, fit), body), frame.height, foot, most_empty)

    flowed = _best_flow(galley_at, frame, context.rtl)
    if notes:
        flowed.pages[0].append(
            Layer(at_foot[0].order, stack(notes, frame.x, frame.bottom - stack_height(notes)))
        )
    return flowed


def _is_masthead(element: kinds.Element) -> bool:
    """Whether it is a title, or a box with one in it."""
    if isinstance(element, kinds.Label):
        return element.style == "title"
    return any(map(_is_masthead, getattr(element, "items", ())))


def _kept(column_set: ColumnSet, is_masthead: bool) -> ColumnSet:
    """Where a page cannot hold it all, it ends after the introduction and not after the masthead."""
    blocks = [replace(block, keep=True) for block in column_set.blocks]
    if blocks and not is_masthead:
        blocks[-1] = replace(blocks[-1], keep=False, cling=AFTER_INTRODUCTION)
    return replace(column_set, blocks=blocks)


def _with_top(column_sets: list[ColumnSet], elements: Sequence[kinds.Element]) -> list[ColumnSet]:
    """Space is dropped at the top of a page, but a part's first element gets the `top` that it asks for."""
    if not (column_sets and column_sets[0].blocks and column_sets[0].space):
        return column_sets
    return [ColumnSet([Block(0, (), keep=True)], elements[0].location), *column_sets]


def _best_flow(galley_at: Callable[[float], Galley], frame: Box, rtl: bool) -> Flowed:
    """The cheapest pages. Pictures are drawn at another size only where that could be cheaper still."""
    usual = galley_at(1)
    galley = usual
    pages = break_pages(usual)
    cost = cost_of(pages)
    for fit, fit_cost in FITS.items():
        if pages and (len(pages) > MOST_REFITTED or (fit > 1 and len(pages) == 1)):
            continue
        fewest_pages = len(pages) - 1 if fit < 1 and could_save_a_page(usual, pages, fit) else len(pages)
        if pages and fewest_pages * PAGE + fit_cost + WORTH_REFITTING >= cost:
            continue
        refitted = galley_at(fit)
        trial = break_pages(refitted)
        if cost_of(trial) + fit_cost < cost:
            galley = refitted
            pages = trial
            cost = cost_of(trial) + fit_cost
    if not pages:
        raise usual.too_tall()
    return Flowed([galley.layers(page, frame, rtl) for page in pages], pages[-1].used / frame.height)


def _column_sets(
    context: Context, element: kinds.Element, frame: Box, scene: Scene, index: Index, fit: float
) -> list[ColumnSet]:
    x, width = span(element.start, element.end, element.width, frame.width, context.em)
    if x < -0.01 or width < context.em or x + width > frame.width + 0.01:
        raise element.location.error(
            f"this does not fit the page's width of {in_mm(frame.width)}.",
            "Move it, or change its width.",
            Kind.DOES_NOT_FIT,
        )
    if element.bottom is not None:
        raise element.location.child("bottom").error(
            "in [flow], things follow each other.", "Give the next one a `top`."
        )
    x = mirrored(Box(x, 0, width, 0), Box(0, 0, frame.width, 0), context.rtl).x
    # A height in percent gives with the pictures. One in mm or em is exact.
    height = element.height and element.height.of(frame.height * min(fit, 1), context.em)
    if height is None and element.turn and type(element) in (*_INDEXED, *_RUNNING):
        raise element.location.child("turn").error(
            "only an element with a height can be turned.", "Give it one."
        )

    def unindexed() -> list[ColumnSet]:
        if height is None and type(element) in _RUNNING:
            return _RUNNING[type(element)](context, element, width, scene, fit)
        if height is None and isinstance(element, kinds.Table):
            from pnp.compose.elements.tables import runs_on, table_columns

            if runs_on(context, element, frame.height, scene):
                return table_columns(context, element, width, scene)
        box = Box(0, 0, width, height or _natural_height(context, element, scene))
        return [
            ColumnSet([Block(box.height, tuple(draw_turned(context, element, box, scene)))], element.location)
        ]

    if height is None and type(element) in _INDEXED:
        found = [ColumnSet(_INDEXED[type(element)](context, index, width, scene, fit), element.location)]
    else:
        # A part that names page numbers is flowed again once they are known; the rest of it stays the same.
        own_fit = fit if height is None and not isinstance(element, kinds.Label) else 1
        found = context.cached_in_part((id(element), scene.tag, width, height, own_fit), unindexed)
    space = element.top.of(frame.height, context.em) * min(fit, 1) if element.top else 0
    first = replace(found[0], space=max(space, 0), new_page=element.new_page)
    return [replace(one, indent=x, width=width, layer=element.order) for one in (first, *found[1:])]


def _label_columns(
    context: Context, label: kinds.Label, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    context.budget.add_text(len(label.text.text), label.location)
    text, style, tag = label_parts(context, label, context.em, scene)
    blocks = text_blocks(context, text, style, 0, width, tag or Tag("P"), label.align)
    return [ColumnSet(blocks, label.location, keep=bool(tag and tag.role != "P"))]


_INTRODUCING = (kinds.Label, kinds.HouseRulesNote)
# The kinds that take as much height as they need; and those of them that name page numbers.
_RUNNING: dict[type[kinds.Element], Callable[[Context, Any, float, Scene, float], list[ColumnSet]]] = {
    kinds.Label: _label_columns,
    kinds.Markdown: markdown_columns,
    kinds.Walkthrough: walkthrough_columns,
    kinds.Puzzles: when_called(f"{__package__}.puzzles", "puzzle_columns"),
    kinds.Worksheet: when_called(f"{__package__}.worksheet", "worksheet_columns"),
    kinds.Tournament: when_called(f"{__package__}.tournament", "tournament_columns"),
    kinds.HouseRulesNote: house_rules_columns,
    kinds.Dedication: dedication_columns,
}
_INDEXED: dict[type[kinds.Element], Callable[[Context, Index, float, Scene, float], list[Block]]] = {
    kinds.Contents: contents_blocks,
    kinds.Overview: overview_blocks,
    kinds.Inside: inside_blocks,
}


def _natural_height(context: Context, element: kinds.Element, scene: Scene) -> float:
    if isinstance(element, kinds.Table):
        from pnp.compose.elements.tables import table_height

        return table_height(context, element, scene)
    if isinstance(element, kinds.Line):
        return 1
    raise element.location.error("this needs a height.", 'Add one, such as height = "30mm".')


@reusable
def finish_pages(
    context: Context,
    template: Template,
    paper: Paper,
    scene: Scene,
    flowed: Flowed,
    first: int,
    copies: int = 1,
) -> list[Page]:
    """The flowed pages with their [page] elements. `first` is the first one's number."""
    frame = page_frame(context, paper)
    fixed = RepeatedElements(context, template.page, len(flowed.pages) * copies)
    orders = [_layer_of(element, frame, context.em) for element in template.page]
    pages = []
    for at, layers in enumerate([*flowed.pages, *_repeats(flowed, scene.title, copies - 1)]):
        # Beside a flow, these are running feet, which a screen reader should skip.
        here = replace(scene.knowing(page=first + at), spoken=not template.flow)
        own = [Layer(order, [group]) for order, group in zip(orders, fixed.draw(frame, here), strict=True)]
        stacked = sorted([*layers, *own], key=lambda layer: layer.order)
        pages.append(
            Page(paper.width, paper.height, tuple(item for layer in stacked for item in layer.items))
        )
    return pages


def _layer_of(element: kinds.Element, frame: Box, em: float) -> int:
    """A negative order, or a picture or colour over the whole frame, is a background for all of the flow."""
    _, width = span(element.start, element.end, element.width, frame.width, em)
    _, height = span(element.top, element.bottom, element.height, frame.height, em)
    is_ground = isinstance(element, kinds.Image | kinds.Pattern | kinds.Ellipse)
    covers = is_ground and width * height >= WHOLE_FRAME * frame.width * frame.height
    return element.order - BELOW_ALL if covers or element.order < 0 else element.order


def _repeats(flowed: Flowed, title: str, copies: int) -> list[list[Layer]]:
    """Further copies of the pages, stored once."""
    stored = [
        [(layer.order, Group(tuple(layer.items), reused=True)) for layer in page] for page in flowed.pages
    ]
    pages = []
    for layers in stored * copies:
        tag = Tag("Figure", alt=title)
        pages.append([Layer(order, [tagged([group], tag)]) for order, group in layers])
    return pages
