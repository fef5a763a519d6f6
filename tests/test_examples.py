"""The example games, judged from their records by the rules as written out again here."""

import json
from random import Random

import pytest

from pnp.games import Record
from pnp.kit import make_kit, make_plan
from pnp.project.examples import example
from pnp.project.settings import load_settings

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def has_line(board, player, numbering):
    return any(all(board.get(numbering[at]) == player for at in line) for line in LINES)


def examples(game, rule, seeds, most_pages):
    """Every fourth one has a numbering of its own. Letter is the shorter paper."""
    for seed in seeds:
        numbering = Random(seed).sample(range(1, 10), 9) if seed % 4 == 0 else list(range(1, 10))
        with open("pnp.toml", "w") as file:
            file.write(f"board.numbering = {numbering}")
        settings = load_settings(None, {"seed": seed, "rule": rule, "game": game, "paper": "letter"})
        plan = make_plan(settings)
        document, _ = make_kit(plan._replace(parts=plan.parts[:2]), "en")
        assert len(document.pages) - document.bookmarks[1][1] <= most_pages, seed
        text = example(game, settings, {}).to_json()
        assert Record.from_json(text).replay().result.winner, seed
        yield seed, json.loads(text)


def tricktactoe_lessons(record):
    moves, numbering = iter(record["moves"]), record["numbering"]
    board, leader, round_, left = {}, None, 1, 6
    for first in moves:
        cards = {move["player"]: move["card"] for move in (first, next(moves))}
        left, tied = left - 1, cards["X"] == cards["O"]
        if tied and leader is None:
            yield round_, "tied opening"
            continue
        move = next(moves)
        leader, named = move["player"], set(cards.values())
        holders = [board.get(space) for space in named]
        rival = "X" if leader == "O" else "O"
        forced = set(holders) == {None, rival}
        allowed = [space for space in named if not (forced and space in board)]
        could_score = any(has_line(board | {space: leader}, leader, numbering) for space in allowed)
        shown = {
            "leader wins tie": tied,
            "forced empty": forced,
            "capture": board.get(move["place"]) == rival,
        }
        board[move["place"]] = leader
        scored = has_line(board, leader, numbering)
        assert scored == could_score
        shown |= {"line with discards": scored and left > 0, "tiles stay": not scored and not left}
        yield from ((round_, lesson) for lesson, happened in shown.items() if happened)
        if scored or not left:
            board, round_, left = {} if scored else board, round_ + 1, 6


@pytest.mark.parametrize("seeds", [range(100), range(100, 200)], ids=str)
@pytest.mark.parametrize("rule", ["own_space=true", "own_space=false"])
def test_tricktactoe_example_shows_every_rule_early_on_two_pages(rule, seeds):
    for seed, record in examples("tricktactoe", rule, seeds, 2):
        assert len({lesson for round_, lesson in tricktactoe_lessons(record) if round_ <= 3}) == 6, seed


def royal_lessons(record):
    order = RANKS if record["rules"]["ace"] == "high" else ["A", *RANKS[:-1]]
    numbering, board, tops = record["numbering"], {}, {}
    hands = {player: deal[:7] for player, deal in record["deal"].items()}
    piles = {player: deal[7:] for player, deal in record["deal"].items()}

    def takes(player, space):
        beats = (order.index(card) >= tops.get(space, 0) for card in hands[player])
        return board.get(space) != player and any(beats)

    def can_win(player):
        return any(takes(player, s) and has_line(board | {s: player}, player, numbering) for s in numbering)

    for move in record["moves"]:
        player, space, rank = move["player"], move["place"], order.index(move["card"])
        rival = "X" if player == "O" else "O"
        threatened, could_win = can_win(rival), can_win(player)
        shown = {
            "low centre covered": space == numbering[4] and tops.get(space, 9) < 4,
            "equal": tops.get(space) == rank,
        }
        board[space], tops[space] = player, rank
        hands[player].remove(move["card"])
        hands[player] += [piles[player].pop(0)] if record["rules"]["draw"] else []
        won = has_line(board, player, numbering)
        assert won == could_win
        shown |= {
            "line": won,
            "safe": not won and not takes(rival, space),
            "block": threatened and not can_win(rival),
        }
        yield from (lesson for lesson, happened in shown.items() if happened)


@pytest.mark.parametrize("draw", ["false", "true"])
@pytest.mark.parametrize("ace", ["high", "low"])
def test_royal_example_shows_every_rule_on_one_page(ace, draw):
    for seed, record in examples("royal", f"ace={ace},draw={draw}", range(200), 1):
        assert len(set(royal_lessons(record))) == 5, seed
