"""Pips, and the small playing cards of the diagrams."""

from msgspec import Struct
from msgspec.structs import replace

from pnp.drawing.context import DrawingContext
from pnp.drawing.courts import COURTS, court, owners_picture
from pnp.drawing.marks import suit
from pnp.drawing.text import fit_text
from pnp.layout.geometry import around, rectangle, segment, turning
from pnp.pages import MM, WHITE, Box, Group, Item, Shape, VectorPath
from pnp.rulebook.pictures import PlayingCard, suit_paint

TALL = 88.9 / 63.5
PIPS_FROM = 10.5 * MM  # on a narrower card they would be specks
CORNER_RADIUS = 0.1  # of the width
ACE_PIP = 0.75  # of the width of the pips' box
# On a player's own Ace, as shares of that width: their picture, the pip, and the pip's distance below.
ACE_PICTURE, ACE_SMALL_PIP, ACE_PIP_DOWN = 0.98, 0.34, 0.68
RIM, MEDAL = 0.06, 0.22  # of a small card's width: its owner's colour, and their picture in a corner
PIPS_ACROSS, PIPS_DOWN = 3.05, 4.6  # how many would fill that box


class Face(Struct, frozen=True):
    """The proportions of a small card's corner, as shares of the card's width."""

    strip: float  # what the index may take
    size: float  # of the index
    suit: float  # as a share of the index's size


DETAILED, FANNED, PLAIN = Face(0.31, 0.32, 0.4), Face(0.56, 0.47, 0.62), Face(0.72, 0.58, 0)
INDEX_LEFT, INDEX_TOP, INDEX_LEADING = 0.02, 0.05, 1.2
# As shares of the width and the height:
PLAIN_SUIT_CENTRE, PIPS_AREA = (0.62, 0.73), (0.44, 0.54)
BACK_BORDER, BACK_MESH = 1 / 11, 1 / 4.5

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
        return _ace(context, card, box)
    size = min(box.width / PIPS_ACROSS, box.height / PIPS_DOWN)
    inner = box.inset(size / 2)
    outer, middle = _PIPS[card.rank]
    spots = [(x, down) for down in outer for x in (inner.x, inner.right)]
    spots += [(inner.centre[0], down) for down in middle]
    return [
        suit(context, card.suit, around(x, inner.y + down * inner.height, size), paint, down > 0.5)
        for x, down in spots
    ]


def _ace(context: DrawingContext, card: PlayingCard, box: Box) -> list[Item]:
    paint = suit_paint(card.suit)
    x, y = box.centre
    unit = min(box.width, box.height / (2 * ACE_PIP_DOWN + ACE_SMALL_PIP))
    picture = owners_picture(context, card, around(x, y, unit * ACE_PICTURE))
    if not picture:
        return [suit(context, card.suit, around(x, y, box.width * ACE_PIP), paint)]
    return [
        *picture,
        suit(context, card.suit, around(x, y + unit * ACE_PIP_DOWN, unit * ACE_SMALL_PIP), paint),
    ]


def card_edge(box: Box) -> VectorPath:
    return rectangle(box, box.width * CORNER_RADIUS)


def _blank(context: DrawingContext, width: float) -> Shape:
    return Shape(card_edge(Box(0, 0, width, width * TALL)), WHITE, context.palette.color("muted"), 0.4)


def small_card(context: DrawingContext, card: PlayingCard, width: float, fanned: bool = False) -> Group:
    """A fanned card has all that matters in the strip that its neighbour leaves showing."""
    face = FANNED if fanned else DETAILED if width >= PIPS_FROM else PLAIN
    return context.cached(("card", card, width, face), lambda: _small_card(context, card, width, face))


def _small_card(context: DrawingContext, card: PlayingCard, width: float, face: Face) -> Group:
    paint = suit_paint(card.suit)
    height = width * TALL
    size = width * face.size
    whole = Box(0, 0, width, height)
    art = context.card_art()
    own_face = art.face(card, whole)
    card = card._replace(owner=None if own_face else art.owner(card))
    box = Box(width * INDEX_LEFT, width * INDEX_TOP, width * (face.strip - INDEX_LEFT), size * INDEX_LEADING)
    style = context.style("index", paint, size=round(size, 2))
    items: list[Item] = [*fit_text(context, context.narrator.index(card.rank), style, box)]
    if face == PLAIN:
        spot = around(width * PLAIN_SUIT_CENTRE[0], height * PLAIN_SUIT_CENTRE[1], width / 2)
    else:
        spot = around(box.centre[0], box.bottom + size * face.suit / 2, size * face.suit)
    items.append(suit(context, card.suit, spot, paint))
    under = [own_face] if own_face else _owners_rim(context, card, whole, face)
    if own_face or (under and face == DETAILED):
        # The rank and the suit stay on white, as they do on the printed card.
        corner = Box(
            -width, -width, width + max(box.right, spot.right), width + spot.bottom + width * INDEX_TOP
        )
        items.insert(0, Shape(rectangle(corner, width * CORNER_RADIUS), WHITE))
    if face == DETAILED:
        inset = width * (MEDAL / 2 + INDEX_TOP)
        items += owners_picture(context, card, around(width - inset, inset, width * MEDAL))
        items.append(Group(tuple(items), turning(whole, 180)))
    if face == DETAILED and not own_face:
        items += pips(context, card, around(*whole.centre, width * PIPS_AREA[0], height * PIPS_AREA[1]))
    blank = _blank(context, width)
    if not under:
        return Group((blank, *items), reused=True)
    return Group((blank, Group((*under, *items), clip=blank.path), replace(blank, fill=None)), reused=True)


def _owners_rim(context: DrawingContext, card: PlayingCard, whole: Box, face: Face) -> list[Item]:
    """A card that is mostly index has room for the colour only along its very edge."""
    if card.owner is None:
        return []
    rim = whole.width * RIM
    color = context.palette.color(card.owner.lower())
    inset = 1.3 * rim if face == DETAILED else rim / 2
    line = rim / 3 if context.palette.outline else rim
    return [Shape(rectangle(whole.inset(inset), rim), stroke=color, line=line)]


def card_back(context: DrawingContext, width: float) -> Group:
    def draw() -> Group:
        if picture := context.card_art().back(Box(0, 0, width, width * TALL)):
            blank = _blank(context, width)
            inside = Group((picture,), clip=blank.path)
            return Group((blank, inside, replace(blank, fill=None)), reused=True)
        panel = Box(0, 0, width, width * TALL).inset(width * BACK_BORDER)
        step = width * BACK_MESH
        reach = panel.height / 2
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
