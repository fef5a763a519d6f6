"""What opens a kit: the overview of its games, and the cover's list of what is inside."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.drawing.arrange import Drawing, column, row, side_by_side
from pnp.drawing.diagrams import draw_diagram, readable_scale
from pnp.drawing.headings import heading_blocks
from pnp.drawing.marks import EMBLEMS
from pnp.i18n.markup import Rich, plain
from pnp.layout.flow import Block, column_count, column_width
from pnp.layout.geometry import mirrored, rectangle, segment
from pnp.pages import MM, Box, Shape, Tag, tagged
from pnp.text.typesetter import Style

COMPONENTS_HEIGHT = 25 * MM
# In em:
MIN_PANEL, PANEL_GAP, PANEL_PADDING = 19, 1.8, 0.9
EMBLEM = 2.5
MIN_BESIDE = 7.5  # any narrower, and a panel's words go under its picture
NAME_SIZES = (1, 0.93, 0.86, 0.8)
UNDER_OVERVIEW = 1.5
MIN_LIST_COLUMN, LIST_GAP = 19, 2.5


class Entry(Struct, frozen=True):
    title: str
    game: str | None
    page: int


class Index(Struct, frozen=True):
    """Where everything in the kit is."""

    notes: list[Rich]  # on what to print and bring
    entries: list[Entry]
    dedication_with_notes: bool = False


def overview_blocks(context: Context, index: Index, width: float, scene: Scene, fit: float) -> list[Block]:
    """A panel for each game, with its components."""
    if not scene.cases.get("overview"):
        return []
    games = list(dict.fromkeys(context.settings.games))
    gap = PANEL_GAP * context.em
    count = min(len(games), column_count(width, MIN_PANEL * context.em, gap))
    each = column_width(width, count, gap)
    pad = PANEL_PADDING * context.em
    blocks = []
    for first in range(0, len(games), count):
        insides = [
            _summary(context, game, index, each - 2 * pad, scene, fit, has_own_row=count == 1)
            for game in games[first : first + count]
        ]
        box = Box(0, 0, each, max(inside.height for inside in insides) + 2 * pad)
        ground = Shape(
            rectangle(box, context.theme.look.radius), stroke=context.palette.color("trim"), line=1
        )
        panels = [Drawing(each, box.height, [ground, inside.at(pad, pad)]) for inside in insides]
        blocks.append(
            Block(box.height, tuple(side_by_side(panels, count, width, gap, context.rtl).items), pad)
        )
    return [*blocks, Block(0, (), (UNDER_OVERVIEW * fit) * context.em)]


def _summary(
    context: Context, game: str, index: Index, width: float, scene: Scene, fit: float, has_own_row: bool
) -> Drawing:
    """One game's panel: its name and length, a picture of what it needs, and a few words on it."""
    book = context.plan.books[game]
    say = context.words.say
    page = next((entry.page for entry in index.entries if entry.game == game), 1)
    size = EMBLEM * context.em
    gap = context.em * 0.6

    def words(text: Rich, style: Style, room: float, role: str) -> Drawing:
        paragraph = context.paragraph(text, style)
        return Drawing(
            room, paragraph.height(room), [tagged(paragraph.set(0, 0, room), Tag(role, scene.tag))]
        )

    title = say(f"{game}.name")
    heading = context.style("heading")
    room = width - size - gap
    # A name that is a little too long shrinks, since a second line would set the panels askew.
    sizes = (replace(heading, size=round(heading.size * share, 2)) for share in NAME_SIZES)
    style = next((one for one in sizes if len(context.paragraph(title, one).lines(room)) == 1), heading)
    name = words(title, style, room, "H2")
    name = replace(name, height=max(name.height, context.paragraph(title, heading).line_height))
    about = words(
        say(book.message("about"), page=page, count=book.minutes),
        context.style("caption", "muted"),
        name.width,
        "P",
    )
    emblem = Drawing(size, size, EMBLEMS[book.emblem](context, Box(0, 0, size, size), "trim"))
    head = row([emblem, column([name, about], 0, context.rtl)], gap, context.rtl)
    pictured = book.diagram("components", context.settings.board.numbering).pictured
    picture = context.cached_in_part(("components", game), lambda: draw_diagram(context, pictured))
    height = COMPONENTS_HEIGHT * context.theme.look.diagrams * fit
    height = max(height, picture.height * min(readable_scale(context, picture), width / picture.width))
    drawn = min(width, picture.width * height / picture.height)
    beside = width - drawn - context.em
    is_wide = has_own_row and beside >= MIN_BESIDE * context.em
    box = Box(0, 0, drawn if is_wide else width, height)
    needs = say(_summary_key(context, game))
    figure = Drawing(
        box.width, height, [tagged([picture.fitted(box)], Tag("Figure", scene.tag, plain(needs)))]
    )
    if is_wide:
        both = row([figure, words(needs, context.style("body"), beside, "P")], context.em, context.rtl)
        return column([head, both], gap, context.rtl)
    return column([head, figure, words(needs, context.style("body"), width, "P")], gap, context.rtl)


def _summary_key(context: Context, game: str) -> str:
    """It asks for decks, unless the kit has this game's cards."""
    printed = f"{game}.summary_printed"
    has_cards = any(part.template.is_deck and part.game == game for part in context.plan.parts)
    if has_cards and printed in context.words.messages and context.words.has(printed):
        return printed
    return context.plan.books[game].message("summary")


def inside_blocks(context: Context, index: Index, width: float, scene: Scene, fit: float) -> list[Block]:
    """Each part and its page, in as many columns as fit."""
    entries = [entry for entry in index.entries if entry.title != scene.title]
    if not entries:
        return []
    heading = heading_blocks(
        context, context.words.say("cover.inside"), "heading", width, Tag("H2", scene.tag), 0
    )
    gap = LIST_GAP * context.em
    style = context.style("body")
    count = column_count(width, MIN_LIST_COLUMN * context.em, gap)
    each = column_width(width, count, gap)
    rows = ceil(len(entries) / count)
    lines = [_entry(context, entry, each, style, scene) for entry in entries]
    columns = [column(lines[at : at + rows], 0, context.rtl) for at in range(0, len(lines), rows)]
    whole = side_by_side(columns, count, width, gap, context.rtl)
    blocks = [Block(one.height, tuple(one.items), keep=True) for one in ([whole] if count > 1 else lines)]
    blocks[-1] = replace(blocks[-1], keep=False)
    blocks[0] = replace(blocks[0], space=context.em / 2)
    return heading + blocks


def _entry(context: Context, entry: Entry, width: float, style: Style, scene: Scene) -> Drawing:
    """The title and the page's number, with dots from one to the other."""
    number = context.paragraph(context.words.digits(entry.page), context.style("label"))
    title = context.paragraph(entry.title, style)
    gap = context.em / 2
    room = width - number.natural_width() - 2 * gap
    height = title.height(room)
    used = title.lines(room)[-1].width + gap
    whole = Box(0, 0, width, 0)
    baseline = height - title.line_height + title.baseline
    dots = mirrored(Box(used, baseline, room + gap - used, 0), whole, context.rtl)
    words = title.set(mirrored(Box(0, 0, room, 0), whole, context.rtl).x, 0, room)
    words += number.set(0, baseline - number.baseline, width, "end")
    leader = Shape(segment(dots.x, dots.y, dots.right, dots.y), stroke=context.palette.color("line"), dash=1)
    return Drawing(width, height + context.em / 4, [tagged(words, Tag("P", scene.tag)), leader])
