"""The way through, for every front door: settings to a plan, a plan to pages, pages to files."""

import os
import threading
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from pnp.compose.assembly.components import Progress
from pnp.compose.assembly.document import assemble
from pnp.compose.context import Context
from pnp.compose.limits import Budget
from pnp.compose.pieces.tile_faces import tile_face
from pnp.engine.board import PLAYERS, Player
from pnp.errors import Kind, Location, PnpError, Problem, quoted
from pnp.i18n.catalogue import Key
from pnp.i18n.languages import catalogues, find_language
from pnp.inputs.paths import BUILT_IN
from pnp.inputs.tracking import is_tracking
from pnp.output.destinations import check_destination, stale_files
from pnp.output.files import staging
from pnp.output.formats import FORMATS, File
from pnp.pages import Document, Page
from pnp.project.editions import editions
from pnp.project.plan import Plan, make_plan, tiles_part
from pnp.project.settings import Settings
from pnp.project.untranslated import translation_warnings
from pnp.sources.parts import Part
from pnp.text.missing import MissingGlyph
from pnp.workers import in_order

if TYPE_CHECKING:
    from pnp.compose.assembly.reuse import Layouts
    from pnp.compose.pieces.tile_previews import TilePreview

# Builds share shaped words, pictures and PDFium, none of which is made for two threads at once.
# Python would run only one at a time anyway.
one_at_a_time = threading.RLock()


class Kit(NamedTuple):
    """One language's pages, in memory."""

    document: Document
    warnings: list[Problem]
    words: Collection[Key] = ()  # the texts that it was made from

    def files(self, format: str) -> list[File]:
        with one_at_a_time:
            return list(FORMATS[format](self.document))

    def picture(self, page: int, dpi: float) -> bytes:
        """One page, counted from 0, as a PNG."""
        from pnp.output.png import page_png

        with one_at_a_time:
            return page_png(self.document, page, dpi)


class Built(NamedTuple):
    paths: list[Path]
    warnings: list[Problem]


def languages(settings: Settings) -> list[str]:
    found: list[str] = []
    for tag, location in settings.lang:
        found += (
            catalogues(settings.folder)
            if tag.lower() == "all"
            else [find_language(tag, location, settings.folder)]
        )
    return list(dict.fromkeys(found))


def _composer(format: str) -> Callable[[Context, list[Part], Progress | None], Document]:
    if format != "pieces":
        return assemble
    from pnp.compose.assembly.piece_pictures import piece_pictures

    return piece_pictures


def make_kit(
    plan: Plan, lang: str, kits: int = 1, progress: Progress | None = None, layouts: "Layouts | None" = None
) -> Kit:
    """Its pages are sheets of paper, unless the plan's format is pieces.

    `kits` is how many the build makes, since they share its limits. `progress` is given a class's pairs.
    With the `layouts` of an earlier build, only what has changed since is laid out.
    """
    with one_at_a_time:
        context = layouts.context(plan, lang, tile_face) if layouts else Context(plan, lang, tile_face)
        context.budget = Budget(kits, len(plan.pairs))
        try:
            document = _composer(plan.settings.format)(context, plan.parts, progress)
        except MissingGlyph as error:
            from pnp.project.origins import origin

            raise origin(error.character, plan, lang).error(error.problem.cause, error.problem.fix) from None
        except PnpError as error:
            raise _at_the_setting(error, plan.settings) from None
        context.keep()
        fonts = context.typesetter.warnings(document)
        warnings = [*context.warnings, *translation_warnings(context.words, plan.settings.folder), *fonts]
        return Kit(document, warnings, context.words.asked)


def tiles_of(plan: Plan, lang: str) -> "dict[Player, list[TilePreview]]":
    """Each player's tiles, whether or not the kit prints them."""
    from pnp.compose.pieces.tile_previews import tile_previews

    with one_at_a_time:
        context = Context(
            plan._replace(tiles=plan.tiles or tiles_part(plan.settings.folder)), lang, tile_face
        )
        return {player: tile_previews(context, player) for player in PLAYERS}


def preview(page: Page, width: int, transparent: bool = False) -> bytes:
    from pnp.output import previews

    with one_at_a_time:
        return previews.preview(page, width, transparent)


def _at_the_setting(error: PnpError, settings: Settings) -> PnpError:
    """The shipped parts fit the default page, so one that does not fit points to what changed the page."""
    file, _, cause, fix, kind = error.problem
    if file.startswith(BUILT_IN) and kind is Kind.OVER_LIMIT:
        key = next((key for key in ("copies", "players", "lang") if key in settings.given), "paper")
        return settings.source(key).error(cause, fix, kind)
    changed = [key for key in ("paper", "printer.margin", "theme", "booklet") if key in settings.given]
    if changed and file.startswith(BUILT_IN) and kind is Kind.DOES_NOT_FIT:
        return settings.source(changed[0]).error(f"in the {file}, {cause}", fix, kind)
    return error


class _Output(Struct, frozen=True):
    stem: str  # what each file's name starts with, unless the user gave the name
    files: list[tuple[Path, bytes]]
    warnings: list[Problem]


def _make_output(
    plan: Plan, lang: str, edition: str, kits: int, progress: Progress | None, layouts: "Layouts | None"
) -> _Output:
    settings, kit = plan.settings, make_kit(plan, lang, kits, progress, layouts)
    if settings.format in ("png", "svg"):
        pages = [page for page in kit.document.pages if page.cuts or settings.format == "png"]
        Budget(kits).check_pictures(pages, Location("--format"))
    files = kit.files(settings.format)
    if not files:
        raise settings.source("parts").error(
            f"{settings.format} is for pieces that are cut out, and there are none.", "Add tiles or cards."
        )
    stem = f"kit-{lang}-{edition}"
    if _is_file(settings.output):
        return _Output(stem, [(settings.output, data) for _, data in files], kit.warnings)
    return _Output(
        stem, [(settings.output / f"{stem}{ending}", data) for ending, data in files], kit.warnings
    )


def _is_file(output: Path) -> bool:
    suffix = output.suffix.lower()
    return suffix == ".pdf" or (suffix in (".png", ".svg") and not os.path.isdir(output))


def _check_output(settings: Settings, langs: int, count: int) -> None:
    if _is_file(settings.output) and (
        count > 1 or (settings.format, settings.output.suffix.lower()) != ("pdf", ".pdf")
    ):
        what = "languages" if count == langs else "editions"
        many = f"{count} {what} make {count} files" if count > 1 else "only a PDF can be given a file name"
        raise settings.source("output").error(
            f"{quoted(settings.output.name)} is one file, but {many}.", "Name a folder."
        )


Kept = dict[tuple[str, str], "Layouts"]  # by language and edition


def _layouts_in(kept: Kept | None, wanted: list[tuple[str, str]]) -> Kept:
    if kept is None:
        return {}
    from pnp.compose.assembly.reuse import Layouts

    needed = {key: kept.get(key) or Layouts() for key in wanted}
    kept.clear()
    kept |= needed
    return kept


def build_kits(settings: Settings, progress: Progress | None = None, kept: Kept | None = None) -> Built:
    """Writes every file or none. The command line, and only it, passes `progress`.

    A tracked build leaves its layouts in `kept`, for the next one.
    """
    plans = {edition.name: make_plan(edition.settings) for edition in editions(settings)}
    langs = languages(settings)
    wanted = [(lang, edition) for lang in langs for edition in plans]
    layouts = _layouts_in(kept, wanted)
    within = progress if len(wanted) == 1 else None  # several kits are counted instead
    jobs = [
        (plans[edition], lang, edition, len(wanted), within, layouts.get((lang, edition)))
        for lang, edition in wanted
    ]
    _check_output(settings, len(langs), len(jobs))
    named = settings.output if settings.source("output").source == "--output" else None
    # A tracked build stays in this process, which has to learn what files it reads.
    workers = 1 if is_tracking() else len(jobs)
    kits = in_order(_make_output, jobs, workers, may_spawn=progress is not None)
    paths, warnings = list[Path](), list[Problem]()
    with staging() as files, closing(kits):
        for kit in progress(kits, len(jobs)) if progress else kits:
            warnings += kit.warnings
            for path, data in kit.files:
                with one_at_a_time:  # it may ask PDFium who made the old file
                    check_destination(path, settings.folder, named)
                files.write(path, [data])
            written = [path for path, _ in kit.files]
            for path in stale_files(settings.output, kit.stem, written):
                files.remove(path)
            paths += written
    return Built(paths, list(dict.fromkeys(warnings)))
