"""The rulebook's pages, and the index of the whole kit that its first pages print."""

from collections import Counter

from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context, Scene
from pnp.compose.pieces.sheets import printer_for
from pnp.compose.rulebook.flow import finish_pages, flow_part
from pnp.compose.rulebook.front_matter import Entry, Index
from pnp.i18n.markup import Rich, plain
from pnp.layout.booklet import impose_booklet, side_count, side_of
from pnp.layout.flow import Flowed
from pnp.pages import Page
from pnp.sources import elements as kinds
from pnp.sources.parts import Part


def make_rulebook(
    context: Context, parts: list[tuple[Part, Scene]], sections: list[Section]
) -> tuple[list[Page], list[tuple[str, int]]]:
    """The pages and their bookmarks."""
    booklet = context.settings.booklet
    paper = context.settings.paper.half() if booklet else context.settings.paper
    # Page numbers depend on the parts' lengths, and those a little on the numbers.
    # A length never falls, so this ends.
    lengths, flowed = [1] * len(parts), dict[int, Flowed]()
    while True:
        index = index_of(context, parts, lengths, sections)
        for at, (part, scene) in enumerate(parts):
            if at not in flowed or scene.carries or part.template.has(kinds.Inside):
                flowed[at] = flow_part(context.for_part(part), part.template, paper, scene, index)
        found = [max(length, len(flowed[at].pages)) for at, length in enumerate(lengths)]
        if found == lengths:
            break
        lengths = found
    pages: list[Page] = []
    bookmarks = []
    for at, (part, scene) in enumerate(parts):
        context.budget.add_pages(lengths[at], part.template.location)
        padded = flowed[at]._replace(pages=flowed[at].pages + [[]] * (lengths[at] - len(flowed[at].pages)))
        bookmarks.append((scene.title, len(pages)))
        pages += finish_pages(context.for_part(part), part.template, paper, scene, padded, len(pages) + 1)
    if not (booklet and pages):
        return pages, bookmarks
    return impose_booklet(pages, context.rtl), [
        (title, side_of(page, len(pages))) for title, page in bookmarks
    ]


def index_of(
    context: Context, parts: list[tuple[Part, Scene]], lengths: list[int], sections: list[Section]
) -> Index:
    entries, used = [], 0
    for (part, scene), length in zip(parts, lengths, strict=True):
        entries.append(Entry(scene.title, part.game, used + 1))
        used += length
    rulebook = used = side_count(used) if context.settings.booklet else used
    for section in sections:
        used += used % 2 if section.two_sided else 0
        if (pair := section.context.pair) is None:
            entries.append(Entry(section.scene.title, section.part.game, used + 1))
        elif pair.number == 1 and section.side != "backs":  # a list of every pair's pages would fill pages
            title = plain(context.title_of(section.part, section.scene))
            entries.append(Entry(title, section.part.game, used + 1))
        used += section.length
    scenes = [*(scene for _, scene in parts), *(section.scene for section in sections)]
    homeless = bool(context.settings.dedication) and not any(kinds.Dedication in s.carries for s in scenes)
    return Index(_notes(context, rulebook, sections), entries, homeless)


def _notes(context: Context, rulebook: int, sections: list[Section]) -> list[Rich]:
    """Which pages are what, given how many the rulebook takes."""
    say, settings = context.words.say, context.settings

    def note(key: str, first: int, count: int, **facts: str) -> list[Rich]:
        if not count:
            return []
        last = first + count - 1
        pages = (
            say("contents.pages", first=first, last=last) if count > 1 else say("contents.page", first=first)
        )
        return [say(f"contents.{key}", pages=pages, **facts)]

    notes, used = note("booklet" if settings.booklet else "rulebook", 1, rulebook), rulebook
    handouts = [section for section in sections if section.is_handout]
    titles = context.words.listed(list(dict.fromkeys(section.scene.title for section in handouts)))
    notes += note("handout", used + 1, count := sum(section.length for section in handouts), name=titles)
    used += count
    one_sided = [one for one in sections if not (one.two_sided or one.side or one.is_handout)]
    notes += note("components", used + 1, count := sum(section.length for section in one_sided))
    used += count
    shares = Counter[int]()
    for section in one_sided:
        shares.update({section.context.pair.number: section.length} if section.context.pair else {})
    if len(shares) > 1 and len(set(shares.values())) == 1:
        notes.append(say("contents.pairs", count=shares[1]))
    stack = sum(section.length for section in sections if section.side == "fronts")
    notes += note("fronts", used + 1, stack)
    notes += note("backs", used + stack + 1, stack)
    if double := [section for section in sections if section.two_sided]:
        piece = double[0].part.template.piece
        edge = (printer_for(context, piece) if piece else settings.printer).duplex.replace("-", "_")
        notes += note(edge, used + used % 2 + 1, sum(section.length for section in double))
    has_cards = any(s.part.template.piece and s.part.template.piece.each == "card" for s in sections)
    game = max(settings.games, key=lambda game: context.plan.books[game].decks_needed)
    return [*notes, say("contents.bring_scissors" if has_cards else f"{game}.bring")]
