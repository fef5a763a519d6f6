"""Emphasis and placeholders within a sentence. What fills a placeholder is never read as markup."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from pnp.errors import Place

# Doubled braces stand for single ones.
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}\n]*)\}")


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    player: str = ""  # whose colour it takes


Rich = tuple[Run, ...]


def plain(rich: Rich) -> str:
    return re.sub("[\u00ad\u2060\u200b\u2066-\u2069]", "", "".join(run.text for run in rich))


def placeholders(text: str) -> set[str]:
    return {found[1] for found in PLACEHOLDER.finditer(text) if found[1] is not None}


def check_placeholders(text: str, allowed: Collection[str], place: Place) -> None:
    for name in sorted(name for name in placeholders(text) if name not in allowed):
        raise place.unknown("placeholder", f"{{{name}}}", [f"{{{known}}}" for known in sorted(allowed)])
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise place.error(
            "a brace has no partner. Close the placeholder, or write {{ or }} to print a brace."
        )


@lru_cache(maxsize=4096)
def slots(text: str) -> tuple[tuple[Run, str | None], ...]:
    """The text in pieces, each with the name of the placeholder that it is, if it is one."""
    pieces: list[tuple[Run, str | None]] = []
    named = placeholders(text)
    for run in _emphasis(text):
        at = 0
        for found in PLACEHOLDER.finditer(run.text):
            own = found[0][0] if found[1] is None else found[0]
            pieces.append((run._replace(text=run.text[at : found.start()]), None))
            pieces.append((run._replace(text=own), found[1] if found[1] in named else None))
            at = found.end()
        pieces.append((run._replace(text=run.text[at:]), None))
    return tuple(piece for piece in pieces if piece[0].text)


def _emphasis(text: str) -> Rich:
    # Plain **bold** needs no parser, and CommonMark would refuse it next to CJK punctuation.
    pieces = text.split("**")
    if len(pieces) % 2 and not re.search(r"[*`\\\[]|\b_|&\w+;|&#|<\w+:", "".join(pieces)):
        return tuple(Run(piece, bold=at % 2 == 1) for at, piece in enumerate(pieces) if piece)
    return _parsed(text)


def _parsed(text: str) -> Rich:
    from markdown_it import MarkdownIt

    runs, bold, italic, address = [], 0, 0, ""
    for token in MarkdownIt("commonmark", {"html": False}).parseInline(text)[0].children or ():
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        else:
            # Paper cannot be clicked, so a link prints its address.
            words = "\n" if token.tag == "br" else address if token.type == "link_close" else token.content
            runs.append(Run(words, bold > 0, italic > 0))
    return tuple(run for run in runs if run.text)
