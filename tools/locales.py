"""Merges changes to the English into the shipped catalogues, or those named: `make locales`."""

import sys
import tempfile
from pathlib import Path

from pnp.i18n.translate import template_catalogue, updated_catalogue
from pnp.inputs.paths import SHIPPED
from pnp.project.texts import texts_to_translate

if __name__ == "__main__":
    folder = SHIPPED / "locales"
    with tempfile.TemporaryDirectory() as name:
        empty = Path(name)
        wanted = texts_to_translate(empty)
        (folder / "pnp.pot").write_bytes(template_catalogue(empty, wanted).encode())
        for tag in sys.argv[1:] or sorted(path.stem for path in folder.glob("*.po")):
            _, text, to_do = updated_catalogue(tag, empty, wanted)
            (folder / f"{tag}.po").write_bytes(text.encode())
            print(f"{tag}.po: {to_do} to do")
