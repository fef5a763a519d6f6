"""`pnp simulate --compare`: a row for each value of a house rule, and which differences are real."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pnp.cli.results import OUTCOMES, rules_in_force, rules_text
from pnp.engine.house_rules import written
from pnp.engine.simulation import FEWEST_GAMES, Figures, Match, means_differ, shares_differ
from pnp.errors import Location, PnpError, quoted
from pnp.games import GAMES
from pnp.project.settings import Settings, load_settings

FALSE_ALARMS = 0.05  # the chance that a table calls any difference real when none is

_FLAG = Location("--compare")


def compared_settings(
    compare: str, game: str, config: str | None, seed: int | None, flags: Sequence[str]
) -> list[Settings]:
    """The settings under each value in NAME=A,B,C. `flags` are the values of --rule."""
    declared = GAMES[game].house_rules
    name, equals, listed = compare.partition("=")
    if not equals:
        raise _FLAG.error(f"{quoted(compare)} has no values.", "Write NAME=A,B,C, such as hand=5,6.")
    name = _bare(name, game)
    if name not in declared:
        raise _FLAG.unknown(f"house rule of {game}", name, declared)
    if any(_bare(flag.partition("=")[0], game) == name for flag in flags):
        raise _FLAG.error(f"--rule gives {name} too.", "Remove that one.")
    given = [value for value in listed.split(",") if value.strip()]
    values = dict.fromkeys(declared[name].read(value.strip(), _FLAG) for value in given)
    if len(values) < 2:
        example = ",".join(map(written, declared[name].values[:2]))
        raise _FLAG.error("this needs two or more different values.", f"Write them as in {name}={example}.")
    rows = []
    for value in values:
        rule = [*flags, f"{name}={written(value)}"]
        try:
            rows.append(load_settings(config, {"game": game, "seed": seed, "rule": rule}))
        except PnpError as error:
            if (error.problem.file, error.problem.key) != ("--rule", name):
                raise
            raise PnpError.of(error.problem._replace(file=_FLAG.source)) from None
    return rows


def _bare(name: str, game: str) -> str:
    return name.strip().lower().replace("-", "_").removeprefix(f"{game}.")


def comparison_lines(matches: Sequence[Match], figures: Sequence[Figures], x: str, o: str) -> Iterator[str]:
    game = GAMES[matches[0].blank.game]
    shared = rules_in_force(matches[0])
    name = next(name for name, value in rules_in_force(matches[1]).items() if value != shared[name])
    del shared[name]
    values = [written(rules_in_force(match)[name]) for match in matches]
    length = game.tallies[0]
    heading = f"{game.name}: {figures[0].games:,} games a row, X {x} against O {o}"
    yield f"{heading}, {rules_text(shared)}\n" if shared else f"{heading}\n"
    table = [[name, *OUTCOMES.values(), length.replace("_", " ")]]
    for value, row in zip(values, figures, strict=True):
        table.append([value, *(_share(row, outcome) for outcome in OUTCOMES), _mean(row, length)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        yield "   ".join(map(str.ljust, cells, widths)).rstrip()
    yield "\nEach figure has its 95% interval in brackets."
    yield from _verdict(name, dict(zip(values, figures, strict=True)), length)


def _share(figures: Figures, outcome: str) -> str:
    share, low, high = figures.share(outcome)
    return f"{share:5.1%} ({100 * low:.1f}-{100 * high:.1f})"


def _mean(figures: Figures, tally: str) -> str:
    mean, half = figures.mean(tally)
    return f"{mean:.1f}" if half is None else f"{mean:.1f} ({max(mean - half, 0):.1f}-{mean + half:.1f})"


def _verdict(name: str, rows: dict[str, Figures], length: str) -> Iterator[str]:
    """The more pairs of figures there are, the further apart each must lie (Bonferroni's correction)."""
    from statistics import NormalDist

    if any(row.games < FEWEST_GAMES for row in rows.values()):
        yield f"Too few games to tell which differences are real. Play {FEWEST_GAMES} or more."
        return
    labels = {**OUTCOMES, length: length.replace("_", " ")}
    pairs = list(combinations(rows, 2))
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / (2 * len(pairs) * len(labels)))
    real = []
    is_all_real = True
    for measure, label in labels.items():
        differ = shares_differ if measure in OUTCOMES else means_differ
        apart = [(a, b) for a, b in pairs if differ(rows[a], rows[b], measure, limit)]
        if len(apart) < len(pairs):
            is_all_real = False
        if apart == pairs:
            real.append(label if len(pairs) == 1 else f"{label} (between all rows)")
        elif apart:
            real.append(f"{label} ({name} {', '.join(f'{a} against {b}' for a, b in apart)})")
    if not real:
        yield "No difference is clearly real: all could be chance. More --games would show smaller ones."
        return
    yield f"Real differences: {'; '.join(real)}."
    if not is_all_real:
        yield "The others could be chance."
