"""Round robins: who plays whom in each round, in groups that are small enough for a lesson."""

from math import ceil

MIN_GROUP = 3  # players; two would play only once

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


def round_count(players: int) -> int:
    """In an odd group, each player sits out one round."""
    return players if players % 2 else players - 1


def group_sizes(players: int, most: int) -> list[int]:
    """As few groups as `most` allows, with none under MIN_GROUP, and sizes that differ by one at most.

    The even groups come first, so that the pairs of the list stay together for as long as they can.
    """
    groups = max(1, min(ceil(players / most), players // MIN_GROUP))
    sizes = [(players + at) // groups for at in range(groups)]
    return sorted(sizes, key=lambda size: size % 2)
