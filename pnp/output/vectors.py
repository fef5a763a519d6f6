"""A page as JSON, which the studio paints on a canvas. pnp/studio/static/drawing.js reads it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import json

from pnp.pages import Bitmap, Font, Glyphs, Group, Item, Page, Picture, Shape


class Vectors(NamedTuple):
    data: bytes
    bitmaps: dict[str, Bitmap]  # those that it names, by their ids


def to_vectors(page: Page) -> Vectors:
    writer = _Writer()
    items = writer.items(page.items)
    drawing = {
        "width": page.width,
        "height": page.height,
        "items": items,
        "reused": writer.reused,
        "outlines": [_outline(font, glyph) for font, glyph in writer.glyphs],
    }
    return Vectors(json.encode(drawing), writer.bitmaps)


@lru_cache(maxsize=4096)
def _outline(font: Font, glyph: int) -> str:
    """As SVG path data, in em."""
    return "".join(step[0] + " ".join(f"{number:.4f}" for number in step[1:]) for step in font.outline(glyph))


class _Writer:
    """Each glyph's outline and each reused group is written once, and then named by its number."""

    def __init__(self) -> None:
        self.glyphs: dict[tuple[Font, int], int] = {}
        self.reused: list[Any] = []
        self.bitmaps: dict[str, Bitmap] = {}
        self._numbers: dict[Group, int] = {}

    def items(self, items: Sequence[Item]) -> list[Any]:
        return [self._item(item) for item in items]

    def _item(self, item: Item) -> Any:
        if isinstance(item, Shape):
            return item
        if isinstance(item, Glyphs):
            return self._text(item)
        if isinstance(item, Picture):
            return self._picture(item)
        if not item.reused:
            return self._group(item)
        if item not in self._numbers:
            self.reused.append(self._group(item))
            self._numbers[item] = len(self.reused) - 1
        return {"reused": self._numbers[item]}

    def _group(self, group: Group) -> dict[str, Any]:
        items = self.items(group.items)
        return {"items": items, "matrix": group.matrix, "clip": group.clip, "tile": group.tile}

    def _text(self, run: Glyphs) -> dict[str, Any]:
        """Each glyph is three numbers: its outline's, and how far right and down it lies, in em."""
        known = self.glyphs
        numbers: list[float] = []
        right = 0.0
        for word in run.words:
            for glyph in word.glyphs:
                outline = known.setdefault((run.font, glyph.id), len(known))
                numbers += (outline, right + glyph.shift, -glyph.rise)
                right += glyph.advance
        return {"glyphs": numbers, "color": run.color, "size": run.size, "x": run.x, "y": run.y}

    def _picture(self, picture: Picture) -> dict[str, Any]:
        bitmap = picture.bitmap
        name = f"{hash((bitmap.width, bitmap.data, bitmap.alpha)) % 2**64:016x}"
        self.bitmaps[name] = bitmap
        return {
            "bitmap": name,
            "pixels": (bitmap.width, bitmap.height),
            "jpeg": bitmap.jpeg,
            "alpha": bitmap.alpha is not None,
            "box": picture.box,
        }
