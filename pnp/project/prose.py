"""The rules' Markdown, as a flat list of blocks."""

import re
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from pnp.cache import remembered
from pnp.errors import Place
from pnp.inputs import read_text, shown
from pnp.project.conditions import Condition, read_condition
from pnp.project.schema import Node
from pnp.project.templates import Shelf
from pnp.project.values import Text, string

MOST_TEXT = 100_000
MOST_PARAGRAPH = 5000


class Block(Struct, frozen=True, array_like=True):
    kind: str  # heading, paragraph, picture or rule
    text: str
    line: int
    level: int = 0  # of a heading; or how deep in lists
    marker: str = ""  # on a list item's first block: "bullet" or "number"
    first: int = 0  # on a list's first block: the number it starts from
    quoted: bool = False
    source: str = ""  # of a picture: a file, or diagram:NAME
    when: Condition = ()


def find_prose(name: Text, game: str | None, project: Path) -> Path:
    """A file of templates/rules. {game} in its name stands for the game's."""
    stem = name.text.replace("{game}", game or "").removesuffix(".md")
    if "/" in stem or "\\" in stem:
        raise name.place.error("name a file in templates/rules, without its folder.")
    return Shelf(project, "rules", ".md").find(Node(stem, name.place, project))


def read_prose(path: Path) -> tuple[Block, ...]:
    return _blocks(read_text(path), shown(path))


@lru_cache(maxsize=32)
def _blocks(text: str, source: str) -> tuple[Block, ...]:
    if len(text) > MOST_TEXT:
        raise Place(source).error(f"the text is over {MOST_TEXT:,} characters long. Shorten it.")
    # Importing the parser costs more than setting the rules does.
    return remembered("prose", text.encode(), tuple[Block, ...], lambda: _parse(text, source))


def _parse(text: str, source: str) -> tuple[Block, ...]:
    from urllib.parse import unquote

    from markdown_it import MarkdownIt

    text = re.sub(r"(?ms)^<!--.*?-->[ \t]*$", lambda note: "\n" * note[0].count("\n"), text)
    # A no-break space after # or - is a slip of the finger on Alt.
    text = re.sub("(?m)^([ >]*(?:#+|[-*+>]|[0-9]+[.)]))\u00a0", r"\1 ", text)
    for number, line_text in enumerate(text.split("\n"), 1):
        string(Node(line_text, Place(source, f"line {number}"), Path()), MOST_TEXT)
    parser = (
        MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "code", "inline"])
    )
    blocks: list[Block] = []
    lists: list[str] = []
    marker, first, heading, quoted = "", 0, 0, 0
    for token in parser.parse(text):
        line = token.map[0] + 1 if token.map else 0
        place = Place(source, f"line {line}")
        if token.type in ("table_open", "fence") or token.level > 15:
            what = {"table_open": "a table", "fence": "a code block"}.get(token.type, "nesting this deep")
            raise place.error(f"{what} cannot be printed here. Write paragraphs or a plain list.")
        if token.tag in ("ul", "ol"):
            if token.nesting > 0:
                lists.append("number" if token.tag == "ol" else "bullet")
                first = int(token.attrs.get("start", 1))
            else:
                lists.pop()
        elif token.type == "list_item_open":
            marker = lists[-1]
        elif token.tag == "blockquote":
            quoted += token.nesting
        elif token.type == "heading_open":
            heading = int(token.tag[1])
        elif token.type == "hr":
            blocks.append(Block("rule", "", line))
        elif token.type == "inline":
            words, when = _conditional(token.content, place)
            kind, picture = "heading" if heading else "paragraph", ""
            if found := re.fullmatch(r"!\[(.*)\]\(\s*<?([^<>]*?)>?\s*\)", words, re.DOTALL):
                kind, words, picture = "picture", found[1], unquote(found[2])
            elif re.search(r"!\[[^\]]*\]\(", words):
                raise place.error("a picture needs a paragraph of its own. Put an empty line on each side.")
            blocks.append(
                Block(kind, words, line, heading or len(lists), marker, first, quoted > 0, picture, when)
            )
            marker, first, heading = "", 0, 0
    if not blocks:
        raise Place(source).error("there is no text in this file. Write some, or delete the file.")
    return tuple(blocks)


def _conditional(content: str, place: Place) -> tuple[str, Condition]:
    if len(content) > MOST_PARAGRAPH:
        raise place.error(f"this paragraph is over {MOST_PARAGRAPH:,} characters long. Split it.")
    # Only a line that ends in two spaces or a backslash stays a line of its own.
    lines = re.split(r"(?:  |\\)\n", content)
    words = "\n".join(re.sub(r"[ \t\n]+", " ", line).strip() for line in lines)
    if found := re.match(r"\[if\s+([^\]]*)\]\s*", words, re.IGNORECASE):
        return words[found.end() :], read_condition(found[1], place)
    return words, ()
