"""The commands about one game: pnp play, example, puzzle, replay and simulate."""

from typing import TYPE_CHECKING, Any

import click

from pnp.cli import options
from pnp.cli.options import completing
from pnp.cli.terminal import show_text, warn
from pnp.errors import Location

if TYPE_CHECKING:
    from pathlib import Path

    from pnp.project.settings import Settings
    from pnp.rulebook.narrator import Narrator

MAX_GAMES = 100_000_000
NEW_DEALS = 1_000_000
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for another program to read.")
_PLAYER: dict[str, Any] = {
    "show_default": True,
    "metavar": "PLAYER",
    "shell_complete": completing("players"),
    "help": "random, careful or expert.",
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
    x = settings.tiles.x
    o = settings.tiles.o
    return Narrator(words, {"X": x.name, "O": o.name}, book(game).suits, {"X": x.grammar, "O": o.grammar})


def _warn_untranslated(narrator: "Narrator") -> None:
    from pnp.project.untranslated import translation_warnings

    for warning in translation_warnings(narrator.words):
        warn(warning)


def _warn_of_idle_rules(game: str, settings: "Settings") -> None:
    """For each --rule that is another game's. The project file may well have rules for both."""
    from pnp.games import GAMES

    for other, own in settings.house_rules.items():
        for location in own.given.values():
            if other != game and location.source == "--rule":
                fix = f"The rules of {game} are {', '.join(GAMES[game].house_rules)}."
                warn(location.problem(f"this changes nothing, since it is a rule of {other}.", fix))


def _destination(given: str | None, settings: "Settings") -> "Path | None":
    """The file that a flag names for records, if it names one."""
    import os
    from pathlib import Path

    from pnp.output.destinations import check_destination

    if given is None:
        return None
    path = Path(os.path.expanduser(given))
    check_destination(path, settings.folder, named=path)
    return path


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
        load_settings(config, {"game": game, "seed": seed, "rule": rule, "lang": lang})
    )
    record = examples.example(game, settings, records)
    if as_json:
        click.echo(record.to_json())
        return
    narrator = _narrator(game, settings)
    story = book(game).tell(record, narrator)
    house_rules = book(game).house_rules_in_force(settings.rules_of(game), settings.board.numbering, narrator)
    show_text("\n".join(story_lines(game, story, house_rules, narrator)))
    _warn_untranslated(narrator)


@click.command(epilog="\b\nExamples:\n  pnp puzzle royal\n  pnp puzzle tricktactoe --level 3 --seed 7 --ask")
@options.game_argument
@options.config
@click.option("--level", type=int, default=1, show_default=True, metavar="1|2|3", help="How hard it is.")
@click.option("--seed", type=int, metavar="N", help="Which puzzle to show.")
@options.rule
@click.option("--lang", metavar="TAG", shell_complete=completing("languages"), help="The puzzle's language.")
@click.option("--ask", is_flag=True, help="Take your move first, and say whether it works.")
@_json
def puzzle(
    game: str,
    config: str | None,
    level: int,
    seed: int | None,
    rule: tuple[str, ...],
    lang: str | None,
    ask: bool,
    as_json: bool,
) -> None:
    """Print a puzzle and its answer."""
    import json

    from pnp.cli.story import answer_lines, puzzle_lines
    from pnp.engine.puzzles import LEVELS
    from pnp.engine.records import write_move
    from pnp.games import GAMES, Record, book
    from pnp.project.puzzles import find_puzzles, missing_levels
    from pnp.project.settings import load_settings

    if ask and as_json:
        raise click.UsageError("--json prints the answer at once, so it cannot go with --ask.")
    game = _known("game", game, list(GAMES), "pnp puzzle")
    _known("level", str(level), [str(known) for known in LEVELS], "--level")
    settings = load_settings(config, {"game": game, "seed": seed, "rule": rule, "lang": lang})
    (found,) = find_puzzles(game, settings.seed, settings.rules_of(game), settings.board.numbering, [level])
    for note in missing_levels(game, [level], [found], Location("--level")):
        warn(note)
    record = Record(game, found.deal, found.moves, found.rules, found.numbering)
    if as_json:
        solution = list(map(write_move, found.solution))
        position = json.loads(record.to_json())
        click.echo(json.dumps({"record": position, "level": found.level, "solution": solution}))
        return
    narrator = _narrator(game, settings)
    house_rules = book(game).house_rules_in_force(found.rules, found.numbering, narrator)
    told = book(game).tell_puzzle(found, narrator)
    show_text("\n".join(puzzle_lines(told, house_rules, narrator, numbered=ask)))
    if ask:
        from pnp.cli.play import ask_puzzle

        answer = ask_puzzle(record, found, told, narrator)
        if answer is None:
            return
        told = answer
    show_text("\n".join(answer_lines(told, narrator)))
    _warn_untranslated(narrator)


@click.command(
    epilog="\b\nType a move a line: 7 for a card or a space, or Q 5 for a card and its square."
    "\nYou can also type hint, undo or quit.\n\n"
    "\b\nExamples:\n  pnp play royal\n  pnp play tricktactoe --rule rounds=3 --record game.json"
)
@options.game_argument
@options.config
@click.option("--as", "side", default="x", show_default=True, metavar="x|o", help="Your side. X starts.")
@click.option("--against", default="careful", **_PLAYER)
@click.option("--seed", type=int, metavar="N", help="Which cards to deal. [default: new ones each time]")
@options.rule
@click.option("--lang", metavar="TAG", shell_complete=completing("languages"), help="The game's language.")
@click.option("--record", type=options.PATH, metavar="FILE", help="Save the game, for pnp build --example.")
def play(
    game: str,
    config: str | None,
    side: str,
    against: str,
    seed: int | None,
    rule: tuple[str, ...],
    lang: str | None,
    record: str | None,
) -> None:
    """Play a game against the computer."""
    from random import Random, randrange

    from pnp.cli.play import Sitting
    from pnp.engine.players import STRATEGIES
    from pnp.games import GAMES, Record
    from pnp.project.settings import load_settings

    game = _known("game", game, list(GAMES), "pnp play")
    side = _known("side", side, ["x", "o"], "--as")
    against = _known("player", against, list(STRATEGIES), "--against")
    settings = load_settings(config, {"game": game, "seed": seed, "rule": rule, "lang": lang})
    narrator = _narrator(game, settings)
    path = _destination(record, settings)
    _warn_of_idle_rules(game, settings)
    if seed is None:
        seed = randrange(NEW_DEALS)
        click.echo(f"To get these cards again, add --seed {seed}", err=True)
    rules = settings.rules_of(game)
    start = Record(game, GAMES[game].shuffle(Random(seed), rules), (), rules, settings.board.numbering)
    Sitting(start, "X" if side == "x" else "O", against, seed, narrator, path).play()
    _warn_untranslated(narrator)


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
    "  pnp simulate tricktactoe --games 2000 --x careful\n"
    "  pnp simulate tricktactoe --compare rounds=2,3,6 --x expert --o expert"
)
@options.game_argument
@options.config
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="How many games to play. [default: 10000, or about a minute's worth with expert]",
)
@click.option("--x", default="random", **_PLAYER)
@click.option("--o", default="random", **_PLAYER)
@click.option("--seed", type=int, metavar="N", help="The same seed plays the same games.")
@options.rule
@click.option(
    "--compare", multiple=True, metavar="NAME=A,B,C", help="Show a row for each value of one house rule."
)
@click.option("--records", type=options.PATH, metavar="FILE", help="Write each game's record, one a line.")
@_json
def simulate(
    game: str,
    config: str | None,
    games: int | None,
    x: str,
    o: str,
    seed: int | None,
    rule: tuple[str, ...],
    compare: tuple[str, ...],
    records: str | None,
    as_json: bool,
) -> None:
    """Play many games, and show who wins and what happens."""
    import json

    from pnp.cli.comparison import compared_settings, comparison_lines
    from pnp.cli.matches import play_matches
    from pnp.cli.results import figures_lines, figures_object, rules_in_force
    from pnp.engine.players import STRATEGIES
    from pnp.engine.simulation import Match, default_games
    from pnp.games import GAMES, Record, strategy
    from pnp.project.settings import load_settings

    game = _known("game", game, list(GAMES), "pnp simulate")
    x = _known("player", x, list(STRATEGIES), "--x")
    o = _known("player", o, list(STRATEGIES), "--o")
    if games is not None and not 1 <= games <= MAX_GAMES:
        raise Location("--games").error(
            f"{games} games cannot be played.", f"Give a number from 1 to {MAX_GAMES:,}."
        )
    if len(compare) > 1:
        raise Location("--compare").error(
            "only one rule can be compared at a time.", "Give --compare once, and set the other with --rule."
        )
    if not compare:
        rows = [load_settings(config, {"game": game, "seed": seed, "rule": rule})]
    else:
        rows = compared_settings(compare[0], game, config, seed, rule)
    _warn_of_idle_rules(game, rows[0])
    matches = []
    for settings in rows:
        blank = Record(game, None, (), settings.rules_of(game), settings.board.numbering)
        matches.append(Match(blank, strategy(game, x), strategy(game, o), settings.seed, records is not None))
    figures = play_matches(matches, games or default_games(matches), _destination(records, rows[0]))
    if not compare and as_json:
        click.echo(json.dumps(figures_object(matches[0], figures[0])))
    elif not compare:
        click.echo("\n".join(figures_lines(matches[0], figures[0], x, o)))
    elif as_json:
        objects = [
            {"rules": rules_in_force(match), **figures_object(match, own)}
            for match, own in zip(matches, figures, strict=True)
        ]
        click.echo(json.dumps(objects))
    else:
        click.echo("\n".join(comparison_lines(matches, figures, x, o)))
