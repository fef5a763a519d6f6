"""Which part of a picture shows: the crop that a focus and a zoom give, and the choice of a focus.

Points and crops are in shares of the way across and down the upright picture.
"""

from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from pnp.pages import Box

if TYPE_CHECKING:
    from pnp.art.subject import Subject

Point = tuple[float, float]
Size = tuple[float, float]

CENTRE: Point = (0.5, 0.5)
ROUND_REACH = 0.55  # of a round window's radius: a focus further out towards a corner is pulled in
HEADROOM = 0.3  # of the crop's height, above the subject: hair and hats stand out less than faces
MIN_SPARE = 0.25  # of the crop's height: with this much to spare, the whole subject is shown
SPARE_BELOW = 0.35  # of that spare room
BODY_HEIGHT = 0.8  # of the picture's shorter side: what lies lower has little say in where the crop goes
FACE_WIDTH, FACE_ROOM = 0.4, 0.55  # of the picture's shorter side: a face, and the room that it is given
CHIN_HEIGHT = 0.45  # of that side, below the top of the subject
STRAY = 0.03  # of the subject's weight, at each of its ends


class Framing(NamedTuple):
    """A focus of None is left to pnp."""

    focus: Point | None = None
    zoom: float = 1
    fit: str = "cover"
    spares_drawing: bool = False  # a drawing on a clear ground shrinks, where a crop would cut it


def crop_for(picture: Size, window: Size, framing: Framing, is_round: bool = False) -> Box:
    """What a window shows. This runs past the picture where it is padded, or pulled out of a corner."""
    width, height = _crop_size(picture, window, framing)
    across, down = framing.focus or CENTRE
    x, y = _start(across, width), _start(down, height)
    if is_round and framing.fit == "cover":
        # From the middle of the window to the focus, in radii.
        right, below = 2 * (across - x) / width - 1, 2 * (down - y) / height - 1
        distance, reach = hypot(right, below), max(ROUND_REACH, abs(right), abs(below))
        if distance > reach:
            pull = 1 - reach / distance
            x, y = x + pull * right * width / 2, y + pull * below * height / 2
    return Box(x, y, width, height)


def framing_around(subject: "Subject | None", picture: Size, window: Size, framing: Framing) -> Framing:
    from pnp.art.subject import quantile

    if subject is None:
        return framing._replace(focus=CENTRE)
    width, height = _crop_size(picture, window, framing)
    head, columns = subject.upper_part(), subject.upper_part(BODY_HEIGHT).across()
    left, right = (quantile(columns, share) for share in (STRAY, 1 - STRAY))
    across = (left + right) / 2 if right - left <= width else _fullest(columns, width)
    # A body that is too long for the crop loses its tail, not its head.
    across = _near_face(across, subject.face().across(), width, min(picture) / picture[0])
    top, bottom = (quantile(subject.down(), share) for share in (STRAY, 1 - STRAY))
    down = min((top + bottom) / 2, top + (0.5 - HEADROOM) * height)
    if (spare := height - (bottom - top)) > MIN_SPARE * height:  # it all fits: headroom must not push it out
        down = max(down, bottom + SPARE_BELOW * spare - height / 2)
    if framing.zoom > 1:
        down = _near_face(down, subject.face(CHIN_HEIGHT).down(), height, min(picture) / picture[1])
    # Where the crop cannot move any further, the focus is free to say where the head is.
    head_across, head_down = quantile(head.across(), 0.5), quantile(head.down(), 0.5)
    if _start(head_across, width) == _start(across, width):
        across = head_across
    if _start(head_down, height) == _start(down, height):
        down = head_down
    return framing._replace(focus=(round(across, 3), round(down, 3)))


def shares_of(box: Box, whole: Box) -> Box:
    x, y = (box.x - whole.x) / whole.width, (box.y - whole.y) / whole.height
    return Box(x, y, box.width / whole.width, box.height / whole.height)


def _crop_size(picture: Size, window: Size, framing: Framing) -> Size:
    choose = max if framing.fit == "cover" else min
    scale = choose(window[0] / picture[0], window[1] / picture[1]) * framing.zoom
    return window[0] / scale / picture[0], window[1] / scale / picture[1]


def _start(focus: float, length: float) -> float:
    """The focus is in the middle, as far as the picture's edges allow."""
    if length >= 1:
        return (1 - length) / 2
    return min(max(focus - length / 2, 0), 1 - length)


def _near_face(middle: float, face: list[float], length: float, short_side: float) -> float:
    """The middle of a crop of this length, moved as little as gives the face its room."""
    place, leeway = _fullest(face, FACE_WIDTH * short_side), max(0, length - FACE_ROOM * short_side) / 2
    return min(max(middle, place - leeway), place + leeway)


def _fullest(weights: list[float], length: float) -> float:
    """The middle of the stretch that holds the most, where what is near its ends counts for less."""
    places = [(at + 0.5) / len(weights) for at in range(len(weights))]

    def held(middle: float) -> float:
        offsets = (2 * abs(place - middle) / length for place in places)
        return sum(weight * max(0, 1 - offset**4) for weight, offset in zip(weights, offsets, strict=True))

    return max(places, key=held)
