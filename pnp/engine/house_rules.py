"""The house rules. All games share one set of names, as `--rule` and `[rules]` do."""

from typing import Any, Literal

from msgspec import Struct

from pnp.errors import Location, quoted


class HouseRules(Struct, frozen=True):
    own_space: bool = True
    ace: Literal["high", "low"] = "high"
    draw: bool = False


STANDARD = HouseRules()
# Each house rule's values, the standard one first.
HOUSE_RULES: dict[str, tuple[bool | str, ...]] = {
    "own_space": (True, False),
    "ace": ("high", "low"),
    "draw": (False, True),
}


def read_house_rule(name: str, value: object, location: Location) -> Any:
    values = {str(choice).lower(): choice for choice in HOUSE_RULES[name]}
    given = str(value).strip().lower()
    given = {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(given, given)
    if given not in values:
        raise location.error(f"{quoted(value)} is not a value of {name}.", f"Write {' or '.join(values)}.")
    return values[given]
