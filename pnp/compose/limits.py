"""Totals that keep a small file from standing for endless work. All are far above real use."""

from pnp.errors import Location

MAX_PAGES = 40_000
MAX_DRAWN = 200_000  # elements, marks, table cells and lines of text; a repeat counts once
LINE_OF_TEXT = 25  # characters


class Budget:
    def __init__(self) -> None:
        self._pages = self._drawn = 0

    def add_pages(self, count: int, location: Location) -> None:
        self._pages += count
        if self._pages > MAX_PAGES:
            raise location.error(
                f"this brings the kit to {self._pages:,} pages, over the limit of {MAX_PAGES:,}.",
                "Lower the count or the copies.",
            )

    def add_drawn(self, count: int, location: Location) -> None:
        self._drawn += count
        if self._drawn > MAX_DRAWN:
            raise location.error(
                f"this brings the kit to over {MAX_DRAWN:,} things to draw.",
                "Use fewer elements, less text or fewer copies.",
            )

    def add_text(self, characters: int, location: Location) -> None:
        self.add_drawn(characters // LINE_OF_TEXT, location)
