"""Bytes as text that is fit to print."""

import codecs
import re

from pnp.errors import Location

# Tabs and line ends are text. XML has no place for the last two.
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark, or the zeros of UTF-16, give away."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[:4].count(0) == 2:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8" if data.startswith(codecs.BOM_UTF8) else None


def decode(data: bytes, source: str, encoding: str = "utf-8") -> str:
    encoding = marked_encoding(data) or encoding
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as broken:
        line = data.count(b"\n", 0, broken.start) + 1
        raise Location(source, f"line {line}").error(
            f"this is not {encoding.upper()} text.", "Save the file with the encoding UTF-8."
        ) from None
    return without_overrides(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def without_overrides(text: str) -> str:
    """Direction overrides make text read as other text. They come along unseen with a pasted name."""
    return text.replace("\u202d", "").replace("\u202e", "")


def checked_text(text: str, location: Location) -> str:
    """Text that is fit to print."""
    if not text.isprintable() and (control := re.search(_CONTROL, text)):
        raise location.error(f"U+{ord(control[0]):04X} is not a printable character.", "Remove it.")
    return without_overrides(text)
