"""Pages on their way to the browser: a name for each, its vectors, and the bitmaps that those ask for."""

from pnp.lock import one_at_a_time
from pnp.output.vectors import to_vectors
from pnp.pages import Bitmap, Glyphs, Group, Item, Page, Shape

# The browser asks for a page's bitmaps as soon as it has the page.
MAX_BITMAP_BYTES = 8_000_000
MAX_OLDER_BITMAPS = 32


class Drawings:
    def __init__(self) -> None:
        self._bitmaps: dict[str, Bitmap] = {}  # the oldest first

    @one_at_a_time
    def of(self, page: Page) -> bytes:
        data, bitmaps = to_vectors(page)
        older: dict[str, Bitmap] = {}
        room = MAX_BITMAP_BYTES
        for name, bitmap in reversed(self._bitmaps.items()):
            if room > 0 and len(older) < MAX_OLDER_BITMAPS and name not in bitmaps:
                older[name] = bitmap
                room -= len(bitmap.data)
        self._bitmaps = dict(reversed(older.items())) | bitmaps
        return data

    def bitmap(self, name: str) -> Bitmap | None:
        return self._bitmaps.get(name)


def page_ids(pages: list[Page]) -> list[str]:
    """Pages that look alike get the same id, so that the browser draws only those that changed."""
    groups: dict[Group, int] = {}

    def of_item(item: Item) -> int:
        if isinstance(item, Glyphs):
            words = tuple((word.text, word.width) for word in item.words)
            return hash((item.font, item.size, item.color, item.x, item.y, words))
        if isinstance(item, Group):
            if item not in groups:
                groups[item] = hash((item.matrix, item.clip, of_items(item.items)))
            return groups[item]
        if isinstance(item, Shape):
            return hash(item)
        return hash((item.box, item.bitmap.data, item.bitmap.alpha))

    def of_items(items: tuple[Item, ...]) -> int:
        return hash(tuple(map(of_item, items)))

    return [f"{hash((page.width, page.height, of_items(page.items))) % 2**64:016x}" for page in pages]
