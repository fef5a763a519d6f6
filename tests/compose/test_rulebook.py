import json
import re

import pytest
from reading import build, descriptions, page_texts, render, squeezed, text_of, write

SUITS = {"X": "Hearts", "O": "Spades"}
MAGIC = "board.numbering = [2, 7, 6, 9, 5, 1, 4, 3, 8]"


def record_of(run, *args):
    return json.loads(run("example", *args, "--json").stdout)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_printed_tricktactoe_walkthrough_ends_with_its_records_score(run, seed):
    """test_diagrams.py checks each picture and table, and test_story.py each sentence."""
    result = record_of(run, "tricktactoe", "--seed", seed)["result"]
    text = text_of(build(game="tricktactoe", only="walkthrough", seed=seed))
    score = result["score"]
    assert re.findall(r"Score: X (\d), O (\d)", text)[-1] == (str(score["X"]), str(score["O"]))
    assert f"{result['winner']} wins the game, {max(score.values())} to {min(score.values())}." in text


def test_printed_royal_walkthrough_matches_its_record(run):
    record, path = record_of(run, "royal"), build(game="royal", only="walkthrough")
    printed = re.findall(r"(Hearts|Spades) (?:plays|covers the \S+ with) the (10|\w)", text_of(path))
    assert printed == [(SUITS[move["player"]], move["card"]) for move in record["moves"]]
    board = ["empty"] * 9
    pictures = descriptions(path)
    del pictures[-4]  # of the move that should have been played, after the mistake
    for move, description in zip(record["moves"], pictures, strict=True):
        board[move["place"] - 1] = f"{move['card']} ({SUITS[move['player']]})"
        assert re.findall(r"empty|\w+ \(\w+\)", description) == board


def test_each_rule_is_explained_once():
    text = text_of(build(only="walkthrough"))
    rules = ["the last winner leads", "The higher card wins", "back to its owner", "and the tiles stay"]
    rules += ["equal rank is enough", "A higher card takes", "Any card may go"]
    assert [text.count(rule) for rule in rules] == [1] * len(rules)


def test_rules_answer_a_new_players_questions():
    *pages, royal = page_texts(build(only="rules", paper="letter"))
    tricktactoe = " ".join(pages)
    for answer in [
        "without reshuffling: it lasts exactly 6 rounds. The winner of the last trick leads",
        "You may always choose it",
        "Discard them and choose in secret again",
        "Equal points is a draw",
    ]:
        assert answer in tricktactoe
    assert len(pages) == 2 and "Is an Ace high? Yes" in royal and "cannot play? You pass" in royal
    assert "House rules" not in tricktactoe + royal


@pytest.mark.parametrize(
    ("word", "explained"),
    [("trick", "trick is one card"), ("lead", "leads: they play first"), ("captur", "capture it, but only")],
)
def test_a_word_is_explained_where_the_rules_first_use_it(word, explained):
    body = (
        text_of(build(only="rules", game="tricktactoe")).partition("Aim")[2].replace("The first trick A", "")
    )
    assert body[re.search(rf"\b{word}", body).start() :].startswith(explained)


def test_first_page_offers_both_games_and_warns_of_the_ace():
    first = page_texts(build())[0]
    assert (
        "Royal Tic-Tac-Toe is the easier" in first
        and "lowest card in TrickTacToe, but the highest in Royal" in first
    )
    assert re.findall(r"2 players · about \d+ minutes · page (\d)", first) == ["1", "5"]
    assert "lowest card in both" in page_texts(build(rule="ace=low"))[0]
    alone = page_texts(build(game="tricktactoe"))[0]
    assert "Royal" not in alone and "Cut out the tiles" in alone


@pytest.mark.parametrize(
    ("toml", "game", "now", "no_longer"),
    [
        (
            "rules.own_space = false",
            "tricktactoe",
            "Otherwise you must take the other space",
            "always choose",
        ),
        ("rules.ace = 'low'", "royal", "No, it is the lowest card", "only an Ace covers it"),
        ("rules.draw = true", "royal", "After you play a card, draw one", "never drawn"),
        (MAGIC, "tricktactoe", "2 7 6 9 5 1 4 3 8", "1 2 3 4 5 6 7 8 9"),
    ],
)
def test_house_rule_changes_the_text_the_diagrams_and_the_walkthrough(toml, game, now, no_longer):
    usual = build(game=game, only="rules,walkthrough", output="usual.pdf")
    house = build(toml, game=game, only="rules,walkthrough")
    assert no_longer in text_of(usual) and no_longer not in text_of(house) and now in text_of(house)
    assert text_of(house).count("House rules in force") == 2
    assert descriptions(house) != descriptions(usual) and render(house).tobytes() != render(usual).tobytes()


def test_ranks_diagram_follows_the_ace():
    assert any(alt.startswith("A, 2, 3") for alt in descriptions(build(only="rules", rule="ace=low")))


def test_house_rule_of_one_game_is_not_announced_on_the_other():
    *tricktactoe, royal = page_texts(build(only="rules", rule="ace=low"))
    assert "House rules" in royal and "House rules" not in " ".join(tricktactoe)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tricktactoe", "royal"])
def test_own_example_prints_at_any_length(run, game):
    run("simulate", game, "--games", 1, "--rule", "draw=true", "--records", "whole.json")
    with open("whole.json") as file:
        whole = json.load(file)
    assert "The example ends here" not in text_of(build(game=game, only="walkthrough", example="whole.json"))
    del whole["result"]
    for length in {0, 1, 2, 3, len(whole["moves"]) - 3, len(whole["moves"]) - 2, len(whole["moves"]) - 1}:
        write("part.json", json.dumps(whole | {"moves": whole["moves"][:length]}))
        assert "The example ends here" in text_of(build(game=game, only="walkthrough", example="part.json"))


def test_kit_takes_on_an_examples_house_rules_or_refuses_to_contradict_them(run, refused):
    write("game.json", run("example", "royal", "--rule", "ace=low", "--json").stdout)
    assert "played with rules.ace = low" in refused(example="game.json", rule="ace=high")
    assert "not being built" in refused(example="game.json", game="tricktactoe")
    assert "No, it is the lowest card" in text_of(build(example="game.json"))


def test_example_command_tells_the_printed_story(run):
    write("pnp.toml", "seed = 5\nlang = 'fr'\ntiles.x.name = 'Mia'")
    told = [
        line.strip() for line in run("example", "royal").stdout.splitlines() if re.search("joue|couvre", line)
    ]
    printed = text_of(build(game="royal", only="walkthrough"))
    assert len(told) > 5 and told[0].startswith("Mia joue")
    assert all(" ".join(line.split()) in printed for line in told)


def test_first_page_asks_for_decks_only_where_the_kit_has_no_cards():
    assert squeezed("two decks of cards") in squeezed(page_texts(build(only="rules"))[0])
    first = squeezed(page_texts(build(only="rules,cards"))[0])
    assert "deckofcards" not in first and "decksofcards" not in first and "Cutoutthecards" in first
