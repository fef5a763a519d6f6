"""What there is to choose from, and what is chosen, as the project and pnp have it."""

from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from pnp.engine.board import PLAYERS
from pnp.engine.house_rules import HOUSE_RULES
from pnp.errors import PnpError
from pnp.games import GAMES
from pnp.i18n.languages import ENGLISH, catalogues, nearest
from pnp.i18n.words import Words
from pnp.inputs.paths import SHIPPED
from pnp.pages import Color
from pnp.project.paper import PAPERS
from pnp.project.settings import DEFAULT_PARTS, MAX_COPIES, Settings
from pnp.project.tiles import MAX_DESIGNS
from pnp.sources.parts import part_names
from pnp.sources.templates import Templates
from pnp.studio.uploads import CLASS_LISTS, MAX_UPLOAD

LIMITS = {"copies": MAX_COPIES, "designs": MAX_DESIGNS, "upload": MAX_UPLOAD, "classLists": CLASS_LISTS}


def choices(project: Path) -> dict[str, Any]:
    try:
        languages = list(catalogues(project))
    except PnpError:  # the build reports it
        languages = [ENGLISH]
    return {
        "games": list(GAMES),
        "parts": sorted(
            dict.fromkeys([*DEFAULT_PARTS, *part_names(project)]), key=lambda part: part == "calibration"
        ),
        "theme": Templates(project, "themes").names(),
        "lang": languages,
        "paper": list(PAPERS),
        "rules": [
            {"name": name, "game": game, "values": HOUSE_RULES[name]}
            for game, rules in GAMES.items()
            for name in rules.house_rules
        ],
    }


def names_in(lang: str) -> dict[str, str]:
    """The games, parts and house rules, in the kit's own words."""
    words = Words(nearest(lang, list(catalogues(SHIPPED))) or ENGLISH, SHIPPED)
    keys = [key for key in words.messages if key.startswith("part.")]
    keys += [f"{game}.name" for game in GAMES] + [f"house.{name}" for name in HOUSE_RULES]
    return {key: words.text(key) for key in keys if not words.messages[key].placeholders}


def css(color: Color) -> str:
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in color)


def chosen(settings: Settings, lang: str, players: Any) -> dict[str, Any]:
    values: dict[str, Any] = {
        "games": settings.games,
        "parts": list(dict.fromkeys(part.text for part in settings.parts)),
        "theme": str(settings.theme.value).strip().lower().replace("_", "-"),
        "lang": lang,
        "paper": settings.paper.name,
        "seed": settings.seed,
        "copies": settings.copies,
        "dedication": settings.dedication.text if settings.dedication else "",
        "players": players if isinstance(players, str) else "",
        "tiles.shape": settings.tiles.shape,
    }
    for player in PLAYERS:
        side = settings.tiles.side(player)
        values[f"tiles.{player.lower()}.name"] = side.name
        values[f"tiles.{player.lower()}.color"] = side.color and css(side.color)
    return values | {f"rules.{name}": value for name, value in asdict(settings.rules).items()}
