"""The `line`, `ellipse` and `outline` elements, and the shape of a `box`."""

from pnp.compose.context import Context, Scene
from pnp.drawing.palette import MAX_OUTLINE, is_pale
from pnp.layout.geometry import ellipse, outline, segment
from pnp.pages import WHITE, Box, Item, Shape, VectorPath
from pnp.sources import elements as kinds
from pnp.sources.colors import contrast
from pnp.sources.theme import Paint

MIN_LINE_CONTRAST = 3
THIN = 2  # points


def painted(context: Context, element: kinds.Stroked, path: VectorPath, box: Box, scene: Scene) -> Shape:
    palette = context.palette
    side = min(box.width, box.height) or max(box.width, box.height)
    paint = context.paint(element.fill, scene) if isinstance(element, kinds.Ellipse) else "none"
    stroke = palette.color(context.paint(element.stroke, scene))
    line = element.thickness.of(side, context.em)
    bleeds = isinstance(element, kinds.Outline) and element.bleed
    if _is_lost(context, element, scene) and not bleeds:
        stroke = palette.readable("ink")
    if _needs_deeper_accent(context, element, line, scene):
        stroke = palette.readable("accent", scene.ground)
    if palette.outline:
        # What stood out as a fill, or as white on a fill, is drawn in ink instead.
        if stroke == WHITE or (not stroke and paint not in ("none", "paper", "tint") and not bleeds):
            stroke = palette.color("ink")
        line = min(line, MAX_OUTLINE)
    return Shape(path, palette.fill(paint), stroke if line else None, line, element.dash.of(side, context.em))


def _is_lost(context: Context, element: kinds.Stroked, scene: Scene) -> bool:
    """Whether a player's colour is so pale that this would not show without a line of ink."""
    paint = element.stroke
    if paint == "none" and isinstance(element, kinds.Ellipse):
        paint = element.fill
    if paint == "paper" and element.stroke == "paper" and scene.player:  # such as a plain tile's border
        return is_pale(scene.ground or WHITE) and _is_pale_player(context, scene.player.lower())
    return _is_pale_player(context, context.paint(paint, scene))


def _needs_deeper_accent(context: Context, element: kinds.Stroked, line: float, scene: Scene) -> bool:
    """An underline has to be read like text; and a board in a pale accent needs edges."""
    accent = context.palette.color("accent") or WHITE
    if isinstance(element, kinds.Line):
        return element.stroke == "accent" and contrast(accent, scene.ground or WHITE) < MIN_LINE_CONTRAST
    is_unedged = isinstance(element, kinds.Ellipse) and (element.fill, element.stroke) == ("accent", "none")
    return is_pale(accent) and (is_unedged or (element.stroke == "accent" and line < THIN))


def _is_pale_player(context: Context, paint: Paint) -> bool:
    return paint in ("x", "o") and is_pale(context.palette.color(paint) or WHITE)


def draw_line(context: Context, element: kinds.Line, box: Box, scene: Scene) -> list[Item]:
    x, y = box.centre
    path = segment(box.x, y, box.right, y) if box.width >= box.height else segment(x, box.y, x, box.bottom)
    return [painted(context, element, path, box, scene)]


def draw_ellipse(context: Context, element: kinds.Ellipse, box: Box, scene: Scene) -> list[Item]:
    return [painted(context, element, ellipse(box), box, scene)]


def draw_outline(context: Context, element: kinds.Outline, box: Box, scene: Scene) -> list[Item]:
    area = box.inset(-scene.bleed) if element.bleed else box
    radius = element.radius.of(min(box.width, box.height), context.em)
    return [
        painted(
            context,
            element,
            outline(area, scene.cases["shape"] == "round", radius),
            box,
            scene,
        )
    ]
