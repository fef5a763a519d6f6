"""One font at one weight: its glyphs, their shaping, and the subset that a page needs."""

import re
from functools import lru_cache
from typing import Any

import uharfbuzz as hb

from pnp.errors import Location
from pnp.pages import Glyph, Subset, VectorPath, Word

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
    "vhea",
    "vmtx",
    "VORG",
)


class Face:
    def __init__(self, source: str, face: Any, axes: tuple[tuple[str, float], ...]) -> None:
        self.source, self._face, self._axes = source, face, axes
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
        self.cff = "glyf" not in face.table_tags
        self._known: set[str] = set()
        self.shape = lru_cache(maxsize=20_000)(self._shape)
        self._outline = lru_cache(maxsize=500)(self._draw)
        self._subset = lru_cache(maxsize=2)(self._make_subset)

    def covers(self, text: str) -> bool:
        for character in set(text) - self._known:
            if not self._font.get_nominal_glyph(ord(character)):
                return False
            self._known.add(character)
        return True

    def advance(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self._em)

    def outline(self, glyph: int) -> VectorPath:
        return self._outline(glyph)

    def _draw(self, glyph: int) -> VectorPath:
        pen = _Pen(self._em)
        self._font.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.steps)

    def _shape(self, text: str, rtl: bool, language: str) -> Word:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language
        buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, {"lnum": True})
        em = self._em
        clusters: dict[int, list[Glyph]] = {}
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            start = info.cluster
            glyph = Glyph(info.codepoint, text[start], at.x_advance / em, at.x_offset / em, at.y_offset / em)
            clusters.setdefault(start, []).append(glyph)
        starts = sorted(clusters)
        ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
        glyphs: list[Glyph] = []
        for start, cluster in clusters.items():
            simple = len(cluster) == 1 == ends[start] - start
            glyphs += cluster if simple else self._spell(cluster, text[start : ends[start]], rtl)
        actual = not rtl and (len(glyphs) > len(clusters) or any(not glyph.advance for glyph in glyphs))
        return Word(text, tuple(glyphs), sum(glyph.advance for glyph in glyphs), rtl, actual)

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
        wanted, flags = hb.SubsetInput(), hb.SubsetFlags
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
            raise Location(self.source).error(
                "this font is damaged and cannot be embedded.", "Use another."
            ) from None
        return Subset(subset.blob.data, dict(plan.old_to_new_glyph_mapping.items()))


class _Pen:
    """Collects an outline in em, with y down."""

    def __init__(self, em: int) -> None:
        self.steps: list[Any] = []
        self._em, self._at = em, (0.0, 0.0)

    def _step(self, letter: str, *points: tuple[float, float]) -> None:
        self.steps.append((letter, *(value for x, y in points for value in (x / self._em, -y / self._em))))
        self._at = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._step("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._step("L", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._step("C", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._at, end))
        self._step("C", first, second, end)

    def closePath(self) -> None:
        self.steps.append(("Z",))
