"""Shaped text, broken into lines of a given width and put in visual order."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from pnp import unicode
from pnp.pages import Color, Glyphs, Item, Word
from pnp.text.emoji import Twemoji
from pnp.text.face import Face

# Ragged text reads better than hyphens, so a word is divided only to save a line shorter than this.
SHORT_LINE = 0.8
# A last line shorter than this, in em, takes a word from the line before.
RUNT = 2.1
# In a script without spaces, up to this many characters are taken for one name or word.
SHORT_WORD = 8


class Look(Struct, frozen=True):
    """What the words of one run of glyphs have in common."""

    face: Face | Twemoji
    size: float
    color: Color
    link: str
    lang: str  # where it is not the paragraph's


class Chunk(Struct, frozen=True):
    look: Look
    level: int
    word: Word
    width: float


class Segment(Struct, frozen=True):
    """What lies between two places where a line may break."""

    chunks: list[Chunk]
    spaces: list[Chunk]
    width: float
    gap: float
    hyphen: Chunk | None
    last: bool  # of its line, whatever the width
    text: str

    @classmethod
    def of(cls, chunks: list[Chunk], text: str, hyphen: Chunk | None = None) -> "Segment":
        spaces = [chunks.pop()] if chunks and chunks[-1].word.text[0] == " " else []
        if text.endswith(unicode.BETWEEN_LANGUAGES):
            spaces.insert(0, chunks.pop())  # the slash, which a break drops as it does a space
        width = chunks[0].width if len(chunks) == 1 else sum(chunk.width for chunk in chunks)
        gap = spaces[0].width if len(spaces) == 1 else sum(space.width for space in spaces)
        return cls(chunks, spaces, width, gap, hyphen, text[-1] in "\n\u2028\u2029", text)


class Line(Struct, frozen=True):
    chunks: list[Chunk]  # left to right
    width: float

    def glyphs(self, x: float, baseline: float) -> list[Item]:
        items: list[Item] = []
        for look, run in groupby(self.chunks, attrgetter("look")):
            start = x
            words = []
            for chunk in run:
                words.append(chunk.word)
                x += chunk.width
            for item in look.face.draw(words, look.size, look.color, start, baseline, look.link):
                is_foreign = look.lang and isinstance(item, Glyphs)
                items.append(replace(item, lang=look.lang) if is_foreign else item)
        return items


class Spacing(Struct, frozen=True):
    """The room that a paragraph's lines take, in points."""

    line_height: float
    baseline: float  # from the top of the line
    # How far a tall script's ink goes above and below the baseline. Other text stays within its size.
    reach: tuple[float, float] | None = None


class Paragraph:
    def __init__(self, segments: list[Segment], size: float, spacing: Spacing, rtl: bool, lang: str) -> None:
        self._segments = segments
        self._lang = lang
        self._size = size
        self._spacing = spacing
        self.rtl = rtl
        self.line_height = spacing.line_height
        self.baseline = spacing.baseline
        self.reach = spacing.reach
        self.widest_word = max(
            [s.width + s.hyphen.width if s.hyphen else s.width for s in segments], default=0
        )
        self._lines: dict[float, list[Line]] = {}

    @cached_property
    def with_whole_words(self) -> "Paragraph":
        """The same text, with no break inside a short Chinese, Japanese, Korean or Thai word."""
        segments = [segment for word in _words(self._segments) for segment in _kept_whole(word)]
        if len(segments) == len(self._segments):
            return self
        return Paragraph(segments, self._size, self._spacing, self.rtl, self._lang)

    def lines(self, width: float) -> list[Line]:
        if width not in self._lines:
            lines = list(self._break(self._segments, width + 0.01))
            if len(lines) > 1 and (second := self._second_language_start()):
                halves = self._segments[:second], self._segments[second:]
                lines = [line for half in halves for line in self._break(half, width + 0.01)]
            self._lines[width] = [_line(segments) for segments in lines]
        return self._lines[width]

    def _second_language_start(self) -> int:
        """0 for a text in one language."""
        for at, segment in enumerate(self._segments, 1):
            if segment.text.endswith(unicode.BETWEEN_LANGUAGES):
                return at
        return 0

    def height(self, width: float) -> float:
        return len(self.lines(width)) * self.line_height

    def natural_width(self) -> float:
        return max((line.width for line in self.lines(1e9)), default=0)

    def set_line(self, line: Line, x: float, y: float, width: float, align: str = "start") -> list[Item]:
        shares = {"start": 1, "end": 0} if self.rtl else {"start": 0, "end": 1}
        share = shares.get(align, 0.5)
        return line.glyphs(x + share * (width - line.width), y + self.baseline)

    def set(self, x: float, y: float, width: float, align: str = "start") -> list[Item]:
        return [
            run
            for row, line in enumerate(self.lines(width))
            for run in self.set_line(line, x, y + row * self.line_height, width, align)
        ]

    def _break(self, segments: list[Segment], width: float) -> Iterator[list[Segment]]:
        if self.widest_word > width:
            segments = [
                s for whole in segments for s in (self._letters(whole) if whole.width > width else [whole])
            ]
        start = 0
        while start < len(segments):
            used = 0.0
            end = start + 1
            whole_words = 0
            for at in range(start, len(segments)):
                segment = segments[at]
                used += segment.width
                if used > width:
                    break
                if not segment.hyphen:
                    end = at + 1
                    whole_words = end if used >= SHORT_LINE * width else 0
                elif used + segment.hyphen.width <= width and not whole_words:
                    end = at + 1
                if segment.last:
                    break
                used += segment.gap
            rest = segments[end : end + 2]
            runt = end + len(rest) == len(segments) and 0 < sum(s.width for s in rest) < RUNT * self._size
            if (
                runt
                and end - start > 4
                and segments[end - 1].width < width / 2
                and width > 8 * self._size
                and not (segments[end - 1].last or segments[end - 2].hyphen)
            ):
                end -= 1
            yield segments[start:end]
            start = end

    def _letters(self, segment: Segment) -> list[Segment]:
        """A word too long for any line may break anywhere."""
        letters = []
        for chunk in segment.chunks:
            text = chunk.word.text
            look = chunk.look
            for start, end in pairwise([0, *unicode.grapheme_ends(text)]):
                word = look.face.shape(text[start:end], chunk.level % 2 == 1, look.lang or self._lang, "")
                letters.append(
                    Segment.of([replace(chunk, word=word, width=word.width * look.size)], word.text)
                )
        return [*letters[:-1], replace(segment, chunks=letters[-1].chunks, width=letters[-1].width)]


def _words(segments: list[Segment]) -> Iterator[list[Segment]]:
    """Groups the segments that meet letter to letter."""
    start = 0
    for at, (before, after) in enumerate(pairwise(segments), 1):
        if not all(unicodedata.category(c)[0] in "LMN" for c in (before.text[-1], after.text[0])):
            yield segments[start:at]
            start = at
    yield segments[start:]


def _kept_whole(word: list[Segment]) -> list[Segment]:
    text = "".join(segment.text for segment in word)
    if len(word) < 2 or sum(map(str.isalnum, text)) > SHORT_WORD:
        return word
    chunks = [chunk for segment in word for chunk in segment.chunks]
    return [replace(word[-1], chunks=chunks, width=sum(segment.width for segment in word), text=text)]


def _line(segments: list[Segment]) -> Line:
    chunks: list[Chunk] = []
    for segment in segments[:-1]:
        chunks += segment.chunks
        chunks += segment.spaces
    chunks += segments[-1].chunks
    if hyphen := segments[-1].hyphen:
        chunks.append(hyphen)
    levels = [chunk.level for chunk in chunks]
    if any(levels):
        chunks = [chunks[at] for at in unicode.visual_order(levels)]
    return Line(chunks, sum([chunk.width for chunk in chunks]))
