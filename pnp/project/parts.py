"""Part templates: which files make up a part, and what they may say."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from pnp.errors import Place
from pnp.games.records import GAMES
from pnp.inputs import shown
from pnp.project import values
from pnp.project.elements import Elements
from pnp.project.schema import check
from pnp.project.templates import Shelf
from pnp.project.values import Text, choice, length, switch, text, whole


class PieceSpec(Struct, frozen=True):
    place: Place
    each: Annotated[str, choice("value", "one", "player", "tile", "card")] = "one"
    count: Annotated[int, whole(1, 100)] = 1
    width: Annotated[float | None, length(10, 1200)] = None
    height: Annotated[float | None, length(10, 1200)] = None
    bleed: Annotated[float | None, length(0, 10)] = None
    cut: Annotated[bool, switch] = True
    split: Annotated[bool, switch] = False
    mirror: Annotated[bool, switch] = True
    repeat: Annotated[bool, switch] = True


class Template(Struct, frozen=True):
    place: Place
    title: Annotated[Text | None, text] = None
    games: Annotated[tuple[str, ...], values.several(choice("game", *GAMES))] = ()
    order: Annotated[int, whole(-1000, 1000)] = 100
    rulebook: Annotated[bool, switch] = False
    flow: Elements = ()
    page: Elements = ()
    piece: Annotated[PieceSpec | None, lambda node: check(PieceSpec, node)] = None
    front: Elements = ()
    back: Elements = ()
    header: Elements = ()
    footer: Elements = ()


class Part(Struct, frozen=True):
    name: str
    game: str | None
    template: Template


def part_names(project: Path) -> list[str]:
    return _names(Shelf(project, "parts"))


def _names(shelf: Shelf) -> list[str]:
    return list(dict.fromkeys(name.partition(".")[0] for name in shelf.names()))


def load_parts(project: Path, wanted: tuple[Text, ...], games: tuple[str, ...]) -> list[Part]:
    """The parts in print order: the rulebook game by game, then the components, two-sided ones last."""
    shelf = Shelf(project, "parts")
    known = _names(shelf)
    for stem, file in shelf.files.items():
        if "." in stem and stem.partition(".")[2] not in GAMES:
            raise Place(shown(file)).unknown("game in the file's name", stem.partition(".")[2], GAMES)
    for name, place in wanted:
        if name not in known:
            raise place.unknown("part", name, known)
    parts = []
    for name in dict.fromkeys(name for name, _ in wanted):
        by_game = any(f"{name}.{game}" in shelf.files for game in GAMES)
        for game in dict.fromkeys(games):
            path = shelf.variant(name, game)
            template = path and _load(shelf, path, game)
            if template and not (by_game or template.games):
                parts.append(Part(name, None, template))
                break
            if template and game in (template.games or GAMES):
                parts.append(Part(name, game, template))

    def position(part: Part) -> tuple[int, ...]:
        game = games.index(part.game) if part.game else len(games)
        template = part.template
        return (
            (0, game, template.order) if template.rulebook else (1, bool(template.back), template.order, game)
        )

    return sorted(parts, key=position)


def _load(shelf: Shelf, path: Path, game: str) -> Template:
    template = check(Template, shelf.load(path, game))
    piece, place = template.piece, template.place
    others = ("flow", "page", "rulebook") if piece else ("front", "back", "header", "footer")
    for key in others:
        if getattr(template, key):
            fix = (
                "Remove it, or remove [piece]." if piece else "Add a [piece] table, or use [flow] and [page]."
            )
            raise place.child(key).error(
                f"this is not for a part {'with' if piece else 'without'} a piece. {fix}"
            )
    if not (template.flow or template.page or template.front):
        raise place.error("the part has nothing to print. Add an element under [flow], [page] or [front].")
    if piece and piece.each != "tile" and not (piece.width and piece.height):
        raise piece.place.error('a piece needs a size. Add width = "60mm" and height = "90mm", say.')
    if piece and piece.split and template.back:
        raise piece.place.child("split").error(
            "a piece with a back cannot be split. Remove one or the other."
        )
    return template
