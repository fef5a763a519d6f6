"""Each recipe in docs/customizing.md does what its heading and its picture promise."""

from collections import Counter
from pathlib import Path

import pytest
from drawings import read_pages
from reading import MM, ROOT, page_texts, render, text_of
from recipes import recipes
from seeing import shape_of, tiles_in

pytestmark = pytest.mark.slow

FOX_FUR, OWL_FEATHERS = (0xE2, 0x70, 0x2A), (0x6B, 0x54, 0x44)  # as in docs/art
HAIR, SHOES = (0x4A, 0x2C, 0x1A), (0xC2, 0x3B, 0x2E)


def shows(pdf, color, number=0):
    """Whether the page has at least 10 square millimetres of this colour."""
    page = render(pdf, number % len(page_texts(pdf)), dpi=MM * 25.4)
    close = (count for count, rgb in page.getcolors(1 << 24) if max(map(distance, rgb, color)) < 8)
    return sum(close) > 10 * MM * MM


def distance(one, other):
    return abs(one - other)


def gift(pdf):
    first, *_, board, _, royal_board = page_texts(pdf)
    return {
        "the title": all("Foxes against Owls" in text for text in (first, board, royal_board)),
        "the colour": shows(pdf, (0x2C, 0x5E, 0x3C)),
        "the moon on the cover": shows(pdf, (0xFF, 0xF6, 0xD8)),
        "the stream on both boards": all(shows(pdf, (0x86, 0xC5, 0xDC), page) for page in (-3, -1)),
        "the players on Royal's board": shows(pdf, FOX_FUR, -1) and shows(pdf, OWL_FEATHERS, -1),
    }


def art(pdf):
    return {"a fox": shows(pdf, FOX_FUR), "an owl": shows(pdf, OWL_FEATHERS)}


def photo(pdf):
    return {"the head": shows(pdf, HAIR) and not shows(pdf, SHOES), "an owl": shows(pdf, OWL_FEATHERS)}


def focus(pdf):
    return {"the feet": shows(pdf, SHOES) and not shows(pdf, HAIR)}


def words(pdf):
    text = text_of(pdf)
    return {"Sophie": text.count("Sophie") == 7, "seven foxes, and one on a marker": text.count("🦊") == 8}


def cover(pdf):
    first = page_texts(pdf)[0]
    return {words: words in first for words in ("For Mia, who is eight today", "The Owl Club", "Inside")}


def round_tiles(pdf):
    page = read_pages(pdf)[0]
    round_things = [ink for ink in page if ink.outlines and shape_of(ink) != "rectangle"]
    sizes = Counter((round(ink.box.width / MM), round(ink.box.height / MM)) for ink in round_things)
    return {
        "both pictures of the list": all(art(pdf).values()),
        "seven stars, and one on a marker": text_of(pdf).count("★") == 8,
        "purple O tiles": {tile.color for tile in tiles_in(page) if tile.player == "O"} == {"#800080"},
        "14 round tiles with 2 mm of bleed": sizes[44, 44] >= 14,
    }


def names(pdf):
    return {name: text_of(pdf).count(name) > 10 for name in ("Mia", "Ben")} | art(pdf)


def theme(pdf):
    return {
        "a green accent": shows(pdf, (0x1F, 0x51, 0x33)),
        "a green tint": "#eaf3e2" in {ink.fill for ink in read_pages(pdf)[0]},
    }


def logo(pdf):
    return {"an owl": shows(pdf, OWL_FEATHERS), "the line": "Owl Club, Fridays at four" in text_of(pdf)}


def wording(pdf):
    text = text_of(pdf)
    return {"Deal": "Deal" in text and "Round" not in text, "the new name": "Trick Night" in text}


def jobs(pdf):
    return {words: words in text_of(pdf) for words in ("Who does what", "This week", "Cuts out the tiles")}


PROMISES = {
    "gift": gift,
    "art": photo,
    "focus": focus,
    "words": words,
    "cover": cover,
    "round": round_tiles,
    "names": names,
    "theme": theme,
    "logo": logo,
    "wording": wording,
    "jobs": jobs,
}


def same_parts(recipe):
    """The flags that choose the recipe's parts. For a part of its own making, there are none."""
    if "--only" not in recipe.arguments:
        return []
    parts = recipe.arguments[recipe.arguments.index("--only") + 1]
    return ["--only", parts] if any((ROOT / "templates/parts").glob(f"{parts}.*")) else []


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.name)
def test_what_a_recipe_promises_is_printed_with_it_and_not_without(run, recipe):
    assert run("build", *same_parts(recipe), "-o", "without.pdf").exit_code == 0
    recipe.write_files(Path())
    result = run(*recipe.arguments)
    assert (result.exit_code, result.stderr) == (0, "")
    promised = PROMISES[recipe.name]
    assert [what for what, found in promised(result.stdout.strip()).items() if not found] == []
    assert [what for what, found in promised("without.pdf").items() if found] == []


def test_every_recipe_has_its_promise_and_its_picture():
    assert {recipe.name for recipe in recipes()} == set(PROMISES)
    assert set(PROMISES) <= {path.stem for path in (ROOT / "docs/pictures").glob("*.png")}
