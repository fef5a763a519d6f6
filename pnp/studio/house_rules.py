"""The controls for house rules, made from what each game declares."""

from functools import cache
from typing import Any

from pnp.engine.house_rules import RuleValue
from pnp.games import GAMES, book
from pnp.project.house_rules import rule_keys, rule_values
from pnp.project.settings import Settings
from pnp.sources.toml import plain_key

RULES = {f"rules.{key}": declared for key, declared in rule_keys().items()}


@cache
def presets() -> dict[str, dict[str, RuleValue]]:
    """Choices that set several rules at once: for each one's control, the value of each rule's control."""
    controls = {(game, rule.name): control for control, (game, rule) in RULES.items()}
    return {
        f"preset.{label}": {controls[game, name]: value for name, value in values.items()}
        for game in GAMES
        for label, values in book(game).presets.items()
    }


def rule_choices() -> list[dict[str, Any]]:
    """Each game's presets and rules. `label` is the key of one of the kit's messages."""
    choices: list[dict[str, Any]] = []
    for control, values in presets().items():
        game, _ = RULES[next(iter(values))]
        label = control.removeprefix("preset.")
        choices.append(
            {"control": control, "game": game, "label": label, "values": [False, True], "standard": False}
        )
    for control, (game, rule) in RULES.items():
        # A switch is off at its standard value.
        listed = (
            list(rule.values) if rule.label else sorted(rule.values, key=lambda one: one != rule.standard)
        )
        choices.append(
            {
                "control": control,
                "game": game,
                "label": rule.label or rule.message,
                "values": listed,
                "standard": rule.standard,
            }
        )
    return choices


def rule_spellings(control: str) -> list[str]:
    """The keys under which pnp.toml may have what this control sets."""
    keys = []
    for one in presets().get(control, [control]):
        game, rule = RULES[one]
        keys += [f"rules.{rule.name}", f"rules.{game}.{rule.name}"]
    return keys


def chosen_rules(settings: Settings) -> dict[str, RuleValue]:
    values = {f"rules.{key}": value for key, value in rule_values(settings.house_rules).items()}
    for control, preset in presets().items():
        values[control] = all(values[rule] == value for rule, value in preset.items())
    return values


def changed_rules(settings: Settings, control: str, value: RuleValue) -> dict[str, Any]:
    """The keys to set. A rule stays under the key that the user wrote, and a standard one needs none."""
    wanted = {control: value}
    if control in presets():
        wanted = {one: own if value else RULES[one][1].standard for one, own in presets()[control].items()}
    changes = {}
    for one, new in wanted.items():
        game, rule = RULES[one]
        written = settings.house_rules[game].given.get(rule.name)
        changes[plain_key(written.key) if written else one] = None if new == rule.standard else new
    return changes
