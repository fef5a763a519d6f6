"""The `worksheet` element: a pupil's puzzles with room to answer, or on the key, the answers to them all."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.panels import Panels
from pnp.compose.rulebook.puzzles import PICTURE_HEIGHT, PUZZLE_COST, puzzle_panel
from pnp.drawing.arrange import Drawing, column
from pnp.drawing.diagrams import draw_part
from pnp.drawing.headings import heading_blocks
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, ColumnSet
from pnp.layout.geometry import horizontal_line
from pnp.pages import MM, Group, Tag, tagged
from pnp.project.lesson import VERSIONS, worksheet_key, worksheet_pupils
from pnp.rulebook.story import ToldPuzzle
from pnp.sources.elements import Worksheet

ANSWER_HEIGHT = 30 * MM  # of the board beside its answer
WRITING_LINE = 9 * MM  # for a child's handwriting
LINES_FOR_WHY = 2
PADDING = 0.9  # em


def version_name(context: Context, version: int) -> Rich:
    return context.words.say("worksheet.version", number=version + 1)


def worksheet_columns(
    context: Context, element: Worksheet, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    game = scene.game
    if game is None or "version" not in scene.cases:
        raise element.location.error(
            "a worksheet is printed for each pupil, so it cannot be in the rulebook.", "Remove `rulebook`."
        )
    if scene.cases["key"]:
        return [ColumnSet(_key(context, game, width, scene, fit), element.location)]
    version = int(str(scene.cases["version"])) - 1

    def draw() -> list[Block]:
        puzzles = _told(context, game, version)
        context.budget.add_drawn(PUZZLE_COST * len(puzzles), element.location)
        panels = _panels(context, game, puzzles, scene, PICTURE_HEIGHT * fit, fit)
        return panels.grid(
            _headed(context, puzzles), width, lambda one, each: _question(panels, *one, each, fit)
        )

    blocks = context.cached_in_part(("worksheet", id(element), version, width, fit), draw)
    if scene.copy:
        # As with other copies, only the first is read out in full, and the rest are stored once.
        stored = context.cached_in_part(("stored", id(blocks)), lambda: [_stored(one) for one in blocks])
        tags = [Tag("Figure", scene.tag, scene.title) for _ in blocks]
        blocks = [
            replace(block, items=(tagged([group], tag),))
            for block, group, tag in zip(blocks, stored, tags, strict=True)
        ]
    return [ColumnSet(blocks, element.location)]


def _stored(block: Block) -> Group:
    return Group(block.items, reused=True)


def _told(context: Context, game: str, version: int) -> list[ToldPuzzle]:
    puzzles = context.plan.puzzles[worksheet_key(game)][version::VERSIONS]
    tell = context.plan.books[game].tell_puzzle
    return context.cached_in_part(
        ("told", version), lambda: [tell(puzzle, context.narrator_of(game)) for puzzle in puzzles]
    )


def _headed(context: Context, puzzles: list[ToldPuzzle]) -> list[tuple[Rich, ToldPuzzle]]:
    return [(context.words.say("puzzle.heading", number=at), one) for at, one in enumerate(puzzles, 1)]


def _panels(
    context: Context, game: str, puzzles: list[ToldPuzzle], scene: Scene, height: float, fit: float
) -> Panels:
    scale = height * context.theme.look.diagrams / draw_part(context, puzzles[0].board).height
    if context.theme.text.smallest:  # in large print, this is the size whose numbers are large enough
        scale = context.theme.look.diagrams
    room = max(len(hand.cards) for puzzle in puzzles for hand in puzzle.hands)
    return Panels(context, context.narrator_of(game), scene.tag, scale, room, PADDING * context.em * fit**2)


def _question(panels: Panels, heading: Rich, puzzle: ToldPuzzle, width: float, fit: float) -> Drawing:
    context = panels.context
    line = WRITING_LINE * fit
    answers = [
        _lines(panels, context.words.say("worksheet.move"), 1, width, line),
        _lines(panels, context.words.say("worksheet.why"), LINES_FOR_WHY, width, line),
    ]
    return column([puzzle_panel(panels, heading, puzzle, width), *answers], 0, context.rtl)


def _lines(panels: Panels, label: Rich, count: int, width: float, spacing: float) -> Drawing:
    """Lines to write on. The first starts after the label."""
    context = panels.context
    paragraph = context.paragraph(label, context.style("label"))
    top = max(spacing - paragraph.baseline, 0)
    first = top + paragraph.height(width) - paragraph.line_height + paragraph.baseline + 1
    indent = min(paragraph.lines(width)[-1].width + context.em / 2, width)
    color = context.palette.color("muted")
    items = [tagged(paragraph.set(0, top, width), Tag("P", panels.tag))]
    rules = [horizontal_line(0 if context.rtl else indent, first, width - indent, color, 0.5)]
    rules += [horizontal_line(0, first + at * spacing, width, color, 0.5) for at in range(1, count)]
    return Drawing(width, first + (count - 1) * spacing, [*items, *rules])


def _key(context: Context, game: str, width: float, scene: Scene, fit: float) -> list[Block]:
    """The answers to each version that is printed."""
    blocks = []
    for version in sorted(
        {pupil.version for pupil in worksheet_pupils(context.settings, context.plan.pairs)}
    ):
        title = version_name(context, version)
        blocks += heading_blocks(context, title, "heading", width, Tag("H2", scene.tag), context.em * fit)
        puzzles = _told(context, game, version)
        blocks += _answers(_panels(context, game, puzzles, scene, ANSWER_HEIGHT * fit, fit), puzzles, width)
    return blocks


def _answers(panels: Panels, puzzles: list[ToldPuzzle], width: float) -> list[Block]:
    def answer(headed: tuple[Rich, ToldPuzzle], each: float) -> Drawing:
        heading, puzzle = headed
        return panels.beside_board(
            heading, [puzzle.idea, puzzle.answer[0]], (), puzzle.key_board or puzzle.board, each
        )

    return panels.grid(_headed(panels.context, puzzles), width, answer)
