"""The two kinds of board, drawn small, with their signs. A board is never mirrored."""

from pnp.drawing.arrange import Drawing
from pnp.drawing.context import DrawingContext
from pnp.drawing.playing_cards import TALL, small_card
from pnp.drawing.text import centred_text
from pnp.drawing.tiles import COPY_ON_SPACE, small_tile
from pnp.layout.geometry import around, ellipse, fitted, grid_cell, moved, parse_path, rectangle, segment
from pnp.pages import MM, WHITE, Box, Group, Item, Shape
from pnp.rulebook.pictures import Board, CardBoard, TileBoard
from pnp.sources.colors import mixed

# A space, its number in one corner, and its tile towards the other.
SPACE, TILE, TILE_INSET = 8.8 * MM, 5.6 * MM, 2.5 * MM
NUMBER_SIZE, NUMBER_CENTRE = 7.2, (1.35 * MM, 1.8 * MM)
# A square has room for a covered card to show this share of its width.
BOARD_CARD, PEEK, CARD_PADDING = 7.2 * MM, 0.52, 0.7 * MM
SIGN, SIGN_INSET = 3.4 * MM, 0.35 * MM
LINE_TINT = 0.4  # of the trim's colour
RING = 1.8  # points
MIN_TYPE = 7.05  # points

_TICK = "M 25 50 L 44 70 L 75 31"
_SLASH = "M 15 85 L 85 15"


def readable_size(context: DrawingContext, size: float, scale: float) -> float:
    """The size of type in a diagram, raised so that it can still be read once that is drawn at `scale`."""
    return round(max(size, MIN_TYPE / scale, context.theme.text.smallest / context.theme.look.diagrams), 1)


def _grid(context: DrawingContext, box: Box) -> list[Item]:
    cell, ink = grid_cell(box, 4), context.palette.readable("accent")
    lines = [segment(x, box.y, x, box.bottom) for x in (cell.x, cell.right)]
    lines += [segment(box.x, y, box.right, y) for y in (cell.y, cell.bottom)]
    return [Shape(rectangle(box, 2), WHITE, ink, 0.7), Shape(sum(lines, ()), stroke=ink, line=0.4)]


def _line_under(context: DrawingContext, board: Board, box: Box) -> list[Item]:
    """A pale ground, on which numbers stay readable, for the three places that make a line."""
    trim = context.palette.color("trim")
    if not (board.line and trim) or context.palette.outline:
        return []
    cells = (grid_cell(box, board.numbering.index(space)).inset(0.3) for space in board.line)
    return [Shape(rectangle(cell), mixed(WHITE, trim, LINE_TINT)) for cell in cells]


def _ring(context: DrawingContext, box: Box) -> Shape:
    """Round a tile or a card of a line, so that the line shows without colour too."""
    return Shape(rectangle(box, 2), stroke=context.palette.color("trim"), line=RING)


def _signs(
    context: DrawingContext, board: Board, space: int, cell: Box, empty_centre: tuple[float, float]
) -> list[Item]:
    """A frame on what changed, a tick on what may be taken, and a no-entry sign on what may not."""
    palette, items = context.palette, list[Item]()
    if space == board.changed:
        items.append(Shape(rectangle(cell, 1), stroke=palette.color("ink"), line=1.6))
    box = around(*empty_centre, SIGN)
    if board.owners[space - 1]:
        box = Box(cell.right - SIGN - SIGN_INSET, cell.y + SIGN_INSET, SIGN, SIGN)
    if space in board.barred:
        items.append(Shape(ellipse(box) + fitted(parse_path(_SLASH), box), WHITE, palette.color("ink"), 0.9))
    elif space in board.offered:
        ink = palette.readable("paper", palette.fill("accent"))
        items.append(palette.solid(ellipse(box), "accent", 0.5))
        items.append(Shape(fitted(parse_path(_TICK), box), stroke=ink, line=1.1, round=True))
    return items


def tile_board(context: DrawingContext, board: TileBoard, scale: float = 1) -> Drawing:
    """`scale` is the one at which the caller will draw it."""
    size = readable_size(context, NUMBER_SIZE, scale)
    box = Box(0, 0, 3 * SPACE, 3 * SPACE)

    def numbers() -> Group:
        style = context.style("index", "ink", size=size)
        across, down = NUMBER_CENTRE
        cells = [(grid_cell(box, position), space) for position, space in enumerate(board.numbering)]
        texts = (
            centred_text(context, str(space), style, cell.x + across, cell.y + down) for cell, space in cells
        )
        return Group(tuple(item for text in texts for item in text), reused=True)

    items = _grid(context, box) + _line_under(context, board, box)
    items.append(context.cached(("numbers", board.numbering, size), numbers))
    signs: list[Item] = []
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        spot = Box(cell.x + TILE_INSET, cell.y + TILE_INSET, TILE, TILE)
        if board.line and space in board.line:
            items.append(_ring(context, spot.inset(-RING / 4)))
        if owner := board.owners[space - 1]:
            items.append(small_tile(context, owner, spot, COPY_ON_SPACE[position]))
        signs += _signs(context, board, space, cell, spot.centre)
    return Drawing(box.width, box.height, items + signs)


def card_board(context: DrawingContext, board: CardBoard, card_width: float = BOARD_CARD) -> Drawing:
    """A covered card shows its corner beside the one on top."""
    peek = card_width * PEEK
    box = Box(0, 0, 3 * (card_width + peek + 2 * CARD_PADDING), 3 * (card_width * TALL + 2 * CARD_PADDING))
    items, signs = _grid(context, box) + _line_under(context, board, box), list[Item]()
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        x, y = cell.x + CARD_PADDING, cell.y + CARD_PADDING
        top, under = board.tops[space - 1], board.covered.get(space)
        if under:
            items.append(moved([small_card(context, under, card_width, fanned=True)], x, y))
        if top:
            items.append(moved([small_card(context, top, card_width)], x + (peek if under else peek / 2), y))
        if board.line and space in board.line:
            signs.append(_ring(context, cell.inset(1)))
        signs += _signs(context, board, space, cell, cell.centre)
    return Drawing(box.width, box.height, items + signs)
