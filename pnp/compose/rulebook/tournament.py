"""The `tournament` element: for each group, a row for each player and a column for each round."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.tables import ruled_row
from pnp.drawing.headings import heading_blocks
from pnp.drawing.text import centred_text, fit_text, text_blocks
from pnp.engine.tournament import Round, round_robin
from pnp.i18n.markup import Rich
from pnp.i18n.words import isolated
from pnp.layout.flow import Block, ColumnSet
from pnp.layout.geometry import around, ellipse, mirrored, rectangle, split_width
from pnp.pages import WHITE, Box, Item, Shape, Tag, tagged
from pnp.project.lesson import tournament_groups
from pnp.sources.elements import Tournament

# In em:
HEAD = 1.9  # the height of the headings
ROW = 2.75  # and of a player's row
PADDING = 0.35
DISC = 1.45  # the width of a player's number
POINTS = 1.95  # of a box for points
TOTAL = 4.2  # of the last column
MIN_NAME = 2.6  # the room for a name's longest word
MAX_NAME = 6
SLACK = 0.01  # so that rounding shrinks no name
HANDWRITING = 10  # the room to write a name in
ABOVE_GROUP = 1.3
ABOVE_TABLE = 0.4
NO_NUMBER = "____"


class _Group(Struct, frozen=True):
    heading: Rich | None
    names: list[str]  # empty ones are for handwriting


def tournament_columns(
    context: Context, element: Tournament, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    assert scene.game, "the plan gives each tournament a game"
    minutes = context.plan.books[scene.game].minutes
    groups = _groups(context, minutes)
    style = context.style("label")
    names = [name for group in groups for name in group.names]
    longest = max(context.paragraph(name, style).with_whole_words.widest_word for name in names) / context.em
    # Large print may not shrink a long name, so it takes more room.
    most = width / context.em / 4 if context.theme.text.smallest else MAX_NAME
    chart = _Chart(context, element, scene, width, min(max(longest + SLACK, MIN_NAME), most), fit)
    blocks = []
    if said := context.words.say("tournament.game", game=scene.facts["game"], minutes=minutes):
        blocks += text_blocks(context, said, context.style("body"), 0, width, Tag("P", scene.tag))
    for group in groups:
        if group.heading:
            space = ABOVE_GROUP * context.em * fit
            blocks += heading_blocks(context, group.heading, "heading", width, Tag("H2", scene.tag), space)
        blocks += chart.blocks(group.names)
    return [ColumnSet(blocks, element.location)]


def _groups(context: Context, game_minutes: int) -> list[_Group]:
    names = [name.text for pair in context.plan.pairs for name in pair.names]
    sizes = tournament_groups(context.settings, game_minutes, len(names))
    if not names:
        return [
            _Group(context.words.say("tournament.group", number=NO_NUMBER), [""] * size) for size in sizes
        ]
    groups = []
    for number, size in enumerate(sizes, 1):
        heading = context.words.say("tournament.group", number=number) if len(sizes) > 1 else None
        groups.append(_Group(heading, names[:size]))
        names = names[size:]
    return groups


class _Chart:
    """`name` is the room, in em, that a name needs."""

    def __init__(
        self, context: Context, element: Tournament, scene: Scene, width: float, name: float, fit: float
    ) -> None:
        self.context = context
        self.location = element.location
        self.scene = scene
        self.width = width
        self.name = name
        self.em = context.em
        self.height = ROW * context.em * fit

    def blocks(self, names: list[str]) -> list[Block]:
        """Rounds that do not fit across the page go on in another table."""
        rounds = list(enumerate(round_robin(len(names)), 1))
        self.context.budget.add_drawn(len(names) * len(rounds), self.location)
        first = DISC + 3 * PADDING + (self.name if names[0] else HANDWRITING)
        each = POINTS + 3 * PADDING + (self.name if names[0] else DISC)
        free = self.width / self.em - first - TOTAL
        tables = ceil(len(rounds) / max(1, int(free / each)))
        across = ceil(len(rounds) / tables)
        spare = max(0, free - across * each) / (across + 1)
        blocks = []
        for at in range(0, len(rounds), across):
            some = rounds[at : at + across]
            is_last = at + across >= len(rounds)
            room = max(free - spare, 1) + (0 if is_last else TOTAL)
            shares = [first + spare]
            shares += [room / len(some) for _ in some]
            if is_last:
                shares.append(TOTAL)
            blocks += self._table(names, some, shares)
        return blocks

    def _table(self, names: list[str], rounds: list[tuple[int, Round]], shares: list[float]) -> list[Block]:
        """`shares` are the columns' widths: the players', each round's, and perhaps the total's."""
        context = self.context
        table = Tag("Table", self.scene.tag)
        columns = split_width(Box(0, 0, self.width, HEAD * self.em), shares, context.rtl)
        blocks = [self._head([number for number, _ in rounds], columns, Tag("TR", table))]
        columns = [column._replace(height=self.height) for column in columns]
        for player, name in enumerate(names):
            cells = [self._player(player, name, columns[0])]
            for (_, opponents), box in zip(rounds, columns[1:], strict=False):
                cells.append(self._match(opponents[player], names, box))
            if len(cells) < len(columns):
                cells.append([])  # for the total
            row = Tag("TR", table)
            is_last = player == len(names) - 1
            items = [tagged(cell, Tag("TD", row)) for cell in cells]
            block = ruled_row(context, columns, items, "last" if is_last else "body")
            blocks.append(replace(block, keep=not is_last))
        return blocks

    def _head(self, rounds: list[int], columns: list[Box], row: Tag) -> Block:
        say = self.context.words.say
        texts = [say("tournament.player")]
        texts += [say("tournament.round", round=number) for number in rounds]
        texts.append(say("pad.total"))
        words = [
            tagged(self._words(text, "label", box.inset(PADDING * self.em / 2), "center"), Tag("TH", row))
            for text, box in zip(texts, columns, strict=False)
        ]
        return replace(ruled_row(self.context, columns, words, "head"), space=ABOVE_TABLE * self.em)

    def _player(self, number: int, name: str, cell: Box) -> list[Item]:
        disc = self._number(number, self._part(cell, PADDING, DISC), filled=True)
        start = DISC + 2 * PADDING
        area = self._part(cell, start, cell.width / self.em - start - PADDING)
        return [*disc, *(self._words(isolated(name), "label", area, "start") if name else [])]

    def _match(self, opponent: int | None, names: list[str], cell: Box) -> list[Item]:
        """The opponent, and a box for the points."""
        context = self.context
        across = cell.width / self.em
        if opponent is None:
            area = self._part(cell, PADDING, across - 2 * PADDING)
            style = context.style("caption", "muted")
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
        context = self.context
        palette = context.palette
        path = ellipse(around(*box.centre, box.width))
        if filled:
            disc = palette.solid(path, "accent", 0.5)
            style = context.style("index", "paper", palette.fill("accent"))
        else:
            disc = Shape(path, stroke=palette.color("accent"))
            style = context.style("index", "accent")
        style = replace(style, size=max(round(0.9 * self.em, 1), context.theme.text.smallest))
        return [disc, *centred_text(context, context.words.digits(player + 1), style, *box.centre)]
