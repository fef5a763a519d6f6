"""The `tiles` element: all of both players' tiles on one piece, to be cut from it."""

from pnp.compose.context import Context, Scene
from pnp.compose.placing import locate
from pnp.engine.board import PLAYERS, Player
from pnp.errors import Kind
from pnp.i18n.markup import plain
from pnp.layout.geometry import around, moved, outline, segment
from pnp.layout.grid import MARK_GAP, MIN_MARK
from pnp.layout.sheets import CUT_LINE, HAIRLINE
from pnp.pages import BLACK, Box, Group, Item, Shape, Tag, VectorPath, tagged
from pnp.sources.conditions import holds
from pnp.sources.elements import Element, TileSet


def _block(context: Context, box: Box) -> Box:
    """A row for each player, as large as leaves room for the cut marks."""
    room, count = box.inset(MIN_MARK + MARK_GAP), context.plan.tile_count
    side = min(room.width / count, room.height / len(PLAYERS))
    return around(*box.centre, side * count, side * len(PLAYERS))


def _cells(context: Context, box: Box) -> list[tuple[Player, int, Box]]:
    block = _block(context, box)
    side = block.height / len(PLAYERS)
    return [
        (player, copy, Box(block.x + copy * side, block.y + row * side, side, side))
        for row, player in enumerate(PLAYERS)
        for copy in range(context.plan.tile_count)
    ]


def _outline(context: Context, box: Box) -> VectorPath:
    return outline(box, context.settings.tiles.shape == "round")


def _face(context: Context, player: Player, copy: int) -> Group:
    """A diagram's tile has round corners, but scissors cut straight."""
    size = context.tile_size
    face, edge = context.tile_face(player, copy), _outline(context, Box(0, 0, size, size))
    return context.cached(
        ("cut out", face), lambda: Group(face.items, clip=edge, reused=True, tile=face.tile)
    )


def draw_tile_set(context: Context, element: TileSet, box: Box, scene: Scene) -> list[Item]:
    if _block(context, box).height <= 0:
        raise element.location.error(
            "there is no room for the tiles.", "Make this larger.", Kind.DOES_NOT_FIT
        )
    cells, size = _cells(context, box), context.tile_size
    faces = [
        moved([_face(context, player, copy)], cell.x, cell.y, cell.width / size)
        for player, copy, cell in cells
    ]
    outlines = tuple(step for *_, cell in cells for step in _outline(context, cell))
    names = context.words.listed([plain(context.narrator.name(player).bare) for player in PLAYERS])
    tag = Tag("Figure", scene.tag, f"{context.words.text('part.tiles')}: {names}") if scene.spoken else None
    return [
        tagged(faces, tag),
        Shape(outlines, stroke=CUT_LINE, line=HAIRLINE, scissors=True),
        Shape(
            _marks(_block(context, box), context.plan.tile_count), stroke=BLACK, line=HAIRLINE, scissors=True
        ),
    ]


def _marks(block: Box, count: int) -> VectorPath:
    side, near, far = block.width / count, block.inset(-MARK_GAP), block.inset(-MARK_GAP - MIN_MARK)
    marks = []
    for x in (block.x + at * side for at in range(count + 1)):
        marks += [segment(x, far.y, x, near.y), segment(x, near.bottom, x, far.bottom)]
    for y in (block.y + at * side for at in range(len(PLAYERS) + 1)):
        marks += [segment(far.x, y, near.x, y), segment(near.right, y, far.right, y)]
    return tuple(step for mark in marks for step in mark)


def tile_cuts(context: Context, front: tuple[Element, ...], box: Box, scene: Scene) -> tuple[VectorPath, ...]:
    """Where a cutting machine cuts the tiles that lie straight on a piece."""
    return tuple(
        _outline(context, cell)
        for element in front
        if isinstance(element, TileSet) and not element.turn % 180 and holds(element.when, scene.cases)
        for *_, cell in _cells(context, locate(element, box, context.em, scene))
    )
