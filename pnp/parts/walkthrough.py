"""The example game: pictured steps, then tables, then the result."""

from msgspec.structs import replace

from pnp.i18n.markup import Rich
from pnp.layout.flow import Band, Slab, column_count, column_width
from pnp.layout.geometry import mirrored, rectangle, rule
from pnp.pages import MM, Box, Item, Shape, Tag
from pnp.parts.diagrams import GAP, Drawn, arrow, column, draw_thing, fan, row
from pnp.parts.lettering import tagged, text_slabs
from pnp.parts.press import Press, Scene
from pnp.parts.round_tables import round_table
from pnp.parts.rules import heading_slabs
from pnp.project.elements import Walkthrough
from pnp.rulebook.books import BOOKS, example
from pnp.rulebook.story import Step

LEAST_TEXT, LEAST_PANEL, LEAST_TABLE = 14, 22, 15.5  # em


def walkthrough_bands(
    press: Press, element: Walkthrough, width: float, scene: Scene, fit: float
) -> list[Band]:
    game, em, place = scene.game, press.em, element.place
    if game is None:
        raise place.error('a walkthrough is of one game. Add games = ["tricktactoe", "royal"] to the part.')
    story = press.once(
        ("story", game), lambda: BOOKS[game].tell(example(game, press.settings, press.records), press.voice)
    )
    scale, gap = element.size * press.theme.look.diagrams * fit, 1.6 * em
    room = max((len(hand.cards) for step in story.steps for hand in step.hands), default=1)
    steps = _Steps(press, scene, scale, room, 0.55 * em * fit**2)
    if any(step.trick for step in story.steps):
        bands = [Band([steps.wide(step, width) for step in story.steps], place)]
    else:
        count = column_count(width, LEAST_PANEL * em, gap)
        bands = [
            Band(
                [
                    steps.panels(story.steps[at : at + count], count, width, gap)
                    for at in range(0, len(story.steps), count)
                ],
                place,
            )
        ]
    if story.rounds:
        say = press.words.say
        opening = heading_slabs(press, say("table.heading"), "heading", width, Tag("H2", scene.tag), 0)
        opening += text_slabs(press, say("table.key"), press.style("body"), 0, width, Tag("P", scene.tag))
        bands.append(
            Band(
                [replace(slab, keep=True) for slab in opening[:-1]] + opening[-1:], place, space=em, keep=True
            )
        )
        count = min(2, column_count(width, LEAST_TABLE * em, gap))
        tables = [
            round_table(press, one, column_width(width, count, gap), scene.tag, fit) for one in story.rounds
        ]
        bands.append(
            Band(
                [
                    _side_by_side(press, tables[at : at + count], count, width, gap, em * fit)
                    for at in range(0, len(tables), count)
                ],
                place,
                space=em * 0.6,
            )
        )
    # The result never has a page to itself.
    last, result = bands[-1], _result(press, story.ending, width, scene, fit)
    bands[-1] = last._replace(
        slabs=[*last.slabs[:-1], *(replace(slab, keep=True) for slab in last.slabs[-1:]), result]
    )
    return bands


def _side_by_side(
    press: Press, parts: list[Drawn], count: int, width: float, gap: float, space: float
) -> Slab:
    each, whole = column_width(width, count, gap), Box(0, 0, width, 0)
    items = [
        part.at(mirrored(Box(at * (each + gap), 0, each, 0), whole, press.rtl).x, 0)
        for at, part in enumerate(parts)
    ]
    return Slab(max(part.height for part in parts), tuple(items), space)


def _result(press: Press, text: Rich, width: float, scene: Scene, fit: float) -> Slab:
    paragraph, pad = press.paragraph(text, press.style("heading")), 0.45 * press.em * fit**2
    height = paragraph.height(width - 2 * pad) + 2 * pad
    panel = Shape(rectangle(Box(0, 0, width, height), press.theme.look.radius), press.palette.fill("tint"))
    words = tagged(paragraph.set(pad, pad, width - 2 * pad, "center"), Tag("P", scene.tag))
    return Slab(height, (panel, words), 0.7 * press.em * fit**2)


class _Steps:
    def __init__(self, press: Press, scene: Scene, scale: float, room: int, pad: float) -> None:
        self.press, self.tag, self.scale, self.room, self.pad = press, scene.tag, scale, room, pad

    def _hands(self, step: Step) -> Drawn:
        return column([fan(self.press, hand, self.room) for hand in step.hands], MM / 2, self.press.rtl)

    def _figure(self, step: Step, items: list[Item]) -> Item:
        things = (*step.hands, *([step.trick] if step.trick else []), step.board)
        return tagged(items, Tag("Figure", self.tag, self.press.voice.describe(things)))

    def _words(self, step: Step, width: float) -> Drawn:
        press = self.press
        heading, text = (
            press.paragraph(step.heading, press.style("subheading")),
            press.paragraph(step.text, press.style("body")),
        )
        items = [
            tagged(heading.set(0, 0, width), Tag("H2", self.tag)),
            tagged(text.set(0, heading.height(width), width), Tag("P", self.tag)),
        ]
        return Drawn(width, heading.height(width) + text.height(width), items)

    def wide(self, step: Step, width: float) -> Slab:
        """The words, then the hands, the trick and the board; one over the other on a narrow page."""
        press, pad = self.press, self.pad
        middle = [arrow(press), draw_thing(press, step.trick)] if step.trick else []
        art = row([self._hands(step), *middle, arrow(press), draw_thing(press, step.board)], GAP, press.rtl)
        art = art.scaled(min(self.scale, (width - 2) / art.width))
        art = art._replace(items=[self._figure(step, list(art.items))])
        beside = width - art.width - press.em - 1
        if beside >= LEAST_TEXT * press.em * min(1, self.scale):
            both = row([self._words(step, beside), art], press.em, press.rtl)
        else:
            both = column([self._words(step, width - 1), art], pad, press.rtl)
        return self._ruled(both.at(press.rtl, 0), both.height, width)

    def _ruled(self, item: Item, height: float, width: float) -> Slab:
        line = rule(0, 0, width, self.press.palette.color("line"), 0.4)
        return Slab(height + 2 * self.pad, (line, Drawn(width, height, [item]).at(0, self.pad)))

    def panels(self, steps: list[Step], count: int, width: float, gap: float) -> Slab:
        each = column_width(width, count, gap)
        slab = _side_by_side(self.press, [self._panel(step, each) for step in steps], count, width, gap, 0)
        return self._ruled(tagged(slab.items, None), slab.height, width)

    def _panel(self, step: Step, width: float) -> Drawn:
        """The board, with the words and the hands beside it."""
        press, whole = self.press, Box(0, 0, width, 0)
        board, hands = draw_thing(press, step.board), self._hands(step)
        scale = min(self.scale, (width - GAP - 2) / (board.width + hands.width))
        board, hands = board.scaled(scale), hands.scaled(scale * 0.92)
        indent = board.width + 1.3 * GAP
        words = self._words(step, width - indent)
        height = max(board.height, words.height + hands.height + MM / 2)

        def put(part: Drawn, x: float, y: float) -> Item:
            return part.at(mirrored(Box(x, 0, part.width, 0), whole, press.rtl).x, y)

        art = self._figure(step, [put(board, 1, 0), put(hands, indent, height - hands.height)])
        return Drawn(width, height, [put(words, indent, -1), art])
