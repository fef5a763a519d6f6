"""pnp init, pnp list and pnp translate"""

import click

from pnp.cli import options
from pnp.cli.terminal import show_line, warn


@click.command(epilog="\b\nExamples:\n  pnp init\n  pnp init my-kit --templates")
@click.argument("folder", default=".", type=options.PATH)
@click.option("--templates", is_flag=True, help="Add editable copies of the layouts, themes and rules.")
def init(folder: str, templates: bool) -> None:
    """Start a project: write a commented pnp.toml."""
    import os
    from pathlib import Path

    from pnp.inputs.paths import SHIPPED
    from pnp.output.files import staging

    target = Path(os.path.expanduser(folder))
    copies = {target / "pnp.toml": SHIPPED / "pnp.toml"}
    if templates:
        sources = [*SHIPPED.glob("*/*.toml"), *SHIPPED.glob("*/*.md"), SHIPPED / "messages.toml"]
        copies |= {target / "templates" / source.relative_to(SHIPPED): source for source in sorted(sources)}
    kept = [path for path in copies if os.path.lexists(path)]
    with staging() as files:
        for path in copies.keys() - kept:
            files.write(path, [copies[path].read_bytes()])
    for path in copies:
        show_line(
            f"{path} is already there, and was left as it is." if path in kept else path, err=path in kept
        )


@click.command("list")
@options.config
def list_(config: str | None) -> None:
    """Show the parts, themes, languages and other choices."""
    from pnp import unicode
    from pnp.cli.choices import choices
    from pnp.errors import PnpError
    from pnp.games import GAMES
    from pnp.i18n.languages import ENGLISH
    from pnp.i18n.messages import load_messages
    from pnp.i18n.translate import share_translated
    from pnp.pages import MM
    from pnp.project.house_rules import rule_descriptions
    from pnp.project.paper import PAPERS
    from pnp.project.settings import DEFAULT_PARTS, load_settings
    from pnp.project.texts import texts_to_translate

    project = load_settings(config, {}).folder
    known, wanted, messages = choices(project), texts_to_translate(project), load_messages(project).by_key

    def translated(tag: str) -> str:
        try:
            share = 1 if tag == ENGLISH else share_translated(tag, project, wanted)
        except PnpError as error:  # one broken catalogue should not hide the other choices
            warn(error.problem)
            return "   ?"
        return f"{int(100 * share):3}%"

    sections = {
        "Games": {game: messages[f"{game}.name"].text for game in GAMES},
        "Parts": {
            part: "default" if part in DEFAULT_PARTS else f"add with --with {part}" for part in known["parts"]
        },
        "Themes": {theme: "default" if theme == "classic" else "" for theme in known["themes"]},
        "Languages": {tag: f"{translated(tag)}  {unicode.language_name(tag)}" for tag in known["languages"]},
        "Papers": {name: f"{p.width / MM:.4g} x {p.height / MM:.4g} mm" for name, p in PAPERS.items()}
        | {"200x280mm": "or any other size, in mm, cm or in"},
        "House rules": rule_descriptions(),
    }
    for at, (title, rows) in enumerate(sections.items()):
        click.secho(f"\n{title}" if at else title, bold=True)
        for name, note in rows.items():
            show_line(f"  {name:<16} {note}".rstrip())


@click.command(epilog="\b\nExample:\n  pnp translate nl\n  pnp build --lang nl --watch")
@click.argument("tag")
@options.config
def translate(tag: str, config: str | None) -> None:
    """Start or update locales/TAG.po, to translate the kit."""
    from pnp.i18n.catalogue import translates_pnp
    from pnp.i18n.translate import FOR_RULEBOOK, update_catalogue
    from pnp.output.destinations import check_destination
    from pnp.output.files import staging
    from pnp.project.settings import load_settings
    from pnp.project.texts import texts_to_translate

    project = load_settings(config, {}).folder
    wanted = texts_to_translate(project)
    path, text, to_do, for_rulebook = update_catalogue(tag, project, wanted)
    check_destination(path, project, is_ours=lambda old: translates_pnp(old, wanted))
    with staging() as files:
        files.write(path, [text.encode()])
    show_line(path)
    click.echo(
        f"Entries to translate or check: {to_do}. See the result with: pnp build --lang {path.stem} --watch",
        err=True,
    )
    if 0 < for_rulebook < to_do:
        click.echo(
            f'The rulebook needs {for_rulebook} of them. They come first, with the note "{FOR_RULEBOOK}"',
            err=True,
        )
