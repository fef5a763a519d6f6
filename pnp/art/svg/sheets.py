"""Style sheets: which declarations reach each element, and in what order."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from pnp.art.svg.colors import is_color
from pnp.art.svg.document import XHTML, Document, pixels
from pnp.art.svg.tokens import Token, keyword, significant, split_at_commas, written

# A drawing prints as its author saw it: on a light screen, with nothing in motion.
_WINDOW = 1000  # pixels
_MEDIA = {"prefers-color-scheme": "light", "prefers-reduced-motion": "reduce", "color-gamut": "srgb"}
_LONG_DATA = re.compile(r"data:[\w/+.;=-]{0,80},[A-Za-z0-9+/=]{100,}")
_NEEDS_PARSER = re.compile(r"""["'\\!{]|/\*|url\(""", re.IGNORECASE)


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False


class _Rule(NamedTuple):
    selector: str
    declarations: list[Declaration]
    layer: str | None


def cascade(document: Document) -> dict[Element, list[Declaration]]:
    """Each element's declarations, from sheets and from its `style`, with the strongest last."""
    root = document.root
    layers: dict[str | None, int] = {}
    matcher = cssselect2.Matcher()
    rules = [rule for sheet in _sheets(root) for rule in _rules(sheet, "", None, layers, document)]
    layers[None] = len(layers)  # what is in no layer beats them all
    for rule in rules:
        try:
            selectors = cssselect2.compile_selector_list(rule.selector)
        except cssselect2.SelectorError:
            continue  # as a browser does
        for selector in selectors:
            if not selector.pseudo_element:
                matcher.add_selector(selector, rule)
    found: dict[Element, list[Declaration]] = {element: [] for element in root.iter()}
    if rules:
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matched = [rule for *_, rule in matcher.match(wrapper)]
            for rule in sorted(matched, key=lambda rule: layers[rule.layer]):
                found[wrapper.etree_element] += rule.declarations
    for element, declarations in found.items():
        declarations += _inline(element.attrib.pop("style", ""))
        declarations.sort(key=lambda declaration: declaration.important)
    return found


def _sheets(root: Element) -> Iterator[list[Token]]:
    for element in root.iter():
        if element.tag in ("style", f"{{{XHTML}}}style") and _matches_media(
            tinycss2.parse_component_value_list(element.get("media", ""))
        ):
            # Embedded fonts are not used, and are slow to read.
            yield tinycss2.parse_stylesheet(_LONG_DATA.sub("data:,", "".join(element.itertext())), True, True)


@lru_cache(maxsize=1000)
def _inline(style: str) -> list[Declaration]:
    if _NEEDS_PARSER.search(style):
        return _declarations(tinycss2.parse_blocks_contents(style, True, True))
    # Editors write a long style on every element, and the parser is slow for so many.
    pairs = (part.partition(":") for part in style.split(";"))
    return [Declaration(_name(name.strip()), value.strip()) for name, _, value in pairs if value.strip()]


def _name(name: str) -> str:
    return name if name.startswith("--") else name.lower()


def _declarations(nodes: list[Token]) -> list[Declaration]:
    return [
        Declaration(_name(node.name), written(node.value), node.important)
        for node in nodes
        if node.type == "declaration"
    ]


def _rules(
    nodes: list[Token], selector: str, layer: str | None, layers: dict[str | None, int], document: Document
) -> Iterator[_Rule]:
    if selector and (declarations := _declarations(nodes)):
        yield _Rule(selector, declarations, layer)
    for node in nodes:
        inner_selector, inner_layer = selector, layer
        if node.type == "qualified-rule":
            inner_selector = _nested(node.prelude, selector)
        elif node.type != "at-rule":
            continue
        elif node.lower_at_keyword == "layer":
            for name in map(written, split_at_commas(node.prelude)):
                inner_layer = name
                layers.setdefault(name, len(layers))
        elif not _applies(node, document):
            continue
        content = tinycss2.parse_blocks_contents(node.content or [], True, True)
        yield from _rules(content, inner_selector, inner_layer, layers, document)


def _nested(prelude: list[Token], outer: str) -> str:
    if not outer:
        return written(prelude)
    selectors: list[list[Token]] = [[]]
    for token in prelude:
        if token == ",":
            selectors.append([])
        else:
            selectors[-1].append(token)
    texts = (text if "&" in text else f"& {text}" for text in map(written, selectors))
    return ", ".join(texts).replace("&", f":is({outer})")


def _applies(rule: Token, document: Document) -> bool:
    name = rule.lower_at_keyword
    if name == "media":
        return _matches_media(rule.prelude)
    if name == "supports":
        return _holds(significant(rule.prelude), _is_supported)
    if name == "import" and "font" not in written(rule.prelude):  # a missing font has its own warning
        document.warn(
            "the style sheet that it imports is not read.", "Copy those styles into the SVG, or export a PNG."
        )
    if name.endswith("keyframes"):
        document.warn("its animation is left out.", "If the print lacks something, export a PNG.")
    return False


def _matches_media(queries: list[Token]) -> bool:
    return any(_holds(query, _has_feature) for query in split_at_commas(queries))


def _holds(tokens: list[Token], test: Callable[[str, str], bool]) -> bool:
    """A condition made of `not`, `and`, `or`, media types and (name: value) tests."""
    words = [keyword(token) for token in tokens]
    if words[:1] == ["not"]:
        return not _holds(tokens[1:], test)
    if len(tokens) > 2 and tokens[1] == ":":
        return test(words[0], written(tokens[2:]))
    results = [
        _holds(significant(token.content), test)
        if token.type == "() block"
        else word in ("all", "screen", "color")
        for token, word in zip(tokens, words, strict=True)
        if word not in ("and", "or", "only")
    ]
    combine: Callable[[Any], bool] = any if "or" in words else all
    return combine(results)


def _has_feature(name: str, value: str) -> bool:
    if name in ("min-width", "min-height"):
        return pixels(value) <= _WINDOW
    if name in ("max-width", "max-height"):
        return pixels(value) >= _WINDOW
    return _MEDIA.get(name) == value.lower()


def _is_supported(name: str, value: str) -> bool:
    if name in ("fill", "stroke") or name.endswith("color"):
        return "var(" in value or is_color(value)
    return not name.startswith(("-moz-", "-ms-"))
