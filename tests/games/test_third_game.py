"""A game is new files and one line in the list. This adds tests/third_game to a copy of pnp."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from reading import ROOT, page_texts, text_of, write

NEW_FILES = ROOT / "tests" / "third_game"


@pytest.fixture(scope="module")
def with_third_game(tmp_path_factory):
    """Runs a command of that copy, and gives its stdout."""
    copy = tmp_path_factory.mktemp("pnp")
    for folder in ("pnp", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.po", "static"))
    for new in NEW_FILES.rglob("*.*"):
        assert not (copy / new.relative_to(NEW_FILES)).exists()
    shutil.copytree(NEW_FILES, copy, dirs_exist_ok=True)
    listing = copy / "pnp" / "games" / "__init__.py"
    text, lines_changed = re.subn(r"(?m)^(_FOLDERS = \(.*)\)$", r'\1, "noughts")', listing.read_text())
    assert lines_changed == 1
    listing.write_text(text)

    def command(line):
        environment = os.environ | {"PYTHONPATH": str(copy)}
        done = subprocess.run(
            [sys.executable, "-m", "pnp", *line.split()], capture_output=True, text=True, env=environment
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return command


def test_default_kit_has_all_three_games_and_does_not_count_two(with_third_game):
    first, *others = page_texts(with_third_game("build"))
    assert "Two games" not in first and "two separate games" not in first
    assert first.startswith("TrickTacToe, Royal Tic-Tac-Toe, and Noughts and Crosses")
    page = int(re.search(r"about a minute · page (\d+)", first)[1])
    assert "Each player has 5 tiles" in others[page - 2] and "Start anywhere." in others[page - 2]
    assert "X marks space" in others[page - 1]
    assert "Noughts and Crosses · Board" in others[-1]


def test_first_page_gives_no_advice_on_a_game_that_the_kit_lacks(with_third_game):
    first = page_texts(with_third_game("build --only rules --game royal,noughts"))[0]
    assert "Two games" in first and "TrickTacToe" not in first


def test_its_house_rule_reaches_the_list_the_project_file_the_rules_and_the_example(with_third_game):
    assert re.search(r"open_centre +noughts: true \(default\) or false", with_third_game("list"))
    write("pnp.toml", "games = ['noughts']\nrules.open_centre = false")
    printed = text_of(with_third_game("build"))
    assert "Start anywhere but the centre" in printed and printed.count("may not go in the centre") == 2
    record = json.loads(with_third_game("example noughts --json"))
    assert record["rules"] == {"open_centre": False}
    assert re.findall(r"marks space (\d)", printed) == [str(move["place"]) for move in record["moves"]]


def test_its_simulation_gives_the_known_odds_and_follows_its_house_rule(with_third_game):
    wins = json.loads(with_third_game("simulate noughts --games 2000 --json"))["wins"]
    # Random play is won by X in 737 of 1,260 games, and by O in 363.
    assert (wins["X"] / 2000, wins["O"] / 2000) == pytest.approx((737 / 1260, 363 / 1260), abs=0.035)
    with_third_game("simulate noughts --games 100 --x careful --rule open_centre=false --records games.jsonl")
    records = [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]
    assert {record["moves"][0]["place"] for record in records} == {1, 2, 3, 4, 6, 7, 8, 9}


def test_its_expert_beats_a_random_player(with_third_game):
    wins = json.loads(with_third_game("simulate noughts --games 30 --o expert --json"))["wins"]
    assert wins["O"] >= 20 and wins["X"] <= 1


def test_every_shared_part_takes_it_and_prints_no_other_games_words(with_third_game):
    messages = tomllib.loads((ROOT / "templates" / "messages.toml").read_text(encoding="utf-8"))
    others = [f"{game}.{name} = 'BORROWED'" for game in ("tricktactoe", "royal") for name in messages[game]]
    write("templates/messages.toml", "\n".join(others))
    printed = text_of(with_third_game("build --game noughts --with all"))
    assert "Noughts and Crosses · Example game" in printed and "Put a tile on an empty space" in printed
    assert "BORROWED" not in printed and "Puzzles" not in printed and "Playing cards" not in printed
