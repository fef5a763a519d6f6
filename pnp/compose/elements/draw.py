"""Drawing a template's elements. The two kinds that hold others are here; the rest have their own modules."""

from collections.abc import Callable, Sequence
from math import floor
from typing import Any

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements import artwork, shapes
from pnp.compose.elements.dedication import dedication_in_box
from pnp.compose.elements.labels import draw_label
from pnp.compose.elements.markdown import markdown_in_box
from pnp.compose.elements.tracks import draw_track
from pnp.compose.pictures import SPACE
from pnp.compose.placing import locate, scene_on, scene_over
from pnp.engine.board import CENTRE
from pnp.i18n.filling import Printed
from pnp.layout.geometry import grid_cell, moved, rectangle, turning
from pnp.lazy import when_called
from pnp.pages import MM, Box, Group, Item
from pnp.sources import elements as kinds
from pnp.sources.card_picture import CardPicture
from pnp.sources.conditions import holds
from pnp.sources.elements import Element
from pnp.sources.values import in_mm

MIN_RIM, MAX_RIM = 6 * MM, 13 * MM  # round a tile, for the space's number


def draw_all(context: Context, elements: Sequence[Element], within: Box, scene: Scene) -> list[Item]:
    return [item for at in range(len(elements)) for item in draw_one(context, elements, at, within, scene)]


def draw_one(context: Context, elements: Sequence[Element], at: int, within: Box, scene: Scene) -> list[Item]:
    """One of `elements`, knowing what the earlier ones put under it."""
    element = elements[at]
    if not holds(element.when, scene.cases):
        return []
    box = locate(element, within, context.em, scene)
    return draw_turned(context, element, box, scene_over(context, elements[:at], within, scene, box))


def draw_turned(context: Context, element: Element, box: Box, scene: Scene) -> list[Item]:
    if not element.turn:
        return _draw(context, element, box, scene)
    scene = replace(scene, cut=None)
    width, height = (box.height, box.width) if element.turn % 180 else (box.width, box.height)
    return [
        Group(tuple(_draw(context, element, Box(0, 0, width, height), scene)), turning(box, element.turn))
    ]


def _draw(context: Context, element: Element, box: Box, scene: Scene) -> list[Item]:
    draw = _DRAWERS.get(type(element))
    if draw is None:
        raise element.location.error("this runs over pages, so it belongs under [flow].", "Move it there.")
    context.budget.add_drawn(1, element.location)
    if isinstance(element, kinds.Label):
        context.budget.add_text(len(element.text.text), element.location)
    return draw(context, element, box, scene)


def _panel(context: Context, panel: kinds.Panel, box: Box, scene: Scene) -> list[Item]:
    radius = (
        panel.radius.of(min(box.width, box.height), context.em) if panel.radius else context.theme.look.radius
    )
    inside = draw_all(context, panel.items, box, scene_on(context, panel, scene))
    return [shapes.painted(context, panel, rectangle(box, radius), box, scene), *inside]


def _spaces(context: Context, element: kinds.Spaces, box: Box, scene: Scene) -> list[Item]:
    side, tile = min(box.width, box.height) / 3, element.tile or context.settings.tiles.size
    rim = min((side - tile) / 2, MAX_RIM)
    if element.corners and rim < MIN_RIM - 0.01:
        given = element.location.child("tile") if element.tile else context.settings.source("tiles.size")
        raise given.error(
            f"a {in_mm(tile)} tile would hide the number of its {in_mm(side)} space.",
            f'Use "{floor((side - 2 * MIN_RIM) / MM + 0.01)}mm" or less, or enlarge the board in'
            f" {element.location.source}.",
        )
    items: list[Item] = []
    for position, number in enumerate(context.settings.board.numbering):
        cell = grid_cell(box, position)
        cases = {"centre": position == CENTRE, "six_or_nine": number in (6, 9), SPACE: number}
        here = scene.knowing({**cases, "shape": context.settings.tiles.shape}, number=Printed(number))
        items += draw_all(context, element.items, cell, here)
        here = scene_over(context, element.items, cell, here, Box(cell.x, cell.y, rim, rim))
        corner = tuple(draw_all(context, element.corners, Box(0, 0, rim, rim), here))
        items += [Group(corner, turning(cell, degrees)) for degrees in (0, 180)]
    return items


def _pattern(context: Context, element: kinds.Pattern, box: Box, scene: Scene) -> list[Item]:
    """Patterns of one size are stored once."""
    size, paint = Box(0, 0, round(box.width, 3), round(box.height, 3)), context.paint(element.color, scene)

    def make() -> Group:
        items = artwork.draw_pattern(context, element, size, scene)
        context.budget.add_drawn(int(size.width * size.height / element.step**2), element.location)
        return Group(tuple(items), reused=True)

    return [moved([context.cached(("pattern", size, element.step, paint), make)], box.x, box.y)]


_DRAWERS: dict[type[Element], Callable[[Context, Any, Box, Scene], list[Item]]] = {
    kinds.Label: draw_label,
    kinds.Line: shapes.draw_line,
    kinds.Ellipse: shapes.draw_ellipse,
    kinds.Outline: shapes.draw_outline,
    kinds.Panel: _panel,
    kinds.Spaces: _spaces,
    kinds.Table: when_called(f"{__package__}.tables", "draw_table"),
    kinds.Markdown: markdown_in_box,
    kinds.Image: artwork.draw_image,
    CardPicture: when_called(f"{__package__}.card_pictures", "draw_card_picture"),
    kinds.Mark: artwork.draw_mark,
    kinds.Tile: artwork.draw_tile,
    kinds.TileSet: when_called("pnp.compose.tiles.sets", "draw_tile_set"),
    kinds.Art: artwork.draw_art,
    kinds.Backdrop: when_called(f"{__package__}.own_art", "draw_backdrop"),
    kinds.Portrait: when_called(f"{__package__}.own_art", "draw_portrait"),
    kinds.Emblem: artwork.draw_emblem,
    kinds.Suit: artwork.draw_suit,
    kinds.Pips: artwork.draw_pips,
    kinds.Pattern: _pattern,
    kinds.Track: draw_track,
    kinds.Showcase: when_called(f"{__package__}.showcase", "draw_showcase"),
    kinds.Dedication: dedication_in_box,
    kinds.Scale: artwork.draw_scale,
    kinds.Ruler: artwork.draw_ruler,
}
