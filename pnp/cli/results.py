"""Boards, results and a simulation's figures, as text."""

from collections.abc import Iterator, Mapping

from pnp.engine.game import Game
from pnp.engine.house_rules import RuleValue, in_force, written
from pnp.engine.simulation import Figures, Match
from pnp.games import GAMES

OUTCOMES = {"X": "X wins", "O": "O wins", "draw": "draws"}


def board_lines(cells: list[str]) -> list[str]:
    width = max(1, *map(len, cells))
    return [
        "  " + " ".join((cell or ".").center(width) for cell in cells[at : at + 3]).rstrip()
        for at in (0, 3, 6)
    ]


def result_line(state: Game) -> str:
    result = state.result
    if result is None:
        return f"The game is unfinished: it is {state.turn}'s turn."
    score = f" Score: X {result.score[0]}, O {result.score[1]}." if result.score else ""
    return (f"{result.winner} wins." if result.winner else "The game is a draw.") + score


def rules_in_force(match: Match) -> dict[str, RuleValue]:
    return in_force(GAMES[match.blank.game].house_rules, match.blank.rules)


def figures_object(match: Match, figures: Figures) -> dict[str, object]:
    """What `--json` prints."""
    per_game = {tally: round(figures.mean(tally)[0], 4) for tally in GAMES[match.blank.game].tallies}
    wins = {outcome: figures.wins[outcome] for outcome in OUTCOMES}
    return {"games": figures.games, "wins": wins, "per_game": per_game}


def rules_text(rules: Mapping[str, RuleValue]) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in rules.items())


def figures_lines(match: Match, figures: Figures, x: str, o: str) -> Iterator[str]:
    game = GAMES[match.blank.game]
    rules = rules_text(rules_in_force(match))
    yield f"{match.blank.game}: {figures.games:,} games, X {x} against O {o}, {rules}"
    yield f"\n{'Outcome':<28}{'share':>7}   95% interval"
    for outcome, label in OUTCOMES.items():
        share, low, high = figures.share(outcome)
        interval, bar = f"{low:.1%} to {high:.1%}", "#" * round(25 * share)
        yield f"  {label:<26}{share:7.1%}   {interval:<18}{bar}".rstrip()
    yield f"\n{'In each game':<28}{'mean':>7}   95% interval"
    for tally in game.tallies:
        mean, half = figures.mean(tally)
        interval = "" if half is None else f"   {max(mean - half, 0):.2f} to {mean + half:.2f}"
        yield f"  {tally.replace('_', ' '):<26}{mean:7.2f}{interval}"
