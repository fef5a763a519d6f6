"""Totals that keep a small file from standing for endless work. All are far above real use."""

from collections.abc import Iterable

from pnp.errors import Kind, Location
from pnp.pages import Glyphs, Group, Item, Page, Shape

MAX_PAGES = 40_000
MAX_DRAWN = 200_000  # elements, marks, table cells and lines of text
DRAWN_FOR_A_PAIR = 500  # on top of that, with a class list
LINE_OF_TEXT = 25  # characters
REPEATS = 10  # of what is already drawn, that count as one thing
# A PNG or an SVG is drawn whole each time, however much of it is a repeat.
MAX_PICTURES = 2000
MAX_STROKES = 20_000_000  # the straight and curved stretches of every outline
STROKES_IN_A_GLYPH = 20
FULL_KITS = 3  # a build of more kits than this shares so many kits' limits among them


class Budget:
    """What one kit has used. `kits` is how many its build makes."""

    def __init__(self, kits: int = 1, pairs: int = 0) -> None:
        self._most_drawn = MAX_DRAWN + pairs * DRAWN_FOR_A_PAIR
        self._kits = kits
        self.restart()

    def restart(self) -> None:
        self._pages = 0
        self.drawn: float = 0

    def _check(self, total: float, most: int, what: str, location: Location, fix: str) -> None:
        each = ""
        if self._kits > FULL_KITS:
            most, each = most * FULL_KITS // self._kits, f" for each of {self._kits:,} kits"
            fix += " Or build fewer languages, papers and themes at once."
        if total > most:
            raise location.error(
                f"this brings the kit to {round(total):,} {what}, over the limit of {most:,}{each}.",
                fix,
                Kind.OVER_LIMIT,
            )

    def add_pages(self, count: int, location: Location) -> None:
        self._pages += count
        self._check(self._pages, MAX_PAGES, "pages", location, "Lower the count or the copies.")

    def foresee(self, count: float, location: Location) -> None:
        """Refuses now what would be refused once it was drawn."""
        fix = "Use fewer elements, less text or fewer copies."
        self._check(self.drawn + count, self._most_drawn, "things to draw", location, fix)

    def add_drawn(self, count: float, location: Location) -> None:
        self.foresee(count, location)
        self.drawn += count

    def add_text(self, characters: int, location: Location) -> None:
        self.add_drawn(characters // LINE_OF_TEXT, location)

    def add_repeats(self, count: int, location: Location) -> None:
        self.add_drawn(count / REPEATS, location)

    def check_pictures(self, pages: list[Page], location: Location) -> None:
        """For pages that are each to become a PNG or an SVG."""
        fix = "Build a PDF, or fewer parts or copies."
        self._check(len(pages), MAX_PICTURES, "pictures", location, fix)
        strokes = _strokes((item for page in pages for item in page.items), {})
        self._check(strokes, MAX_STROKES, "lines and curves", location, fix)


def _strokes(items: Iterable[Item], known: dict[Group, int]) -> int:
    total = 0
    for item in items:
        if isinstance(item, Group):
            if item not in known:
                known[item] = 1 + _strokes(item.items, known)
            total += known[item]
        elif isinstance(item, Glyphs):
            total += STROKES_IN_A_GLYPH * sum(len(word.glyphs) for word in item.words)
        else:
            total += len(item.path) if isinstance(item, Shape) else 1
    return total
