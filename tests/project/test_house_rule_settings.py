"""`[rules]` and `--rule`, and the warnings for rules that are idle or that a copy cannot follow."""

import json
import shutil

import pytest
from inspecting import laid_out
from reading import ROOT, build, text_of, write

from pnp import PnpError
from pnp.games import HouseRules
from pnp.kit import make_plan
from pnp.project.settings import load_settings

OLD_TEMPLATES = ROOT / "tests" / "released" / "full" / "templates"


def rules_from(toml="", **flags):
    write("pnp.toml", toml)
    settings = load_settings(None, flags)
    return settings.rules_of("tricktactoe"), settings.rules_of("royal")


def warnings_of(**flags):
    return [str(warning) for warning in make_plan(load_settings(None, {"only": "rules"} | flags)).warnings]


@pytest.mark.parametrize(
    ("toml", "flags", "tricktactoe", "royal"),
    [
        (
            "[rules]\nrounds = 3\nequal_covers = false\nroyal.hand = 5",
            {},
            {"rounds": 3},
            {"hand": 5, "equal_covers": False},
        ),
        ("[rules.TrickTacToe]\nhand = '4'\nRounds = 9.0", {}, {"rounds": 9, "hand": 4}, {}),
        ("rules.'royal.hand' = 13", {}, {}, {"hand": 13}),
        ("", {"rule": ["rounds=3", "royal.hand = 5"]}, {"rounds": 3}, {"hand": 5}),
        ("", {"rule": "royal.equal-covers=no, royal.ace=LOW"}, {}, {"equal_covers": False, "ace": "low"}),
        ("", {"rule": {"rounds": 2, "royal.hand": 6}}, {"rounds": 2}, {"hand": 6}),
        ("", {"rule": {"royal": {"hand": 6}}}, {}, {"hand": 6}),
        ("", {"rule": "hand=5", "game": "royal"}, {}, {"hand": 5}),
        ("rules.hand = 5", {"game": "tricktactoe"}, {"hand": 5}, {}),
        ("rules.royal.hand = 5", {"rule": "hand=9", "game": "royal"}, {}, {"hand": 9}),
        ("rules.rounds = 9", {"rule": "tricktactoe.hand=4"}, {"rounds": 9, "hand": 4}, {}),
        ("games = ['royal']\nrules.hand = 5", {"game": "tricktactoe"}, {}, {"hand": 5}),
    ],
)
def test_each_rule_reaches_its_own_game_and_a_flag_beats_the_file(toml, flags, tricktactoe, royal):
    assert rules_from(toml, **flags) == (HouseRules(**tricktactoe), HouseRules(**royal))


@pytest.mark.parametrize(
    ("toml", "rule", "said"),
    [
        ("", "hand=5", "Write tricktactoe.hand=5 or royal.hand=5."),
        ("rules.hand = 5", None, "pnp.toml: rules.hand: more than one game has a rule called hand."),
        ("rules.rounds = 10", None, "rules.rounds: 10 is not a value of rounds. Write a number from 1 to 9."),
        ("rules.rounds = true", None, "true is not a value of rounds"),
        ("rules.rounds = 2.5", None, "2.5 is not a value of rounds"),
        ("rules.rounds = [3]", None, "a list is not a value of rounds"),
        ("", "royal.hand=4", "Write a number from 5 to 13."),
        ("", "equal_covers=maybe", "Write true or false."),
        (
            "",
            "rounds=7",
            "need 84 cards, but Ace to 9 of two decks are 72. Use rounds from 1 to 6 or hand from 4 to 5.",
        ),
        ("rules.rounds = 5", "tricktactoe.hand=9", "--rule: tricktactoe.hand: 5 rounds with hands of 9"),
        ("", "royal.rounds=3", "Choose from: ace, draw, hand, equal_covers."),
        ("rules.roual.hand = 5", None, "Did you mean `royal`?"),
        ("", "round=3", "Did you mean `rounds`?"),
        ("rules.ace = 'low'\nrules.royal.ace = 'high'", None, "royal.ace is given twice."),
        ("rules = 3", None, "expected a table"),
    ],
)
def test_bad_rule_is_refused_with_what_would_work(toml, rule, said):
    with pytest.raises(PnpError) as refusal:
        rules_from(toml, rule=rule)
    assert said in str(refusal.value)


def test_list_shows_each_rule_under_a_name_that_the_flag_takes(run):
    rows = [line.split() for line in run("list").stdout.partition("House rules\n")[2].splitlines()]
    assert [row[0] for row in rows if "hand" in row[0]] == ["tricktactoe.hand", "royal.hand"]
    assert len(rows) == 7
    for name, _game, standard, *_ in rows:
        assert rules_from(rule=f"{name}={standard}") == (HouseRules(), HouseRules())


def test_kit_takes_on_the_numbers_of_its_example(run, refused):
    run("simulate", "tricktactoe", "--games", 1, "--rule", "rounds=2", "--records", "short.json")
    assert "the game has 2 rounds" in text_of(build(example="short.json", only="rules,walkthrough"))
    assert "played with rules.rounds = 2, but --rule: rounds says 6" in refused(
        example="short.json", rule="rounds=6"
    )
    assert json.loads(run("replay", "short.json", "--json").stdout)


def test_rule_that_changes_nothing_gets_a_warning_and_no_notice():
    (absent,) = warnings_of(game="royal", rule="rounds=3")
    assert absent.startswith(
        "--rule: rounds: this rule changes nothing, since this kit does not have tricktactoe"
    )
    (idle,) = warnings_of(game="royal", rule="hand=13,draw=true")
    assert idle.startswith("--rule: draw:") and "no cards to draw" in idle
    with pytest.warns(UserWarning):
        printed = text_of(build(game="royal", only="rules", rule="hand=13,draw=true"))
    assert "13 cards in hand" in printed and "Draw a card" not in printed and "draw one" not in printed


@pytest.mark.parametrize(
    ("rule", "file", "cause", "lacks"),
    [
        ("rounds=3", "tricktactoe.md", "rounds = 3", "one_deck=true"),
        ("rounds=4,own_space=false", "tricktactoe.md", "rounds = 4,", "whole_deck=false"),
        ("equal_covers=false,ace=low", "royal.md", "equal_covers = false,", "equal_covers=false"),
        ("royal.hand=13", "royal.md", "hand = 13", "whole_suit=true"),
    ],
)
def test_old_copy_of_the_rules_gets_a_warning_where_it_cannot_follow(rule, file, cause, lacks):
    shutil.copytree(OLD_TEMPLATES, "templates")
    (warning,) = warnings_of(rule=rule)
    assert warning.startswith(f"templates/rules/{file}: this cannot follow the house rule {cause}")
    assert lacks in warning


@pytest.mark.parametrize(
    "rule", [None, "ace=low,draw=true,own_space=false", "royal.hand=5", "rounds=9,tricktactoe.hand=4"]
)
def test_old_copy_of_the_rules_gets_no_warning_where_it_can_follow(rule):
    shutil.copytree(OLD_TEMPLATES, "templates")
    assert warnings_of(rule=rule) == []


def test_fresh_copies_follow_every_rule(run):
    run("init", "--templates")
    assert (
        warnings_of(
            only="rules,reference,pocket,board,score-pad", rule="rounds=1,royal.hand=13,equal_covers=false"
        )
        == []
    )


def test_number_typed_into_a_copy_gets_a_warning_until_the_copy_speaks_of_the_rule():
    write("templates/rules/royal.md", "Draw 7 cards, and put {rest} aside.")
    (warning,) = warnings_of(rule="royal.hand=5")
    assert "Use {hand} in it" in warning
    write("templates/rules/royal.md", "[if hand=5] Draw five cards.")
    assert warnings_of(rule="royal.hand=5") == []
    assert laid_out(only="rules", game="royal", rule="hand=5").document.pages


def test_reworded_message_that_a_rule_replaces_gets_a_warning():
    write("templates/messages.toml", "tricktactoe.bring = 'Bring both decks.'")
    assert warnings_of(rule="rounds=4") == []
    (warning,) = warnings_of(rule="rounds=3")
    assert "your wording is not printed" in warning and "Reword tricktactoe.bring_one_deck too" in warning


def test_part_that_states_the_standard_numbers_gets_a_warning():
    part = "games = ['tricktactoe']\n[flow.setup]\ntype = 'text'\ntext = '{pocket.setup}'"
    write("templates/parts/pocket.tricktactoe.toml", part)
    assert warnings_of(only="pocket", game="tricktactoe") == []
    (warning,) = warnings_of(only="pocket", game="tricktactoe", rule="rounds=3")
    assert warning.startswith("templates/parts/pocket.tricktactoe.toml") and "one_deck=true" in warning
