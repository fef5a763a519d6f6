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
SEAM = 0.3  # points by which two slices of tint overlap, since viewers show a line between them


def markdown_columns(
    context: Context, element: Markdown, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    gap = element.gap.of(width, context.em)
    columns = column_count(width, element.column.of(width, context.em), gap)
    setter = _Setter(context, element, column_width(width, columns, gap), scene, fit, 1)
    return [ColumnSet(setter.blocks(), element.location, columns, gap)]


def markdown_in_box(context: Context, element: Markdown, box: Box, scene: Scene) -> list[Item]:
    for fit, shrink in IN_A_BOX:
        blocks = _Setter(context, element, box.width, scene, fit, shrink).blocks()
        if stack_height(blocks) <= box.height:
            return stack(blocks, box.x, box.y)
    raise element.location.error(
        "the text is too long for its box.", "Shorten it, or give it more room.", Kind.DOES_NOT_FIT
    )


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
        self.context, self.scene, self.width, self.fit, self.shrink = context, scene, width, fit, shrink
        self.file = context.plan.markdown[element.file.text, scene.game]
        context.budget.add_text(sum(len(block.text) for block in self.file.blocks), element.location)
        style = context.style(element.style, on=scene.ground)
        # Leading tightens a third as much as the gaps do.
        self.style = replace(
            style, size=round(style.size * shrink, 2), leading=style.leading * min(1, (2 + fit) / 3)
        )
        self.em = self.style.size
        self.space = SPACE * self.em * fit**2
        self.lists: list[_OpenList] = []

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        before, last_start, name = None, 0, shown(self.file.path)
        for source in self.file.blocks:
            if source.first is not None and source.kind != "heading":
                del self.lists[source.level - 1 :]
                self.lists.append(_OpenList(Tag("L", self._parent()), None, source.first))
            new = (
                self._set(source, Location(name, f"line {source.line}"))
                if holds(source.when, self.scene.cases)
                else []
            )
            if not new:
                continue
            if before and before.kind == "heading":
                new[0] = replace(new[0], space=self.space * BELOW_HEADING)
            elif before and before.kind == "paragraph" and source.kind == "picture":
                # A picture stays with the whole paragraph that it illustrates.
                blocks[last_start:] = [replace(block, keep=True) for block in blocks[last_start:]]
            elif before and before.kind == "paragraph":
                blocks[-1] = replace(blocks[-1], cling=source.first is not None, keep=source.kind == "small")
            if source.quoted:
                new = self._quoted(new, continues=bool(before and before.quoted))
            before, last_start = source, len(blocks)
            blocks += new
        return blocks

    def _parent(self) -> Tag | None:
        return self.lists[-1].item if self.lists else self.scene.tag

    def _set(self, source: MarkdownBlock, location: Location) -> list[Block]:
        context = self.context
        del self.lists[0 if source.kind == "heading" else source.level :]
        if source.kind == "rule":
            return [
                Block(self.em, (horizontal_line(0, self.em / 2, self.width, context.palette.color("line")),))
            ]
        if source.kind == "picture":
            scene = replace(self.scene, tag=self._parent())
            figure = draw_figure(
                context, self.file, source, location, self.width, scene, self.fit, self.shrink
            )
            return [Block(figure.height, tuple(figure.items), self.space * ABOVE_PICTURE)]
        text = context.words.paragraph(source, self.scene.facts, location)
        if source.optional and not text:
            return []
        if source.kind == "heading":
            name, role = ("heading", "H2") if source.level <= 2 else ("subheading", "H3")
            tag, space = Tag(role, self.scene.tag), ABOVE_HEADING * self.space
            return heading_blocks(context, text, name, self.width, tag, space, self.shrink)
        start, end = (QUOTE_START, QUOTE_END) if source.quoted else (0, 0)
        indent = min(self.em * (LIST_INDENT * source.level + start), self.width / 2)
        marker = [self._marker(source, indent)] if source.marker and self.lists else []
        area, style, space = (
            self._from_start(indent, self.width - indent - self.em * end),
            self.style,
            self.space,
        )
        if source.kind == "small":
            color = context.palette.readable("muted", self.scene.ground)
            style, space = (
                replace(style, size=round(self.em * SMALL_PRINT, 1), color=color),
                ABOVE_PICTURE * space,
            )
        blocks = text_blocks(
            context, text, style, area.x, area.width, Tag("P", self._parent()), on=self.scene.ground
        )
        return (
            [replace(blocks[0], space=space, items=(*marker, *blocks[0].items)), *blocks[1:]]
            if blocks
            else []
        )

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
            "index", "paper", context.palette.fill("accent"), size=round(self.em * DISC_FIGURE, 2)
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
