"""pnp build"""

import gc
from typing import Any

import click

from pnp.cli import options
from pnp.cli.options import completing
from pnp.cli.terminal import report, warn, with_progress
from pnp.errors import PnpError


@click.command(
    epilog="""\b
Examples:
  pnp build --paper letter --with score-pad,cards
  pnp build --x-art cat.jpg --o-art dog.jpg --theme playful
  pnp build --lang de,fr --booklet
  pnp build --only board,tiles --copies 15"""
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
    help="Add score-pad, reference, cards, calibration or a part of your own.",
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
    metavar="SIZE",
    shell_complete=completing("papers"),
    help="a4, letter, legal, a3, a5, or a size such as 200x280mm.",
)
@click.option(
    "--theme",
    metavar="NAME|FILE",
    shell_complete=completing("themes"),
    help="classic, ink-saver, large-print, playful, or your own.",
)
@click.option(
    "--x-art",
    type=options.PATH,
    metavar="ART",
    help="For the X tiles: a picture, a folder of them, or text:WORD.",
)
@click.option("--o-art", type=options.PATH, metavar="ART", help="The same for the O tiles.")
@options.rule
@click.option("--seed", type=int, metavar="N", help="Which example games to show.")
@click.option(
    "--example", multiple=True, type=options.PATH, metavar="RECORD", help="Show this recorded game instead."
)
@click.option("--copies", type=int, metavar="N", help="Repeat the components, but not the rulebook.")
@click.option("--booklet/--no-booklet", default=None, help="Make the rulebook a booklet, to fold and staple.")
@click.option(
    "--format",
    metavar="pdf|png|svg",
    shell_complete=completing("formats"),
    help="png: a picture of each page. svg: sheets for a cutting machine.",
)
@click.option("--watch", is_flag=True, help="Build again whenever an input changes.")
def build(config: str | None, watch: bool, **given: Any) -> None:
    """Write the printable kit."""
    if not watch:
        _build(config, given, watch)
        return
    from pnp.cli.watch import changes

    try:
        for _ in changes():
            try:
                _build(config, given, watch)
            except PnpError as error:
                report(error)
            click.echo("Watching for changes. Press Ctrl-C to stop.", err=True)
            gc.unfreeze()
            gc.collect()
    except KeyboardInterrupt:
        click.echo(err=True)


def _build(config: str | None, given: dict[str, Any], watched: bool) -> None:
    # A build makes many small objects and little garbage: collecting it would only cost time.
    gc.disable()
    try:
        from pnp.kit import build_kits
        from pnp.project.settings import load_settings

        built = build_kits(
            load_settings(config, given), lambda kits, count: with_progress(kits, count, "Building"), watched
        )
    finally:
        gc.freeze()
        gc.enable()
    for warning in built.warnings:
        warn(warning)
    for path in built.paths:
        click.echo(path)
