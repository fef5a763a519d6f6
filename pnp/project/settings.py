"""The settings of a build: a flag beats the project file, which beats the default."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct, field
from msgspec.structs import replace

from pnp.engine.board import SPACES, Numbering, is_numbering
from pnp.engine.house_rules import HouseRules
from pnp.errors import Location
from pnp.games import GAMES
from pnp.inputs.decoding import checked_text
from pnp.inputs.paths import user_path
from pnp.inputs.tracking import track
from pnp.output.formats import FORMATS
from pnp.pages import MM, Color
from pnp.project.cards import Cards
from pnp.project.classroom import ClassSettings, TournamentSettings, list_file
from pnp.project.cutter import Cutter
from pnp.project.house_rules import GameRules, read_rules
from pnp.project.look import Backdrop, kit_title
from pnp.project.paper import Paper, local_paper, read_papers
from pnp.project.puzzles import PuzzleSettings
from pnp.project.tiles import Tiles
from pnp.sources import values
from pnp.sources.theme import read_themes
from pnp.sources.toml import Node, check, document, merge, read_toml, tree
from pnp.sources.values import Text, choice, integer, length, list_of, nonempty_list_of, switch

DEFAULT_PARTS = ("rules", "walkthrough", "board", "tiles")
MAX_COPIES = 500
MAX_DEDICATION = 300  # characters
MAX_NUMBER = 10**100  # Python refuses even to print a far longer one
MIN_MARGIN = 6.35  # mm


def _numbering(node: Node) -> Numbering:
    numbers = list_of(integer(1, 9))(node)
    if not is_numbering(numbers):
        raise node.location.error(
            "list the numbers 1 to 9.", "Give each once, left to right and top to bottom."
        )
    return numbers


def _part(node: Node) -> Text:
    return Text(values.name(node), node.location)


def _word(node: Node) -> Text:
    return Text(values.string(node).strip(), node.location)


def _line(node: Node) -> Text | None:
    words = values.wording(node, MAX_DEDICATION).strip()
    return Text(words, node.location) if words else None


def _output(node: Node) -> Path:
    if not values.string(node).strip():
        raise node.expected("a folder, or a file ending in .pdf")
    return node.folder / os.path.expanduser(values.string(node).replace("\\", "/"))


class Board(Backdrop, frozen=True):
    numbering: Annotated[Numbering, _numbering] = SPACES


class Fonts(Struct, frozen=True):
    files: Annotated[tuple[Path, ...], list_of(values.path, commas=False)] = ()


class Printer(Struct, frozen=True):
    margin: Annotated[float, length(MIN_MARGIN, 600)] = MIN_MARGIN * MM
    duplex: Annotated[str, choice("duplex", "long-edge", "short-edge", "manual", "fold", "none")] = (
        "long-edge"
    )
    offset_right: Annotated[float, length(-5, 5)] = 0
    offset_down: Annotated[float, length(-5, 5)] = 0


class Settings(Struct, frozen=True):
    games: Annotated[tuple[str, ...], nonempty_list_of(choice("game", *GAMES))] = tuple(GAMES)
    parts: Annotated[tuple[Text, ...], nonempty_list_of(_part)] = tuple(
        Text(p, Location("parts")) for p in DEFAULT_PARTS
    )
    lang: Annotated[tuple[Text, ...], nonempty_list_of(_word)] = (Text("en", Location("lang")),)
    paper: Annotated[Paper, lambda node: read_papers(node)[0]] = field(default_factory=local_paper)
    theme: Annotated[Node, lambda node: node] = Node("classic", Location("theme"), Path())
    seed: Annotated[int, integer(-(2**63), 2**63)] = 1
    output: Annotated[Path, _output] = Path("output")
    example: Annotated[tuple[Path, ...], list_of(values.path, commas=False)] = ()
    copies: Annotated[int, integer(1, MAX_COPIES)] = 1
    booklet: Annotated[bool, switch] = False
    title: Annotated[Text | None, kit_title] = None
    color: Annotated[Color | None, values.color] = None
    dedication: Annotated[Text | None, _line] = None
    author: Annotated[Text | None, _line] = None
    players: Annotated[Path | None, list_file] = None
    cover: Backdrop = Backdrop()
    board: Board = Board()
    tiles: Tiles = Tiles()
    cards: Cards = Cards()
    rules: Annotated[Node | None, lambda node: node] = None  # as written; `rules_of` has them checked
    puzzles: PuzzleSettings = PuzzleSettings()
    class_: ClassSettings = ClassSettings()
    tournament: TournamentSettings = TournamentSettings()
    fonts: Fonts = Fonts()
    printer: Printer = Printer()
    cutter: Cutter = Cutter()
    # Not keys of pnp.toml:
    papers: tuple[Paper, ...] = ()  # all that were asked for; `paper` and `theme` are the first
    themes: tuple[Node, ...] = ()
    house_rules: dict[str, GameRules] = field(default_factory=dict)  # from [rules], for each game
    named_parts: tuple[str, ...] = ()  # as they were asked for, with `all` still one name
    format: str = "pdf"
    folder: Path = Path()
    given: dict[str, Location] = field(default_factory=dict)

    def rules_of(self, game: str) -> HouseRules:
        return self.house_rules.get(game, GameRules()).rules

    def source(self, key: str) -> Location:
        """Where a setting was given, or where it could be."""
        return self.given.get(key) or Location("pnp.toml", key)


# Where each option lands in pnp.toml.
_KEYS = {
    "game": "games",
    "only": "parts",
    "players": "players",
    "title": "title",
    "x_art": "tiles.x.art",
    "o_art": "tiles.o.art",
    "x_name": "tiles.x.name",
    "o_name": "tiles.o.name",
    **{key: key for key in ("output", "lang", "paper", "theme", "seed", "example", "copies", "booklet")},
}
_OPTIONS = (*_KEYS, "with_", "rule", "format")


def load_settings(config: str | os.PathLike[str] | None, options: Mapping[str, object]) -> Settings:
    if not isinstance(config, str | os.PathLike | None):
        raise Node(config, Location("--config"), Path()).expected("the path of a project file")
    file = user_path("pnp.toml" if config is None else os.fsdecode(config), Path())
    if os.path.isdir(file):
        file = user_path("pnp.toml", file)
    folder = file.parent
    if track(file) or os.path.islink(file) or config is not None:
        return _settings(read_toml(file, folder), options)
    return _settings(Node({}, Location(""), folder), options)


def settings_from(table: Mapping[str, object], folder: Path) -> Settings:
    """As if `folder` had a pnp.toml that said this."""
    return _settings(document(dict(table), "pnp.toml", folder), {})


def _settings(root: Node, options: Mapping[str, object]) -> Settings:
    folder = root.folder
    root = merge(Node({"output": Node("output", Location("output"), folder)}, root.location, folder), root)
    file_games = root.value.get("games")
    flags = {name: _flag(name, value) for name, value in options.items() if value not in (None, (), [])}
    for name, node in flags.items():
        if name not in _OPTIONS:
            raise Location("pnp.build").unknown("option", name, _OPTIONS)
        if name in _KEYS:
            root = merge(root, _under(_KEYS[name], node))
    settings = check(Settings, root)
    house_rules = read_rules(settings.rules, flags.get("rule"), file_games, settings.games)
    added = list_of(_part)(flags["with_"]) if "with_" in flags else ()
    themes = read_themes(settings.theme, folder)
    return replace(
        settings,
        papers=read_papers(root.value["paper"]) if "paper" in root.value else (),
        theme=themes[0],
        themes=themes,
        house_rules=house_rules,
        parts=_with_all(settings.parts + added, folder),
        named_parts=tuple(part.text for part in settings.parts + added),
        format=choice("format", *FORMATS)(flags["format"]) if "format" in flags else "pdf",
        folder=folder,
        given=_locations(root),
    )


def _with_all(parts: tuple[Text, ...], project: Path) -> tuple[Text, ...]:
    """`all` stands for every part, unless the project has a part of that name."""
    asked = next((part for part in parts if part.text == "all"), None)
    if asked is None:
        return parts
    from pnp.sources.parts import part_names

    names = part_names(project)
    if "all" in names:
        return parts
    others = [part for part in parts if part.text != "all"]
    return (*others, *(Text(checked_text(name, asked.location), asked.location) for name in names))


def _flag(name: str, value: Any) -> Node:
    location = Location("--" + name.rstrip("_").replace("_", "-"))

    def plain(item: Any) -> Any:
        if isinstance(item, int) and abs(item) > MAX_NUMBER:
            raise location.error("this number is too long.", "Give a smaller one.")
        return os.fspath(item) if isinstance(item, os.PathLike) else item

    value = [plain(item) for item in value] if isinstance(value, list | tuple) else plain(value)
    return tree(value, location, Path())


def _under(key: str, node: Node) -> Node:
    for name in reversed(key.split(".")):
        node = Node({name: node}, node.location, node.folder)
    return node


def _locations(node: Node, prefix: str = "") -> dict[str, Location]:
    found: dict[str, Location] = {}
    for key, item in node.value.items():
        found |= (
            _locations(item, f"{prefix}{key}.")
            if isinstance(item.value, dict)
            else {prefix + key: item.location}
        )
    return found
