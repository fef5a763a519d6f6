"""Drawing each kind of element that has a box of its own."""

from math import floor

from msgspec.structs import replace

from pnp.games.board import CENTRE, PLAYERS, Player
from pnp.i18n.markup import Rich, plain
from pnp.layout.geometry import ellipse, grid_cell, rectangle, segment, turning
from pnp.pages import MM, WHITE, Box, Group, Item, Path, Shape, Tag
from pnp.parts import marks
from pnp.parts.gauges import SCALE_WIDTH, offset_rulers, scale_check
from pnp.parts.lettering import fit_text, tagged
from pnp.parts.palette import contrast
from pnp.parts.placing import draw, draw_all, scene_on, scene_over
from pnp.parts.playing_cards import pips
from pnp.parts.press import Press, Scene, suit_paint
from pnp.parts.tables import blank_table
from pnp.parts.tile_art import picture, tile_art
from pnp.parts.tiles import small_tile
from pnp.project import elements as kinds
from pnp.project.values import in_mm
from pnp.text.typesetter import Style

LEAST_RIM, MOST_RIM = 6 * MM, 13 * MM  # round a tile, for the space's number
MOST_DRAWN = 5000
ROLES = {"title": "H1", "heading": "H2", "subheading": "H3"}


def label_parts(
    press: Press, label: kinds.Label, height: float, scene: Scene
) -> tuple[Rich, Style, Tag | None]:
    given = press.text_style(label.style, label.place)
    style = press.style(label.style, press.paint(label.color or given.color or "ink", scene), scene.ground)
    size = round(min(max(label.size.of(height, press.em), 1), 1000), 2) if label.size else style.size
    style = replace(style, font=label.font or style.font, size=size, weight=label.weight or style.weight)
    tag = Tag(ROLES.get(label.style, "P"), scene.tag) if scene.spoken else None
    return press.words.render(label.text.text, scene.facts, label.text.place), style, tag


@draw.register
def _label(label: kinds.Label, press: Press, box: Box, scene: Scene) -> list[Item]:
    text, style, tag = label_parts(press, label, box.height, scene)
    align = (
        label.align if scene.rtl == press.rtl else {"start": "end", "end": "start"}.get(label.align, "center")
    )
    return (
        [tagged(fit_text(press, text, style, box, align, label.valign, scene.ground, label.place), tag)]
        if text
        else []
    )


def _shape(press: Press, element: kinds.Stroked, path: Path, box: Box, scene: Scene) -> Shape:
    palette, side = press.palette, min(box.width, box.height) or max(box.width, box.height)
    paint = press.paint(element.fill, scene) if isinstance(element, kinds.Ellipse) else "none"
    stroke, line = palette.color(press.paint(element.stroke, scene)), element.thickness.of(side, press.em)
    if palette.outline:
        # What stood out as a fill, or as white on a fill, is drawn in ink instead.
        bleeds = isinstance(element, kinds.Outline) and element.bleed
        if stroke == WHITE or (not stroke and paint not in ("none", "paper", "tint") and not bleeds):
            stroke = palette.color("ink")
        line = min(line, 0.7)
    return Shape(path, palette.fill(paint), stroke if line else None, line, element.dash.of(side, press.em))


@draw.register
def _rule(element: kinds.Rule, press: Press, box: Box, scene: Scene) -> list[Item]:
    x, y = box.centre
    path = segment(box.x, y, box.right, y) if box.width >= box.height else segment(x, box.y, x, box.bottom)
    return [_shape(press, element, path, box, scene)]


@draw.register
def _ellipse(element: kinds.Ellipse, press: Press, box: Box, scene: Scene) -> list[Item]:
    return [_shape(press, element, ellipse(box), box, scene)]


@draw.register
def _outline(element: kinds.Outline, press: Press, box: Box, scene: Scene) -> list[Item]:
    area = box.inset(-scene.bleed) if element.bleed else box
    radius = element.radius.of(min(box.width, box.height), press.em)
    return [
        _shape(
            press,
            element,
            ellipse(area) if scene.cases["shape"] == "round" else rectangle(area, radius),
            box,
            scene,
        )
    ]


@draw.register
def _panel(panel: kinds.Panel, press: Press, box: Box, scene: Scene) -> list[Item]:
    radius = (
        panel.radius.of(min(box.width, box.height), press.em) if panel.radius else press.theme.look.radius
    )
    inside = draw_all(press, panel.items, box, scene_on(press, panel, scene))
    return [_shape(press, panel, rectangle(box, radius), box, scene), *inside]


@draw.register
def _image(image: kinds.Image, press: Press, box: Box, scene: Scene) -> list[Item]:
    said = image.description and press.words.render(
        image.description.text, scene.facts, image.description.place
    )
    tag = Tag("Figure", scene.tag, plain(said)) if said and scene.spoken else None
    return [tagged([picture(press, image.file, box, image.fit)], tag)]


def _whose(element: kinds.Mark | kinds.Tile | kinds.Art, scene: Scene) -> Player:
    named = getattr(element, "player", None)
    for player in PLAYERS:
        if player == (named.upper() if named else scene.player):
            return player
    raise element.place.error('say whose this is: player = "x", or each = "player" under [piece].')


@draw.register
def _mark(element: kinds.Mark, press: Press, box: Box, scene: Scene) -> list[Item]:
    player = _whose(element, scene)
    paint = press.paint(element.color, replace(scene, player=player))
    if paint == "paper" and scene.ground and contrast(WHITE, scene.ground) < 2.5:
        paint = "ink"
    return [marks.mark(press, player, box, paint)]


@draw.register
def _tile(element: kinds.Tile, press: Press, box: Box, scene: Scene) -> list[Item]:
    return [small_tile(press, _whose(element, scene), box)]


@draw.register
def _art(element: kinds.Art, press: Press, box: Box, scene: Scene) -> list[Item]:
    items = tile_art(press, _whose(element, scene), box, scene)
    area = box.inset(-scene.bleed)
    return [Group(tuple(items), clip=ellipse(area) if scene.cases["shape"] == "round" else rectangle(area))]


@draw.register
def _emblem(element: kinds.Emblem, press: Press, box: Box, scene: Scene) -> list[Item]:
    return marks.EMBLEMS[scene.game or press.settings.games[0]](
        press, box.square(), press.paint(element.color, scene)
    )


@draw.register
def _suit(element: kinds.Suit, press: Press, box: Box, scene: Scene) -> list[Item]:
    name = element.suit or (scene.card.suit if scene.card else None)
    if name is None:
        raise element.place.error('say which suit, as in suit = "hearts".')
    return [
        marks.suit(
            press,
            name,
            box,
            suit_paint(name) if element.color == "suit" else press.paint(element.color, scene),
        )
    ]


@draw.register
def _pips(element: kinds.Pips, press: Press, box: Box, scene: Scene) -> list[Item]:
    if scene.card is None:
        raise element.place.error('pips belong on a card. Put each = "card" under [piece].')
    return pips(press, scene.card, box)


@draw.register
def _pattern(element: kinds.Pattern, press: Press, box: Box, scene: Scene) -> list[Item]:
    if box.width * box.height / element.step**2 > MOST_DRAWN:
        raise element.place.error(f"this would be over {MOST_DRAWN:,} marks. Make the step larger.")
    return marks.lattice(press, box, element.step, press.paint(element.color, scene))


@draw.register
def _spaces(element: kinds.Spaces, press: Press, box: Box, scene: Scene) -> list[Item]:
    side, tile = min(box.width, box.height) / 3, press.settings.tiles.size
    rim = min((side - tile) / 2, MOST_RIM)
    if element.corners and rim < LEAST_RIM - 0.01:
        raise press.settings.source("tiles.size").error(
            f"a {in_mm(tile)} tile would hide the number of its {in_mm(side)} space."
            f' Use "{floor((side - 2 * LEAST_RIM) / MM + 0.01)}mm" or less, or enlarge the board in'
            f" {element.place.source}."
        )
    items: list[Item] = []
    for position, number in enumerate(press.settings.board.numbering):
        cell = grid_cell(box, position)
        here = scene.knowing({"centre": position == CENTRE, "six_or_nine": number in (6, 9)}, number=number)
        items += draw_all(press, element.items, cell, here)
        here = scene_over(press, element.items, cell, here, Box(cell.x, cell.y, rim, rim))
        corner = tuple(draw_all(press, element.corners, Box(0, 0, rim, rim), here))
        items += [Group(corner, turning(cell, degrees)) for degrees in (0, 180)]
    return items


@draw.register
def _table(element: kinds.Table, press: Press, box: Box, scene: Scene) -> list[Item]:
    return blank_table(press, element, box, scene)


@draw.register
def _scale(element: kinds.Scale, press: Press, box: Box, scene: Scene) -> list[Item]:
    if box.width < SCALE_WIDTH - 0.01:
        raise element.place.error(
            f"the scale check cannot be shrunk. Give it a width of {in_mm(SCALE_WIDTH)}."
        )
    return scale_check(press, box)


@draw.register
def _ruler(element: kinds.Ruler, press: Press, box: Box, scene: Scene) -> list[Item]:
    return offset_rulers(press, box)
