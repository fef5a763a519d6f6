"""From styled text to shaped pieces, cut where a line may break."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from pnp import unicode
from pnp.inputs import track
from pnp.pages import Color
from pnp.sources.theme import Family, Typefaces
from pnp.text.fonts import FontStack
from pnp.text.paragraph import Chunk, Paragraph, Segment

SOFT_HYPHEN = "\u00ad"
# These steer direction and line breaks, and have done their work before shaping.
_CONTROLS = dict.fromkeys(map(ord, "\n\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff")) | dict.fromkeys(
    [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]
)
# Scripts with tall stacks of marks, or with full-height characters, need more room between lines.
_LEADING = {"Arab": 1.24, "Deva": 1.12, "Thai": 1.28, "Jpan": 1.14, "Hans": 1.14, "Hant": 1.14, "Kore": 1.12}


class Style(Struct, frozen=True, cache_hash=True):
    font: str
    size: float
    weight: int
    color: Color
    leading: float
    italic: bool = False
    link: str = ""


Spans = tuple[tuple[str, Style], ...]


class Typesetter:
    def __init__(self, lang: str, typefaces: Typefaces, files: tuple[Path, ...]) -> None:
        self.lang, self.rtl = lang, unicode.is_right_to_left(lang)
        self.extra_leading = _LEADING.get(unicode.likely(lang)[1], 1.0)
        self._files = files
        body = typefaces.body + typefaces.body_fallback
        self._families: dict[str, tuple[Family, ...]] = {
            "body": body,
            "display": typefaces.display + typefaces.display_fallback + body,
        }
        self._stack = lru_cache(maxsize=None)(self._make_stack)
        self.paragraph = lru_cache(maxsize=5000)(self._paragraph)

    def _make_stack(self, font: str, weight: int, italic: bool) -> FontStack:
        return FontStack(self._files, self._families[font], weight, italic, self.lang)

    def _paragraph(self, spans: Spans) -> Paragraph:
        spans = tuple(
            (unicodedata.normalize("NFC", words.replace("\t", " ")), style) for words, style in spans
        )
        text = "".join(words for words, _ in spans)
        ends: list[int] = []
        runs = []
        for words, style in spans:
            start = ends[-1] if ends else 0
            for face, end in self._stack(style.font, style.weight, style.italic).split(words, text):
                ends.append(start + end)
                runs.append((face, style))
        levels = unicode.bidi_levels(text, self.rtl)
        breaks = set(unicode.line_breaks(text, self.lang))
        cuts = {0, *ends, *breaks, *_script_changes(text)}
        cuts.update(at for spaces in re.finditer(" +", text) for at in spaces.span())
        if levels:
            cuts.update(at for at in range(1, len(text)) if levels[at] != levels[at - 1])

        segments, chunks, since = [], [], 0
        for start, end in pairwise(sorted(cuts)):
            face, style = runs[bisect_right(ends, start)]
            level = levels[start] if levels else 0
            if words := text[start:end].translate(_CONTROLS):
                word = face.shape(words, level % 2 == 1, self.lang)
                chunks.append(
                    Chunk(face, style.size, style.color, style.link, level, word, word.width * style.size)
                )
            if end in breaks:
                hyphen = None
                if text[end - 1] == SOFT_HYPHEN and end < len(text) and face.covers("-"):
                    word = face.shape("-", False, self.lang)
                    hyphen = Chunk(
                        face, style.size, style.color, style.link, level, word, word.width * style.size
                    )
                segments.append(Segment.of(chunks, text[since:end], hyphen))
                chunks, since = [], end
        size = max(style.size for _, style in spans)
        leading = spans[0][1].leading * (self.extra_leading if not text.isascii() or len(text) > 3 else 1)
        return Paragraph(segments, size, size * leading, self.rtl, self.lang)


def _script_changes(text: str) -> list[int]:
    if text.isascii() or len({unicode.script_of(c) for c in set(text)} - {""}) < 2:
        return []
    changes, current = [], ""
    for at, character in enumerate(text):
        script = unicode.script_of(character) or current
        if current and script != current:
            changes.append(at)
        current = script
    return changes


def typesetter(lang: str, typefaces: Typefaces, files: tuple[Path, ...]) -> Typesetter:
    """The same one for as long as its fonts stay the same, so that --watch shapes each word once."""
    named = (typefaces.display, typefaces.body, typefaces.display_fallback, typefaces.body_fallback)
    paths = [*files, *(f.source for families in named for f in families if isinstance(f.source, Path))]
    return _typesetter(lang, typefaces, files, tuple(map(track, paths)))


@lru_cache(maxsize=4)
def _typesetter(lang: str, typefaces: Typefaces, files: tuple[Path, ...], _: object) -> Typesetter:
    return Typesetter(lang, typefaces, files)
