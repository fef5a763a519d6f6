"""The parts' templates as [cards] changes them. A key that is set beats the template, whoever wrote it."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from pnp.art.crop import CENTRE
from pnp.art.pictures import MAX_BYTES
from pnp.errors import Location, Problem
from pnp.inputs.reading import check_file
from pnp.project.card_faces import Faces, read_faces
from pnp.project.cards import SIZES
from pnp.project.settings import Settings
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.conditions import Choices
from pnp.sources.elements import Element
from pnp.sources.parts import Part, PieceSpec, Template, load_template
from pnp.sources.resizing import Size, resized, size_within

# How far a picture's proportions may be from a card's: to have been made for a card, and for just this one.
CARD_LIKE, EXACT = 0.08, 0.004
CORNER = 0.0, 0.0


def with_card_settings(
    parts: list[Part],
    settings: Settings,
    books: Mapping[str, Book],
    choices: Choices,
    large_print: bool = False,
) -> tuple[list[Part], list[Problem]]:
    cards, faces, indices = settings.cards, Faces({}, []), None
    if cards.back:
        check_file(cards.back, MAX_BYTES)
    if cards.faces and any(part.template.is_deck for part in parts):
        faces = read_faces(cards.faces, settings.source("cards.faces"), cards.back)
        indices = load_template(settings.folder, "_indices", choices) if cards.indices else None

    def changed(part: Part) -> Template:
        template, piece = part.template, part.template.piece
        if piece and template.is_deck:
            return _with_pictures(_deck(template, piece, settings), settings, faces, indices)
        # A game that has no tiles puts its cards on the board.
        if piece and cards.size and part.name == "board" and part.game and not books[part.game].tiles:
            return _board(template, piece, cards.size, settings.source("cards.size"))
        return template

    return [replace(part, template=changed(part)) for part in parts], faces.warnings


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
    piece, back = template.piece, settings.cards.back
    assert piece
    corners = resized(indices.front, _size_of(indices.piece), _size_of(piece)) if indices else ()
    fronts = {
        file: (*_picture(file, piece, settings.source("cards.faces")), *corners)
        for file in dict.fromkeys(faces.files.values())
    }
    return replace(
        template,
        back=_picture(back, piece, settings.source("cards.back")) if back else template.back,
        faces=tuple((card, fronts[file]) for card, file in faces.files.items()),
    )


def _picture(file: Path, piece: PieceSpec, location: Location) -> tuple[Element, ...]:
    """It fills the card and its bleed. Art that was drawn for a card stays centred, and loses no border."""
    from pnp.art.raster import proportions

    check_file(file, MAX_BYTES)
    (width, height), bleed, shape = _size_of(piece), piece.bleed or 0, proportions(file)
    off_card, off_bleed = (
        abs(shape * (height + 2 * rim) / (width + 2 * rim) - 1) if shape else 1 for rim in (0, bleed)
    )
    focus = CENTRE if min(off_card, off_bleed) < CARD_LIKE else None
    if off_card < min(EXACT, off_bleed):
        # It has no bleed of its own. Any focus but the centre fits it to the cut, and draws its edges out.
        focus = CORNER
    return (kinds.Image(location=location, file=file, fit="cover", focus=focus, bleed=True),)
