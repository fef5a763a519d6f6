"""Small readers of CSS tokens, and the arithmetic of calc()."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import tinycss2

from pnp.art.svg.document import pixels

Token = Any  # a node of tinycss2
_DEGREES = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_CONSTANTS = {"pi": math.pi, "e": math.e}


class Quantity(NamedTuple):
    value: float
    unit: str = ""  # or "%", "px", "deg"


def tokenize(text: str) -> list[Token]:
    return list(tinycss2.parse_component_value_list(text, skip_comments=True))


def written(tokens: list[Token]) -> str:
    return str(tinycss2.serialize(tokens)).strip()


def significant(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def split_at_commas(tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in significant(tokens):
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def keyword(token: Token) -> str:
    return str(token.lower_value) if token.type == "ident" else ""


def function_name(token: Token) -> str:
    return str(token.lower_name) if token.type == "function" else ""


def quantity(token: Token, names: Mapping[str, float] = _CONSTANTS) -> Quantity:
    """A number, length, angle or calculation. Raises ValueError for anything else."""
    if token.type in ("number", "percentage"):
        return Quantity(token.value, "%" if token.type == "percentage" else "")
    if token.type == "dimension":
        if token.lower_unit in _DEGREES:
            return Quantity(token.value * _DEGREES[token.lower_unit], "deg")
        if size := pixels(f"1{token.lower_unit}"):
            return Quantity(token.value * size, "px")
    if keyword(token) in names:
        return Quantity(names[keyword(token)])
    if token.type == "() block":
        return _sum(significant(token.content), names)
    name = function_name(token)
    if name not in ("calc", "min", "max", "clamp"):
        raise ValueError
    values = [_sum(part, {**_CONSTANTS, **names}) for part in split_at_commas(token.arguments)]
    if name == "clamp":
        low, value, high = values
        return max(low, min(value, high))
    return max(values) if name == "max" else min(values)


def _sum(tokens: list[Token], names: Mapping[str, float]) -> Quantity:
    if len(tokens) % 2 == 0:
        raise ValueError
    terms = [quantity(tokens[0], names)]
    for operator, token in zip(tokens[1::2], tokens[2::2], strict=True):
        value, unit = quantity(token, names)
        if operator in ("+", "-"):
            terms.append(Quantity(value if operator == "+" else -value, unit))
        elif operator == "*":
            terms[-1] = Quantity(terms[-1].value * value, terms[-1].unit or unit)
        elif operator == "/" and value:
            terms[-1] = Quantity(terms[-1].value / value, "" if unit else terms[-1].unit)
        else:
            raise ValueError
    units = {term.unit for term in terms} - {""}
    if len(units) > 1:
        raise ValueError
    return Quantity(sum(term.value for term in terms), units.pop() if units else "")
