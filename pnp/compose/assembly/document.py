"""All the parts in order, as one document: the rulebook first, then the components."""

from typing import NamedTuple

from msgspec.structs import replace

from pnp.compose.assembly.components import Progress, finish_section, lay_out_components, pair_names
from pnp.compose.assembly.credits import with_credits
from pnp.compose.assembly.rulebook import make_rulebook
from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.flow import page_frame
from pnp.drawing.text import fit_text
from pnp.i18n.markup import Run, plain
from pnp.pages import Document, Page, Tag, tagged
from pnp.sources import elements as kinds
from pnp.sources.parts import Part

PRINTED_ONCE = (kinds.Contents, kinds.Overview, kinds.Dedication)


class Outline(NamedTuple):
    """Where the parts of a kit lie. Pages are counted from 0."""

    lang: str
    rulebook_starts: list[int]
    rulebook_length: int
    sections: list[Section]
    section_starts: list[int]


def part_scenes(context: Context, parts: list[Part]) -> list[tuple[Part, Scene]]:
    waiting: set[type[kinds.Element]] = set(PRINTED_ONCE)
    if not context.settings.dedication:
        waiting.remove(kinds.Dedication)
    scenes = []
    for part in parts:
        template, scene = part.template, context.scene(part.game)
        carries = frozenset(kind for kind in waiting if template.has(kind))
        carries -= set() if template.rulebook else {kinds.Contents, kinds.Overview}
        waiting -= carries
        if part.game and template.has(kinds.Puzzles):
            scene = replace(scene, rules=context.plan.puzzles[part.game][0].rules)
        overview = kinds.Overview in carries and len({part.game for part in parts if part.game}) > 1
        cases = {"overview": overview, "opening": kinds.Overview in carries}
        scene = scene.knowing(cases, title=context.title_of(part, scene))
        tag = None if template.piece else context.for_part(part).section
        scenes.append((part, replace(scene, carries=carries, tag=tag)))
    if kinds.Dedication in waiting and kinds.Contents in waiting:
        warning = context.settings.source("dedication").problem(
            "none of these parts has a place for it, so it is not printed.", "Add the rules or the cover."
        )
        context.warnings[warning] = None
    return scenes


def _blank_page(context: Context) -> Page:
    paper, style = context.settings.paper, context.style("caption", "muted")
    note = fit_text(context, context.words.say("sheet.blank"), style, page_frame(context, paper))
    return Page(paper.width, paper.height, (tagged(note, Tag("P")),))


def _bookmark(section: Section, before: Section | None) -> str | None:
    """A pair's one-sided pages share one, by which a teacher finds them."""
    if section.context.pair is None or section.two_sided or section.side:
        return section.scene.title
    return (
        None
        if before and before.context.pair is section.context.pair
        else plain((Run(pair_names(section.context)),))
    )


def assemble(
    context: Context, parts: list[Part], progress: Progress | None = None
) -> tuple[Document, Outline]:
    scenes = part_scenes(context, parts)
    sections = lay_out_components(
        context, [(part, scene) for part, scene in scenes if not part.template.rulebook], progress
    )
    rulebook = [(part, scene) for part, scene in scenes if part.template.rulebook]
    pages, bookmarks = make_rulebook(context, rulebook, sections)
    starts = [(part.name, part.game, at) for (part, _), (_, at) in zip(rulebook, bookmarks, strict=True)]
    outline = Outline(context.words.lang, [at for _, at in bookmarks], len(pages), sections, [])
    for before, section in zip([None, *sections], sections, strict=False):
        if section.two_sided and len(pages) % 2:
            pages.append(_blank_page(context))
        if (bookmark := _bookmark(section, before)) is not None:
            bookmarks.append((bookmark, len(pages)))
        starts.append((section.part.name, section.part.game, len(pages)))
        outline.section_starts.append(len(pages))
        pages += finish_section(section, len(pages) + 1)
    title, author = context.settings.title, context.settings.author
    document = Document(
        title.text if title else context.words.text("kit.title", games=context.game_names()),
        context.words.lang,
        context.rtl,
        tuple(pages),
        tuple(bookmarks),
        author.text if author else "",
        tuple(starts),
    )
    return with_credits(context, document), outline
