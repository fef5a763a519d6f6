"""The theme's colours by name, and their contrast."""

from collections.abc import Mapping

from pnp.engine.board import Player
from pnp.pages import BLACK, WHITE, Color, Shape, VectorPath
from pnp.sources.theme import Paint, Theme

CONTRAST = 4.5
MAX_OUTLINE = 0.7  # points, in a theme that saves ink


def _luminance(color: Color) -> float:
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one: Color, other: Color) -> float:
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (a + (b - a) * share for a, b in zip(color, other, strict=True))
    return red, green, blue


class Palette:
    def __init__(self, theme: Theme, players: Mapping[Player, Color | None]) -> None:
        """`players` has the colours that they chose. It is read only when one is asked for."""
        self._players = players
        self.outline = theme.look.outline
        self._named: dict[str, Color] = {
            name.replace("_", "-"): getattr(theme.colors, name) for name in theme.colors.__struct_fields__
        }
        self._named["paper"] = WHITE
        self._readable: dict[tuple[Color, Color], Color] = {}

    def color(self, paint: Paint) -> Color | None:
        if paint in ("x", "o"):
            return self._players["X" if paint == "x" else "O"] or self._named[paint]
        return self._named.get(paint) if isinstance(paint, str) else paint

    def fill(self, paint: Paint) -> Color | None:
        """An outline theme fills nothing but white."""
        color = self.color(paint)
        return WHITE if self.outline and color else color

    def readable(self, paint: Paint, on: Color | None = None) -> Color:
        """The nearest colour that can be read on `on`; by default, on both the paper and the tint."""
        color, ground = self.color(paint) or self._named["ink"], on or self.fill("tint") or WHITE
        if (color, ground) not in self._readable:
            found = color
            if color == WHITE and contrast(WHITE, ground) < CONTRAST:
                found = self._named["ink"]
            extreme = max((WHITE, BLACK), key=lambda end: contrast(end, ground))
            steps = (mixed(found, extreme, step / 20) for step in range(21))
            self._readable[color, ground] = next(
                (c for c in steps if contrast(c, ground) >= CONTRAST), extreme
            )
        return self._readable[color, ground]

    def solid(self, path: VectorPath, paint: Paint, line: float) -> Shape:
        """A filled figure, or its outline in a theme that saves ink."""
        if not self.outline:
            return Shape(path, self.color(paint))
        color = self.color(paint)
        return Shape(path, WHITE, self._named["ink"] if color == WHITE else color, line, round=True)
