"""The rules' Markdown, as a flat list of blocks."""

import re
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from pnp.cache import cached_on_disk
from pnp.errors import Location
from pnp.inputs.paths import shown, user_path
from pnp.inputs.reading import read_text
from pnp.sources.conditions import Choices, Condition, check_condition, read_condition
from pnp.sources.templates import Templates
from pnp.sources.toml import Node
from pnp.sources.values import Text, string

MAX_TEXT = 100_000
MAX_PARAGRAPH = 5000


class MarkdownBlock(Struct, frozen=True, array_like=True):
    kind: str  # heading, paragraph, small, picture or rule
    text: str
    line: int
    level: int = 0  # of a heading; or how deep in lists
    marker: str = ""  # on a list item's first block: "bullet" or "number"
    first: int | None = None  # on a list's first block: the number it starts from
    quoted: bool = False
    source: str = ""  # of a picture: a file, or diagram:NAME
    when: Condition = ()
    note: str = ""  # for translators
    was: tuple[str, ...] = ()  # its English in earlier releases, whose translations still hold
    optional: bool = False  # left out of a kit whose catalogue lacks it

    @property
    def diagram(self) -> str:
        kind, _, name = self.source.lower().partition(":")
        return name if kind == "diagram" else ""


class MarkdownFile(Struct, frozen=True):
    path: Path
    blocks: tuple[MarkdownBlock, ...]
    pictures: dict[str, Path]  # by the name that the text gives them


def _find(name: Text, game: str | None, project: Path) -> Path:
    """A file of templates/rules. {game} in its name stands for the game's."""
    stem = name.text.replace("{game}", game or "").removesuffix(".md")
    if "/" in stem or "\\" in stem:
        raise name.location.error(
            "this names a folder.", "Name a file in templates/rules, without its folder."
        )
    return Templates(project, "rules", ".md").find(Node(stem, name.location, project))


def read_markdown(name: Text, game: str | None, project: Path, choices: Choices) -> MarkdownFile:
    path = _find(name, game, project)
    blocks = read_blocks(path)
    source = shown(path)
    pictures = {}
    for block in blocks:
        check_condition(block.when, choices, Location(source, f"line {block.line}"))
        if block.source and not block.diagram:
            beside = user_path(block.source, path.parent)
            pictures[block.source] = beside if beside.is_file() else user_path(block.source, project)
    return MarkdownFile(path, blocks, pictures)


def read_blocks(path: Path) -> tuple[MarkdownBlock, ...]:
    return _blocks(read_text(path), shown(path))


@lru_cache(maxsize=32)
def _blocks(text: str, source: str) -> tuple[MarkdownBlock, ...]:
    if len(text) > MAX_TEXT:
        raise Location(source).error(f"the text is over {MAX_TEXT:,} characters long.", "Shorten it.")
    # Importing the parser costs more than setting the rules does.
    return cached_on_disk("prose", text.encode(), tuple[MarkdownBlock, ...], lambda: _parse(text, source))


def _parse(text: str, source: str) -> tuple[MarkdownBlock, ...]:
    from urllib.parse import unquote

    from markdown_it import MarkdownIt

    lines = text.split("\n")
    text = re.sub(r"(?ms)^<!--.*?-->[ \t]*$", lambda note: "\n" * note[0].count("\n"), text)
    # A no-break space after # or - is a slip of the finger on Alt.
    text = re.sub("(?m)^([ >]*(?:#+|[-*+>]|[0-9]+[.)]))\u00a0", r"\1 ", text)
    for number, line_text in enumerate(text.split("\n"), 1):
        string(Node(line_text, Location(source, f"line {number}"), Path()), MAX_TEXT)
    parser = (
        MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "code", "inline"])
    )
    blocks: list[MarkdownBlock] = []
    lists: list[str] = []
    first: int | None = None
    marker = ""
    heading = 0
    quoted = 0
    for token in parser.parse(text):
        line = token.map[0] + 1 if token.map else 0
        location = Location(source, f"line {line}")
        if token.type in ("table_open", "fence") or token.level > 15:
            what = {"table_open": "a table", "fence": "a code block"}.get(token.type, "nesting this deep")
            raise location.error(f"{what} cannot be printed here.", "Write paragraphs or a plain list.")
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
            blocks.append(MarkdownBlock("rule", "", line))
        elif token.type == "inline":
            words, when = _conditional(token.content, location)
            kind = "heading" if heading else "paragraph"
            picture = ""
            if found := re.fullmatch(r"!\[(.*)\]\(\s*<?([^<>]*?)>?\s*\)", words, re.DOTALL):
                kind = "picture"
                words = found[1]
                picture = unquote(found[2])
                if not picture:
                    raise location.error("this picture names no file.", "Put its name between the brackets.")
            elif not heading and (found := re.fullmatch(r"(?is)<small>(.*)</small>", words)):
                kind = "small"
                words = found[1].strip()
            elif re.search(r"!\[[^\]]*\]\(", words):
                raise location.error(
                    "a picture needs a paragraph of its own.", "Put an empty line on each side."
                )
            above = _comments_above(lines, line)
            blocks.append(
                MarkdownBlock(
                    kind,
                    words,
                    line,
                    level=heading or len(lists),
                    marker=marker,
                    first=first,
                    quoted=quoted > 0,
                    source=picture,
                    when=when,
                    note=" ".join(above["Note"]),
                    was=tuple(above["Was"]),
                    optional=bool(above["Optional"]),
                )
            )
            marker = ""
            first = None
            heading = 0
    if not blocks:
        raise Location(source).error("there is no text in this file.", "Write some, or delete the file.")
    return tuple(blocks)


def _comments_above(lines: list[str], line: int) -> dict[str, list[str]]:
    """What the comments straight above a line say, by their first word."""
    comments: dict[str, list[str]] = {"Note": [], "Was": [], "Optional": []}
    for text in reversed(lines[: line - 1]):
        found = re.fullmatch(r"<!-- *(Note|Was|Optional)\b:? *(.*?) *--> *", text)
        if not found:
            break
        comments[found[1]].insert(0, found[2])
    return comments


def _conditional(content: str, location: Location) -> tuple[str, Condition]:
    if len(content) > MAX_PARAGRAPH:
        raise location.error(f"this paragraph is over {MAX_PARAGRAPH:,} characters long.", "Split it.")
    # Only a line that ends in two spaces or a backslash stays a line of its own.
    lines = re.split(r"(?:  |\\)\n", content)
    words = "\n".join(re.sub(r"[ \t\n]+", " ", line).strip() for line in lines)
    if found := re.match(r"\[if\s+([^\]]*)\]\s*", words, re.IGNORECASE):
        return words[found.end() :], read_condition(found[1], location)
    return words, ()
