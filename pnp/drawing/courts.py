"""The Jack, Queen and King: half a figure on a 100 × 75 grid, and the same again upside down."""

from msgspec import Struct

from pnp.drawing.card_art import picture_number
from pnp.drawing.context import DrawingContext
from pnp.drawing.marks import suit
from pnp.layout.geometry import around, ellipse, moved, parse_path, rectangle
from pnp.pages import Box, Group, Item, Shape, VectorPath
from pnp.rulebook.pictures import PlayingCard, suit_paint


def _dots(size: float, *points: tuple[float, float]) -> VectorPath:
    return tuple(step for x, y in points for step in ellipse(around(x, y, size)))


Layers = list[tuple[str | VectorPath, str]]

_BODY: Layers = [
    ("M 6 75 C 8 61 22 55 38 51 L 62 51 C 78 55 92 61 94 75 Z", "suit"),
    ("M 27 54.5 L 38 51 L 62 51 L 73 54.5 L 66 75 L 34 75 Z", "trim"),
    ("M 37 51 L 63 51 L 58 75 L 42 75 Z", "accent"),
    (_dots(3, (35, 61), (37.5, 69), (65, 61), (62.5, 69), (50, 69), (20, 67), (80, 67)), "paper"),
]
_FACE: Layers = [
    ("M 45 45 L 55 45 L 57 52 C 53 57 47 57 43 52 Z", "paper"),
    ("M 38.5 23 L 61.5 23 L 61.5 35 C 61.5 44 55 49 50 49 C 45 49 38.5 44 38.5 35 Z", "paper"),
    (
        "M 42 29.5 C 43.5 28.3 46 28.3 47.5 29.3 M 52.5 29.3 C 54 28.3 56.5 28.3 58 29.5 M 50 32"
        " L 48.4 38 L 50.8 38.3",
        "none",
    ),
    (_dots(1.5, (44.8, 32.4), (55.2, 32.4)), "ink"),
]
_SMILE = "M 46.5 42 C 48.5 43.8 51.5 43.8 53.5 42"


class Figure(Struct, frozen=True):
    body: Layers  # with what it holds
    head: Layers  # a player's picture takes the place of this
    hat: Layers
    brim: float  # how far down the grid the hat reaches


_FIGURES = {
    "K": Figure(
        body=[
            ("M 81 52 L 81 14 L 84 7 L 87 14 L 87 52 Z M 84 15 L 84 50", "paper"),
            *_BODY,
            ("M 82 53 L 86 53 L 86 63 L 82 63 Z M 75 50 L 93 50 L 93 53.5 L 75 53.5 Z", "trim"),
        ],
        head=[
            (
                "M 36 23 L 64 23 C 66 33 72 42 68 48 C 65 51 61 49 60 46 L 40 46 C 39 49 35 51 32 48"
                " C 28 42 34 33 36 23 Z",
                "accent",
            ),
            *_FACE,
            (
                "M 38.5 36 C 41 42 45 41 50 39.8 C 55 41 59 42 61.5 36 C 63 50 56 56 50 62"
                " C 44 56 37 50 38.5 36 Z",
                "tint",
            ),
            ("M 47 44 L 53 44 M 45 48 L 47 54 M 50 48 L 50 57 M 55 48 L 53 54", "none"),
        ],
        hat=[
            ("M 36 21 L 32 8 L 42 14 L 50 6 L 58 14 L 68 8 L 64 21 Z", "trim"),
            ("M 35.5 20 L 64.5 20 L 64.5 24.5 L 35.5 24.5 Z", "suit"),
            (_dots(3.4, (32, 7), (50, 5), (68, 7)), "paper"),
        ],
        brim=24.5,
    ),
    "Q": Figure(
        body=[
            ("M 83 62 C 81 52 82 44 84 36 M 82 50 C 86 44 90 44 93 44 C 91 49 87 51 82 50 Z", "accent"),
            *_BODY,
            (_dots(7, (84, 25.5), (89.2, 29.3), (87.2, 35.4), (80.8, 35.4), (78.8, 29.3)), "suit"),
            (_dots(5.5, (84, 31)), "trim"),
        ],
        head=[
            (
                "M 50 16 C 68 16 66 34 70 44 C 73 52 67 58 60 55 L 40 55 C 33 58 27 52 30 44"
                " C 34 34 32 16 50 16 Z",
                "accent",
            ),
            *_FACE,
            (
                "M 37 34 C 36 22 42 19 50 19 C 58 19 64 22 63 34 C 61 27 54 27 50 23.5 C 46 27 39 27 37 34 Z",
                "accent",
            ),
            ("M 46.8 42.2 C 48.5 41.2 51.5 41.2 53.2 42.2 C 52 44.6 48 44.6 46.8 42.2 Z", "suit"),
            (_dots(2.8, (42.5, 55), (46, 57.6), (50, 58.5), (54, 57.6), (57.5, 55)), "paper"),
        ],
        hat=[
            (
                "M 39 21 L 35 11 L 41.5 14 L 43.5 8 L 47.5 12.5 L 50 6 L 52.5 12.5 L 56.5 8 L 58.5 14"
                " L 65 11 L 61 21 C 54 18.5 46 18.5 39 21 Z",
                "trim",
            ),
            (_dots(2.8, (35, 10), (43.4, 7), (50, 5), (56.6, 7), (65, 10)), "paper"),
        ],
        brim=21,
    ),
    "J": Figure(
        body=[
            ("M 83 22 L 85.6 22 L 85.6 66 L 83 66 Z", "trim"),
            ("M 84.3 5 C 89 13 91 19 84.3 27 C 77.6 19 79.6 13 84.3 5 Z", "paper"),
            *_BODY,
        ],
        head=[
            ("M 36 22 L 64 22 C 66 30 68 38 67 44 L 33 44 C 32 38 34 30 36 22 Z", "trim"),
            *_FACE,
            (_SMILE, "none"),
            ("M 35 52 L 43 49.5 L 50 55 L 57 49.5 L 65 52 L 58 61 L 50 55.5 L 42 61 Z", "paper"),
        ],
        hat=[
            ("M 55 18 C 56 8 66 3 75 5 C 72 13 65 18 55 18 Z M 57 16.5 L 70 8", "paper"),
            ("M 36 23 C 27 17 36 10 48 10.5 C 60 11 70 16 64 23 Z", "suit"),
            ("M 35.5 21 L 64.5 21 L 64.5 25 L 35.5 25 Z", "accent"),
        ],
        brim=25,
    ),
}
COURTS = tuple(_FIGURES)
PICTURE = around(50, 37.5, 62)  # on the grid
HAT_TOP = 3.3  # of the tallest hat, on the grid
HAT_REST, HAT_ROOM = 9, 17  # over a picture: where the brim meets the ring, and the height above that
RING = 0.04  # of a picture's width


def owners_picture(context: DrawingContext, card: PlayingCard, box: Box) -> list[Item]:
    """Returns the picture of the card's owner in a ring of their colour; or nothing, if they have none."""
    picture = card.owner and context.card_art().portrait(card.owner, box, picture_number(card))
    if not (card.owner and picture):
        return []
    color = context.palette.color(card.owner.lower())
    return [picture, Shape(ellipse(box), stroke=color, line=box.width * RING)]


def court(context: DrawingContext, card: PlayingCard, box: Box) -> list[Item]:
    palette = context.palette
    own = suit_paint(card.suit)
    robe = card.owner.lower() if card.owner else own
    scale = min(box.width / 100, box.height / 150)
    reach = box.height / 2 / scale  # a taller box gets more air above the heads
    # On a diagram's card, the outlines would run together into a blot.
    ink = palette.color("ink") if scale > 0.3 or palette.outline else None

    def drawn(layers: Layers) -> list[Item]:
        shapes: list[Item] = []
        for path, paint in layers:
            steps = parse_path(path) if isinstance(path, str) else path
            shapes.append(
                Shape(steps, palette.fill(robe if paint == "suit" else paint), ink, 0.7, round=True)
            )
        return shapes

    figure = _FIGURES[card.rank]
    on_card = Box(*(length * scale for length in PICTURE))
    if head := owners_picture(context, card, on_card):
        shrink = HAT_ROOM / (figure.brim - HAT_TOP)
        hat = moved(drawn(figure.hat), 50 * (1 - shrink), HAT_REST - figure.brim * shrink, shrink)
        half = [*drawn(figure.body), moved(head, 0, 0, 1 / scale), hat]
    else:
        half = drawn(figure.body + figure.head + figure.hat)
    half.append(suit(context, card.suit, Box(6, 80 - reach, 19, 19), own))
    x, y = box.centre
    frame = Shape(rectangle(box, 3 * scale), palette.fill("tint"), palette.color(robe), 0.7 * scale)
    halves = [Group(tuple(half), (s, 0, 0, s, x - 50 * s, y - 75 * s)) for s in (scale, -scale)]
    return [frame, *halves]
