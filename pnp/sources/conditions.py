"""Conditions in templates, such as `ace=low`: the only logic that they have."""

from collections.abc import Mapping

from msgspec import Struct

from pnp.errors import Location, quoted
from pnp.sources.toml import plain_key

# The values that each condition can have.
Choices = Mapping[str, tuple[str, ...]]

# The conditions that are true or false.
_SWITCHES = (
    *("title", "color", "author", "overview", "opening", "printed_cards"),  # about the kit
    *("art", "players_art", "x_named", "o_named", "large_mark", "owner"),  # the players
    *("centre", "six_or_nine"),  # a space
    *("split", "fold", "manual", "several_sheets", "narrow"),  # a sheet
    "key",  # a worksheet
)

# The games add their names, as `game`, and their house rules.
LAYOUT_CHOICES: Choices = {
    "player": ("x", "o"),
    "rank": ("a", *map(str, range(2, 11)), "j", "q", "k"),
    "suit": ("hearts", "spades", "diamonds", "clubs"),
    "design": tuple(map(str, range(1, 10))),
    "version": ("1", "2"),  # of a worksheet
    "shape": ("square", "round"),
    **dict.fromkeys(("cover_art", "board_art"), ("none", "picture", "text")),
    **dict.fromkeys(_SWITCHES, ("true", "false")),
}


class Test(Struct, frozen=True):
    name: str
    values: tuple[str, ...]  # any of them will do, as in j|q|k


Condition = tuple[Test, ...]


def read_condition(text: str, location: Location) -> Condition:
    tests = []
    for test in text.lower().split(","):
        name, equals, value = (piece.strip(' "') for piece in test.partition("="))
        if not equals:
            raise location.error(
                f"{quoted(test)} is not a condition.",
                "Write NAME=VALUE, such as ace=low. For any of several, write rank=J|Q|K.",
            )
        tests.append(Test(plain_key(name), tuple(one.strip() for one in value.split("|"))))
    return tuple(tests)


def check_condition(condition: Condition, choices: Choices, location: Location) -> None:
    for test in condition:
        if test.name not in choices:
            raise location.unknown("condition", test.name, choices)
        for value in test.values:
            if value not in choices[test.name]:
                raise location.unknown(f"value of {test.name}", value, choices[test.name])


def holds(condition: Condition, cases: Mapping[str, object]) -> bool:
    return all(str(cases.get(test.name, False)).lower() in test.values for test in condition)
