"""A part with a [box]: its nets, drawn and packed on sheets above the notes on how to make it."""

from typing import NamedTuple

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.draw import draw_all, draw_turned
from pnp.compose.pieces.box_size import inside_measures
from pnp.compose.pieces.sheets import box_stock, format_of
from pnp.errors import Kind, PnpError
from pnp.layout import nets
from pnp.layout.geometry import moved, segment, turning
from pnp.layout.sheets import Piece
from pnp.pages import BLACK, MM, WHITE, Box, Color, Group, Item, Shape, Tag, VectorPath, transformed
from pnp.sources import elements as kinds
from pnp.sources.boxes import BoxPanel, BoxSpec, Net
from pnp.sources.colors import luminance
from pnp.sources.parts import Template
from pnp.sources.values import Measure, in_mm

MIN_PANEL = 2 * MM
EDGE = 1 * MM  # round the nets, so that no cutting line is clipped
CUT_WIDTH, FOLD_WIDTH, FOLD_DASH = 0.7, 0.6, 3  # points
HATCH_STEP, HATCH_WIDTH, HATCH_GREY = 2 * MM, 0.35, (0.5, 0.5, 0.5)


class _Flat(NamedTuple):
    """One net, drawn with its top left corner at the origin."""

    piece: Piece
    size: Box


def box_pieces(context: Context, template: Template, scene: Scene, is_read: bool) -> list[Piece]:
    """Returns a piece for each sheet. With `is_read`, the notes are text for a screen reader."""
    spec = template.box
    assert spec and template.piece
    flats = context.cached_in_part(("nets", scene.game), lambda: _flats(context, spec, scene))
    if context.settings.format == "pieces":
        return [flat.piece for flat in flats]
    shape = format_of(context, template.piece)
    sheet = Box(0, 0, shape.width, shape.height)
    notes_height = min(spec.notes, sheet.height) if template.front else 0
    notes = Box(0, sheet.height - notes_height, sheet.width, notes_height)
    room = sheet._replace(height=notes.y).inset(EDGE)
    sizes = {number: flat.size for number, flat in enumerate(flats)}
    notes_apart = not all(nets.fits(size, room) for size in sizes.values())
    if notes_apart:
        room = sheet.inset(EDGE)
    if not all(nets.fits(size, room) for size in sizes.values()):
        raise _too_large(context, spec, list(sizes.values()))
    sheets = nets.pack(sizes, room)
    scene = scene.knowing({"several_sheets": len(sheets) > 1}, sheets=len(sheets))

    def with_notes(placed: list[nets.Placed], where: Box | None) -> Piece:
        here = replace(scene, spoken=is_read, tag=Tag("Sect") if is_read else None, rtl=context.rtl)
        words = draw_all(context, template.front, where, here) if where and template.front else []
        return _sheet(flats, placed, words, scene.title, is_read)

    if notes_apart:
        return [with_notes([], notes._replace(y=nets.GAP)), *(with_notes(placed, None) for placed in sheets)]
    return [with_notes(placed, notes) for placed in sheets]


def _sheet(
    flats: list[_Flat], placed: list[nets.Placed], notes: list[Item], title: str, is_read: bool
) -> Piece:
    items: list[Item] = []
    cuts: list[VectorPath] = []
    folds: list[VectorPath] = []
    for number, box, angle in placed:
        net, matrix = flats[number].piece, turning(box, angle)
        items.append(Group((net.front,), matrix, tag=Tag("Figure", alt=title) if is_read else None))
        cuts += [transformed(cut, matrix) for cut in net.cuts]
        folds += [transformed(fold, matrix) for fold in net.folds]
    front = Group((*items, *notes), reused=not is_read)
    return Piece(front, None, "" if is_read else title, tuple(cuts), folds=tuple(folds))


def _too_large(context: Context, spec: BoxSpec, sizes: list[Box]) -> PnpError:
    short = max(min(size.width, size.height) for size in sizes)
    long = max(max(size.width, size.height) for size in sizes)
    what = f"the box, which is {short / MM:.4g}x{long / MM:.4g}mm when flat,"
    stock = box_stock(context)
    return stock.too_large(what, short + 2 * EDGE, long + 2 * EDGE, 0, spec.location, may_shrink=False)


def _flats(context: Context, spec: BoxSpec, scene: Scene) -> list[_Flat]:
    inside = inside_measures(context, spec)
    # Nothing on a box is mirrored: its panels have to meet.
    scene = replace(scene, cut=None, rtl=False, spoken=False)
    return [_flat(context, net, _laid_flat(net, inside), scene) for net in spec.nets]


def _laid_flat(net: Net, inside: dict[str, float]) -> list[nets.Panel]:
    names = [panel.name for panel in net.panels]
    laid: list[nets.Panel] = []
    for panel in net.panels:
        height = panel.height.of(inside)
        if panel.on and panel.edge:
            laid.append(nets.hung_on(laid, names.index(panel.on), panel.edge, height, panel.taper))
        else:
            assert panel.width
            laid.append(nets.Panel(Box(0, 0, panel.width.of(inside), height), taper=panel.taper))
        far_edge = laid[-1].size.width - 2 * panel.taper
        if min(height, far_edge) < MIN_PANEL:
            raise panel.location.error(
                f"this comes to {in_mm(far_edge)} by {in_mm(height)}, which is too small to fold.",
                f"Make each side {in_mm(MIN_PANEL)} or more, after its taper.",
                Kind.DOES_NOT_FIT,
            )
    if overlap := nets.first_overlap(laid):
        earlier, later = overlap
        raise net.panels[later].location.error(
            f"laid flat, this overlaps the panel `{names[earlier]}`.",
            "Hang it on another edge, or make one of them less high.",
        )
    return laid


def _flat(context: Context, net: Net, laid: list[nets.Panel], scene: Scene) -> _Flat:
    items: list[Item] = []
    for panel, place in zip(net.panels, laid, strict=True):
        first, *rest = place.corners()
        edge: VectorPath = (("M", *first), *(("L", *corner) for corner in rest), ("Z",))
        drawn = _panel(context, panel, place.size, scene)
        items.append(Group((Group(tuple(drawn), clip=edge),), place.matrix))
    folds = []
    for panel, place in zip(net.panels, laid, strict=True):
        if place.parent is not None:
            folds.append(nets.fold_line(place))
            color = _fold_color(context, (panel, net.panels[place.parent]), scene)
            items.append(Shape(folds[-1], stroke=color, line=FOLD_WIDTH, dash=FOLD_DASH, scissors=True))
    cut = nets.cut_line(laid)
    items.append(Shape(cut, stroke=BLACK, line=CUT_WIDTH, round=True, scissors=True))
    whole = nets.bounds(laid)
    front = moved(items, -whole.x, -whole.y)
    cuts = (transformed(cut, front.matrix),)
    folds = [transformed(fold, front.matrix) for fold in folds]
    piece = Piece(Group((front,), reused=True), None, scene.title, cuts, net.name, tuple(folds))
    return _Flat(piece, whole._replace(x=0, y=0))


def _fold_color(context: Context, panels: tuple[BoxPanel, BoxPanel], scene: Scene) -> Color:
    """Returns a colour that shows on the darker of the two panels."""
    fills = [context.palette.fill(context.paint(panel.fill, scene)) or WHITE for panel in panels]
    darker = min(fills, key=luminance)
    return context.palette.readable("ink" if darker == WHITE else "trim", darker)


def _panel(context: Context, panel: BoxPanel, size: Box, scene: Scene) -> list[Item]:
    """Returns its colour, its hatching if it takes glue, and its items."""
    # A theme that saves ink would outline a fill, and so hide the folds under solid lines.
    filled = kinds.Panel(
        location=panel.location, fill=panel.fill, thickness=Measure(), radius=Measure(), items=panel.items
    )
    ground, *items = draw_turned(context, filled, size, scene)
    return [ground, _hatching(size), *items] if panel.glue else [ground, *items]


def _hatching(size: Box) -> Item:
    count = max(2, round(size.width / HATCH_STEP))
    xs = [size.width * step / count for step in range(1, count)]
    lines = tuple(part for x in xs for part in segment(x, 0, x, size.height))
    return Shape(lines, stroke=HATCH_GREY, line=HATCH_WIDTH)
