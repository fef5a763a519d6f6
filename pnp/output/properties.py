"""Reading the properties of a PDF that is already on disk."""

from pathlib import Path

import pypdfium2

from pnp.lock import one_at_a_time


@one_at_a_time
def creator(path: Path) -> str:
    """The program that made it, or "" if it does not say or cannot be read."""
    try:
        with pypdfium2.PdfDocument(path) as pdf:
            return str(pdf.get_metadata_value("Creator"))
    except (OSError, ValueError, pypdfium2.PdfiumError):
        return ""
