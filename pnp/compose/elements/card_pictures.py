"""The picture or the words that `cards.back` and `cards.faces` put on a card."""

from pathlib import Path

from pnp.compose.context import Context, Scene
from pnp.compose.elements.artwork import draw_image
from pnp.compose.pictures import fitted_image
from pnp.compose.tiles.words import Room, tile_words
from pnp.layout.geometry import around, rectangle, turning
from pnp.pages import WHITE, Box, Group, Item, Shape
from pnp.sources.card_picture import CardPicture
from pnp.sources.elements import Image
from pnp.sources.values import Text

# In shares of the card's width:
CORNER_OVERLAP = 0.06  # how far a corner's filling runs on under the picture
BORDER, TRIM, PANEL, RADIUS = 0.08, 0.11, 0.15, 0.04
TYPE_SIZE = 30  # points: words are set at this size, then scaled


def draw_card_picture(context: Context, element: CardPicture, box: Box, scene: Scene) -> list[Item]:
    if not isinstance(element.art, Path):
        return _back_with_words(context, Text(element.art, element.location), box)
    image = Image(
        location=element.location,
        file=element.art,
        fit="cover",
        focus=element.focus,
        zoom=element.zoom,
        bleed=True,
    )
    is_opaque = fitted_image(context, image, box, scene).picture.bitmap.alpha is None
    corners = [] if is_opaque else _filled_corners(context, element.art, box, scene.bleed)
    return [*corners, *draw_image(context, image, box, scene)]


def _filled_corners(context: Context, path: Path, card: Box, bleed: float) -> list[Item]:
    """Cards are cut square, so round corners are filled out in the colour beside them."""
    from pnp.art.corners import round_corners

    corners = context.shared(("round corners", path), lambda: round_corners(path))
    area = card.inset(-bleed)
    items: list[Item] = []
    for corner, (x, y) in zip(corners, area.corners(), strict=False):
        reach = bleed + (corner.radius + CORNER_OVERLAP) * card.width
        patch = around(x, y, 2 * reach).overlap(area) or area
        items.append(Shape(rectangle(patch), corner.color))
    return items


def _back_with_words(context: Context, words: Text, card: Box) -> list[Item]:
    """The same either way up, in a white border that hides a back which is a little off."""
    palette = context.palette
    unit = min(card.width, card.height)
    ground = palette.solid(rectangle(card.inset(unit * BORDER), unit * RADIUS), "accent", 0.6)
    trim = Shape(
        rectangle(card.inset(unit * TRIM), unit * RADIUS / 2), stroke=palette.color("trim"), line=unit / 300
    )
    inside = Box(0, 0, card.width, card.height).inset(unit * PANEL)
    panel = inside._replace(height=(inside.height - unit * RADIUS) / 2)
    tint = palette.fill("tint") or WHITE
    style = context.style("title", on=tint, size=TYPE_SIZE, leading=1.1)
    half = (
        Shape(rectangle(panel, unit * RADIUS), tint, palette.color("trim"), unit / 300),
        *tile_words(context, words, style, Room(panel, False, None), tint),
    )
    return [ground, trim, Group(half, turning(card, 0)), Group(half, turning(card, 180))]
