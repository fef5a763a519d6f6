"""Many games between two players, reduced to figures as they are played."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from pnp.engine.game import Event
from pnp.engine.players import Strategy
from pnp.engine.records import GameRecord

BATCH = 250
Z95 = 1.959964


class Match(Struct, frozen=True):
    blank: GameRecord  # the game and its rules, with no deal or moves
    x: Strategy
    o: Strategy
    seed: int
    keep_records: bool = False


class Figures(Struct):
    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Figures") -> None:
        self.games += other.games
        self.wins.update(other.wins)
        self.sums.update(other.sums)
        self.squares.update(other.squares)

    def share(self, outcome: str) -> tuple[float, float, float]:
        """An outcome's share of the games, with its 95% Wilson interval."""
        n, share = self.games, self.wins[outcome] / self.games
        centre = share + Z95**2 / (2 * n)
        spread = Z95 * sqrt(share * (1 - share) / n + Z95**2 / (4 * n * n))
        scale = 1 + Z95**2 / n
        return share, max(0.0, (centre - spread) / scale), (centre + spread) / scale

    def mean(self, tally: str) -> tuple[float, float | None]:
        """A count per game, with half its 95% interval. One game gives no interval."""
        n, mean = self.games, self.sums[tally] / self.games
        if n == 1:
            return mean, None
        variance = max(0.0, self.squares[tally] - n * mean * mean) / (n - 1)
        return mean, Z95 * sqrt(variance / n)


def batches(match: Match, games: int) -> Iterator[tuple[Match, int, int]]:
    """Each batch has its own seed, so the figures do not depend on how many cores share the work."""
    for first in range(0, games, BATCH):
        yield match, first, min(BATCH, games - first)


def play_batch(match: Match, first: int, count: int) -> tuple[Figures, list[str]]:
    blank, rng = match.blank, Random(f"{match.seed}/{first}")
    game, seats = blank.games[blank.game], {"X": match.x, "O": match.o}
    figures, records = Figures(count), []
    for _ in range(count):
        deal = game.shuffle(rng)
        state = game.start(deal, blank.rules, blank.numbering)
        moves = []
        history: list[Event] = []
        while turn := state.turn:
            move = seats[turn](state.view(), rng)
            state, events = state.play(move)
            moves.append(move)
            history += events
        result = state.result
        figures.wins[(result and result.winner) or "draw"] += 1
        kinds: Counter[type[Event]] = Counter(map(type, history))
        for kind, times in kinds.items():
            figures.sums[kind.tally] += times
            figures.squares[kind.tally] += times * times
        if match.keep_records:
            records.append(replace(blank, deal=deal, moves=tuple(moves)).to_json())
    return figures, records
