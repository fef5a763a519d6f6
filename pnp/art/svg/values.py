"""One CSS declaration, as the attributes that resvg knows."""

import re
from functools import lru_cache

from pnp.art.svg.colors import Surroundings, is_color, plain_color
from pnp.art.svg.tokens import (
    Token,
    function_name,
    keyword,
    quantity,
    significant,
    split_at_commas,
    tokenize,
    written,
)

COLOR_PROPERTIES = {
    "fill",
    "stroke",
    "color",
    "stop-color",
    "flood-color",
    "lighting-color",
    "background-color",
}
_PAINT_KEYWORDS = ("none", "context-fill", "context-stroke", "currentcolor")
_SIMPLE_COLOR = re.compile(r"none|#[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}")


class OutsideLinkError(ValueError):
    """A url() that leads to another file."""


@lru_cache(maxsize=10_000)
def attributes(name: str, value: str, around: Surroundings) -> dict[str, str]:
    """Raises ValueError for a value that cannot be drawn."""
    if name == "marker":
        link = attributes("marker-end", value, around)["marker-end"]
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), link)
    if name == "font":
        return _font(significant(tokenize(value)))
    if name == "background":
        return attributes("background-color", value, around) if is_color(value) else {name: value}
    if name in COLOR_PROPERTIES:
        return {name: value if _SIMPLE_COLOR.fullmatch(value) else _paint(name, value, around)}
    if "(" not in value or name == "font-family" or name.startswith("background"):
        return {name: value}
    tokens = significant(tokenize(value))
    if name == "transform":
        return {name: " ".join(map(_transform, tokens))}
    if name == "d":
        (data,) = (
            token.value
            for path in tokens[:1]
            for token in getattr(path, "arguments", [])
            if token.type == "string"
        )
        return {name: data}
    return {name: " ".join(_plain(token, around) for token in tokens)}


def _paint(name: str, value: str, around: Surroundings) -> str:
    # Inkscape follows a colour with its value in a printer's profile.
    tokens = [token for token in significant(tokenize(value)) if function_name(token) != "icc-color"]
    link = _link(tokens[0]) if tokens else None
    if link and len(tokens) == 1:
        return link
    (token,) = tokens[1:] if link else tokens
    if name in ("fill", "stroke") and keyword(token) in _PAINT_KEYWORDS:
        # currentColor is inherited as a word, and takes the colour of the element that it reaches.
        color = keyword(token).replace("currentcolor", "currentColor")
    else:
        color = plain_color(token, around)
    return f"{link} {color}" if link else color


def _link(token: Token) -> str | None:
    if token.type == "url":
        target = token.value
    elif function_name(token) == "url":
        target = "".join(part.value for part in token.arguments if part.type == "string")
    else:
        return None
    if not target.startswith("#"):
        raise OutsideLinkError
    return f"url('{target}')" if re.search(r"[\s()]", target) else f"url({target})"


def _plain(token: Token, around: Surroundings) -> str:
    name = function_name(token)
    if link := _link(token):
        return link
    if name in ("calc", "min", "max", "clamp"):
        value, unit = quantity(token)
        return f"{value:g}{unit}"
    if name == "drop-shadow":
        parts = significant(token.arguments)
        colors = [plain_color(part, around) for part in parts if is_color(written([part]))]
        lengths = [f"{quantity(part).value:g}" for part in parts if not is_color(written([part]))]
        return f"drop-shadow({' '.join(colors + lengths)})"
    return written([token])


def _transform(token: Token) -> str:
    """CSS gives units, and has functions for one axis and for three."""
    name = function_name(token)
    if not name:
        raise ValueError
    quantities = [quantity(part) for parts in split_at_commas(token.arguments) for part in parts]
    if not quantities or any(unit == "%" and value for value, unit in quantities):
        raise ValueError
    values = [f"{value:.9g}" for value, _ in quantities]
    first, second = [*values, "0"][:2]
    spellings = {
        "translatex": f"translate({first} 0)",
        "translatey": f"translate(0 {first})",
        "translatez": "translate(0)",
        "translate3d": f"translate({first} {second})",
        "scalex": f"scale({first} 1)",
        "scaley": f"scale(1 {first})",
        "scale3d": f"scale({first} {second})",
        "rotatez": f"rotate({first})",
        "skewx": f"skewX({first})",
        "skewy": f"skewY({first})",
        "skew": f"skewX({first}) skewY({second})",
    }
    return spellings.get(name, f"{name}({' '.join(values)})")


def _font(tokens: list[Token]) -> dict[str, str]:
    found = {"font-style": "normal", "font-weight": "normal"}
    for at, token in enumerate(tokens):
        if token.type in ("dimension", "percentage") or keyword(token).endswith(("small", "medium", "large")):
            family = tokens[at + 3 :] if tokens[at + 1 : at + 2] == ["/"] else tokens[at + 1 :]
            return found | {
                "font-size": written([token]),
                "font-family": " ".join(written([part]) for part in family),
            }
        if keyword(token) in ("italic", "oblique"):
            found["font-style"] = keyword(token)
        elif token.type == "number" or keyword(token) in ("bold", "bolder", "lighter"):
            found["font-weight"] = written([token])
    raise ValueError
