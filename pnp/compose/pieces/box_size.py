"""How large a box must be inside to hold a kit's tiles, markers and cards."""

from collections import Counter
from math import ceil

from pnp.compose.context import Context
from pnp.compose.pieces.sheets import format_of
from pnp.compose.tiles.sets import tile_cuts
from pnp.drawing.tracks import MARKER_HEIGHT, MARKER_WIDTH, MARKERS
from pnp.engine.board import PLAYERS
from pnp.pages import MM, Box, VectorPath
from pnp.project.cards import SIZES
from pnp.sources.boxes import BoxSpec
from pnp.sources.parts import Part
from pnp.text.ink import path_bounds

MAX_TWO_PILES = 120 * MM  # each player's tiles get a pile of their own while the two are no wider
PLAY = 1 * MM  # round each pile

Size = tuple[float, float]  # a piece's longer side, then its shorter one


def inside_measures(context: Context, spec: BoxSpec) -> dict[str, float]:
    """The floor takes the largest piece. Each size of piece is one layer, in as many piles as fit."""
    pieces = _printed(context) or _usual(context)
    length = max(max(_room_wanted(size) for size in pieces) + spec.spare, spec.least_length)
    width = max(max(short for _, short in pieces) + spec.spare, spec.least_width)
    # A player's own pieces may be reference cards, which go in, or mats, which do not.
    for size, count in _players_pieces(context).items():
        if _piles(size, length, width):
            pieces[size] += count
    thick = sum(ceil(count / max(1, _piles(size, length, width))) for size, count in pieces.items())
    depth = max(thick * spec.thickness + spec.headroom, spec.least_depth)
    return {"inside_length": length, "inside_width": width, "inside_depth": depth}


def _size(width: float, height: float) -> Size:
    return round(max(width, height), 3), round(min(width, height), 3)


def _room_wanted(size: Size) -> float:
    long, short = size
    return 2 * long if long == short and 2 * long <= MAX_TWO_PILES else long


def _piles(size: Size, length: float, width: float) -> int:
    long, short = size[0] + PLAY, size[1] + PLAY
    return int(max((length // long) * (width // short), (length // short) * (width // long)))


def _printed(context: Context) -> Counter[Size]:
    """Returns how many tiles, markers and cards of each size one set has."""
    pieces = Counter[Size]()
    for part in context.plan.parts:
        piece = part.template.piece
        if piece is None or piece.each == "box":
            continue
        shape = format_of(context, piece)
        size = _size(shape.width, shape.height)
        if piece.each == "tile":
            pieces[size] += len(PLAYERS) * context.plan.tile_count * piece.count
        elif piece.each == "card" and part.game:
            pieces[size] += len(context.plan.books[part.game].deck) * piece.count
        else:
            pieces.update(_tiles_on(context, part, Box(0, 0, shape.width, shape.height)))
        if piece.markers:
            pieces[_size(MARKER_WIDTH, MARKER_HEIGHT)] += len(MARKERS) * piece.count
    return pieces


def _tiles_on(context: Context, part: Part, whole: Box) -> list[Size]:
    """Returns the sizes of the tiles that are cut from a sheet such as the pocket game."""
    assert part.template.piece
    cuts: list[VectorPath] = []
    for design in range(1, part.template.piece.designs + 1):
        scene = context.scene(part.game).knowing({"design": design})
        cuts += tile_cuts(context, part.template.front, whole, scene)
    return [_size(box.width, box.height) for cut in cuts if (box := path_bounds(cut))]


def _usual(context: Context) -> Counter[Size]:
    """For a box that is printed without its contents: the tiles, or else the cards that players bring."""
    settings = context.settings
    books = [context.plan.books[game] for game in dict.fromkeys(settings.games)]
    if tiles := max(book.tiles for book in books):
        tile = _size(settings.tiles.size, settings.tiles.size)
        return Counter({tile: len(PLAYERS) * tiles, _size(MARKER_WIDTH, MARKER_HEIGHT): len(MARKERS)})
    card = _size(*(settings.cards.size or SIZES["poker"]))
    return Counter({card: sum(len(book.deck) for book in books)})


def _players_pieces(context: Context) -> Counter[Size]:
    pieces = Counter[Size]()
    for part in context.plan.parts:
        piece = part.template.piece
        if piece and piece.each == "player" and piece.width and piece.height:
            pieces[_size(piece.width, piece.height)] += len(PLAYERS) * piece.count
    return pieces
