import json

import pytest
from reading import write

SUIT = ["7", "K", "2", "A", "10", "4", "9", "3", "5", "6", "8", "J", "Q"]
MOVES = [("X", "7", 1), ("O", "2", 4), ("X", "K", 2), ("O", "4", 5), ("X", "A", 3)]


def royal(**changes):
    moves = [{"player": player, "card": card, "place": place} for player, card, place in MOVES]
    whole = {
        "format": 1,
        "game": "royal",
        "deal": {"X": SUIT, "O": SUIT},
        "moves": moves,
        "result": {"winner": "X"},
    }
    return json.dumps({key: value for key, value in (whole | changes).items() if value is not None}, indent=1)


def test_replay_prints_the_board_and_the_result(run):
    out = run("replay", write("game.json", royal())).stdout
    assert out.split() == ["X:7", "X:K", "X:A", "O:2", "O:4", ".", ".", ".", ".", "X", "wins."]
    assert json.loads(run("replay", "game.json", "--json").stdout) == {"winner": "X"}


def test_unfinished_game_has_no_result(run):
    assert run("replay", write("game.json", royal(moves=[], result=None)), "--json").stdout == "null\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_record_opens_as_notepad_saves_it(run, encoding):
    text = royal().replace("\n", "\r\n").replace('"X"', '"x"').replace('"K"', '"k"').replace(": 1", ": 1.0")
    assert "X wins" in run("replay", write("game.json", text.encode(encoding))).stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (royal(moves=[{"player": "O", "card": "7", "place": 1}]), "move 1: it is X's turn"),
        (royal(moves=[{"player": "X", "card": "Q", "place": 1}]), "move 1: X has no Q in hand"),
        (royal(deal={"X": ["7"] * 13, "O": SUIT}), "deal.X: 7 is dealt twice"),
        (royal(result={"winner": "O"}), 'result: the moves give {"winner": "X"}'),
        (royal(moves=[]), "result: the moves leave the game unfinished"),
        (royal(format=2), "format: this pnp reads format 1"),
        (royal(game="royl"), "Did you mean `royal`?"),
        (royal(rules={"own_space": True}), 'rules: unknown key "own_space"'),
        (royal(numbering=[1] * 9), "numbering: list the numbers 1 to 9"),
        (royal(game="tricktactoe", deal=[{"X": [1] * 6, "O": [2] * 6}] * 6), "the deck has 8 of each"),
        (royal().replace('"game"', "“game”"), "curly quotes"),
        ("[" * 100_000, "too deeply nested"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_record_is_refused_with_the_place_and_the_cause(run, text, said):
    result = run("replay", write("game.json", text))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("error: game.json: ") and said in result.stderr
