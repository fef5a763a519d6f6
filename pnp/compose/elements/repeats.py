"""Elements that stand on page after page. Those that never change are drawn and stored once."""

from collections.abc import Sequence

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.sharing import draw_shared
from pnp.i18n.markup import placeholders
from pnp.pages import Box, Group, Item
from pnp.sources.elements import Element, Markdown, flattened, texts_in

COUNTERS = {"page", "sheet"}
# The first few pages keep their own tags, for a screen reader. Later ones would only repeat them.
OWN_PAGES = 3
# The next stores what never changes. From this one on, every page costs the same.
FIRST_USUAL_PAGE = OWN_PAGES + 2


class RepeatedElements:
    def __init__(self, context: Context, elements: Sequence[Element], pages: int) -> None:
        self._context, self._elements, self._total = context, elements, pages
        self._changing = [_changes(context, element) for element in elements]
        self._stored: dict[tuple[int, Box, object], Group] = {}
        self._pages = 0

    def draw(self, box: Box, scene: Scene) -> list[Group]:
        """A group for each element."""
        self._pages += 1
        budget = self._context.budget
        before = budget.drawn
        groups = [self._group(at, box, scene) for at in range(len(self._elements))]
        if groups and self._pages == FIRST_USUAL_PAGE:
            budget.foresee((budget.drawn - before) * (self._total - self._pages), self._elements[0].location)
        return groups

    def _group(self, at: int, box: Box, scene: Scene) -> Group:
        def items(here: Scene) -> tuple[Item, ...]:
            return tuple(draw_shared(self._context, self._elements, at, box, here))

        if self._changing[at] or self._pages <= OWN_PAGES:
            return Group(items(scene))
        key = at, box, scene.cases.get("split")
        if key not in self._stored:
            drawn = items(replace(scene, spoken=False))
            self._stored[key] = Group(drawn, reused=bool(drawn))
        self._context.budget.add_repeats(1, self._elements[at].location)
        return self._stored[key]


def _changes(context: Context, element: Element) -> bool:
    if any(isinstance(inner, Markdown) for inner in flattened((element,))):
        return True
    names = {name for text in texts_in(element) for name in placeholders(text.text)}
    for key in names & context.words.messages.keys():
        names |= context.words.messages[key].placeholders
    return not COUNTERS.isdisjoint(names)
