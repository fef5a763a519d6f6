"""The sheets that pieces are put on, and how much of each they may use."""

from math import ceil, floor

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Kind, Location, PnpError
from pnp.layout.geometry import around
from pnp.layout.grid import MIN_MARK, STRIP, Grid, largest_scale, plan_grid
from pnp.pages import MM, Box
from pnp.project.paper import MIN_ROOM, MIN_SIZE, Paper
from pnp.project.settings import MIN_MARGIN, Printer


class Reach(Struct, frozen=True):
    """The most that a cutting machine can print and then cut, and where that was set."""

    width: float
    height: float
    location: Location


class Stock(Struct, frozen=True):
    paper: Paper
    printer: Printer
    strip: float = STRIP  # the height of the header, and of the footer
    reach: Reach | None = None

    @property
    def area(self) -> Box:
        """Where there may be ink. A cutter's area lies the same way as the paper, in its middle."""
        area = Box(0, 0, self.paper.width, self.paper.height).inset(self.printer.margin)
        if self.reach is None:
            return area
        width, height = sorted((self.reach.width, self.reach.height), reverse=area.width > area.height)
        return around(*area.centre, min(width, area.width), min(height, area.height))

    def grid(self, width: float, height: float, bleed: float, count: int = 1) -> Grid | None:
        return plan_grid(self.area, width, height, bleed, count, self.strip)

    def too_large(
        self,
        what: str,
        width: float,
        height: float,
        bleed: float,
        location: Location,
        may_shrink: bool = True,
    ) -> PnpError:
        """Returns the error for a thing that does not fit, with the sizes that would."""
        marks = 2 * (bleed + MIN_MARK) if bleed else 0
        needed = width + marks, height + marks + 2 * self.strip
        if self.reach and replace(self, reach=None).grid(width, height, bleed):
            area = min(width, height) + marks, max(width, height) + marks + 2 * self.strip
            return self.reach.location.error(
                f"{what} does not fit in this area.",
                f"It needs {_in_mm(area, MIN_ROOM)}. Make it smaller, or leave its part out.",
                Kind.DOES_NOT_FIT,
            )
        margins = 2 * self.printer.margin
        least = max(MIN_SIZE, MIN_ROOM + margins / MM)
        fixes = [f"paper of at least {_in_mm((needed[0] + margins, needed[1] + margins), least)}"]
        scale = largest_scale(self.area, width, height, bleed, self.strip)
        if may_shrink and floor(scale * min(width, height) / MM) >= 10:
            fixes.append(f"a piece of at most {floor(scale * width / MM)}x{floor(scale * height / MM)}mm")
        for margin in range(floor(self.printer.margin / MM), floor(MIN_MARGIN), -1):
            sheet = Box(0, 0, self.paper.width, self.paper.height)
            if not self.reach and plan_grid(sheet.inset(margin * MM), width, height, bleed, 1, self.strip):
                fixes.append(f'printer.margin = "{margin}mm"')
                break
        return location.error(
            f"{what} does not fit {self.paper.name} paper with {self.printer.margin / MM:.4g}mm margins.",
            f"Use {', or '.join(fixes)}.",
            Kind.DOES_NOT_FIT,
        )


def _in_mm(sides: tuple[float, float], least: float) -> str:
    return "x".join(str(ceil(max(side / MM, least))) for side in sides) + "mm"
