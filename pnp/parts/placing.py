"""Placing a template's elements in their box. Each kind registers how it is drawn with `draw`."""

from collections.abc import Sequence
from functools import singledispatch

from msgspec.structs import replace

from pnp.layout.geometry import mirrored, turning
from pnp.pages import WHITE, Box, Group, Item
from pnp.parts.press import Press, Scene
from pnp.project import elements as kinds
from pnp.project.conditions import holds
from pnp.project.elements import Element
from pnp.project.values import Measure, in_mm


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
            raise element.place.error(f'give two of {", ".join(three)}, not all three. Set one to "auto".')
    x, width = span(element.start, element.end, element.width, within.width, em)
    y, height = span(element.top, element.bottom, element.height, within.height, em)
    reach = scene.bleed + 0.05
    thin = min(width, height) < (0 if isinstance(element, kinds.Rule) else 0.1)
    if thin or min(x, y) < -reach or x + width > within.width + reach or y + height > within.height + reach:
        raise element.place.error(
            f"this does not fit in the {in_mm(within.width)} by {in_mm(within.height)} that there is for it."
            " Move it, change its size, or use larger paper or smaller margins."
        )
    return mirrored(Box(within.x + x, within.y + y, width, height), within, scene.rtl)


def draw_all(press: Press, elements: Sequence[Element], within: Box, scene: Scene) -> list[Item]:
    items: list[Item] = []
    for at, element in enumerate(elements):
        if holds(element.when, scene.cases):
            box = locate(element, within, press.em, scene)
            items += draw_turned(press, element, box, scene_over(press, elements[:at], within, scene, box))
    return items


def scene_over(press: Press, under: Sequence[Element], within: Box, scene: Scene, box: Box) -> Scene:
    """Knows what colour lies under the middle of `box`, so that text there can be made readable."""
    x, y = box.centre
    for element in reversed(under):
        if isinstance(element, kinds.Ellipse) and element.fill != "none" and holds(element.when, scene.cases):
            area = locate(element, within, press.em, scene)
            if area.x <= x <= area.right and area.y <= y <= area.bottom:
                return scene_on(press, element, scene)
    return scene


def scene_on(press: Press, element: kinds.Ellipse, scene: Scene) -> Scene:
    fill = press.palette.fill(press.paint(element.fill, scene))
    return (
        replace(scene, ground=None if element.fill in ("paper", "tint") or fill == WHITE else fill)
        if fill
        else scene
    )


def draw_turned(press: Press, element: Element, box: Box, scene: Scene) -> list[Item]:
    if not element.turn:
        return draw(element, press, box, scene)
    width, height = (box.height, box.width) if element.turn % 180 else (box.width, box.height)
    return [Group(tuple(draw(element, press, Box(0, 0, width, height), scene)), turning(box, element.turn))]


@singledispatch
def draw(element: Element, press: Press, box: Box, scene: Scene) -> list[Item]:
    raise element.place.error("this runs over pages, so it belongs under [flow]. Move it there.")
