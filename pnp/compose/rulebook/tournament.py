"""The `tournament` element: for each group, a row for each player and a column for each round."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.tables import ruled_row
from pnp.drawing.headings import heading_blocks
from pnp.drawing.text import centred_text, fit_text
from pnp.engine.tournament import Round, round_robin, split_into_groups
from pnp.i18n.markup import Rich
from pnp.i18n.words import isolated
from pnp.layout.flow import Block, ColumnSet
from pnp.layout.geometry import around, ellipse, mirrored, rectangle, split_width
from pnp.pages import WHITE, Box, Item, Shape, Tag, tagged
from pnp.project.classroom import USUAL_GROUP
from pnp.sources.elements import Tournament

# In em:
HEAD, ROW, PADDING = 1.9, 2.75, 0.35
DISC, POINTS, TOTAL = 1.45, 1.95, 4.2  # the widths of a player's number, a box for points, the last column
MIN_NAME, MAX_NAME, HANDWRITING = 2.6, 6, 10  # the room for a name's longest word, and to write one in
ABOVE_GROUP, ABOVE_TABLE = 1.3, 0.4
NO_NUMBER = "____"


class _Group(Struct, frozen=True):
    heading: Rich | None
    names: list[str]  # empty ones are for handwriting


def tournament_columns(
    context: Context, element: Tournament, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    groups, blocks = _groups(context, scene), []
    style = context.style("label")
    longest = max(
        context.paragraph(name, style).with_whole_words.widest_word
        for group in groups
        for name in group.names
    )
    chart = _Chart(context, element, scene, width, min(max(longest / context.em, MIN_NAME), MAX_NAME), fit)
    for group in groups:
        if group.heading:
            tag, space = Tag("H2", scene.tag), ABOVE_GROUP * context.em * fit
            blocks += heading_blocks(context, group.heading, "heading", width, tag, space)
        blocks += chart.blocks(group.names)
    return [ColumnSet(blocks, element.location)]


def _groups(context: Context, scene: Scene) -> list[_Group]:
    games = [scene.game] if scene.game else context.settings.games
    most = context.settings.tournament.most_in_a_group(
        max(context.plan.books[game].minutes for game in games)
    )
    names, say = [name.text for pair in context.plan.pairs for name in pair.names], context.words.say
    if not names:
        # Any class can be divided into groups of these sizes.
        sizes = (
            [most]
            if most > USUAL_GROUP
            else [size if size >= 3 else most for size in range(most - 2, most + 1)]
        )
        return [
            _Group(say("tournament.group", number=NO_NUMBER), [""] * size) for size in sorted(sizes)[::-1]
        ]
    groups = split_into_groups(len(names), most)
    return [
        _Group(say("tournament.group", number=at) if len(groups) > 1 else None, [names[one] for one in group])
        for at, group in enumerate(groups, 1)
    ]


class _Chart:
    """`name` is the room, in em, that a name needs."""

    def __init__(
        self, context: Context, element: Tournament, scene: Scene, width: float, name: float, fit: float
    ) -> None:
        self.context, self.location, self.scene, self.width = context, element.location, scene, width
        self.name, self.em, self.height = name, context.em, ROW * context.em * fit

    def blocks(self, names: list[str]) -> list[Block]:
        """Rounds that do not fit across the page go on in another table."""
        rounds = list(enumerate(round_robin(len(names)), 1))
        self.context.budget.add_drawn(len(names) * len(rounds), self.location)
        first = DISC + 3 * PADDING + (self.name if names[0] else HANDWRITING)
        each = POINTS + 3 * PADDING + (self.name if names[0] else DISC)
        free = self.width / self.em - first - TOTAL
        tables = ceil(len(rounds) / max(1, int(free / each)))
        across, blocks = ceil(len(rounds) / tables), []
        for at in range(0, len(rounds), across):
            some = rounds[at : at + across]
            spare = max(0, free - across * each) / (across + 1)
            is_last = at + across >= len(rounds)
            room = max(free - spare, 1) + (0 if is_last else TOTAL)
            shares = [first + spare, *[room / len(some)] * len(some), *[TOTAL] * is_last]
            blocks += self._table(names, some, shares)
        return blocks

    def _table(self, names: list[str], rounds: list[tuple[int, Round]], shares: list[float]) -> list[Block]:
        context, say, whole = self.context, self.context.words.say, Tag("Table", self.scene.tag)
        head = [say("tournament.player"), *(say("tournament.round", round=number) for number, _ in rounds)]
        columns = split_width(Box(0, 0, self.width, HEAD * self.em), shares, context.rtl)
        row = Tag("TR", whole)
        words = [
            tagged(self._words(text, "label", box.inset(PADDING * self.em / 2), "center"), Tag("TH", row))
            for text, box in zip([*head, say("pad.total")], columns, strict=False)
        ]
        blocks = [replace(ruled_row(context, columns, words, "head"), space=ABOVE_TABLE * self.em)]
        columns = [column._replace(height=self.height) for column in columns]
        for player in range(len(names)):
            cells = [self._player(player, names[player], columns[0])]
            cells += [
                self._match(opponents[player], names, box)
                for (_, opponents), box in zip(rounds, columns[1:], strict=False)
            ]
            cells += [[]] * (len(columns) - len(cells))
            row, is_last = Tag("TR", whole), player == len(names) - 1
            items = [tagged(cell, Tag("TD", row)) for cell in cells]
            block = ruled_row(context, columns, items, "last" if is_last else "body")
            blocks.append(replace(block, keep=not is_last))
        return blocks

    def _player(self, number: int, name: str, cell: Box) -> list[Item]:
        disc = self._number(number, self._part(cell, PADDING, DISC), filled=True)
        start = DISC + 2 * PADDING
        area = self._part(cell, start, cell.width / self.em - start - PADDING)
        return [*disc, *(self._words(isolated(name), "label", area, "start") if name else [])]

    def _match(self, opponent: int | None, names: list[str], cell: Box) -> list[Item]:
        """The opponent, and a box for the points."""
        context, across = self.context, cell.width / self.em
        if opponent is None:
            area, style = self._part(cell, PADDING, across - 2 * PADDING), context.style("caption", "muted")
            return fit_text(context, context.words.say("tournament.bye"), style, area, location=self.location)
        place = self._part(cell, across - POINTS - PADDING, POINTS).square()
        points = Shape(
            rectangle(place, context.theme.look.radius / 2), WHITE, context.palette.color("trim"), 0.8
        )
        if not names[opponent]:
            return [*self._number(opponent, self._part(cell, PADDING, DISC), filled=False), points]
        area = self._part(cell, PADDING, max(across - POINTS - 3 * PADDING, 1))
        return [*self._words(isolated(names[opponent]), "body", area, "start"), points]

    def _part(self, cell: Box, start: float, width: float) -> Box:
        """A stretch of a cell, given in em from where reading starts."""
        box = Box(cell.x + start * self.em, 1, width * self.em, cell.height - 2)
        return mirrored(box, cell, self.context.rtl)

    def _words(self, text: Rich | str, style: str, box: Box, align: str) -> list[Item]:
        tight = self.context.style(style, leading=1.05)
        return fit_text(self.context, text, tight, box, align, location=self.location)

    def _number(self, player: int, box: Box, filled: bool) -> list[Item]:
        context, palette, path = self.context, self.context.palette, ellipse(around(*box.centre, box.width))
        size = round(0.9 * self.em, 1)
        if filled:
            disc, style = (
                palette.solid(path, "accent", 0.5),
                context.style("index", "paper", palette.fill("accent")),
            )
        else:
            disc, style = Shape(path, stroke=palette.color("accent")), context.style("index", "accent")
        return [
            disc,
            *centred_text(context, context.words.digits(player + 1), replace(style, size=size), *box.centre),
        ]
