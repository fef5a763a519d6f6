"""Emphasis and placeholders within a sentence. What fills a placeholder is never read as markup."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Location, Problem
from pnp.i18n.choices import GRAMMARS, PLAYER_NAMES, choices_in

# Doubled braces stand for single ones.
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}\n]*)\}")
_ADDRESS = r"\b((?:https?://|www\.)[\w./:?#@&=%~+-]*[\w/])"


class Run(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False
    color: str = ""  # one of the theme's, by name
    link: str = ""
    lang: str = ""  # set only in a text that is in two languages


Rich = tuple[Run, ...]


def plain(rich: Rich) -> str:
    return re.sub("[\u00ad\u2060\u2063\u200b\u2066-\u2069]", "", "".join(run.text for run in rich))


def placeholders(text: str) -> set[str]:
    """Their names, without the form that `{card:name}` asks for. A choice's subject is one too."""
    insides = [found[1] for found in PLACEHOLDER.finditer(text) if found[1] is not None]
    return {
        inside.partition("|")[0].strip() if "|" in inside else inside.partition(":")[0] for inside in insides
    }


def check_placeholders(text: str, allowed: Collection[str], location: Location) -> None:
    for name in sorted(name for name in placeholders(text) if name not in allowed):
        if any(choice.subject == name for choice in choices_in(text)):
            raise location.error(
                f"unknown placeholder {{{name}}} at the start of a choice.",
                "A choice starts with what it agrees with, as in {rounds|round|rounds}.",
            )
        raise location.unknown("placeholder", f"{{{name}}}", [f"{{{known}}}" for known in sorted(allowed)])
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise location.error(
            "a brace has no partner.", "Close the placeholder, or write {{ or }} to print a brace."
        )
    for choice in choices_in(text):
        for label in choice.labelled:
            if label not in GRAMMARS and not label.isdigit():
                raise location.unknown("label", label, GRAMMARS)
        if choice.subject in PLAYER_NAMES and len(choice.forms) > 1:
            raise location.error(
                f"the choice for {{{choice.subject}}} has {len(choice.forms)} forms without a label.",
                "For a name, give each but the first a label and a colon, as in {winner|wins|plural: win}.",
            )
        if not choice.forms:
            raise location.error(
                f"the choice for {{{choice.subject}}} has only forms with labels.",
                "Start with a form for all other cases, as in {winner|wins|plural: win}. It may be empty.",
            )


def has_open_bold(text: str) -> bool:
    return "**" in text and "\\*" not in text and any("**" in run.text for run, _ in slots(text))


def open_bold(location: Location) -> Problem:
    return location.problem(
        "a ** has no partner, so it is printed.", "Put ** on both sides of the bold words."
    )


@lru_cache(maxsize=4096)
def slots(text: str) -> tuple[tuple[Run, str | None], ...]:
    """The text in pieces, each with the name of the placeholder that it is, if it is one."""
    pieces: list[tuple[Run, str | None]] = []
    named = {found[1] for found in PLACEHOLDER.finditer(text)}
    for run in (piece for whole in _emphasis(text) for piece in _bare_links(whole)):
        at = 0
        for found in PLACEHOLDER.finditer(run.text):
            own = found[0][0] if found[1] is None else found[0]
            pieces.append((replace(run, text=run.text[at : found.start()]), None))
            pieces.append((replace(run, text=own), found[1] if found[1] in named else None))
            at = found.end()
        pieces.append((replace(run, text=run.text[at:]) if at else run, None))
    return tuple(piece for piece in pieces if piece[0].text)


def _emphasis(text: str) -> Rich:
    # Plain **bold** needs no parser, and CommonMark would refuse it next to CJK punctuation.
    pieces = text.split("**")
    if len(pieces) % 2 and not re.search(r"[*`\\\[]|\b_|&\w+;|&#|<\w+:", "".join(pieces)):
        return tuple(Run(piece, bold=at % 2 == 1) for at, piece in enumerate(pieces) if piece)
    return _parsed(text)


def _parsed(text: str) -> Rich:
    from markdown_it import MarkdownIt

    runs = []
    bold = 0
    italic = 0
    link = ""
    for token in MarkdownIt("commonmark", {"html": False}).parseInline(text)[0].children or ():
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type == "link_open":
            link = str(token.attrs["href"])
        elif token.type == "link_close":
            # Paper cannot be clicked, so a link prints its address too.
            if token.markup != "autolink":
                runs.append(Run(f" ({link})", bold > 0, italic > 0, link=_clickable(link)))
            link = ""
        else:
            words = "\n" if token.tag == "br" else token.content
            runs.append(Run(words, bold > 0, italic > 0, link=_clickable(link)))
    return tuple(run for run in runs if run.text)


def _clickable(address: str) -> str:
    """Only the web and mail: a stranger's kit must not open a file or start a program."""
    if address.lower().startswith("www."):
        return f"https://{address}"
    return address if address.lower().startswith(("http://", "https://", "mailto:")) else ""


def _bare_links(run: Run) -> list[Run]:
    """An address that was typed with no markup is a link too."""
    if run.link or not ("://" in run.text or "www." in run.text):
        return [run]
    pieces = re.split(_ADDRESS, run.text, flags=re.ASCII)
    return [
        replace(run, text=text, link=_clickable(text) if at % 2 else "") for at, text in enumerate(pieces)
    ]
