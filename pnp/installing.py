"""The command that adds a package to this copy of pnp, which depends on how it was installed."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

DISTRIBUTION = "pnp-kit"


def install_command(package: str = "", extra: str = "") -> str:
    """For one package, or for those of one of our extras. pnp itself is on no index, so it is never named."""
    packages = _packages_of(extra) if extra else [package]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return _typed(["pipx", "inject", Path(sys.prefix).name, *packages])
    if _installer() == "uv":  # its environments have no pip
        return _typed(["uv", "pip", "install", "--python", sys.executable, *packages])
    return _typed([sys.executable, "-m", "pip", "install", *packages])


def _installer() -> str:
    from importlib.metadata import distribution

    return (distribution(DISTRIBUTION).read_text("INSTALLER") or "").strip()


def _packages_of(extra: str) -> list[str]:
    from importlib.metadata import requires

    wanted = [line.partition(";") for line in requires(DISTRIBUTION) or []]
    return [name.strip() for name, _, marker in wanted if marker.strip(" '\"").endswith(extra)]


def _typed(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
