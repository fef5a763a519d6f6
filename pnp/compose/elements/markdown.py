"""The rules' Markdown, set as blocks that flow."""

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.figures import draw_figure
from pnp.drawing.headings import heading_blocks
from pnp.drawing.marks import diamond
from pnp.drawing.text import centred_text, text_blocks
from pnp.errors import Kind, Location
from pnp.inputs.paths import shown
from pnp.layout.flow import Block, ColumnSet, column_count, column_width, stack, stack_height
from pnp.layout.geometry import around, ellipse, horizontal_line, mirrored, rectangle
from pnp.pages import Box, Item, Shape, Tag, tagged
from pnp.sources.conditions import holds
from pnp.sources.elements import Markdown
from pnp.sources.markdown import MarkdownBlock

# In em:
SPACE, LIST_INDENT, QUOTE_START, QUOTE_END = 0.42, 1.65, 0.8, 0.7
MARKER_BACK, BULLET, DISC, DISC_FIGURE = 1.05, 0.24, 1.2, 0.82
SMALL_PRINT = 0.82
# As multiples of the space between paragraphs:
ABOVE_HEADING, BELOW_HEADING, ABOVE_PICTURE = 2.1, 0.6, 1.2
# The spacing and the size of type to try in a box, the roomiest first.
IN_A_BOX = [(1.6, 1.0), (1.0, 1.0), *((0.8, 0.96**step) for step in range(30))]
TIGHTENS_TEXT = 0.9  # at a `fit` above this only the pictures change, and the text is not set again
MOST_KEPT_STEPS = 5  # a list of no more is never divided
# How bad a break is, beside 1 within a paragraph:
BETWEEN_PARAGRAPHS, BETWEEN_ITEMS, BEFORE_LIST, WITHIN_QUOTE, BEFORE_PICTURE = 0.25, 0.7, 2.0, 3.0, 3.0
SEAM = 0.3  # points by which two slices of tint overlap, since viewers show a line between them


def leading_at(fit: float) -> float:
    """The share of the usual distance between lines, where a part tightens or spreads."""
    return (2 + fit) / 3


def markdown_columns(
    context: Context, element: Markdown, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    gap = element.gap.of(width, context.em)
    columns = column_count(width, element.column.of(width, context.em), gap)
    text_fit = fit if fit < TIGHTENS_TEXT else 1

    def set_text() -> tuple[_Setter, list[Block]]:
        setter = _Setter(context, element, column_width(width, columns, gap), scene, text_fit, 1)
        return setter, setter.blocks()

    setter, blocks = context.cached_in_part(("markdown", id(element), scene.tag, width, text_fit), set_text)
    if fit != text_fit:
        blocks = setter.with_pictures_at(fit, blocks)
    return [ColumnSet(blocks, element.location, columns, gap)]


def markdown_in_box(context: Context, element: Markdown, box: Box, scene: Scene) -> list[Item]:
    for fit, shrink in IN_A_BOX:
        blocks = _Setter(context, element, box.width, scene, fit, shrink).blocks()
        if stack_height(blocks) <= box.height:
            return stack(blocks, box.x, box.y)
    raise element.location.error(
        "the text is too long for its box.", "Shorten it, or give it more room.", Kind.DOES_NOT_FIT
    )


def _cling(before: MarkdownBlock, after: MarkdownBlock) -> float:
    """How bad a break between these two is."""
    if after.kind == "heading" or "rule" in (before.kind, after.kind):
        return 0
    if before.quoted and after.quoted:
        return WITHIN_QUOTE
    if before.kind == "paragraph" and after.kind == "picture":
        return BEFORE_PICTURE
    if before.kind == "paragraph" and after.first is not None:
        return BEFORE_LIST
    if after.level or after.kind == "picture":
        return BETWEEN_ITEMS
    return BETWEEN_PARAGRAPHS


class _OpenList(Struct, frozen=True):
    tag: Tag
    item: Tag | None  # the body of its current item
    next_number: int


class _Setter:
    """`fit` tightens the spacing and the pictures; `shrink` makes the type smaller too."""

    def __init__(
        self, context: Context, element: Markdown, width: float, scene: Scene, fit: float, shrink: float
    ) -> None:
        context.text_style(element.style, element.location)
        self.context = context
        self.scene = scene
        self.width = width
        self.fit = fit
        self.shrink = shrink
        self.file = context.words.rules(context.plan.markdown[element.file.text, scene.game], scene.cases)
        self.file_name = shown(self.file.path)
        context.budget.add_text(sum(len(block.text) for block in self.file.blocks), element.location)
        style = context.style(element.style, on=scene.ground)
        # Leading tightens a third as much as the gaps do.
        self.style = replace(
            style, size=round(style.size * shrink, 2), leading=style.leading * min(1, leading_at(fit))
        )
        self.em = self.style.size
        self.space = SPACE * self.em * fit**2
        self.lists: list[_OpenList] = []
        self.pictures: dict[int, tuple[MarkdownBlock, Tag | None]] = {}  # by each one's place in the blocks

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        before = None
        steps: dict[Tag, list[range]] = {}  # the blocks of each step of each list
        for source in self.file.blocks:
            if source.first is not None and source.kind != "heading":
                del self.lists[source.level - 1 :]
                self.lists.append(_OpenList(Tag("L", self._parent()), None, source.first))
            new = self._set(source) if holds(source.when, self.scene.cases) else []
            if not new:
                continue
            if before and before.kind == "heading":
                new[0] = replace(new[0], space=self.space * BELOW_HEADING)
            elif before and source.kind == "small":
                blocks[-1] = replace(blocks[-1], keep=True)
            elif before:
                blocks[-1] = replace(blocks[-1], cling=_cling(before, source))
            if source.quoted:
                new = self._quoted(new, continues=bool(before and before.quoted))
            elif source.kind == "picture":
                self.pictures[len(blocks)] = source, self._parent()
            if source.marker and self.lists:
                steps.setdefault(self.lists[-1].tag, []).append(range(len(blocks), len(blocks) + len(new)))
            before = source
            blocks += new
        for own in steps.values():
            # A short list stays whole. A long one keeps its first step with the second.
            end = own[-1].stop - 1 if len(own) <= MOST_KEPT_STEPS else own[1].start
            for at in range(own[0].start, end):
                blocks[at] = replace(blocks[at], keep=True)
        return blocks

    def with_pictures_at(self, fit: float, blocks: list[Block]) -> list[Block]:
        refitted = list(blocks)
        for at, (source, parent) in self.pictures.items():
            picture = self._picture(source, parent, fit)
            refitted[at] = replace(blocks[at], height=picture.height, items=picture.items)
        return refitted

    def _picture(self, source: MarkdownBlock, parent: Tag | None, fit: float) -> Block:
        scene = replace(self.scene, tag=parent)
        location = self._location(source)
        figure = draw_figure(self.context, self.file, source, location, self.width, scene, fit, self.shrink)
        return Block(figure.height, tuple(figure.items), self.space * ABOVE_PICTURE)

    def _location(self, source: MarkdownBlock) -> Location:
        return Location(self.file_name, f"line {source.line}")

    def _parent(self) -> Tag | None:
        return self.lists[-1].item if self.lists else self.scene.tag

    def _set(self, source: MarkdownBlock) -> list[Block]:
        context = self.context
        del self.lists[0 if source.kind == "heading" else source.level :]
        if source.kind == "rule":
            return [
                Block(self.em, (horizontal_line(0, self.em / 2, self.width, context.palette.color("line")),))
            ]
        if source.kind == "picture":
            return [self._picture(source, self._parent(), self.fit)]
        text = context.words.paragraph(source, self.scene.facts, self._location(source))
        if source.optional and not text:
            return []
        if source.kind == "heading":
            name, role = ("heading", "H2") if source.level <= 2 else ("subheading", "H3")
            tag, space = Tag(role, self.scene.tag), ABOVE_HEADING * self.space
            return heading_blocks(context, text, name, self.width, tag, space, self.shrink)
        start, end = (QUOTE_START, QUOTE_END) if source.quoted else (0, 0)
        indent = min(self.em * (LIST_INDENT * source.level + start), self.width / 2)
        marker = [self._marker(source, indent)] if source.marker and self.lists else []
        area = self._from_start(indent, self.width - indent - self.em * end)
        style = self.style
        space = self.space
        if source.kind == "small":
            color = context.palette.readable("muted", self.scene.ground)
            style = replace(style, size=self._small(round(self.em * SMALL_PRINT, 1)), color=color)
            space *= ABOVE_PICTURE
        tag = Tag("P", self._parent())
        blocks = text_blocks(context, text, style, area.x, area.width, tag, on=self.scene.ground)
        if blocks:
            blocks[0] = replace(blocks[0], space=space, items=(*marker, *blocks[0].items))
        return blocks

    def _small(self, size: float) -> float:
        """No smaller than the theme allows, unless the body text is."""
        return max(size, min(self.em, self.context.theme.text.smallest))

    def _from_start(self, x: float, width: float) -> Box:
        return mirrored(Box(x, 0, width, 0), Box(0, 0, self.width, 0), self.context.rtl)

    def _marker(self, source: MarkdownBlock, indent: float) -> Item:
        context, open_list = self.context, self.lists[-1]
        item = Tag("LI", open_list.tag)
        self.lists[-1] = _OpenList(open_list.tag, Tag("LBody", item), open_list.next_number + 1)
        x = self._from_start(indent - MARKER_BACK * self.em, 0).x
        y = self.em * self.style.leading * context.typesetter.extra_leading / 2
        if source.marker == "bullet":
            return Shape(diamond(x, y, self.em * BULLET), context.palette.color("trim"))
        disc = context.palette.solid(ellipse(around(x, y, DISC * self.em)), "accent", 0.5)
        style = context.style(
            "index",
            "paper",
            context.palette.fill("accent"),
            size=self._small(round(self.em * DISC_FIGURE, 2)),
        )
        figure = centred_text(context, context.words.digits(open_list.next_number), style, x, y)
        return tagged([disc, *figure], Tag("Lbl", item))

    def _quoted(self, blocks: list[Block], continues: bool) -> list[Block]:
        """On a tint, padded above and below. Each block has its own slice, so the tint divides with it."""
        palette, sliced = self.context.palette, []
        bar = self._from_start(0, 1 if palette.outline else 2)
        for at, block in enumerate(blocks):
            opens = at == 0 and not continues
            above, seam = (self.space, 0) if opens else (0, SEAM)
            height = above + block.height + (self.space if at == len(blocks) - 1 else 0)
            area = Box(0, -seam, self.width, height + seam)
            is_clear = palette.outline or self.scene.ground  # its text suits that ground, and not the tint
            tint = Shape(rectangle(area), None if is_clear else palette.color("tint"))
            edge = Shape(rectangle(area._replace(x=bar.x, width=bar.width)), palette.color("trim"))
            items = (tint, edge, *stack([block], 0, above))
            sliced.append(replace(block, height=height, space=block.space if opens else 0, items=items))
        return sliced
