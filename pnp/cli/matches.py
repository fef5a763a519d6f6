"""Playing a simulation's games on every core, with progress and records."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from pathlib import Path

from pnp.cli.terminal import with_progress
from pnp.engine.simulation import Figures, Match, batches, play_batch
from pnp.output.files import staging
from pnp.workers import in_order


def play_matches(matches: Sequence[Match], games: int, records: Path | None) -> list[Figures]:
    """The figures of each match over so many games."""
    totals = [Figures() for _ in matches]
    batches_each = ceil(games / matches[0].batch)
    count = batches_each * len(matches)

    def play() -> Iterator[bytes]:
        jobs = chain.from_iterable(batches(match, games) for match in matches)
        results = with_progress(in_order(play_batch, jobs, count, True), count, "Playing")
        for number, (figures, lines) in enumerate(results):
            totals[number // batches_each].add(figures)
            yield "".join(f"{line}\n" for line in lines).encode()

    if records is None:
        for _ in play():
            pass
    else:
        with staging() as files:
            files.write(records, play())
    return totals
