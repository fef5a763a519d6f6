"""Which font sets which character."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from pnp import unicode
from pnp.errors import Location, quoted
from pnp.sources.theme import Family
from pnp.text import families
from pnp.text.face import Face

_CJK_SCRIPTS = {"Hani", "Hira", "Kana", "Hang", "Bopo"}


class FontStack:
    """The fonts to try for one role and weight: the user's, the theme's, then the system's."""

    def __init__(
        self, files: tuple[Path, ...], theme: tuple[Family, ...], weight: int, italic: bool, lang: str
    ):
        self._theme, self._weight, self._italic = theme, weight, italic
        self._faces: dict[Family, Face | None] = {}
        self._from_system: dict[str, Face] = {}
        by_family: dict[str, list[families.FontFile]] = {}
        for path in files:
            for font_file in families.user_fonts(path):
                by_family.setdefault(font_file.family, []).append(font_file)
        self._own = [
            families.choose_face(font_files, weight, italic, ()) for font_files in by_family.values()
        ]
        letters = unicode.alphabet(lang)
        # The language's own font goes first, so that its digits and punctuation match its letters.
        self._native = next((face for face in self._theme_faces() if face.covers(letters)), None)

    def _theme_faces(self) -> Iterator[Face]:
        for family in self._theme:
            if family not in self._faces:
                font_files = families.find_family(family)
                face = (
                    families.choose_face(font_files, self._weight, self._italic, family.axes)
                    if font_files
                    else None
                )
                self._faces[family] = face
            if face := self._faces[family]:
                yield face

    def _candidates(self, native: bool) -> Iterator[Face]:
        yield from self._own
        if native and self._native:
            yield self._native
        yield from self._theme_faces()

    def split(self, text: str, paragraph: str) -> list[tuple[Face, int]]:
        """The font for each stretch of `text`, and where the stretch ends."""
        # A bare number or card index looks the same in every language.
        native = not (paragraph.isascii() and sum(map(str.isalpha, paragraph)) < 2)
        first = next(self._candidates(native), None)
        if first and first.covers(_visible(text)):
            return [(first, len(text))]
        stretches: list[tuple[Face, int]] = []
        for start, end in pairwise([0, *unicode.grapheme_ends(text)]):
            needed = _visible(text[start:end])
            if stretches and not needed:
                face = stretches[-1][0]
            else:
                face = (
                    self._covering(needed, native)
                    or self._covering(_apart(needed), native)
                    or self._system(needed, paragraph)
                )
            if stretches and stretches[-1][0] is face:
                stretches.pop()
            stretches.append((face, end))
        return stretches

    def _covering(self, text: str, native: bool) -> Face | None:
        return next((face for face in self._candidates(native) if face.covers(text)), None)

    @cached_property
    def _system_families(self) -> list[list[families.FontFile]]:
        return list(families.system_families())

    def _system(self, text: str, paragraph: str) -> Face:
        """The choice depends on the text alone, and not on what an earlier build needed."""
        if text in self._from_system:
            return self._from_system[text]
        for font_files in self._system_families:
            face = families.choose_face(font_files, self._weight, self._italic, ())
            if face.covers(text):
                self._from_system[text] = face
                return face
        missing = next((c for c in text if not self._covering(c, True)), text[0])
        fix = 'Add a font that has it to pnp.toml, under [fonts]: files = ["MyFont.ttf"].'
        if unicode.script_of(missing) in _CJK_SCRIPTS:
            fix = f'Install the Chinese, Japanese and Korean fonts: pip install "pnp-kit[cjk]". Or: {fix}'
        elif missing >= "\U0001f000":
            fix += " For a colour emoji, use a picture of it instead."
        name = unicodedata.name(missing, "unnamed")
        raise Location("").error(
            f"no font has the character {quoted(missing)} (U+{ord(missing):04X} {name}),"
            f" in the text {quoted(_visible(paragraph))}.",
            fix,
        )


def _visible(text: str) -> str:
    """HarfBuzz makes up the spaces and controls that a font lacks."""
    if text.isascii():
        return text.replace("\n", "")
    odd = {c for c in set(text) if c.isspace() or unicode.is_invisible(c)}
    return text.translate({ord(c): " " if c.isspace() else None for c in odd})


def _apart(text: str) -> str:
    """HarfBuzz also builds a missing accented letter from its pieces."""
    return unicodedata.normalize("NFD", text)
