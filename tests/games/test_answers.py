"""Each puzzle's answer, read back from its English and played out by tests/plain_rules.py."""

import re
from functools import cache
from itertools import pairwise

import pytest
from every_rule import EVERY_RULE
from plain_rules import RIVAL, gaps, numbering_for, tables
from sentences import JOINED, narrator, read

from pnp.games import GAMES, HouseRules, Record, book
from pnp.i18n.markup import plain

pytestmark = pytest.mark.slow

SHEET = [1, 1, 2, 2, 3, 3]
# What a "why not" may end with.
COSTS = (
    *("puzzle.rival_wins", "puzzle.rival_first", "puzzle.stopped", "puzzle.too_slow"),
    *("puzzle.runs_out", "puzzle.hands_empty"),
)

TILES = ("tricktactoe.takes", "tricktactoe.captures", "tricktactoe.keeps")


@cache
def sheets(game):
    """Eight under the standard rules, and eight under a spread of others."""
    every = EVERY_RULE[game]
    rules = [{}] * 8 + every[:: len(every) // 7][:8]
    return [
        book(game).find_puzzles(seed, HouseRules(**values), numbering_for(seed), SHEET)
        for seed, values in enumerate(rules)
    ]


def answers(game):
    """Each puzzle with its table, its pictures and the sentences of each paragraph."""
    for sheet in sheets(game):
        for puzzle in sheet:
            table = tables(Record(game, puzzle.deal, puzzle.moves, puzzle.rules, puzzle.numbering))[-1]
            told = book(game).tell_puzzle(puzzle, narrator(game))
            yield puzzle, table, told, [read(game, puzzle.numbering, one) for one in told.answer]


def royal_move(table, said):
    if said.key == "royal.covers":
        (space,) = (
            at for at, rank in table.tops.items() if rank == said.covered and table.owners[at] != table.turn
        )
    else:
        (space,) = said.where
        assert said.key != "puzzle.plays" or space not in table.tops
    assert getattr(said, "player", table.turn) == table.turn and (said.card, space) in table.moves()
    return table.play(said.card, space)


def test_royal_answers_name_a_move_that_wins_and_play_it_out():
    for puzzle, table, told, (key, *rest, _) in answers("royal"):
        player = table.turn
        after = royal_move(table, key[0])
        assert after.wins(player, puzzle.level - 1)
        assert told.key_card.rank == key[0].card
        assert table.play(key[0].card, told.key_board.changed).owners == after.owners
        reason = key[1]
        if hasattr(reason, "where"):
            assert reason.where == after.threats(player)
        if reason.key == "puzzle.only_cover":
            assert table.tops[told.key_board.changed] == reason.card
            assert table.cards_for(player, told.key_board.changed) == [key[0].card]
        if reason.key == "puzzle.draws_out":
            defences = {move[0] for move in after.moves() if not after.play(*move).threats(player)}
            assert defences == {reason.card}
        said_hopeless = puzzle.level == 1
        for said in rest[0] if rest else []:
            if said.key in ("puzzle.any_defence", "why.nothing_helps"):
                assert after.turn != player and after.wins(player, 1)
                said_hopeless = True
            elif said.key in ("puzzle.plays", "royal.covers"):
                after = royal_move(after, said)
            elif said.key == "royal.passes":
                assert after.moves() == [(None, None)]
                after = after.play(None, None)
        assert after.winner == player and said_hopeless
        assert [card and card.rank for card in told.solved.tops] == [
            after.tops.get(at) for at in range(1, 10)
        ]


def test_royal_why_not_names_a_move_that_fails_and_ends_with_its_true_cost():
    for puzzle, table, _, paragraphs in answers("royal"):
        question, *reasons = paragraphs[-1]
        player, rival, turns = table.turn, RIVAL[table.turn], puzzle.level - 1
        after = royal_move(table, question)
        assert question.key == "puzzle.tempting_play" and not after.wins(player, turns)
        assert reasons[-1].key in COSTS
        for said in reasons:
            match said.key:
                case "puzzle.rival_wins":
                    assert said.rival == rival and after.wins(rival, max(turns, 1))
                case "puzzle.stopped":
                    assert said.rival == player and not royal_move(after, said).wins(player, turns)
                case "puzzle.too_low":
                    assert said.where == gaps(after.owners, player, table.lines) and not after.threats(player)
                    assert said.player == player and after.hands[player]
                    assert all(after.owners[at] == rival for at in said.where)
                case "puzzle.too_slow":
                    assert said.player == player
                case _:
                    assert said.key == "puzzle.no_line" and not after.winner


def played_out(table, start, sentences):
    """The table after the cards and tiles that these sentences name. Each has to be legal."""
    player = start.turn
    before = table

    def play(who, card, space=None):
        assert who == table.turn and (card, space) in table.moves()
        return table.play(card, space)

    for said in sentences:
        match said.key.replace("story.plays", "royal.plays"):
            case "royal.plays" | "puzzle.leads":
                assert bool(table.cards) == (said.key != "puzzle.leads")
                table = play(said.player, said.card)
            case "tricktactoe.led":
                table = play(said.leader, said.lead)
                table = play(said.follower, said.answer)
            case "tricktactoe.takes" | "tricktactoe.captures" | "tricktactoe.keeps":
                verbs = {None: "takes", said.winner: "keeps", RIVAL[said.winner]: "captures"}
                assert said.key.endswith(verbs[table.owners.get(said.space)])
                before = table
                table = play(said.winner, None, said.space)
                placed = before.with_tile(said.winner, said.space)
            case "royal.block":
                assert before.threats(player) - placed.threats(player)
            case "tricktactoe.forced_empty":
                named = set(before.cards.values())
                assert named - before.spaces(before.turn, named) == {said.spared}
            case "why.nothing_helps" | "puzzle.any_defence":
                assert table.makes_line(player, start)
    return table


def is_true_of_lead(said, table, lead):
    player = table.turn
    replies = table.hands[RIVAL[player]]
    match said.key:
        case "puzzle.at_once":
            return all(card <= lead and table.scores(player, (lead, card)) for card in replies)
        case "puzzle.fills":
            return said.space not in table.owners
        case "puzzle.gives_lead":
            return said.player == player and lead < min(replies)
        case "puzzle.keeps_lead":
            return said.player == player and lead >= max(replies)
    return said.key == "puzzle.keeps" and said.card in table.play(lead, None).hands[player]


def test_tricktactoe_answers_name_the_lead_that_works_and_play_it_out():
    for _, table, told, (key, defence, _) in answers("tricktactoe"):
        player, lead, reason = table.turn, key[0].card, key[1]
        led = table.play(lead, None)
        assert key[0].player == player and lead in table.hands[player] and led.makes_line(player, table)
        assert told.key_board.changed == next(said.space for said in defence if hasattr(said, "space"))
        assert is_true_of_lead(reason, table, lead), (reason, table)
        assert played_out(led, table, defence).score[player] == table.score[player] + 1
        assert {"why.nothing_helps", "puzzle.any_defence"} & {said.key for said in defence}


def test_tricktactoe_why_not_names_a_lead_that_fails_and_ends_with_its_true_cost():
    for _, table, _, (_, _, (question, *play, cost)) in answers("tricktactoe"):
        player, rival = table.turn, RIVAL[table.turn]
        assert question.key == "puzzle.tempting_lead" and question.card in table.hands[player]
        led = table.play(question.card, None)
        end = played_out(led, table, play)
        assert not led.makes_line(player, table) and not end.makes_line(player, table)
        assert cost.key in COSTS
        assert cost.player == player if cost.key == "puzzle.hands_empty" else cost.rival == rival
        tricks = sum(said.key in TILES for said in play)
        is_over = tricks == len(table.hands[player]) and end.score == table.score
        assert is_over == (cost.key == "puzzle.hands_empty")
        assert (end.score[rival] > table.score[rival]) == (cost.key == "puzzle.rival_first")


def test_tricktactoe_answers_name_a_player_once_for_a_card_and_its_tile():
    printed = set()
    for *_, (_, defence, why_not) in answers("tricktactoe"):
        printed |= {said.printed for said in defence + why_not}
        for card, tile in pairwise(defence + why_not):
            if card.key == "story.plays" and tile.key in TILES[:2] and card.player == tile.winner:
                assert card.printed == tile.printed
    assert printed >= {key for key in JOINED if key.startswith("puzzle.")}


def test_royal_why_not_says_why_a_square_that_is_too_high_matters():
    said = [
        plain(told.answer[-1]) for puzzle, _, told, _ in answers("royal") if puzzle.motif.fails == "too_low"
    ]
    assert said and all("A line would still need" in one for one in said)


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_of_six_has_at_least_three_ideas(game):
    for sheet in sheets(game):
        assert len({book(game).tell_puzzle(puzzle, narrator(game)).idea for puzzle in sheet}) >= 3


def test_royal_answers_tell_two_cards_of_one_rank_apart_by_their_suits():
    text = " ".join(plain(one) for _, _, told, _ in answers("royal") for one in told.answer)
    covers = re.findall(r"covers the (\S+(?:\s[♥♠])?) with the (\S+(?:\s[♥♠])?)\.", text)
    assert any(under[0] == over[0] and under[0] in "JQKA" for under, over in covers)
    assert all(under != over for under, over in covers)
