"""English that pnp no longer prints, for users' copies of older templates and their older catalogues."""

from functools import cache
from pathlib import Path

from pnp.i18n.catalogue import Key
from pnp.i18n.choices import msgid
from pnp.i18n.languages import nearest
from pnp.inputs.paths import SHIPPED
from pnp.sources.markdown import MarkdownFile, read_blocks
from pnp.sources.toml import read_toml
from pnp.sources.values import list_of, string

RETIRED = SHIPPED / "locales" / "retired"
# The example games read well without these messages, which the first release did not have.
ASIDES_SINCE_FIRST_RELEASE = ("why.", "trick.", "story.threat_rule", "table.no_change")


def retired_catalogue(lang: str) -> Path | None:
    tag = nearest(lang, [path.stem for path in RETIRED.glob("*.po")])
    return RETIRED / f"{tag}.po" if tag else None


@cache
def first_sections() -> tuple[str, ...]:
    """Those of the first release's messages."""
    return list_of(string)(read_toml(RETIRED / "sections.toml", RETIRED).table()["first"])


@cache
def first_rules() -> dict[str, MarkdownFile]:
    """The rules as the first release worded them, by the names of today's files."""
    paths = sorted((RETIRED / "rules").glob("*.md"))
    return {path.name: MarkdownFile(path, read_blocks(path), {}) for path in paths}


def with_todays_choices(english: str) -> str:
    """A paragraph of a user's older copy of the rules, which would print "1 rounds", as we write it now."""
    return _todays_paragraphs().get(english, english)


@cache
def _todays_paragraphs() -> dict[str, str]:
    blocks = [block for path in (SHIPPED / "rules").glob("*.md") for block in read_blocks(path)]
    return {msgid(block.text): block.text for block in blocks if "|" in block.text}


def first_rules_keys() -> set[Key]:
    return {("", block.text) for file in first_rules().values() for block in file.blocks}
