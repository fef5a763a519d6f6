"""What there is to choose from, for `pnp list` and for shell completion."""

from pathlib import Path

from pnp.engine.house_rules import HOUSE_RULES
from pnp.engine.players import STRATEGIES
from pnp.games import GAMES
from pnp.i18n.languages import catalogues
from pnp.output.formats import FORMATS
from pnp.project.paper import PAPERS
from pnp.project.settings import DEFAULT_PARTS
from pnp.sources.parts import part_names
from pnp.sources.templates import Templates


def choices(project: Path) -> dict[str, list[str]]:
    return {
        "games": list(GAMES),
        "parts": list(dict.fromkeys([*DEFAULT_PARTS, *part_names(project)])),
        "themes": Templates(project, "themes").names(),
        "languages": list(catalogues(project)),
        "papers": list(PAPERS),
        "house rules": [
            f"{name}={str(value).lower()}" for name, values in HOUSE_RULES.items() for value in values
        ],
        "players": list(STRATEGIES),
        "formats": list(FORMATS),
    }
