"""The boxes that things take up, for links and hidden text to lie over."""

from collections.abc import Sequence

from pnp.pages import Box, Glyphs, Group, Item, Picture, Shape, VectorPath, around_all, around_points, placed

# How far a line of text reaches above and below its baseline, in em.
ASCENT, DESCENT = 0.88, 0.22


def of_text(run: Glyphs) -> Box:
    width = sum(word.width for word in run.words) * run.size
    return Box(run.x, run.y - ASCENT * run.size, width, (ASCENT + DESCENT) * run.size)


def of_items(items: Sequence[Item]) -> Box | None:
    return around_all(filter(None, map(_of_item, items)))


def seen_from_outside(box: Box | None, group: Group) -> Box | None:
    """What the group's clip leaves of a box within it, and where its matrix puts that."""
    if box and (clip := _of_path(group.clip)):
        left = box.overlap(clip)
        box = left if left and left.width and left.height else None
    return placed(box, group) if box else None


def _of_item(item: Item) -> Box | None:
    if isinstance(item, Shape):
        return _of_path(item.path)
    if isinstance(item, Picture):
        return item.box
    if isinstance(item, Glyphs):
        return of_text(item)
    return seen_from_outside(of_items(item.items), item)


def _of_path(path: VectorPath) -> Box | None:
    return around_points(
        point for _, *numbers in path for point in zip(numbers[::2], numbers[1::2], strict=True)
    )
