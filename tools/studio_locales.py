"""Brings the studio's POT file and catalogues up to date with its English, and checks them.

With language tags, as in `python tools/studio_locales.py nl`, it starts or updates only those.
"""

import sys

import polib

from pnp import PnpError, unicode
from pnp.i18n.catalogue import load_catalogue
from pnp.i18n.languages import normal_tag
from pnp.i18n.plurals import usual_plural_header
from pnp.studio.words import LOCALES, languages, messages

POT = LOCALES / "studio.pot"
METADATA = {
    "Project-Id-Version": "pnp studio",
    "PO-Revision-Date": "2026-12-25 00:00+0000",
    "Last-Translator": "none",
    "Language-Team": "none",
    "Language": "",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def template() -> polib.POFile:
    pot = polib.POFile(wrapwidth=0)
    pot.header = "The words of pnp studio. Keep each {placeholder} as it is."
    pot.metadata = dict(METADATA)
    for key, (text, note) in messages().items():
        flags = ["python-brace-format"] if "{" in text else []
        pot.append(polib.POEntry(msgctxt=key, msgid=text, comment=note, flags=flags))
    return pot


def updated(tag: str) -> polib.POFile:
    """A translation whose English has changed is kept, and marked for checking."""
    path, po = LOCALES / f"{tag}.po", template()
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    po.header = (
        old.header or f"pnp studio in {unicode.language_name(tag)}. Keep each {{placeholder}} as it is."
    )
    po.metadata |= {
        "Language": tag.replace("-", "_"),
        "Plural-Forms": usual_plural_header(tag),
    } | old.metadata
    before = {entry.msgctxt: entry for entry in old if entry.msgstr}
    for entry in po:
        if kept := before.get(entry.msgctxt):
            entry.msgstr, entry.tcomment = kept.msgstr, kept.tcomment
            if kept.fuzzy or kept.msgid != entry.msgid:
                entry.flags.insert(0, "fuzzy")
    return po


def main(tags: list[str]) -> None:
    POT.write_text(str(template()), encoding="utf-8")
    for given in tags or languages()[1:]:
        tag = normal_tag(given) or sys.exit(f"{given} is not a language tag.")
        path = LOCALES / f"{tag}.po"
        path.write_text(str(updated(tag)), encoding="utf-8")
        try:
            left = sum(not entry.forms for entry in load_catalogue(path, tag).values())
        except PnpError as error:
            sys.exit(f"error: {error}")
        print(f"{path}: {left} of {len(messages())} left to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
