"""Works out every element's CSS, variables and all, and writes it as plain attributes."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from pnp.art.svg.colors import Surroundings
from pnp.art.svg.document import Document
from pnp.art.svg.sheets import Declaration, cascade
from pnp.art.svg.tokens import Token, function_name, significant, tokenize, written
from pnp.art.svg.values import COLOR_PROPERTIES, OutsideLinkError, attributes
from pnp.errors import quoted

MAX_VALUE = 100_000  # characters, once its variables are filled in
_PROPERTY = re.compile(
    r"(fill|stroke|stop|flood|font|text|marker|clip|color|mask|transform)(-[a-z-]+)?|lighting-color|opacity|filter"
    r"|display|visibility|overflow|paint-order|(shape|image)-rendering|(letter|word)-spacing|writing-mode|direction"
    r"|(dominant|alignment)-baseline|baseline-shift|mix-blend-mode|isolation|line-height|white-space"
)
_GEOMETRY = {"x", "y", "cx", "cy", "r", "rx", "ry", "width", "height", "d"}
_SHAPES = ("rect", "circle", "ellipse", "path", "image", "foreignObject")
_ONLY_AS_STYLE = ("mix-blend-mode", "isolation", "font-kerning", "font-variation-settings")
_NOT_INHERITED = re.compile(r"opacity|filter|mask|clip-path|transform.*|display|(stop|flood)-.*")
_DEPENDENT = re.compile(r"var\(|light-dark\(|\(.*currentcolor", re.IGNORECASE)


class _Inherited(NamedTuple):
    variables: Mapping[str, str]
    around: Surroundings


def apply_styles(document: Document) -> None:
    _Styler(document).run()


class _Styler:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._by_id = {f"#{element.get('id')}": element for element in reversed(list(document.root.iter()))}
        self._declared = cascade(document)
        for element, declarations in self._declared.items():
            own = [
                Declaration(name, element.attrib.pop(name).strip())
                for name, value in list(element.items())
                if (name != "transform" and _PROPERTY.fullmatch(name))
                or ((name in _GEOMETRY or name == "transform") and ("var(" in value or "calc(" in value))
            ]
            declarations[:] = own + [found for found in declarations if self._takes(element, found.name)]
        self._fixed = {element: dict(element.attrib) for element in self._declared}
        self._depends: dict[Element, bool] = {}
        self._copies: dict[tuple[Element, object], Element] = {}
        self._used = {self._by_id.get(use.get("href", "")) for use in document.root.iter("use")}

    def run(self) -> None:
        root = self._document.root
        self._style(root, root, _Inherited({}, Surroundings()), quiet=False)
        if self._copies:
            SubElement(root, "defs").extend(self._copies.values())

    def _takes(self, element: Element, name: str) -> bool:
        if name.startswith("--") or _PROPERTY.fullmatch(name):
            return True
        if name in ("background", "background-color") and element is self._document.root:
            return True
        is_html = "}" in element.tag  # read by labels.py, and never by the renderer
        return is_html or (name in _GEOMETRY and element.tag in _SHAPES)

    def _style(self, original: Element, element: Element, inherited: _Inherited, quiet: bool) -> None:
        """Styles `element`, which is `original` or a copy of it, and what is inside."""
        declarations = self._declared[original]
        # What a <use> shows gets its variables there, and may lack them where it is defined.
        quiet = quiet or (element is original and original in self._used)
        if declarations:
            inherited = self._set_attributes(element, declarations, inherited, quiet)
        if original.tag == "use":
            target = self._by_id.get(self._fixed[original].get("href", ""))
            if target is not None and self._is_dependent(target):
                element.set("href", f"#{self._copy(target, inherited).get('id')}")
        for child in original:
            styled = child
            if element is not original:
                styled = self._bare(child)
                styled.tail = child.tail
                element.append(styled)
            self._style(child, styled, inherited, quiet)

    def _bare(self, original: Element) -> Element:
        copy = Element(original.tag, self._fixed[original])
        copy.attrib.pop("id", None)
        copy.text = original.text
        return copy

    def _copy(self, target: Element, inherited: _Inherited) -> Element:
        key = target, (tuple(inherited.variables.items()), inherited.around)
        if key not in self._copies:
            self._copies[key] = copy = self._bare(target)
            copy.set("id", f"pnp-copy-{len(self._copies)}")
            self._style(target, copy, inherited, quiet=False)
        return self._copies[key]

    def _is_dependent(self, element: Element) -> bool:
        """Whether it looks different according to the <use> that shows it."""
        if element not in self._depends:
            target = self._by_id.get(self._fixed[element].get("href", "")) if element.tag == "use" else None
            self._depends[element] = (
                any(_DEPENDENT.search(declaration.value) for declaration in self._declared[element])
                or any(map(self._is_dependent, element))
                or (target is not None and self._is_dependent(target))
            )
        return self._depends[element]

    def _set_attributes(
        self, element: Element, declarations: list[Declaration], inherited: _Inherited, quiet: bool
    ) -> _Inherited:
        variables, around = inherited
        if own := {name: value for name, value, _ in declarations if name.startswith("--")}:
            variables = _with_variables(variables, own)
        failures: dict[str, tuple[str, str]] = {}
        found: dict[str, str] = {}
        # The others may depend on these two.
        order = {"color-scheme": 0, "color": 1}
        for name, value, _ in sorted(declarations, key=lambda declaration: order.get(declaration.name, 2)):
            if name.startswith("--") or not value:
                continue
            try:
                filled = written(_fill(tokenize(value), variables)) if "var(" in value.lower() else value
                if filled.lower() in ("inherit", "unset", "initial", "revert"):
                    found |= _reset(name, filled.lower())
                else:
                    found |= attributes(name, filled, inherited.around if name == "color" else around)
            except (ValueError, ArithmeticError, KeyError) as failure:
                failures[name] = _explanation(name, value, failure)
                continue
            if name == "color-scheme":
                around = around._replace(dark="dark" in filled and "light" not in filled)
                inherited = inherited._replace(around=around)
            elif name == "color":
                around = around._replace(current=found[name] or inherited.around.current)
        for name, (cause, fix) in failures.items():
            # A weaker declaration is the author's own fallback, and serves as it does in a browser.
            if name not in found and not quiet and "}" not in element.tag:
                self._document.warn(cause, fix)
        if found.get("transform-box") in ("fill-box", "stroke-box") and re.search(
            "rotate|scale|skew|matrix", found.get("transform") or element.get("transform", "")
        ):
            self._document.warn("transform-box cannot be drawn, so a part may be out of place.")
        if style := ";".join(
            f"{name}:{found.pop(name)}" for name in _ONLY_AS_STYLE if _is_plain(found.get(name))
        ):
            element.set("style", style)
        element.attrib |= {name: value for name, value in found.items() if value}
        return _Inherited(variables, around)


def _is_plain(value: str | None) -> bool:
    return bool(re.fullmatch(r"""[\w\s"',.-]+""", value or ""))


def _reset(name: str, word: str) -> dict[str, str]:
    """An empty value leaves the attribute out."""
    if word == "initial":
        return {name: {"fill": "#000000", "color": "#000000", "stroke": "none"}.get(name, "")}
    return {name: "inherit" if word == "inherit" and _NOT_INHERITED.fullmatch(name) else ""}


def _explanation(name: str, value: str, failure: Exception) -> tuple[str, str]:
    if isinstance(failure, KeyError):
        return (
            f"the CSS variable {quoted(failure.args[0])} has no value, so its {name} is left out.",
            "Define it in the SVG, or export a PNG.",
        )
    if isinstance(failure, OutsideLinkError):
        return f"{name} {quoted(value)} is in another file, and is left out.", "Copy it into the SVG itself."
    if name in COLOR_PROPERTIES:
        return f"the colour {quoted(value)} is not understood, and is left out.", "Write it like #cc3333."
    return f"{name} {quoted(value)} cannot be drawn, and is left out.", "Export it as a PNG."


def _with_variables(inherited: Mapping[str, str], own: dict[str, str]) -> dict[str, str]:
    """An element's variables may use each other, in any order. One that leads back to itself has no value."""
    variables = {name: value for name, value in inherited.items() if name not in own}
    waiting = dict(own)

    def settle(name: str) -> None:
        value = waiting.pop(name)
        for other in re.findall(r"--[\w-]+", value):
            if other in waiting:
                settle(other)
        try:
            if value == "inherit":
                variables[name] = inherited[name]
            elif value != "initial":
                variables[name] = written(_fill(tokenize(value), variables))
        except (KeyError, ValueError):
            pass

    while waiting:
        settle(next(iter(waiting)))
    return variables


def _fill(tokens: list[Token], variables: Mapping[str, str]) -> list[Token]:
    """The tokens with each var() replaced. Raises KeyError for one with no value and no fallback."""
    filled, length = [], 0
    for token in tokens:
        if function_name(token) == "var":
            name = written(significant(token.arguments)[:1])
            if name in variables or "," not in token.arguments:
                length += len(variables[name])
                if length > MAX_VALUE:
                    raise ValueError
                filled += tokenize(variables[name])
            else:
                filled += _fill(token.arguments[token.arguments.index(",") + 1 :], variables)
            continue
        if token.type == "function":
            token.arguments = _fill(token.arguments, variables)
        elif token.type == "() block":
            token.content = _fill(token.content, variables)
        filled.append(token)
    return filled
