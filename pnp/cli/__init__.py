"""The command line: parse flags, call the library, show results and errors."""

import atexit
import contextlib
import gc
import os
import signal
import sys
from typing import Any

import click

from pnp import __version__
from pnp.cli.build import build
from pnp.cli.games import example, replay, simulate
from pnp.cli.project import init, list_, translate
from pnp.cli.terminal import report
from pnp.errors import PnpError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PnpError as error:
            report(error)
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. No file was left half-written.", err=True)
            ctx.exit(130)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    "pnp",
    cls=_Commands,
    commands=[build, init, list_, translate, example, replay, simulate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  pnp build                    both games, ready to print
  pnp build --lang de          in German
  pnp build --x-art cat.jpg    with a photo on the X tiles
  pnp init                     start a project of your own""",
)
@click.version_option(__version__, prog_name="pnp", message="%(prog)s %(version)s")
def cli() -> None:
    """Print-and-play kits for TrickTacToe and Royal Tic-Tac-Toe."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure") and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")
    # Being told to stop tidies up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Leaving Python's objects where they lie saves a tenth of a build's time.
        atexit.register(gc.freeze)
        cli(prog_name="pnp")
    except OSError as failure:
        with contextlib.suppress(OSError):
            report(
                PnpError(
                    f"{failure.filename or 'the output'}: {failure.strerror}. Check the disk and try again."
                )
            )
        os._exit(1)  # leaving the usual way would flush the broken stream again
