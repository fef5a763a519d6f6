"""The pieces' outlines as a blade follows them: an edge that neighbours share is cut once."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pnp.pages import VectorPath

SAME = 0.01  # points


class Edge(NamedTuple):
    upright: bool
    at: float
    start: float
    end: float
    cut: int  # whose it is


def single_cuts(cuts: Sequence[VectorPath]) -> list[VectorPath]:
    """A piece that stands alone keeps its closed outline. Rectangles that touch share long straight cuts."""
    runs = list(_runs([edge for number, cut in enumerate(cuts) for edge in _edges(cut, number)]))
    touching = {edge.cut for run in runs if len(run) > 1 for edge in run}
    outlines = [cut for number, cut in enumerate(cuts) if number not in touching]
    return outlines + [_one_cut(run) for run in runs if run[0].cut in touching]


def _one_cut(run: list[Edge]) -> VectorPath:
    first = run[0]
    end = max(edge.end for edge in run)
    if first.upright:
        return ("M", first.at, first.start), ("L", first.at, end)
    return ("M", first.start, first.at), ("L", end, first.at)


def _edges(cut: VectorPath, number: int) -> list[Edge]:
    """A rectangle's sides. No other outline can share one."""
    if [step[0] for step in cut] != list("MLLLZ"):
        return []
    xs, ys = zip(*(step[1:] for step in cut[:4]), strict=True)
    if not all(min(abs(x - u), abs(y - v)) < SAME for (x, y), (u, v) in pairwise(zip(xs, ys, strict=True))):
        return []
    return [
        Edge(upright, at, min(along), max(along), number)
        for upright, across, along in ((True, xs, ys), (False, ys, xs))
        for at in (min(across), max(across))
    ]


def _runs(edges: list[Edge]) -> Iterator[list[Edge]]:
    """The edges that lie on one line, and overlap or meet."""
    edges = sorted(edges)
    for at in range(1, len(edges)):
        if abs(edges[at].at - edges[at - 1].at) < SAME:
            edges[at] = edges[at]._replace(at=edges[at - 1].at)
    for _, line in groupby(sorted(edges), lambda edge: (edge.upright, edge.at)):
        run, reached = list[Edge](), 0.0
        for edge in line:
            if run and edge.start > reached + SAME:
                yield run
                run = []
            reached = max(reached, edge.end) if run else edge.end
            run.append(edge)
        yield run
