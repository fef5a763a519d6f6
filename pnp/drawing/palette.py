"""The theme's colours by name, and the colours in which text can be read."""

from collections.abc import Mapping

from pnp.engine.board import Player
from pnp.pages import WHITE, Color, Shape, VectorPath
from pnp.sources.colors import CONTRAST, contrast, deepened, luminance, with_contrast
from pnp.sources.theme import Paint, Theme

MAX_OUTLINE = 0.7  # points, in a theme that saves ink
PALE = 1.3  # contrast with white: a paler colour is hardly seen on the paper
# Text with next to no contrast was meant for the opposite ground. A grey that only just reads looks weak.
LOST, STRONG = 2.5, 11


def is_pale(color: Color) -> bool:
    return contrast(color, WHITE) < PALE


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
        tint = self.fill("tint") or WHITE
        self.has_pale_tint = is_pale(tint)
        # Text that reads on a pale tint reads on the paper too.
        self._usual_ground = tint if self.has_pale_tint else WHITE

    def color(self, paint: Paint) -> Color | None:
        if paint in ("x", "o"):
            return self._players["X" if paint == "x" else "O"] or self._named[paint]
        return self._named.get(paint) if isinstance(paint, str) else paint

    def has_players_colors(self) -> bool:
        return any(self._players.values())

    def fill(self, paint: Paint) -> Color | None:
        """An outline theme fills nothing but white."""
        color = self.color(paint)
        return WHITE if self.outline and color else color

    def readable(self, paint: Paint, on: Color | None = None) -> Color:
        """Returns the nearest colour that can be read on `on`, or by default on the paper and a pale tint.

        Text that turns out to lie on a darker tint is put right by compose/legibility.py.
        """
        color = self.color(paint) or self._named["ink"]
        ground = on or self._usual_ground
        if (color, ground) not in self._readable:
            self._readable[color, ground] = self._nearest_readable(color, ground)
        return self._readable[color, ground]

    def _nearest_readable(self, color: Color, ground: Color) -> Color:
        ink, white_reads = self._named["ink"], contrast(WHITE, ground) >= CONTRAST
        if color == WHITE and not white_reads:
            color = ink
        is_lost = color in (ink, self._named["accent"]) and contrast(color, ground) < LOST
        if is_lost and color != ink and not white_reads:
            return deepened(color, ground)
        least = STRONG if is_lost else CONTRAST
        stays_light = white_reads and luminance(color) > luminance(ground)
        return with_contrast(color, ground, least, WHITE if stays_light else None)

    def solid(self, path: VectorPath, paint: Paint, line: float) -> Shape:
        """Returns a filled figure, or its outline in a theme that saves ink."""
        color = self.color(paint)
        if not self.outline:
            return Shape(path, color)
        return Shape(path, WHITE, self._named["ink"] if color and is_pale(color) else color, line, round=True)
