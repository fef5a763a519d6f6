"""Where the ink of a laid-out page lies."""

from itertools import product
from math import hypot

from pnp.kit import make_kit, make_plan
from pnp.pages import IDENTITY, Glyphs, Group, Shape
from pnp.project.settings import load_settings


def laid_out(lang="en", **options):
    return make_kit(make_plan(load_settings(None, options)), lang)


def _times(inner, outer):
    (a, b, c, d, e, f), (g, h, i, j, k, m) = inner, outer
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def _hull(points, matrix):
    a, b, c, d, e, f = matrix
    xs, ys = zip(*((a * x + c * y + e, b * x + d * y + f) for x, y in points), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _words(run, matrix):
    x = run.x
    for word in run.words:
        glyphs = []
        for glyph in word.glyphs:
            assert glyph.id, f"no glyph for {word.text}"
            ends = [step[-2:] for step in run.font.outline(glyph.id) if len(step) > 1]
            points = [
                (x + (glyph.shift + a) * run.size, run.y + (b - glyph.rise) * run.size) for a, b in ends
            ]
            glyphs += [_hull(points, matrix)] if points else []
            x += glyph.advance * run.size
        if glyphs:
            corners = [corner for box in glyphs for corner in (box[:2], box[2:])]
            yield word.text, (round(run.y, 2), matrix), _hull(corners, IDENTITY), glyphs


def _shapes(group, matrix):
    for item in group.items:
        if isinstance(item, Group) and not item.clip:
            yield from _shapes(item, _times(item.matrix, matrix))
        elif isinstance(item, Shape) and item.path:
            left, top, right, bottom = _hull([step[-2:] for step in item.path if len(step) > 1], matrix)
            yield from ((left, top), (right, bottom))


def inked(items, matrix=IDENTITY, diagrams=True):
    """Each word, and each diagram as a whole, as (what, its line, its box, its parts' boxes)."""
    for item in items:
        if isinstance(item, Glyphs):
            yield from _words(item, matrix)
        elif isinstance(item, Group):
            inner = _times(item.matrix, matrix)
            if not (diagrams and item.tag and item.tag.role == "Figure"):
                yield from inked(item.items, inner, diagrams)
                continue
            for part in item.items:
                if corners := list(_shapes(Group((part,)), inner)):
                    yield item.tag.alt, id(item), _hull(corners, IDENTITY), [_hull(corners, IDENTITY)]


def _overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.3 and min(a[3], b[3]) - max(a[1], b[1]) > 0.3


def collisions(things):
    above = []
    for other, its_line, b, its_parts in sorted(things, key=lambda thing: thing[2][1]):
        above = [thing for thing in above if thing[2][3] > b[1]]
        for one, line, a, parts in above:
            if _overlap(a, b) and line != its_line and any(_overlap(*p) for p in product(parts, its_parts)):
                yield one, other
        above.append((other, its_line, b, its_parts))


def type_sizes(items, matrix=IDENTITY):
    """Each run of text, as (its size on the page, its words)."""
    for item in items:
        if isinstance(item, Glyphs):
            yield round(item.size * hypot(*matrix[:2]), 1), "".join(word.text for word in item.words)
        elif isinstance(item, Group):
            yield from type_sizes(item.items, _times(item.matrix, matrix))
