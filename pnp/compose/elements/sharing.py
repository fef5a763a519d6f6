"""What is alike on every pair's components is drawn and stored once for the whole class.

Each thing is first drawn with no knowledge of the pair or the page. If that works, it suits them all.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.draw import draw_one
from pnp.compose.players import Withheld
from pnp.errors import PnpError
from pnp.pages import Box, Group, Item
from pnp.sources.elements import Element

T = TypeVar("T")


def draw_side(context: Context, elements: Sequence[Element], box: Box, scene: Scene) -> Group:
    """A piece's front or back."""

    def draw(context: Context, scene: Scene) -> Group:
        items: list[Item] = []
        for at in range(len(elements)):
            items += draw_shared(context, elements, at, box, scene)
        return Group(tuple(items), reused=True)

    return _for_every_pair(context, scene, (id(elements), box), draw) or draw(context, scene)


def draw_shared(context: Context, elements: Sequence[Element], at: int, box: Box, scene: Scene) -> list[Item]:
    """As `draw_one`."""

    def draw(context: Context, scene: Scene) -> list[Item]:
        items = draw_one(context, elements, at, box, scene)
        return [Group(tuple(items), reused=True)] if len(items) > 1 else items

    shared = _for_every_pair(context, scene, (id(elements), at, box), draw)
    return draw_one(context, elements, at, box, scene) if shared is None else shared


def _for_every_pair(
    context: Context, scene: Scene, what: tuple[object, ...], draw: Callable[[Context, Scene], T]
) -> T | None:
    """None where there is no class, or the drawing differs from pair to pair."""
    if context.pair is None or scene.spoken:
        return None
    common = context.cached_in_part("without players", context.without_players)

    def attempt() -> T | None:
        facts = common.cached_in_part(("facts", scene.game), lambda: common.scene(scene.game).facts)
        if scene.card and "rank" in scene.facts:
            facts = facts | {"rank": scene.facts["rank"]}
        try:
            return draw(common, replace(scene, facts=facts))
        except (Withheld, KeyError, PnpError):  # it asks for a player, or for a fact such as the page
            return None

    subject = scene.game, scene.player, scene.card, scene.copy, *scene.cases.items()
    return common.cached_in_part((what, subject), attempt)
