"""What a teacher is told about how the class list was read: a summary, and each doubt with its cure."""

from collections.abc import Callable, Sequence
from itertools import groupby

from pnp.errors import Location, Problem, quoted
from pnp.project.list_columns import Layout, letter
from pnp.project.list_rows import Reason, Verdict

SHOWN = 3  # names at each end of the list, and rows that are quoted for one reason
MAX_DOUBTS = 5  # of a sort; any more share one warning

Locate = Callable[[Sequence[int]], Location]  # where some rows are


def row_numbers(numbers: Sequence[int]) -> str:
    """Such as "rows 2, 5-9"."""
    runs = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        own = [str(number) for _, number in run]
        runs += [f"{own[0]}-{own[-1]}"] if len(own) > 2 else own
    return f"{'rows' if len(numbers) > 1 else 'row'} {', '.join(runs)}"


def quoted_some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - SHOWN} more" if len(texts) > SHOWN else ""
    return ", ".join(map(quoted, texts[:SHOWN])) + more


def describe_source(layout: Layout, sheet: str) -> str:
    """Such as: column B ("Name") of the sheet "4b"."""
    columns = []
    for column in sorted(layout.columns.of_names):
        headed = layout.heading.cell(column) if layout.heading else ""
        columns.append(f"{letter(column)} ({quoted(headed)})" if headed else letter(column))
    *others, last = columns
    source = f"columns {', '.join(others)} and {last}" if others else f"column {last}"
    return f"{source} of the sheet {quoted(sheet)}" if sheet else source


def describe_players(names: Sequence[str], source: str) -> str:
    shown = [*names[:SHOWN], "...", *names[-SHOWN:]] if len(names) > 2 * SHOWN + 1 else names
    listed = ", ".join(shown).removesuffix(".")
    return f"{len(names)} {'players' if len(names) > 1 else 'player'}, from {source}: {listed}."


def describe_left_out(rows: Sequence[tuple[int, str, Reason]]) -> str:
    """Gives every row's number. Each row is its number, its text and its reason."""
    groups = []
    for reason in Reason:
        own = [(number, text) for number, text, why in rows if why is reason]
        if own:
            numbers = row_numbers([number for number, _ in own])
            groups.append(f"{numbers} ({reason.value}): {quoted_some([text for _, text in own])}")
    return f"Left out: {'; '.join(groups)}."


def row_doubts(verdicts: list[Verdict], layout: Layout, locate: Locate) -> list[Problem]:
    """A warning for each row that may have been judged wrongly. Many of one sort share a warning."""
    problems = []
    for reason in (*Reason, None):
        doubted = [verdict for verdict in verdicts if verdict.is_doubtful and verdict.reason is reason]
        is_shared = len(doubted) > MAX_DOUBTS or reason in (Reason.NO_NAME, Reason.ERROR)
        for some in [doubted] if doubted and is_shared else [[verdict] for verdict in doubted]:
            numbers = [verdict.row.number for verdict in some]
            texts = [verdict.excerpt or verdict.row.text for verdict in some]
            cause, fix = _doubt(reason, quoted_some(texts), str(numbers))
            if layout.heading:
                cause += f" The heading, in row {layout.heading.number}, is {quoted(layout.heading.text)}."
            problems.append(locate(numbers).problem(cause, fix))
    return problems


def _doubt(reason: Reason | None, text: str, numbers: str) -> tuple[str, str]:
    """The cause and the fix."""
    skip = f"class.skip = {numbers} in pnp.toml"
    if reason is None:
        return f"taken for a player, though unlike the other rows: {text}.", f"If that is wrong, set {skip}."
    if reason is Reason.NO_NAME:
        return f"left out, as there is no name: {text}.", f"Add the name, or set {skip}."
    if reason is Reason.ERROR:
        return f"left out, as the name is a spreadsheet's error: {text}.", f"Mend the formula, or set {skip}."
    return (
        f"not taken for a player: {text}.",
        f"If that is wrong, set class.keep = {numbers} in pnp.toml; if it is right, class.skip = {numbers}.",
    )
