"""The settings of a build: a flag beats the project file, which beats the default."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct, field
from msgspec.structs import replace

from pnp.errors import Place
from pnp.games.board import SPACES, Numbering, is_numbering
from pnp.games.game import HOUSE_RULES, STANDARD, HouseRules
from pnp.games.records import GAMES, read_house_rule
from pnp.inputs import consult, user_path
from pnp.pages import MM, Color
from pnp.project import values
from pnp.project.paper import Paper, local_paper, read_paper
from pnp.project.schema import Node, check, merge, plain_key, read_toml, tree
from pnp.project.values import Text, choice, length, several, some, switch, whole

DEFAULT_PARTS = ("rules", "walkthrough", "board", "tiles")
FORMATS = ("pdf", "png", "svg")
MOST_COPIES = 500
MOST_NAME = 120
LEAST_MARGIN = 6.35  # mm

Art = Path | Text  # a file or folder, or the words of text:★


def _art(node: Node) -> Art:
    if not values.string(node).lower().startswith("text:"):
        return values.path(node)
    words = node.value[5:].strip()
    if not 0 < len(words) <= MOST_NAME:
        raise node.place.error(f'write 1 to {MOST_NAME} characters after "text:", as in "text:★".')
    return Text(words, node.place)


def _player_name(node: Node) -> str:
    return " ".join(values.wording(node, MOST_NAME).split())


def _numbering(node: Node) -> Numbering:
    numbers = several(whole(1, 9))(node)
    if not is_numbering(numbers):
        raise node.place.error("list the numbers 1 to 9, each once, left to right and top to bottom.")
    return numbers


def _house_rules(node: Node) -> HouseRules:
    for name, item in node.table().items():
        if name not in HOUSE_RULES:
            raise item.place.unknown("house rule", name, HOUSE_RULES)
    return HouseRules(**{name: read_house_rule(name, n.value, n.place) for name, n in node.value.items()})


def _part(node: Node) -> Text:
    return Text(values.name(node), node.place)


def _word(node: Node) -> Text:
    return Text(values.string(node).strip(), node.place)


def _output(node: Node) -> Path:
    if not values.string(node).strip():
        raise node.expected("a folder, or a file ending in .pdf")
    return node.folder / os.path.expanduser(values.string(node).replace("\\", "/"))


class Side(Struct, frozen=True):
    name: Annotated[str, _player_name] = ""
    art: Annotated[Art | None, _art] = None
    fit: Annotated[str, choice("fit", "cover", "contain")] = "cover"
    color: Annotated[Color | None, values.color] = None


class Tiles(Struct, frozen=True):
    size: Annotated[float, length(10, 300)] = 40 * MM
    shape: Annotated[str, choice("shape", "square", "round")] = "square"
    bleed: Annotated[float, length(0, 10)] = 0
    x: Side = Side()
    o: Side = Side()


class Board(Struct, frozen=True):
    numbering: Annotated[Numbering, _numbering] = SPACES


class Fonts(Struct, frozen=True):
    files: Annotated[tuple[Path, ...], several(values.path, commas=False)] = ()


class Printer(Struct, frozen=True):
    margin: Annotated[float, length(LEAST_MARGIN, 600)] = LEAST_MARGIN * MM
    duplex: Annotated[str, choice("duplex", "long-edge", "short-edge", "fold", "none")] = "long-edge"
    offset_right: Annotated[float, length(-5, 5)] = 0
    offset_down: Annotated[float, length(-5, 5)] = 0


class Settings(Struct, frozen=True):
    games: Annotated[tuple[str, ...], some(choice("game", *GAMES))] = tuple(GAMES)
    parts: Annotated[tuple[Text, ...], some(_part)] = tuple(Text(p, Place("parts")) for p in DEFAULT_PARTS)
    lang: Annotated[tuple[Text, ...], some(_word)] = (Text("en", Place("lang")),)
    paper: Annotated[Paper, read_paper] = field(default_factory=local_paper)
    theme: Annotated[Node, lambda node: node] = Node("classic", Place("theme"), Path())
    seed: Annotated[int, whole(-(2**63), 2**63)] = 1
    output: Annotated[Path, _output] = Path("output")
    example: Annotated[tuple[Path, ...], several(values.path, commas=False)] = ()
    copies: Annotated[int, whole(1, MOST_COPIES)] = 1
    booklet: Annotated[bool, switch] = False
    board: Board = Board()
    tiles: Tiles = Tiles()
    rules: Annotated[HouseRules, _house_rules] = STANDARD
    fonts: Fonts = Fonts()
    printer: Printer = Printer()
    # Not keys of pnp.toml:
    format: str = "pdf"
    folder: Path = Path()
    given: dict[str, Place] = field(default_factory=dict)

    def source(self, key: str) -> Place:
        """Where a setting was given, or where it could be."""
        return self.given.get(key) or Place("pnp.toml", key)


# Where each option lands in pnp.toml.
_KEYS = {"game": "games", "only": "parts", "x_art": "tiles.x.art", "o_art": "tiles.o.art"} | {
    key: key for key in ("output", "lang", "paper", "theme", "seed", "example", "copies", "booklet")
}
_OPTIONS = (*_KEYS, "with_", "rule", "format")


def load_settings(config: str | os.PathLike[str] | None, options: Mapping[str, object]) -> Settings:
    file = user_path("pnp.toml" if config is None else os.fspath(config), Path())
    if os.path.isdir(file):
        file = user_path("pnp.toml", file)
    folder = file.parent
    root = read_toml(file, folder) if consult(file) or config is not None else Node({}, Place(""), folder)
    root = merge(Node({"output": Node("output", Place("output"), folder)}, root.place, folder), root)
    flags = {name: _flag(name, value) for name, value in options.items() if value not in (None, (), [])}
    for name, node in flags.items():
        if name not in _OPTIONS:
            raise Place("pnp.build").unknown("option", name, _OPTIONS)
        if name in _KEYS:
            root = merge(root, _under(_KEYS[name], node))
    if "rule" in flags:
        root = merge(root, _under("rules", _rule_flags(flags["rule"])))
    settings = check(Settings, root)
    return replace(
        settings,
        parts=settings.parts + (several(_part)(flags["with_"]) if "with_" in flags else ()),
        format=choice("format", *FORMATS)(flags["format"]) if "format" in flags else "pdf",
        folder=folder,
        given=_places(root),
    )


def _flag(name: str, value: Any) -> Node:
    def plain(item: Any) -> Any:
        return os.fspath(item) if isinstance(item, os.PathLike) else item

    value = [plain(item) for item in value] if isinstance(value, list | tuple) else plain(value)
    return Node(value, Place("--" + name.rstrip("_").replace("_", "-")), Path())


def _under(key: str, node: Node) -> Node:
    for name in reversed(key.split(".")):
        node = Node({name: node}, node.place, node.folder)
    return node


def _rule_flags(node: Node) -> Node:
    if isinstance(node.value, dict):
        return tree({str(name): value for name, value in node.value.items()}, node.place, node.folder)
    rules = {}
    for rule in several(values.string)(node):
        name, equals, value = rule.partition("=")
        if not equals:
            raise Node(rule, node.place, node.folder).expected("NAME=VALUE, such as ace=low")
        rules[plain_key(name)] = value
    return tree(rules, node.place, node.folder)


def _places(node: Node, prefix: str = "") -> dict[str, Place]:
    found: dict[str, Place] = {}
    for key, item in node.value.items():
        found |= (
            _places(item, f"{prefix}{key}.") if isinstance(item.value, dict) else {prefix + key: item.place}
        )
    return found
