"""Adds to a TrueType font copies of its glyphs with other widths, as right-to-left text needs."""

from itertools import accumulate, pairwise
from struct import iter_unpack, pack, unpack_from

from pnp.output.pdf_private import font_file

# Where a table keeps a 16-bit field.
_UNITS_PER_EM = "head", 18
_LONG_OFFSETS = "head", 50
_METRIC_COUNT = "hhea", 34
_GLYPH_COUNT = "maxp", 4

Copy = tuple[int, float]  # a glyph's id, and the width of its copy in thousandths of an em


def with_copies(data: bytes, copies: list[Copy]) -> tuple[bytes, dict[Copy, int]]:
    """The new font, and the id of each copy."""
    tables = _tables(data)
    outlines, metrics = _outlines(tables), _metrics(tables)
    ids = {}
    for glyph, width in copies:
        ids[glyph, width] = len(outlines)
        outlines.append(outlines[glyph])
        _, bearing = metrics[glyph]
        metrics.append((round(width * _read(tables, _UNITS_PER_EM) / 1000), bearing))
    tables["glyf"] = b"".join(outlines)
    tables["loca"] = b"".join(pack(">I", offset) for offset in accumulate(map(len, outlines), initial=0))
    tables["hmtx"] = b"".join(pack(">Hh", *metric) for metric in metrics)
    _write(tables, _LONG_OFFSETS, 1)
    _write(tables, _METRIC_COUNT, len(metrics))
    _write(tables, _GLYPH_COUNT, len(outlines))
    return font_file(tables), ids


def _tables(data: bytes) -> dict[str, bytes]:
    (count,) = unpack_from(">H", data, 4)
    directory = iter_unpack(">4s4xII", data[12 : 12 + 16 * count])
    return {tag.decode("latin-1"): data[start : start + length] for tag, start, length in directory}


def _read(tables: dict[str, bytes], field: tuple[str, int]) -> int:
    name, at = field
    return int.from_bytes(tables[name][at : at + 2])


def _write(tables: dict[str, bytes], field: tuple[str, int], value: int) -> None:
    name, at = field
    tables[name] = tables[name][:at] + value.to_bytes(2) + tables[name][at + 2 :]


def _outlines(tables: dict[str, bytes]) -> list[bytes]:
    code, unit = ("I", 1) if _read(tables, _LONG_OFFSETS) else ("H", 2)
    offsets = unpack_from(f">{_read(tables, _GLYPH_COUNT) + 1}{code}", tables["loca"])
    return [tables["glyf"][start * unit : end * unit] for start, end in pairwise(offsets)]


def _metrics(tables: dict[str, bytes]) -> list[tuple[int, int]]:
    """Each glyph's width and left bearing. The table leaves out a width that repeats to its end."""
    listed, count = _read(tables, _METRIC_COUNT), _read(tables, _GLYPH_COUNT)
    metrics = list(iter_unpack(">Hh", tables["hmtx"][: 4 * listed]))
    last_width, _ = metrics[-1]
    bearings = unpack_from(f">{count - listed}h", tables["hmtx"], 4 * listed)
    return metrics + [(last_width, bearing) for bearing in bearings]
