"""pnp build"""

import gc
import os
import shlex
from pathlib import Path
from typing import Any

import click

from pnp.cli import options
from pnp.cli.interrupts import ignore_signals, prompt_exit
from pnp.cli.options import completing
from pnp.cli.terminal import report, show_line, warn, with_progress
from pnp.errors import Location, PnpError, quoted


def _last(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> str | None:
    """A repeated flag means its last value, so that a script's choice can be overridden."""
    if len(set(given)) > 1 and not context.resilient_parsing:
        flag, together = option.opts[0], shlex.quote(",".join(dict.fromkeys(given)))
        warn(
            Location(flag).problem(
                f"this is given {len(given)} times, and only the last, {quoted(given[-1])}, is used.",
                f"For a file of each, write: {flag} {together}",
            )
        )
    return given[-1] if given else None


@click.command(
    epilog="""\b
Examples:
  pnp build --paper letter --with score-pad,cards
  pnp build --x-art cat.jpg --o-art dog.jpg --theme playful
  pnp build --x-name Mia --o-name Ben --open
  pnp build --lang de,fr --booklet
  pnp build --only board,tiles --copies 15
  pnp build --players class.xlsx --only pocket,tournament"""
)
@options.config
@click.option(
    "-o", "--output", type=options.PATH, help="A file ending in .pdf, or a folder. [default: output/]"
)
@click.option(
    "--game",
    multiple=True,
    metavar="NAME",
    shell_complete=completing("games"),
    help="tricktactoe or royal. [default: both]",
)
@click.option(
    "--only", multiple=True, metavar="PART", shell_complete=completing("parts"), help="Just these parts."
)
@click.option(
    "--with",
    "with_",
    multiple=True,
    metavar="PART",
    shell_complete=completing("parts"),
    help="Add score-pad, reference, cards, calibration, a part of your own, or all.",
)
@click.option(
    "--lang",
    multiple=True,
    metavar="TAG",
    shell_complete=completing("languages"),
    help="A language, such as de or pt-BR, or all. [default: en]",
)
@click.option(
    "--paper",
    multiple=True,
    callback=_last,
    metavar="SIZE",
    shell_complete=completing("papers"),
    help="a4, letter, legal, a3, a5, tabloid, or a size such as 200x280mm. Several: a4,letter.",
)
@click.option(
    "--theme",
    multiple=True,
    callback=_last,
    metavar="NAME|FILE",
    shell_complete=completing("themes"),
    help="classic, ink-saver, large-print, playful, or your own. Several: classic,ink-saver.",
)
@click.option(
    "--title", metavar="TEXT", help="The kit's own name, for its cover, first page, boards and box."
)
@click.option(
    "--x-art",
    type=options.PATH,
    metavar="ART",
    help="For the X tiles: a picture, a folder of them, or text:WORD.",
)
@click.option("--o-art", type=options.PATH, metavar="ART", help="The same for the O tiles.")
@click.option("--x-name", metavar="NAME", help="What the rulebook and the score pads call player X.")
@click.option("--o-name", metavar="NAME", help="The same for player O.")
@click.option(
    "--players",
    type=options.PATH,
    metavar="FILE",
    help="A class list (xlsx, ods, csv or txt): a set of components for each pair.",
)
@options.rule
@click.option("--seed", type=int, metavar="N", help="Which example games to show.")
@click.option(
    "--example", multiple=True, type=options.PATH, metavar="RECORD", help="Show this recorded game instead."
)
@click.option("--copies", type=int, metavar="N", help="Repeat the components, but not the rulebook.")
@click.option("--booklet/--no-booklet", default=None, help="Make the rulebook a booklet, to fold and staple.")
@click.option(
    "--format",
    metavar="pdf|png|svg|pieces",
    shell_complete=completing("formats"),
    help="png: a picture of each page. svg: sheets for a cutting machine. pieces: a picture of each piece.",
)
@click.option("--watch", is_flag=True, help="Build again whenever an input changes.")
@click.option("--open", "opening", is_flag=True, help="Show the result in your viewer.")
def build(config: str | None, watch: bool, opening: bool, **given: Any) -> None:
    """Write the printable kit."""
    with prompt_exit():
        if watch:
            _watch(config, given, opening)
            return
        paths = _build(config, given)
    if opening:
        _open(paths)


def _watch(config: str | None, given: dict[str, Any], opening: bool) -> None:
    from pnp.cli.watch import wait_for_change
    from pnp.inputs.paths import user_path
    from pnp.inputs.tracking import tracking

    kept: dict[Any, Any] = {}
    try:
        while True:
            # Once there is a project file, losing it is an error, and no wish for the default kit.
            if config is None and os.path.exists(user_path("pnp.toml", Path())):
                config = "pnp.toml"
            with tracking() as looked_at:
                try:
                    paths = _build(config, given, kept)
                    if opening:
                        _open(paths)
                    opening = False
                except PnpError as error:
                    report(error)
            click.echo("Watching for changes. Press Ctrl-C to stop.", err=True)
            gc.unfreeze()
            gc.collect()
            wait_for_change(looked_at)
    except KeyboardInterrupt:
        ignore_signals()
        click.echo(err=True)


def _build(config: str | None, given: dict[str, Any], kept: dict[Any, Any] | None = None) -> list[Path]:
    # A build makes many small objects and little garbage: collecting it would only cost time.
    gc.disable()
    try:
        from pnp.kit import build_kits
        from pnp.project.settings import load_settings

        built = build_kits(
            load_settings(config, given), lambda kits, count: with_progress(kits, count, "Building"), kept
        )
    finally:
        gc.freeze()
        gc.enable()
    for warning in built.warnings:
        warn(warning)
    for path in built.paths:
        show_line(path)
    return built.paths


def _open(paths: list[Path]) -> None:
    """One file, or the folder of several: sixty windows would help nobody."""
    target = os.path.commonpath([os.path.abspath(path) for path in paths])
    if click.launch(target) != 0:
        warn(Location("--open").problem("no viewer could be started.", f"Open {target} yourself."))
