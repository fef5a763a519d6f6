"""Puzzles as printed, and as `pnp puzzle` tells them. test_puzzle_logic.py proves them."""

import json
import re

import pdfplumber
import pytest
from reading import ROOT, build, page_texts, squeezed, text_of, write

pytestmark = pytest.mark.slow

NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", "1": "Ace"}


def test_each_game_has_a_page_of_puzzles_easiest_first_and_all_the_answers_come_last():
    pages = page_texts(build(only="puzzles", paper="letter", game="tricktactoe,royal"))
    tricktactoe, royal, its_answers, answers = pages
    assert its_answers.startswith("TrickTacToe · Answers") and answers.startswith("Royal")
    assert tricktactoe.count("be the first to make a line") == 6 and "Why not" not in tricktactoe + royal
    assert re.findall(r"win in (\d) turn", royal) == list("112233")
    assert its_answers.count("Why not") == answers.count("Why not") == 6


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("game", ["tricktactoe", "royal"])
def test_answer_starts_with_the_move_that_works(run, game, level):
    first = json.loads(run("puzzle", game, "--level", level, "--seed", 4, "--json").stdout)["solution"][0]
    card = NAMES.get(str(first["card"]), str(first["card"]))
    printed = text_of(build(f"puzzles = {{ count = 1, level = {level} }}", only="puzzles", game=game, seed=4))
    told = run("puzzle", game, "--level", level, "--seed", 4).stdout
    for text in (printed, told):
        assert (
            re.search(r"(?:plays|leads|covers\sthe\s[^.]+?\swith)\sthe\s(\w+)", text.partition("Answers")[2])[
                1
            ]
            == card
        )


def test_another_seed_gives_other_puzzles():
    assert text_of(build(only="puzzles", game="royal", seed=2)) != text_of(
        build(only="puzzles", game="royal")
    )


def test_puzzles_follow_the_house_rules_but_for_drawing(run):
    write("pnp.toml", "rules = { ace = 'low', draw = true }")
    text, record = text_of(build(only="puzzles", game="royal")), run("puzzle", "royal", "--json").stdout
    assert "An Ace is the lowest card" in text and "Draw a card" not in text
    assert json.loads(record)["record"]["rules"] == {"ace": "low", "draw": False}


@pytest.mark.parametrize(("toml", "key"), [("count = 0", "puzzles.count"), ("level = 4", "puzzles.level")])
def test_bad_setting_is_refused_with_its_key(refused, toml, key):
    write("pnp.toml", f"[puzzles]\n{toml}")
    assert refused(only="puzzles").startswith(f"pnp.toml: {key}")


def test_answers_come_after_the_last_puzzles_of_a_whole_kit():
    pages = page_texts(build(with_="puzzles"))
    last_puzzles = max(at for at, text in enumerate(pages) if "Find the one first move" in text)
    assert [at for at, text in enumerate(pages) if "Why not" in text] == [last_puzzles + 1, last_puzzles + 2]


def test_a_copy_of_the_puzzles_from_an_earlier_release_keeps_its_own_answer_pages():
    shipped = (ROOT / "templates/parts/puzzles.toml").read_text()
    write("templates/parts/puzzles.toml", shipped.replace("{game} · {puzzle.answers}", "Our solutions"))
    pages = page_texts(build(only="puzzles"))
    assert [text.startswith("Our solutions") for text in pages] == [False, False, True, True]


def test_a_level_that_cannot_exist_gives_way_to_another_with_a_note(run):
    result = run("build", "--only", "puzzles", "--game", "tricktactoe", "--rule", "rounds=1,hand=4")
    assert "has no puzzle of level 3, so this uses level 1 and 2" in result.stderr
    assert text_of(result.stdout.strip()).count("be the first to make a line") == 6


@pytest.mark.parametrize("name", ["Alexandra Konstantinovna", "Wm" * 20])
@pytest.mark.parametrize("game", ["tricktactoe", "royal"])
def test_a_long_name_never_stops_a_build_or_loses_a_word(game, name):
    options = {"only": "walkthrough,puzzles", "game": game, "x_name": name, "o_name": name[::-1]}
    small = squeezed(text_of(build("puzzles.count = 3", paper="a5", theme="large-print", **options)))
    assert small.count("Whynot") == 3 and "winsthegame" in small


@pytest.mark.parametrize("game", ["tricktactoe", "royal"])
def test_names_are_introduced_and_no_type_in_an_example_is_under_7_pt(game):
    path = build(only="walkthrough", game=game, x_name="Christopher", o_name="Mia", paper="letter")
    own = {"tricktactoe": ("X tiles", "O tiles"), "royal": ("hearts", "spades")}[game]
    assert f"Christopher has the {own[0]}. Mia has the {own[1]}." in text_of(path)
    with pdfplumber.open(path) as pdf:
        assert min(round(letter["size"], 1) for page in pdf.pages for letter in page.chars) >= 7
