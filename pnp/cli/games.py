"""pnp example, pnp replay and pnp simulate"""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Any

import click

from pnp.cli import options
from pnp.cli.options import completing
from pnp.cli.terminal import show_text, warn, with_progress
from pnp.errors import Location

if TYPE_CHECKING:
    from pnp.project.settings import Settings
    from pnp.rulebook.narrator import Narrator

MAX_GAMES = 100_000_000
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for another program to read.")
_PLAYER: dict[str, Any] = {
    "default": "random",
    "show_default": True,
    "metavar": "PLAYER",
    "shell_complete": completing("players"),
    "help": "random or careful.",
}


def _narrator(game: str, settings: "Settings") -> "Narrator":
    from pnp.games import book
    from pnp.i18n.languages import ENGLISH, find_language
    from pnp.i18n.words import Words
    from pnp.rulebook.narrator import Narrator

    tag, location = settings.lang[0]
    words = Words(
        ENGLISH if tag.lower() == "all" else find_language(tag, location, settings.folder), settings.folder
    )
    return Narrator(words, {"X": settings.tiles.x.name, "O": settings.tiles.o.name}, book(game).suits)


def _warn_untranslated(narrator: "Narrator", settings: "Settings") -> None:
    from pnp.project.untranslated import translation_warnings

    for warning in translation_warnings(narrator.words, settings.folder):
        warn(warning)


def _known(kind: str, given: str, known: list[str], source: str) -> str:
    if given.strip().lower() not in known:
        raise Location(source).unknown(kind, given, known)
    return given.strip().lower()


@click.command(
    epilog="\b\nExamples:\n  pnp example royal --seed 7 --lang fr\n"
    "  pnp example tricktactoe --json > game.json"
)
@options.game_argument
@options.config
@click.option("--seed", type=int, metavar="N", help="Which example game to show.")
@options.rule
@click.option("--lang", metavar="TAG", shell_complete=completing("languages"), help="The story's language.")
@_json
def example(
    game: str, config: str | None, seed: int | None, rule: tuple[str, ...], lang: str | None, as_json: bool
) -> None:
    """Print the example game as text, or its record."""
    from pnp.cli.story import story_lines
    from pnp.games import GAMES, book
    from pnp.project import examples
    from pnp.project.settings import load_settings

    game = _known("game", game, list(GAMES), "pnp example")
    settings, records = examples.adopt_records(
        load_settings(config, {"seed": seed, "rule": rule, "lang": lang})
    )
    record = examples.example(game, settings, records)
    if as_json:
        click.echo(record.to_json())
        return
    narrator = _narrator(game, settings)
    story = book(game).tell(record, narrator)
    house_rules = book(game).house_rules_in_force(settings.rules, settings.board.numbering, narrator)
    show_text("\n".join(story_lines(game, story, house_rules, narrator)))
    _warn_untranslated(narrator, settings)


@click.command(epilog="\b\nExamples:\n  pnp puzzle royal\n  pnp puzzle tricktactoe --level 3 --seed 7")
@options.game_argument
@options.config
@click.option("--level", type=int, default=1, show_default=True, metavar="1|2|3", help="How hard it is.")
@click.option("--seed", type=int, metavar="N", help="Which puzzle to show.")
@options.rule
@click.option("--lang", metavar="TAG", shell_complete=completing("languages"), help="The puzzle's language.")
@_json
def puzzle(
    game: str,
    config: str | None,
    level: int,
    seed: int | None,
    rule: tuple[str, ...],
    lang: str | None,
    as_json: bool,
) -> None:
    """Print a puzzle and its answer."""
    import json

    from pnp.cli.story import puzzle_lines
    from pnp.engine.puzzles import LEVELS
    from pnp.engine.records import write_move
    from pnp.games import GAMES, Record, book
    from pnp.project.puzzles import find_puzzles
    from pnp.project.settings import load_settings

    game = _known("game", game, list(GAMES), "pnp puzzle")
    _known("level", str(level), [str(known) for known in LEVELS], "--level")
    settings = load_settings(config, {"seed": seed, "rule": rule, "lang": lang})
    (found,) = find_puzzles(game, settings.seed, settings.rules, settings.board.numbering, [level])
    if as_json:
        record = json.loads(Record(game, found.deal, found.moves, found.rules, found.numbering).to_json())
        click.echo(
            json.dumps({"record": record, "level": level, "solution": list(map(write_move, found.solution))})
        )
        return
    narrator = _narrator(game, settings)
    house_rules = book(game).house_rules_in_force(found.rules, found.numbering, narrator)
    show_text("\n".join(puzzle_lines(book(game).tell_puzzle(found, narrator), house_rules, narrator)))
    _warn_untranslated(narrator, settings)


@click.command(epilog="\b\nExample:\n  pnp replay game.json")
@click.argument("record", type=options.PATH)
@_json
def replay(record: str, as_json: bool) -> None:
    """Check a game record; print the final board and the result."""
    import json
    from pathlib import Path

    from pnp.cli.results import board_lines, result_line
    from pnp.engine.records import write_result
    from pnp.games import Record
    from pnp.inputs.paths import user_path
    from pnp.inputs.reading import read_record

    state = Record.from_json(read_record(user_path(record, Path())), record).replay()
    if as_json:
        click.echo(json.dumps(state.result and write_result(state.result)))
    else:
        click.echo("\n".join([*board_lines(state.contents()), "", result_line(state)]))


@click.command(
    epilog="\b\nExamples:\n  pnp simulate royal --rule ace=low\n"
    "  pnp simulate tricktactoe --games 2000 --x careful"
)
@options.game_argument
@options.config
@click.option(
    "--games", type=int, default=10_000, show_default=True, metavar="N", help="How many games to play."
)
@click.option("--x", **_PLAYER)
@click.option("--o", **_PLAYER)
@click.option("--seed", type=int, metavar="N", help="The same seed plays the same games.")
@options.rule
@click.option("--records", type=options.PATH, metavar="FILE", help="Write each game's record, one a line.")
@_json
def simulate(
    game: str,
    config: str | None,
    games: int,
    x: str,
    o: str,
    seed: int | None,
    rule: tuple[str, ...],
    records: str | None,
    as_json: bool,
) -> None:
    """Play many games, and show who wins and what happens."""
    import os
    from pathlib import Path

    from pnp.cli.results import figures_json, figures_lines
    from pnp.engine.players import STRATEGIES
    from pnp.engine.simulation import BATCH, Figures, Match, batches, play_batch
    from pnp.games import GAMES, Record, strategy
    from pnp.output.destinations import check_destination
    from pnp.output.files import staging
    from pnp.project.settings import load_settings
    from pnp.workers import in_order

    game = _known("game", game, list(GAMES), "pnp simulate")
    x, o = _known("player", x, list(STRATEGIES), "--x"), _known("player", o, list(STRATEGIES), "--o")
    if not 1 <= games <= MAX_GAMES:
        raise Location("--games").error(
            f"{games} games cannot be played.", f"Give a number from 1 to {MAX_GAMES:,}."
        )
    settings = load_settings(config, {"seed": seed, "rule": rule})
    blank = Record(game, None, (), settings.rules, settings.board.numbering)
    match = Match(blank, strategy(game, x), strategy(game, o), settings.seed, records is not None)
    total, count = Figures(), ceil(games / BATCH)

    def play() -> Iterator[bytes]:
        for figures, lines in with_progress(
            in_order(play_batch, batches(match, games), count, True), count, "Playing"
        ):
            total.add(figures)
            yield "".join(f"{line}\n" for line in lines).encode()

    if records is None:
        for _ in play():
            pass
    else:
        path = Path(os.path.expanduser(records))
        check_destination(path, settings.folder, named=path)
        with staging() as files:
            files.write(path, play())
    click.echo(figures_json(match, total) if as_json else "\n".join(figures_lines(match, total, x, o)))
