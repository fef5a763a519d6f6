"""A player's own picture or words, on a tile."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pnp.art.crop import CENTRE, Framing, shares_of
from pnp.compose.context import Context, Scene
from pnp.compose.pictures import background_color, fitted_picture, warn_invisible
from pnp.compose.placing import MOVED, Moved, covered, turned_about
from pnp.compose.tiles.cover import tile_cover
from pnp.compose.tiles.words import Room, tile_words
from pnp.engine.board import Player
from pnp.layout.geometry import around, outline
from pnp.pages import WHITE, Box, Color, Item, Picture, Shape
from pnp.project.art import Design
from pnp.sources import elements as kinds
from pnp.sources.colors import CONTRAST, contrast
from pnp.text.typesetter import Style

if TYPE_CHECKING:
    from pnp.art.pictures import Fitted

# The share of a tile's side that keeps a whole picture clear of the frame.
CLEAR = {"square": 0.8, "round": 0.6}
# Where else the badge may go, in degrees clockwise about the tile's middle, from the most wanted.
BADGE_TURNS = {"square": (90, 270, 180), "round": (315, 45, 270, 90, 225, 135, 180)}
CHIN_TURNS = (315, 45, 0, 270, 90, 225, 135, 180)  # for a badge at the foot of a photo, where a chin may be
MAX_LOST = 0.3  # of a drawing's outline, to a ground of its own colour
MAX_HIDDEN = 0.06  # of the subject's head: the badge moves if it would hide more
FOCUS_SIZE = 0.3  # of the tile's side: how large the subject at a given focus is taken to be
TYPE_SIZE = 0.3  # of the tile's side: words are set at this size, then scaled


def art_count(context: Context, player: Player) -> int:
    """How many different tiles the player has."""
    return len(context.plan.art[player].designs[: context.plan.tile_count]) or 1


def picture(context: Context, path: Path, box: Box, fit: str) -> Item:
    return fitted_picture(context, path, box, Framing(fit=fit)).picture


def tile_art(context: Context, element: kinds.Art, player: Player, box: Box, scene: Scene) -> list[Item]:
    design = _design(context, player, scene)
    if design is None:
        return []
    context.warnings.update(dict.fromkeys(context.plan.art[player].warnings))
    cover, is_round = tile_cover(context, scene), scene.cases["shape"] == "round"
    room = Room(box, is_round, None)
    if cover and (cover.art, cover.box) == (element, box):
        room = Room(cover.window, is_round, cover.badge_box)
    background = background_color(context, design.background, scene)
    if isinstance(design.art, Path):
        fitted = _fitted(context, design, design.art, box, room.window, scene)
        background = visible_on(context, player, design, fitted, background, scene.ground or WHITE)
        items: list[Item] = [fitted.picture]
    else:
        ground = background or scene.ground
        style = words_style(context, player, box, ground)
        items = tile_words(context, design.art, style, room, ground)
    area = box.inset(-scene.bleed)
    return [Shape(outline(area, is_round), background), *items] if background else items


def with_badge_off_subject(context: Context, player: Player, scene: Scene) -> Scene:
    """A badge that would hide the subject goes round the tile, to where it hides the least."""
    design, cover = _design(context, player, scene), tile_cover(context, scene)
    if not (design and isinstance(design.art, Path) and cover and cover.badge and cover.badge_box):
        return scene
    if abs(cover.box.width - cover.box.height) > 0.01 or cover.box.x or cover.box.y:
        return scene  # the art does not fill the tile, so the badge is part of some other layout
    fitted, focus = _fitted(context, design, design.art, cover.box, cover.window, scene), design.framing.focus
    whole, badge = fitted.whole, cover.badge_box
    head = fitted.subject.upper_part() if fitted.subject else None

    def turned(degrees: int) -> Box:
        return turned_about(badge, cover.box, degrees)

    def hidden(degrees: int) -> float:
        box = turned(degrees)
        if head:
            return head.share_in(shares_of(box, whole))
        if focus is None or focus == CENTRE:
            return 0
        side = FOCUS_SIZE * cover.box.width
        return covered(around(whole.x + focus[0] * whole.width, whole.y + focus[1] * whole.height, side), box)

    turns: tuple[int, ...] = (0, *BADGE_TURNS[str(scene.cases["shape"])])
    at_foot = abs(badge.centre[0] - cover.box.centre[0]) < 0.01 and badge.y > cover.box.centre[1]
    if at_foot and scene.cases["shape"] == "round" and design.framing.fit == "cover":
        if fitted.is_photo and focus != CENTRE:
            turns = CHIN_TURNS
        elif fitted.figure:
            foot, side = (
                fitted.figure.share_in(shares_of(turned(degrees), whole)) for degrees in (0, CHIN_TURNS[0])
            )
            turns = CHIN_TURNS if side < foot / 2 else turns
    degrees = turns[0]
    if hidden(degrees) > MAX_HIDDEN:
        # Places that hide next to nothing are as good as each other, so the first of them wins.
        degrees = min(turns, key=lambda degrees: max(hidden(degrees), MAX_HIDDEN / 4))
    return scene.knowing({MOVED: Moved(cover.badge.location, degrees)})


def picture_place(context: Context, player: Player, scene: Scene) -> tuple[Box, Box] | None:
    """Where the tile's picture would lie if it were not cropped, and the window that a crop must fill."""
    design, cover = _design(context, player, scene), tile_cover(context, scene)
    if not (design and isinstance(design.art, Path) and cover):
        return None
    return _fitted(context, design, design.art, cover.box, cover.window, scene).whole, cover.window


def photo_on_tile(context: Context, player: Player, copy: int) -> tuple[Picture, Box] | None:
    """Returns the photo as the tile has it, and the window in its frame. None if the art is anything else."""
    tiles = context.settings.tiles
    cases = {"player": player, "art": True, "shape": tiles.shape}
    scene = replace(
        context.scene(None).knowing(cases), player=player, copy=copy, bleed=tiles.bleed, rtl=False
    )
    design, cover = _design(context, player, scene), tile_cover(context, scene)
    if not (design and isinstance(design.art, Path) and design.framing.fit == "cover" and cover):
        return None
    fitted = _fitted(context, design, design.art, cover.box, cover.window, scene)
    return (fitted.picture, cover.window) if fitted.is_photo else None


def _design(context: Context, player: Player, scene: Scene) -> Design | None:
    designs = context.plan.art[player].designs
    return designs[scene.copy % len(designs)] if designs and scene.cases.get("art", True) else None


def _fitted(context: Context, design: Design, path: Path, box: Box, window: Box, scene: Scene) -> "Fitted":
    shape = str(scene.cases["shape"])
    if design.framing.fit == "cover":
        return fitted_picture(
            context, path, box.inset(-scene.bleed), design.framing, window, shape == "round"
        )
    return fitted_picture(context, path, clear_of_edge(box, shape == "round"), design.framing)


def clear_of_edge(box: Box, is_round: bool) -> Box:
    """Returns the room for a picture that is shown whole."""
    share = CLEAR["round" if is_round else "square"]
    return box.inset(min(box.width, box.height) * (1 - share) / 2)


def words_style(context: Context, player: Player, box: Box, ground: Color | None) -> Style:
    """Words are in the player's colour, or in white where only that reads on the ground."""
    paint = player.lower()
    if ground and contrast(context.palette.readable(paint), ground) < CONTRAST < contrast(WHITE, ground):
        paint = "paper"
    return context.style("title", paint, ground, size=round(box.height * TYPE_SIZE, 1), leading=1.1)


def visible_on(
    context: Context, player: Player, design: Design, fitted: "Fitted", background: Color | None, under: Color
) -> Color | None:
    """Returns the background to print: the player's colour, if none was chosen and the art needs one."""
    from pnp.art.tones import is_invisible, is_transparent, lost_outline

    preview, ground = fitted.preview, background or under
    own, vanishes = context.palette.color(player.lower()), is_invisible(preview, ground)
    if own and design.background is None and is_transparent(preview) and not is_invisible(preview, own):
        gain = 0 if fitted.is_photo else lost_outline(preview, ground) - lost_outline(preview, own)
        if vanishes or gain > MAX_LOST:
            return own
    if vanishes and isinstance(design.art, Path):
        warn_invisible(context, design.art, design.location)
    return background
