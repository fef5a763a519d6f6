"""The way through: settings to parts, parts to pages, pages to files."""

import os
from collections.abc import Callable, Iterable, Iterator
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

from pnp.art.pictures import MOST_BYTES, picture_files
from pnp.errors import quoted
from pnp.games.records import Record
from pnp.i18n.languages import catalogues, find_language
from pnp.inputs import check_file
from pnp.layout.booklet import half
from pnp.output.files import staging
from pnp.output.pdf import to_pdf
from pnp.pages import MM, Document
from pnp.parts.assembly import assemble
from pnp.parts.press import Press
from pnp.project.elements import Walkthrough
from pnp.project.paper import LEAST_ROOM
from pnp.project.parts import Part, load_parts
from pnp.project.settings import LEAST_MARGIN, Settings
from pnp.project.theme import Theme, load_theme
from pnp.rulebook.books import adopt_records
from pnp.workers import in_order


class Plan(NamedTuple):
    """Everything that the kits in all languages share, checked."""

    settings: Settings
    theme: Theme
    parts: list[Part]
    records: dict[str, Record]


class Kit(NamedTuple):
    files: list[tuple[Path, bytes]]
    warnings: list[str]


class Built(NamedTuple):
    paths: list[Path]
    warnings: list[str]


def make_plan(settings: Settings) -> Plan:
    settings, records = adopt_records(settings)
    parts = load_parts(settings.folder, settings.parts, settings.games)
    if not parts:
        name, place = settings.parts[0]
        raise place.error(f"{' and '.join(settings.games)} has no {name}. Choose another part or game.")
    told = {part.game for part in parts if any(isinstance(e, Walkthrough) for e in part.template.flow)}
    source = settings.source("example")
    # A project's example may wait for another build; one on the command line is meant for this one.
    if (untold := records.keys() - told) and source.source.startswith("--"):
        raise source.error(
            f"this is a game of {min(untold)}, whose walkthrough is not being built."
            " Add it, or leave this out."
        )
    for art in (settings.tiles.x.art, settings.tiles.o.art):
        for path in picture_files(art) if isinstance(art, Path) else ():
            check_file(path, MOST_BYTES)
    _check_room(settings, settings.booklet and any(part.template.rulebook for part in parts))
    return Plan(settings, load_theme(settings.theme, settings.folder), parts, records)


def _check_room(settings: Settings, booklet: bool) -> None:
    paper, margin = half(settings.paper) if booklet else settings.paper, settings.printer.margin / MM
    most = (min(paper.width, paper.height) / MM - LEAST_ROOM) / 2
    if margin > most + 0.001:
        needed = ceil(LEAST_ROOM + 2 * margin)
        key, fix = "paper", f"paper of at least {needed}x{needed * (1 + booklet)}mm"
        if most >= LEAST_MARGIN:
            widest = max(floor(most + 0.001), LEAST_MARGIN)
            key, fix = "printer.margin", f'printer.margin = "{widest}mm" or less, or {fix}'
        raise settings.source(key).error(
            f"{margin:.4g}mm margins leave no room on {paper.name} paper. Use {fix}."
        )


def languages(settings: Settings) -> list[str]:
    found: list[str] = []
    for tag, place in settings.lang:
        found += (
            catalogues(settings.folder)
            if tag.lower() == "all"
            else [find_language(tag, place, settings.folder)]
        )
    return list(dict.fromkeys(found))


def make_document(plan: Plan, lang: str) -> tuple[Document, list[str]]:
    press = Press(plan.settings, plan.theme, lang, plan.records)
    document = assemble(press, plan.parts)
    return document, [*press.warnings, *filter(None, [press.words.warning()])]


def _make_kit(plan: Plan, lang: str) -> Kit:
    settings, (document, warnings) = plan.settings, make_document(plan, lang)
    stem = f"kit-{lang}-{settings.paper.name}"
    if settings.format == "pdf":
        path = settings.output if _is_file(settings.output) else settings.output / f"{stem}.pdf"
        return Kit([(path, to_pdf(document))], warnings)
    digits = max(2, len(str(len(document.pages))))
    files = [
        (settings.output / f"{stem}-{n:0{digits}}.{settings.format}", data)
        for n, data in _pictures(document, settings)
    ]
    return Kit(files, warnings)


def _pictures(document: Document, settings: Settings) -> Iterable[tuple[int, bytes]]:
    if settings.format == "png":
        from pnp.output.png import to_pngs

        return enumerate(to_pngs(to_pdf(document)), 1)
    from pnp.output.svg import to_svg

    if not any(page.cuts for page in document.pages):
        raise settings.source("parts").error(
            "svg is for pieces that are cut out, and there are none. Add tiles or cards."
        )
    return ((n, to_svg(page, document.title)) for n, page in enumerate(document.pages, 1) if page.cuts)


def _is_file(output: Path) -> bool:
    suffix = output.suffix.lower()
    return suffix == ".pdf" or (suffix in (".png", ".svg") and not os.path.isdir(output))


def _check_output(settings: Settings, count: int) -> None:
    if _is_file(settings.output) and (
        count > 1 or (settings.format, settings.output.suffix.lower()) != ("pdf", ".pdf")
    ):
        many = f"{count} languages make {count} files" if count > 1 else "only a PDF can be given a file name"
        raise settings.source("output").error(
            f"{quoted(settings.output.name)} is one file, but {many}. Name a folder."
        )


Progress = Callable[[Iterator[Kit], int], Iterable[Kit]]


def build_kits(settings: Settings, progress: Progress | None = None, watched: bool = False) -> Built:
    """Writes every file or none. The command line, and only it, passes `progress`."""
    plan, langs = make_plan(settings), languages(settings)
    _check_output(settings, len(langs))
    # A watched build stays in this process, which has to learn what files it reads.
    workers = 1 if watched else len(langs)
    kits = in_order(_make_kit, ((plan, lang) for lang in langs), workers, may_spawn=progress is not None)
    paths, warnings = [], []
    with staging() as files:
        for kit in progress(kits, len(langs)) if progress else kits:
            warnings += kit.warnings
            for path, data in kit.files:
                files.write(path, [data])
                paths.append(path)
    return Built(paths, list(dict.fromkeys(warnings)))
