"""Where on a page its links are."""

from collections.abc import Sequence
from urllib.parse import quote

from msgspec import Struct

from pnp.output import pdf_bounds
from pnp.pages import Box, Glyphs, Group, Item


class Link(Struct, frozen=True):
    address: str
    box: Box


class Links:
    def __init__(self) -> None:
        self._found: dict[Group, list[Link]] = {}

    def within(self, item: Item) -> list[Link]:
        """An item's links, measured as the item itself is."""
        if isinstance(item, Glyphs) and item.link:
            return [Link(item.link, pdf_bounds.of_text(item))]
        if not isinstance(item, Group):
            return []
        if item not in self._found:
            self._found[item] = self.on_page(item.items, [item])
        return self._found[item]

    def on_page(self, items: Sequence[Item], around: Sequence[Group]) -> list[Link]:
        """The links of items that are inside these groups, less any that a group clips away."""
        links = [link for item in items for link in self.within(item)]
        for group in reversed(around):
            boxes = [(link.address, pdf_bounds.seen_from_outside(link.box, group)) for link in links]
            links = [Link(address, box) for address, box in boxes if box]
        return links


def as_uri(address: str) -> str:
    """A PDF's addresses are ASCII. What is escaped already stays as it is."""
    return quote(address, safe="%/:?#[]@!$&'()*+,;=")
