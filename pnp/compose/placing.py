"""Where an element lies in its box, and what lies under it."""

from collections.abc import Sequence

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.layout.geometry import mirrored
from pnp.pages import WHITE, Box
from pnp.sources import elements as kinds
from pnp.sources.conditions import holds
from pnp.sources.elements import Element
from pnp.sources.values import Measure, in_mm


def span(
    start: Measure | None, end: Measure | None, size: Measure | None, whole: float, em: float
) -> tuple[float, float]:
    """With a size alone, it is centred; with no size, it fills what the offsets leave."""
    before, after = (None if offset is None else offset.of(whole, em) for offset in (start, end))
    if size is None:
        return before or 0, whole - (before or 0) - (after or 0)
    length = size.of(whole, em)
    if before is None:
        before = (whole - length) / 2 if after is None else whole - after - length
    return before, length


def locate(element: Element, within: Box, em: float, scene: Scene) -> Box:
    for three in (("start", "end", "width"), ("top", "bottom", "height")):
        if all(getattr(element, key) is not None for key in three):
            raise element.location.error(
                f"give two of {', '.join(three)}, not all three.", 'Set one to "auto".'
            )
    x, width = span(element.start, element.end, element.width, within.width, em)
    y, height = span(element.top, element.bottom, element.height, within.height, em)
    reach = scene.bleed + 0.05
    thin = min(width, height) < (0 if isinstance(element, kinds.Line) else 0.1)
    if thin or min(x, y) < -reach or x + width > within.width + reach or y + height > within.height + reach:
        raise element.location.error(
            f"this does not fit in the {in_mm(within.width)} by {in_mm(within.height)} that there is for it.",
            "Move it, change its size, or use larger paper or smaller margins.",
        )
    return mirrored(Box(within.x + x, within.y + y, width, height), within, scene.rtl)


def scene_over(context: Context, under: Sequence[Element], within: Box, scene: Scene, box: Box) -> Scene:
    """Knows what colour lies under the middle of `box`, so that text there can be made readable."""
    x, y = box.centre
    for element in reversed(under):
        if isinstance(element, kinds.Ellipse) and element.fill != "none" and holds(element.when, scene.cases):
            area = locate(element, within, context.em, scene)
            if area.x <= x <= area.right and area.y <= y <= area.bottom:
                return scene_on(context, element, scene)
    return scene


def scene_on(context: Context, element: kinds.Ellipse, scene: Scene) -> Scene:
    fill = context.palette.fill(context.paint(element.fill, scene))
    return (
        replace(scene, ground=None if element.fill in ("paper", "tint") or fill == WHITE else fill)
        if fill
        else scene
    )
