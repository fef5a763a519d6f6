"""Merges changes to the English into the shipped catalogues, or those named: `make locales`."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import polib

from pnp.i18n.catalogue import Key, key_of, parse_po
from pnp.i18n.retired import RETIRED
from pnp.i18n.translate import Source, template_catalogue, update_catalogue
from pnp.inputs.paths import SHIPPED
from pnp.project.texts import texts_to_translate

FOLDER = SHIPPED / "locales"
RELEASED = Path(__file__).parent.parent / "tests" / "released"
RETIRED_HEADER = "Model-written. For projects with a copy of the templates as an earlier release worded them."


def released_texts() -> set[Key]:
    """What the releases' full copies of the templates print."""
    return {key for copy in RELEASED.glob("**/full") for key in texts_to_translate(copy)}


def retire(tag: str, po: Any, entries: list[Any]) -> None:
    """Keeps these translations for users' copies of the old English."""
    path = RETIRED / f"{tag}.po"
    retired = polib.pofile(str(path), wrapwidth=0) if path.exists() else polib.POFile(wrapwidth=0)
    retired.header = RETIRED_HEADER
    retired.metadata = po.metadata
    known = set(map(key_of, retired))
    for entry in entries:
        if key_of(entry) not in known:
            entry.obsolete = False
            entry.comment = ""
            retired.append(entry)
    if len(retired) > len(known):
        path.write_bytes(str(retired).encode())


def update(tag: str, project: Path, wanted: dict[Key, Source], released: set[Key]) -> int:
    """Returns how many entries are left to do."""
    updated = update_catalogue(tag, project, wanted)
    po = parse_po(updated.text.encode(), tag)
    po.wrapwidth = 0
    unwanted = [entry for entry in po if key_of(entry) not in wanted]
    po[:] = [entry for entry in po if key_of(entry) in wanted]
    retire(tag, po, [entry for entry in unwanted if key_of(entry) in released and not entry.fuzzy])
    (FOLDER / f"{tag}.po").write_bytes(str(po).encode())
    return updated.to_do


def main(tags: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        empty = Path(name)
        wanted = texts_to_translate(empty)
        released = released_texts()
        (FOLDER / "pnp.pot").write_bytes(template_catalogue(empty, wanted).encode())
        for tag in tags or sorted(path.stem for path in FOLDER.glob("*.po")):
            print(f"{tag}.po: {update(tag, empty, wanted, released)} to do")


if __name__ == "__main__":
    main(sys.argv[1:])
