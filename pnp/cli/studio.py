"""pnp studio"""

import contextlib
import os
import sys
import threading
from pathlib import Path

import click

from pnp.cli import options
from pnp.cli.interrupts import ignore_signals
from pnp.cli.terminal import report, show_line, warn
from pnp.errors import Location, PnpError


@click.command(epilog="\b\nExamples:\n  pnp studio\n  pnp studio my-kit")
@click.argument("folder", default=".", type=options.PATH)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Where to listen; 0 takes any free port."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(folder: str, port: int | None, no_browser: bool) -> None:
    """Make the kit in your browser, and see each change."""
    from pnp.output.files import abandon_all
    from pnp.studio.saving import check_writable
    from pnp.studio.server import Server
    from pnp.studio.studio import Studio

    project = Path(os.path.expanduser(folder))
    if project.name.lower() == "pnp.toml" and project.is_file():
        project = project.parent
    served = Studio(Path())
    server = Server(served, port)
    check_writable(project)
    os.chdir(project)
    try:
        server.start()
        show_line(server.address)
        show_line(f"The studio is open at that address, and saves in {os.getcwd()}.", err=True)
        click.echo("Press Ctrl-C to stop.", err=True)
        if not no_browser:
            threading.Thread(target=_open_browser, args=(server.address,), daemon=True).start()
        threading.Thread(target=lambda: _report(served.start()), daemon=True).start()
        server.wait()
    except KeyboardInterrupt:
        ignore_signals()
        abandon_all()
        with contextlib.suppress(OSError):  # the terminal may be gone
            click.echo(err=True)
            sys.stdout.flush()
        os._exit(0)  # leaving the usual way would wait for a build in another thread


def _report(error: PnpError | None) -> None:
    if error:
        report(error)


def _open_browser(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        warn(Location("").problem("no browser could be started.", "Open the address above yourself."))
