"""`[rules]` and `--rule`: which game each house rule is meant for, and what templates may ask about them."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from pnp.engine.house_rules import (
    STANDARD,
    HouseRule,
    HouseRules,
    RuleValue,
    in_force,
    in_words,
    not_standard,
    read_house_rules,
    written,
)
from pnp.errors import Location, Problem
from pnp.games import GAMES, book
from pnp.sources import values
from pnp.sources.toml import Node, plain_key


class GameRules(Struct, frozen=True):
    """One game's house rules, and where each one that the user set was written."""

    rules: HouseRules = STANDARD
    given: Mapping[str, Location] = {}


class Setting(Struct, frozen=True):
    game: str | None  # None where the name is bare
    name: str
    value: object
    location: Location


def rule_keys() -> dict[str, tuple[str, HouseRule]]:
    """Each house rule and its game, under the shortest key that names it in any kit."""
    return {
        name if len(_games_with(name)) == 1 else f"{game}.{name}": (game, rule)
        for game in GAMES
        for name, rule in GAMES[game].house_rules.items()
    }


def _games_with(name: str) -> list[str]:
    return [game for game in GAMES if name in GAMES[game].house_rules]


def read_rules(
    table: Node | None, flags: Node | None, file_games: Node | None, games: Sequence[str]
) -> dict[str, GameRules]:
    """Every game's rules. A flag beats the project file.

    A bare name in the file goes by the file's own games where it can, so `--game` never gives it to another.
    """
    given: dict[str, dict[str, tuple[object, Location]]] = {game: {} for game in GAMES}
    in_file = _games_named(file_games)
    for node, kits in ((table, [in_file, games]), (flags and _as_table(flags), [games])):
        named: dict[tuple[str, str], Setting] = {}
        for setting in _settings_in(node) if node else ():
            game = _game_of(setting, kits)
            earlier = named.setdefault((game, setting.name), setting)
            if node is table and earlier is not setting:
                raise setting.location.error(f"{game}.{setting.name} is given twice.", "Remove one.")
            given[game].pop(setting.name, None)  # the latest is the one that an error points to
            given[game][setting.name] = setting.value, setting.location
    return {
        game: GameRules(
            read_house_rules(GAMES[game].house_rules, own),
            {name: location for name, (_, location) in own.items()},
        )
        for game, own in given.items()
    }


def _games_named(node: Node | None) -> list[str]:
    """The file's `games`, which nothing has checked if a flag replaced them."""
    named = node.value if node and isinstance(node.value, list) else str(node and node.value).split(",")
    return [str(game).strip().lower() for game in named]


def _as_table(node: Node) -> Node:
    """The values of `--rule` as a table. `pnp.build` may be given one already."""
    if isinstance(node.value, dict):
        return node
    table: dict[str, Node] = {}
    for flag in values.list_of(values.string)(node):
        name, equals, value = flag.partition("=")
        if not equals:
            raise Node(flag, node.location, node.folder).expected("NAME=VALUE, such as ace=low")
        key = plain_key(name)
        table.pop(key, None)
        table[key] = Node(value, node.location.child(key), node.folder)
    return Node(table, node.location, node.folder)


def _settings_in(node: Node) -> Iterator[Setting]:
    for key, item in node.table().items():
        if key in GAMES:
            for name, inner in item.table().items():
                yield Setting(key, name, inner.value, inner.location)
        elif isinstance(item.value, dict) and not _games_with(key):
            raise item.location.unknown("game", key, GAMES)
        else:
            game, dot, name = key.rpartition(".")
            yield Setting(game.strip() if dot else None, name.strip(), item.value, item.location)


def _game_of(setting: Setting, kits: Sequence[Sequence[str]]) -> str:
    name, location = setting.name, setting.location
    having = _games_with(name)
    if setting.game is not None:
        if setting.game not in GAMES:
            raise location.unknown("game", setting.game, GAMES)
        if setting.game not in having:
            raise location.unknown(f"house rule of {setting.game}", name, GAMES[setting.game].house_rules)
        return setting.game
    if not having:
        raise location.unknown("house rule", name, rule_keys())
    for kit in (*kits, having):
        candidates = [game for game in having if game in kit]
        if len(candidates) == 1:
            return candidates[0]
    equals = "=" if location.source.startswith("--") else " = "
    value = written(setting.value).strip() if isinstance(setting.value, str | int) else "VALUE"
    forms = " or ".join(f"{game}.{name}{equals}{value[:20]}" for game in having)
    raise location.error(f"more than one game has a rule called {name}.", f"Write {forms}.")


def idle_rule_warnings(rules: Mapping[str, GameRules], games: Sequence[str]) -> list[Problem]:
    """For each rule that the user changed to no effect."""
    warnings = []
    for game, own in rules.items():
        idle = book(game, own.rules).idle_rules
        for name in not_standard(GAMES[game].house_rules, own.rules):
            if name in own.given and game not in games:
                cause = f"this rule changes nothing, since this kit does not have {game}."
                warnings.append(own.given[name].problem(cause, "Remove it, or add that game."))
            elif name in own.given and name in idle:
                cause = f"this rule changes nothing, since {idle[name]}."
                warnings.append(own.given[name].problem(cause, "Remove it."))
    return warnings


def rule_choices() -> dict[str, tuple[str, ...]]:
    """The conditions that the games add to templates, with the values of each."""
    choices: dict[str, tuple[str, ...]] = dict.fromkeys(game_cases(()), ("true", "false"))
    for game in GAMES:
        own = {name: tuple(map(written, rule.values)) for name, rule in GAMES[game].house_rules.items()}
        own |= dict.fromkeys(book(game).conditions, ("true", "false"))
        for name, possible in own.items():
            choices[f"{game}.{name}"] = possible
            choices[name] = tuple(dict.fromkeys(choices.get(name, ()) + possible))
    return choices


def game_cases(games: Sequence[str]) -> dict[str, bool]:
    """The conditions on which games a kit has."""
    return {"two_games": len(set(games)) == 2} | {f"with_{game}": game in games for game in GAMES}


def rule_cases(rules: Mapping[str, GameRules], game: str | None) -> dict[str, RuleValue]:
    """The value of each of those conditions. In a game's own part, a bare name is that game's."""
    cases: dict[str, RuleValue] = {}
    for each, own in rules.items():
        for name, value in book(each, own.rules).cases.items():
            cases[f"{each}.{name}"] = value
            if each == game or name not in cases:
                cases[name] = value
    return cases


def rule_values(rules: Mapping[str, GameRules]) -> dict[str, RuleValue]:
    """The value in force under each of `rule_keys`."""
    return {
        key: in_force(GAMES[game].house_rules, rules[game].rules)[rule.name]
        for key, (game, rule) in rule_keys().items()
    }


def rule_descriptions() -> dict[str, str]:
    """Each rule's game and values, for `pnp list`."""
    descriptions = {}
    for key, (game, rule) in rule_keys().items():
        standard = f"{written(rule.standard)} (default)"
        if isinstance(rule.values, range):
            descriptions[key] = f"{game}: {standard}, or {in_words(rule.values)}"
        else:
            others = [value for value in rule.values if value != rule.standard]
            descriptions[key] = f"{game}: {standard} or {in_words(others)}"
    return descriptions


def every_rule_flag() -> list[str]:
    """Each NAME=VALUE, for shell completion."""
    return [f"{key}={written(value)}" for key, (_, rule) in rule_keys().items() for value in rule.values]
