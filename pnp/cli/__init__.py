"""The command line: parse flags, call the library, show results and errors."""

import atexit
import contextlib
import errno
import os
import sys
from threading import Event
from typing import Any

import click

from pnp import __version__
from pnp.cli.build import build
from pnp.cli.games import example, play, puzzle, replay, simulate
from pnp.cli.interrupts import INTERRUPTED, catch_signals, ignore_signals, say_interrupted
from pnp.cli.project import init, list_, translate
from pnp.cli.studio import studio
from pnp.cli.terminal import prepare_streams, report
from pnp.errors import Location, PnpError, escaped


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PnpError as error:
            report(error)
            ctx.exit(1)
        except click.UsageError as error:
            raise _explained(error) from None
        except KeyboardInterrupt:
            ignore_signals()
            say_interrupted()
            ctx.exit(INTERRUPTED)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _explained(error: click.UsageError) -> click.UsageError:
    from pnp.sources.theme import asks_for_no_color

    if isinstance(error, click.NoSuchOption) and asks_for_no_color(error.option_name):
        said = f"No such option {error.option_name}. For black and white, use: pnp build --theme ink-saver"
    else:
        said = error.format_message()
    return click.UsageError(escaped(said), error.ctx)


@click.command("help")
@click.argument("command", required=False)
@click.pass_context
def help_(ctx: click.Context, command: str | None) -> None:
    """Show how to use pnp, or one of its commands."""
    about = ctx.find_root()
    if command:
        name, found, _ = cli.resolve_command(about, [command])
        about = click.Context(found or cli, about, name)
    click.echo(about.get_help())


@click.group(
    "pnp",
    cls=_Commands,
    commands=[studio, build, init, list_, translate, play, example, puzzle, replay, simulate, help_],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  pnp studio                   make the kit in your browser
  pnp build                    both games, ready to print
  pnp build --lang de          in German
  pnp build --x-art cat.jpg    with a photo on the X tiles
  pnp play royal               practise against the computer
  pnp init                     start a project of your own""",
)
@click.version_option(__version__, prog_name="pnp", message="%(prog)s %(version)s")
def cli() -> None:
    """Print-and-play kits for TrickTacToe and Royal Tic-Tac-Toe."""


def _skip_teardown(succeeded: Event) -> None:
    """Python would now free each object in turn, which adds a twentieth to a build's time."""
    if succeeded.is_set():
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(0)


def main() -> None:
    prepare_streams()
    catch_signals()
    succeeded = Event()
    atexit.register(_skip_teardown, succeeded)  # registered first, so it runs after the libraries' own
    try:
        cli(prog_name="pnp")
    except SystemExit as ending:
        if not ending.code:
            succeeded.set()
        raise
    except OSError as failure:
        # Whoever closed the pipe has read enough. Windows calls that an invalid argument.
        pipe_closed = failure.errno in (errno.EPIPE, errno.EINVAL) and not failure.filename
        if not pipe_closed:
            location = Location(str(failure.filename or "the output"))
            with contextlib.suppress(OSError):
                report(location.error(f"{failure.strerror}.", "Check the disk and try again."))
        os._exit(1)  # leaving the usual way would flush the broken stream again
