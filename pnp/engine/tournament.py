"""Round robins: who plays whom in each round, in groups that are small enough for a lesson."""

from math import ceil

Round = list[int | None]  # each player's opponent; None for a bye


def round_robin(count: int) -> list[Round]:
    """Each of `count` players meets every other once. In the first round, neighbours meet."""
    seats = count + count % 2
    # Players face each other across a long table. One stays, and the rest move on a seat each round.
    table = [*range(0, seats, 2), *range(seats - 1, 0, -2)]
    rounds = []
    for _ in range(seats - 1):
        facing = dict(zip(table, reversed(table), strict=True))
        rounds.append([facing[player] if facing[player] < count else None for player in range(count)])
        table.insert(1, table.pop())
    return rounds


def split_into_groups(count: int, most: int) -> list[range]:
    """As few groups as there can be. Where that allows, pairs stay together, so that few have a bye."""
    groups = ceil(count / most)
    sizes = [2 * size for size in _shares(ceil(count / 2), groups)]
    sizes[-1] -= count % 2
    if max(sizes) > most or min(sizes) < 3:
        sizes = _shares(count, groups)
    return [range(sum(sizes[:at]), sum(sizes[: at + 1])) for at in range(groups)]


def _shares(count: int, parts: int) -> list[int]:
    """As equal as they can be, the smaller first."""
    return [(count + at) // parts for at in range(parts)]
