import json
import re
from pathlib import Path
from statistics import NormalDist, fmean, stdev

import pytest
from reading import write

from pnp.engine.simulation import Match, default_games
from pnp.games import HouseRules, Record, strategy

pytestmark = pytest.mark.slow

# From an independent implementation, over 20,000 games.
FIGURES = {
    "tricktactoe": ((0.41, 0.41, 0.18), {"tricks": 29.0, "points": 2.97, "captures": 2.4}),
    "royal": ((0.59, 0.39, 0.02), {"cards_played": 8.7, "covers": 1.7}),
}


@pytest.mark.parametrize("game", FIGURES)
def test_random_games_agree_with_an_independent_engine(run, game):
    found = json.loads(run("simulate", game, "--games", 8000, "--json").stdout)
    shares, per_game = FIGURES[game]
    assert [found["wins"][outcome] / 8000 for outcome in ("X", "O", "draw")] == pytest.approx(
        shares, abs=0.02
    )
    assert {name: found["per_game"][name] for name in per_game} == pytest.approx(per_game, abs=0.11)


@pytest.mark.parametrize("seat", ["X", "O"])
@pytest.mark.parametrize("game", FIGURES)
def test_careful_beats_random_in_nine_decided_games_of_ten(run, game, seat):
    wins = json.loads(run("simulate", game, "--games", 500, f"--{seat.lower()}", "careful", "--json").stdout)[
        "wins"
    ]
    assert wins[seat] / (wins["X"] + wins["O"]) >= 0.9


def test_records_replay_to_the_reported_figures_and_intervals(run):
    write("pnp.toml", "[rules]\nace = 'low'")
    out = run("simulate", "royal", "--games", 600, "--records", "games.jsonl").stdout
    records = [Record.from_json(line) for line in Path("games.jsonl").read_text().splitlines()]
    assert len(records) == 600 and {record.rules.ace for record in records} == {"low"}
    assert (
        f"{sum(r.replay().result.winner == 'X' for r in records) / 600:.1%}" in re.search("X wins.*", out)[0]
    )
    lengths = [sum(move.card is not None for move in record.moves) for record in records]
    mean, half = fmean(lengths), 1.96 * stdev(lengths) / 600**0.5
    printed = map(float, re.search(r"cards played +(\S+) +(\S+) to (\S+)", out).groups())
    assert list(printed) == pytest.approx([mean, mean - half, mean + half], abs=0.006)


def wilson_interval(wins, games):
    """The true shares, in steps of 0.001%, that would put the one seen within the middle 95% of outcomes."""
    z, seen = NormalDist().inv_cdf(0.975), wins / games
    shares = (step / 100_000 for step in range(100_001))
    likely = [share for share in shares if (seen - share) ** 2 <= z * z * share * (1 - share) / games]
    return likely[0], likely[-1]


@pytest.mark.parametrize(
    ("game", "games", "x"), [("tricktactoe", 300, "random"), ("royal", 20, "careful"), ("royal", 1, "random")]
)
def test_each_outcome_has_its_share_and_wilson_interval(run, game, games, x):
    out = run("simulate", game, "--games", games, "--x", x, "--records", "games.jsonl").stdout
    winners = [json.loads(line)["result"]["winner"] for line in Path("games.jsonl").read_text().splitlines()]
    for label, winner in (("X wins", "X"), ("O wins", "O"), ("draws", None)):
        printed = re.search(rf"{label} +(\S+)% +(\S+)% to (\S+)%", out).groups()
        wins = winners.count(winner)
        assert [float(percent) / 100 for percent in printed] == pytest.approx(
            [wins / games, *wilson_interval(wins, games)], abs=0.00052
        )


def test_figures_depend_on_the_seed_and_not_on_the_cores(run, monkeypatch):
    shared = run("simulate", "royal", "--games", 600).stdout
    monkeypatch.setattr("pnp.workers.core_count", lambda: 1)
    assert run("simulate", "royal", "--games", 600).stdout == shared
    assert run("simulate", "royal", "--games", 600, "--seed", 2).stdout != shared


@pytest.mark.parametrize("args", [("chess",), ("royal", "--games", 0), ("royal", "--x", "clever")])
def test_bad_simulation_is_refused(run, args):
    result = run("simulate", *args)
    assert result.exit_code == 1 and result.stderr.startswith("error: ")


def test_compared_rows_are_the_runs_that_each_rule_gives_alone(run):
    flags = ("simulate", "tricktactoe", "--games", 60, "--rule", "hand=9", "--json")
    rows = json.loads(run(*flags, "--compare", "tricktactoe.rounds=1, 4").stdout)
    assert [row.pop("rules") for row in rows] == [{"own_space": True, "rounds": n, "hand": 9} for n in (1, 4)]
    assert rows == [json.loads(run(*flags, "--rule", f"rounds={n}").stdout) for n in (1, 4)]


def test_comparison_says_which_differences_are_real(run):
    out = run("simulate", "royal", "--games", 1000, "--compare", "hand=5,7", "--records", "all.jsonl").stdout
    records = [json.loads(line) for line in Path("all.jsonl").read_text().splitlines()]
    draws = sum(one["result"]["winner"] is None for one in records if one["rules"].get("hand") == 5)
    printed = re.findall(r"([\d.]+)% \(([\d.]+)-([\d.]+)\)", re.search("^5 .*", out, re.M)[0])[2]
    assert [float(percent) / 100 for percent in printed] == pytest.approx(
        [draws / 1000, *wilson_interval(draws, 1000)], abs=0.00052
    )
    assert re.search("Real differences: .*draws", out)
    # A low Ace only renames the ranks.
    out = run("simulate", "royal", "--games", 1000, "--compare", "ace=high,low").stdout
    assert "No difference is clearly real" in out


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--compare", "rounds"), "NAME=A,B,C"),
        (("--compare", "rounds=2,3", "--compare", "hand=4,5"), "one rule can be compared"),
        (("--compare", "rounds=3,3"), "two or more"),
        (("--compare", "rounds=3,10"), "from 1 to 9"),
        (("--compare", "rounds=3,9"), "rounds from 1 to 6"),
        (("--compare", "ace=high,low"), "unknown house rule of tricktactoe"),
        (("--compare", "rounds=2,3", "--rule", "rounds=4"), "--rule gives rounds too"),
    ],
)
def test_bad_comparison_is_refused_with_what_would_work(run, flags, said):
    result = run("simulate", "tricktactoe", *flags)
    assert result.exit_code == 1 and result.stderr.startswith("error: --compare") and said in result.stderr


def test_experts_figures_do_not_depend_on_the_cores(run, monkeypatch):
    flags = ("simulate", "tricktactoe", "--rule", "rounds=1", "--games", 5, "--x", "expert", "--o", "expert")
    shared = run(*flags).stdout
    monkeypatch.setattr("pnp.workers.core_count", lambda: 1)
    assert run(*flags).stdout == shared


def test_default_number_of_games_falls_as_the_experts_work_grows():
    def games(o, *rounds):
        blanks = [Record("tricktactoe", None, (), HouseRules(rounds=count)) for count in rounds]
        players = strategy("tricktactoe", "expert"), strategy("tricktactoe", o)
        return default_games([Match(blank, *players, 1) for blank in blanks])

    assert 2000 > games("careful", 3) > games("careful", 6) > games("expert", 6) > games("expert", 3, 6) >= 50


def test_flag_for_the_other_games_rule_gets_a_warning(run):
    write("pnp.toml", "[rules]\nace = 'low'")
    warned = run("simulate", "tricktactoe", "--games", 1, "--rule", "draw=true").stderr
    assert "draw: this changes nothing, since it is a rule of royal" in warned and "ace:" not in warned
