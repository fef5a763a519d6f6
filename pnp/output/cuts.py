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
    lines: list[VectorPath] = []
    for run in runs:
        upright, at, start, _, cut = run[0]
        if cut in touching:
            ends = [(at, along) if upright else (along, at) for along in (start, max(e.end for e in run))]
            lines.append((("M", *ends[0]), ("L", *ends[1])))
    return [cut for number, cut in enumerate(cuts) if number not in touching] + lines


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
