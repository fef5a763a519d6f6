"""The way through, for every front door: settings to a plan, a plan to pages, pages to files."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pnp.art.together import cutting_together
from pnp.compose.assembly.components import Progress
from pnp.compose.assembly.document import assemble
from pnp.compose.assembly.reuse import Layouts
from pnp.compose.context import Context
from pnp.compose.legibility import with_readable_text
from pnp.compose.limits import Budget
from pnp.compose.pieces.kit_context import KitContext
from pnp.engine.board import PLAYERS, Player
from pnp.errors import Location, PnpError, Problem
from pnp.i18n.catalogue import Key
from pnp.i18n.languages import catalogues, find_languages
from pnp.i18n.words import Words
from pnp.inputs.tracking import is_tracking
from pnp.lock import one_at_a_time
from pnp.output.destinations import check_destination, stale_files
from pnp.output.files import staging
from pnp.output.formats import FORMATS, File
from pnp.pages import Document, Page
from pnp.project.editions import editions
from pnp.project.output_names import check_output, kit_name, output_path
from pnp.project.pairs import class_photos
from pnp.project.plan import Plan, make_plan, tiles_part
from pnp.project.settings import Settings
from pnp.project.untranslated import count_notes, translation_warnings
from pnp.workers import in_order

if TYPE_CHECKING:
    from pnp.compose.pieces.tile_previews import TilePreview

PHOTO_WORKERS = 4  # at most, since each holds a whole photo in memory


class Kit(NamedTuple):
    """One language's pages, in memory."""

    document: Document
    warnings: list[Problem]
    words: Collection[Key]  # the texts that it was made from
    words_by_part: dict[tuple[str, str | None], set[Key]]  # by each part's name and game

    @one_at_a_time
    def files(self, format: str) -> list[File]:
        return list(FORMATS[format](self.document))

    @one_at_a_time
    def picture(self, page: int, dpi: float) -> bytes:
        """One page, counted from 0, as a PNG."""
        from pnp.output.png import page_png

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
            else [find_languages(tag, location, settings.folder)]
        )
    return list(dict.fromkeys(found))


@one_at_a_time
def make_kit(
    plan: Plan, lang: str, kits: int = 1, progress: Progress | None = None, layouts: Layouts | None = None
) -> Kit:
    """Its pages are sheets of paper, unless the plan's format is pieces.

    `kits` is how many the build makes, since they share its limits. `progress` is given a class's pairs.
    With the `layouts` of an earlier build, only what has changed since is laid out.
    """
    layouts = layouts or Layouts()
    with layouts.context(plan, lang, kits) as context, _placing_blame(plan, lang):
        if plan.settings.format == "pieces":
            from pnp.compose.assembly.piece_pictures import piece_pictures

            document = piece_pictures(context, plan.parts, progress)
        else:
            document, layouts.outline = assemble(context, plan.parts, progress)
        pages = with_readable_text(context.palette, document.pages)
        return _with_notes(context, replace(document, pages=tuple(pages)))


@one_at_a_time
def make_page(plan: Plan, lang: str, layouts: Layouts, page: int) -> Page | None:
    """One page, counted from 0, sooner than `make_kit` can give it. A page number on it may be out of date.

    None where the last kit made with `layouts` is no guide. What is laid out here, `make_kit` keeps.
    """
    from pnp.compose.assembly.draft import draft_page

    if layouts.outline is None:
        return None
    with layouts.context(plan, lang) as context, _placing_blame(plan, lang):
        draft = draft_page(context, layouts.outline, page)
        return with_readable_text(context.palette, [draft])[0] if draft else None


@contextmanager
def _placing_blame(plan: Plan, lang: str) -> Iterator[None]:
    try:
        yield
    except PnpError as error:
        from pnp.project.blame import blamed

        raise blamed(error, plan, lang) from None


def _with_notes(context: Context, document: Document) -> Kit:
    """Gathers each part's warnings, and the words that it printed."""
    warnings: dict[Problem, None] = {}
    by_language: dict[str, Words] = {}
    for used in context.contexts_used():
        warnings |= used.warnings
        for words in used.words.in_each_language():
            by_language.setdefault(words.lang, words.with_own_notes()).add_notes(words)
    by_part: dict[tuple[str, str | None], set[Key]] = {}
    for used, part in context.parts_used.items():
        by_part.setdefault((part.name, part.game), set()).update(used.words.asked)
    translations: list[Problem] = []
    for words in by_language.values():
        translations += [*translation_warnings(words), *count_notes(words, context.plan.books)]
    fonts = context.typesetter.warnings(document)
    return Kit(document, [*warnings, *translations, *fonts], by_language[context.words.lang].asked, by_part)


@one_at_a_time
def tiles_of(plan: Plan, lang: str) -> "dict[Player, list[TilePreview]]":
    """Each player's tiles, whether or not the kit prints them."""
    from pnp.compose.pieces.tile_previews import tile_previews

    plan = plan._replace(tiles=plan.tiles or tiles_part(plan.settings.folder))
    context = KitContext(plan, lang)
    return {player: tile_previews(context, player) for player in PLAYERS}


class _Output(Struct, frozen=True):
    stem: str  # what each file's name starts with, unless the user gave the name
    files: list[tuple[Path, bytes]]
    warnings: list[Problem]


def _make_output(
    plan: Plan, lang: str, edition: str, kits: int, progress: Progress | None, layouts: Layouts | None
) -> _Output:
    settings = plan.settings
    # A tracked build cuts each photo only when it is asked for, so that an edit stays quick.
    photos = [] if is_tracking() else class_photos(plan.pairs)
    workers = min(len(photos), PHOTO_WORKERS)
    with cutting_together(photos, partial(in_order, most_workers=workers, may_spawn=progress is not None)):
        kit = make_kit(plan, lang, kits, progress, layouts)
    if settings.format in ("png", "svg"):
        pages = [page for page in kit.document.pages if page.cuts or settings.format == "png"]
        Budget(kits).check_pictures(pages, Location("--format"))
    files = kit.files(settings.format)
    if not files:
        raise settings.source("parts").error(
            f"{settings.format} is for pieces that are cut out, and there are none.", "Add tiles or cards."
        )
    name = kit_name(lang, edition)
    return _Output(
        name, [(output_path(settings, name, ending), data) for ending, data in files], kit.warnings
    )


Kept = dict[tuple[str, str], Layouts]  # by language and edition


def build_kits(settings: Settings, progress: Progress | None = None, kept: Kept | None = None) -> Built:
    """Writes every file or none. The command line, and only it, passes `progress`.

    A tracked build leaves its layouts in `kept`, for the next one.
    """
    plans = {edition.name: make_plan(edition.settings) for edition in editions(settings)}
    langs = languages(settings)
    wanted = [(lang, edition) for lang in langs for edition in plans]
    layouts = {}
    if kept is not None:
        layouts = {key: kept.get(key) or Layouts() for key in wanted}
        kept.clear()
        kept |= layouts
    within = progress if len(wanted) == 1 else None  # several kits are counted instead
    jobs = [
        (plans[edition], lang, edition, len(wanted), within, layouts.get((lang, edition)))
        for lang, edition in wanted
    ]
    check_output(settings, len(langs), len(jobs))
    named = settings.output if settings.source("output").source == "--output" else None
    # A tracked build stays in this process, which has to learn what files it reads.
    workers = 1 if is_tracking() else len(jobs)
    if workers > 1:
        import_module("pnp.output.pdf")  # once here, and not again in each worker that is forked
    kits = in_order(_make_output, jobs, workers, may_spawn=progress is not None)
    paths: list[Path] = []
    warnings: list[Problem] = []
    with staging() as files, closing(kits):
        for kit in progress(kits, len(jobs)) if progress else kits:
            warnings += kit.warnings
            for path, data in kit.files:
                check_destination(path, settings.folder, named)
                files.write(path, [data])
            written = [path for path, _ in kit.files]
            for path in stale_files(settings.output, kit.stem, written):
                files.remove(path)
            paths += written
    return Built(paths, list(dict.fromkeys(warnings)))
