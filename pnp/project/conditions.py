"""Conditions in templates, such as `ace=low`: the only logic that they have."""

from collections.abc import Mapping

from pnp.errors import Place, quoted
from pnp.games.game import HOUSE_RULES
from pnp.games.records import GAMES
from pnp.project.schema import plain_key

_SWITCH = ("true", "false")
CASES: dict[str, tuple[str, ...]] = {
    **{name: tuple(str(value).lower() for value in choices) for name, choices in HOUSE_RULES.items()},
    "game": tuple(GAMES),
    "player": ("x", "o"),
    "shape": ("square", "round"),
    **dict.fromkeys(("art", "centre", "six_or_nine", "split", "fold"), _SWITCH),
}

Condition = tuple[tuple[str, str], ...]


def read_condition(text: str, place: Place) -> Condition:
    tests = []
    for test in text.lower().split(","):
        name, equals, value = (piece.strip(' "') for piece in test.partition("="))
        name = plain_key(name)
        if not equals:
            raise place.error(f"{quoted(test)} is not a condition. Write NAME=VALUE, such as ace=low.")
        if name not in CASES:
            raise place.unknown("condition", name, CASES)
        if value not in CASES[name]:
            raise place.unknown(f"value of {name}", value, CASES[name])
        tests.append((name, value))
    return tuple(tests)


def holds(condition: Condition, cases: Mapping[str, object]) -> bool:
    return all(str(cases.get(name, False)).lower() == value for name, value in condition)
