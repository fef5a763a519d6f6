"""A font for every character of a drawing's text, from those that it names, the packaged and the system's."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby, pairwise
from pathlib import Path
from pkgutil import iter_modules

from pnp.art.svg.document import Document
from pnp.art.svg.renderer import DEFAULT_FONT
from pnp.art.svg.tokens import split_at_commas, tokenize
from pnp.errors import quoted
from pnp.text.face import Face
from pnp.text.families import (
    CJK,
    HELD_AS_DATA,
    SYMBOLS,
    FontFile,
    choose_face,
    packaged_family,
    system_families,
)
from pnp.unicode import grapheme_ends, is_invisible

_SERIF = "Literata"
_FALLBACKS = (DEFAULT_FONT, "Heebo", "IBM Plex Sans Arabic", "Noto Sans Devanagari", "Sarabun")
# Names that ask for a kind of letter, so that another of that kind may stand in without a warning.
_SANS_NAMES = (
    "sans-serif,sans,system-ui,ui-sans-serif,-apple-system,blinkmacsystemfont,helvetica,helvetica neue,arial,"
    "arialmt,segoe ui,verdana,tahoma,trebuchet ms,roboto,cursive,fantasy,"
    "bitstream vera sans,dejavu sans,liberation sans"
)
_STAND_INS = {
    **dict.fromkeys(_SANS_NAMES.split(","), ("Arial", "Liberation Sans", DEFAULT_FONT)),
    **dict.fromkeys(("sans-serif", "sans", "system-ui", "cursive", "fantasy"), (DEFAULT_FONT,)),
    **dict.fromkeys(
        ("times", "times new roman", "georgia", "liberation serif"), ("Liberation Serif", _SERIF)
    ),
    **dict.fromkeys(
        ("monospace", "ui-monospace", "courier", "courier new"),
        ("Courier New", "Liberation Mono", "DejaVu Sans Mono", DEFAULT_FONT),
    ),
    "serif": (_SERIF,),
}


def _slug(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isalnum())


def _without_style(name: str) -> str:
    """Illustrator names a font as PostScript does: TimesNewRomanPS-BoldMT for Times New Roman."""
    if " " in name or not re.match("[A-Z]", name):
        return name
    family = re.sub("(PS)?(MT)?$", "", name.partition("-")[0])
    return next(
        (known for known in _STAND_INS if _slug(known) == _slug(family)), family if _family(family) else name
    )


@cache
def _packaged() -> dict[str, str]:
    modules = (module.name for module in iter_modules() if module.name.startswith("fontpkg_"))
    names = [*(module.removeprefix("fontpkg_") for module in modules), CJK, *HELD_AS_DATA]
    return {_slug(name): name for name in names} | {"notosanscjkjp": CJK}


@cache
def _installed() -> dict[str, list[FontFile]]:
    return {_slug(files[0].family): files for files in system_families()}


@cache
def _family(name: str) -> list[FontFile]:
    if package := _packaged().get(_slug(name)):
        return packaged_family(package)
    return _installed().get(_slug(name), [])


@cache
def _face(name: str, weight: int = 400) -> Face:
    return choose_face(_family(name), weight, False, ())


class Fonts:
    """The families that one drawing uses."""

    def __init__(self, document: Document) -> None:
        self.missing: dict[str, None] = {}
        self._document = document
        self._used = {DEFAULT_FONT: None}
        self._listed = cache(self._find_listed)
        self._choose = cache(self._find_covering)

    def runs(self, text: str, families: str) -> list[tuple[str, str]]:
        """The text in pieces, each with the family that has its letters."""
        chosen: list[tuple[str, str]] = []
        for start, end in pairwise([0, *grapheme_ends(text)]):
            letter = text[start:end]
            if chosen and (letter.isspace() or all(map(is_invisible, letter))):
                chosen.append((letter, chosen[-1][1]))
            else:
                chosen.append((letter, self._choose(letter, families)))
        return [
            ("".join(letter for letter, _ in run), family)
            for family, run in groupby(chosen, key=lambda pair: pair[1])
        ]

    def width(self, text: str, families: str, weight: int) -> float:
        """In ems."""
        return sum(
            _face(family, weight).shape(run, False, "en").width for run, family in self.runs(text, families)
        )

    def run_width(self, run: str, family: str, weight: int, rtl: bool) -> float:
        return _face(family, weight).shape(run, rtl, "en").width

    def files(self, scratch: Path) -> Iterator[str]:
        for name in self._used:
            for font in _family(name):
                path = font.source
                if _packaged().get(_slug(name)) in HELD_AS_DATA:  # resvg reads only files
                    path = scratch / f"{font.source}.ttf"
                    path.write_bytes(font.face.blob.data)
                yield str(path)

    def _find_listed(self, families: str) -> list[str]:
        names = [
            " ".join(str(getattr(token, "value", "")) for token in part).strip("'\"")
            for part in split_at_commas(tokenize(families))
        ]
        names = [name if _family(name) else _without_style(name) for name in names]
        candidates = (other for name in names for other in (name, *_STAND_INS.get(name.lower(), ())))
        found = [
            name for name in candidates if name and name not in ("serif", "sans-serif") and _family(name)
        ]
        if names[0] and names[0] not in found and names[0].lower() not in _STAND_INS:
            self._document.warn(
                f"the font {quoted(names[0])} is not installed, so its text is set in another.",
                "Install the font, or export the drawing with its text as outlines (paths).",
            )
        return found

    def _find_covering(self, letter: str, families: str) -> str:
        visible = "".join(part for part in letter if not is_invisible(part) and not part.isspace())

        def others() -> Iterator[str]:
            yield from (SYMBOLS, *_packaged().values())
            yield from _installed()

        for name in chain(self._listed(families), _FALLBACKS, others()):
            if _family(name) and _face(name).covers(visible):
                self._used[name] = None
                return name
        self.missing[letter] = None
        return DEFAULT_FONT


def quoted_name(family: str) -> str:
    """The family as resvg knows it."""
    face = _family(family)[0].face
    name = (face.get_name(16) or face.get_name(1) or DEFAULT_FONT).replace("'", "")
    return f"'{name}'"
