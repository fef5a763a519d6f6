"""From styled text to shaped pieces, cut where a line may break."""

import re
import unicodedata
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pnp import unicode
from pnp.errors import Problem
from pnp.inputs.tracking import track
from pnp.pages import Color, Document, Word
from pnp.sources.theme import Family, Typefaces
from pnp.text import scripts
from pnp.text.emoji import TWEMOJI, Twemoji
from pnp.text.face import Face
from pnp.text.families import font_paths
from pnp.text.fonts import FontStack
from pnp.text.library import FontLibrary
from pnp.text.other_languages import OtherLanguages
from pnp.text.paragraph import SHORT_WORD, Chunk, Look, Paragraph, Segment, Spacing

SOFT_HYPHEN = "\u00ad"
# These steer direction and line breaks, and have done their work before shaping.
_CONTROLS = dict.fromkeys(map(ord, "\n\u00ad\u061c\u200b\u200e\u200f\u2060\u2063\ufeff")) | dict.fromkeys(
    [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]
)
# Scripts with tall stacks of marks, or with full-height characters, need more room between lines.
_LEADING = {
    "Arab": 1.24,
    "Beng": 1.14,
    "Deva": 1.12,
    "Thai": 1.28,
    "Jpan": 1.14,
    "Hans": 1.14,
    "Hant": 1.14,
    "Kore": 1.12,
    "vi": 1.08,
}
USUAL_LEADING = 1.25
# A tall font's own line spacing allows for its tallest word. Most lines need only this share.
TALL_SHARE = 0.8
CAP_HEIGHT = 0.68  # em
_COUNT = re.compile(r"(?<!\S)\d+ (?=[^\W\d])")  # "1 point" stays on one line
_SPACES = re.compile(" +")
# A name within a sentence is isolated. A short one is not divided, even in a script without spaces.
_SHORT_NAME = re.compile(f"\u2068[^\\s\u2069\u00ad\u2010\u30fb-]{{2,{SHORT_WORD}}}\u2069")


class Style(Struct, frozen=True, cache_hash=True):
    font: str
    size: float
    weight: int
    color: Color
    leading: float
    italic: bool = False
    link: str = ""
    lang: str = ""  # in a text that is in two languages


Spans = tuple[tuple[str, Style], ...]


class _Span(Struct, frozen=True):
    """What shaping needs to know of a span."""

    text: str
    font: str
    weight: int
    italic: bool
    lang: str


class _Piece(Struct, frozen=True):
    """Shaped text with no size or colour yet."""

    run: int
    level: int
    word: Word


_Run = tuple[int, Face | Twemoji]  # a stretch in one font: its span's number, and that font


class _Shaped(Struct, frozen=True):
    # What lies between line breaks: the pieces, their text, and the hyphen to add at a break.
    segments: list[tuple[list[_Piece], str, _Piece | None]]
    runs: list[_Run]
    tall: tuple[Face, ...] = ()
    reach: tuple[float, float] = 0, 0  # of the words in those fonts, in em


class Typesetter:
    def __init__(self, lang: str, typefaces: Typefaces, library: FontLibrary, others: OtherLanguages) -> None:
        self.lang = lang
        self.rtl = unicode.is_right_to_left(lang)
        self._others = others
        self._library = library
        body = typefaces.body + typefaces.body_fallback
        self._families: dict[str, tuple[Family, ...]] = {
            "body": body,
            "display": typefaces.display + typefaces.display_fallback + body,
        }
        self._stack = lru_cache(maxsize=None)(self._make_stack)
        self._leading_of = lru_cache(maxsize=None)(self._extra_leading)
        self._word = lru_cache(maxsize=20_000)(_shaped_word)
        self._shaped = lru_cache(maxsize=2000)(self._shape)
        self.paragraph = lru_cache(maxsize=2000)(self._paragraph)

    @cached_property
    def extra_leading(self) -> float:
        """How much further apart this language's lines are than English ones."""
        return self._leading_of(self.lang)

    def _extra_leading(self, lang: str) -> float:
        language, script, _ = unicode.likely(lang)
        extra = _LEADING.get(language) or _LEADING.get(script, 1.0)
        if scripts.of_language(lang) not in scripts.LOW:
            face = self._stack("body", 400, False, lang).language_face()
            if face and face.is_tall:
                return max(extra, TALL_SHARE * (face.ascent - face.descent) / USUAL_LEADING)
        return extra

    def warnings(self, document: Document) -> list[Problem]:
        """About the fonts of a finished document. Nothing is kept, so every build gets them all."""
        return self._library.warnings(document)

    def _make_stack(self, font: str, weight: int, italic: bool, lang: str) -> FontStack:
        return FontStack(self._library, self._families[font], weight, italic, lang)

    def _paragraph(self, spans: Spans) -> Paragraph:
        languages = {self.lang}
        if len(self._others.of_kit) > 1 or self._others.of_names or any(style.lang for _, style in spans):
            languages = {s.lang if s.lang in self._others.of_kit else self.lang for _, s in spans}
            spans = self._by_language(spans)
        shaped = self._shaped(tuple(_Span(text, s.font, s.weight, s.italic, s.lang) for text, s in spans))
        styles = [style for _, style in spans]
        looks = [_look(face, styles[span]) for span, face in shaped.runs]
        segments = [
            Segment.of(_styled(pieces, looks), text, _styled([hyphen], looks)[0] if hyphen else None)
            for pieces, text, hyphen in shaped.segments
        ]
        size = max(style.size for style in styles)
        text = "".join(text for text, _ in spans)
        leading = styles[0].leading
        if not text.isascii() or len(text) > 3:
            leading *= max(self._leading_of(lang) for lang in languages)
        return Paragraph(segments, size, _spacing(shaped, size, size * leading), self.rtl, self.lang)

    def _by_language(self, spans: Spans) -> Spans:
        """The spans, cut where the language changes. Text in the typesetter's own has an empty `lang`."""
        cut = []
        for text, style in spans:
            given = style.lang if style.lang in self._others.of_kit else self.lang
            for stretch, lang in self._others.stretches(text, given):
                foreign = "" if lang == self.lang else lang
                cut.append((stretch, style if style.lang == foreign else replace(style, lang=foreign)))
        return tuple(cut)

    def _shape(self, spans: tuple[_Span, ...]) -> _Shaped:
        """It needs no size, so a label that tries many sizes is shaped once."""
        texts = [unicodedata.normalize("NFC", span.text.replace("\t", " ")) for span in spans]
        text = "".join(texts)
        ends: list[int] = []
        runs: list[_Run] = []
        for span, (start, end) in enumerate(pairwise(accumulate(map(len, texts), initial=0))):
            own = spans[span]
            stack = self._stack(own.font, own.weight, own.italic, own.lang or self.lang)
            for face, stop in stack.split(text, start, end):
                ends.append(stop)
                runs.append((span, face))
        levels = unicode.bidi_levels(text, self.rtl)
        breaks = set(unicode.line_breaks(text, self.lang))
        for name in _SHORT_NAME.finditer(text):
            breaks.difference_update(range(name.start() + 1, name.end()))
        breaks.difference_update(count.end() for count in _COUNT.finditer(text))
        cuts = {0, *ends, *breaks, *scripts.changes(text)}
        for spaces in _SPACES.finditer(text):
            cuts.update(spaces.span())
        if levels:
            cuts.update(at for at in range(1, len(text)) if levels[at] != levels[at - 1])
        for (start, end), (_, face) in zip(pairwise([0, *ends]), runs, strict=True):
            if face is TWEMOJI:
                cuts.difference_update(range(start + 1, end))

        segments = []
        pieces: list[_Piece] = []
        since = 0
        for start, end in pairwise(sorted(cuts)):
            run = bisect_right(ends, start)
            span, face = runs[run]
            level = levels[start] if levels else 0
            lang = spans[span].lang or self.lang
            if word := self._word(face, text[start:end], level % 2 == 1, lang):
                pieces.append(_Piece(run, level, word))
            if end in breaks:
                hyphen = None
                if text[end - 1] == SOFT_HYPHEN and end < len(text) and face.covers("-"):
                    hyphen = _Piece(run, level, face.shape("-", False, lang, ""))
                segments.append((pieces, text[since:end], hyphen))
                pieces = []
                since = end
        shaped = _Shaped(segments, runs)
        return _measured(shaped) if any(face.is_tall for _, face in runs) else shaped


def _look(face: Face | Twemoji, style: Style) -> Look:
    return Look(face, style.size, style.color, style.link, style.lang)


def _styled(pieces: list[_Piece], looks: list[Look]) -> list[Chunk]:
    chunks = []
    for piece in pieces:
        look = looks[piece.run]
        chunks.append(Chunk(look, piece.level, piece.word, piece.word.width * look.size))
    return chunks


def _shaped_word(face: Face | Twemoji, text: str, rtl: bool, lang: str) -> Word | None:
    """None where the text is only controls."""
    words = text.translate(_CONTROLS)
    return face.shape(words, rtl, lang, _lent_script(words, rtl, lang)) if words else None


def _lent_script(words: str, rtl: bool, lang: str) -> str:
    """Punctuation alone has no script, and a font picks its language's forms only with one."""
    script = scripts.of_language(lang)
    if script in scripts.LOW or rtl != unicode.is_right_to_left(lang) or any(map(unicode.script_of, words)):
        return ""
    return script


def _measured(shaped: _Shaped) -> _Shaped:
    tall: dict[Face, None] = {}
    above = below = 0.0
    for piece in (piece for pieces, _, _ in shaped.segments for piece in pieces):
        _, face = shaped.runs[piece.run]
        word = piece.word
        if isinstance(face, Face) and face.is_tall and set(map(unicode.script_of, word.text)) - scripts.LOW:
            tall[face] = None
            up, down = face.reach(word)
            above, below = max(above, up), max(below, down)
    return replace(shaped, tall=tuple(tall), reach=(above, below))


def _spacing(shaped: _Shaped, size: float, line_height: float) -> Spacing:
    if not shaped.tall:
        # Capitals and figures sit in the middle of their line.
        return Spacing(line_height, (line_height + CAP_HEIGHT * size) / 2)
    above, below = shaped.reach
    over = size * max(above, *(TALL_SHARE * face.ascent for face in shaped.tall))
    under = size * max(below, *(TALL_SHARE * -face.descent for face in shaped.tall))
    spare = max(0, line_height - over - under)
    return Spacing(over + under + spare, over + spare / 2, (size * max(above, CAP_HEIGHT), size * below))


def typesetter(
    lang: str, typefaces: Typefaces, files: tuple[Path, ...], others: OtherLanguages | None = None
) -> Typesetter:
    """The same one for as long as its fonts stay the same, so that --watch shapes each word once."""
    files = tuple(path for given in files for path in font_paths(given))
    named = (typefaces.display, typefaces.body, typefaces.display_fallback, typefaces.body_fallback)
    paths = [*files, *(f.source for families in named for f in families if isinstance(f.source, Path))]
    others = others or OtherLanguages((lang,))
    library = _library(files, (others.of_kit, typefaces, *map(track, paths)))
    return _typesetter(lang, typefaces, library, others)


@lru_cache(maxsize=4)
def _library(files: tuple[Path, ...], _kit_and_state: object) -> FontLibrary:
    """A kit's languages share one, so that its PDF embeds each font once."""
    return FontLibrary(files)


@lru_cache(maxsize=4)
def _typesetter(lang: str, typefaces: Typefaces, library: FontLibrary, others: OtherLanguages) -> Typesetter:
    return Typesetter(lang, typefaces, library, others)
