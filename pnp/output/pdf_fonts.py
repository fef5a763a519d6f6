"""Fonts embedded as subset Type 0 fonts, each with a map back to the text."""

import hashlib

from pnp.output.pdf_objects import Objects, number, string
from pnp.pages import Font, Word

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


class EmbeddedFont:
    def __init__(self, font: Font, words: list[Word]) -> None:
        self._font = font
        used = sorted({(glyph.id, glyph.text) for word in words for glyph in word.glyphs})
        self._subset = subset = font.subset(frozenset(glyph for glyph, _ in used))
        # TrueType lets one glyph have a code for each text that it stands for. CFF has one code a glyph.
        self._codes = {pair: subset.ids[pair[0]] if subset.cff else code for code, pair in enumerate(used, 1)}
        self._texts = {code: text for (_, text), code in reversed(self._codes.items()) if text}
        self._widths = {glyph: round(font.advance(glyph) * 1000, 1) for glyph, _ in used}
        self._shown: dict[Word, str | None] = {}

    def is_ambiguous(self, word: Word) -> bool:
        if word.actual or not self._subset.cff:
            return word.actual
        return any(self._texts.get(self._codes[g.id, g.text], "") != g.text for g in word.glyphs)

    def show(self, words: tuple[Word, ...], size: float) -> str:
        """The operators that draw these words."""
        pieces = ["["]
        for word in words:
            if word not in self._shown:
                special = self.is_ambiguous(word) or any(glyph.rise for glyph in word.glyphs)
                self._shown[word] = None if special else self._glyphs(word, size)
            shown = self._shown[word] or self._glyphs(word, size)
            if self._shown[word] is None and self.is_ambiguous(word):
                shown = f"]TJ/Span<</ActualText{string(word.text)}>>BDC[{shown}]TJ EMC["
            pieces.append(shown)
        return "".join([*pieces, "]TJ"]).replace("><", "").replace("[]TJ", " ")

    def _glyphs(self, word: Word, size: float) -> str:
        pieces, rise, owed = [], 0.0, 0.0
        for glyph in word.glyphs:
            if glyph.rise != rise:
                rise = glyph.rise
                pieces.append(f"]TJ {number(rise * size)} Ts[")
            owed -= glyph.shift * 1000
            if abs(owed) > 0.1:
                pieces.append(f" {number(owed, 1)}")
            pieces.append(f"<{self._codes[glyph.id, glyph.text]:04x}>")
            owed = self._widths[glyph.id] + (glyph.shift - glyph.advance) * 1000
        if abs(owed) > 0.1:
            pieces.append(f" {number(owed, 1)}")
        return "".join(pieces) + ("]TJ 0 Ts[" if rise else "")

    def embed(self, objects: Objects) -> str:
        font, subset = self._font, self._subset
        prefix = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(subset.data).digest()[:6])
        name = f"/{prefix}+{font.name}"
        if subset.cff:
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
        glyphs = {code: glyph for (glyph, _), code in self._codes.items()}
        codes = range(max(glyphs) + 1)
        to_glyph = b"".join(subset.ids.get(glyphs.get(code, 0), 0).to_bytes(2) for code in codes)
        descendant = objects.add(
            Type="/Font",
            Subtype="/CIDFontType0" if subset.cff else "/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo={"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            FontDescriptor=descriptor,
            W=[0, [self._widths[glyphs[code]] if code in glyphs else 0 for code in codes]],
            CIDToGIDMap=None if subset.cff else objects.stream(to_glyph),
        )
        return objects.add(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=[descendant],
            ToUnicode=objects.stream(self._to_unicode(sorted(glyphs))),
        )

    def _to_unicode(self, codes: list[int]) -> bytes:
        # Left unmapped, a glyph with no text of its own would be copied as its code.
        lines = [
            f"<{code:04x}> <{self._texts.get(code, chr(0x200B)).encode('utf-16-be').hex()}>" for code in codes
        ]
        blocks = [lines[at : at + 100] for at in range(0, len(lines), 100)]
        text = "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
        return _CMAP.format(text).encode()
