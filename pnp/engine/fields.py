"""Checked reading of the objects in a game record."""

from collections.abc import Sequence

from pnp.errors import Location, quoted


def fields(
    value: object, location: Location, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, object]:
    """A JSON object's values under their proper names, whatever letter case the keys have."""
    if not isinstance(value, dict):
        example = ", ".join(f'"{key}": ...' for key in required or optional)
        raise location.error(f"expected an object, not {quoted(value)}.", f"Write it as {{{example}}}.")
    names = {name.lower(): name for name in (*required, *optional)}
    found: dict[str, object] = {}
    for key, item in value.items():
        name = names.get(str(key).strip().lower())
        if name is None:
            raise location.unknown("key", key, names.values())
        if name in found:
            raise location.error(f'"{name}" is given twice.', "Remove one.")
        found[name] = item
    for name in required:
        if name not in found:
            raise location.error(f'"{name}" is missing.', "Add it.")
    return found


def listed(value: object, location: Location, count: int, what: str) -> list[object]:
    if not isinstance(value, list) or len(value) != count:
        given = f"a list of {len(value)}" if isinstance(value, list) else quoted(value)
        raise location.error(f"expected a list of {count} {what}, not {given}.", f"List exactly {count}.")
    return value


def one_to_nine(value: object, location: Location, what: str) -> int:
    if isinstance(value, bool) or str(value).strip() not in tuple("123456789"):
        raise location.error(f"{quoted(value)} is not a {what}.", "Write a number from 1 to 9.")
    return int(str(value))
