"""Bytes as text that is fit to print."""

import json
import re

from pnp.errors import Location

# Tabs and line ends are text. XML has no place for the last two.
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


def decode(data: bytes, source: str, encoding: str = "utf-8") -> str:
    """With the usual `encoding`, UTF-16 is read too."""
    if encoding == "utf-8":
        # This goes by the first bytes alone. A guess from the letters takes some UTF-8 for UTF-16.
        encoding = json.detect_encoding(data).removesuffix("-sig")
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
