"""What every part is drawn with: the settings, the theme, the words and the type."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Place
from pnp.games.board import PLAYERS, Player
from pnp.games.records import Record
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import Value, Words, isolated
from pnp.pages import Color, Tag
from pnp.parts.palette import Palette
from pnp.project.settings import Settings, Side
from pnp.project.theme import Paint, TextStyle, Theme
from pnp.rulebook.books import BOOKS
from pnp.rulebook.things import PlayingCard
from pnp.rulebook.voice import Voice
from pnp.text.paragraph import Paragraph
from pnp.text.typesetter import Style, typesetter

T = TypeVar("T")


class Scene(Struct, frozen=True):
    """What the elements being drawn are about."""

    facts: dict[str, Value]
    cases: dict[str, object]
    rtl: bool
    game: str | None = None
    player: Player | None = None
    card: PlayingCard | None = None
    copy: int = 0  # which of a player's tiles
    bleed: float = 0
    ground: Color | None = None  # what text lies on, where that is not paper or tint
    tag: Tag | None = None  # what text belongs to in the reading order
    spoken: bool = True  # whether text is in the reading order at all

    @property
    def title(self) -> str:
        title = self.facts["title"]
        return plain(title) if isinstance(title, tuple) else str(title)

    def knowing(self, cases: Mapping[str, object] | None = None, /, **facts: Value) -> "Scene":
        return replace(self, facts=self.facts | facts, cases={**self.cases, **(cases or {})})


class Press:
    def __init__(self, settings: Settings, theme: Theme, lang: str, records: dict[str, Record]) -> None:
        self.settings, self.theme, self.records = settings, theme, records
        self.words = Words(lang, settings.folder)
        self.voice = Voice(self.words, {player: self.side(player).name for player in PLAYERS})
        self.type = typesetter(lang, theme.fonts, settings.fonts.files)
        self.palette = Palette(theme, settings.tiles)
        self.em, self.rtl = theme.text.size, self.type.rtl
        self.warnings: dict[str, None] = {}
        self._made: dict[Hashable, Any] = {}

    def side(self, player: Player) -> Side:
        return self.settings.tiles.x if player == "X" else self.settings.tiles.o

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def scene(self, game: str | None) -> Scene:
        facts: dict[str, Value] = {player.lower(): self.voice.name(player) for player in PLAYERS}
        for player in PLAYERS:
            name = self.side(player).name
            facts[f"{player.lower()}_name"] = isolated(name) if name else ""
        if game:
            facts |= {"game": self.words.say(f"{game}.name"), "tagline": self.words.say(f"{game}.tagline")}
            facts |= BOOKS[game].facts
        rules = self.settings.rules
        cases = {name: getattr(rules, name) for name in rules.__struct_fields__}
        return Scene(facts, cases | {"game": game, "shape": "square"}, self.rtl, game)

    def paint(self, paint: Paint, scene: Scene) -> Paint:
        """Settles the colours that depend on whose piece this is."""
        if paint == "player":
            return scene.player.lower() if scene.player else "accent"
        return suit_paint(scene.card.suit if scene.card else "spades") if paint == "suit" else paint

    def text_style(self, name: str, place: Place | None = None) -> TextStyle:
        if name not in self.theme.styles:
            raise (place or Place("theme")).child("style").unknown("style", name, self.theme.styles)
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
            if run.bold or run.italic or run.player:
                weight = max(style.weight, self.theme.text.bold) if run.bold else style.weight
                color = self.palette.readable(run.player.lower()) if run.player and not on else style.color
                own = replace(style, weight=weight, italic=run.italic, color=color)
            spans.append((run.text, own))
        return self.type.paragraph(tuple(spans))


def suit_paint(suit: str) -> Paint:
    return "red-suit" if suit in ("hearts", "diamonds") else "black-suit"
