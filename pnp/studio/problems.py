"""Which control an error or a warning belongs beside."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from pnp.errors import Kind, Problem
from pnp.sources.toml import plain_key
from pnp.studio.project_file import NAME


def control_of_key(key: str, controls: Iterable[str]) -> str:
    key = re.sub(r"^(tiles\.\w)\.(focus|zoom|fit|background)$", r"\1.art", plain_key(key).partition("[")[0])
    return "seed" if key == "example" else key if key in controls else ""


def control_of(problem: Problem, controls: Iterable[str], files: Mapping[Path, str]) -> str:
    """`files` has the control that chose each file. Empty where no control can mend the problem."""
    if problem.file.lower() == NAME:
        return control_of_key(problem.key, controls)
    if problem.file.lower().endswith(".po"):
        return "lang"
    here = os.path.abspath(problem.file)
    return next((control for path, control in files.items() if here == os.path.abspath(path)), "")


def shown_problem(problem: Problem, control: str, level: str = "error") -> dict[str, str]:
    """Beside its control, a problem in pnp.toml needs no file or key. The Words tab needs no command."""
    is_obvious = control and problem.file.lower() == NAME
    fix = problem.fix
    if problem.kind is Kind.UNTRANSLATED:
        fix, level = "", "reminder"
    return {
        "control": control,
        "level": level,
        "place": "" if is_obvious else ", ".join(filter(None, (problem.file, problem.key))),
        "text": f"{problem.cause[:1].upper()}{problem.cause[1:]} {fix}".strip().replace("`", ""),
    }
