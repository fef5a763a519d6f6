"""The `backdrop` and `portrait` elements, which show the art that pnp.toml names."""

from math import ceil, cos, hypot, pi, sin
from pathlib import Path

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.artwork import whose
from pnp.compose.elements.shapes import painted
from pnp.compose.pictures import SPACE, backdrop_of, fitted_backdrop, stage_of, warn_invisible
from pnp.compose.portraits import portrait
from pnp.compose.tiles.words import Room, tile_words
from pnp.layout.geometry import around, outline, rectangle, split_width
from pnp.pages import WHITE, Box, Color, Group, Item, Shape, VectorPath
from pnp.sources import elements as kinds
from pnp.sources.colors import mixed
from pnp.sources.values import Text
from pnp.text.emoji import asks_for_colour
from pnp.unicode import grapheme_ends

FADE = 0.78  # the opacity of the white over a backdrop, in a theme that saves ink
TYPE_SIZE = 40  # points: words are set at this size, then scaled
MAX_ROW = 5  # emoji
ROOM = 1.06  # of an emoji's place in the row. It keeps a margin within that, which parts it from the next.
RAYS, RAY_STRENGTH = 14, 0.13


def draw_backdrop(context: Context, element: kinds.Backdrop, box: Box, scene: Scene) -> list[Item]:
    art = backdrop_of(context, element).art
    if art is None:
        return []
    edge = rectangle(box, element.radius.of(min(box.width, box.height), context.em))
    if isinstance(art, Path):
        items = _picture(context, element, art, box, scene.ground or WHITE)
    elif signs := _emoji_in(art):
        items = _emoji(context, signs, box, scene)
    else:
        return _words(context, art, box if SPACE in scene.cases else stage_of(box), scene.ground)
    if context.palette.outline:
        items.append(Shape(edge, WHITE, opacity=FADE))
    return [Group(tuple(items), clip=edge)]


def _picture(context: Context, element: kinds.Backdrop, path: Path, box: Box, ground: Color) -> list[Item]:
    from pnp.art.tones import is_invisible

    fitted = fitted_backdrop(context, element, path, box)
    if is_invisible(fitted.preview, ground):
        warn_invisible(context, path, context.settings.source(f"{element.of}.art"), "Choose another picture.")
    return [fitted.picture]


def _words(context: Context, words: Text, box: Box, ground: Color | None = None) -> list[Item]:
    style = context.style("title", on=ground, size=TYPE_SIZE, leading=1.1)
    return tile_words(context, words, style, Room(box, False, None), ground)


def _emoji_in(art: Text) -> list[Text]:
    """Returns each emoji by itself, or none if there are words among them."""
    ends = grapheme_ends(art.text)
    signs = [art.text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    signs = [sign for sign in signs if sign.strip()]
    return [art._replace(text=sign) for sign in signs] if all(map(asks_for_colour, signs)) else []


def _emoji(context: Context, signs: list[Text], box: Box, scene: Scene) -> list[Item]:
    """On a board, they are dealt over the spaces. Elsewhere they stand in rows, in front of rays."""
    number = scene.cases.get(SPACE)
    if isinstance(number, int):
        row, column = divmod(context.settings.board.numbering.index(number), 3)
        # Three emoji would make three stripes, so each row starts one further on.
        step = 4 if len(signs) == 3 else 3
        return _words(context, signs[(row * step + column) % len(signs)], box)
    items = [] if context.palette.outline else [_rays(context, box, scene)]
    stage = stage_of(box)
    rows = ceil(len(signs) / MAX_ROW)
    per_row, height = ceil(len(signs) / rows), stage.height / rows
    for row in range(rows):
        some = signs[row * per_row : (row + 1) * per_row]
        strip = Box(stage.x, stage.y + row * height, stage.width, height)
        for sign, place in zip(some, split_width(strip, [1] * len(some), scene.rtl), strict=True):
            items += _words(context, sign, around(*place.centre, min(place.width * ROOM, height)))
    return items


def _rays(context: Context, box: Box, scene: Scene) -> Item:
    """They spread from the middle of the box's foot."""
    x, y, reach = box.centre[0], box.bottom, hypot(box.width, box.height)
    path: VectorPath = ()
    for ray in range(RAYS):
        start, end = (pi * (2 * ray + side) / (2 * RAYS - 1) for side in (0, 1))
        tips = [("L", x + reach * cos(angle), y - reach * sin(angle)) for angle in (start, end)]
        path += (("M", x, y), *tips, ("Z",))
    ground = scene.ground or context.palette.color("tint") or WHITE
    return Shape(path, mixed(ground, context.palette.color("accent") or ground, RAY_STRENGTH))


def draw_portrait(context: Context, element: kinds.Portrait, box: Box, scene: Scene) -> list[Item]:
    player = whose(element, scene)
    is_round = element.shape == "round"
    box = box.square() if is_round else box
    radius = element.radius.of(min(box.width, box.height), context.em)
    number = scene.cases.get(SPACE)
    copy = number - 1 if isinstance(number, int) else scene.copy
    frame = painted(context, element, outline(box, is_round, radius), box, replace(scene, player=player))
    return [portrait(context, player, box, is_round, copy, radius), frame]
