"""Many games between two players, reduced to figures as they are played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import hypot, sqrt
from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from pnp.engine.expert import Expert
from pnp.engine.game import Event, Move
from pnp.engine.players import Strategy
from pnp.engine.records import GameRecord

BATCH = 250  # games
EXPERT_BATCH = 2  # few, so that progress shows and every core has work to the end
DEFAULT_GAMES = 10_000
EXPERT_SECONDS = 110  # of work in a run of the default length: near a minute on two cores
FEWEST_GAMES = 20
Z95 = 1.959964


class Match(Struct, frozen=True):
    blank: GameRecord  # the game and its rules, with no deal or moves
    x: Strategy
    o: Strategy
    seed: int
    keep_records: bool = False

    @property
    def experts(self) -> list[Expert]:
        return [player for player in (self.x, self.o) if isinstance(player, Expert)]

    @property
    def batch(self) -> int:
        return EXPERT_BATCH if self.experts else BATCH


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
        n = self.games
        share = self.wins[outcome] / n
        centre = share + Z95**2 / (2 * n)
        spread = Z95 * sqrt(share * (1 - share) / n + Z95**2 / (4 * n * n))
        scale = 1 + Z95**2 / n
        return share, max(0.0, (centre - spread) / scale), (centre + spread) / scale

    def mean(self, tally: str) -> tuple[float, float | None]:
        """A count per game, with half its 95% interval. One game gives no interval."""
        n = self.games
        mean = self.sums[tally] / n
        if n == 1:
            return mean, None
        variance = max(0.0, self.squares[tally] - n * mean * mean) / (n - 1)
        return mean, Z95 * sqrt(variance / n)


def default_games(matches: Sequence[Match]) -> int:
    """How many games of each match to play. It follows from counts alone, so any machine agrees."""
    if not matches[0].experts:
        return DEFAULT_GAMES
    seconds = 0.0
    for match in matches:
        careful = match.experts[0].careful
        trial = replace(match, x=careful, o=careful)
        rng = Random(0)
        moves = sum(len(_play_game(trial, rng)[0].moves) for _ in range(FEWEST_GAMES)) / FEWEST_GAMES
        for expert in match.experts:
            seconds += moves / 2 * expert.milliseconds / 1000
    return max(FEWEST_GAMES, round(int(EXPERT_SECONDS / seconds), -1))


def batches(match: Match, games: int) -> Iterator[tuple[Match, int, int]]:
    """Each batch has its own seed, so the figures do not depend on how many cores share the work."""
    for first in range(0, games, match.batch):
        yield match, first, min(match.batch, games - first)


def play_batch(match: Match, first: int, count: int) -> tuple[Figures, list[str]]:
    """The figures of `count` games, and their records as JSON if the match keeps those."""
    rng = Random(f"{match.seed}/{first}")
    figures = Figures(count)
    records = []
    for _ in range(count):
        record, events, outcome = _play_game(match, rng)
        figures.wins[outcome] += 1
        kinds: Counter[type[Event]] = Counter(map(type, events))
        for kind, times in kinds.items():
            figures.sums[kind.tally] += times
            figures.squares[kind.tally] += times * times
        if match.keep_records:
            records.append(record.to_json())
    return figures, records


def _play_game(match: Match, rng: Random) -> tuple[GameRecord, list[Event], str]:
    """One game's record, its events, and its outcome: X, O or draw."""
    blank = match.blank
    game = blank.games[blank.game]
    seats = {"X": match.x, "O": match.o}
    deal = game.shuffle(rng, blank.rules)
    state = game.start(deal, blank.rules, blank.numbering)
    moves: list[Move] = []
    history: list[Event] = []
    while turn := state.turn:
        move = seats[turn](state.view(), rng)
        state, events = state.play(move)
        moves.append(move)
        history += events
    winner = state.result and state.result.winner
    return replace(blank, deal=deal, moves=tuple(moves)), history, winner or "draw"


def shares_differ(first: Figures, second: Figures, outcome: str, limit: float) -> bool:
    """Whether an outcome's two shares lie more than `limit` standard errors apart."""
    pooled = (first.wins[outcome] + second.wins[outcome]) / (first.games + second.games)
    error = sqrt(pooled * (1 - pooled) * (1 / first.games + 1 / second.games))
    return abs(first.share(outcome)[0] - second.share(outcome)[0]) > limit * error


def means_differ(first: Figures, second: Figures, tally: str, limit: float) -> bool:
    """Whether a count's two means lie more than `limit` standard errors apart."""
    first_mean, first_half = first.mean(tally)
    second_mean, second_half = second.mean(tally)
    if first_half is None or second_half is None:
        return False
    return abs(first_mean - second_mean) > limit * hypot(first_half, second_half) / Z95
