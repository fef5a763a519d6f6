"""The options that several commands share. The library checks their values, as it does pnp.toml's."""

from collections.abc import Callable

import click

# The library reports a file that cannot be read, with the fix.
PATH = click.Path(readable=False)


def completing(kind: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    def complete(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
        from pathlib import Path

        from pnp.cli.choices import choices

        return [name for name in choices(Path())[kind] if name.startswith(typed) and name.isprintable()]

    return complete


config = click.option(
    "-c",
    "--config",
    type=PATH,
    metavar="FILE",
    help="The project file. [default: ./pnp.toml]",
)
rule = click.option(
    "--rule",
    multiple=True,
    metavar="NAME=VALUE",
    shell_complete=completing("house rules"),
    help="A house rule, such as rounds=3 or royal.hand=5. `pnp list` shows them all.",
)
game_argument = click.argument("game", shell_complete=completing("games"))
