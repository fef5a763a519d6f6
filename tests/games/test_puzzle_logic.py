"""The solver, and the puzzles that it finds, checked by playing out every move of tests/plain_rules.py."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

import pytest
from msgspec import msgpack
from plain_rules import RIVAL, gaps, numbering_for, play_on, tables

from pnp.engine.board import SPACES
from pnp.engine.game import Move, Result
from pnp.engine.puzzles import Puzzle
from pnp.engine.solver import Goal, Solver
from pnp.games import GAMES, HouseRules, Record
from pnp.games.royal import puzzles as royal
from pnp.games.tricktactoe import puzzles as trick

pytestmark = pytest.mark.slow

SHEET = [1, 1, 2, 2, 3, 3]


class Matches(NamedTuple):
    """Take one to three matches, and win by taking the last. The trick is to leave a multiple of four."""

    left: int
    turn: str | None = "X"
    result: Result | None = None

    def legal_moves(self):
        return [Move(self.turn, count) for count in (1, 2, 3) if count <= self.left]

    def play(self, move):
        left = self.left - move.card
        return Matches(left, RIVAL[self.turn]) if left else Matches(0, None, Result(self.turn)), []


@pytest.mark.parametrize("left", range(1, 15))
def test_solver_finds_the_known_strategy_of_a_third_game(left):
    solver, turns = Solver(Goal("X")), left // 4 + 1
    assert solver.only_move(Matches(left), turns) == (Move("X", left % 4) if left % 4 else None)
    assert solver.succeeds(Matches(left), turns) == bool(left % 4)
    assert not solver.succeeds(Matches(left), turns - 1)


def test_solver_plays_out_the_win_and_the_punishment_in_a_third_game():
    solver = Solver(Goal("X"))
    assert [move.card for move in solver.solution(Matches(10), 5)] == [2, 1, 3, 1, 3]
    assert [move.card for move in solver.refutation(Matches(6), Move("X", 1), 5)] == [1, 1, 1, 3]


def find(game, *args):
    return import_module(f"pnp.games.{game}.puzzles").find_puzzles(*args)


@cache
def puzzles_of(game):
    """Each puzzle of 24 sheets, under every rule set, with the tables that lead up to it."""
    found = []
    for seed in range(24):
        rules = HouseRules(own_space=seed % 3 > 0, ace="low" if seed % 3 else "high", draw=seed % 5 == 0)
        sheet = find(game, seed, rules, numbering_for(seed), SHEET)
        assert [puzzle.level for puzzle in sheet] == SHEET
        for puzzle in sheet:
            assert (puzzle.rules.own_space, puzzle.rules.ace) == (rules.own_space, rules.ace)
            record = Record(game, puzzle.deal, puzzle.moves, puzzle.rules, puzzle.numbering)
            assert Record.from_json(record.to_json()).replay().turn == puzzle.player
            found.append((puzzle, tables(record)))
    return found


def test_exactly_one_move_wins_a_royal_puzzle_in_time_and_none_sooner():
    for puzzle, (*_, table) in puzzles_of("royal"):
        player, level, answer = puzzle.player, puzzle.level, puzzle.solution[0]
        working = [move for move in table.moves() if table.play(*move).wins(player, level - 1)]
        assert working == [(answer.card, answer.place)] and not puzzle.rules.draw
        assert not table.wins(player, level - 1)
        line = play_on(table, puzzle.solution)
        assert line[-1].winner == player and len(puzzle.solution) == 2 * level - 1
        for at, later in enumerate(play_on(table, puzzle.refutation)[1:]):
            assert not later.wins(player, level - 1 - at // 2)


def tricks_needed(table, player, start):
    """With the quickest attack and the longest defence."""
    if table.round > start.round:
        return 0 if table.score[player] > start.score[player] else 99
    needed = [tricks_needed(table.play(*move), player, start) + bool(move[1]) for move in table.moves()]
    return min(needed) if table.turn == player else max(needed)


def test_exactly_one_lead_makes_the_next_line_in_a_tricktactoe_puzzle():
    for puzzle, (*_, table) in puzzles_of("tricktactoe"):
        player = puzzle.player
        assert table.leader == player and not table.cards
        assert [len(hand) for hand in table.hands.values()] == [puzzle.level + 1] * 2
        working = [card for card, _ in table.moves() if table.play(card, None).makes_line(player, table)]
        assert working == [puzzle.solution[0].card]
        assert play_on(table, puzzle.solution)[-1].score[player] == table.score[player] + 1
        assert len(puzzle.solution) == 3 * tricks_needed(table, player, table)
        refuted = play_on(table, puzzle.refutation)
        assert refuted[-1].round == table.round + 1
        assert not any(later.makes_line(player, table) for later in refuted[1:])


def test_no_move_before_a_puzzle_passed_up_a_win():
    for _, history in puzzles_of("royal"):
        assert not any(table.threats(table.turn) for table in history[:-1])
    for _, history in puzzles_of("tricktactoe"):
        for at, table in enumerate(history[:-1]):
            if table.leader and len(table.cards) == 1:
                lead, player = table.cards[table.leader], table.turn
                if any(table.scores(player, (lead, card)) for card in table.hands[player] if card > lead):
                    assert history[at + 2].score[player] > table.score[player]
            if len(table.cards) == 2 and table.scores(table.turn, table.cards.values()):
                assert history[at + 1].score != table.score


def royal_answer_is_as_said(puzzle, table):
    motif, player, rival = puzzle.motif, puzzle.player, RIVAL[puzzle.player]
    answer, last, line = puzzle.solution[0], puzzle.solution[-1], play_on(table, puzzle.solution)
    after, threats = line[1], line[1].threats(player)
    if puzzle.level == 1:
        covered = table.tops[answer.place]
        works = "chooses_line" if len(gaps(table.owners, player, table.lines)) > 1 else "covers"
        return motif.card == covered and motif.works == ("covers_equal" if covered == answer.card else works)
    assert set(motif.spaces) == threats
    defences = {card for card, space in after.moves() if not after.play(card, space).threats(player)}
    best = {who: max(hand, key=table.rank, default=None) for who, hand in table.hands.items()}
    needs_best = table.rank(answer.card) < table.rank(line[-2].tops.get(last.place, table.order[0]))
    return {
        "blocks_and_threatens": threats and table.threats(rival) and not after.threats(rival),
        "two_threats": len(threats) > 1,
        "draws_out_card": threats and defences == {motif.card} == {best[rival]},
        "keeps_high_card": motif.card == last.card == best[player] and needs_best,
        "too_high_to_cover": not after.cards_for(rival, answer.place),
        "threatens": threats,
        "prepares": not threats,
    }[motif.works]


def royal_failure_is_as_said(puzzle, table):
    player, spaces, line = puzzle.player, set(puzzle.motif.fail_spaces), play_on(table, puzzle.refutation)
    if puzzle.motif.fails == "rival_wins":
        owners = {line[-1].owners[space] for space in spaces}
        return line[-1].winner == RIVAL[player] and spaces in table.lines and owners == {RIVAL[player]}
    if puzzle.motif.fails == "no_line":
        return not line[1].winner and spaces == gaps(table.owners, player, table.lines) - table.threats(
            player
        )
    reply, threats = puzzle.refutation[1].place, line[1].threats(player)
    stopped = spaces == {reply} and threats and not line[2].threats(player)
    return {
        "too_low": spaces and spaces == gaps(line[1].owners, player, table.lines) and not threats,
        "covered": reply == puzzle.tempting.place,
        "blocked": stopped and reply in threats,
        "line_broken": stopped and line[1].owners.get(reply) == player,
        "too_slow": not line[2].wins(player, puzzle.level - 1),
    }[puzzle.motif.fails]


def trick_answer_is_as_said(puzzle, table):
    motif, player, rival = puzzle.motif, puzzle.player, RIVAL[puzzle.player]
    lead, answers, space = puzzle.solution[0].card, table.hands[rival], puzzle.solution[-1].place
    last_trick, filled = play_on(table, puzzle.solution)[-2], puzzle.solution[2].place
    kept = motif.card == last_trick.cards[player] and len(puzzle.solution) > 3
    clears = (
        motif.spaces == (filled,) and filled not in table.owners and last_trick.owners.get(space) == rival
    )
    return {
        "scores_at_once": all(card <= lead and table.scores(player, (lead, card)) for card in answers),
        "clears_empty_space": clears and set(last_trick.cards.values()) == {filled, space},
        "gives_lead_away": min(answers) > lead,
        "keeps_naming_card": kept and motif.card == space,
        "wins_trick": max(answers) <= lead,
        "saves_card": kept,
    }[motif.works]


def trick_failure_is_as_said(puzzle, table):
    player, rival, spaces = puzzle.player, RIVAL[puzzle.player], puzzle.motif.fail_spaces
    line = play_on(table, puzzle.refutation)
    placings = [(move, before) for move, before in zip(puzzle.refutation, line, strict=False) if move.place]
    match puzzle.motif.fails:
        case "rival_scores":
            return line[-1].score[rival] > table.score[rival] and puzzle.refutation[-1].place in spaces
        case "blocked":
            return any(
                move.player == rival and (move.place,) == spaces and move.place in before.threats(player)
                for move, before in placings
            )
        case "forced_empty":
            return any(
                move == Move(player, None, spaces[1])
                and set(before.cards.values()) == set(spaces)
                and [before.owners.get(space) for space in spaces] == [rival, None]
                and spaces[0] in gaps(before.owners, player, table.lines)
                for move, before in placings
            )
    first_winner = {"loses_trick": rival, "runs_out": player}[puzzle.motif.fails]
    return line[-1].score == table.score and puzzle.refutation[2].player == first_winner


@pytest.mark.parametrize(
    ("game", "module", "checks"),
    [
        ("royal", royal, (royal_answer_is_as_said, royal_failure_is_as_said)),
        ("tricktactoe", trick, (trick_answer_is_as_said, trick_failure_is_as_said)),
    ],
    ids=["royal", "tricktactoe"],
)
def test_motifs_are_true_and_varied(game, module, checks):
    for puzzle, history in puzzles_of(game):
        assert all(check(puzzle, history[-1]) for check in checks), puzzle
    motifs = [puzzle.motif for puzzle, _ in puzzles_of(game)]
    assert {motif.fails for motif in motifs} == set(module.Fails)
    assert len({motif.works for motif in motifs}) >= 6
    for first in range(0, len(motifs), len(SHEET)):
        assert len({motif.works for motif in motifs[first : first + len(SHEET)]}) >= 3


def images(table, player, numbering):
    """The board's eight rotations and mirror images, as `player` sees it."""
    marks = [{None: ".", player: "me", RIVAL[player]: "you"}[table.owners.get(space)] for space in numbering]
    rows = (tuple(marks[:3]), tuple(marks[3:6]), tuple(marks[6:]))
    found = set()
    for _ in range(4):
        rows = tuple(zip(*reversed(rows), strict=True))
        found |= {rows, rows[::-1]}
    return frozenset(found)


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("game", GAMES)
def test_no_two_of_24_puzzles_are_mirror_images(game, level):
    numbering = numbering_for(4)
    boards = set()
    for puzzle in find(game, 1, HouseRules(), numbering, [level] * 24):
        table = tables(Record(game, puzzle.deal, puzzle.moves, puzzle.rules, numbering))[-1]
        boards.add(images(table, puzzle.player, numbering))
    assert len(boards) == 24


@pytest.mark.parametrize("game", GAMES)
def test_puzzles_depend_on_the_seed_alone_and_survive_the_cache(game):
    first, again, other = (find(game, seed, HouseRules(), SPACES, [2, 1]) for seed in (1, 1, 2))
    assert first == again != other
    assert msgpack.decode(msgpack.encode(first), type=list[Puzzle]) == first


@pytest.mark.parametrize("levels", [[0], [4], [1] * 25])
def test_levels_out_of_range_are_refused(levels):
    with pytest.raises(ValueError, match="at most 24 levels"):
        find("royal", 1, HouseRules(), SPACES, levels)
