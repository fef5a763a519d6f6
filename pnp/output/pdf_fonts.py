"""Fonts embedded as subset Type 0 fonts, each with a map back to the text."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from pnp.output.pdf_objects import number, string
from pnp.output.pdf_private import ExtendedCanvas
from pnp.pages import Font, Glyphs, VectorPath, Word, transformed

_CMAP = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<{first}> <{last}>
endcodespacerange
{blocks}
endcmap
CMapName currentdict /CMap defineresource pop
end
end"""


# Viewers take a wider gap between two glyphs for a space.
WIDEST_KERN = 40
SMALLEST_STEP = 0.15  # in thousandths of an em; less is rounding
# PDF/UA lets no glyph stand for these.
_NOT_TEXT = dict.fromkeys([0, 0xFEFF, 0xFFFE])


class EmbeddedGlyph(Struct, frozen=True, order=True, cache_hash=True):
    """A glyph as the file knows it: with its text, and its width in thousandths of an em."""

    glyph: int
    text: str
    width: float


class Setting(Struct, frozen=True):
    """A word's glyphs, each with the step to it and its rise; and the step that ends the word."""

    glyphs: list[tuple[EmbeddedGlyph, float, float]]
    end: float
    accents: list[tuple[int, float, float]]  # glyphs drawn as outlines instead, and where


@lru_cache(maxsize=20_000)
def _embedded(font: Font, glyph: int, text: str) -> EmbeddedGlyph:
    return EmbeddedGlyph(glyph, text, round(font.advance(glyph) * 1000, 1))


@lru_cache(maxsize=20_000)
def _setting(font: Font, word: Word) -> Setting:
    glyphs: list[tuple[EmbeddedGlyph, float, float]] = []
    accents = []
    # Right-to-left text cannot use ActualText, which viewers reverse. It copies correctly only as an
    # unbroken row of glyphs, so each mark leaves a blank in the row and is drawn apart.
    in_a_row = word.rtl and font.blank and not font.cff
    pen = printed = 0.0
    for glyph in word.glyphs:
        if in_a_row and not glyph.advance:
            if glyph.text:
                glyphs.append((EmbeddedGlyph(font.blank, glyph.text, 0), 0, 0))
            if glyph.id != font.blank:
                accents.append((glyph.id, pen + glyph.shift, glyph.rise))
            continue
        step = (pen + glyph.shift) * 1000 - printed
        step = round(step, 1) if abs(step) > SMALLEST_STEP else 0
        printed += step
        if in_a_row and glyphs and step > WIDEST_KERN:
            last, last_step, last_rise = glyphs[-1]
            glyphs[-1] = replace(last, width=round(last.width + step, 1)), last_step, last_rise
            step = 0
        embedded = _embedded(font, glyph.id, glyph.text)
        glyphs.append((embedded, step, glyph.rise))
        pen += glyph.advance
        printed += embedded.width
    end = pen * 1000 - printed
    return Setting(glyphs, round(end, 1) if abs(end) > SMALLEST_STEP else 0, accents)


class EmbeddedFont:
    def __init__(self, font: Font, words: list[Word]) -> None:
        self._font = font
        self._settings = {word: _setting(font, word) for word in words}
        self._accented = {word for word, setting in self._settings.items() if setting.accents}
        used = sorted({each for setting in self._settings.values() for each, _, _ in setting.glyphs})
        self._subset = subset = font.subset(frozenset(each.glyph for each in used))
        # TrueType lets one glyph have a code for each text that it stands for. CFF has one code a glyph.
        self._codes = {each: subset.ids[each.glyph] if font.cff else n for n, each in enumerate(used, 1)}
        self._strings = {each: f"<{code:04x}>" for each, code in self._codes.items()}
        self._glyphs = {code: each for each, code in self._codes.items()}
        self._ambiguous = {word for word in words if word.actual or (font.cff and self._misspelt(word))}
        self._shown: dict[tuple[Word, float], str] = {}

    def _misspelt(self, word: Word) -> bool:
        glyphs = (each for each, _, _ in self._settings[word].glyphs)
        return not word.rtl and any(self._glyphs[self._codes[each]] != each for each in glyphs)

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
        for embedded, step, rise in setting.glyphs:
            if rise != level:
                level = rise
                pieces.append(f"]TJ {number(rise * size)} Ts[")
            if step:
                pieces.append(f" {-step:g}")
            pieces.append(self._strings[embedded])
        if setting.end:
            pieces.append(f" {-setting.end:g}")
        if level:
            pieces.append("]TJ 0 Ts[")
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

    def embed(self, canvas: ExtendedCanvas) -> str:
        font = self._font
        data, glyph_ids = self._program()
        prefix = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        name = f"/{prefix}+{font.name}"
        if font.cff:
            program = {"FontFile3": canvas.add_stream(data, Subtype="/OpenType")}
        else:
            program = {"FontFile2": canvas.add_stream(data, Length1=len(data))}
        ascent, descent = round(font.ascent * 1000), round(font.descent * 1000)
        descriptor = canvas.add_object(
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
        glyphs = [
            self._glyphs.get(code, EmbeddedGlyph(0, "", 0))
            for code in range(max(self._glyphs, default=0) + 1)
        ]
        to_glyph = b"".join(glyph_ids.get(embedded, 0).to_bytes(2) for embedded in glyphs)
        descendant = canvas.add_object(
            Type="/Font",
            Subtype="/CIDFontType0" if font.cff else "/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo={"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            FontDescriptor=descriptor,
            W=[0, [embedded.width for embedded in glyphs]],
            CIDToGIDMap=None if font.cff else canvas.add_stream(to_glyph),
        )
        texts = {code: each.text for code, each in self._glyphs.items()}
        return canvas.add_object(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=[descendant],
            ToUnicode=canvas.add_stream(to_unicode(texts, digits=4)),
        )

    def _program(self) -> tuple[bytes, dict[EmbeddedGlyph, int]]:
        """The font file, and each glyph's id in it. It must agree with the PDF about every width."""
        font, subset = self._font, self._subset
        ids = {embedded: subset.ids[embedded.glyph] for embedded in self._codes}
        altered = [each for each in ids if each != _embedded(font, each.glyph, each.text)]
        if not altered:
            return subset.data, ids
        from pnp.output.pdf_truetype import with_copies

        copies = list(dict.fromkeys((ids[embedded], embedded.width) for embedded in altered))
        data, copy_ids = with_copies(subset.data, copies)
        return data, ids | {embedded: copy_ids[ids[embedded], embedded.width] for embedded in altered}


def to_unicode(texts: dict[int, str], digits: int) -> bytes:
    """The map from a font's codes, of that many hex digits, back to the text."""
    lines = []
    for code, text in sorted(texts.items()):
        # Left unmapped, a glyph with no text of its own would be copied as its code.
        copied = text.translate(_NOT_TEXT) or "\u200b"
        lines.append(f"<{code:0{digits}x}> <{copied.encode('utf-16-be').hex()}>")
    blocks = [lines[at : at + 100] for at in range(0, len(lines), 100)]
    listed = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
    return _CMAP.format(first="0" * digits, last="F" * digits, blocks=listed).encode()
