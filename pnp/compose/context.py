"""What templates are interpreted with: the plan, and what the elements in hand are about."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.kept import Kept
from pnp.compose.limits import Budget
from pnp.compose.players import NOBODY, Players, players_of
from pnp.drawing.context import DrawingContext, made_once
from pnp.drawing.palette import Palette
from pnp.engine.board import PLAYERS, Player
from pnp.engine.house_rules import STANDARD, HouseRules
from pnp.errors import Location, PnpError, Problem
from pnp.i18n.bilingual import words_for
from pnp.i18n.filling import Value
from pnp.i18n.languages import tags_of
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import isolated
from pnp.pages import Box, Color, Group, Tag
from pnp.project.house_rules import game_cases, rule_cases
from pnp.project.look import second_shade
from pnp.project.pairs import Pair
from pnp.project.plan import Plan
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import PlayingCard, suit_paint
from pnp.sources.elements import Element
from pnp.sources.parts import Part
from pnp.sources.theme import Paint
from pnp.text.other_languages import OtherLanguages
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


class Context(DrawingContext, ABC):
    """Everything that parts are drawn with. `for_pair` and `for_part` give copies that know less."""

    def __init__(self, plan: Plan, lang: str, kits: int = 1, kit_lang: str = "") -> None:
        """`lang` may be two, as in en+uk. `kits` is how many the build makes: they share its limits."""
        self.lang = lang
        self.kit_lang = kit_lang or lang
        settings, theme = plan.settings, plan.theme
        self._players = players_of(settings.tiles, plan.art)
        others = OtherLanguages(tuple(tags_of(self.kit_lang)), plan.names_with_languages)
        super().__init__(
            theme,
            Palette(theme, self._players.colors),
            self._players.narrator(words_for(lang, settings.folder)),
            typesetter(tags_of(lang)[0], theme.fonts, settings.fonts.files, others),
            settings.tiles.size,
            self.draw_tile_face,
        )
        self.plan = plan
        self.settings = settings
        self.budget = Budget(kits, len(plan.pairs))
        self.warnings: dict[Problem, None] = {}
        self.pair: Pair | None = None
        self.section = Tag("Sect")  # a part's place in the reading order
        self.parts_used: dict[Context, Part] = {}  # by this build, each with its own context
        self._first = self
        self._other_languages: dict[str, Context] = {}  # the first context of each
        self._shared: dict[Hashable, Any] = {}
        self._made_in_part: dict[Hashable, Any] = {}
        self._parts = Kept()
        self._results = Kept()
        self._whole_plan = plan
        self._part: Part | None = None

    @abstractmethod
    def draw_tile_face(self, player: Player, copy: int) -> Group:
        """From the tiles' template, which this module cannot interpret. See pieces/kit_context.py."""

    def for_build(self, plan: Plan) -> "Context":
        """Starts a build. `plan` may differ from the last one's in what `Plan.for_part` picks out."""
        own = self._with_own_notes(plan)
        own._whole_plan = plan
        own.parts_used = {}
        own.warnings = dict.fromkeys(plan.warnings)
        own.budget.restart()
        return own

    def for_pair(self, pair: Pair) -> "Context":
        """The same kit, with this pair's names, colours and tiles."""
        own = self._with_players(pair, players_of(pair.tiles, pair.art))
        return self._in_this_build(own)

    def in_language(self, lang: str) -> "Context":
        """The same kit, pair or part, in one other language."""
        if lang == self.lang:
            return self
        if lang not in self._other_languages:
            first = type(self)(self._first.plan, lang, kit_lang=self.kit_lang)
            first.budget = self.budget
            self._other_languages[lang] = first
        own = self._in_this_build(copy(self._other_languages[lang]))
        own.plan = self._whole_plan
        own.warnings = self.warnings
        if self.pair:
            own = own.for_pair(self.pair)
        return own.for_part(self._part) if self._part else own

    def for_part(self, part: Part) -> "Context":
        """What one part is handed. While that stays the same, so does the context, with all its results."""
        plan = self._whole_plan.for_part(part)

        def make() -> Context:
            own = self._with_own_notes(plan._replace(settings=self.settings, art=self.plan.art))
            own._part = part
            return own

        slot = part.name, part.game, self.pair and self.pair.number, self.knows_players
        own = self._parts.get(slot, (part, plan.markdown, plan.examples, plan.puzzles), make)
        own._whole_plan = self._whole_plan
        own.parts_used = self.parts_used
        self.parts_used[own] = part
        return own

    def without_players(self) -> "Context":
        """This part's context for what every pair shares. Asking it about a player raises `Withheld`."""
        assert self._part, "only a part is drawn"
        nobody = self._with_players(None, NOBODY)
        return self._in_this_build(nobody).for_part(self._part)

    @property
    def knows_players(self) -> bool:
        return self._players is not NOBODY

    def _with_players(self, pair: Pair | None, players: Players) -> "Context":
        def make() -> Context:
            own = copy(self._first)
            own.pair = pair
            if pair:
                own.settings = replace(own.settings, tiles=pair.tiles)
            own.plan = own.plan._replace(settings=own.settings, art=players.art)
            own._players = players
            own.palette = Palette(own.theme, players.colors)
            own.narrator = players.narrator(own.words)
            own.tile_face = own.draw_tile_face
            own._made = {}
            return own

        return self.shared(("players", pair and pair.number), make)

    def _in_this_build(self, other: "Context") -> "Context":
        other._whole_plan = self._whole_plan
        other.parts_used = self.parts_used
        return other

    def _with_own_notes(self, plan: Plan) -> "Context":
        """A copy whose warnings, words and results are its own, so that they go when it does."""
        own = copy(self)
        own.plan = plan
        own.warnings = {}
        own.words = self.words.with_own_notes()
        own.narrator = self._players.narrator(own.words)
        own.section = Tag("Sect")
        own._made_in_part = {}
        own._results = Kept()
        return own

    def contexts_used(self) -> list["Context"]:
        """All that hold this build's warnings and words. The first context draws the tiles for the rest."""
        return [self, self._first, *self._other_languages.values(), *self.parts_used]

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `cached`, for what is the same for every pair."""
        return made_once(self._shared, key, make)

    def cached_in_part(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `cached`, for what is made from one part's own Markdown, example or puzzles."""
        return made_once(self._made_in_part, key, make)

    def narrator_of(self, game: str | None) -> Narrator:
        return self.narrator.with_suits(self.plan.books[game].suits) if game else self.narrator

    def game_names(self) -> str:
        return self.words.listed(
            [self.words.text(f"{game}.name") for game in dict.fromkeys(self.settings.games)]
        )

    def scene(self, game: str | None) -> Scene:
        settings, author = self.settings, self.settings.author
        facts: dict[str, Value] = {
            "games": self.words.names([f"{game}.name" for game in dict.fromkeys(settings.games)]),
            "author": isolated(author.text) if author else "",
        }
        facts |= {name: self.words.say(f"{name}.name") for name in self.plan.books}
        if self.knows_players:
            facts |= self._players_facts(game)
        if game:
            facts |= {"game": self.words.say(f"{game}.name"), "tagline": self.words.say(f"{game}.tagline")}
            facts |= self.plan.books[game].facts
        untitled = facts.get("game", facts["games"])
        facts["kit_title"] = isolated(settings.title.text) if settings.title else untitled
        cases: dict[str, object] = dict(rule_cases(settings.house_rules, game))
        cases |= game_cases(settings.games)
        cases |= {"title": settings.title is not None, "color": settings.color is not None}
        cases |= {"cover_art": settings.cover.kind, "board_art": settings.board.kind}
        if self.knows_players:
            cases["players_art"] = any(self.plan.art[player].designs for player in PLAYERS)
            cases |= {f"{player.lower()}_named": bool(self._players.names[player]) for player in PLAYERS}
        cases |= {"game": game, "shape": "square", "author": author is not None}
        return Scene(facts, cases, self.rtl, settings.rules_of(game) if game else STANDARD, game)

    def _players_facts(self, game: str | None) -> dict[str, Value]:
        facts: dict[str, Value] = {}
        for player, seat in zip(PLAYERS, ("first_player", "second_player"), strict=True):
            name = self._players.names[player]
            facts[player.lower()] = facts[seat] = self.narrator_of(game).name(player)
            facts[f"{player.lower()}_name"] = isolated(name) if name else ""
        return facts

    def title_of(self, part: Part, scene: Scene) -> Rich:
        title = part.template.title
        return self.words.render(title.text, scene.facts, title.location) if title else (Run(part.name),)

    def needs_a_game(self, location: Location, cause: str) -> PnpError:
        games = ", ".join(f'"{game}"' for game in self.plan.books)
        return location.error(cause, f"Add games = [{games}] to the part.")

    def paint(self, paint: Paint, scene: Scene) -> Paint:
        """Settles the colours that depend on whose piece this is, or on the kit's own colour."""
        if paint == "second-deck":
            return "red-suit" if self.settings.color is None else second_shade(self.theme.colors)
        if paint == "player":
            return scene.player.lower() if scene.player else "accent"
        return suit_paint(scene.card.suit if scene.card else "spades") if paint == "suit" else paint


def reusable(function: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Context, P], T]:
    """Keeps the function's result in a part's context, under its arguments. Never alter such a result."""

    @wraps(function)
    def lay_out(context: Context, *arguments: Any) -> T:
        before = context.budget.drawn

        def make() -> tuple[T, float]:
            return cast(Callable[..., T], function)(context, *arguments), context.budget.drawn - before

        result, drawn = context._results.get(function, arguments, make)
        context.budget.drawn = before + drawn  # a kept result counts against the limit as a new one does
        return result

    return cast(Callable[Concatenate[Context, P], T], lay_out)
