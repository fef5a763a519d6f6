"""All the parts in order, as one document: the rulebook first, then the components."""

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.assembly.components import Progress, Scenes, finish_section, lay_out_components, pair_names
from pnp.compose.assembly.credits import with_credits
from pnp.compose.assembly.printing import flip_edge
from pnp.compose.assembly.rulebook import make_rulebook
from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.flow import page_frame
from pnp.drawing.text import fit_text
from pnp.i18n.bilingual import only_in
from pnp.i18n.languages import tags_of
from pnp.i18n.markup import Run, plain
from pnp.pages import Document, Group, Page, Tag, tagged
from pnp.sources import elements as kinds
from pnp.sources.parts import Part

PRINTED_ONCE = (kinds.Contents, kinds.Overview, kinds.Dedication)
MAX_TRIES = 4  # for two rulebooks to agree on their page numbers. They need two.


class Outline(Struct, frozen=True):
    """Where the parts of a kit lie. Pages are counted from 0."""

    lang: str  # or all that the kit has, joined by plus signs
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
        template = part.template
        scene = context.scene(part.game)
        carries = frozenset(kind for kind in waiting if template.has(kind))
        carries -= set() if template.rulebook else {kinds.Contents, kinds.Overview}
        waiting -= carries
        if part.game and template.has(kinds.Puzzles):
            scene = replace(scene, rules=context.plan.puzzles[part.game][0].rules)
        overview = kinds.Overview in carries and len({part.game for part in parts if part.game}) > 1
        if not context.words.has("overview.title") and context.words.is_of_first_release:
            overview = False  # that release had none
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
    paper = context.settings.paper
    style = context.style("caption", "muted")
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


class _Rulebook(Struct, frozen=True):
    lang: str
    scenes: Scenes
    pages: list[Page]
    bookmarks: list[tuple[str, int]]  # counted from its own first page


def _rulebooks(context: Context, scenes: Scenes, sections: list[Section]) -> list[_Rulebook]:
    """One for each of the kit's languages."""

    def make(lang: str, before: int, after: int) -> _Rulebook:
        own = context.in_language(lang)
        own_scenes = scenes if own is context else part_scenes(own, [part for part, _ in scenes])
        in_rulebook = [(part, scene) for part, scene in own_scenes if part.template.rulebook]
        listed = sections if own is context else [_titled_in(lang, section) for section in sections]
        return _Rulebook(lang, in_rulebook, *make_rulebook(own, in_rulebook, listed, before, after))

    first, *others = tags_of(context.lang)
    if not others:
        return [make(first, 0, 0)]
    # Each gives page numbers that depend on the other's length, and its own length may depend on those.
    length = 0
    for _ in range(MAX_TRIES):
        one = make(first, 0, length)
        other = make(others[0], len(one.pages), 0)
        if len(other.pages) == length:
            break
        length = len(other.pages)
    return [one, other]


def _titled_in(lang: str, section: Section) -> Section:
    title = section.scene.facts["title"]
    assert isinstance(title, tuple)
    return replace(section, scene=section.scene.knowing(title=only_in(lang, title)))


def _read_later(page: Page, by: int) -> Page:
    """A booklet is read in the order of its page numbers, so a second one needs higher ones."""
    items = [
        replace(item, booklet_page=item.booklet_page + by)
        if isinstance(item, Group) and item.booklet_page
        else item
        for item in page.items
    ]
    return replace(page, items=tuple(items))


def _in_language(pages: list[Page], lang: str, kit: Context) -> list[Page]:
    return pages if lang == kit.words.lang else [replace(page, lang=lang) for page in pages]


def assemble(
    context: Context, parts: list[Part], progress: Progress | None = None
) -> tuple[Document, Outline]:
    scenes = part_scenes(context, parts)
    sections = lay_out_components(context, scenes, progress)
    pages: list[Page] = []
    bookmarks: list[tuple[str, int]] = []
    starts: list[tuple[str, str | None, int]] = []
    for rulebook in _rulebooks(context, scenes, sections):
        for (part, _), (name, at) in zip(rulebook.scenes, rulebook.bookmarks, strict=True):
            bookmarks.append((name, len(pages) + at))
            starts.append((part.name, part.game, len(pages) + at))
        own = [_read_later(page, 2 * len(pages)) for page in rulebook.pages] if pages else rulebook.pages
        pages += _in_language(own, rulebook.lang, context)
    languages = dict.fromkeys([context.lang, *(section.context.lang for section in sections)])
    outline = Outline("+".join(languages), [at for _, at in bookmarks], len(pages), sections, [])
    for before, section in zip([None, *sections], sections, strict=False):
        if section.two_sided and len(pages) % 2:
            pages.append(_blank_page(context))
        if (bookmark := _bookmark(section, before)) is not None:
            bookmarks.append((bookmark, len(pages)))
        starts.append((section.part.name, section.part.game, len(pages)))
        outline.section_starts.append(len(pages))
        pages += _in_language(finish_section(section, len(pages) + 1), section.context.words.lang, context)
    title = context.settings.title
    author = context.settings.author
    document = Document(
        title.text if title else context.words.text("kit.title", games=context.game_names()),
        context.words.lang,
        context.rtl,
        tuple(pages),
        tuple(bookmarks),
        author.text if author else "",
        tuple(starts),
        flip_edge(context, outline.rulebook_length, sections),
    )
    return with_credits(context, document), outline
