"""Laying out again only the parts that a change touches.

While a part is laid out, all that it reads is noted: settings, files, words and the players' colours.
The next build keeps the part if each of those is still the same, so it gives the bytes of a cold build.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.drawing.palette import Palette
from pnp.engine.board import PLAYERS, Player
from pnp.errors import Location, Problem
from pnp.i18n.catalogue import Key
from pnp.i18n.words import Words
from pnp.inputs.tracking import Signature, state, track_all, tracking
from pnp.pages import Color, Group
from pnp.project.plan import Plan
from pnp.sources.parts import Part
from pnp.sources.theme import Paint

T = TypeVar("T")
# A way from the plan to a value, such as .settings, then .tiles, then .size.
Route = tuple[tuple[Callable[[Any, Any], Any], Any], ...]

# A read of one of these goes on to the field or the key that it is after.
_DIVIDED = {"settings", "tiles", "markdown", "examples", "puzzles", "art", "source", "side"}
# A narrator looks these words up once for all the parts, so a change to one touches them all.
_SHARED_WORDS = ("name.", "rank.", "numbers.")
_PLAYERS_PAINTS = ("x", "o")


@dataclass(eq=False)
class _Trace:
    """One piece of work: its result, what it read, and what it reported."""

    result: Any = None
    values: dict[Route, Any] = field(default_factory=dict)
    colors: dict[str, Color | None] = field(default_factory=dict)
    files: dict[Path, Signature] = field(default_factory=dict)
    words: dict[Key, None] = field(default_factory=dict)
    missing: dict[Key, Location] = field(default_factory=dict)
    problems: dict[Problem, None] = field(default_factory=dict)
    warnings: dict[Problem, None] = field(default_factory=dict)
    # Drawings that parts have in common must stay the same objects, which the PDF stores once.
    shared: dict[Hashable, "_Trace"] = field(default_factory=dict)
    drawn: float = 0


class _Call(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    trace: _Trace


class LaidOutPart(NamedTuple):
    part: Part
    scene: Scene
    calls: list[_Call]

    def words(self) -> set[Key]:
        return {key for call in self.calls for key in call.trace.words}


class Layouts:
    """What the last build laid out. It holds one build's parts, and never more."""

    def __init__(self) -> None:
        self.parts: list[LaidOutPart] = []
        self.basis: tuple[object, ...] = ()  # what every part depends on
        self.words: Words | None = None

    def context(self, plan: Plan, lang: str, tile_face: Callable[[Context, Player, int], Group]) -> Context:
        if plan.pairs or plan.settings.format == "pieces":  # these have their own ways to share drawings
            self.parts = []
            return Context(plan, lang, tile_face)
        return ReusingContext(plan, lang, tile_face, self)


def _call(method: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return method(*arguments)


class _Watched:
    """Stands in for the plan, or a branch of it, and notes each value that is taken from it."""

    def __init__(self, target: Any, route: Route, context: "ReusingContext") -> None:
        self._target, self._route, self._context = target, route, context

    def _take(self, step: Callable[[Any, Any], Any], argument: Any, divided: bool = False) -> Any:
        value, route = step(self._target, argument), (*self._route, (step, argument))
        if divided:
            return _Watched(value, route, self._context)
        self._context.trace.values[route] = value
        return value

    def __getattr__(self, name: str) -> Any:
        # `tiles` is a table of the settings, but a template in the plan.
        return self._take(getattr, name, name in _DIVIDED and (name != "tiles" or bool(self._route)))

    def __getitem__(self, key: Hashable) -> Any:
        return self._take(getitem, key)

    def __call__(self, *arguments: Hashable) -> Any:
        return self._take(_call, arguments)


class _WatchedPalette(Palette):
    context: "ReusingContext"

    def color(self, paint: Paint) -> Color | None:
        color = super().color(paint)
        if paint in _PLAYERS_PAINTS:
            self.context.trace.colors[paint] = color
        return color


class ReusingContext(Context):
    def __init__(
        self, plan: Plan, lang: str, tile_face: Callable[[Context, Player, int], Group], layouts: Layouts
    ) -> None:
        super().__init__(plan, lang, tile_face)
        tiles = plan.settings.tiles
        names = [tiles.side(player).name for player in PLAYERS]
        self._basis = lang, plan.theme, self.typesetter, self.words.messages, tiles.size, names
        self._plan, self._layouts, self._plain_palette = plan, layouts, self.palette
        self._traces: dict[Hashable, _Trace] = {}
        self._parts: dict[int, tuple[LaidOutPart, list[_Call]]] = {}  # by scene; with its earlier calls
        self.trace = _Trace()
        self.plan = cast(Plan, _Watched(plan, (), self))
        self.settings = self.plan.settings
        self.palette = palette = _WatchedPalette(plan.theme, tiles.x.color, tiles.o.color)
        palette.context = self

    def recall(self, scenes: list[tuple[Part, Scene]]) -> list[tuple[Part, Scene]]:
        changed = _changed_words(self._layouts.words, self.words)
        fits = self._layouts.basis == self._basis and not any(
            key.startswith(_SHARED_WORDS) for key, _ in changed
        )
        earlier = {(old.part.name, old.part.game): old for old in self._layouts.parts if fits}
        found = []
        for part, scene in scenes:
            old, calls = earlier.pop((part.name, part.game), None), list[_Call]()
            if (
                old
                and (old.part, old.scene) == (part, replace(scene, tag=old.scene.tag))
                and all(self._holds(call.trace, changed) for call in old.calls)
            ):
                part, scene, calls = old
                for call in calls:
                    self._traces |= call.trace.shared
            self._parts[id(scene)] = LaidOutPart(part, scene, []), calls
            found.append((part, scene))
        return found

    def _holds(self, trace: _Trace, changed_words: set[Key]) -> bool:
        return (
            changed_words.isdisjoint(trace.words)
            and all(self._plain_palette.color(paint) == color for paint, color in trace.colors.items())
            and all(_still_leads(route, self._plan, value) for route, value in trace.values.items())
            and all(state(path) == before for path, before in trace.files.items())
        )

    def keep(self) -> None:
        """A build that failed never gets here, and so leaves the last one's parts for the next."""
        self._layouts.parts = [part for part, _ in self._parts.values()]
        self._layouts.basis, self._layouts.words = self._basis, self.words

    def lay_out(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        known = next((self._parts[id(one)] for one in arguments if id(one) in self._parts), None)
        if known is None:
            return function(self, *arguments)
        part, earlier = known
        call = next((call for call in earlier if call[:2] == (function, arguments)), None)
        if call:
            self.budget.add_drawn(call.trace.drawn, part.part.template.location)
        else:
            call = _Call(function, arguments, self._traced(lambda: function(self, *arguments)))
        part.calls.append(call)
        self._replay(call.trace)
        return cast(T, call.trace.result)

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._traces:
            self._traces[key] = self._traced(make)
        trace = self._traces[key]
        if key not in self.trace.shared:
            self._replay(trace)
            # Anything else is a running total, which belongs to this build alone.
            if isinstance(trace.result, Struct | tuple | list):
                self.trace.shared[key] = trace
        return cast(T, trace.result)

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        return self.cached(key, make)

    def _traced(self, work: Callable[[], Any]) -> _Trace:
        trace, before = _Trace(), self.budget.drawn
        with self._noting_in(trace), tracking() as trace.files:
            trace.result = work()
        trace.drawn = self.budget.drawn - before
        return trace

    @contextmanager
    def _noting_in(self, trace: _Trace) -> Iterator[None]:
        words = self.words
        outer = self.trace, self.warnings, words.asked, words.missing, words.problems
        self.trace, self.warnings = trace, trace.warnings
        words.asked, words.missing, words.problems = trace.words, trace.missing, trace.problems
        try:
            yield
        finally:
            self.trace, self.warnings, words.asked, words.missing, words.problems = outer

    def _replay(self, trace: _Trace) -> None:
        """As if the work had been done here."""
        self.trace.values |= trace.values
        self.trace.colors |= trace.colors
        self.trace.shared |= trace.shared
        self.warnings |= trace.warnings
        self.words.asked |= trace.words
        self.words.missing |= trace.missing
        self.words.problems |= trace.problems
        track_all(trace.files)


def _still_leads(route: Route, plan: Plan, value: Any) -> bool:
    found: Any = plan
    try:
        for step, argument in route:
            found = step(found, argument)
    except KeyError:
        return False
    return found is value or bool(found == value)


def _changed_words(old: Words | None, new: Words) -> set[Key]:
    if old is None or old.entries == new.entries:
        return set()

    def wording(words: Words, key: Key) -> object:
        entry = words.entry(key)
        return entry and (entry.forms, len(entry.forms) > 1 and list(map(entry.plural, range(200))))

    return {key for key in old.entries.keys() | new.entries.keys() if wording(old, key) != wording(new, key)}
