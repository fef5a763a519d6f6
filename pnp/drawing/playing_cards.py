"""Pips, and the small playing cards of the diagrams."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.courts import COURTS, court
from pnp.drawing.marks import suit
from pnp.drawing.palette import suit_paint
from pnp.drawing.text import fit_text
from pnp.layout.geometry import around, rectangle, segment, turning
from pnp.pages import MM, WHITE, Box, Group, Item, Shape
from pnp.rulebook.pictures import PlayingCard

TALL = 88.9 / 63.5
PIPS_FROM = 10.5 * MM  # on a narrower card they would be specks

# How far down the pips lie in the two outer columns, and in the middle one.
_THREE, _FOUR = (0, 1 / 2, 1), (0, 1 / 3, 2 / 3, 1)
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (0, 1)),
    "3": ((), _THREE),
    "4": ((0, 1), ()),
    "5": ((0, 1), (1 / 2,)),
    "6": (_THREE, ()),
    "7": (_THREE, (1 / 4,)),
    "8": (_THREE, (1 / 4, 3 / 4)),
    "9": (_FOUR, (1 / 2,)),
    "10": (_FOUR, (1 / 6, 5 / 6)),
}


def pips(context: DrawingContext, card: PlayingCard, box: Box) -> list[Item]:
    paint = suit_paint(card.suit)
    if card.rank in COURTS:
        return court(context, card, box)
    if card.rank == "A":
        return [suit(context, card.suit, around(*box.centre, box.width * 0.75), paint)]
    size = min(box.width / 3.05, box.height / 4.6)
    inner, (outer, middle) = box.inset(size / 2), _PIPS[card.rank]
    spots = [(x, down) for down in outer for x in (inner.x, inner.right)] + [
        (inner.centre[0], down) for down in middle
    ]
    return [
        suit(context, card.suit, around(x, inner.y + down * inner.height, size), paint, down > 0.5)
        for x, down in spots
    ]


def _blank(context: DrawingContext, width: float) -> Shape:
    return Shape(
        rectangle(Box(0, 0, width, width * TALL), width / 10), WHITE, context.palette.color("muted"), 0.4
    )


def small_card(context: DrawingContext, card: PlayingCard, width: float, fanned: bool = False) -> Group:
    """A fanned card has all that matters in the strip that its neighbour leaves showing."""

    def draw() -> Group:
        paint, height = suit_paint(card.suit), width * TALL
        detailed = width >= PIPS_FROM and not fanned
        corner = width * (0.56 if fanned else 0.31 if detailed else 0.72)
        size = width * (0.47 if fanned else 0.32 if detailed else 0.58)
        style = context.style("index", paint, size=round(size, 2))
        box = Box(width * 0.02, width * 0.05, corner - width * 0.02, size * 1.2)
        index: list[Item] = [*fit_text(context, context.narrator.index(card.rank), style, box)]
        if not (fanned or detailed):
            big = suit(context, card.suit, around(width * 0.62, height * 0.73, width * 0.5), paint)
            return Group((_blank(context, width), *index, big), reused=True)
        under = size * (0.62 if fanned else 0.4)
        index.append(suit(context, card.suit, around(box.centre[0], box.bottom + under / 2, under), paint))
        if fanned:
            return Group((_blank(context, width), *index), reused=True)
        turned = Group(tuple(index), turning(Box(0, 0, width, height), 180))
        middle = pips(context, card, around(width / 2, height / 2, width * 0.44, height * 0.54))
        return Group((_blank(context, width), *index, turned, *middle), reused=True)

    return context.cached(("card", card, width, fanned), draw)


def card_back(context: DrawingContext, width: float) -> Group:
    def draw() -> Group:
        panel = Box(0, 0, width, width * TALL).inset(width / 11)
        step, reach = width / 4.5, panel.height / 2
        x, y = panel.centre
        lines = [
            segment(x + n * step - reach, y - s * reach, x + n * step + reach, y + s * reach)
            for n in range(-5, 6)
            for s in (-1, 1)
        ]
        mesh = Shape(
            tuple(part for line in lines for part in line), stroke=context.palette.color("trim"), line=0.25
        )
        ground = context.palette.solid(rectangle(panel, width / 20), "accent", 0.3)
        return Group((_blank(context, width), ground, Group((mesh,), clip=rectangle(panel))), reused=True)

    return context.cached(("back", width), draw)
