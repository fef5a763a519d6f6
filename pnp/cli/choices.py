"""What there is to choose from, for `pnp list` and for shell completion."""

from pathlib import Path

from pnp.engine.players import STRATEGIES
from pnp.games import GAMES
from pnp.i18n.languages import catalogues
from pnp.output.formats import FORMATS
from pnp.project.house_rules import every_rule_flag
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
        "house rules": every_rule_flag(),
        "players": list(STRATEGIES),
        "formats": list(FORMATS),
    }
