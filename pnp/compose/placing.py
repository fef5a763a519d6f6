"""Where an element lies in its box, and what lies under it."""

from collections.abc import Sequence
from math import cos, radians, sin
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pnp.art.crop import shares_of
from pnp.compose.context import Context, Scene
from pnp.compose.pictures import backdrop_of, background_color, fitted_backdrop, fitted_image
from pnp.errors import Kind, Location
from pnp.layout.geometry import around, mirrored
from pnp.pages import WHITE, Box
from pnp.sources import elements as kinds
from pnp.sources.conditions import holds
from pnp.sources.elements import Element
from pnp.sources.values import Measure, in_mm

# Two cases of a scene that only the code asks about.
ON_PICTURE, MOVED = "on a picture", "moved"
# Shares of a box that a picture covers: for text there to keep its chosen colour, and to be its ground.
MIN_ON_PICTURE, MIN_GROUND = 0.05, 0.5


class Moved(Struct, frozen=True):
    """An element that has gone round the middle of its piece, to keep off a picture's subject."""

    element: Location
    degrees: int


def span(
    start: Measure | None, end: Measure | None, size: Measure | None, whole: float, em: float
) -> tuple[float, float]:
    """With a size alone, it is centred; with no size, it fills what the offsets leave."""
    before = None if start is None else start.of(whole, em)
    after = None if end is None else end.of(whole, em)
    if size is None:
        return before or 0, whole - (before or 0) - (after or 0)
    length = size.of(whole, em)
    if before is None:
        before = (whole - length) / 2 if after is None else whole - after - length
    return before, length


def locate(element: Element, within: Box, em: float, scene: Scene) -> Box:
    across, down = (element.start, element.end, element.width), (element.top, element.bottom, element.height)
    if None not in across or None not in down:
        three = "top, bottom, height" if None in across else "start, end, width"
        raise element.location.error(f"give two of {three}, not all three.", 'Set one to "auto".')
    x, width = span(*across, within.width, em)
    y, height = span(*down, within.height, em)
    reach = scene.bleed + 0.05
    thin = min(width, height) < (0 if isinstance(element, kinds.Line) else 0.1)
    if thin or min(x, y) < -reach or x + width > within.width + reach or y + height > within.height + reach:
        raise element.location.error(
            f"this does not fit in the {in_mm(within.width)} by {in_mm(within.height)} that there is for it.",
            "Move it, change its size, or use larger paper or smaller margins.",
            Kind.DOES_NOT_FIT,
        )
    box = mirrored(Box(within.x + x, within.y + y, width, height), within, scene.rtl)
    moved = scene.cases.get(MOVED)
    if isinstance(moved, Moved) and moved.element == element.location:
        return turned_about(box, within, moved.degrees)
    return box


def turned_about(box: Box, within: Box, degrees: int) -> Box:
    """The box, still upright, after going clockwise round the middle of `within`."""
    (x, y), (middle_x, middle_y) = box.centre, within.centre
    right, down, c, s = x - middle_x, y - middle_y, cos(radians(degrees)), sin(radians(degrees))
    return around(middle_x + right * c - down * s, middle_y + right * s + down * c, box.width, box.height)


def covered(box: Box, by: Box) -> float:
    """The share of `box` that the other covers."""
    across = min(box.right, by.right) - max(box.x, by.x)
    down = min(box.bottom, by.bottom) - max(box.y, by.y)
    return across * down / (box.width * box.height) if across > 0 and down > 0 else 0


def scene_over(context: Context, under: Sequence[Element], within: Box, scene: Scene, box: Box) -> Scene:
    """Knows what lies under `box`, so that text there can be made readable."""
    x, y = box.centre
    for at in reversed(range(len(under))):
        element = under[at]
        is_filled = isinstance(element, kinds.Ellipse) and element.fill != "none"
        if not (is_filled or _has_picture(element, scene)) or not holds(element.when, scene.cases):
            continue
        area = locate(element, within, context.em, scene)
        if isinstance(element, kinds.Ellipse):
            if area.x <= x <= area.right and area.y <= y <= area.bottom:
                scene = scene_on(context, element, scene)
                if isinstance(element, kinds.Panel) and _has_picture(element, scene):
                    return scene_over(context, element.items, area, scene, box)
                return scene
        elif covered(box, area) >= MIN_ON_PICTURE:
            plain = [element for element in under[:at] if not _has_picture(element, scene)]
            return _scene_on_picture(
                context, element, area, scene_over(context, plain, within, scene, box), box
            )
    return scene


def _has_picture(element: Element, scene: Scene) -> bool:
    if isinstance(element, kinds.Panel):
        return any(_has_picture(item, scene) for item in element.items)
    if isinstance(element, kinds.Art):
        return bool(scene.cases.get("art", True))
    if isinstance(element, kinds.Backdrop):
        return scene.cases[f"{element.of}_art"] == "picture"
    return isinstance(element, kinds.Image)


def _scene_on_picture(context: Context, element: Element, area: Box, scene: Scene, box: Box) -> Scene:
    from pnp.art.tones import average_color

    is_ground = not element.turn and covered(box, area) >= MIN_GROUND
    ground, fitted = scene.ground, None
    if isinstance(element, kinds.Backdrop):
        if context.palette.outline:  # it is faint
            return scene
        if is_ground and isinstance(path := backdrop_of(context, element).art, Path):
            fitted = fitted_backdrop(context, element, path, area)
    elif isinstance(element, kinds.Image) and is_ground:
        fitted = fitted_image(context, element, area, scene)
        ground = background_color(context, element.background, scene) or ground
    if fitted and covered(box, fitted.picture.box) >= MIN_GROUND:
        ground = average_color(fitted.preview, shares_of(box, fitted.picture.box), ground or WHITE) or ground
    return replace(scene, ground=ground).knowing({ON_PICTURE: True})


def scene_on(context: Context, element: kinds.Ellipse, scene: Scene) -> Scene:
    fill = context.palette.fill(context.paint(element.fill, scene))
    if not fill:
        return scene
    if scene.cases.get(ON_PICTURE):
        scene = scene.knowing({ON_PICTURE: False})
    is_usual = fill == WHITE or (element.fill == "tint" and context.palette.has_pale_tint)
    return replace(scene, ground=None if is_usual else fill)
