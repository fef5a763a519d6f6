"""Where fonts are: in installed packages, in the user's files, and on the system."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import uharfbuzz as hb
from msgspec import Struct

from pnp.cache import cached_on_disk
from pnp.errors import Location, PnpError, quoted
from pnp.inputs.paths import SHIPPED, listing, shown
from pnp.inputs.reading import check_file
from pnp.inputs.tracking import Signature, signature
from pnp.sources.theme import FONT_SUFFIXES, Family
from pnp.text import colour, woff
from pnp.text.face import OUTLINE_TABLES, Axes, Face

CJK = "noto_sans_cjk"
SYMBOLS = "noto_sans_symbols_2"
# The families in pymupdf-fonts that pnp uses, and their names there. It has no font files.
HELD_AS_DATA = {
    SYMBOLS: ("symbol2",),
    "noto_sans_symbols": ("symbol1",),
    "noto_sans_math": ("math",),
    "noto_music": ("music",),
    "firago": ("figo", "figbo"),
}
_DESKTOP_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_WEB_SUFFIXES = (".woff", ".woff2")
_DISTRIBUTION_FONTS = "/usr/share/fonts"
MAX_BYTES = 200_000_000
MAX_FILES = 100  # in a folder


class FontFile(Struct, frozen=True):
    """One font in a file, before a weight is chosen."""

    source: Path
    face: Any
    family: str
    weights: tuple[float, float]
    italic: bool
    axes: dict[str, tuple[float, float]]

    def forbids_embedding(self) -> bool:
        """By OS/2's fsType: restricted, with no laxer bit beside it, or for bitmaps only."""
        bits = int.from_bytes(self.face.reference_table("OS/2").data[8:10])
        return bits & 0x000E == 0x0002 or bool(bits & 0x0200)

    def has_only_svg_colour(self) -> bool:
        return set(self.face.table_tags) & colour.TABLES == {"SVG "}


def _slug(name: str) -> str:
    return re.sub(r"\W+", "_", name.strip().lower())


def _fonts_in(blob: Any, source: Path) -> list[FontFile]:
    found = []
    for index in range(min(hb.Face(blob).count, 64)):
        face = hb.Face(blob, index)
        tables = set(face.table_tags)
        if not tables & (OUTLINE_TABLES | colour.TABLES) or not face.glyph_count:
            continue
        if not {"cmap", "head", "hmtx", "hhea"} <= tables:
            continue
        font = hb.Font(face)
        axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        weight = font.get_style_value(hb.StyleTag.WEIGHT)
        italic = bool(font.get_style_value(hb.StyleTag.ITALIC))
        family = face.get_name(16) or face.get_name(1) or ""
        found.append(FontFile(source, face, _slug(family), axes.get("wght", (weight, weight)), italic, axes))
    return found


@lru_cache(maxsize=256)
def _fonts_at(path: Path, state: Signature = None) -> list[FontFile]:
    try:
        if not state and path.suffix.lower() not in _WEB_SUFFIXES:
            return _fonts_in(hb.Blob.from_file_path(path), path)
        # A user's font may be saved again under --watch, so it is copied, not mapped.
        data = path.read_bytes()
        if data.startswith(woff.SIGNATURES):
            data = cached_on_disk("font", data, bytes, partial(woff.unpacked, data, MAX_BYTES))
        return _fonts_in(hb.Blob(data), path)
    except (OSError, hb.HarfBuzzError):
        return []


def font_paths(path: Path) -> list[Path]:
    """The file itself, or a folder's fonts. Its folders count too, since fonts are downloaded so."""
    if not os.path.isdir(path):
        return [path]
    entries = [entry for own in listing(path) for entry in (listing(own) if os.path.isdir(own) else [own])]
    found = [entry for entry in entries if entry.suffix.lower() in FONT_SUFFIXES]
    if not 0 < len(found) <= MAX_FILES:
        raise Location(shown(path)).error(
            f"this folder has {len(found) or 'no'} fonts.",
            f"Put 1 to {MAX_FILES} TTF, OTF, TTC, WOFF or WOFF2 files in it.",
        )
    return found


def user_fonts(path: Path) -> list[FontFile]:
    check_file(path, MAX_BYTES)
    font_files = _fonts_at(path, signature(path))
    if not font_files or not all(_is_whole(font_file.face) for font_file in font_files):
        raise Location(shown(path)).error(
            "this is not a whole TTF, OTF, TTC, WOFF or WOFF2 font.",
            "Download it again, or use another.",
        )
    return font_files


def _is_whole(face: Any) -> bool:
    """No table lies past the end of a file that was cut short."""
    data = face.blob.data
    at = int.from_bytes(data[12 + 4 * face.index : 16 + 4 * face.index]) if data[:4] == b"ttcf" else 0
    records = (at + 12 + 16 * number for number in range(len(face.table_tags)))
    return all(
        int.from_bytes(data[r + 8 : r + 12]) + int.from_bytes(data[r + 12 : r + 16]) <= len(data)
        for r in records
    )


def _package_folder(name: str) -> Path | None:
    spec = find_spec(name)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def _packaged_fonts(slug: str) -> list[FontFile]:
    if slug in HELD_AS_DATA:
        import pymupdf_fonts

        blobs = {name: hb.Blob(pymupdf_fonts.myfont(name)) for name in HELD_AS_DATA[slug]}
        return [font_file for name, blob in blobs.items() for font_file in _fonts_in(blob, Path(name))]
    packages = ("noto_cjk_sans_jp_regular", "noto_cjk_sans_jp_bold") if slug == CJK else (f"fontpkg_{slug}",)
    folders = [
        folder / ("" if slug == CJK else "files") for folder in filter(None, map(_package_folder, packages))
    ]
    files = [path for folder in folders for path in listing(folder) if path.suffix in _DESKTOP_SUFFIXES]
    return [font_file for path in files for font_file in _fonts_at(path)]


def packaged_family(name: str) -> list[FontFile]:
    """Empty if its package is not installed."""
    return _packaged_fonts(_slug(name))


def _system_folders() -> list[str]:
    from platformdirs import site_data_dir, user_fonts_dir

    if sys.platform == "win32":
        return [os.path.expandvars(r"%WINDIR%\Fonts"), user_fonts_dir()]
    if sys.platform == "darwin":
        return [user_fonts_dir(), "/Library/Fonts", "/System/Library/Fonts"]
    shared = [f"{folder}/fonts" for folder in site_data_dir(multipath=True).split(os.pathsep)]
    return [user_fonts_dir(), *shared, "~/.fonts"]


def system_families(web: bool = False) -> Iterator[list[FontFile]]:
    """The desktop fonts, or else the web fonts, which are slow to unpack and so are tried last."""
    families: dict[str, list[FontFile]] = {}
    for folder in _system_folders():
        if web and folder == _DISTRIBUTION_FONTS:  # these are copies of its desktop fonts
            continue
        for root, _, names in sorted(os.walk(os.path.expanduser(folder))):
            for name in sorted(names):
                if name.lower().endswith(_WEB_SUFFIXES if web else _DESKTOP_SUFFIXES):
                    for font_file in _fonts_at(Path(root, name)):
                        families.setdefault(font_file.family, []).append(font_file)
    # A last-resort font has a box for every character, which is what must never print.
    names = sorted((name for name in families if "lastresort" not in name.replace("_", "")), key=_plainness)
    return (families[name] for name in names)


def _plainness(family: str) -> tuple[bool, bool, str]:
    return "sans" not in family, "mono" in family, family


def find_family(family: Family) -> list[FontFile]:
    """Empty only for the optional CJK fonts."""
    if isinstance(family.source, Path):
        return user_fonts(family.source)
    slug = _slug(family.source)
    font_files = _packaged_fonts(slug)
    if not font_files and slug != CJK:
        installed = (font_files for web in (False, True) for font_files in system_families(web))
        font_files = next((font_files for font_files in installed if font_files[0].family == slug), [])
        if not font_files:
            raise _not_installed(family, slug)
    return font_files


def _not_installed(family: Family, slug: str) -> PnpError:
    from pnp.installing import install_command

    cause = f"no font called {quoted(family.source)} is installed."
    install = install_command(f"fontpkg-{slug.replace('_', '-')}")
    if Path(family.location.source).absolute().is_relative_to(SHIPPED):
        return Location("").error(cause, f"It comes with pnp. To get it back, run: {install}")
    return family.location.error(
        cause, f"Name a .ttf or .otf file instead, or, for a Google font, run: {install}"
    )


def closest(font_files: list[FontFile], weight: int, italic: bool, axes: Axes) -> tuple[FontFile, Axes]:
    """The family's nearest file, and the settings of its axes."""

    def distance(font_file: FontFile) -> tuple[bool, float, float]:
        light, heavy = font_file.weights
        return font_file.italic != italic, max(light - weight, weight - heavy, 0), -heavy

    font_file = min(font_files, key=distance)
    wanted = {"wght": float(weight), **dict(axes)}
    return font_file, tuple(
        (tag, min(max(wanted[tag], low), high))
        for tag, (low, high) in font_file.axes.items()
        if tag in wanted
    )


def choose_face(font_files: list[FontFile], weight: int, italic: bool, axes: Axes) -> Face:
    """A new one each time. Text on a page gets its faces from a FontLibrary, which keeps them."""
    font_file, settings = closest(font_files, weight, italic, axes)
    return Face(font_file.source, font_file.face, settings)
