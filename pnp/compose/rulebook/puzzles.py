"""A game's puzzles, or their answers."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.markdown import leading_at
from pnp.compose.rulebook.panels import FRAME, Panels, readable_scale
from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.diagrams import GAP, arrow, draw_part
from pnp.i18n.markup import Rich, Run
from pnp.layout.flow import Block, ColumnSet
from pnp.pages import MM, Tag, tagged
from pnp.rulebook.pictures import CardBoard, TileBoard
from pnp.rulebook.story import ToldPuzzle
from pnp.sources.elements import Puzzles
from pnp.text import scripts

PICTURE_HEIGHT = 43 * MM  # of a puzzle
ANSWER_HEIGHT = 26.4 * MM  # of the boards beside its answer
PADDING = 1  # em
PUZZLE_COST = 20  # against the limit of things drawn


def puzzle_columns(
    context: Context, element: Puzzles, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    game = scene.game
    if game is None:
        raise context.needs_a_game(element.location, "puzzles are of one game.")
    narrator = context.narrator_of(game)
    tell = context.plan.books[game].tell_puzzle
    puzzles = context.cached_in_part(
        ("puzzles", game), lambda: [tell(one, narrator) for one in context.plan.puzzles[game]]
    )
    context.budget.add_drawn(PUZZLE_COST * len(puzzles), element.location)
    headed = [(context.words.say("puzzle.heading", number=at), one) for at, one in enumerate(puzzles, 1)]
    room = max(len(hand.cards) for puzzle in puzzles for hand in puzzle.hands)
    height = (ANSWER_HEIGHT if element.answers else PICTURE_HEIGHT) * context.theme.look.diagrams * fit
    scale = readable_scale(context, height / draw_part(context, puzzles[0].board).height)
    panels = Panels(context, narrator, scene.tag, scale, room, PADDING * context.em * fit**2)
    blocks: list[Block] = []
    if element.answers:
        panels.padding /= 2
        panels.leading = leading_at(fit)
        for heading, puzzle in headed:
            art = _answer_picture(panels, puzzle)
            passage = panels.passage(
                _with_dot(context, heading, puzzle.idea), puzzle.answer, art, width, art_first=True
            )
            blocks += panels.ruled(passage, width)
    elif panels.columns(width)[0] > 1:
        blocks = panels.grid(headed, width, lambda subject, each: puzzle_panel(panels, *subject, each))
    else:
        for heading, puzzle in headed:
            art = _position(panels, puzzle, width)
            blocks += panels.ruled(panels.over(heading, [puzzle.task], art, width), width)
    return [ColumnSet(blocks, element.location)]


def _position(panels: Panels, puzzle: ToldPuzzle, width: float) -> Drawing:
    """The board and both hands."""
    context = panels.context
    board = draw_part(context, puzzle.board)
    art = row([board, panels.hands(puzzle.hands)], GAP, context.rtl)
    art = art.scaled(min(panels.scale, (width - 2 * FRAME) / art.width))
    return replace(art, items=[panels.figure((*puzzle.hands, puzzle.board), art.items)])


def puzzle_panel(panels: Panels, heading: Rich, puzzle: ToldPuzzle, width: float) -> Drawing:
    rtl = panels.context.rtl
    art = _position(panels, puzzle, width)
    placed = Drawing(width, art.height, [art.from_start(FRAME, 0, width, rtl)])
    return column([panels.words(heading, [puzzle.task], width), placed], GAP, rtl)


def _answer_picture(panels: Panels, puzzle: ToldPuzzle) -> Drawing:
    """The key move over its caption, then the board at the end. With no caption, only that board."""
    context = panels.context

    def pictured(board: TileBoard | CardBoard) -> Drawing:
        drawn = panels.draw(board).scaled(panels.scale)
        return replace(drawn, items=[panels.figure([board], drawn.items)])

    caption = context.words.say("puzzle.key_move")
    if not (caption and puzzle.key_board and puzzle.key_card):
        return pictured(puzzle.solved)
    key = pictured(puzzle.key_board)
    caption = _with_dot(context, caption, panels.narrator.card(puzzle.key_card).bare)
    paragraph = context.paragraph(caption, context.style("caption"))
    words = tagged(paragraph.set(0, 0, key.width, "center"), Tag("P", panels.tag))
    pictures = row([key, arrow(context), pictured(puzzle.solved)], MM, context.rtl)
    return column([pictures, Drawing(key.width, paragraph.height(key.width), [words])], 1, context.rtl)


def _with_dot(context: Context, first: Rich, second: Rich) -> Rich:
    """Arabic and Persian get a dash, since their zero is a dot."""
    is_arabic = scripts.of_language(context.words.lang) == "Arab"
    return (*first, Run(" – " if is_arabic else " · "), *second) if second else first
