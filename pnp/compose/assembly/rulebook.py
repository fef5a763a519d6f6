"""The rulebook's pages, and the index of the whole kit that its first pages print."""

from math import inf

from msgspec.structs import replace

from pnp.compose.assembly.printing import printing_notes
from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.flow import finish_pages, flow_part
from pnp.compose.rulebook.front_matter import Entry, Index
from pnp.i18n.markup import plain
from pnp.layout.booklet import impose_booklet, side_count, side_of
from pnp.layout.flow import Flowed
from pnp.pages import Page
from pnp.sources import elements as kinds
from pnp.sources.parts import Part


def make_rulebook(
    context: Context,
    parts: list[tuple[Part, Scene]],
    sections: list[Section],
    before: int = 0,
    after: int = 0,
) -> tuple[list[Page], list[tuple[str, int]]]:
    """The pages and their bookmarks. `before` and `after` count the pages of another language's rulebook."""
    booklet = context.settings.booklet
    paper = context.settings.paper.half() if booklet else context.settings.paper
    # Page numbers depend on the parts' lengths, and those a little on the numbers.
    # None of these ever falls, so this ends.
    lengths = [1] * len(parts)
    overview_pages = 0
    flowed: dict[int, Flowed] = {}
    while True:
        index = index_of(context, parts, lengths, sections, before, after, overview_pages)
        for at, (part, scene) in enumerate(parts):
            if at not in flowed or scene.carries or part.template.has(kinds.Inside):
                flowed[at] = flow_part(context.for_part(part), part.template, paper, scene, index)
        found = [max(length, len(flowed[at].pages)) for at, length in enumerate(lengths)]
        opening = [_overview_pages(part, scene, flowed[at]) for at, (part, scene) in enumerate(parts)]
        if found == lengths and sum(opening) <= overview_pages:
            break
        lengths = found
        overview_pages = max(overview_pages, sum(opening))
    pages: list[Page] = []
    bookmarks = []
    for at, (part, scene) in enumerate(parts):
        context.budget.add_pages(lengths[at], part.template.location)
        padded = replace(flowed[at], pages=flowed[at].pages + [[]] * (lengths[at] - len(flowed[at].pages)))
        bookmarks.append((scene.title, len(pages)))
        first = len(pages) + 1 + (0 if booklet else before)
        pages += finish_pages(context.for_part(part), part.template, paper, scene, padded, first)
    if not (booklet and pages):
        return pages, bookmarks
    bookmarks = [(title, side_of(page, len(pages))) for title, page in bookmarks]
    return impose_booklet(pages, context.rtl), bookmarks


def _overview_pages(part: Part, scene: Scene, flowed: Flowed) -> int:
    """How many pages the overview has to itself, before the part that it opens begins."""
    if not scene.cases.get("overview"):
        return 0
    flow = part.template.flow
    overview = max((element.order for element in flow if isinstance(element, kinds.Overview)), default=inf)
    own = {
        element.order
        for element in flow
        if element.order > overview and not isinstance(element, kinds.Contents)
    }
    begun = (at for at, layers in enumerate(flowed.pages) if any(layer.order in own for layer in layers))
    return next(begun, 0)


def index_of(
    context: Context,
    parts: list[tuple[Part, Scene]],
    lengths: list[int],
    sections: list[Section],
    before: int = 0,
    after: int = 0,
    overview_pages: int = 0,
) -> Index:
    """Where each part starts, given the lengths of the rulebook's, and the notes on printing."""
    entries = []
    used = 0 if context.settings.booklet else before
    for (part, scene), length in zip(parts, lengths, strict=True):
        skipped = overview_pages if scene.cases.get("overview") else 0
        entries.append(Entry(scene.title, part.game, used + skipped + 1))
        used += length
    if context.settings.booklet:
        # A booklet lists only what is in it: the loose sheets have no place in its numbering.
        length = side_count(used)
    else:
        length = sum(lengths)
        entries += _component_entries(context, sections, used + after)
    scenes = [*(scene for _, scene in parts), *(section.scene for section in sections)]
    has_place = any(kinds.Dedication in scene.carries for scene in scenes)
    dedication_with_notes = bool(context.settings.dedication) and not has_place
    notes = printing_notes(context, length, sections, before, after)
    return Index(notes, entries, dedication_with_notes)


def _component_entries(context: Context, sections: list[Section], used: int) -> list[Entry]:
    entries = []
    for section in sections:
        if section.two_sided:
            used += used % 2
        pair = section.context.pair
        if pair is None:
            entries.append(Entry(section.scene.title, section.part.game, used + 1))
        elif pair.number == 1 and section.side != "backs":  # a list of every pair's pages would fill pages
            title = plain(context.title_of(section.part, section.scene))
            entries.append(Entry(title, section.part.game, used + 1))
        used += section.length
    return entries
