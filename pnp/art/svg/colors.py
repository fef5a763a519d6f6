"""Any CSS colour, as the #rrggbbaa that resvg knows. It would draw the others black."""

import math
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from PIL import ImageColor

from pnp.art.svg.tokens import Token, function_name, keyword, quantity, significant, split_at_commas, tokenize

if TYPE_CHECKING:
    from coloraide import Color


class Surroundings(NamedTuple):
    """What a colour may depend on."""

    current: str = "#000000"
    dark: bool = False


class _Notation(NamedTuple):
    space: str
    channels: str
    full: tuple[float, float, float]  # what 100% comes to
    scale: tuple[float, float, float] = (1, 1, 1)  # CSS's numbers to one of coloraide's


_NOTATIONS = {
    "rgb": _Notation("srgb", "rgb", (255, 255, 255), (255, 255, 255)),
    "hsl": _Notation("hsl", "hsl", (360, 100, 100), (1, 100, 100)),
    "hwb": _Notation("hwb", "hwb", (360, 100, 100), (1, 100, 100)),
    "lab": _Notation("lab", "lab", (100, 125, 125)),
    "lch": _Notation("lch", "lch", (100, 150, 360)),
    "oklab": _Notation("oklab", "lab", (1, 0.4, 0.4)),
    "oklch": _Notation("oklch", "lch", (1, 0.4, 360)),
}
_NOTATIONS |= {"rgba": _NOTATIONS["rgb"], "hsla": _NOTATIONS["hsl"]}
_SYSTEM_COLORS = {
    "#ffffff": "canvas field window accentcolortext selecteditemtext",
    "#000000": "canvastext fieldtext buttontext marktext highlighttext windowtext menutext",
    "#efefef": "buttonface threedface menu",
    "#767676": "buttonborder graytext",
    "#0075ff": "accentcolor selecteditem",
    "#b5d5ff": "highlight",
    "#0000ee": "linktext",
    "#551a8b": "visitedtext",
    "#ff0000": "activetext",
    "#ffff00": "mark",
    "#00000000": "transparent",
}
_KEYWORDS = {name: color for color, names in _SYSTEM_COLORS.items() for name in names.split()}
_HEX = re.compile(r"[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}")


def plain_color(token: Token, around: Surroundings) -> str:
    """Raises ValueError for what is no colour. The common kinds do not wait for coloraide to load."""
    name = keyword(token)
    if token.type == "hash" and _HEX.fullmatch(token.value):
        return f"#{token.value}"
    if name == "currentcolor":
        return around.current
    if name in _KEYWORDS:
        return _KEYWORDS[name]
    if name:
        return _hex([channel / 255 for channel in ImageColor.getrgb(name)[:3]], 1)
    if not function_name(token):
        raise ValueError
    if function_name(token) == "light-dark":
        return plain_color(_for_scheme(token, around), around)
    if function_name(token) in ("rgb", "rgba") and "from" not in map(keyword, token.arguments):
        return _hex(*_channels(significant(token.arguments), _NOTATIONS["rgb"], {}))
    # Browsers clip a colour that sRGB lacks, and so do the tools that write a fallback beside it.
    color = _color(token, around).convert("srgb")
    return _hex(color.coords(), color.alpha())


@lru_cache(maxsize=1000)
def is_color(text: str) -> bool:
    try:
        (token,) = significant(tokenize(text))
        plain_color(token, Surroundings())
    except (ValueError, ArithmeticError):
        return False
    return True


def _hex(channels: list[float], alpha: float) -> str:
    values = channels if alpha >= 1 else [*channels, alpha]
    levels = (0 if math.isnan(value) else int(min(max(value, 0), 1) * 255 + 0.5) for value in values)
    return "#" + bytes(levels).hex()


def _for_scheme(token: Token, around: Surroundings) -> Token:
    (light,), (dark,) = split_at_commas(token.arguments)
    return dark if around.dark else light


def _color(token: Token, around: Surroundings) -> "Color":
    from coloraide import Color

    name = function_name(token)
    if not name:
        return Color(plain_color(token, around))
    if name == "light-dark":
        return _color(_for_scheme(token, around), around)
    if name == "color-mix":
        return _mix(split_at_commas(token.arguments), around)
    arguments = significant(token.arguments)
    if name == "contrast-color":
        (behind,) = arguments
        return Color(max("white", "black", key=_color(behind, around).contrast))
    origin = None
    if len(arguments) > 2 and keyword(arguments[0]) == "from":
        origin, arguments = _color(arguments[1], around), arguments[2:]
    if name == "color" and arguments:
        space, arguments = _space(arguments[0]), arguments[1:]
        notation = _Notation(space, "xyz" if space.startswith("xyz") else "rgb", (1, 1, 1))
    elif name in _NOTATIONS:
        notation = _NOTATIONS[name]
    else:
        raise ValueError
    names = {}
    if origin is not None:
        values = origin.convert(notation.space).coords(nans=False)
        names = {
            channel: value * scale
            for channel, value, scale in zip(notation.channels, values, notation.scale, strict=True)
        }
        names["alpha"] = origin.alpha(nans=False)
    return Color(notation.space, *_channels(arguments, notation, names))


def _space(token: Token) -> str:
    return "xyz-d65" if keyword(token) == "xyz" else keyword(token)


def _channels(tokens: list[Token], notation: _Notation, names: dict[str, float]) -> tuple[list[float], float]:
    def number(token: Token, full: float) -> float:
        if keyword(token) == "none":
            return math.nan
        value, unit = quantity(token, names)
        return value / 100 * full if unit == "%" else value

    values = [token for token in tokens if token not in (",", "/")]
    if len(values) not in (3, 4):
        raise ValueError
    channels = [
        number(token, full) / scale
        for token, full, scale in zip(values[:3], notation.full, notation.scale, strict=True)
    ]
    return channels, number(values[3], 1) if len(values) == 4 else names.get("alpha", 1)


def _mix(parts: list[list[Token]], around: Surroundings) -> "Color":
    space, hue = "oklab", "shorter"
    if len(parts[0]) > 1 and keyword(parts[0][0]) == "in":
        method, *parts = parts
        space = _space(method[1])
        hue = keyword(method[2]) if len(method) > 2 else hue
    (first, first_share), (second, second_share) = (_ingredient(part, around) for part in parts)
    if first_share is None:
        first_share = 0.5 if second_share is None else 1 - second_share
    if second_share is None:
        second_share = 1 - first_share
    total = first_share + second_share
    if hue not in ("shorter", "longer", "increasing", "decreasing"):
        raise ValueError
    mixed = first.mix(second, second_share / total, space=space, hue=hue)
    return mixed.set("alpha", mixed.alpha(nans=False) * min(total, 1))


def _ingredient(tokens: list[Token], around: Surroundings) -> tuple["Color", float | None]:
    shares = [token for token in tokens if token.type == "percentage" or function_name(token) == "calc"]
    (color,) = (token for token in tokens if token not in shares)
    return _color(color, around), quantity(shares[0]).value / 100 if shares else None
