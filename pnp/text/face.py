"""One font at one weight: its glyphs, their shaping, and the subset that a page needs."""

import re
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pnp import unicode
from pnp.errors import Location
from pnp.inputs.paths import shown
from pnp.pages import Box, Color, Glyph, Glyphs, Group, Item, Subset, VectorPath, Word
from pnp.text import colour
from pnp.text.emoji import ABOVE_BASELINE
from pnp.text.pen import Pen

Axes = tuple[tuple[str, float], ...]

OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
# A font whose own lines are further apart than this, in em, is for a script that climbs or stacks.
TALL = 1.65
BEFORE_SUIT = 0.07  # em
_BY_CHARACTER = hb.BufferClusterLevel.MONOTONE_CHARACTERS
_SUITS = frozenset("♥♠♦♣")

_UNUSED_TABLES = (
    "GSUB",
    "GPOS",
    "GDEF",
    "BASE",
    "STAT",
    "MATH",
    "COLR",
    "CPAL",
    "SVG ",
    "sbix",
    "CBDT",
    "CBLC",
    "vhea",
    "vmtx",
    "VORG",
)


def _with_room(glyph: Glyph) -> Glyph:
    """A suit's sign fills its width, and would touch the number before it."""
    if glyph.text not in _SUITS:
        return glyph
    return Glyph(glyph.id, glyph.text, glyph.advance + BEFORE_SUIT, glyph.shift + BEFORE_SUIT, glyph.rise)


class Face:
    def __init__(self, source: Path, face: Any, axes: Axes) -> None:
        self.source = source
        self._face = face
        self._axes = axes
        self._font = font = hb.Font(face)
        font.set_variations(dict(axes))
        self._em: int = face.upem
        name = "-".join([face.get_name(6) or "Font", *(f"{value:g}" for tag, value in axes if tag == "wght")])
        self.name = re.sub("[^A-Za-z0-9-]", "", name)[:60]
        extents = font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self._em
        self.descent: float = extents.descender / self._em
        self.cap_height: float = font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT) / self._em
        self.blank: int = font.get_nominal_glyph(32) or 0
        tables = set(face.table_tags)
        self.cff = "glyf" not in tables
        self._has_outlines = bool(tables & OUTLINE_TABLES)
        self.has_colour = bool(tables & colour.TABLES)
        self.is_tall = self.ascent - self.descent > TALL or "nasta" in self.name.lower()
        self._known: set[str] = set()
        self.shape = lru_cache(maxsize=20_000)(self._shape)
        self._outline = lru_cache(maxsize=500)(self._draw)
        self._subset = lru_cache(maxsize=2)(self._make_subset)
        self._drawing = lru_cache(maxsize=None)(self._draw_in_colour)

    def covers(self, text: str) -> bool:
        if self._known.issuperset(text):
            return True
        for character in set(text) - self._known:
            glyph = self._font.get_nominal_glyph(ord(character))
            # Colour and trial fonts have blank glyphs for characters that they do not really have.
            needs_ink = character.isalnum() or (self.has_colour and not character.isspace())
            if not glyph or (needs_ink and not self._has_ink(glyph)):
                return False
            self._known.add(character)
        return True

    def _has_ink(self, glyph: int) -> bool:
        if self.has_colour:
            return colour.is_coloured(self._font, glyph) or bool(self.outline(glyph))
        extents = self._font.get_glyph_extents(glyph)
        return bool(extents and extents.width)

    def has_one_glyph_for(self, cluster: str) -> bool:
        """Whether it knows an emoji sequence as a whole, and not only its parts."""
        glyphs = [glyph.id for glyph in self.shape(cluster, False, "en", "").glyphs]
        return all(glyphs) and sum(map(self._has_ink, glyphs)) == 1

    @cached_property
    def scripts(self) -> set[str]:
        """Those that it has letters of."""
        letters = filter(str.isalpha, map(chr, self._face.unicodes))
        return set(map(unicode.script_of, letters)) - {""}

    def reach(self, word: Word) -> tuple[float, float]:
        """How far a word's ink goes above and below the baseline."""
        above = below = 0.0
        for glyph in word.glyphs:
            if (extents := self._font.get_glyph_extents(glyph.id)) and extents.height:
                top = glyph.rise + extents.y_bearing / self._em
                above, below = max(above, top), max(below, -top - extents.height / self._em)
        return above, below

    def draw(self, words: list[Word], size: float, color: Color, x: float, y: float, link: str) -> list[Item]:
        if not self.has_colour:
            return [Glyphs(self, size, color, x, y, tuple(words), link)]
        items: list[Item] = []
        for coloured, alike in groupby(words, self._is_coloured):
            run = tuple(alike)
            if not coloured:
                items.append(Glyphs(self, size, color, x, y, run, link))
            for word in run:
                if coloured:
                    matrix = (size, 0, 0, size, x, y - ABOVE_BASELINE * size)
                    items.append(Group(self._drawings(word, color), matrix, text=word.text))
                x += word.width * size
        return items

    def _is_coloured(self, word: Word) -> bool:
        return not self._has_outlines or any(colour.is_coloured(self._font, g.id) for g in word.glyphs)

    def _drawings(self, word: Word, color: Color) -> tuple[Item, ...]:
        drawings = []
        x = 0.0
        for glyph in word.glyphs:
            at = (1, 0, 0, 1, x + glyph.shift, ABOVE_BASELINE - glyph.rise)
            if self._has_ink(glyph.id):
                drawings.append(Group((self._drawing(glyph.id, color),), at))
            x += glyph.advance
        return tuple(drawings)

    def _draw_in_colour(self, glyph: int, color: Color) -> Group:
        return colour.draw_glyph(self._font, glyph, color, self.outline)

    def advance(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self._em)

    def outline(self, glyph: int) -> VectorPath:
        return self._outline(glyph)

    def bounds(self, glyph: int) -> Box | None:
        """Of its outline. None for a blank."""
        extents = self._font.get_glyph_extents(glyph)
        if not (extents and extents.width):
            return None
        em = self._em
        return Box(extents.x_bearing / em, -extents.y_bearing / em, extents.width / em, -extents.height / em)

    def _draw(self, glyph: int) -> VectorPath:
        pen = Pen(self._em, -self._em)
        self._font.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.steps)

    def _shape(self, text: str, rtl: bool, language: str, script: str = "") -> Word:
        """`script` is for text that has none of its own, such as punctuation."""
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language
        if script:
            buffer.script = script
        buffer.cluster_level = _BY_CHARACTER
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, {"lnum": True})
        em = self._em
        infos = buffer.glyph_infos
        starts = [info.cluster for info in infos]
        glyphs = [
            Glyph(info.codepoint, text[start], at.x_advance / em, at.x_offset / em, at.y_offset / em)
            for info, start, at in zip(infos, starts, buffer.glyph_positions, strict=True)
        ]
        clusters = len(set(starts))
        if not clusters == len(glyphs) == len(text):
            glyphs = self._spelt(glyphs, starts, text, rtl)
        if len(text) > 1 and not _SUITS.isdisjoint(text):
            glyphs[1:] = map(_with_room, glyphs[1:])
        advances = [glyph.advance for glyph in glyphs]
        actual = not rtl and (len(glyphs) > clusters or not all(advances))
        return Word(text, tuple(glyphs), sum(advances), rtl, actual)

    def _spelt(self, shaped: list[Glyph], starts: list[int], text: str, rtl: bool) -> list[Glyph]:
        """For a word whose glyphs do not stand for one character each."""
        clusters: dict[int, list[Glyph]] = {}
        for start, glyph in zip(starts, shaped, strict=True):
            clusters.setdefault(start, []).append(glyph)
        ends = dict(pairwise([*sorted(clusters), len(text)]))
        glyphs: list[Glyph] = []
        for start, cluster in clusters.items():
            simple = len(cluster) == 1 == ends[start] - start
            glyphs += cluster if simple else self._spell(cluster, text[start : ends[start]], rtl)
        return glyphs

    def _spell(self, cluster: list[Glyph], text: str, rtl: bool) -> list[Glyph]:
        """Share a cluster's characters among its glyphs, so that a viewer can copy them."""
        if rtl:
            # Viewers reverse right-to-left text by character, so a ligature gets a blank for each extra one.
            text = text[::-1]
            if self.blank:
                cluster = [Glyph(self.blank, "", 0)] * (len(text) - len(cluster)) + cluster
            shares = [""] * (len(cluster) - len(text)) + list(text)
        else:
            shares = list(text) + [""] * (len(cluster) - len(text))
        shares[len(cluster) - 1 :] = ["".join(shares[len(cluster) - 1 :])]
        return [
            Glyph(g.id, share, g.advance, g.shift, g.rise) for g, share in zip(cluster, shares, strict=True)
        ]

    def subset(self, glyphs: frozenset[int]) -> Subset:
        return self._subset(glyphs)

    def _make_subset(self, glyphs: frozenset[int]) -> Subset:
        wanted = hb.SubsetInput()
        flags = hb.SubsetFlags
        wanted.glyph_set.update(glyphs)
        wanted.flags = (
            flags.NO_HINTING
            | flags.NO_LAYOUT_CLOSURE
            | flags.DESUBROUTINIZE
            | flags.DOWNGRADE_CFF2
            | flags.CFF_IDENTITY_CHARSET
        )
        wanted.drop_table_tag_set.update({int.from_bytes(tag.encode()) for tag in _UNUSED_TABLES})
        if self._face.has_var_data:
            wanted.pin_all_axes_to_default(self._face)
            for tag, value in self._axes:
                wanted.pin_axis_location(self._face, tag, value)
        try:
            plan = hb.SubsetPlan(self._face, wanted)
            subset = plan.execute()
        except (RuntimeError, MemoryError):
            raise Location(shown(self.source)).error(
                "this font is damaged and cannot be embedded.", "Use another."
            ) from None
        return Subset(subset.blob.data, dict(plan.old_to_new_glyph_mapping.items()))
