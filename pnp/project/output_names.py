"""What a build's files are called."""

import os
from pathlib import Path

from pnp.errors import quoted
from pnp.project.settings import Settings


def kit_name(lang: str, edition: str) -> str:
    return f"kit-{lang}-{edition}"


def output_path(settings: Settings, name: str, ending: str) -> Path:
    """The file that the user named, or else one in the output folder."""
    return settings.output if _is_file(settings.output) else settings.output / f"{name}{ending}"


def check_output(settings: Settings, languages: int, kits: int) -> None:
    """Refuses one file's name for what makes several files."""
    output = settings.output
    is_pdf = settings.format == "pdf" and output.suffix.lower() == ".pdf"
    if not _is_file(output) or (kits == 1 and is_pdf):
        return
    what = "languages" if kits == languages else "editions"
    reason = f"{kits} {what} make {kits} files" if kits > 1 else "only a PDF can be given a file name"
    raise settings.source("output").error(
        f"{quoted(output.name)} is one file, but {reason}.", "Name a folder."
    )


def _is_file(output: Path) -> bool:
    suffix = output.suffix.lower()
    return suffix == ".pdf" or (suffix in (".png", ".svg") and not os.path.isdir(output))
