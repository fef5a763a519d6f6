"""What is alike on every pair's components is drawn and stored once for the whole class."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from pnp.compose.context import Context, Scene
from pnp.compose.elements.draw import draw_one
from pnp.i18n.markup import placeholders
from pnp.pages import Box, Group, Item
from pnp.sources import elements as kinds
from pnp.sources.elements import Element, flattened, texts_in

_NAMES = {"x", "o", "x_name", "o_name", "player", "first_player", "second_player"}
_CHANGING = _NAMES | {"title", "page", "sheet", "sheets", "first"}
_SHOW_PLAYERS = (kinds.Tile, kinds.TileSet, kinds.Art, kinds.Track, kinds.Showcase)


def placeholders_in(context: Context, texts: Sequence[str]) -> set[str]:
    """With those of the messages that they name."""
    names, messages = {name for text in texts for name in placeholders(text)}, context.words.messages
    return names | {inner for name in names if name in messages for inner in messages[name].placeholders}


def draw_side(context: Context, elements: Sequence[Element], box: Box, scene: Scene) -> Group:
    """A piece's front or back."""

    def draw() -> Group:
        items = (
            item for at in range(len(elements)) for item in draw_shared(context, elements, at, box, scene)
        )
        return Group(tuple(items), reused=True)

    if context.pair is None or any(_differing(context, elements, scene)):
        return draw()
    return context.shared(("side", _subject(elements, box, scene)), draw)


def draw_shared(context: Context, elements: Sequence[Element], at: int, box: Box, scene: Scene) -> list[Item]:
    """As `draw_one`."""
    if context.pair is None or scene.spoken or _differing(context, elements, scene)[at]:
        return draw_one(context, elements, at, box, scene)

    def draw() -> list[Item]:
        items = draw_one(context, elements, at, box, scene)
        return [Group(tuple(items), reused=True)] if len(items) > 1 else items

    return context.shared(("element", at, _subject(elements, box, scene)), draw)


def _subject(elements: Sequence[Element], box: Box, scene: Scene) -> tuple[object, ...]:
    return id(elements), box, scene.game, scene.player, scene.card, scene.copy, *scene.cases.items()


def _differing(context: Context, elements: Sequence[Element], scene: Scene) -> list[bool]:
    """For each element, whether it may look different from pair to pair."""

    def find() -> list[bool]:
        found, on_own_ground = [], False
        for element in elements:
            inner = list(flattened((element,)))
            found.append(on_own_ground or any(_differs(context, one, scene) for one in inner))
            # Text is made readable on whatever an earlier element put under it.
            on_own_ground |= any(isinstance(one, kinds.Art) or "fill" in _player_keys(one) for one in inner)
        return found

    return context.shared(("differing", id(elements), scene.game), find)


def _differs(context: Context, element: Element, scene: Scene) -> bool:
    if isinstance(element, _SHOW_PLAYERS) or any(_player_keys(element)):
        return True
    texts = [text.text for text in texts_in(element)]
    if isinstance(element, kinds.Image):
        texts.append(str(element.file))
    if isinstance(element, kinds.Markdown):
        file = context.plan.markdown.get((element.file.text, scene.game))
        if file and any(block.diagram for block in file.blocks):
            return True
        texts += [block.text for block in file.blocks] if file else []
    styles = context.theme.styles.values() if texts else ()
    return not _CHANGING.isdisjoint(placeholders_in(context, texts)) or any(
        any(_player_keys(style)) for style in styles
    )


def _player_keys(table: Struct) -> Iterator[str]:
    """The keys that are set to a player's colour."""
    return (key for key, value in asdict(table).items() if key != "player" and value in ("x", "o", "player"))
