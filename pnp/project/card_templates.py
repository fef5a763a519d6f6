"""The parts' templates as [cards] changes them. A key that is set beats the template, whoever wrote it."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from pnp.art.crop import CENTRE
from pnp.art.files import MAX_BYTES
from pnp.errors import Location, Problem
from pnp.inputs.reading import check_file
from pnp.project.card_faces import Faces, read_faces
from pnp.project.card_warnings import follows_cards, is_card_board, piece_warnings
from pnp.project.cards import SIZES
from pnp.project.settings import Settings
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.card_picture import CardPicture
from pnp.sources.conditions import Choices
from pnp.sources.parts import Part, PieceSpec, Template, load_template
from pnp.sources.resizing import Size, resized, size_within

# How far a picture's proportions may be from a card's: to have been made for a card, and for just this one.
CARD_LIKE, EXACT = 0.08, 0.004
USUAL_BLEED = 0.125 * 72  # what printing services ask for, and so what ready-made card art has
NEARLY_USUAL = 0.008  # some ask for 0.12 in or 3 mm
# Any focus but the centre fits a picture to the cut, and not to the bleed.
NEAR_CENTRE = 0.5, 0.500001


def with_card_settings(
    parts: list[Part],
    settings: Settings,
    books: Mapping[str, Book],
    choices: Choices,
    large_print: bool = False,
) -> tuple[list[Part], list[Problem]]:
    """Returns the parts as they are to be printed, and any warnings."""
    cards = settings.cards
    faces = Faces({}, [])
    indices = None
    back_file = cards.back if isinstance(cards.back, Path) else None
    if back_file:
        check_file(back_file, MAX_BYTES)
    if cards.faces and any(map(follows_cards, parts)):
        faces = read_faces(cards.faces, settings.source("cards.faces"), back_file)
        indices = load_template(settings.folder, "_indices", choices, large_print) if cards.indices else None

    def changed(part: Part) -> Template:
        template, piece = part.template, part.template.piece
        if piece and follows_cards(part):
            return _with_pictures(_deck(template, piece, settings), settings, faces, indices)
        if piece and cards.size and is_card_board(part, books):
            return _board(template, piece, cards.size, settings.source("cards.size"))
        return template

    parts = [replace(part, template=changed(part)) for part in parts]
    return parts, [*faces.warnings, *piece_warnings(parts, settings, books)]


def _size_of(piece: PieceSpec | None) -> Size:
    return (piece.width, piece.height) if piece and piece.width and piece.height else SIZES["poker"]


def _at_size(template: Template, piece: PieceSpec, size: Size, location: Location) -> Template:
    old = _size_of(piece)
    if abs(old[0] - size[0]) + abs(old[1] - size[1]) < 0.01:
        return replace(template, piece=piece)
    return replace(
        template,
        piece=replace(piece, width=size[0], height=size[1], location=location),
        front=resized(template.front, old, size),
        back=resized(template.back, old, size),
    )


def _deck(template: Template, piece: PieceSpec, settings: Settings) -> Template:
    cards = settings.cards
    piece = piece if cards.bleed is None else replace(piece, bleed=cards.bleed)
    return _at_size(template, piece, cards.size or _size_of(piece), settings.source("cards.size"))


def _board(template: Template, piece: PieceSpec, card: Size, location: Location) -> Template:
    """As large as makes each of its squares the size of a card."""
    whole = _size_of(piece)
    grids = [size_within(element, whole) for element in template.front if isinstance(element, kinds.Spaces)]
    width, height = grids[0] if grids and min(grids[0]) > 0 else whole
    size = whole[0] * 3 * card[0] / width, whole[1] * 3 * card[1] / height
    return _at_size(template, piece, size, location)


def _with_pictures(
    template: Template, settings: Settings, faces: Faces, indices: Template | None
) -> Template:
    piece = template.piece
    assert piece
    size = _size_of(piece)
    bleed = piece.bleed or 0
    corners = resized(indices.front, _size_of(indices.piece), size) if indices else ()
    fronts = {
        file: (_picture(file, size, bleed, settings.source("cards.faces")), *corners)
        for file in dict.fromkeys(faces.files.values())
    }
    return replace(
        template,
        back=(back_picture(settings, size, bleed),) if settings.cards.back else template.back,
        faces=tuple(((card.rank, card.suit), fronts[file]) for card, file in faces.files.items()),
    )


def back_picture(settings: Settings, size: Size, bleed: float) -> CardPicture:
    back = settings.cards.back
    assert back
    if isinstance(back, Path):
        return _picture(back, size, bleed, settings.source("cards.back"))
    return CardPicture(location=back.location, art=back.text)


def _picture(file: Path, size: Size, bleed: float, location: Location) -> CardPicture:
    """Art that was drawn for a card stays centred. It loses no border, and only its own bleed."""
    from pnp.art.raster import proportions

    check_file(file, MAX_BYTES)
    width, height = size
    shape = proportions(file)

    def off(rim: float) -> float:
        """Returns how far the picture is from the proportions of a card with this much bleed."""
        return abs(shape * (height + 2 * rim) / (width + 2 * rim) - 1) if shape else 1

    picture = CardPicture(location=location, art=file)
    if off(0) < EXACT and off(0) <= min(off(bleed), off(USUAL_BLEED)):
        return replace(picture, focus=NEAR_CENTRE)  # its edges are drawn out into the bleed
    for rim, tolerance in sorted(((bleed, EXACT), (USUAL_BLEED, NEARLY_USUAL)), key=lambda one: off(one[0])):
        if off(rim) < tolerance:
            return replace(picture, focus=NEAR_CENTRE, zoom=1 + 2 * rim / max(size))
    return replace(picture, focus=CENTRE if min(off(0), off(bleed)) < CARD_LIKE else None)
