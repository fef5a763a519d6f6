"""What there is to choose from, for `pnp list` and for shell completion."""

from pathlib import Path

from pnp.games.game import HOUSE_RULES
from pnp.games.players import STRATEGIES
from pnp.games.records import GAMES
from pnp.i18n.languages import catalogues
from pnp.project.paper import PAPERS
from pnp.project.parts import part_names
from pnp.project.settings import DEFAULT_PARTS, FORMATS
from pnp.project.templates import Shelf


def choices(project: Path) -> dict[str, list[str]]:
    return {
        "games": list(GAMES),
        "parts": list(dict.fromkeys([*DEFAULT_PARTS, *part_names(project)])),
        "themes": Shelf(project, "themes").names(),
        "languages": list(catalogues(project)),
        "papers": list(PAPERS),
        "house rules": [
            f"{name}={str(value).lower()}" for name, values in HOUSE_RULES.items() for value in values
        ],
        "players": list(STRATEGIES),
        "formats": list(FORMATS),
    }
