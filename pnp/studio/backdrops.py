"""Where the cover's or a board's picture lies, for choosing its crop by eye."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pnp.art.crop import shares_of
from pnp.art.pictures import load_picture
from pnp.compose.pictures import is_svg_file, stage_of
from pnp.pages import Box, Group, Item, Page, Picture
from pnp.project.look import Backdrop
from pnp.text.ink import path_bounds

SVG_WIDTH = 100  # points: only its shape is wanted, and a small one is soon drawn


def backdrop_crop(part: str, backdrop: Backdrop, page: Page) -> dict[str, Any] | None:
    """As a tile's crop, in shares of the window's width and height. None if the page shows no picture."""
    found = max(_windows(page.items), key=lambda box: box.width * box.height, default=None)
    if not (found and isinstance(backdrop.art, Path)):
        return None
    scale = SVG_WIDTH / found.width if is_svg_file(backdrop.art) else 1
    window = Box(0, 0, round(found.width * scale, 6), round(found.height * scale, 6))
    room = stage_of(window) if part == "cover" and backdrop.fit == "contain" else window
    whole = load_picture(backdrop.art, room, backdrop.framed()).whole
    crop = {
        "whole": list(shares_of(whole, window)),
        "window": [0, 0, 1, 1],
        "automatic": backdrop.focus is None and backdrop.zoom == 1,
    }
    return {"aspect": window.width / window.height, "crop": crop}


def _windows(items: tuple[Item, ...]) -> Iterator[Box]:
    """The outlines that pictures are clipped to. A backdrop's is the largest on its page."""
    for item in items:
        if not isinstance(item, Group):
            continue
        if item.clip and item.items and isinstance(item.items[0], Picture):
            if box := path_bounds(item.clip):
                yield box
        else:
            yield from _windows(item.items)
