"""Puzzles as printed, and as `pnp puzzle` tells them. test_puzzle_logic.py proves them."""

import json
import re

import pytest
from reading import build, page_texts, text_of, write

NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", "1": "Ace"}


def test_each_game_has_a_page_of_puzzles_easiest_first_and_a_page_of_answers():
    tricktactoe, its_answers, royal, answers = page_texts(build(only="puzzles", paper="letter"))
    assert tricktactoe.count("make the next line") == 6 and "Why not" not in tricktactoe + royal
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
        assert re.search(r"(?:plays|leads) the (\w+)", text.partition("Answers")[2])[1] == card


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
