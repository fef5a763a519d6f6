"""Large-print pieces on paper that is too small for them."""

from pnp.errors import Problem
from pnp.pages import MM
from pnp.project.settings import Settings
from pnp.sources.conditions import Choices
from pnp.sources.parts import Part, load_parts

AROUND_PIECES = 11 * MM  # a sheet's header and footer


def parts_for_paper(
    parts: list[Part], settings: Settings, choices: Choices
) -> tuple[list[Part], list[Problem]]:
    """Returns the parts and any warnings. A piece that is too large in large print gets its usual size."""
    chosen = []
    warnings = []
    for part in parts:
        if not _fits(part, settings):
            name = next(name for name in settings.parts if name.text == part.name)
            usual = load_parts(settings.folder, (name,), settings.games, choices)
            part = next((one for one in usual if one.game == part.game and _fits(one, settings)), part)
            if _fits(part, settings):
                warning = settings.source("paper").problem(
                    f"the large-print {part.name} would not fit, so it has its usual size and smaller text.",
                    "Use larger paper or smaller margins.",
                )
                warnings.append(warning)
        chosen.append(part)
    return chosen, warnings


def _fits(part: Part, settings: Settings) -> bool:
    piece = part.template.piece
    if not (piece and piece.width and piece.height) or piece.split:
        return True
    margins = 2 * settings.printer.margin
    room = sorted((settings.paper.width - margins, settings.paper.height - margins))
    short, long = sorted((piece.width, piece.height))
    with_lines = (short, long + AROUND_PIECES), sorted((short + AROUND_PIECES, long))
    return any(across <= room[0] and down <= room[1] for across, down in with_lines)
