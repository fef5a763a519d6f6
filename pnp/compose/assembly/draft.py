"""One page ahead of the rest: only its own part is laid out, with the page numbers of the last kit."""

from bisect import bisect_right
from itertools import pairwise

from pnp.compose.assembly.components import Scenes, component_sets, finish_section, lay_out_sections
from pnp.compose.assembly.credits import with_credits
from pnp.compose.assembly.document import Outline, part_scenes
from pnp.compose.assembly.rulebook import index_of, make_rulebook
from pnp.compose.context import Context
from pnp.compose.rulebook.flow import finish_pages, flow_part
from pnp.pages import Document, Page


def draft_page(context: Context, last: Outline, page: int) -> Page | None:
    """None where the last kit is no guide to what is on that page now. Pages are counted from 0."""
    if last.lang != context.words.lang:
        return None
    scenes = part_scenes(context, context.plan.parts)
    if page < last.rulebook_length:
        rulebook = [(part, scene) for part, scene in scenes if part.template.rulebook]
        first, pages = _rulebook_pages(context, rulebook, last, page)
    else:
        first, pages = _component_pages(context, scenes, last, page)
    if not 0 <= page - first < len(pages):
        return None
    alone = Document("", last.lang, context.rtl, (pages[page - first],), ())
    return with_credits(context, alone).pages[0]


def _rulebook_pages(context: Context, scenes: Scenes, last: Outline, page: int) -> tuple[int, list[Page]]:
    """The pages of the part that has this page, and where they start."""
    if len(scenes) != len(last.rulebook_starts):
        return 0, []
    if context.settings.booklet:  # a sheet has pages from both ends of the rulebook
        return 0, make_rulebook(context, scenes, last.sections)[0]
    lengths = [end - start for start, end in pairwise([*last.rulebook_starts, last.rulebook_length])]
    at = bisect_right(last.rulebook_starts, page) - 1
    part, scene = scenes[at]
    first = last.rulebook_starts[at]
    own = context.for_part(part)
    paper = context.settings.paper
    flowed = flow_part(own, part.template, paper, scene, index_of(context, scenes, lengths, last.sections))
    return first, finish_pages(own, part.template, paper, scene, flowed, first + 1)


def _component_pages(context: Context, scenes: Scenes, last: Outline, page: int) -> tuple[int, list[Page]]:
    at = bisect_right(last.section_starts, page) - 1
    if at < 0 or last.sections[at].side:  # fronts and backs that are fed apart are numbered as one stack
        return 0, []
    old = last.sections[at]
    first = last.section_starts[at]
    number = old.context.pair and old.context.pair.number
    alike = [(part, scene) for part, scene in scenes if part.name == old.part.name]
    for own, own_scenes in component_sets(context, alike):
        if (own.pair and own.pair.number) != number:
            continue
        for section in lay_out_sections(own, own_scenes):
            if section.part.game == old.part.game:
                return first, finish_section(section, first + 1)
    return 0, []
