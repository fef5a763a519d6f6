"""A page of each part and each theme, to choose by."""

from functools import lru_cache
from pathlib import Path

from pnp.errors import PnpError
from pnp.kit import make_kit
from pnp.pages import Page
from pnp.project.plan import make_plan
from pnp.project.settings import settings_from


@lru_cache(maxsize=32)
def sample(project: Path, part: str, theme: str, lang: str) -> Page | None:
    """The part's first page, if the part can be built alone."""
    try:
        settings = settings_from({"parts": [part], "theme": theme, "paper": "a4"}, project)
        return make_kit(make_plan(settings), lang).document.pages[0]
    except PnpError:
        return None
