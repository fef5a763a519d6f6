"""The elements that are pictures: the user's own, and the games' marks, suits and emblems."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.pictures import background_color, fitted_image, image_area, image_file, warn_invisible
from pnp.compose.placing import ON_PICTURE
from pnp.compose.tiles.art import tile_art
from pnp.drawing import marks
from pnp.drawing.gauges import SCALE_WIDTH, offset_rulers, scale_check
from pnp.drawing.palette import PALE
from pnp.drawing.playing_cards import pips
from pnp.drawing.tiles import small_tile
from pnp.engine.board import PLAYERS, Player
from pnp.i18n.markup import plain
from pnp.layout.geometry import ellipse, outline, rectangle
from pnp.pages import WHITE, Box, Group, Item, Shape, Tag
from pnp.rulebook.pictures import suit_paint
from pnp.sources import elements as kinds
from pnp.sources.colors import contrast
from pnp.sources.values import in_mm

MAX_MARKS = 5000
MIN_MARK_CONTRAST = 2.5


def draw_image(context: Context, image: kinds.Image, box: Box, scene: Scene) -> list[Item]:
    from pnp.art.tones import is_invisible

    said = image.description and context.words.render(
        image.description.text, scene.facts, image.description.location
    )
    tag = Tag("Figure", scene.tag, plain(said)) if said and scene.spoken else None
    fitted, area = fitted_image(context, image, box, scene), image_area(image, box, scene)
    background = background_color(context, image.background, scene)
    if is_invisible(fitted.preview, background or scene.ground or WHITE) and not scene.cases.get(ON_PICTURE):
        warn_invisible(context, image_file(context, image, scene), image.location)
    items = (Shape(rectangle(area), background), fitted.picture) if background else (fitted.picture,)
    clip = ellipse(area) if image.bleed and scene.cases["shape"] == "round" else ()
    return [Group(items, clip=clip, tag=tag)]


def whose(element: kinds.Element, scene: Scene) -> Player:
    named = getattr(element, "player", None)
    for player in PLAYERS:
        if player == (named.upper() if named else scene.player):
            return player
    raise element.location.error(
        "this belongs to neither player.", 'Add player = "x", or each = "player" under [piece].'
    )


def draw_mark(context: Context, element: kinds.Mark, box: Box, scene: Scene) -> list[Item]:
    player = whose(element, scene)
    paint = context.paint(element.color, replace(scene, player=player))
    palette, ground = context.palette, scene.ground or WHITE
    if palette.outline and scene.cases.get("art"):  # beside art, a hollow mark is too easily missed
        return [
            Shape(marks.mark_path(player, context.theme.look.marks, box), palette.readable(player.lower()))
        ]
    is_lost = contrast(palette.color(paint) or WHITE, ground) < (
        MIN_MARK_CONTRAST if paint == "paper" else PALE
    )
    if is_lost and paint in ("paper", "x", "o") and not scene.cases.get(ON_PICTURE):
        paint = palette.readable("ink", ground)
    return [marks.mark(context, player, box, paint)]


def draw_tile(context: Context, element: kinds.Tile, box: Box, scene: Scene) -> list[Item]:
    player = whose(element, scene)
    if element.as_suit and scene.game and (suits := context.plan.books[scene.game].suits):
        return [marks.suit(context, suits[player], box, suit_paint(suits[player]))]
    return [small_tile(context, player, box)]


def draw_art(context: Context, element: kinds.Art, box: Box, scene: Scene) -> list[Item]:
    items = tile_art(context, element, whose(element, scene), box, scene)
    area = box.inset(-scene.bleed)
    return [Group(tuple(items), clip=outline(area, scene.cases["shape"] == "round"))]


def draw_emblem(context: Context, element: kinds.Emblem, box: Box, scene: Scene) -> list[Item]:
    name = context.plan.books[scene.game or context.settings.games[0]].emblem
    return marks.EMBLEMS[name](context, box.square(), context.paint(element.color, scene))


def draw_suit(context: Context, element: kinds.Suit, box: Box, scene: Scene) -> list[Item]:
    name = element.suit or (scene.card.suit if scene.card else None)
    if name is None:
        raise element.location.error("this has no suit.", 'Add one, such as suit = "hearts".')
    return [
        marks.suit(
            context,
            name,
            box,
            suit_paint(name) if element.color == "suit" else context.paint(element.color, scene),
        )
    ]


def draw_pips(context: Context, element: kinds.Pips, box: Box, scene: Scene) -> list[Item]:
    if scene.card is None:
        raise element.location.error("pips belong on a card.", 'Put each = "card" under [piece].')
    return pips(context, scene.card, box)


def draw_pattern(context: Context, element: kinds.Pattern, box: Box, scene: Scene) -> list[Item]:
    if box.width * box.height / element.step**2 > MAX_MARKS:
        raise element.location.error(f"this would be over {MAX_MARKS:,} marks.", "Make the step larger.")
    return marks.lattice(context, box, element.step, context.paint(element.color, scene))


def draw_scale(context: Context, element: kinds.Scale, box: Box, scene: Scene) -> list[Item]:
    if box.width < SCALE_WIDTH - 0.01:
        raise element.location.error(
            "the scale check cannot be shrunk.", f"Give it a width of {in_mm(SCALE_WIDTH)}."
        )
    return scale_check(context, box)


def draw_ruler(context: Context, element: kinds.Ruler, box: Box, scene: Scene) -> list[Item]:
    return offset_rulers(context, box)
