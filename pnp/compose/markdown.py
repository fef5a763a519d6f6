"""The rules sheet's text: Markdown blocks as blocks, with the engine's diagrams."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.tile_art import picture
from pnp.drawing.diagrams import Drawing, draw_diagram
from pnp.drawing.text import centred_text, text_blocks
from pnp.errors import Location
from pnp.i18n.markup import Rich, plain
from pnp.inputs import shown
from pnp.layout.flow import Block, ColumnSet, column_count, column_width, stack, stack_height
from pnp.layout.geometry import around, ellipse, horizontal_line, mirrored, rectangle
from pnp.pages import MM, Box, Item, Shape, Tag, tagged
from pnp.sources.conditions import holds
from pnp.sources.elements import Markdown
from pnp.sources.markdown import MarkdownBlock

MIN_CAPTION = 7.5  # em: any narrower, and a caption goes under its picture


def markdown_columns(
    context: Context, element: Markdown, width: float, scene: Scene, fit: float
) -> ColumnSet:
    gap = element.gap.of(width, context.em)
    columns = column_count(width, element.column.of(width, context.em), gap)
    setter = _Setter(context, element, column_width(width, columns, gap), scene, fit, 1)
    return ColumnSet(setter.blocks(), element.location, columns, gap)


def markdown_in_box(context: Context, element: Markdown, box: Box, scene: Scene) -> list[Item]:
    for fit, shrink in [(1.6, 1.0), (1, 1.0), *((0.8, 0.96**step) for step in range(30))]:
        blocks = _Setter(context, element, box.width, scene, fit, shrink).blocks()
        if stack_height(blocks) <= box.height:
            return stack(blocks, box.x, box.y)
    raise element.location.error("the text is too long for its box.", "Shorten it, or give it more room.")


def heading_blocks(
    context: Context, text: Rich, name: str, width: float, tag: Tag, space: float, shrink: float = 1
) -> list[Block]:
    """A heading, with a rule over what is left of its line."""
    style = context.style(name)
    style = replace(style, size=style.size * shrink)
    blocks = [replace(block, keep=True) for block in text_blocks(context, text, style, 0, width, tag)]
    used = context.paragraph(text, style).natural_width() + context.em / 2
    if len(blocks) == 1 and used < width - context.em and name == "heading":
        rest = mirrored(Box(used, blocks[0].height * 0.56, width - used, 0), Box(0, 0, width, 0), context.rtl)
        blocks[0] = replace(
            blocks[0],
            items=(
                *blocks[0].items,
                horizontal_line(rest.x, rest.y, rest.width, context.palette.color("trim"), 0.6),
            ),
        )
    return [replace(block, space=space * (at == 0)) for at, block in enumerate(blocks)]


class _Setter:
    """`fit` tightens the spacing and the pictures; `shrink` makes the type smaller too."""

    def __init__(
        self, context: Context, element: Markdown, width: float, scene: Scene, fit: float, shrink: float
    ) -> None:
        context.text_style(element.style, element.location)
        self.context, self.scene, self.width, self.fit, self.shrink = context, scene, width, fit, shrink
        self.file = context.plan.markdown[element.file.text, scene.game]
        style = context.style(element.style, on=scene.ground)
        self.style = replace(
            style, size=round(style.size * shrink, 2), leading=style.leading * min(1, (2 + fit) / 3)
        )
        self.em = self.style.size
        self.space = 0.42 * self.em * fit**2
        # For each open list: its tag, the body of its current item, and that item's number.
        self.lists: list[tuple[Tag, Tag | None, int]] = []

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        before, source = None, shown(self.file.path)
        for source_block in self.file.blocks:
            if source_block.first is not None and source_block.kind != "heading":
                del self.lists[source_block.level - 1 :]
                self.lists.append((Tag("L", self._parent()), None, source_block.first - 1))
            if not holds(source_block.when, self.scene.cases):
                continue
            new = self._set_block(source_block, Location(source, f"line {source_block.line}"))
            if not new:
                continue
            if before and before.kind == "heading":
                new[0] = replace(new[0], space=self.space * 0.6)
            elif before and blocks:
                # A picture stays with the paragraph that it illustrates, and a list with its lead-in.
                blocks[-1] = replace(
                    blocks[-1],
                    cling=before.kind == "paragraph"
                    and (source_block.kind == "picture" or source_block.first is not None),
                )
            if source_block.quoted:
                new = self._quoted(new, bool(before and before.quoted))
            blocks += new
            before = source_block
        return blocks

    def _parent(self) -> Tag | None:
        return self.lists[-1][1] if self.lists else self.scene.tag

    def _set_block(self, source_block: MarkdownBlock, location: Location) -> list[Block]:
        context = self.context
        del self.lists[0 if source_block.kind == "heading" else source_block.level :]
        if source_block.kind == "rule":
            return [
                Block(self.em, (horizontal_line(0, self.em / 2, self.width, context.palette.color("line")),))
            ]
        if source_block.kind == "picture":
            return self._picture(source_block, location)
        text = context.words.render(source_block.text, self.scene.facts, location)
        if source_block.kind == "heading":
            name, role = ("heading", "H2") if source_block.level <= 2 else ("subheading", "H3")
            return heading_blocks(
                context, text, name, self.width, Tag(role, self.scene.tag), 2.1 * self.space, self.shrink
            )
        indent = min(self.em * (1.65 * source_block.level + 0.8 * source_block.quoted), self.width / 2)
        label = self._marker(source_block, indent) if source_block.marker and self.lists else None
        area = self._from_start(indent, self.width - indent - self.em * 0.7 * source_block.quoted)
        blocks = text_blocks(
            context, text, self.style, area.x, area.width, Tag("P", self._parent()), on=self.scene.ground
        )
        if blocks:
            blocks[0] = replace(
                blocks[0], space=self.space, items=(*([label] if label else []), *blocks[0].items)
            )
        return blocks

    def _from_start(self, x: float, width: float) -> Box:
        return mirrored(Box(x, 0, width, 0), Box(0, 0, self.width, 0), self.context.rtl)

    def _marker(self, source_block: MarkdownBlock, indent: float) -> Item:
        context, (whole, _, number) = self.context, self.lists[-1]
        item = Tag("LI", whole)
        self.lists[-1] = whole, Tag("LBody", item), number + 1
        x = self._from_start(indent - 1.05 * self.em, 0).x
        y = self.em * self.style.leading * context.typesetter.extra_leading / 2
        if source_block.marker == "bullet":
            r = self.em * 0.24
            diamond = (("M", x, y - r), ("L", x + r, y), ("L", x, y + r), ("L", x - r, y), ("Z",))
            return Shape(diamond, context.palette.color("trim"))
        disc = context.palette.solid(ellipse(around(x, y, 1.2 * self.em)), "accent", 0.5)
        style = context.style("index", "paper", context.palette.fill("accent"), size=round(self.em * 0.82, 2))
        return tagged([disc, *centred_text(context, str(number + 1), style, x, y)], Tag("Lbl", item))

    def _quoted(self, blocks: list[Block], continues: bool) -> list[Block]:
        """On a tint, padded above and below. Each block has its own slice, so the tint divides with it."""
        pad, palette, out = self.space, self.context.palette, []
        bar = self._from_start(0, 1 if palette.outline else 2)
        for at, block in enumerate(blocks):
            above, below = pad * (at == 0 and not continues), pad * (at == len(blocks) - 1)
            height = above + block.height + below
            # The overlap hides the seam that viewers show between two slices.
            seam = 0.3 * (at > 0 or continues)
            tint = Shape(
                rectangle(Box(0, -seam, self.width, height + seam)),
                None if palette.outline else palette.color("tint"),
            )
            edge = Shape(rectangle(Box(bar.x, -seam, bar.width, height + seam)), palette.color("trim"))
            space = block.space * (at == 0 and not continues)
            out.append(
                replace(block, height=height, space=space, items=(tint, edge, *stack([block], 0, above)))
            )
        return out

    def _picture(self, source_block: MarkdownBlock, location: Location) -> list[Block]:
        context, scene, pad = self.context, self.scene, 2 * MM * self.fit
        room, facts = self.width - 2 * pad, scene.facts
        if name := source_block.diagram:
            known = context.plan.books[scene.game].diagrams if scene.game else {}
            if name not in known:
                raise location.unknown("diagram", name, known)
            diagram = known[name](context.settings.rules, context.settings.board.numbering)
            drawn = context.cached(
                ("diagram", scene.game, name), lambda: draw_diagram(context, diagram.pictured)
            )
            drawn = drawn.scaled(
                min(context.theme.look.diagrams * self.fit * self.shrink, room / drawn.width)
            )
            facts, description = (
                facts | context.narrator.facts(diagram),
                context.narrator.describe(diagram.pictured),
            )
        else:
            box = Box(0, 0, room, room * 0.6)
            file = self.file.pictures[source_block.source]
            drawn, description = Drawing(box.width, box.height, [picture(context, file, box, "contain")]), ""
        caption = context.words.render(source_block.text, facts, location)
        style = context.style("caption")
        paragraph = context.paragraph(caption, replace(style, size=round(style.size * self.shrink, 2)))
        beside_width = room - drawn.width - 1.4 * pad
        fits_beside = beside_width >= max(MIN_CAPTION * self.em, paragraph.widest_word)
        if caption and fits_beside and paragraph.height(beside_width) <= drawn.height * 1.25:
            inner = max(drawn.height, paragraph.height(beside_width))
            area = self._from_start(self.width - pad - beside_width, beside_width)
            art = drawn.at(self._from_start(pad, drawn.width).x, pad + (inner - drawn.height) / 2)
            words = paragraph.set(area.x, pad + (inner - paragraph.height(beside_width)) / 2, beside_width)
        else:
            inner = drawn.height + (paragraph.height(room) + pad / 2 if caption else 0)
            art = drawn.at((self.width - drawn.width) / 2, pad)
            words = paragraph.set(pad, 1.5 * pad + drawn.height, room, "center")
        panel = Shape(
            rectangle(Box(0, 0, self.width, inner + 2 * pad), context.theme.look.radius),
            context.palette.fill("tint"),
        )
        parent = self._parent()
        figure_tag = Tag("Figure", parent, description or plain(caption) or source_block.source)
        return [
            Block(
                inner + 2 * pad,
                (panel, tagged([art], figure_tag), tagged(words, Tag("P", parent))),
                self.space * 1.2,
            )
        ]
