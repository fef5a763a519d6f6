"""A game's puzzles, or their answers."""

from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.panels import FRAME, Panels
from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.diagrams import GAP, draw_part
from pnp.i18n.markup import Rich
from pnp.layout.flow import ColumnSet
from pnp.pages import MM
from pnp.rulebook.story import ToldPuzzle
from pnp.sources.elements import Puzzles

PICTURE_HEIGHT = 43 * MM  # of a puzzle
ANSWER_HEIGHT = 27 * MM  # of the board beside its answer
PADDING = 1  # em
PUZZLE_COST = 20  # against the limit of things drawn


def puzzle_columns(
    context: Context, element: Puzzles, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    game = scene.game
    if game is None:
        raise context.needs_a_game(element.location, "puzzles are of one game.")
    narrator, tell = context.narrator_of(game), context.plan.books[game].tell_puzzle
    puzzles = context.cached_in_part(
        ("puzzles", game), lambda: [tell(one, narrator) for one in context.plan.puzzles[game]]
    )
    context.budget.add_drawn(PUZZLE_COST * len(puzzles), element.location)
    headed = [(context.words.say("puzzle.heading", number=at), one) for at, one in enumerate(puzzles, 1)]
    room = max(len(hand.cards) for puzzle in puzzles for hand in puzzle.hands)
    height = (ANSWER_HEIGHT if element.answers else PICTURE_HEIGHT) * context.theme.look.diagrams * fit
    scale = height / draw_part(context, puzzles[0].board).height
    panels = Panels(context, narrator, scene.tag, scale, room, PADDING * context.em * fit**2)
    if element.answers:
        panels.padding /= 2
        blocks = [
            panels.ruled(panels.beside_board(heading, one.answer, (), one.solved, width))
            for heading, one in headed
        ]
    else:
        blocks = panels.grid(headed, width, lambda subject, each: _puzzle(panels, *subject, each))
    return [ColumnSet(blocks, element.location)]


def _puzzle(panels: Panels, heading: Rich, puzzle: ToldPuzzle, width: float) -> Drawing:
    context = panels.context
    art = row([draw_part(context, puzzle.board), panels.hands(puzzle.hands)], GAP, context.rtl)
    art = art.scaled(min(panels.scale, (width - 2 * FRAME) / art.width))
    placed = art.from_start(FRAME, 0, width, context.rtl)
    figure = Drawing(width, art.height, [panels.figure((*puzzle.hands, puzzle.board), [placed])])
    return column([panels.words(heading, [puzzle.task], width), figure], GAP, context.rtl)
