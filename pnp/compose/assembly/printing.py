"""How to print a kit: the notes on its first page, and what its PDF tells the print dialog."""

from collections import Counter

from msgspec.structs import replace

from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context
from pnp.compose.pieces.sheets import printer_for
from pnp.i18n.languages import tags_of
from pnp.i18n.markup import Rich, Run
from pnp.i18n.words import Words


def _pages(words: Words, booklet: bool, before: int, count: int) -> Rich:
    """Names so many of the file's pages."""
    # A booklet has two numbered pages on each of the file's, so its notes say which they count.
    counts_the_file = booklet and words.has("contents.file_pages") and words.has("contents.file_page")
    prefix = "contents.file_" if counts_the_file else "contents."
    return words.say(prefix + ("pages" if count > 1 else "page"), first=before + 1, last=before + count)


def _second_language_note(context: Context, before: int, count: int) -> Rich:
    """Tells those who cannot read a bilingual kit's first page where their own rulebook is."""
    words = context.in_language(tags_of(context.kit_lang)[1]).words
    said = words.say("contents.second_language", pages=_pages(words, context.settings.booklet, before, count))
    runs = [replace(run, lang=words.lang) for run in said]
    # On a line of its own, since it may run the other way.
    return (Run("\n\u2068"), *runs, Run("\u2069")) if runs else ()


def printing_notes(
    context: Context, rulebook: int, sections: list[Section], before: int, after: int
) -> list[Rich]:
    """Which of the file's pages are what, given how many the rulebook takes; and what to bring.

    `before` and `after` count the pages of another language's rulebook.
    """
    words = context.words
    booklet = context.settings.booklet
    notes: list[Rich] = []
    used = 0

    def note(key: str, count: int, **facts: str) -> None:
        """Says what the next `count` pages are."""
        nonlocal used
        if count:
            pages = _pages(words, booklet, used, count)
            notes.append(words.say(f"contents.{key}", pages=pages, **facts))
        used += count

    if booklet:  # each language's is folded by itself
        used += before
        note("booklet", rulebook)
        used += after
    else:
        note("rulebook", before + rulebook + after)
    handouts = [section for section in sections if section.is_handout]
    titles = dict.fromkeys(section.scene.title for section in handouts)
    note("handout", _length(handouts), name=words.listed(list(titles)))
    one_sided = [one for one in sections if not (one.two_sided or one.side or one.is_handout)]
    note("components", _length(one_sided))
    if share := _pages_for_each_pair(one_sided):
        notes.append(words.say("contents.pairs", count=share))
    stack = _length([section for section in sections if section.side == "fronts"])
    note("fronts", stack)
    note("backs", stack)
    if two_sided := [section for section in sections if section.two_sided]:
        used += used % 2
        note(_edge_of(context, two_sided[0]).replace("-", "_"), _length(two_sided))
    notes.append(words.say(_what_to_bring(context, sections)))
    if after:
        notes.append(_second_language_note(context, rulebook, after))
    return notes


def flip_edge(context: Context, rulebook: int, sections: list[Section]) -> str:
    """Where every page is printed two-sided in one way, "long-edge" or "short-edge"; or else nothing."""
    edges = {_edge_of(context, section) if section.two_sided else "" for section in sections}
    if rulebook:
        edges.add("short-edge" if context.settings.booklet else "")
    return edges.pop() if len(edges) == 1 else ""


def _length(sections: list[Section]) -> int:
    return sum(section.length for section in sections)


def _edge_of(context: Context, section: Section) -> str:
    piece = section.part.template.piece
    printer = printer_for(context, piece) if piece else context.settings.printer
    return printer.duplex


def _pages_for_each_pair(sections: list[Section]) -> int:
    """0 unless there are several pairs, who all get as many."""
    shares = Counter[int]()
    for section in sections:
        if section.context.pair:
            shares[section.context.pair.number] += section.length
    return shares[1] if len(shares) > 1 and len(set(shares.values())) == 1 else 0


def _what_to_bring(context: Context, sections: list[Section]) -> str:
    """The key of the sentence of the game that needs most."""
    if any(section.part.template.is_deck for section in sections):
        return "contents.bring_scissors"
    books = [context.plan.books[game] for game in context.settings.games]
    return max(books, key=lambda book: (book.decks_needed, book.tiles)).message("bring")
