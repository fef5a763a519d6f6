"""What the tiles' template puts over the art: a frame, and a badge with the player's mark."""

from msgspec import Struct

from pnp.compose.context import Context, Scene
from pnp.compose.placing import locate
from pnp.drawing.palette import MAX_OUTLINE
from pnp.layout.geometry import around
from pnp.pages import Box
from pnp.sources import elements as kinds
from pnp.sources.conditions import holds


class Cover(Struct, frozen=True):
    art: kinds.Art
    box: Box  # the art's
    window: Box  # inside the frame
    badge: kinds.Panel | None
    badge_box: Box | None


def tile_cover(context: Context, scene: Scene) -> Cover | None:
    """None if the template has no art of its own, or the scene is not a tile's."""
    part = context.plan.tiles or next((part for part in context.plan.parts if part.name == "tiles"), None)
    if part is None or part.template.piece is None or "art" not in scene.cases:
        return None
    piece, size = part.template.piece, context.settings.tiles.size
    tile = Box(0, 0, piece.width or size, piece.height or size)
    shown = [element for element in part.template.front if holds(element.when, scene.cases)]
    art = next((element for element in shown if isinstance(element, kinds.Art)), None)
    if art is None or art.turn:
        return None
    above = shown[shown.index(art) + 1 :]
    window = box = locate(art, tile, context.em, scene)
    for frame in above:
        if isinstance(frame, kinds.Outline) and frame.stroke != "none":
            inside = _inside(context, frame, locate(frame, tile, context.em, scene))
            window = inside if _is_within(inside, window) else window
    badge = next(
        (element for element in above if isinstance(element, kinds.Panel) and _has_mark(element)), None
    )
    return Cover(art, box, window, badge, locate(badge, tile, context.em, scene) if badge else None)


def _inside(context: Context, frame: kinds.Outline, box: Box) -> Box:
    line = frame.thickness.of(min(box.width, box.height), context.em)
    return box.inset((min(line, MAX_OUTLINE) if context.palette.outline else line) / 2)


def _is_within(inner: Box, outer: Box) -> bool:
    """And large enough to be a frame, not an ornament."""
    middle = around(*outer.centre, outer.width / 2, outer.height / 2)
    return _holds(outer, inner) and _holds(inner, middle)


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer.x <= inner.x
        and outer.y <= inner.y
        and inner.right <= outer.right
        and inner.bottom <= outer.bottom
    )


def _has_mark(panel: kinds.Panel) -> bool:
    return any(isinstance(item, kinds.Mark) for item in panel.items)
