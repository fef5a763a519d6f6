"""The rules sheet's text: Markdown blocks as slabs, with the engine's diagrams."""

from msgspec.structs import replace

from pnp.errors import Place
from pnp.i18n.markup import Rich, plain
from pnp.inputs import shown, user_path
from pnp.layout.flow import Band, Slab, column_count, column_width, stack, stack_height
from pnp.layout.geometry import around, ellipse, mirrored, rectangle, rule
from pnp.pages import MM, Box, Item, Shape, Tag
from pnp.parts.diagrams import Drawn, draw_things
from pnp.parts.lettering import figure, tagged, text_slabs
from pnp.parts.placing import draw
from pnp.parts.press import Press, Scene
from pnp.parts.tile_art import picture
from pnp.project.conditions import holds
from pnp.project.elements import Prose
from pnp.project.prose import Block, find_prose, read_prose
from pnp.rulebook.books import BOOKS

LEAST_CAPTION = 7.5  # em: any narrower, and a caption goes under its picture


def rules_band(press: Press, element: Prose, width: float, scene: Scene, fit: float) -> Band:
    gap = element.gap.of(width, press.em)
    columns = column_count(width, element.column.of(width, press.em), gap)
    setter = _Setter(press, element, column_width(width, columns, gap), scene, fit, 1)
    return Band(setter.slabs(), element.place, columns, gap)


@draw.register
def _in_box(element: Prose, press: Press, box: Box, scene: Scene) -> list[Item]:
    for fit, shrink in [(1.6, 1.0), (1, 1.0), *((0.8, 0.96**step) for step in range(30))]:
        slabs = _Setter(press, element, box.width, scene, fit, shrink).slabs()
        if stack_height(slabs) <= box.height:
            return stack(slabs, box.x, box.y)
    raise element.place.error("the text is too long for its box. Shorten it, or give it more room.")


def heading_slabs(
    press: Press, text: Rich, name: str, width: float, tag: Tag, space: float, shrink: float = 1
) -> list[Slab]:
    """A heading, with a rule over what is left of its line."""
    style = press.style(name)
    style = replace(style, size=style.size * shrink)
    slabs = [replace(slab, keep=True) for slab in text_slabs(press, text, style, 0, width, tag)]
    used = press.paragraph(text, style).natural_width() + press.em / 2
    if len(slabs) == 1 and used < width - press.em and name == "heading":
        rest = mirrored(Box(used, slabs[0].height * 0.56, width - used, 0), Box(0, 0, width, 0), press.rtl)
        slabs[0] = replace(
            slabs[0],
            items=(*slabs[0].items, rule(rest.x, rest.y, rest.width, press.palette.color("trim"), 0.6)),
        )
    return [replace(slab, space=space * (at == 0)) for at, slab in enumerate(slabs)]


class _Setter:
    """`fit` tightens the spacing and the pictures; `shrink` makes the type smaller too."""

    def __init__(
        self, press: Press, element: Prose, width: float, scene: Scene, fit: float, shrink: float
    ) -> None:
        press.text_style(element.style, element.place)
        self.press, self.scene, self.width, self.fit, self.shrink = press, scene, width, fit, shrink
        self.path = find_prose(element.file, scene.game, press.settings.folder)
        style = press.style(element.style, on=scene.ground)
        self.style = replace(
            style, size=round(style.size * shrink, 2), leading=style.leading * min(1, (2 + fit) / 3)
        )
        self.em = self.style.size
        self.space = 0.42 * self.em * fit**2
        # For each open list: its tag, the body of its current item, and that item's number.
        self.lists: list[tuple[Tag, Tag | None, int]] = []

    def slabs(self) -> list[Slab]:
        slabs: list[Slab] = []
        before, source = None, shown(self.path)
        for block in read_prose(self.path):
            if block.first and block.kind != "heading":
                del self.lists[block.level - 1 :]
                self.lists.append((Tag("L", self._parent()), None, block.first - 1))
            if not holds(block.when, self.scene.cases):
                continue
            new = self._block(block, Place(source, f"line {block.line}"))
            if not new:
                continue
            if before and before.kind == "heading":
                new[0] = replace(new[0], space=self.space * 0.6)
            elif before and slabs:
                # A picture stays with the paragraph that it illustrates, and a list with its lead-in.
                slabs[-1] = replace(
                    slabs[-1],
                    cling=before.kind == "paragraph" and (block.kind == "picture" or bool(block.first)),
                )
            if block.quoted:
                new = self._quoted(new, bool(before and before.quoted))
            slabs += new
            before = block
        return slabs

    def _parent(self) -> Tag | None:
        return self.lists[-1][1] if self.lists else self.scene.tag

    def _block(self, block: Block, place: Place) -> list[Slab]:
        press = self.press
        del self.lists[0 if block.kind == "heading" else block.level :]
        if block.kind == "rule":
            return [Slab(self.em, (rule(0, self.em / 2, self.width, press.palette.color("line")),))]
        if block.kind == "picture":
            return self._picture(block, place)
        text = press.words.render(block.text, self.scene.facts, place)
        if block.kind == "heading":
            name, role = ("heading", "H2") if block.level <= 2 else ("subheading", "H3")
            return heading_slabs(
                press, text, name, self.width, Tag(role, self.scene.tag), 2.1 * self.space, self.shrink
            )
        indent = min(self.em * (1.65 * block.level + 0.8 * block.quoted), self.width / 2)
        label = self._marker(block, indent) if block.marker and self.lists else None
        area = self._from_start(indent, self.width - indent - self.em * 0.7 * block.quoted)
        slabs = text_slabs(
            press, text, self.style, area.x, area.width, Tag("P", self._parent()), on=self.scene.ground
        )
        if slabs:
            slabs[0] = replace(
                slabs[0], space=self.space, items=(*([label] if label else []), *slabs[0].items)
            )
        return slabs

    def _from_start(self, x: float, width: float) -> Box:
        return mirrored(Box(x, 0, width, 0), Box(0, 0, self.width, 0), self.press.rtl)

    def _marker(self, block: Block, indent: float) -> Item:
        press, (whole, _, number) = self.press, self.lists[-1]
        item = Tag("LI", whole)
        self.lists[-1] = whole, Tag("LBody", item), number + 1
        x = self._from_start(indent - 1.05 * self.em, 0).x
        y = self.em * self.style.leading * press.type.extra_leading / 2
        if block.marker == "bullet":
            r = self.em * 0.24
            diamond = (("M", x, y - r), ("L", x + r, y), ("L", x, y + r), ("L", x - r, y), ("Z",))
            return Shape(diamond, press.palette.color("trim"))
        disc = press.palette.solid(ellipse(around(x, y, 1.2 * self.em)), "accent", 0.5)
        style = press.style("index", "paper", press.palette.fill("accent"), size=round(self.em * 0.82, 2))
        return tagged([disc, *figure(press, str(number + 1), style, x, y)], Tag("Lbl", item))

    def _quoted(self, slabs: list[Slab], continues: bool) -> list[Slab]:
        """On a tint, padded above and below. Each slab carries its own slice, so the tint divides with it."""
        pad, palette, out = self.space, self.press.palette, []
        bar = self._from_start(0, 1 if palette.outline else 2)
        for at, slab in enumerate(slabs):
            above, below = pad * (at == 0 and not continues), pad * (at == len(slabs) - 1)
            height = above + slab.height + below
            # The overlap hides the seam that viewers show between two slices.
            seam = 0.3 * (at > 0 or continues)
            tint = Shape(
                rectangle(Box(0, -seam, self.width, height + seam)),
                None if palette.outline else palette.color("tint"),
            )
            edge = Shape(rectangle(Box(bar.x, -seam, bar.width, height + seam)), palette.color("trim"))
            space = slab.space * (at == 0 and not continues)
            out.append(
                replace(slab, height=height, space=space, items=(tint, edge, *stack([slab], 0, above)))
            )
        return out

    def _picture(self, block: Block, place: Place) -> list[Slab]:
        press, scene, pad = self.press, self.scene, 2 * MM * self.fit
        room, facts = self.width - 2 * pad, scene.facts
        if block.source.lower().startswith("diagram:"):
            known, name = BOOKS[scene.game].diagrams if scene.game else {}, block.source[8:].lower()
            if name not in known:
                raise place.unknown("diagram", name, known)
            diagram = known[name](press.settings.rules, press.settings.board.numbering)
            drawn = press.once(("diagram", scene.game, name), lambda: draw_things(press, diagram.things))
            drawn = drawn.scaled(min(press.theme.look.diagrams * self.fit * self.shrink, room / drawn.width))
            facts, description = facts | press.voice.facts(diagram), press.voice.describe(diagram.things)
        else:
            box = Box(0, 0, room, room * 0.6)
            beside = user_path(block.source, self.path.parent)
            file = beside if beside.is_file() else user_path(block.source, press.settings.folder)
            drawn, description = Drawn(box.width, box.height, [picture(press, file, box, "contain")]), ""
        caption = press.words.render(block.text, facts, place)
        style = press.style("caption")
        paragraph = press.paragraph(caption, replace(style, size=round(style.size * self.shrink, 2)))
        beside_width = room - drawn.width - 1.4 * pad
        fits_beside = beside_width >= max(LEAST_CAPTION * self.em, paragraph.widest_word)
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
            rectangle(Box(0, 0, self.width, inner + 2 * pad), press.theme.look.radius),
            press.palette.fill("tint"),
        )
        parent = self._parent()
        figure_tag = Tag("Figure", parent, description or plain(caption) or block.source)
        return [
            Slab(
                inner + 2 * pad,
                (panel, tagged([art], figure_tag), tagged(words, Tag("P", parent))),
                self.space * 1.2,
            )
        ]
