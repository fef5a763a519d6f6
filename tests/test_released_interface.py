"""A program written against pnp 0.1.0 keeps working: its commands, flags and public names."""

import importlib
import json
import shlex
import shutil
from pathlib import Path
from random import Random

import pytest
from reading import ROOT, build, page_texts, text_of, write

import pnp
from pnp.games import GAMES, HouseRules, IllegalMove, Move, Record, Result, Royal, TrickTacToe

RECORDS = ROOT / "tests" / "released" / "records"
FLAGS = {
    "": "--version --help",
    "build": "-c --config -o --output --game --only --with --lang --paper --theme --x-art --o-art --rule"
    " --seed --example --copies --booklet --no-booklet --format --watch",
    "example": "-c --config --seed --rule --lang --json",
    "replay": "--json",
    "simulate": "-c --config --games --x --o --seed --rule --records --json",
    "init": "--templates",
    "list": "-c --config",
    "translate": "-c --config",
}


@pytest.fixture
def command(run):
    """Run a command line that must succeed, and give its stdout."""

    def succeed(line):
        result = run(*shlex.split(line))
        assert result.exit_code == 0, result.output
        return result.stdout

    shutil.copytree(RECORDS, "records")
    return succeed


@pytest.mark.parametrize("name", FLAGS)
def test_help_still_offers_each_flag(command, name):
    offered = command(f"{name} --help").replace(",", " ").split()
    assert [flag for flag in FLAGS[name].split() if flag not in offered] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--game tricktactoe", {"game": "tricktactoe"}),
        ("--only rules --only tiles", {"only": ["rules", "tiles"]}),
        ("--with score-pad,reference", {"with_": ["score-pad", "reference"]}),
        ("--lang de", {"lang": "de"}),
        ("--paper 21,5x28cm", {"paper": "21,5x28cm"}),
        ("--theme playful", {"theme": "playful"}),
        ("--x-art text:A", {"x_art": "text:A"}),
        ("--o-art text:B", {"o_art": "text:B"}),
        ("--rule ace=low --rule draw=true", {"rule": ["ace=low", "draw=true"]}),
        ("--rule ace=low", {"rule": {"ace": "low"}}),
        ("--seed 7", {"seed": 7}),
        ("--example records/royal-drawn.json", {"example": Path("records/royal-drawn.json")}),
        ("--copies 2", {"copies": 2}),
        ("--booklet", {"booklet": True}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_build_flag_changes_the_kit_just_as_its_argument_does(command, flags, arguments):
    write("club/pnp.toml", "parts = 'walkthrough, board'\npaper = 'a4'")
    (plain,) = pnp.build("club/pnp.toml")
    assert command(f"build --config club/pnp.toml --output flag.pdf {flags}") == "flag.pdf\n"
    assert pnp.build(config=Path("club/pnp.toml"), output="argument.pdf", **arguments) == [
        Path("argument.pdf")
    ]
    assert Path("flag.pdf").read_bytes() == Path("argument.pdf").read_bytes() != plain.read_bytes()


def test_no_booklet_beats_the_project_file(command):
    plain = page_texts(build(only="rules"))
    write("pnp.toml", "booklet = true")
    assert page_texts(command("build --only rules --no-booklet").strip()) == plain


def test_build_prints_the_path_of_each_language_under_its_released_name(command):
    written = command("build --only tiles --lang de,pt-BR --paper letter -o kits").split()
    assert written == [str(Path("kits") / f"kit-{lang}-letter.pdf") for lang in ("de", "pt-BR")]
    assert all(text_of(path) for path in written)


@pytest.mark.parametrize(("format_", "signature"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<svg")])
def test_each_format_is_written(command, format_, signature):
    written = [Path(line) for line in command(f"build --only tiles --paper a5 --format {format_}").split()]
    assert written and all(signature in path.read_bytes()[:200] for path in written)
    assert pnp.build(only="tiles", paper="a5", format=format_) == written


def test_list_still_has_each_choice(command):
    write("club.toml", "")
    choices = (
        "tricktactoe royal rules walkthrough board tiles score-pad reference cards calibration classic"
        " ink-saver large-print playful a4 letter legal a3 a5 own_space ace draw"
        " en ar de el es fr he hi it ja ko pl pt-BR ru th tr zh-Hans"
    )
    assert set(choices.split()) - set(command("list -c club.toml").split()) == set()


def test_init_and_translate_start_a_project_that_builds(command):
    assert command("init").split() == ["pnp.toml"]
    assert str(Path("club/templates/messages.toml")) in command("init club --templates").split()
    assert Path(command("translate nl -c club/pnp.toml").strip()) == Path("club/locales/nl.po")
    assert Path(command("build -c club/pnp.toml --only tiles --lang nl").strip()).parent == Path(
        "club/output"
    )


def test_example_prints_a_story_or_a_record_that_replays(command):
    write("club.toml", "tiles.x.name = 'Mia'")
    story = command("example royal -c club.toml --seed 7")
    assert "Mia" in story and command("example royal -c club.toml --seed 7 --lang fr") != story
    record = json.loads(write("game.json", command("example royal --rule ace=low --json")).read_text())
    assert record["rules"] == {"ace": "low", "draw": False} and {"format", "deal", "moves"} <= set(record)
    assert f"{record['result']['winner']} wins" in command("replay game.json")


@pytest.mark.parametrize(
    ("game", "rule", "tallies"),
    [
        (
            "tricktactoe",
            "own_space=false",
            "tricks points captures tied_openings ties_won_by_leader"
            " forced_empty_spaces own_spaces_named forced_off_own_space rounds_with_tiles_staying",
        ),
        ("royal", "draw=true", "cards_played covers equal_rank_covers passes cards_drawn"),
    ],
)
def test_simulate_prints_its_figures_under_their_released_keys(command, game, rule, tallies):
    write("club.toml", "")
    flags = f"-c club.toml --games 5 --x careful --o random --seed 2 --rule {rule} --records games.jsonl"
    figures = json.loads(command(f"simulate {game} {flags} --json"))
    assert figures["games"] == sum(figures["wins"][outcome] for outcome in ("X", "O", "draw")) == 5
    assert set(tallies.split()) <= set(figures["per_game"])
    assert [Record.from_json(line).game for line in Path("games.jsonl").read_text().splitlines()] == [
        game
    ] * 5


def test_bad_input_exits_with_1_and_bad_usage_with_2(run):
    assert run("build", "--paper", "napkin").exit_code == 1
    assert run("build", "--napkin").exit_code == 2
    with pytest.raises(pnp.PnpError, match="napkin"):
        pnp.build(paper="napkin")


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("pnp", "PnpError __version__ build"),
        ("pnp.games", "GAMES HouseRules IllegalMove Move Record Result Royal TrickTacToe"),
    ],
)
def test_public_names_are_still_exported(module, names):
    assert set(names.split()) <= set(importlib.import_module(module).__all__)


def test_version_is_printed(command):
    assert pnp.__version__ in command("--version")


@pytest.mark.parametrize(("name", "game"), [("tricktactoe", TrickTacToe), ("royal", Royal)])
def test_a_program_can_deal_play_and_store_a_game(name, game):
    assert GAMES[name] is game and game.name == name
    rules = HouseRules(own_space=False) if game is TrickTacToe else HouseRules(ace="low", draw=True)
    deal, numbering, moves = game.shuffle(Random(1)), (2, 7, 6, 9, 5, 1, 4, 3, 8), []
    state = game.start(deal, rules=rules, numbering=numbering)
    with pytest.raises(IllegalMove, match="turn") as refusal:
        state.play(Move("O"))
    assert isinstance(refusal.value, pnp.PnpError)
    while state.turn:
        assert state.result is None and list(state.view().moves) == state.legal_moves()
        first = state.legal_moves()[0]
        moves.append(Move(player=first.player, card=first.card, place=first.place))
        state, _ = state.play(moves[-1])
    assert state.result == Result(winner=state.result.winner, score=state.result.score)
    assert len(state.contents()) == 9
    record = Record(game=name, deal=deal, moves=tuple(moves), rules=rules, numbering=numbering)
    assert Record.from_json(record.to_json(), source="game.json") == Record(
        name, deal, tuple(moves), rules, numbering
    )
    assert record.replay() == state and record.start() == game.start(deal, rules, numbering)
    assert [move for _before, move, _events, _after in record.turns()] == moves


def test_states_keep_their_released_fields():
    royal = Record.from_json((RECORDS / "royal-unfinished.json").read_text()).replay()
    assert (royal.turn, royal.winner, royal.owners[4], royal.tops[4]) == ("X", None, "O", "8")
    assert [len(cards) for cards in (*royal.hands, *royal.piles)] == [6, 6, 6, 6]
    assert royal.takes("X", "K", 5) and royal.can_play("X") and royal.winning_spaces("O") == []
    record = Record.from_json((RECORDS / "tricktactoe.json").read_text())
    start, end = record.start(), record.replay()
    assert (start.round, start.score, start.leader, start.lead, start.board) == (
        1,
        (0, 0),
        None,
        None,
        (None,) * 9,
    )
    assert [len(hand) for hand in start.hands] == [6, 6] and end.result == Result("O", (1, 2))
