"""Fonts embedded as subset Type 0 fonts, each with a map back to the text."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from pnp.output.pdf_objects import Objects, number, string
from pnp.pages import Font, Glyphs, VectorPath, Word, transformed

_CMAP = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{}
endcmap
CMapName currentdict /CMap defineresource pop
end
end"""


# Viewers take a wider gap between two glyphs for a space.
WIDEST_KERN = 40


class EmbeddedGlyph(NamedTuple):
    """A glyph as the file knows it: with its text, and its width in thousandths of an em."""

    glyph: int
    text: str
    width: float


class Setting(NamedTuple):
    """A word's sorts, each with the step to it and its rise; and the step that ends the word."""

    sorts: list[tuple[EmbeddedGlyph, float, float]]
    end: float
    accents: list[tuple[int, float, float]]  # glyphs drawn as outlines instead, and where


@lru_cache(maxsize=20_000)
def _setting(font: Font, word: Word) -> Setting:
    sorts: list[tuple[EmbeddedGlyph, float, float]] = []
    accents = []
    # Right-to-left text cannot use ActualText, which viewers reverse. It copies correctly only as an
    # unbroken row of glyphs, so each mark leaves a blank in the row and is drawn apart.
    in_a_row = word.rtl and font.blank and not font.cff
    pen = printed = 0.0
    for glyph in word.glyphs:
        if in_a_row and not glyph.advance:
            sorts += [(EmbeddedGlyph(font.blank, glyph.text, 0), 0, 0)] if glyph.text else []
            accents += [(glyph.id, pen + glyph.shift, glyph.rise)] if glyph.id != font.blank else []
            continue
        step = round((pen + glyph.shift) * 1000 - printed, 1)
        printed += step
        if in_a_row and sorts and step > WIDEST_KERN:
            last, *rest = sorts[-1]
            sorts[-1], step = (last._replace(width=round(last.width + step, 1)), rest[0], rest[1]), 0
        sorts.append(
            (EmbeddedGlyph(glyph.id, glyph.text, round(font.advance(glyph.id) * 1000, 1)), step, glyph.rise)
        )
        pen, printed = pen + glyph.advance, printed + sorts[-1][0].width
    return Setting(sorts, round(pen * 1000 - printed, 1), accents)


class EmbeddedFont:
    def __init__(self, font: Font, words: list[Word]) -> None:
        self._font = font
        self._settings = {word: _setting(font, word) for word in words}
        self._accented = {word for word, setting in self._settings.items() if setting.accents}
        used = sorted({sort for setting in self._settings.values() for sort, _, _ in setting.sorts})
        self._subset = subset = font.subset(frozenset(sort.glyph for sort in used))
        # TrueType lets one glyph have a code for each text that it stands for. CFF has one code a glyph.
        self._codes = {sort: subset.ids[sort.glyph] if font.cff else n for n, sort in enumerate(used, 1)}
        self._sorts = {code: sort for sort, code in self._codes.items()}
        self._ambiguous = {word for word in words if word.actual or (font.cff and self._misspelt(word))}
        self._shown: dict[tuple[Word, float], str] = {}

    def _misspelt(self, word: Word) -> bool:
        sorts = (sort for sort, _, _ in self._settings[word].sorts)
        return not word.rtl and any(self._sorts[self._codes[sort]] != sort for sort in sorts)

    def show(self, words: tuple[Word, ...], size: float) -> str:
        """The operators that draw these words."""
        if self._ambiguous.isdisjoint(words):
            return self._row(words, size)
        # A space goes inside its word's ActualText: viewers drop one that stands alone.
        groups: list[list[Word]] = []
        for word in words:
            if groups and (word.text.isspace() or groups[-1][0].text.isspace()) and len(groups[-1]) < 3:
                groups[-1].append(word)
            else:
                groups.append([word])
        out = []
        for ambiguous, same in groupby(groups, lambda group: not self._ambiguous.isdisjoint(group)):
            for span in same if ambiguous else [list(chain.from_iterable(same))]:
                text, row = string("".join(word.text for word in span)), self._row(span, size)
                out.append(f"/Span<</ActualText{text}>>BDC{row} EMC" if ambiguous else row)
        return "".join(out)

    def _row(self, words: Sequence[Word], size: float) -> str:
        shown = self._shown
        pieces = [shown.get((word, size)) or self._word(word, size) for word in words]
        return f"[{''.join(pieces)}]TJ".replace("><", "").replace("[]TJ", " ")

    def _word(self, word: Word, size: float) -> str:
        setting, pieces, level = self._settings[word], [], 0.0
        for sort, step, rise in setting.sorts:
            if rise != level:
                level = rise
                pieces.append(f"]TJ {number(rise * size)} Ts[")
            pieces.append(f"{f' {-step:g}' if abs(step) > 0.15 else ''}<{self._codes[sort]:04x}>")
        pieces += [f" {-setting.end:g}" * (abs(setting.end) > 0.15), "]TJ 0 Ts[" * (level != 0)]
        self._shown[word, size] = shown = "".join(pieces)
        return shown

    def accents(self, run: Glyphs) -> VectorPath:
        if self._accented.isdisjoint(run.words):
            return ()
        path: VectorPath = ()
        x, size = run.x, run.size
        for word in run.words:
            for glyph, shift, rise in self._settings[word].accents:
                path += transformed(
                    self._font.outline(glyph), (size, 0, 0, size, x + shift * size, run.y - rise * size)
                )
            x += word.width * size
        return path

    def embed(self, objects: Objects) -> str:
        font, subset = self._font, self._subset
        prefix = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(subset.data).digest()[:6])
        name = f"/{prefix}+{font.name}"
        if font.cff:
            program = {"FontFile3": objects.stream(subset.data, Subtype="/OpenType")}
        else:
            program = {"FontFile2": objects.stream(subset.data, Length1=len(subset.data))}
        ascent, descent = round(font.ascent * 1000), round(font.descent * 1000)
        descriptor = objects.add(
            Type="/FontDescriptor",
            FontName=name,
            Flags=4,
            FontBBox=[-500, descent, 1500, ascent],
            ItalicAngle=0,
            # Viewers select text by these, and a font's own often reach into the next line.
            Ascent=min(ascent, 880),
            Descent=max(descent, -220),
            CapHeight=round(font.cap_height * 1000),
            StemV=80,
            **program,
        )
        sorts = [
            self._sorts.get(code, EmbeddedGlyph(0, "", 0)) for code in range(max(self._sorts, default=0) + 1)
        ]
        to_glyph = b"".join(subset.ids.get(sort.glyph, 0).to_bytes(2) for sort in sorts)
        descendant = objects.add(
            Type="/Font",
            Subtype="/CIDFontType0" if font.cff else "/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo={"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            FontDescriptor=descriptor,
            W=[0, [sort.width for sort in sorts]],
            CIDToGIDMap=None if font.cff else objects.stream(to_glyph),
        )
        return objects.add(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=[descendant],
            ToUnicode=objects.stream(self._to_unicode()),
        )

    def _to_unicode(self) -> bytes:
        # Left unmapped, a glyph with no text of its own would be copied as its code.
        texts = {code: sort.text or "\u200b" for code, sort in sorted(self._sorts.items())}
        lines = [f"<{code:04x}> <{text.encode('utf-16-be').hex()}>" for code, text in texts.items()]
        blocks = [lines[at : at + 100] for at in range(0, len(lines), 100)]
        text = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
        return _CMAP.format(text).encode()
