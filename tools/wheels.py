"""Checks that pnp installs without a compiler on each system and Python. Run it with `make wheels`.

It asks the package index, through uv, and installs nothing. It prints the table of docs/installing.md,
and fails if that page says anything else.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
DOC = CHECKOUT / "docs/installing.md"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# uv's name for each system, and the version of macOS.
SYSTEMS = {
    "Windows, x64": ("x86_64-pc-windows-msvc", ""),
    "Windows, Arm": ("aarch64-pc-windows-msvc", ""),
    "macOS 13, Intel": ("x86_64-apple-darwin", "13.0"),
    "macOS 13, Apple silicon": ("aarch64-apple-darwin", "13.0"),
    "macOS 14, Intel": ("x86_64-apple-darwin", "14.0"),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", "14.0"),
    "macOS 15, Intel": ("x86_64-apple-darwin", "15.0"),
    "macOS 15, Apple silicon": ("aarch64-apple-darwin", "15.0"),
    "Linux, x64": ("x86_64-manylinux_2_28", ""),
    "Linux, arm64": ("aarch64-manylinux_2_28", ""),
}
RESOLVE = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:", "--no-python-downloads"]


def requirements() -> dict[str, str]:
    """What `pip install ".[cjk]"` asks for, by name."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [*project["dependencies"], *project["optional-dependencies"]["cjk"]]
    return {re.split(r"[^\w.-]", line)[0]: line for line in lines}


def verdict(system: str, python: str) -> str:
    """Each requirement that has no wheel is set aside in turn, so that all of them are named."""
    platform, macos = SYSTEMS[system]
    wanted, lacking = requirements(), []
    while True:
        done = subprocess.run(
            [*RESOLVE, "--python-platform", platform, "--python-version", python],
            input="\n".join(wanted.values()),
            env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {}),
            capture_output=True,
            text=True,
        )
        if done.returncode == 0:
            break
        blamed = re.search(r"you\s+require\s+([\w.-]+)", done.stderr)
        if not blamed or blamed[1] not in wanted:
            raise SystemExit(f"{system}, Python {python}:\n{done.stderr}")
        lacking.append(blamed[1])
        del wanted[blamed[1]]
    if lacking:
        return f"**no** ({', '.join(sorted(lacking))})"
    return "yes" if "pi-heif==" in done.stdout else "yes, without HEIC"


def main() -> None:
    rows = [f"| System | Python {' | '.join(PYTHONS)} |", "|---" * (len(PYTHONS) + 1) + "|"]
    print(*rows, sep="\n")
    for system in SYSTEMS:
        rows.append(f"| {system} | {' | '.join(verdict(system, python) for python in PYTHONS)} |")
        print(rows[-1], flush=True)
    if "\n".join(rows) not in DOC.read_text(encoding="utf-8"):
        raise SystemExit(
            f"\n{DOC.name} has another table. Mend what no longer installs, or copy this one in."
        )


if __name__ == "__main__":
    main()
