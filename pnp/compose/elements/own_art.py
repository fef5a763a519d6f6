"""The `backdrop` and `portrait` elements, which show the art that pnp.toml names."""

from __future__ import annotations

from pathlib import Path

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.artwork import whose
from pnp.compose.elements.shapes import painted
from pnp.compose.pictures import SPACE, backdrop_of, fitted_backdrop, warn_invisible
from pnp.compose.portraits import portrait
from pnp.compose.tiles.words import Room, tile_words
from pnp.layout.geometry import outline, rectangle
from pnp.pages import WHITE, Box, Group, Item, Shape
from pnp.sources import elements as kinds
from pnp.sources.values import Text
from pnp.text.emoji import asks_for_colour
from pnp.unicode import grapheme_ends

FADE = 0.78  # the opacity of the white over a backdrop, in a theme that saves ink
TYPE_SIZE = 40  # points: words are set at this size, then scaled


def draw_backdrop(context: Context, element: kinds.Backdrop, box: Box, scene: Scene) -> list[Item]:
    art = backdrop_of(context, element).art
    if art is None:
        return []
    edge = rectangle(box, element.radius.of(min(box.width, box.height), context.em))
    ground = scene.ground or WHITE
    if isinstance(art, Path):
        from pnp.art.tones import is_invisible

        fitted = fitted_backdrop(context, element, art, box)
        if is_invisible(fitted.preview, ground):
            warn_invisible(context, art, context.settings.source(f"{element.of}.art"))
        items: list[Item] = [fitted.picture]
    else:
        style = context.style("title", on=ground, size=TYPE_SIZE, leading=1.1)
        items = tile_words(context, _share_of_space(art, scene), style, Room(box, False, None), ground)
    is_lettering = isinstance(art, Text) and not asks_for_colour(art.text)
    if context.palette.outline and not is_lettering:
        items.append(Shape(edge, WHITE, opacity=FADE))
    return [Group(tuple(items), clip=edge)]


def _share_of_space(art: Text, scene: Scene) -> Text:
    """Several emoji are dealt over a board's spaces, one to each."""
    number = scene.cases.get(SPACE)
    ends = grapheme_ends(art.text)
    signs = [art.text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    signs = [sign for sign in signs if sign.strip()]
    if not isinstance(number, int) or not all(map(asks_for_colour, signs)):
        return art
    row, column = divmod(number - 1, 3)
    # Three emoji would make three stripes, so each row starts one further on.
    step = 4 if len(signs) == 3 else 3
    return art._replace(text=signs[(row * step + column) % len(signs)])


def draw_portrait(context: Context, element: kinds.Portrait, box: Box, scene: Scene) -> list[Item]:
    player = whose(element, scene)
    is_round = element.shape == "round"
    radius = element.radius.of(min(box.width, box.height), context.em)
    number = scene.cases.get(SPACE)
    copy = number - 1 if isinstance(number, int) else scene.copy
    frame = painted(context, element, outline(box, is_round, radius), box, replace(scene, player=player))
    return [portrait(context, player, box, is_round, copy, radius), frame]
