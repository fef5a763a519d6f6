"""A lesson's pages, read back: the tournament's groups and its time, and the worksheets."""

import re
from pathlib import Path

import pytest
from PIL import Image
from reading import build, characters, page_texts, render, text_of, write

from pnp.errors import Kind
from pnp.games import Record
from pnp.project.plan import make_plan
from pnp.project.settings import settings_from

pytestmark = pytest.mark.slow


def listed(count):
    return write("class.txt", "\n".join(kids(count)))


def kids(count):
    return [f"Kid{chr(97 + at)}" for at in range(count)]


def warned(**table):
    plan = make_plan(settings_from(table, Path()))
    return " ".join(str(problem) for problem in plan.warnings if problem.kind is not Kind.NOTE)


def sizes_of_groups(text):
    groups = re.split(r"Group \d", text)
    return [len(set(re.findall(r"Kid[a-z]", group))) for group in groups[1:] or groups]


@pytest.mark.parametrize(
    ("count", "project", "sizes", "game"),
    [
        (5, "", [5], "TrickTacToe, which takes about 15"),
        (12, "", [4, 4, 4], "TrickTacToe, which takes about 15"),
        (12, "rules.rounds = 3", [6, 6], "TrickTacToe, which takes about 8"),
        (12, "rules.rounds = 3\nclass.minutes = 39", [4, 4, 4], "TrickTacToe, which takes about 8"),
        (15, "games = 'royal'\nclass.minutes = 35", [8, 7], "Royal Tic-Tac-Toe, which takes about 5"),
        (12, "tournament.group_size = 3\nclass.minutes = 200", [3] * 4, "TrickTacToe, which takes about 15"),
    ],
)
def test_groups_fit_the_time_under_the_house_rules(count, project, sizes, game):
    text = text_of(build(project, players=listed(count), only="tournament"))
    assert sizes_of_groups(text) == sizes
    assert f"Each round is one game of {game} minutes." in text


@pytest.mark.parametrize(
    ("count", "size", "minutes", "said"),
    [
        (5, 4, None, "tournament.group_size: 5 players cannot make groups of at most 4 with none under 3"),
        (
            5,
            None,
            45,
            "class.minutes: a group of 5 plays 5 games of about 15 minutes, so the tournament takes 75",
        ),
        (12, 6, 45, "takes 75 minutes, not 45. Lower or remove tournament.group_size"),
        (8, None, 30, "takes 45 minutes, not 30. Choose a shorter game"),
    ],
)
def test_setting_that_has_to_give_gets_a_warning(count, size, minutes, said):
    table = {
        "tournament": {"group_size": size} if size else {},
        "class": {"minutes": minutes} if minutes else {},
    }
    assert said in warned(players=str(listed(count)), parts="tournament", **table)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"players": "class.txt", "parts": "rules"}, "players: none of these parts is printed for each pair"),
        ({"class": {"skip": [2]}}, "class.skip: this says how to read a class list, and there is none"),
        (
            {"class": {"minutes": 30}},
            "class.minutes: this is the time for the tournament, and this kit has none",
        ),
        ({"parts": "puzzles", "games": "royal", "copies": 27}, "use --only worksheet"),
        ({"parts": "worksheet", "players": "class.txt", "copies": 3}, "each pupil on the list gets one"),
    ],
)
def test_setting_that_changes_nothing_says_why(table, said):
    listed(4)
    assert said in warned(**table)


def test_each_pupil_has_a_worksheet_unlike_the_neighbours_and_the_key_comes_last():
    *sheets, key = page_texts(build(players=listed(5), only="worksheet"))
    assert [re.findall(r"Kid[a-z]", sheet) for sheet in sheets] == [[name] for name in kids(5)]
    puzzles = [sheet[sheet.index("Puzzle 1") : sheet.rindex("Why?")] for sheet in sheets]
    assert puzzles[0] == puzzles[2] == puzzles[4] != puzzles[1] == puzzles[3]
    assert [re.search(r"Version (\d)", sheet)[1] for sheet in sheets] == list("12121")
    assert all(sheet.count("First move:") == 4 and "scissors" not in sheet for sheet in sheets)
    assert "Answers" in key and re.findall(r"Puzzle (\d)", key) == list("12341234")


@pytest.mark.parametrize(("options", "sheets"), [({}, 2), ({"copies": 1}, 1), ({"copies": 27}, 27)])
def test_worksheets_with_no_list_are_counted_by_copies(options, sheets):
    *pages, key = page_texts(build(only="worksheet", **options))
    assert len(pages) == sheets and all("Name" in page for page in pages)
    assert key.count("Version") == min(sheets, 2)


def test_key_names_a_card_that_wins_each_puzzle_of_its_own_version():
    table = {"parts": "worksheet", "games": "royal", "puzzles": {"level": 1}}
    (puzzles,) = make_plan(settings_from(table, Path())).puzzles.values()
    expected = []
    for puzzle in puzzles[::2] + puzzles[1::2]:
        state = Record("royal", puzzle.deal, puzzle.moves, puzzle.rules, puzzle.numbering).replay()
        (move,) = [move for move in state.legal_moves() if state.play(move)[0].result]
        expected.append({"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}.get(move.card, move.card))
    key = page_texts(build("puzzles.level = 1", only="worksheet", game="royal"))[-1]
    assert re.findall(r"(?:plays|covers\sthe\s[^.]+?\swith)\sthe\s(Ace|King|Queen|Jack|\d+)", key) == expected


@pytest.mark.filterwarnings("ignore:.*untranslated")
def test_pupil_gets_the_worksheet_in_their_own_language():
    write("class.csv", "name,language\nMia,\nBen,German\n")
    ben, mia, key = page_texts(build(players="class.csv", only="worksheet"))
    assert "Ben" in ben and "to lead" not in ben
    assert "Mia" in mia and "to lead" in mia and "Answers" in key


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", ["tricktactoe", "royal"])
def test_large_print_has_nothing_under_14_points(game, paper):
    write("class.txt", "Maximiliana-Bartholomea\nChristopherson\nAl\n")
    path = build(
        players="class.txt", only="worksheet,tournament", theme="large-print", game=game, paper=paper
    )
    pages = range(len(page_texts(path)))
    assert min(c["size"] for page in pages for c in characters(path, page) if c["text"].isalnum()) >= 13.99


def test_photos_that_are_cut_together_go_to_their_own_pupils(refused):
    colors = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
    for at, color in enumerate(colors):
        Image.new("RGB", (400, 400), color).save(f"{at}.png")
    write("class.csv", "name,picture\n" + "".join(f"{name},{at}.png\n" for at, name in enumerate(kids(4))))
    path = build(players="class.csv", only="tiles")
    seen = [{color for _, color in render(path, page, 40).getcolors(10**6)} & set(colors) for page in (0, 1)]
    assert seen == [set(colors[:2]), set(colors[2:])]
    write("2.png", Path("2.png").read_bytes()[:200])
    assert "2.png: the picture is damaged" in refused(players="class.csv", only="tiles", output="b.pdf")
