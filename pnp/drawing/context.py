"""What everything is drawn with: the theme, the words and the type."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec.structs import replace

from pnp.drawing.card_art import CardArt
from pnp.drawing.palette import Palette
from pnp.engine.board import Player
from pnp.errors import Location
from pnp.i18n.markup import Rich, Run
from pnp.pages import Color, Group
from pnp.rulebook.narrator import Narrator
from pnp.sources.theme import Paint, TextStyle, Theme
from pnp.text.paragraph import Paragraph
from pnp.text.typesetter import Style, Typesetter

T = TypeVar("T")


def made_once(store: dict[Hashable, Any], key: Hashable, make: Callable[[], T]) -> T:
    if key not in store:
        store[key] = make()
    made: T = store[key]
    return made


class DrawingContext:
    def __init__(
        self,
        theme: Theme,
        palette: Palette,
        narrator: Narrator,
        typesetter: Typesetter,
        tile_size: float,
        tile_face: Callable[[Player, int], Group],
    ) -> None:
        """`tile_face` gives one of a player's tiles as it is printed, `tile_size` wide."""
        self.theme, self.palette, self.typesetter = theme, palette, typesetter
        self.narrator, self.words = narrator, narrator.words
        self.tile_size, self.tile_face = tile_size, tile_face
        self.em, self.rtl = theme.text.size, typesetter.rtl
        self._made: dict[Hashable, Any] = {}

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        return made_once(self._made, key, make)

    def note_small_text(self, words: str, size: float, location: Location) -> None:
        """Is told of text that had to shrink below the theme's smallest size."""

    def card_art(self) -> CardArt:
        return CardArt()

    def text_style(self, name: str, location: Location | None = None) -> TextStyle:
        if name not in self.theme.styles:
            raise (location or Location("theme")).child("style").unknown("style", name, self.theme.styles)
        return self.theme.styles[name]

    def style(self, name: str, color: Paint | None = None, on: Color | None = None, **changes: Any) -> Style:
        given, body = self.text_style(name), self.theme.text
        style = Style(
            given.font or "body",
            max(1, given.size.of(self.em, self.em)) if given.size else self.em,
            given.weight or body.weight,
            self.palette.readable(color or given.color or "ink", on),
            given.leading or body.leading,
        )
        return replace(style, **changes) if changes else style

    def paragraph(self, text: Rich | str, style: Style, on: Color | None = None) -> Paragraph:
        spans = []
        for run in (Run(text),) if isinstance(text, str) else text or (Run(""),):
            own = style
            if run.bold or run.italic or run.color or run.link or run.lang:
                weight = max(style.weight, self.theme.text.bold) if run.bold else style.weight
                color = self.palette.readable(run.color) if run.color and not on else style.color
                own = replace(
                    style, weight=weight, italic=run.italic, color=color, link=run.link, lang=run.lang
                )
            spans.append((run.text, own))
        return self.typesetter.paragraph(tuple(spans))
