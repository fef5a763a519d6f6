"""Part templates: which files make up a part, and what they may say."""

from functools import cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Location
from pnp.inputs.paths import shown
from pnp.sources import values
from pnp.sources.boxes import BoxSpec
from pnp.sources.conditions import Choices, check_condition
from pnp.sources.elements import Element, Elements, flattened
from pnp.sources.templates import Templates
from pnp.sources.toml import check
from pnp.sources.values import Text, choice, integer, length, switch, text

# The `order` of the rules. A part of no game that has a lower one opens the rulebook.
FIRST_SHIPPED = 10


class PieceSpec(Struct, frozen=True):
    location: Location
    each: Annotated[str, choice("value", "one", "player", "tile", "card")] = "one"
    count: Annotated[int, integer(1, 100)] = 1
    width: Annotated[float | None, length(10, 1200)] = None
    height: Annotated[float | None, length(10, 1200)] = None
    bleed: Annotated[float | None, length(0, 10)] = None
    cut: Annotated[bool, switch] = True
    split: Annotated[bool, switch] = False
    mirror: Annotated[bool, switch] = True
    repeat: Annotated[bool, switch] = True
    markers: Annotated[bool, switch] = False
    designs: Annotated[int, integer(1, 9)] = 1  # told apart by the condition `design`
    plain: Annotated[bool, switch] = False  # a deck that [cards] leaves alone


class Template(Struct, frozen=True, dict=True):
    location: Location
    title: Annotated[Text | None, text] = None
    games: Annotated[tuple[str, ...], values.list_of(values.name)] = ()
    order: Annotated[int, integer(-1000, 1000)] = 100
    rulebook: Annotated[bool, switch] = False
    repeat: Annotated[bool, switch] = True
    optional: Annotated[bool, switch] = False  # `all` leaves it out where it cannot fit the paper
    alone: Annotated[bool, switch] = False  # only for a kit of its game alone
    goes_with: Annotated[str | None, values.name] = None  # beside that part, only for that part's games
    flow: Elements = ()
    page: Elements = ()
    piece: Annotated[PieceSpec | None, lambda node: check(PieceSpec, node)] = None
    box: Annotated[BoxSpec | None, lambda node: check(BoxSpec, node)] = None
    front: Elements = ()
    back: Elements = ()
    header: Elements = ()
    footer: Elements = ()
    # Not a key: the cards, by rank and suit, that have another front than `front`.
    faces: tuple[tuple[tuple[str, str], tuple[Element, ...]], ...] = ()

    @property
    def is_deck(self) -> bool:
        return bool(self.piece and self.piece.each == "card")

    @property
    def repeats(self) -> bool:
        """Whether it is printed for each pair and each copy, or only once."""
        return self.repeat and not self.rulebook and (self.piece is None or self.piece.repeat)

    def has(self, *kinds: type[Element]) -> bool:
        return any(issubclass(kind, kinds) for kind in self._kinds)

    @cached_property
    def _kinds(self) -> set[type[Element]]:
        return set(map(type, self.elements()))

    def elements(self) -> tuple[Element, ...]:
        """All of them, however deeply nested."""
        return self._elements

    @cached_property
    def _elements(self) -> tuple[Element, ...]:
        on_box = self.box.elements() if self.box else ()
        on_piece = (*self.front, *self.back, *on_box)
        return tuple(flattened((*self.flow, *self.page, *on_piece, *self.header, *self.footer)))


class Part(Struct, frozen=True):
    name: str
    game: str | None
    template: Template


def part_names(project: Path) -> list[str]:
    return _names(Templates(project, "parts"))


def _names(templates: Templates) -> list[str]:
    return list(dict.fromkeys(name.partition(".")[0] for name in templates.names()))


def load_parts(
    project: Path,
    wanted: tuple[Text, ...],
    games: tuple[str, ...],
    choices: Choices,
    large_print: bool = False,
) -> list[Part]:
    """The parts in print order: the rulebook game by game, then the components, two-sided ones last."""
    templates = Templates(project, "parts", large_print=large_print)
    known, all_games = _names(templates), choices["game"]
    for stem, file in templates.files.items():
        if "." in stem and stem.partition(".")[2] not in all_games:
            raise Location(shown(file)).unknown("game in the file's name", stem.partition(".")[2], all_games)
    for name, location in wanted:
        if name not in known:
            raise location.unknown("part", name, known)
    parts = []
    for name in dict.fromkeys(name for name, _ in wanted):
        by_game = any(f"{name}.{game}" in templates.files for game in all_games)
        for game in dict.fromkeys(games):
            path = templates.variant(name, game)
            template = path and _load(templates, path, game, choices)
            if template and not (by_game or template.games):
                parts.append(Part(name, None, template))
                break
            if template and game in (template.games or all_games):
                parts.append(Part(name, game, template))

    def position(part: Part) -> tuple[int, ...]:
        template = part.template
        outside = -1 if template.order < FIRST_SHIPPED else len(games)
        game = games.index(part.game) if part.game else outside
        if template.rulebook:
            return 0, game, template.order
        return 2 if template.back else 1, template.order, game

    return sorted(parts, key=position)


def load_template(project: Path, name: str, choices: Choices, large_print: bool = False) -> Template:
    """One that is no part by itself."""
    templates = Templates(project, "parts", large_print=large_print)
    return _load(templates, templates.files[name.replace("_", "-")], choices["game"][0], choices)


def _with_piece_for_box(template: Template) -> Template:
    """A box's pieces are whole sheets, with its nets on them."""
    assert template.box
    for key in ("piece", "back"):
        if getattr(template, key):
            raise template.location.child(key).error("this is not for a part with a [box].", "Remove it.")
    return replace(template, piece=PieceSpec(template.box.location, each="box", cut=False))


def _load(templates: Templates, path: Path, game: str, choices: Choices) -> Template:
    node = templates.load(path, game)
    template = check(Template, node)
    if path.stem.lower().partition(".")[0] == "cover" and not template.piece:
        # A user's own cover is a cover without being told so.
        defaults = {key: value for key, value in (("rulebook", True), ("order", 1)) if key not in node.value}
        template = replace(template, **defaults)
    if (
        path.stem.lower().partition(".")[0] == "tournament"
        and not template.piece
        and "repeat" not in node.value
    ):
        template = replace(template, repeat=False)  # and a class has one tournament
    if template.box:
        template = _with_piece_for_box(template)
    if template.games == ("all",):
        template = replace(template, games=choices["game"])
    piece, location = template.piece, template.location
    for name in template.games:
        if name not in choices["game"]:
            raise location.child("games").unknown("game", name, choices["game"])
    for element in template.elements():
        check_condition(element.when, choices, element.location.child("when"))
    others = ("flow", "page", "rulebook") if piece else ("front", "back", "header", "footer")
    for key in others:
        if getattr(template, key):
            fix = (
                "Remove it, or remove [piece]." if piece else "Add a [piece] table, or use [flow] and [page]."
            )
            raise location.child(key).error(
                f"this is not for a part {('with' if piece else 'without')} a piece.", fix
            )
    if not (template.flow or template.page or template.front or template.box):
        raise location.error(
            "the part has nothing to print.", "Add an element under [flow], [page] or [front]."
        )
    if piece and piece.each not in ("tile", "box") and not (piece.width and piece.height):
        raise piece.location.error("a piece needs a size.", 'Add width = "60mm" and height = "90mm", say.')
    if piece and piece.split and template.back:
        raise piece.location.child("split").error(
            "a piece with a back cannot be split.", "Remove one or the other."
        )
    return template
