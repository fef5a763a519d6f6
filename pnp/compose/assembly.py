"""All the parts in order, as one document: the rulebook first, then the components."""

from typing import NamedTuple

from pnp.compose.context import Context, Scene
from pnp.compose.flow import finish_pages, flow_part, page_frame
from pnp.compose.pieces import finish_sheets, format_of, is_two_sided, make_pieces, make_sheets, printer_for
from pnp.drawing.text import fit_text
from pnp.errors import Location
from pnp.i18n.markup import Rich, Run
from pnp.layout.booklet import impose_booklet, side_count, side_of
from pnp.layout.flow import Flowed
from pnp.layout.sheets import Piece, Sheet
from pnp.pages import Document, Page, Tag, tagged
from pnp.sources.parts import Part


class Section(NamedTuple):
    """A component's pages, before they have their numbers."""

    part: Part
    scene: Scene
    content: list[Sheet] | Flowed
    length: int
    two_sided: bool


def _scene(context: Context, part: Part) -> Scene:
    scene, title = context.scene(part.game), part.template.title
    return scene.knowing(
        title=context.words.render(title.text, scene.facts, title.location) if title else (Run(part.name),)
    )


def _components(context: Context, parts: list[Part]) -> list[Section]:
    # Both games' pieces share sheets where the sheets would be alike.
    runs: dict[object, tuple[Part, Scene, list[Piece]]] = {}
    for part in parts:
        scene, template = _scene(context, part), part.template
        if piece := template.piece:
            sheet = (
                format_of(context, piece)._replace(location=Location("")),
                bool(template.back),
                template.header,
                template.footer,
            )
            _, _, pieces = runs.setdefault((part.name, scene.title, sheet), (part, scene, []))
            pieces += make_pieces(context, template, piece, scene)
        else:
            runs[part.name, part.game] = part, scene, []
    sections = []
    for part, scene, pieces in runs.values():
        if part.template.piece:
            sheets = make_sheets(context, part.template.piece, pieces)
            sections.append(Section(part, scene, sheets, len(sheets), is_two_sided(context, part.template)))
        else:
            flowed = flow_part(context, part.template, context.settings.paper, scene, [])
            flowed = flowed._replace(pages=flowed.pages * context.settings.copies)
            sections.append(Section(part, scene, flowed, len(flowed.pages), False))
    return sorted(sections, key=lambda section: section.two_sided)


def _contents(context: Context, rulebook: int, sections: list[Section]) -> list[Rich]:
    """Which pages are what, given how many the rulebook takes."""
    say, settings = context.words.say, context.settings

    def note(key: str, first: int, count: int) -> list[Rich]:
        last = first + count - 1
        pages = (
            say("contents.pages", first=first, last=last) if count > 1 else say("contents.page", first=first)
        )
        return [say(f"contents.{key}", pages=pages)] if count else []

    single = sum(section.length for section in sections if not section.two_sided)
    notes = note("booklet" if settings.booklet else "rulebook", 1, rulebook) + note(
        "components", rulebook + 1, single
    )
    if double := [section for section in sections if section.two_sided]:
        piece = double[0].part.template.piece
        edge = (printer_for(context, piece) if piece else settings.printer).duplex.replace("-", "_")
        notes += note(
            edge, rulebook + single + 1 + (rulebook + single) % 2, sum(section.length for section in double)
        )
    has_cards = any(s.part.template.piece and s.part.template.piece.each == "card" for s in sections)
    game = max(settings.games, key=lambda game: context.plan.books[game].decks_needed)
    return [*notes, say("contents.bring_scissors" if has_cards else f"{game}.bring")]


def _rulebook(
    context: Context, parts: list[Part], sections: list[Section]
) -> tuple[list[Page], list[tuple[str, int]]]:
    if not parts:
        return [], []
    booklet = context.settings.booklet
    paper = context.settings.paper.half() if booklet else context.settings.paper
    scenes = [_scene(context, part) for part in parts]
    rest = [
        flow_part(context, part.template, paper, scene, [])
        for part, scene in zip(parts[1:], scenes[1:], strict=True)
    ]
    # The first page names page numbers that depend on its own part's length.
    length = 1
    for _ in range(4):
        total = length + sum(len(flowed.pages) for flowed in rest)
        contents = _contents(context, side_count(total) if booklet else total, sections)
        first = flow_part(context, parts[0].template, paper, scenes[0], contents)
        if len(first.pages) <= length:
            first.pages.extend([] for _ in range(length - len(first.pages)))
            break
        length = len(first.pages)
    pages: list[Page] = []
    bookmarks = []
    for part, scene, flowed in zip(parts, scenes, [first, *rest], strict=True):
        bookmarks.append((scene.title, len(pages)))
        pages += finish_pages(context, part.template, paper, scene, flowed, len(pages) + 1)
    if booklet:
        return impose_booklet(pages, context.rtl), [
            (title, side_of(page, len(pages))) for title, page in bookmarks
        ]
    return pages, bookmarks


def assemble(context: Context, parts: list[Part]) -> Document:
    paper = context.settings.paper
    sections = _components(context, [part for part in parts if not part.template.rulebook])
    pages, bookmarks = _rulebook(context, [part for part in parts if part.template.rulebook], sections)
    for part, scene, content, _, two_sided in sections:
        if two_sided and len(pages) % 2:
            note = fit_text(
                context,
                context.words.say("sheet.blank"),
                context.style("caption", "muted"),
                page_frame(context, paper),
            )
            pages.append(Page(paper.width, paper.height, (tagged(note, Tag("P")),)))
        bookmarks.append((scene.title, len(pages)))
        if isinstance(content, Flowed):
            pages += finish_pages(context, part.template, paper, scene, content, len(pages) + 1)
        else:
            pages += finish_sheets(context, part.template, scene, content, len(pages) + 1)
    games = context.words.listed(
        [context.words.text(f"{game}.name") for game in dict.fromkeys(context.settings.games)]
    )
    return Document(
        context.words.text("kit.title", games=games),
        context.words.lang,
        context.rtl,
        tuple(pages),
        tuple(bookmarks),
    )
