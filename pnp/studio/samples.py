"""A small picture of each part and each theme, to choose by."""

from functools import lru_cache
from pathlib import Path

from pnp.errors import PnpError
from pnp.kit import make_kit, preview
from pnp.project.plan import make_plan
from pnp.project.settings import settings_from

WIDTH = 300  # pixels


@lru_cache(maxsize=64)
def sample(project: Path, part: str, theme: str, lang: str) -> bytes | None:
    """The part's first page, if the part can be built alone."""
    try:
        settings = settings_from({"parts": [part], "theme": theme, "paper": "a4"}, project)
        return preview(make_kit(make_plan(settings), lang).document.pages[0], WIDTH)
    except PnpError:
        return None
