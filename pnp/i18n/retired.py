"""Translations of English that pnp no longer prints, for projects that have copies of its older templates."""

from pathlib import Path

from pnp.i18n.languages import nearest
from pnp.inputs.paths import SHIPPED

RETIRED = SHIPPED / "locales" / "retired"


def retired_catalogue(lang: str) -> Path | None:
    tag = nearest(lang, [path.stem for path in RETIRED.glob("*.po")])
    return RETIRED / f"{tag}.po" if tag else None
