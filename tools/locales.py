"""Merges changes to the English into the shipped catalogues. Run it with `make locales`."""

import tempfile
from pathlib import Path

from pnp.i18n.translate import updated_catalogue
from pnp.inputs import SHIPPED
from pnp.project.texts import texts_to_translate

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        for path in sorted((SHIPPED / "locales").glob("*.po")):
            _, text, to_do = updated_catalogue(path.stem, Path(empty), texts_to_translate(Path(empty)))
            path.write_bytes(text.encode())
            print(f"{path.name}: {to_do} to do")
