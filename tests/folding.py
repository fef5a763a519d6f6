"""Folds a box from the lines on a finished page: solid black ones are cut, and dashed ones are folded."""

from itertools import combinations, pairwise
from math import dist
from typing import NamedTuple

import pdfplumber
from reading import MM

NEAR = 0.05  # mm


class Face(NamedTuple):
    corners: list[tuple[float, float, float]]  # after folding, in mm
    is_striped: bool

    def edges(self):
        return list(pairwise([*self.corners, self.corners[0]]))

    def extent(self):
        """The least and the most of each of x, y and z."""
        return [(min(axis), max(axis)) for axis in zip(*self.corners, strict=True)]

    def lies_on(self, other):
        pairs = zip(self.extent(), other.extent(), strict=True)
        return all(low > least - NEAR and high < most + NEAR for (low, high), (least, most) in pairs)


def _inside(point, polygon):
    x, y = point
    crossings = 0
    for (a, b), (c, d) in pairwise([*polygon, polygon[0]]):
        crossings += (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b)
    return crossings % 2 == 1


def _middle(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def _corner_at(point, polygon):
    return next((at for at, corner in enumerate(polygon) if dist(corner, point) < NEAR), None)


def _panels(outline, folds):
    """Each fold runs from corner to corner, and divides one panel in two."""
    panels = [outline]
    for start, end in folds:
        (whole,) = (one for one in panels if None not in (_corner_at(start, one), _corner_at(end, one)))
        first, last = sorted((_corner_at(start, whole), _corner_at(end, whole)))
        panels.remove(whole)
        panels += [whole[first : last + 1], whole[last:] + whole[: first + 1]]
    return panels


def _bent(place, hinge, towards):
    """Returns where a point of the page goes, on a panel that is bent square, away from the print."""
    (x, y), (u, v) = hinge
    across = ((v - y) / dist(*hinge), (x - u) / dist(*hinge))
    if (towards[0] - x) * across[0] + (towards[1] - y) * across[1] < 0:
        across = (-across[0], -across[1])

    def moved(a, b, behind):
        out = (a - x) * across[0] + (b - y) * across[1]
        back = out + behind
        return place(a - back * across[0], b - back * across[1], out)

    return moved


def _folded(outline, folds, stripes):
    panels = _panels(outline, folds)

    def hinges(panel):
        return [fold for fold in folds if all(_corner_at(end, panel) is not None for end in fold)]

    def fold(panel, place, came_by):
        is_striped = sum(_inside(_middle(stripe), panel) for stripe in stripes) >= 3
        yield Face([place(x, y, 0) for x, y in panel], is_striped)
        for hinge in hinges(panel):
            if hinge != came_by:
                (next_one,) = (other for other in panels if other is not panel and hinge in hinges(other))
                yield from fold(next_one, _bent(place, hinge, _middle(next_one)), hinge)

    floor = max(panels, key=lambda panel: len(hinges(panel)))
    return list(fold(floor, lambda *point: point, None))


def folded_nets(path, page):
    """Returns the faces of each net on the page, from the top of the page down. The first is its floor."""
    with pdfplumber.open(path) as pdf:
        strokes = [one for one in pdf.pages[page].lines + pdf.pages[page].curves if one["stroke"]]
    outlines, dashed, solid = [], [], []
    for stroke in strokes:
        points = [(x / MM, y / MM) for x, y in stroke["pts"]]
        is_dashed = bool(stroke["dash"] and stroke["dash"][0])
        if len(points) == 2:
            (dashed if is_dashed else solid).append(points)
        elif len(points) > 12 and not is_dashed and not stroke["fill"] and not any(stroke["stroking_color"]):
            is_straight = all(step[0] != "c" for step in stroke["path"])
            outlines += [points[:-1] if dist(points[0], points[-1]) < NEAR else points] * is_straight
    nets = []
    for outline in sorted(outlines, key=lambda outline: _middle(outline)[1]):
        folds = [line for line in dashed if all(_corner_at(end, outline) is not None for end in line)]
        nets.append(_folded(outline, folds, solid))
    return nets


def meeting_edges(faces):
    """Returns how many pairs of edges, of different faces, have both ends in common."""

    def same(one, other):
        return any(
            all(dist(*ends) < NEAR for ends in zip(one, way, strict=True)) for way in (other, other[::-1])
        )

    return sum(
        same(a, b) for one, other in combinations(faces, 2) for a in one.edges() for b in other.edges()
    )
