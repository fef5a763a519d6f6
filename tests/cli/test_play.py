"""pnp play, and pnp puzzle --ask."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from reading import text_of, write

from pnp.cli import cli
from pnp.games import GAMES, HouseRules, Record, strategy

pytestmark = pytest.mark.slow


def typing(lines, *args):
    text = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(cli, [str(arg) for arg in args], input=text, catch_exceptions=False)


def play(game, lines, *flags, seed=3):
    """What was printed, and the record."""
    result = typing(lines, "play", game, "--seed", seed, "--record", "game.json", *flags)
    assert result.exit_code == 0, result.stderr
    return result.stdout, Record.from_json(Path("game.json").read_text())


def every_move(game):
    """Someone who tries each move in turn, and so breaks every rule before the game ends."""
    if game == "tricktactoe":
        return [*range(1, 10)] * 80
    return [f"{rank} {square}" for rank in [*range(2, 11), *"JQKA"] for square in range(1, 10)] * 13


def typed(move):
    return " ".join(str(part) for part in (move.card, move.place) if part)


@pytest.mark.parametrize("side", ["x", "o"])
@pytest.mark.parametrize(
    ("game", "rule"), [("royal", "draw=true"), ("royal", "hand=5"), ("tricktactoe", "rounds=2")]
)
def test_whole_game_is_recorded_and_its_result_is_told(game, rule, side):
    out, record = play(game, every_move(game), "--as", side, "--rule", rule)
    name, value = rule.split("=")
    assert str(getattr(record.rules, name)).lower() == value
    winner = record.replay().result.winner
    names = {"X": "Hearts", "O": "Spades"} if game == "royal" else {"X": "X", "O": "O"}
    assert out.splitlines()[-1].startswith(f"{names[winner]} wins" if winner else "The game is a draw")
    assert "> quit" not in out


def test_played_game_prints_as_the_example(run):
    _, record = play("royal", every_move("royal"))
    run("build", "--example", "game.json", "--game", "royal", "--only", "walkthrough", "-o", "kit.pdf")
    assert len(re.findall(r"Move \d+", text_of("kit.pdf"))) >= len(record.moves) > 4


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("ending", [[], ["quit", "5"]])
def test_unfinished_game_is_recorded_and_prints(run, game, ending):
    _, record = play(game, ending, "--as", "o")
    assert [move.player for move in record.moves] == ["X"]
    built = run("build", "--example", "game.json", "--game", game, "--only", "walkthrough", "-o", "kit.pdf")
    assert built.exit_code == 0


def test_opening_card_stays_secret_and_the_hand_is_the_players_own():
    out, record = play("tricktactoe", [], "--as", "o")
    assert not re.search("[♥♠♦♣]", out)
    held = re.findall("[A2-9]", re.search("O holds (.*)", out)[1])
    assert [1 if card == "A" else int(card) for card in held] == sorted(record.deal[0][1])
    assert "X holds" not in out


@pytest.mark.parametrize(
    ("game", "rule", "rules"),
    [
        ("royal", "ace=high", ["not in your hand", "cannot cover your own", "An equal rank is enough"]),
        ("royal", "equal_covers=false", [r"cannot cover \w+♠. Only a higher rank covers"]),
        ("tricktactoe", "own_space=true", ["one of the two cards names", "other card names an empty space"]),
        ("tricktactoe", "own_space=false", ["> .\nYou may choose your own space only if"]),
    ],
)
def test_wrong_move_gets_the_rule_that_it_breaks(game, rule, rules):
    out = "".join(
        play(game, every_move(game), "--rule", rule, "--against", "random", seed=seed)[0] for seed in range(3)
    )
    assert [pattern for pattern in rules if not re.search(pattern, out)] == []


def test_wrong_move_changes_nothing():
    out, record = play("royal", b"pass\n\n5\nQ 0\nQ 5 5\n\xff\xfe\n\x1b[2J\n" + b"9" * 9000)
    assert record.moves == () and "If you can play, you must." in out
    assert out.count("That is not a move.") == 6 and "\x1b" not in out


@pytest.mark.parametrize(
    ("lang", "line", "card"),
    [
        ("en", "q5", "Q"),
        ("en", " Q♥, 5\r", "Q"),
        ("en", "105", "10"),
        ("de", "d 5", "Q"),
        ("de", "Q 5", "Q"),
        ("ja", "Ｑ　５", "Q"),
        ("fa", "۱۰ ۵", "10"),
    ],
)
def test_move_is_read_as_people_type_it(lang, line, card):
    _, record = play("royal", [line], "--lang", lang, "--rule", "hand=13")
    assert (record.moves[0].card, record.moves[0].place) == (card, 5)


def test_moves_are_told_in_the_chosen_language_with_the_players_names():
    write("pnp.toml", "tiles.x.name = 'Mia'")
    out, _ = play("royal", ["Q 5"], "--lang", "de", "--rule", "hand=13")
    assert "Mia (♥)" in out and re.search("Mia .*die Dame", out) and " plays " not in out


@pytest.mark.parametrize("game", GAMES)
def test_hint_is_the_experts_move_and_changes_nothing(game):
    out, record = play(game, ["hint"])
    move = strategy(game, "expert")(record.start().view(), Random("3/0"))
    assert record.moves == () and re.search("Hint: (.*)", out)[1] in (typed(move), "A" * (move.card == 1))
    assert play(game, ["hint", typed(move)])[1] == play(game, [typed(move)])[1]


def test_undo_takes_back_a_move_and_its_answer():
    flags = ("--rule", "hand=13", "--against", "random")
    out, record = play("royal", ["undo", "2 1", "A 5", "undo", "A 9"], *flags)
    assert "There is no move to take back." in out
    assert record == play("royal", ["2 1", "A 9"], *flags)[1] and len(record.moves) == 4


def test_each_game_has_new_cards_and_says_how_to_get_them_again():
    deals = set()
    for _ in range(3):
        seed = re.search(r"--seed (\d+)", typing([], "play", "royal", "--record", "new.json").stderr)[1]
        deal = Record.from_json(Path("new.json").read_text()).deal
        assert deal == play("royal", [], seed=seed)[1].deal
        deals.add(deal)
    assert len(deals) > 1


def test_ctrl_c_keeps_the_record():
    command = [sys.executable, "-m", "pnp", "play", "royal", "--rule", "hand=13", "--record", "game.json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        process.stdin.write("A 5\n")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("Spades"))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130 and "saved in game.json" in process.stderr.read()
    record = Record.from_json(Path("game.json").read_text())
    assert len(record.moves) == 2 and record.rules == HouseRules(hand=13)


@pytest.mark.parametrize(
    "flags", [("--as", "z"), ("--against", "nobody"), ("--rule", "hand=4"), ("--record", "file/game.json")]
)
def test_bad_flag_is_refused_before_the_game_starts(flags):
    write("file", "")
    result = typing([], "play", "royal", *flags)
    assert result.exit_code == 1 and "error: " in result.stderr and result.stdout == ""


@pytest.mark.parametrize("game", GAMES)
def test_asked_puzzle_takes_a_move_and_then_says_whether_it_works(run, game):
    found = json.loads(run("puzzle", game, "--json").stdout)
    first = found["solution"][0]
    told_why_not = 0
    for move in set(Record.from_json(json.dumps(found["record"])).replay().legal_moves()):
        before, after = typing(["nonsense", typed(move)], "puzzle", game, "--ask").stdout.split("> nonsense")
        works = (move.card, move.place) == (first["card"], first.get("place"))
        assert ("Yes, that move works" if works else "No, that move does not work") in after
        assert "Why not" in after or not works
        told_why_not += "Why not" in after
        assert "Answers" in after and "Answers" not in before and "easiest" not in before
    assert told_why_not == 2  # after the right move, and after the very move that it is about


def test_leaving_an_asked_puzzle_keeps_its_answer_secret():
    assert "Answers" not in typing([], "puzzle", "royal", "--ask").stdout


def test_asked_puzzle_gives_a_hint_and_help_without_its_answer():
    out = typing(["hint", "?"], "puzzle", "royal", "--ask").stdout
    assert "Hint: " in out and "type hint, undo or quit" in out and "Answers" not in out


def test_new_game_keeps_the_games_saved_under_the_same_name():
    _, first = play("royal", ["Q 5"], "--rule", "hand=13")
    _, second = play("royal", ["2 1"], "--rule", "hand=13")
    assert "now in game-2.json" in typing([], "play", "royal", "--record", "game.json").stderr
    assert [Record.from_json(Path(f"game-{n}.json").read_text()) for n in (1, 2)] == [first, second]


def test_spaces_are_listed_and_an_ace_names_the_first():
    rules = HouseRules(rounds=1)
    deals = ((seed, GAMES["tricktactoe"].shuffle(Random(seed), rules)[0]) for seed in range(9999))
    # The careful player opens with its middle card, which here is an Ace.
    seed = next(seed for seed, (x, o) in deals if 9 in x and sorted(o)[3] == 1)
    out, record = play("tricktactoe", ["9", "a"], "--rule", "rounds=1", seed=seed)
    assert "Which space do you take? (1 / 9)" in out and record.moves[2].place == 1
