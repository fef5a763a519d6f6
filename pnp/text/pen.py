"""Collects the outline that HarfBuzz or fontTools draws, whose names the methods have."""

from typing import Any

Point = tuple[float, float]


class Pen:
    def __init__(self, across: float = 1, down: float = 1) -> None:
        """`across` and `down` are how many of the drawing's units make one of the path's."""
        self.steps: list[Any] = []
        self._across = across
        self._down = down
        self._at = (0.0, 0.0)

    def _step(self, letter: str, *points: Point) -> None:
        self.steps.append((letter, *(v for x, y in points for v in (x / self._across, y / self._down))))
        self._at = points[-1]

    def moveTo(self, point: Point) -> None:
        self._step("M", point)

    def lineTo(self, point: Point) -> None:
        self._step("L", point)

    def curveTo(self, *points: Point) -> None:
        self._step("C", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._at, end))
        self._step("C", first, second, end)

    def closePath(self) -> None:
        self.steps.append(("Z",))

    def endPath(self) -> None:
        """An open path needs no step to end it."""
