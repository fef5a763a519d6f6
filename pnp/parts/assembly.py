"""All the parts in order, as one document: the rulebook first, then the components."""

from typing import NamedTuple

from pnp.games.records import GAMES
from pnp.i18n.markup import Rich, Run
from pnp.layout.booklet import half, impose_booklet, side_count, side_of
from pnp.layout.flow import Poured
from pnp.layout.sheets import Piece, Sheet
from pnp.pages import Document, Page, Tag
from pnp.parts.flowing import finish_pages, page_frame, pour_part
from pnp.parts.lettering import fit_text, tagged
from pnp.parts.pieces import finish_sheets, is_two_sided, make_pieces, make_sheets, printer_for, stock_of
from pnp.parts.press import Press, Scene
from pnp.project.parts import Part


class Section(NamedTuple):
    """A component's pages, before they have their numbers."""

    part: Part
    scene: Scene
    content: list[Sheet] | Poured
    length: int
    two_sided: bool


def _scene(press: Press, part: Part) -> Scene:
    scene, title = press.scene(part.game), part.template.title
    return scene.knowing(
        title=press.words.render(title.text, scene.facts, title.place) if title else (Run(part.name),)
    )


def _components(press: Press, parts: list[Part]) -> list[Section]:
    # Both games' pieces share sheets where the sheets would be alike.
    runs: dict[object, tuple[Part, Scene, list[Piece]]] = {}
    for part in parts:
        scene, template = _scene(press, part), part.template
        if piece := template.piece:
            sheet = stock_of(press, piece)[:5], bool(template.back), template.header, template.footer
            _, _, pieces = runs.setdefault((part.name, scene.title, sheet), (part, scene, []))
            pieces += make_pieces(press, template, piece, scene)
        else:
            runs[part.name, part.game] = part, scene, []
    sections = []
    for part, scene, pieces in runs.values():
        if part.template.piece:
            sheets = make_sheets(press, part.template.piece, pieces)
            sections.append(Section(part, scene, sheets, len(sheets), is_two_sided(press, part.template)))
        else:
            poured = pour_part(press, part.template, press.settings.paper, scene, [])
            poured = poured._replace(pages=poured.pages * press.settings.copies)
            sections.append(Section(part, scene, poured, len(poured.pages), False))
    return sorted(sections, key=lambda section: section.two_sided)


def _contents(press: Press, rulebook: int, sections: list[Section]) -> list[Rich]:
    """Which pages are what, given how many the rulebook takes."""
    say, settings = press.words.say, press.settings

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
        edge = (printer_for(press, piece) if piece else settings.printer).duplex.replace("-", "_")
        notes += note(
            edge, rulebook + single + 1 + (rulebook + single) % 2, sum(section.length for section in double)
        )
    has_cards = any(s.part.template.piece and s.part.template.piece.each == "card" for s in sections)
    # The first game needs the most.
    game = next(game for game in GAMES if game in settings.games)
    return [*notes, say("contents.bring_scissors" if has_cards else f"{game}.bring")]


def _rulebook(
    press: Press, parts: list[Part], sections: list[Section]
) -> tuple[list[Page], list[tuple[str, int]]]:
    if not parts:
        return [], []
    booklet = press.settings.booklet
    paper = half(press.settings.paper) if booklet else press.settings.paper
    scenes = [_scene(press, part) for part in parts]
    rest = [
        pour_part(press, part.template, paper, scene, [])
        for part, scene in zip(parts[1:], scenes[1:], strict=True)
    ]
    # The first page names page numbers that depend on its own part's length.
    length = 1
    for _ in range(4):
        total = length + sum(len(poured.pages) for poured in rest)
        contents = _contents(press, side_count(total) if booklet else total, sections)
        first = pour_part(press, parts[0].template, paper, scenes[0], contents)
        if len(first.pages) <= length:
            first.pages.extend([] for _ in range(length - len(first.pages)))
            break
        length = len(first.pages)
    pages: list[Page] = []
    bookmarks = []
    for part, scene, poured in zip(parts, scenes, [first, *rest], strict=True):
        bookmarks.append((scene.title, len(pages)))
        pages += finish_pages(press, part.template, paper, scene, poured, len(pages) + 1)
    if booklet:
        return impose_booklet(pages, press.rtl), [
            (title, side_of(page, len(pages))) for title, page in bookmarks
        ]
    return pages, bookmarks


def assemble(press: Press, parts: list[Part]) -> Document:
    paper = press.settings.paper
    sections = _components(press, [part for part in parts if not part.template.rulebook])
    pages, bookmarks = _rulebook(press, [part for part in parts if part.template.rulebook], sections)
    for part, scene, content, _, two_sided in sections:
        if two_sided and len(pages) % 2:
            note = fit_text(
                press,
                press.words.say("sheet.blank"),
                press.style("caption", "muted"),
                page_frame(press, paper),
            )
            pages.append(Page(paper.width, paper.height, (tagged(note, Tag("P")),)))
        bookmarks.append((scene.title, len(pages)))
        if isinstance(content, Poured):
            pages += finish_pages(press, part.template, paper, scene, content, len(pages) + 1)
        else:
            pages += finish_sheets(press, part.template, scene, content, len(pages) + 1)
    games = press.words.listed(
        [press.words.text(f"{game}.name") for game in dict.fromkeys(press.settings.games)]
    )
    return Document(
        press.words.text("kit.title", games=games),
        press.words.lang,
        press.rtl,
        tuple(pages),
        tuple(bookmarks),
    )
