"""Which font sets which character."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from string import ascii_letters

from pnp import unicode
from pnp.sources.theme import Family
from pnp.text import emoji, families, missing, scripts
from pnp.text.emoji import TWEMOJI, Twemoji
from pnp.text.face import Axes, Face
from pnp.text.library import FontLibrary

# These follow any theme's fonts, so a theme that was copied before they came has them too.
SHIPPED_FALLBACKS = ("Hind Siliguri", "Noto Sans Symbols", "Noto Sans Math", "Noto Music", "FiraGO")
# Besides the scripts' own names, these mark a family as made for one script.
_SCRIPT_WORDS = "nasta|naskh|kufi|urdu|cjk|(^|_)(jp|kr|sc|tc|hk)(_|$)"
# A word in Latin letters, or one in Cyrillic.
_ALPHABETIC_WORD = "[A-Za-zÀ-ÖØ-öø-\u02af\u1e00-\u1eff\u0300-\u036f]{2,}|[\u0400-\u052f\u0300-\u036f]{2,}"


class FontStack:
    """The fonts to try for one role and weight: the user's, the theme's, pnp's, then the system's."""

    def __init__(self, library: FontLibrary, theme: tuple[Family, ...], weight: int, italic: bool, lang: str):
        self._library = library
        self._theme = theme
        self._weight = weight
        self._italic = italic
        self._script = scripts.of_language(lang)
        self._faces: dict[Family | str, Face | None] = {}
        self._chosen: dict[tuple[str, bool, str], Face | Twemoji] = {}
        self._own = [library.face(font_files, weight, italic) for font_files in library.user_families]
        # A user's font that is meant for some scripts only, or for emoji only, and those scripts.
        self._specialists: dict[Face, set[str]] = {}
        for face, font_files in zip(self._own, library.user_families, strict=True):
            if (meant := _meant_for(face, font_files[0].family)) is not None:
                self._specialists[face] = meant
        self._letters = unicode.alphabet(lang)
        # The language's own font goes first, so that its digits and punctuation match its letters.
        self._native = _covering(self._theme_faces(), self._letters)
        if self._native is None:
            self._native = _covering(self._packaged_faces(SHIPPED_FALLBACKS[:1]), self._letters)

    def language_face(self) -> Face | None:
        """The font that sets the language's own letters."""
        letter = self._letters[len(self._letters) // 2 :][:1]
        return _covering(self._candidates(True, self._script), letter) or self._last_resort(letter)

    def split(self, paragraph: str, start: int, end: int) -> list[tuple[Face | Twemoji, int]]:
        """The font for each stretch of a part of the paragraph, and where the stretch ends."""
        text = paragraph[start:end]
        # A bare number or card index looks the same in every language.
        native = not (paragraph.isascii() and sum(map(str.isalpha, paragraph)) < 2)
        first = next(self._candidates(native, ""), None)
        is_plain = (paragraph.isascii() or not self._specialists) and not emoji.asks_for_colour(text)
        if first and is_plain and first.covers(_visible(text)):
            return [(first, end)]
        in_script = scripts.resolved(paragraph, self._script) if self._specialists else None
        whole_words = self._fonts_of_words(text, native)
        stretches: list[tuple[Face | Twemoji, int]] = []
        for since, until in pairwise([0, *unicode.grapheme_ends(text)]):
            cluster = text[since:until]
            last = stretches[-1][0] if stretches else TWEMOJI
            if last is not TWEMOJI and not _visible(cluster):
                face = last
            elif since in whole_words and until - 1 in whole_words:
                face = whole_words[since]
            else:
                key = cluster, native, in_script[start + since] if in_script else ""
                face = self._chosen.get(key) or self._chosen.setdefault(key, self._choose(*key, paragraph))
            if face is last and face is not TWEMOJI:
                stretches.pop()
            stretches.append((face, start + until))
        return stretches

    def _fonts_of_words(self, text: str, native: bool) -> dict[int, Face]:
        """By each letter's place. A name such as Nguyễn is set in one font that has all of it."""
        found: dict[int, Face] = {}
        for word in re.finditer(_ALPHABETIC_WORD, text):
            script = unicode.script_of(word[0][0])
            if face := _covering(self._candidates(native, script), word[0]):
                found |= dict.fromkeys(range(*word.span()), face)
        return found

    def _choose(self, cluster: str, native: bool, script: str, paragraph: str) -> Face | Twemoji:
        if emoji.AS_TEXT not in cluster and emoji.asks_for_colour(cluster):
            for face in self._own:
                if self._is_for_emoji(face, cluster) and face.has_one_glyph_for(cluster):
                    return face
            if TWEMOJI.covers(cluster):
                return TWEMOJI
        needed = _visible(cluster)
        # HarfBuzz also builds a missing accented letter from its pieces.
        pieces = unicodedata.normalize("NFD", needed)
        found = (
            _covering(self._candidates(native, script, needed), needed)
            or _covering(self._candidates(native, script, needed), pieces)
            or _covering(self._own, needed)
            or _covering(self._packaged_faces(SHIPPED_FALLBACKS), needed)
            or (TWEMOJI if TWEMOJI.covers(cluster) else self._last_resort(needed))
        )
        if found is None:
            known = [*self._own, *self._theme_faces()]
            character = next((c for c in needed if not _covering(known, c)), needed[0])
            has_cjk = bool(families.packaged_family(families.CJK))
            raise missing.missing_glyph(character, _visible(paragraph), has_cjk)
        return found

    def _is_for_emoji(self, face: Face, cluster: str) -> bool:
        """A text font's own drawing of a sign gives way only when colour is asked for by a selector."""
        return face.has_colour or self._specialists.get(face) == set() or len(cluster) == 1

    def _candidates(self, native: bool, script: str, text: str = "") -> Iterator[Face]:
        for face in self._own:
            meant = self._specialists.get(face)
            # An emoji font's digits are only there to go in keycaps, and its space is an emoji wide.
            # One in colour leaves signs such as ♥ to the text fonts as well.
            is_sign = not meant and not text.isascii() and not face.has_colour
            if meant is None or script in meant or is_sign:
                yield face
        if native and self._native:
            yield self._native
        yield from self._theme_faces()

    def _theme_faces(self) -> Iterator[Face]:
        for family in self._theme:
            if family not in self._faces:
                self._faces[family] = self._open(families.find_family(family), family.axes)
            if face := self._faces[family]:
                yield face

    def _packaged_faces(self, names: Iterable[str]) -> Iterator[Face]:
        for name in names:
            if name not in self._faces:
                self._faces[name] = self._open(families.packaged_family(name))
            if face := self._faces[name]:
                yield face

    def _open(self, font_files: list[families.FontFile], axes: Axes = ()) -> Face | None:
        return self._library.face(font_files, self._weight, self._italic, axes) if font_files else None

    def _last_resort(self, text: str) -> Face | None:
        """The package that the error for a missing glyph names, or else a font of the system's."""
        names = [missing.noto_family(script) for script in map(unicode.script_of, text) if script]
        return _covering(self._packaged_faces(names), text) or self._library.system_face(
            text, self._weight, self._italic
        )


def _covering(faces: Iterable[Face], text: str) -> Face | None:
    return next((face for face in faces if face.covers(text)), None)


def _meant_for(face: Face, family: str) -> set[str] | None:
    """The only scripts that a user's font should set: none for an emoji font, and None for no limit."""
    others = face.scripts - {"Latn"}
    if any(map(face.covers, ascii_letters)):
        # Most fonts for one script have Latin letters too, so the family's name has to tell.
        names = (unicode.script_name(script).lower().replace(" ", "_") for script in others)
        is_named = re.search(_SCRIPT_WORDS, family) or any(f"_{name}_" in f"_{family}_" for name in names)
        return set(map(scripts.grouped, others)) if others and is_named else None
    if others:
        return set(map(scripts.grouped, others))
    return set() if face.has_colour or face.covers("😀") else None


def _visible(text: str) -> str:
    """HarfBuzz makes up the spaces and controls that a font lacks."""
    if text.isascii():
        return text.replace("\n", "")
    return "".join(map(_as_seen, text))


@cache
def _as_seen(character: str) -> str:
    if character.isspace():
        return " "
    return "" if unicode.is_invisible(character) else character
