"""What templates are interpreted with: the plan, and what the elements in hand are about."""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from pnp.art.crop import Framing
from pnp.compose.limits import Budget
from pnp.drawing.context import DrawingContext, made_once
from pnp.drawing.palette import Palette
from pnp.engine.board import PLAYERS, Player
from pnp.engine.house_rules import HouseRules
from pnp.errors import Location, PnpError, Problem
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import Value, Words, isolated
from pnp.pages import Box, Color, Group, Picture, Tag
from pnp.project.pairs import Pair
from pnp.project.plan import Plan
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import PlayingCard, suit_paint
from pnp.sources.elements import Element
from pnp.sources.parts import Part
from pnp.sources.theme import Paint
from pnp.text.typesetter import typesetter

P = ParamSpec("P")
T = TypeVar("T")


class Scene(Struct, frozen=True):
    """What the elements being drawn are about."""

    facts: dict[str, Value]
    cases: dict[str, object]
    rtl: bool
    rules: HouseRules
    game: str | None = None
    player: Player | None = None
    card: PlayingCard | None = None
    copy: int = 0  # which of a player's tiles
    bleed: float = 0
    cut: Box | None = None  # the piece's edge, unless the elements in hand are turned
    ground: Color | None = None  # what text lies on, where that is not paper or tint
    tag: Tag | None = None  # what text belongs to in the reading order
    spoken: bool = True  # whether text is in the reading order at all
    carries: frozenset[type[Element]] = frozenset()  # the kinds, printed once in a kit, that this part has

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
        self.warnings: dict[Problem, None] = dict.fromkeys(plan.warnings)
        self.budget = Budget(pairs=len(plan.pairs))
        self.pair: Pair | None = None
        self._draw_tile_face = tile_face
        self._shared: dict[Hashable, Any] = {}

    def for_pair(self, pair: Pair) -> "Context":
        """The same kit, with this pair's names, colours and tiles."""
        own, tiles = copy(self), pair.tiles
        own.pair, own.settings = pair, replace(self.settings, tiles=tiles)
        own.plan = self.plan._replace(settings=own.settings, art=pair.art)
        own.palette = Palette(self.theme, tiles.x.color, tiles.o.color)
        own.narrator = Narrator(self.words, {player: tiles.side(player).name for player in PLAYERS})
        own.tile_face, own._made = partial(self._draw_tile_face, own), {}
        return own

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `cached`, for what is the same for every pair."""
        return made_once(self._shared, key, make)

    def own_card_back(self, box: Box) -> Picture | None:
        from pnp.compose.pictures import fitted_picture

        file = self.settings.cards.back
        return fitted_picture(self, file, box, Framing()).picture if file else None

    def recall(self, scenes: list[tuple[Part, Scene]]) -> list[tuple[Part, Scene]]:
        """In this, `lay_out` and `keep`, a rebuild saves work. See reuse.py."""
        return scenes

    def lay_out(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        return function(self, *arguments)

    def keep(self) -> None:
        pass

    def narrator_of(self, game: str | None) -> Narrator:
        return self.narrator.with_suits(self.plan.books[game].suits) if game else self.narrator

    def game_names(self) -> str:
        return self.words.listed(
            [self.words.text(f"{game}.name") for game in dict.fromkeys(self.settings.games)]
        )

    def scene(self, game: str | None) -> Scene:
        settings, author = self.settings, self.settings.author
        facts: dict[str, Value] = {
            "games": self.game_names(),
            "author": isolated(author.text) if author else "",
        }
        for player, seat in zip(PLAYERS, ("first_player", "second_player"), strict=True):
            name = settings.tiles.side(player).name
            facts[player.lower()] = self.narrator.name(player)
            facts[seat] = self.narrator_of(game).name(player)
            facts[f"{player.lower()}_name"] = isolated(name) if name else ""
        if game:
            facts |= {"game": self.words.say(f"{game}.name"), "tagline": self.words.say(f"{game}.tagline")}
            facts |= self.plan.books[game].facts
        cases: dict[str, object] = asdict(settings.rules)
        cases |= {"game": game, "shape": "square", "author": author is not None}
        return Scene(facts, cases, self.rtl, settings.rules, game)

    def title_of(self, part: Part, scene: Scene) -> Rich:
        title = part.template.title
        return self.words.render(title.text, scene.facts, title.location) if title else (Run(part.name),)

    def needs_a_game(self, location: Location, cause: str) -> PnpError:
        games = ", ".join(f'"{game}"' for game in self.plan.books)
        return location.error(cause, f"Add games = [{games}] to the part.")

    def paint(self, paint: Paint, scene: Scene) -> Paint:
        """Settles the colours that depend on whose piece this is."""
        if paint == "player":
            return scene.player.lower() if scene.player else "accent"
        return suit_paint(scene.card.suit if scene.card else "spades") if paint == "suit" else paint


def reusable(function: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Context, P], T]:
    """For a function that is given a part's scene. A rebuild may get the same result, so never alter it."""

    @wraps(function)
    def lay_out(context: Context, *arguments: Any) -> T:
        return context.lay_out(function, arguments)

    return cast(Callable[Concatenate[Context, P], T], lay_out)
