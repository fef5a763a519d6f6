"""What templates are interpreted with: the plan, and what the elements in hand are about."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pnp.drawing.context import DrawingContext
from pnp.drawing.palette import Palette, suit_paint
from pnp.engine.board import PLAYERS, Player
from pnp.errors import Location, PnpError, Problem
from pnp.i18n.markup import plain
from pnp.i18n.words import Value, Words, isolated
from pnp.pages import Color, Group, Tag
from pnp.project.plan import Plan
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import PlayingCard
from pnp.sources.theme import Paint
from pnp.text.typesetter import typesetter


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


class Context(DrawingContext):
    def __init__(self, plan: Plan, lang: str, tile_face: Callable[["Context", Player, int], Group]) -> None:
        settings, theme, tiles = plan.settings, plan.theme, plan.settings.tiles
        super().__init__(
            theme,
            Palette(theme, tiles.x.color, tiles.o.color),
            Narrator(Words(lang, settings.folder), {player: tiles.side(player).name for player in PLAYERS}),
            typesetter(lang, theme.fonts, settings.fonts.files),
            tiles.size,
            partial(tile_face, self),
        )
        self.plan, self.settings = plan, settings
        self.warnings: dict[Problem, None] = {}

    def scene(self, game: str | None) -> Scene:
        facts: dict[str, Value] = {player.lower(): self.narrator.name(player) for player in PLAYERS}
        for player in PLAYERS:
            name = self.settings.tiles.side(player).name
            facts[f"{player.lower()}_name"] = isolated(name) if name else ""
        if game:
            facts |= {"game": self.words.say(f"{game}.name"), "tagline": self.words.say(f"{game}.tagline")}
            facts |= self.plan.books[game].facts
        rules = self.settings.rules
        cases = {name: getattr(rules, name) for name in rules.__struct_fields__}
        return Scene(facts, cases | {"game": game, "shape": "square"}, self.rtl, game)

    def needs_a_game(self, location: Location, cause: str) -> PnpError:
        games = ", ".join(f'"{game}"' for game in self.plan.books)
        return location.error(cause, f"Add games = [{games}] to the part.")

    def paint(self, paint: Paint, scene: Scene) -> Paint:
        """Settles the colours that depend on whose piece this is."""
        if paint == "player":
            return scene.player.lower() if scene.player else "accent"
        return suit_paint(scene.card.suit if scene.card else "spades") if paint == "suit" else paint
