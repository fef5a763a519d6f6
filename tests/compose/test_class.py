"""A class's kit, read back from the PDF."""

import re
from collections import Counter
from itertools import permutations

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from reading import (
    MM,
    boxes,
    build,
    characters,
    ink_margin,
    look_alike,
    page_texts,
    render,
    squeezed,
    structure,
    text_of,
    write,
)
from workbooks import xlsx

from pnp.compose.pieces.kit_context import KitContext
from pnp.kit import build_kits
from pnp.project.plan import make_plan
from pnp.project.settings import load_settings

pytestmark = pytest.mark.slow

FIVE = ["Mia", "Ben", "Zoë", "Noah", "Ava"]
SIGN = 'title = "Sign"\n[flow.words]\ntype = "text"\ntext = "Table of {x}"\n'


def listed(names):
    return write("class.txt", "\n".join(names))


def kids(count):
    return [f"Kid{chr(97 + at // 26)}{chr(97 + at % 26)}" for at in range(count)]


def bookmarks(path):
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        return [(one.title, pikepdf.Page(one.destination[0]).index + 1) for one in outline.root]


def test_rulebook_comes_once_and_then_each_pairs_components_together():
    path = build(
        players=xlsx("class.xlsx", [["Name"], *([name] for name in FIVE)]), with_="score-pad,tournament"
    )
    texts = page_texts(path)
    rulebook = len(page_texts(build(only="rules,walkthrough", output="rules.pdf")))
    first = rulebook + 2
    assert [{name for name in FIVE if name in text} for text in texts] == [
        *[set()] * rulebook,
        set(FIVE),
        *[{"Mia", "Ben"}] * 5,
        *[{"Zoë", "Noah"}] * 5,
        *[{"Ava"}] * 5,
    ]
    assert f"Page {first - 1}: Tournament." in texts[0]
    assert f"Pages {first}–{len(texts)}: the components." in texts[0]
    assert "Each pair of players gets 5 of these pages." in texts[0]
    assert bookmarks(path)[-3:] == [("Mia and Ben", first), ("Zoë and Noah", first + 5), ("Ava", first + 10)]


@settings(max_examples=8)
@given(st.integers(1, 25), st.randoms())
def test_every_player_is_on_seven_tiles_of_one_pair(count, random):
    names = random.sample(kids(count), count)
    pages = page_texts(build(players=listed(names), only="tiles"))
    # Once more in the sheet's heading.
    assert [Counter(re.findall(r"Kid[a-z]{2}", text)) for text in pages] == [
        dict.fromkeys(names[at : at + 2], 7 + 1) for at in range(0, count, 2)
    ]


def test_pads_have_the_pairs_names_and_the_odd_ones_partner_has_none():
    pads = page_texts(build(players=listed(FIVE[:3]), only="score-pad", game="tricktactoe", o_name="Dad"))
    assert pads[0].count("Round Mia Ben") == pads[1].count("Round Zoë O") == 4
    assert "Dad" not in "".join(pads)


def test_no_placeholder_carries_one_pairs_names_to_another():
    facts = KitContext(make_plan(load_settings(None, {})), "en").scene("royal").facts
    labels = "".join(f'front.{name} = {{ type = "text", text = "{{{name}}}" }}\n' for name in facts)
    write(
        "templates/parts/facts.toml",
        f'games = "royal"\npiece = {{ width = "90mm", height = "20mm" }}\n{labels}',
    )
    first, second = page_texts(build(players=listed(FIVE[:4]), only="facts"))
    assert first.count("Mia") == second.count("Zoë") > 0 and "Mia" not in second and "Ben" not in second


def test_pictures_and_colours_go_to_their_own_player():
    Image.new("RGB", (600, 600), "#00ff00").save("mia.png")
    Image.new("RGB", (600, 600), "#ffff00").save("all.png")
    write("class.csv", "name,picture,colour\nMia,mia.png,\nBen,,\nZoë,,#0000ff\nNoah,,\n")
    path = build(players="class.csv", only="tiles,board", game="tricktactoe", o_art="all.png")
    wanted = {(0, 255, 0): "green", (255, 255, 0): "yellow", (0, 0, 255): "blue"}
    seen = [
        {wanted[c] for _, c in render(path, page, 80).getcolors(10**6) if c in wanted} for page in range(4)
    ]
    assert seen == [{"green", "yellow"}] * 2 + [{"blue", "yellow"}] * 2


def test_what_is_shared_between_pairs_looks_as_if_it_were_not():
    write(
        "templates/parts/badge.toml",
        'piece = { each = "player", width = "60mm", height = "40mm" }\n[front]\n'
        'ground = { type = "box", fill = "player" }\n'
        'words = { type = "text", text = "Hi", color = "paper" }\n',
    )
    write("two.csv", "name,color\nMia,navy\nBen,\nZoë,yellow\nNoah,pink\n")
    write("one.csv", "name,color\nZoë,yellow\nNoah,pink\n")
    two, one = (
        build(players=f"{n}.csv", only="badge,pocket,reference", output=f"{n}.pdf") for n in ("two", "one")
    )
    for page in range(3):
        assert look_alike(render(two, 3 + page, 40), render(one, page, 40))


@pytest.mark.parametrize(("duplex", "said"), [("long-edge", "print two-sided"), ("manual", "the fronts")])
def test_notice_stays_true_with_cards_for_each_pair(duplex, said):
    options = {"players": listed(FIVE[:4]), "game": "royal", "only": "cover,board,cards"}
    texts = page_texts(build(f'printer.duplex = "{duplex}"', **options))
    cards = [number for number, text in enumerate(texts[1:], 2) if "Playing cards" in text]
    last = len(texts) if duplex == "long-edge" else cards[-1]
    assert "Pages 2–3: the components." in texts[0]
    assert f"Pages {cards[0]}–{last}: {said}" in texts[0]
    assert "Mia" not in texts[0] and "Zoë and Noah" in texts[cards[-1] - 1]


@pytest.mark.parametrize("typed", ["=1+1", "**Mia**", "{o}", "<b>x</b>", "a_b_ &amp;", "[a](b)", "text:hi"])
def test_name_that_looks_like_code_prints_as_typed(typed):
    for text in page_texts(build(players=listed([typed, "Ben"]), only="tiles,score-pad,pocket,tournament")):
        assert text.replace(" ", "").count(typed.replace(" ", "")) >= 2


def test_name_that_no_font_has_names_its_row(refused):
    assert "class.txt: row 2" in refused(players=listed(["Mia", "B\U00013000"]), only="tiles")


def test_project_file_names_a_list_but_no_other_kind_of_file(refused):
    listed(FIVE)
    assert len(page_texts(build('players = "class.txt"', only="tiles", output="a.pdf"))) == 3
    write("pnp.toml", f'players = "{write("private", "Mia")}"')
    assert 'pnp.toml: players: "private" is not a class list' in refused()


def test_list_that_no_part_uses_gives_a_warning():
    with pytest.warns(UserWarning, match="the names are not used"):
        build(players=listed(FIVE), only="calibration")


def test_progress_counts_the_pairs():
    counts = []

    def progress(things, count):
        counts.append(count)
        return things

    build_kits(load_settings(None, {"players": listed(FIVE), "only": "tiles"}), progress)
    assert 3 in counts


def test_any_part_can_be_printed_once():
    write("templates/parts/sign.toml", SIGN)
    options = {"only": "sign", "players": listed(FIVE[:3]), "copies": 2}
    assert page_texts(build(**options)) == ["Table of Mia"] * 2 + ["Table of Zoë"] * 2
    write("templates/parts/sign.toml", "repeat = false\n" + SIGN)
    write("templates/parts/board.toml", 'extends = "board"\nrepeat = false')
    assert page_texts(build(**options)) == ["Table of X"]
    assert len(page_texts(build(only="board", game="royal", copies=3))) == 1


def test_projects_own_tournament_wins_and_is_printed_once():
    write("templates/parts/tournament.toml", SIGN)
    assert page_texts(build(only="tournament", copies=14)) == ["Table of X"]


def test_28_pupils_take_14_pocket_sheets():
    names = kids(28)
    pages = page_texts(build(players=listed(names), only="pocket"))
    assert [set(re.findall(r"Kid[a-z]{2}", text)) for text in pages] == [
        set(names[at : at + 2]) for at in range(0, 28, 2)
    ]
    assert all("Higher wins" in text and "50 mm" in text for text in pages)


@pytest.mark.parametrize("theme", ["classic", "ink-saver", "playful"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_pocket_is_one_sheet_with_14_tiles_and_readable_rules(paper, theme):
    path = build(only="pocket", paper=paper, theme=theme)
    assert len(page_texts(path)) == 1
    assert len(boxes(path, 0, 26, 26, "S")) == 14
    assert ink_margin(render(path), 100) >= 6.3
    tiles_top = min(y for _, y, *_ in boxes(path, 0, 26, 26, "S"))
    rules = [c for c in characters(path) if c["x0"] > 140 * MM and 60 * MM < c["top"] < tiles_top * MM]
    assert min(c["size"] for c in rules if c["text"].isalpha()) >= 9.99


def test_pocket_follows_the_house_rules_and_is_read_as_text():
    path = build("board.numbering = [2, 7, 6, 9, 5, 1, 4, 3, 8]", only="pocket", rule="own_space=false")
    assert "only if both cards" in text_of(path) and "always be chosen" not in text_of(path)
    large = [c for c in characters(path) if c["size"] > 30 and c["text"].isdigit()]
    assert "".join(c["text"] for c in sorted(large, key=lambda c: (round(c["top"]), c["x0"]))) == "276951438"
    assert "H2" in [role for role, *_ in structure(path)]


@pytest.mark.filterwarnings("ignore:.*cannot make groups")
@settings(max_examples=6)
@given(st.integers(2, 20), st.integers(3, 6))
def test_each_meets_every_other_in_their_group_once(count, most):
    names = kids(count)
    path = build(
        f"tournament.group_size = {most}", players=listed(names), only="tournament", copies=3, paper="a3"
    )
    seen = []
    for group in re.split(r"Player Round 1", text_of(path))[1:]:
        rows = [re.findall(r"Kid[a-z]{2}|No game", row) for row in re.split(r" \d (?=Kid)", group)[1:]]
        members, opponents = [row[0] for row in rows], {row[0]: row[1:] for row in rows}
        met = [(name, other) for name in members for other in opponents[name] if other != "No game"]
        assert min(count, 3) <= len(members) <= max(most, 5) and sorted(met) == sorted(
            permutations(members, 2)
        )
        assert all(opponents[other][opponents[name].index(other)] == name for name, other in met)
        seen += members
    assert seen == names


@pytest.mark.parametrize(("game", "rounds"), [("tricktactoe", 3), ("royal", 5)])
def test_blank_tournament_is_one_page_of_groups_that_fit_a_lesson(game, rounds):
    (text,) = page_texts(build(only="tournament", game=game, copies=14, paper="letter"))
    assert max(map(int, re.findall(r"Round (\d)", text))) == rounds
    assert "No game" in text


def test_large_group_goes_on_in_further_tables_on_small_paper():
    path = build("tournament.group_size = 12", players=listed(kids(12)), only="tournament", paper="a5")
    assert re.findall(r"Round (\d+)", text_of(path)) == [str(number) for number in range(1, 12)]
    assert text_of(path).count("Total") == 1


def table_part(table, where="flow"):
    write("templates/parts/chart.toml", f'[{where}.chart]\ntype = "table"\nhead = ["Who", "What"]\n{table}')


@pytest.mark.parametrize("where", ["flow", "page"])
def test_table_holds_text(where):
    table_part('rows = [["{x}", "**Deals**"], ["Ben"], [7, 1.5]]\nfoot = "End"', where)
    path = build(only="chart", x_name="Mia")
    assert squeezed(text_of(path)) == squeezed("Who What Mia Deals Ben 7 1.5 End")
    assert Counter(role for role, *_ in structure(path))["TR"] == 5


def test_long_table_runs_over_pages_and_its_rows_grow():
    long = "word " * 60
    rows = [[long], *([f"item{n}"] for n in range(2, 61))]
    table_part(f'numbered = true\nalign = "start"\nrows = {rows}')
    path = build(only="chart", paper="a4")
    assert len(page_texts(path)) == 2 and text_of(path).count("word") == 60
    assert re.findall(r"(\d+) item(\d+)", text_of(path)) == [(str(n), str(n)) for n in range(2, 61)]
    assert min(c["size"] for c in characters(path)) > 10


def test_row_with_too_many_cells_is_refused(refused):
    table_part('rows = [["a"], ["a", "b", "c"]]')
    assert "flow.chart.rows: row 2 has 3 cells, but there is room for 2" in refused(only="chart")
