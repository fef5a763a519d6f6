"""Web fonts, unpacked into the desktop fonts that HarfBuzz reads."""

import io
import zlib

SIGNATURES = (b"wOFF", b"wOF2")
_WOFF2_HEADER = 48  # bytes


def unpacked(data: bytes, most: int) -> bytes:
    """Empty if the font is damaged, or would be over `most` bytes."""
    from fontTools.ttLib import TTFont

    try:
        if not (_woff2_fits if data.startswith(b"wOF2") else _woff_fits)(data, most):
            return b""
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(desktop := io.BytesIO())
    except Exception:  # fontTools reports damage as whatever its parsers trip over.
        return b""
    return desktop.getvalue()


def _number(data: bytes, at: int, length: int = 4) -> int:
    return int.from_bytes(data[at : at + length])


def _woff_fits(data: bytes, most: int) -> bool:
    """fontTools unpacks without a limit, so each stream is tried here first."""
    streams = [(_number(data, 24), _number(data, 28))]  # the metadata
    for record in range(44, 44 + 20 * _number(data, 12, 2), 20):
        start, packed, whole = (_number(data, record + at) for at in (4, 8, 12))
        if packed < whole:
            streams.append((start, packed))
        else:
            most -= packed
    for start, length in streams:
        if most <= 0:
            return False
        most -= len(zlib.decompressobj().decompress(data[start : start + length], most))
    return most > 0


def _woff2_fits(data: bytes, most: int) -> bool:
    import brotli
    from fontTools.ttLib.woff2 import WOFF2DirectoryEntry

    file = io.BytesIO(data)
    file.seek(_WOFF2_HEADER)
    for _ in range(_number(data, 12, 2)):
        WOFF2DirectoryEntry().fromFile(file)
    tables = file.read(_number(data, 20))
    metadata = data[_number(data, 28) :][: _number(data, 32)]
    return all(
        len(brotli.Decompressor().process(stream, output_buffer_limit=most)) < most
        for stream in (tables, metadata)
    )
