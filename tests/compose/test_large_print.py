"""In large-print, nothing to read is under 14 pt, in any part."""

import pytest
from inspecting import collisions, inked, laid_out, type_sizes
from reading import MM, boxes, build, characters, write

pytestmark = pytest.mark.slow

PIECES = "board,tiles,pocket,small-cards,score-pad,reference,box,calibration"
LONGEST = ["tricktactoe.rounds=9", "tricktactoe.hand=4", "draw=true"]


def small_text(kit):
    """Each run under 14 pt, by its part. The cover's picture is an ornament, with nothing to read."""
    found = set()
    for number, page in enumerate(kit.document.pages):
        part = [name for name, _, first in kit.document.parts if first <= number][-1]
        for size, text in type_sizes(page.items):
            is_ornament = part == "cover" and len(text) <= 2
            if size < 14 and text.strip() and not is_ornament:
                found.add((part, size, text))
    return found


@pytest.mark.parametrize(("paper", "game"), [("a4", "tricktactoe,royal"), ("letter", "royal")])
def test_nothing_is_under_14_pt_in_any_part(paper, game):
    write("class.txt", "Ada\nBo\nChristina\nDee\n")
    players = {"players": "class.txt"} if game == "royal" else {}
    kit = laid_out(theme="large-print", with_="all", paper=paper, game=game, **players)
    assert {"box", "small-cards", "pocket", "cards"} <= {name for name, *_ in kit.document.parts}
    assert small_text(kit) == set()


@pytest.mark.parametrize("lang", ["de", "el", "ar", "hi", "ja", "th"])
def test_pieces_keep_14_pt_in_long_languages_and_tall_scripts(lang):
    kit = laid_out(lang, theme="large-print", only=PIECES, paper="letter", rule=LONGEST)
    assert small_text(kit) == set()
    for page in kit.document.pages:
        assert not list(collisions(list(inked(page.items, diagrams=False))))


@pytest.mark.parametrize(
    ("duplex", "said"), [("fold", "Fold on the dashed line"), ("manual", "Turn the stack")]
)
def test_sheets_keep_their_instructions(duplex, said):
    write("pnp.toml", f"printer.duplex = '{duplex}'")
    kit = laid_out(theme="large-print", only="cards", game="royal", paper="letter")
    assert said in " ".join(text for _, text in type_sizes(kit.document.pages[0].items))
    assert small_text(kit) == set()


def test_cards_get_jumbo_indices_and_keep_their_size():
    def height_of_an_index(theme):
        path = build(only="cards", game="royal", theme=theme, paper="a4")
        assert len(boxes(path, 0, 63.5, 88.9)) == 9
        return max(one["height"] for one in characters(path) if one["text"] == "7") / MM

    assert height_of_an_index("large-print") > 2 * height_of_an_index("classic")


def test_piece_too_large_for_the_paper_keeps_its_usual_size_with_a_warning():
    kit = laid_out(theme="large-print", only="reference", paper="105x148mm")
    assert any("the large-print reference would not fit" in str(warning) for warning in kit.warnings)


def test_name_that_has_to_shrink_gets_a_warning():
    name = "Wolfeschlegelsteinhausen"
    kit = laid_out(theme="large-print", only="score-pad", game="royal", x_name=name)
    assert {text for *_, text in small_text(kit)} == {name}
    assert [name in str(warning) for warning in kit.warnings] == [True]


def test_users_part_has_its_own_large_print_table():
    part = (
        'flow.words = { type = "text", text = "Usual", size = "9pt" }\nlarge_print.flow.words.text = "Large"'
    )
    write("templates/parts/note.toml", part)
    printed = [
        list(type_sizes(laid_out(only="note", theme=theme).document.pages[0].items))
        for theme in ("classic", "large-print")
    ]
    assert printed == [[(9, "Usual")], [(14, "Large")]]
