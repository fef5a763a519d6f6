"""Paper sizes, and the one that the user's country has."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pnp.errors import quoted, suggestion
from pnp.pages import MM
from pnp.sources.toml import Node
from pnp.sources.values import NUMBER, UNITS, nonempty_list_of, string

MIN_SIZE, MAX_SIZE = 100, 1200  # mm a side
MIN_ROOM = 86  # mm between the margins: a scale check and a few words


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    def half(self) -> "Paper":
        """A page of a booklet."""
        long, short = max(self.width, self.height), min(self.width, self.height)
        return Paper(f"half of {self.name}", long / 2, short)


PAPERS = {
    "a4": Paper("a4", 210 * MM, 297 * MM),
    "letter": Paper("letter", 612, 792),
    "legal": Paper("legal", 612, 1008),
    "a3": Paper("a3", 297 * MM, 420 * MM),
    "a5": Paper("a5", 148 * MM, 210 * MM),
    "tabloid": Paper("tabloid", 792, 1224),
}
# The territories that use Letter, from the Unicode CLDR's measurement data.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_LINUX_SETTINGS = ("/etc/locale.conf", "/etc/default/locale")
_MAC_SETTINGS = "~/Library/Preferences/.GlobalPreferences.plist"


def read_papers(node: Node) -> tuple[Paper, ...]:
    """A list, or papers with commas between them; each once."""
    lists = nonempty_list_of(_split, commas=False)(node)
    return tuple(dict.fromkeys(read_paper(one) for some in lists for one in some))


def _split(node: Node) -> list[Node]:
    """The comma in 21,5x28cm is a decimal point, and the one in a4,21x28cm is not."""
    names: list[str] = []
    for piece in string(node).split(","):
        if names and re.search(r"(^|[x×+])[\d\s]*$", names[-1].lower()) and piece.strip()[:1].isdigit():
            names[-1] += f",{piece}"
        else:
            names.append(piece)
    return [replace(node, value=name) for name in [name for name in names if name.strip()] or [node.value]]


def _tidy(node: Node) -> str:
    return re.sub(r"[\s+]", "", string(node, 60).lower()).replace("×", "x")


def read_sides(node: Node) -> tuple[float, float] | None:
    """A width and a height such as 200x280mm, or None if this is no such thing."""
    given = _tidy(node)
    found = re.fullmatch(rf"({NUMBER})(mm|cm|in|pt)?x({NUMBER})(mm|cm|in|pt)?", given)
    if not found:
        return None
    if not found[4]:
        raise node.location.error(f"{quoted(node.value)} has no unit.", f'Write "{given}mm" or "{given}in".')
    return (
        float(found[1].replace(",", ".")) * UNITS[found[2] or found[4]],
        float(found[3].replace(",", ".")) * UNITS[found[4]],
    )


def read_paper(node: Node) -> Paper:
    given = _tidy(node)
    # A3+ is not A3.
    if "+" not in node.value and (known := PAPERS.get(re.sub("^(us|din)-?", "", given))):
        return known
    sides = read_sides(node)
    if sides is None:
        raise node.location.error(
            f"unknown paper {quoted(node.value)}.",
            f"{suggestion(given, PAPERS)} Or give a size: 200x280mm, 8x10in.",
        )
    width, height = sides
    nearest = [min(max(side / MM, MIN_SIZE), MAX_SIZE) for side in (width, height)]
    if abs(nearest[0] * MM - width) + abs(nearest[1] * MM - height) > 0.01:
        raise node.location.error(
            f"each side of the paper must be {MIN_SIZE}mm to {MAX_SIZE}mm.",
            f"The nearest that works is {nearest[0]:.0f}x{nearest[1]:.0f}mm.",
        )
    return Paper(given.replace(",", "."), width, height)


def local_paper() -> Paper:
    # LC_ALL=C asks for the same result everywhere. LANG=C.UTF-8 only chooses an encoding.
    if everything := os.environ.get("LC_ALL"):
        territory = _territory(everything)
    else:
        territory = (
            _territory(os.environ.get("LC_PAPER", ""))
            or _territory(os.environ.get("LANG", ""))
            or _territory(_system_locale())
        )
    return PAPERS["letter" if territory in _LETTER else "a4"]


def _territory(locale: str) -> str:
    """macOS writes a region that differs from the language's as en_US@rg=dezzzz."""
    found = re.search(r"@.*\brg=([a-z]{2})", locale) or re.search(r"[_-]([A-Z]{2})(?![A-Za-z])", locale)
    return found[1].upper() if found else ""


def _system_locale() -> str:
    """What the system's own settings say, whatever the environment does."""
    if sys.platform == "win32":
        from pnp.unicode import system_locale

        return system_locale()
    return _mac_locale() if sys.platform == "darwin" else _linux_locale()


def _mac_locale() -> str:
    import plistlib

    try:
        return str(plistlib.loads(Path(_MAC_SETTINGS).expanduser().read_bytes()).get("AppleLocale", ""))
    except (OSError, ValueError, RuntimeError):
        return ""


def _linux_locale() -> str:
    for file in _LINUX_SETTINGS:
        try:
            text = Path(file).read_text(encoding="utf-8", errors="replace")
        except OSError:
            continue
        if found := re.search(r"(?m)^LC_PAPER=(.*)", text) or re.search(r"(?m)^LANG=(.*)", text):
            return found[1]
    return ""
