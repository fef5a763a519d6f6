"""What there is to choose from, as the project and pnp have it."""

from pathlib import Path
from typing import Any

from pnp.errors import PnpError
from pnp.games import GAMES
from pnp.i18n.choices import GRAMMARS
from pnp.i18n.languages import ENGLISH, catalogues, nearest
from pnp.i18n.words import Words
from pnp.inputs.paths import SHIPPED
from pnp.inputs.tracking import track
from pnp.project.paper import PAPERS
from pnp.project.settings import DEFAULT_PARTS, MAX_COPIES
from pnp.project.tiles import MAX_DESIGNS
from pnp.sources.parts import part_names
from pnp.sources.templates import Templates
from pnp.studio.house_rules import rule_choices
from pnp.studio.uploads import CLASS_LISTS, MAX_UPLOAD

LIMITS = {"copies": MAX_COPIES, "designs": MAX_DESIGNS, "upload": MAX_UPLOAD, "classLists": CLASS_LISTS}


def choices(project: Path) -> dict[str, Any]:
    try:
        languages = catalogues(project)
    except PnpError:  # the build reports it
        languages = {ENGLISH: []}
    # The Words tab shows a catalogue even when a build stops before reading it.
    for paths in languages.values():
        for path in paths:
            if SHIPPED not in path.parents:
                track(path)
    parts = dict.fromkeys([*DEFAULT_PARTS, *part_names(project)])
    return {
        "games": list(GAMES),
        "parts": sorted(parts, key=lambda part: part == "calibration"),
        "theme": Templates(project, "themes").names(),
        "lang": list(languages),
        "paper": list(PAPERS),
        "grammar": GRAMMARS,
        "rules": rule_choices(),
    }


def names_in(lang: str) -> dict[str, str]:
    """The games, parts and house rules, in the kit's own words."""
    words = Words(nearest(lang, list(catalogues(SHIPPED))) or ENGLISH, SHIPPED)
    keys = [key for key in words.messages if key.startswith("part.")]
    keys += [f"{game}.name" for game in GAMES]
    keys += [rule["label"] for rule in rule_choices()]
    return {key: words.text(key) for key in keys if not words.messages[key].placeholders}
