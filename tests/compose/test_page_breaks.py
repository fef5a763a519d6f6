"""Where the rulebook's pages break, measured on finished pages."""

import re
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from reading import LANGUAGES, build, page_texts, squeezed, write

from pnp.kit import make_kit, make_plan
from pnp.pages import Glyphs, Group, Picture, Tag
from pnp.project.settings import settings_from

pytestmark = pytest.mark.slow

THEMES = ["classic", "ink-saver", "large-print", "playful"]
PAPERS = {
    "a4": {"paper": "a4"},
    "letter": {"paper": "letter"},
    "booklet": {"paper": "letter", "booklet": True},
}


class Mark(NamedTuple):
    """A line of text or a picture, in reading order."""

    tag: Tag
    page: int
    top: float
    bottom: float


def extent(item):
    """An item's top and bottom. The items of a rulebook are moved and scaled, or turned within a picture."""
    if isinstance(item, Glyphs):
        return item.y - 0.7 * item.size, item.y
    if isinstance(item, Picture):
        return item.box.y, item.box.bottom
    if not isinstance(item, Group):
        ys = [step[-1] for step in item.path if len(step) > 1]
        return (min(ys), max(ys)) if ys else None
    _, turn, _, scale, _, y = item.matrix
    inner = [] if turn else list(filter(None, map(extent, item.items)))
    ys = [y + scale * edge for edges in inner for edge in edges]
    return (min(ys), max(ys)) if ys else None


def marks_of(items, page, y=0, scale=1):
    for group in items:
        if not isinstance(group, Group):
            continue
        if group.tag is None:
            yield from marks_of(group.items, page, y + scale * group.matrix[5], scale * group.matrix[3])
        elif edges := extent(group):
            yield Mark(group.tag, page, y + scale * edges[0], y + scale * edges[1])


def leaves_of(document, is_booklet):
    """The items of each page, as the reader turns them."""
    if not is_booklet:
        return [page.items for page in document.pages]
    halves = {half.booklet_page: half.items for side in document.pages for half in side.items}
    return [halves[number] for number in sorted(halves)]


def parts_of(marks):
    """Each part's marks. A part starts with a page whose first words are its masthead or title."""
    parts = []
    for at, mark in enumerate(marks):
        opens_page = at == 0 or marks[at - 1].page != mark.page
        if opens_page and mark.tag.role == "H1":
            parts.append([])
        parts[-1].append(mark)
    return parts


def stranded(marks):
    for at, mark in enumerate(marks):
        if mark.tag.role not in ("H1", "H2", "H3"):
            continue
        later = [one for one in marks[at + 1 :] if one.page == mark.page]
        # In a large-print booklet, the overview's title and introduction are a page of their own.
        has_text = any(one.tag.role in ("H2", "Figure") for one in later) or (at < 3 and len(later) > 5)
        if mark.tag.role == "H1" and not has_text:
            yield f"page {mark.page} strands a masthead"
        is_last_line = not later or later[0].tag is not mark.tag
        ends_column = not later or later[0].bottom < mark.top
        if is_last_line and ends_column:
            yield f"page {mark.page} strands a heading"


def split_lists(marks):
    lists = defaultdict(list)
    for mark in marks:
        tag = mark.tag
        while tag and tag.role != "L":
            tag = tag.parent
        if tag:
            lists[tag].append(mark)
    for own in lists.values():
        steps = sum(mark.tag.role == "Lbl" for mark in own)
        is_split = any(b.page != a.page or b.bottom < a.top for a, b in pairwise(own))
        if 0 < steps <= 5 and is_split:
            yield f"page {own[0].page} splits a list of {steps} steps"


def empty_share(marks, page_height):
    """The tallest stretch without ink, as a share of the height between the margins."""
    top = min(mark.top for mark in marks)
    foot = page_height - top - 15  # above the running foot
    reached, widest = top, 0
    for mark in sorted(marks, key=lambda mark: mark.top):
        widest = max(widest, mark.top - reached)
        reached = max(reached, mark.bottom)
    return max(widest, foot - reached) / (foot - top)


def empty_pages(part, page_height):
    pages = sorted({mark.page for mark in part})
    for page in pages:
        share = empty_share([mark for mark in part if mark.page == page], page_height)
        if share > (3 / 5 if page == pages[-1] else 1 / 5):
            yield f"page {page} is {share:.0%} empty"


def faults_of(document, is_booklet=False, may_be_empty=False):
    leaves = leaves_of(document, is_booklet)
    marks = [mark for number, items in enumerate(leaves, 1) for mark in marks_of(items, number)]
    faults = [*stranded(marks), *split_lists(marks)]
    if not may_be_empty:
        for part in parts_of(marks):
            faults += empty_pages(part, document.pages[0].height)
    return faults


def document_of(lang="en", **settings):
    return make_kit(make_plan(settings_from(settings, Path.cwd())), lang).document


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("theme", THEMES)
def test_pages_break_well_in_every_language(theme, paper):
    # Puzzles double the work, and ink-saver sets them as classic does.
    parts = ["rules", "walkthrough"] if theme == "ink-saver" else ["rules", "walkthrough", "puzzles"]
    settings = {"theme": theme, "parts": parts, **PAPERS[paper]}
    plan = make_plan(settings_from(settings, Path.cwd()))
    is_booklet = paper == "booklet"
    faults = {}
    for lang in LANGUAGES:
        document = make_kit(plan, lang).document
        if found := faults_of(document, is_booklet, is_booklet or theme == "large-print"):
            faults[lang] = found
    assert faults == {}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_booklet_keeps_its_contents_on_the_cover_and_no_move_has_a_page_to_itself(paper):
    document = document_of(paper=paper, booklet=True, parts=["cover", "rules", "walkthrough", "puzzles"])
    leaves = leaves_of(document, is_booklet=True)
    marks = [mark for number, items in enumerate(leaves, 1) for mark in marks_of(items, number)]
    cover, *others = parts_of(marks)
    assert {mark.page for mark in cover} == {1}
    assert [*stranded(marks), *split_lists(marks)] == []
    for part in others:
        last_page = [mark for mark in part if mark.page == part[-1].page]
        assert empty_share(last_page, document.pages[0].height) < 3 / 5


@pytest.mark.parametrize("game", ["tricktactoe", "royal"])
@pytest.mark.parametrize("name", ["Alexandra Konstantinovna", "W" * 30])
def test_long_name_flows_on_in_large_print_on_small_paper(game, name):
    options = {"game": game, "paper": "a5", "theme": "large-print", "x_name": name + "x", "o_name": name}
    text = squeezed(" ".join(page_texts(build(only="rules,walkthrough,puzzles", **options))))
    assert squeezed(name) in text and text.count("Puzzle6") == 2


def test_long_rules_lose_no_step_and_keep_each_short_list_whole():
    sections = []
    for section in range(60):
        steps = (
            f"{n}. Step {section}x{n}x {'word ' * (7 * section % 40)}" for n in range(1, 2 + section % 8)
        )
        sections.append(f"## Section {section}\n\n" + "\n".join(steps))
    write("templates/rules/royal.md", "\n\n".join(sections))
    assert faults_of(document_of(games="royal", parts="rules", paper="a4")) == []
    text = " ".join(page_texts(build(game="royal", only="rules", paper="a4")))
    expected = [f"{section}x{n}x" for section in range(60) for n in range(1, 2 + section % 8)]
    assert re.findall(r"\d+x\dx", text) == expected
