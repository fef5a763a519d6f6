"""House rules. A game declares its own, and flags, pnp.toml, records and the studio are made from those."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, StructMeta

from pnp.errors import Location, quoted

RuleValue = bool | int | str

_SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_IN_A_PROGRAM = Location("HouseRules")


class HouseRule(Struct, frozen=True):
    """One thing about a game that the players may change."""

    name: str
    values: Sequence[RuleValue]  # a range, for a number
    standard: RuleValue
    message: str  # the key of the sentence that says it is in force; a number fills its {count}
    label: str = ""  # the key of a number's short name, for the studio
    # Why these rules cannot be played together, where that can happen.
    objection: Callable[["HouseRules"], str | None] | None = None

    def value_in(self, rules: "HouseRules") -> Any:
        value = getattr(rules, self.name)
        return self.standard if value is None else value

    def read(self, value: object, location: Location) -> RuleValue:
        """One of the rule's values, as a user may have written it."""
        given = quoted(value) if isinstance(value, int) else str(value).strip().lower()
        given = _SWITCHES.get(given, given).removesuffix(".0")
        for choice in self.values:
            if written(choice) == given:
                return choice
        raise location.error(
            f"{quoted(value)} is not a value of {self.name}.", f"Write {in_words(self.values)}."
        )


# The rules of every game, by name. Two games may each have a rule of one name.
_DECLARED: dict[str, list[HouseRule]] = {}


def declare(*rules: HouseRule) -> Mapping[str, HouseRule]:
    """A game's `house_rules`. From now on `HouseRules` takes their names."""
    for rule in rules:
        _DECLARED.setdefault(rule.name, []).append(rule)
    return {rule.name: rule for rule in rules}


def _standard(name: str) -> RuleValue | None:
    """None where it depends on the game."""
    first, *others = _DECLARED[name]
    return first.standard if all(rule.standard == first.standard for rule in others) else None


class _TakesDeclaredRules(StructMeta):
    """A Struct takes only its fields as arguments, and the games' rules are not known in advance."""

    def __call__(cls, own_space: bool = True, ace: str = "high", draw: bool = False, **others: Any) -> Any:
        for name in others:
            if name not in _DECLARED:
                raise TypeError(f"no game has a house rule called {name!r}")
        changed = [(name, value) for name, value in others.items() if value not in (None, _standard(name))]
        return super().__call__(own_space, ace, draw, tuple(sorted(changed)))


class HouseRules(Struct, frozen=True, cache_hash=True, metaclass=_TakesDeclaredRules):
    """The house rules that one game is played with, as in `HouseRules(own_space=False, rounds=3)`.

    Each is an attribute. One that is left out has its standard value, or None if the games differ on that.
    """

    own_space: bool = True
    ace: Literal["high", "low"] = "high"
    draw: bool = False
    others: tuple[tuple[str, RuleValue], ...] = ()  # the rules that are given by name

    if TYPE_CHECKING:

        def __init__(
            self, own_space: bool = ..., ace: str = ..., draw: bool = ..., **others: Any
        ) -> None: ...

    def __getattr__(self, name: str) -> Any:
        for given, value in self.others:
            if given == name:
                return value
        if name not in _DECLARED:
            raise AttributeError(f"no game has a house rule called {name!r}")
        return _standard(name)

    def __repr__(self) -> str:
        return f"HouseRules({', '.join(f'{name}={value!r}' for name, value in self._arguments().items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(HouseRules, **self._arguments()), ()

    def changed(self, **values: Any) -> "HouseRules":
        return HouseRules(**self._arguments() | values)

    def _arguments(self) -> dict[str, Any]:
        return {"own_space": self.own_space, "ace": self.ace, "draw": self.draw, **dict(self.others)}


STANDARD = HouseRules()
# A record lists these whatever their values, as records always have. It lists others only when changed.
ALWAYS_RECORDED = ("own_space", "ace", "draw")


def written(value: object) -> str:
    """A value as a flag or a condition has it."""
    return str(value).lower()


def in_words(values: Sequence[RuleValue]) -> str:
    """Such as "true or false", or "a number from 1 to 9"."""
    if isinstance(values, range):
        return f"a number from {values[0]} to {values[-1]}"
    return " or ".join(map(written, values))


def in_force(declared: Mapping[str, HouseRule], rules: HouseRules) -> dict[str, RuleValue]:
    """The value of each of a game's rules."""
    return {name: rule.value_in(rules) for name, rule in declared.items()}


def not_standard(declared: Mapping[str, HouseRule], rules: HouseRules) -> dict[str, RuleValue]:
    return {
        name: value for name, value in in_force(declared, rules).items() if value != declared[name].standard
    }


def read_house_rules(
    declared: Mapping[str, HouseRule], given: Mapping[str, tuple[object, Location]]
) -> HouseRules:
    """One game's rules, from each value and the place where it was written."""
    values = {name: declared[name].read(value, location) for name, (value, location) in given.items()}
    rules = STANDARD.changed(**{name: v for name, v in values.items() if v != declared[name].standard})
    for name, (_, location) in reversed(list(given.items())):
        objection = declared[name].objection
        if objection and (cause := objection(rules)):
            raise location.error(cause, f"Use {' or '.join(_ways_out(declared.values(), rules))}.")
    return rules


def _ways_out(declared: Iterable[HouseRule], rules: HouseRules) -> list[str]:
    """For each rule, the values that would work with the others as they are."""
    ways = []
    for rule in declared:
        if rule.objection is None:
            continue
        working = [value for value in rule.values if not rule.objection(rules.changed(**{rule.name: value}))]
        if isinstance(rule.values, range) and len(working) > 1:
            ways.append(f"{rule.name} from {working[0]} to {working[-1]}")
        elif working:
            ways.append(f"{rule.name} = {in_words(working)}")
    return ways


@lru_cache(maxsize=64)
def check_house_rules(game: Any, rules: HouseRules) -> None:
    """For the rules that a program gave by name, which nothing has read yet."""
    own = {
        name: (value, _IN_A_PROGRAM.child(name)) for name, value in rules.others if name in game.house_rules
    }
    read = read_house_rules(game.house_rules, own)
    for name, (value, location) in own.items():
        expected = game.house_rules[name].value_in(read)
        if type(value) is not type(expected):
            raise location.error(f"expected {expected!r}, not {value!r}.", "Change the value.")
