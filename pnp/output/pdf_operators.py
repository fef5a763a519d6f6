"""The operators that ReportLab writes for a shape, a colour or a move. Each is asked for once, and kept.

Numbers are rounded first. That keeps the file small, and the same with ReportLab's accelerator.
"""

from functools import cache, lru_cache
from typing import Any

from pnp.output.pdf_private import FILL_EVEN_ODD, FILL_NON_ZERO, PDFPathObject, Recorder
from pnp.pages import Color, Matrix, VectorPath

_ROUND = 1  # a line's cap or join
_SHORTEST_DASH = 0.1

_recorder = cache(Recorder)


@lru_cache(maxsize=256)
def fill_color(color: Color) -> str:
    canvas = _recorder()
    canvas.setFillColor(_rounded(color))
    return canvas.take()


@lru_cache(maxsize=256)
def pen(color: Color, width: float, dash: float, is_round: bool) -> str:
    canvas = _recorder()
    canvas.setStrokeColor(_rounded(color))
    canvas.setLineWidth(round(width, 2))
    if dash:
        canvas.setDash([round(max(dash, _SHORTEST_DASH), 2)])
    if is_round:
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
    return canvas.take()


@lru_cache(maxsize=4096)
def transform(matrix: Matrix) -> str:
    canvas = _recorder()
    a, b, c, d, x, y = matrix
    canvas.transform(round(a, 5), round(b, 5), round(c, 5), round(d, 5), round(x, 2), round(y, 2))
    return canvas.take()


@lru_cache(maxsize=256)
def clip(steps: VectorPath) -> str:
    canvas = _recorder()
    canvas.clipPath(_path(steps), stroke=0, fillMode=FILL_NON_ZERO)
    return canvas.take()


@lru_cache(maxsize=2048)
def painted_path(steps: VectorPath, fill: bool, stroke: bool, even_odd: bool) -> str:
    canvas = _recorder()
    rule = FILL_EVEN_ODD if even_odd else FILL_NON_ZERO
    canvas.drawPath(_path(steps), stroke=stroke, fill=fill, fillMode=rule)
    return canvas.take()


def _rounded(color: Color) -> list[float]:
    return [round(channel, 3) for channel in color]


def _path(steps: VectorPath) -> Any:
    path = PDFPathObject()
    draw = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
    for step in steps:
        draw[step[0]](*map(_to_hundredths, step[1:]))
    return path


@lru_cache(maxsize=4096)
def _to_hundredths(value: float) -> float:
    return round(value * 100) / 100
