"""Print-and-play kits for TrickTacToe and Royal Tic-Tac-Toe."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from pnp.errors import Kind, PnpError

if TYPE_CHECKING:
    from pathlib import Path

__all__ = ["PnpError", "__version__", "build"]
__version__ = "0.1.0"


def build(config: str | os.PathLike[str] | None = None, **options: object) -> list[Path]:
    """Build the kit as `pnp build` does, and return the paths written.

    `options` are the command's long option names, such as `paper`, `x_art` and `with_`.
    Bad input raises `PnpError`; warnings go through the `warnings` module.
    """
    import warnings

    from pnp.kit import build_kits
    from pnp.project.settings import load_settings

    built = build_kits(load_settings(config, options))
    for warning in built.warnings:
        if warning.kind is not Kind.NOTE:
            warnings.warn(str(warning), stacklevel=2)
    return built.paths
