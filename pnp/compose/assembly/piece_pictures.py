"""Each face of each piece as a page of its own, for a printing service; and each deck for a virtual table."""

import re
from collections import Counter
from collections.abc import Iterator
from math import floor, sqrt

from msgspec.structs import replace

from pnp.compose.assembly.components import Progress, by_language, component_sets
from pnp.compose.assembly.credits import warn_of_credit
from pnp.compose.assembly.document import part_scenes
from pnp.compose.context import Context
from pnp.compose.pieces.making import make_pieces
from pnp.compose.pieces.sheets import format_of
from pnp.layout.deck_grids import deck_grids
from pnp.layout.geometry import moved, rectangle
from pnp.layout.sheets import Piece, PieceFormat
from pnp.pages import DPI, MAX_PIXELS, Box, Document, Group, Page
from pnp.sources import elements as kinds
from pnp.sources.parts import Part
from pnp.text.ink import path_bounds

MAX_WORDS = 70  # bytes, of each stretch of a file's name that a user wrote


def piece_pictures(context: Context, parts: list[Part], progress: Progress | None = None) -> Document:
    """The pages are named, and nothing is put on paper, so a piece of any size will do."""
    pages: list[Page] = []
    taken: set[str] = set()
    scenes = part_scenes(context, [part for part in parts if _is_for_play(part)])
    sets: dict[tuple[str, str | None], list[Piece]] = {(part.name, part.game): [] for part, _ in scenes}
    by_pair = component_sets(context, scenes, progress)
    for own, own_scenes in (one for pair, of_pair in by_pair for one in by_language(pair, of_pair)):
        for part, scene in own_scenes:
            assert part.template.piece
            sets[part.name, part.game] += make_pieces(
                own.for_part(part), part.template, part.template.piece, scene
            )
    for part, _ in scenes:
        made = list(_pages(context, part, sets[part.name, part.game], taken))
        context.budget.add_pages(len(made), part.template.location)
        pages += made
    warn_of_credit(context, pages)
    title = context.words.text("kit.title", games=context.game_names())
    return Document(title, context.words.lang, context.rtl, tuple(pages), ())


def _is_for_play(part: Part) -> bool:
    """The calibration sheet tests a printer at home."""
    return part.template.piece is not None and not part.template.has(kinds.Ruler)


def _pages(context: Context, part: Part, pieces: list[Piece], taken: set[str]) -> Iterator[Page]:
    template, spec = part.template, part.template.piece
    assert spec
    size = format_of(context, spec)
    prefix = _tidy(f"{part.game}-{part.name}" if part.game else part.name)
    fronts = Counter(piece.front for piece in pieces)
    backs = Counter(piece.back for piece in pieces if piece.back)
    for piece in {piece.front: piece for piece in pieces}.values():
        name = _unique(taken, prefix, _tidy(piece.name), "front" if piece.back else "")
        yield _face(context, piece.front, _trim(piece, size), size, name + _copies(fronts[piece.front]))
    for back, piece in {piece.back: piece for piece in pieces if piece.back}.items():
        name = _unique(taken, prefix, _tidy(piece.name) if len(backs) > 1 else "", "back")
        yield _face(context, back, _trim(piece, size), size, name + _copies(backs[back]))
    if template.is_deck and part.game:
        deck = pieces[: len(context.plan.books[part.game].deck) * spec.count]
        for page in deck_grids([card.front for card in deck], deck[0].back, size.width, size.height):
            yield replace(page, name=f"{prefix}_{page.name}")
        if spec.bleed is None and not spec.plain:
            problem = context.settings.source("cards.bleed").problem(
                "this is not set, so the cards' pictures end at the cut.",
                'Most printing services need bleed = "0.125in". For none, write bleed = "0mm".',
            )
            context.warnings[problem] = None


def _trim(piece: Piece, size: PieceFormat) -> Box:
    own = path_bounds(tuple(step for cut in piece.cuts for step in cut))
    return own or Box(0, 0, size.width, size.height)


def _face(context: Context, art: Group, trim: Box, size: PieceFormat, name: str) -> Page:
    area = trim.inset(-size.bleed)
    dpi = min(DPI, floor(72 * sqrt(MAX_PIXELS / (area.width * area.height))))
    if dpi < DPI:
        problem = size.location.problem(
            f"a picture of this piece at {DPI} dpi would be over {MAX_PIXELS // 10**6} megapixels, so it has"
            f" {dpi} dpi.",
            "The PDF has it at any resolution.",
        )
        context.warnings[problem] = None
    whole = Group((moved([art], -area.x, -area.y),), clip=rectangle(Box(0, 0, area.width, area.height)))
    return Page(area.width, area.height, (whole,), name=name, dpi=dpi)


def _tidy(words: str) -> str:
    """Fit for a file's name on any system, with _ left to stand between its fields."""
    seen = "".join(letter for letter in words if letter.isprintable())
    return re.sub(r'[\s_<>:"/\\|?*.-]+', "-", seen).encode()[:MAX_WORDS].decode(errors="ignore").strip("-")


def _unique(taken: set[str], prefix: str, which: str, side: str) -> str:
    """Some systems take two names that differ in letter case for one."""
    name, number = "_".join(filter(None, (prefix, which, side))), 1
    while name.casefold() in taken:
        number += 1
        name = "_".join(filter(None, (prefix, which, f"no-{number}", side)))
    taken.add(name.casefold())
    return name


def _copies(count: int) -> str:
    return "_1-copy" if count == 1 else f"_{count}-copies"
