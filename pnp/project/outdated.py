"""Warnings for a user's copies of the rules, parts and messages that cannot follow a house rule in force.

A copy falls short where it lacks a condition or a number by which the shipped template follows the rule.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.engine.house_rules import not_standard, written
from pnp.errors import Location, Problem
from pnp.games import book
from pnp.i18n.markup import placeholders
from pnp.i18n.messages import Message, load_messages
from pnp.inputs.paths import BUILT_IN, SHIPPED, shown
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.conditions import Choices, Condition, Test, holds
from pnp.sources.markdown import MarkdownFile, read_markdown
from pnp.sources.parts import Part, Template, load_parts, part_names
from pnp.sources.values import Text

_SEE_THE_SHIPPED = "To see how pnp's own does it, run `pnp init --templates` in an empty folder."


class Uses(NamedTuple):
    """What a template asks about and what it fills in."""

    tests: set[Test]
    placeholders: set[str]


def outdated_warnings(
    project: Path,
    parts: list[Part],
    markdown: Mapping[tuple[str, str | None], MarkdownFile],
    books: Mapping[str, Book],
    choices: Choices,
) -> list[Problem]:
    changed = {game: own for game, own in books.items() if not_standard(own.game.house_rules, own.rules)}
    warnings: list[Problem | None] = []
    for (name, game), file in markdown.items():
        if game in changed and not file.path.is_relative_to(SHIPPED):
            warnings.append(_check_markdown(file, name, changed[game], choices))
    for part in parts:
        if part.game in changed and not part.template.location.source.startswith(BUILT_IN):
            warnings.append(_check_part(part, changed[part.game], choices))
    for game, own in changed.items():
        templates = [part.template for part in parts if part.game == game]
        if templates:
            warnings += _check_messages(project, templates, own)
    return [warning for warning in dict.fromkeys(warnings) if warning]


def _check_markdown(file: MarkdownFile, name: str, own: Book, choices: Choices) -> Problem | None:
    location = Location(shown(file.path))
    if not (SHIPPED / "rules" / file.path.name.lower()).is_file():
        return None
    shipped = read_markdown(Text(name, location), own.game.name, SHIPPED, choices)

    def uses(one: MarkdownFile) -> Uses:
        return _uses((block.when for block in one.blocks), (block.text for block in one.blocks))

    return _falls_short(location, uses(file), uses(shipped), own)


def _check_part(part: Part, own: Book, choices: Choices) -> Problem | None:
    location = Location(part.template.location.source)
    if part.name not in part_names(SHIPPED):
        return None
    copies = _worded(part.template)
    names = {element.location.key for element in copies}
    texts = {text for element in copies for text in _texts(element)}
    # A copy need not say all that the shipped part says, so only what it has kept is compared.
    kept = [
        element
        for shipped in load_parts(SHIPPED, (Text(part.name, location),), (own.game.name,), choices)
        for element in _worded(shipped.template)
        if element.location.key in names or texts.intersection(_texts(element))
    ]

    def uses(elements: list[kinds.Element]) -> Uses:
        return _uses((one.when for one in elements), (text for one in elements for text in _texts(one)))

    return _falls_short(location, uses(copies), uses(kept), own)


def _worded(template: Template) -> list[kinds.Element]:
    return [element for element in template.elements() if isinstance(element, kinds.Label | kinds.Table)]


def _texts(element: kinds.Element) -> list[str]:
    return [text.text for text in kinds.texts_in(element)]


def _check_messages(project: Path, templates: list[Template], own: Book) -> list[Problem | None]:
    messages = load_messages(project).by_key
    shipped = load_messages(SHIPPED).by_key
    reworded = {key for key in shipped if messages[key].text != shipped[key].text}
    standard = book(own.game.name)
    printed: set[str] = set()
    passed_over = {key for key, other in own.reworded.items() if other not in reworded}
    for template in templates:
        for element in _worded(template):
            named = _uses([], _texts(element)).placeholders
            tests = tuple(test for test in element.when if test.name in own.cases)
            if holds(tests, own.cases):
                printed |= named
            elif holds(tests, standard.cases):
                passed_over |= named
    warnings: list[Problem | None] = []
    for key in sorted(reworded):
        message = messages[key]
        if key in printed:
            uses = Uses(set(), message.placeholders)
            warnings.append(_falls_short(message.location, uses, Uses(set(), shipped[key].placeholders), own))
        elif key in passed_over:
            warnings.append(_not_printed(message, own.reworded.get(key), own))
    return warnings


def _not_printed(message: Message, other: str | None, own: Book) -> Problem:
    rules = not_standard(own.game.house_rules, own.rules)
    return message.location.problem(
        f"your wording is not printed, since with {_listed(rules)} pnp says something else in its place.",
        f"Reword {other} too." if other else "Reword the message that is printed there too.",
    )


def _uses(conditions: Iterable[Condition], texts: Iterable[str]) -> Uses:
    tests = {test for condition in conditions for test in condition}
    return Uses(tests, {name for text in texts for name in placeholders(text)})


def _falls_short(location: Location, copy: Uses, shipped: Uses, own: Book) -> Problem | None:
    game = own.game
    standard = book(game.name)
    asked = {test.name.removeprefix(f"{game.name}.") for test in copy.tests}
    conditions = {
        test.name
        for test in shipped.tests
        if test.name not in asked and holds((test,), own.cases) != holds((test,), standard.cases)
    }
    numbers = {
        name
        for name in shipped.placeholders - copy.placeholders
        if own.facts.get(name) != standard.facts.get(name)
    }

    def is_cause(name: str) -> bool:
        without = book(game.name, own.rules.changed(**{name: game.house_rules[name].standard}))
        changes_a_case = any(without.cases[one] != own.cases[one] for one in conditions)
        return changes_a_case or any(without.facts[one] != own.facts[one] for one in numbers)

    if not (conditions or numbers):
        return None
    rules = not_standard(game.house_rules, own.rules)
    causes = {name: value for name, value in rules.items() if is_cause(name)} or rules
    if asked >= causes.keys():
        return None  # it has words of its own for these very rules
    lacking = [f"the condition {name}={written(own.cases[name])}" for name in sorted(conditions)]
    lacking += [f"{{{name}}}" for name in sorted(numbers)]
    return location.problem(
        f"this cannot follow the house rule {_listed(causes)}, so the kit may contradict itself.",
        f"Use {' and '.join(lacking)} in it, or remove it. {_SEE_THE_SHIPPED}",
    )


def _listed(rules: Mapping[str, object]) -> str:
    return " and ".join(f"{name} = {written(value)}" for name, value in rules.items())
