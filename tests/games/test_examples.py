"""The example games and the reasons given for moves, judged from their records by tests/plain_rules.py."""

from collections import Counter

import pytest
from every_rule import EVERY_RULE
from example_games import SEEDS, USUAL_RULES, any_game, example, find, usual_examples
from plain_rules import RIVAL, gaps, numbering_for, tables
from reading import ROOT

from pnp.engine.board import SPACES
from pnp.games import GAMES, HouseRules, Record
from pnp.games.royal import example as royal_example
from pnp.games.royal import reasons as royal
from pnp.games.tricktactoe import example as trick_example
from pnp.games.tricktactoe import reasons as trick
from pnp.kit import make_kit, make_plan
from pnp.project.settings import load_settings

pytestmark = pytest.mark.slow

GAINS = ["nothing", "tile", "centre", "captures", "threatens", "stops_line", "line"]


def steps(record):
    """Each move, with the engine's state before it, and the plain tables before and after it."""
    plain = tables(record)
    for (state, move, *_), before, after in zip(record.turns(), plain, plain[1:], strict=False):
        yield state, move, before, after


@pytest.mark.parametrize(("game", "most_pages"), [("tricktactoe", 2), ("royal", 1)])
def test_example_fits_its_pages(game, most_pages):
    """Letter is the shorter paper."""
    for record in usual_examples(game)[::3]:
        plan = make_plan(load_settings(None, {"game": game, "paper": "letter"}))
        plan = plan._replace(parts=plan.parts[:2], examples={game: record})
        document = make_kit(plan, "en").document
        assert len(document.pages) - document.bookmarks[1][1] <= most_pages, record


@pytest.mark.parametrize("game", GAMES)
def test_examples_are_whole_legal_games_with_a_winner_under_any_rules(game):
    """`tables` refuses a move that the plain rules do not allow."""
    records = [example(game, seed) for seed in SEEDS]
    records.append(find(game, 0, HouseRules(**EVERY_RULE[game][-1]), SPACES))
    for name in EVERY_RULE[game][0]:
        found = {GAMES[game].house_rules[name].value_in(record.rules) for record in records}
        assert found == {values[name] for values in EVERY_RULE[game]}
    for record in records:
        end = tables(record)[-1]
        if game == "royal":
            assert end.winner and len(record.moves) <= 9
        else:
            assert end.round == record.rules.rounds + 1 and end.score["X"] != end.score["O"]
        assert Record.from_json(record.to_json()).moves == record.moves


def placings(record):
    return [(move, before, after) for _, move, before, after in steps(record) if move.place]


def test_tricktactoe_opens_with_an_ordinary_trick_from_a_deal_that_looks_dealt():
    for record in usual_examples("tricktactoe"):
        x, o = record.deal[0]
        assert len({*x, *o}) >= 7 and max([*Counter(x).values(), *Counter(o).values()]) < 3
        assert Counter(card for hands in record.deal for card in sum(hands, ())) == dict.fromkeys(SPACES, 8)
        assert record.moves[0].card != record.moves[1].card
        assert len(tables(record)[2].moves()) == 2


def test_tricktactoe_shows_every_rule_by_an_early_first_line():
    for record in usual_examples("tricktactoe"):
        shown = set()
        for move, before, after in placings(record)[:8]:
            named, rival = set(before.cards.values()), RIVAL[move.player]
            holders, scored = {before.owners.get(space) for space in named}, after.score != before.score
            happened = {
                "leader wins tie": len(named) == 1,
                "forced empty": holders == {None, rival},
                "capture": before.owners.get(move.place) == rival,
                "tiles stay": after.round > before.round and bool(after.owners),
                "line with discards": scored and bool(before.hands["X"]),
                "forced off own": record.rules.own_space or (move.player in holders and len(holders) == 2),
            }
            shown |= {lesson for lesson in happened if happened[lesson]}
            if scored:
                break
        assert shown == set(happened), record


def test_tricktactoe_has_a_winner_points_for_both_and_few_idle_moves():
    for record in usual_examples("tricktactoe"):
        end = tables(record)[-1]
        assert end.round == 7 and 0 < min(end.score.values()) < max(end.score.values())
        assert sum(before.owners.get(move.place) == move.player for move, before, _ in placings(record)) <= 4


def gain(table, numbering, player, space):
    after, rival = table.with_tile(player, space), RIVAL[player]
    true = {
        "nothing": table.owners.get(space) == player,
        "line": space in gaps(table.owners, player, table.lines),
        "stops_line": table.threats(rival) - after.threats(rival),
        "threatens": after.threats(player) - table.threats(player),
        "captures": space in table.owners,
        "centre": space == numbering[4],
        "tile": True,
    }
    return next(name for name in true if true[name])


def card_reason_is_true(reason, table, move, numbering):
    player, card, space = move.player, move.card, reason.space
    hand, rival = table.hands[player], RIVAL[player]
    if reason.why in ("last_card", "only_number"):
        return len(set(hand)) == 1 and (len(hand) == 1) == (reason.why == "last_card")
    if not (table.cards and table.leader):
        wanted = space == card and card not in table.owners and GAINS.index(reason.gain or "tile") > 1
        return {
            "leads_for_space": wanted and reason.gain == gain(table, numbering, player, card),
            "leads_highest": card == max(hand),
            "leads_low": card == min(hand),
            "plain": min(hand) < card < max(hand),
        }[reason.why]

    lead = table.cards[rival]
    winners = sorted(held for held in hand if held > lead)

    def offers(held):
        winner = player if held > lead else rival
        return {at: gain(table, numbering, winner, at) for at in table.spaces(winner, (lead, held))}

    def worth(held):
        return max(map(GAINS.index, offers(held).values()))

    can_score = any(table.scores(player, (lead, held)) for held in winners)
    scores = card > lead and table.scores(player, (lead, card))
    match reason.why:
        case "wins_for_line":
            return card > lead and offers(card)[space] == "line"
        case "misses_line":
            return reason.better in winners and offers(reason.better)[space] == "line" and not scores
        case "gives_line":
            safe = reason.better > lead or not table.scores(rival, (lead, reason.better))
            return card <= lead and offers(card)[space] == "line" and reason.better in hand and safe
        case _ if can_score:
            return False
        case "wins_cheaply":
            return card == winners[0]
        case "wins_for_space":
            return (
                card > winners[0] and offers(card)[space] == reason.gain and worth(card) > worth(winners[0])
            )
        case "gives_lowest":
            return not winners and card == min(hand)
        case "gives_harmless":
            return not winners and offers(min(hand))[space] == reason.gain and worth(card) < worth(min(hand))
        case "ducks_nothing_to_win":
            return card <= lead and winners and not any(map(worth, winners))
        case "ducks_nothing_to_lose":
            return card <= lead and winners and not worth(card)
        case "ducks_to_keep":
            return card <= lead and winners == [space] and space in gaps(table.owners, player, table.lines)
    return reason.why == "plain"


def space_reason_is_true(reason, table, move, numbering):
    player, space, rival, named = move.player, move.place, RIVAL[move.player], set(table.cards.values())
    choices, lines = table.spaces(player, named), table.scores(player, named)
    assert (reason.named, reason.choices) == (tuple(sorted(named)), tuple(sorted(choices)))
    assert reason.gain == gain(table, numbering, player, space)
    if space in lines or reason.why == "line":
        return space in lines and reason.why == "line"
    after = table.with_tile(player, space)
    assert set(reason.threats) == after.threats(player)
    assert set(reason.new_threats) == after.threats(player) - table.threats(player)
    assert set(reason.stopped) == table.threats(rival) - after.threats(rival)
    if len(choices) == 1 or lines:
        return reason.why == ("misses_line" if lines else "forced")

    def merits(at):
        tile = table.with_tile(player, at)
        return {
            "stops_line": len(table.threats(rival) - tile.threats(rival)),
            "threatens": len(tile.threats(player) - table.threats(player)),
            "centre": at == numbering[4],
            "more_lines": sum(at in line and rival not in map(tile.owners.get, line) for line in table.lines),
        }

    (other,) = choices - {space}
    holders, ours, theirs = (table.owners.get(space), table.owners.get(other)), merits(space), merits(other)
    return {
        **{why: ours[why] > theirs[why] and player not in holders for why in ours},
        "other_is_own": holders == (None, player),
        "captures": holders == (rival, player),
        "no_difference": holders[0] == holders[1] and (player in holders or ours == theirs),
        "plain": holders[0] == player or all(ours[why] <= theirs[why] for why in ours),
    }[reason.why]


def true_trick_reasons(record):
    for state, move, before, _ in steps(record):
        reason = trick.reason_for(state, move)
        is_true = space_reason_is_true if move.place else card_reason_is_true
        assert is_true(reason, before, move, record.numbering), (reason, move, before)
        yield reason.why


def test_every_pictured_move_of_the_tricktactoe_example_has_a_true_reason():
    for record in usual_examples("tricktactoe"):
        reasons = list(true_trick_reasons(record))
        assert {"plain", "misses_line", "gives_line"}.isdisjoint(reasons[: reasons.index("line")])


def test_reasons_are_true_in_any_game_of_tricktactoe():
    records = [
        any_game("tricktactoe", seed, rules) for seed in range(80) for rules in USUAL_RULES["tricktactoe"]
    ]
    assert {why for record in records for why in true_trick_reasons(record)} == {
        *trick.WhyCard,
        *trick.WhySpace,
    }


def test_royal_looks_like_tic_tac_toe_and_shows_both_covers():
    for record in usual_examples("royal"):
        played = list(steps(record))
        end = played[-1][-1]
        assert end.winner and len(played) <= 9 and len(end.owners) >= len(played) - 3
        assert {move.player for _, move, _, after in played[:-2] if after.threats(move.player)} == {"X", "O"}
        assert any(list(after.owners.values()).count(RIVAL[end.winner]) >= 2 for *_, after in played)
        covers = [
            (move.card, before.tops[move.place]) for _, move, before, _ in played if move.place in before.tops
        ]
        assert {card == covered for card, covered in covers} == {True, False}
        assert not any(before.threats(move.player) for _, move, before, _ in played[:-1])


def royal_reason_is_true(reason, before, move, after, numbering):
    player, rival, space, spaces = move.player, RIVAL[move.player], move.place, set(reason.spaces)
    if space is None or after.winner:
        return reason.why == ("wins" if after.winner else "passes")
    coverable, threats = bool(after.cards_for(rival, space)), after.threats(player)
    assert (reason.coverable, set(reason.threats)) == (coverable, threats)
    if before.threats(player):
        return reason.why == "misses_win" and before.after(reason.better).winner == player
    for turns, why in (1, "allows_win"), (2, "allows_forced_win"):
        if not after.wins(rival, turns):
            continue
        assert spaces == after.threats(rival) or turns == 2
        if reason.why == why:
            punished = after.after(reason.punishment).wins(rival, turns - 1)
            return punished and not before.after(reason.better).wins(rival, turns)
        assert all(before.play(*other).wins(rival, turns) for other in before.moves())
        if turns == 1:
            return reason.why == "nothing_helps"
    stops = bool(spaces) and spaces == before.threats(rival)
    cheapest = move.card == before.cards_for(player, space)[0]
    return (
        reason.better is None
        and {
            "blocks": stops and not coverable,
            "in_the_way": stops and coverable,
            "two_threats": spaces == threats and len(threats) > 1,
            "threatens": spaces == threats and len(threats) == 1,
            "last_card": len(before.hands[player]) == 1,
            "safe_centre": not coverable and space == numbering[4],
            "safe_corner": not coverable and numbering.index(space) in (0, 2, 6, 8),
            "covers_cheaply": cheapest and space in before.tops,
            "low_card": cheapest and space not in before.tops,
            "plain": not (cheapest or threats or before.threats(rival)),
        }[reason.why]
    )


def true_royal_reasons(record):
    for state, move, before, after in steps(record):
        reason = royal.reason_for(state, move)
        assert royal_reason_is_true(reason, before, move, after, record.numbering), (reason, move, before)
        yield reason


def test_every_move_of_the_royal_example_has_a_true_reason_and_one_mistake_at_most_decides_it():
    for record in usual_examples("royal"):
        reasons = list(true_royal_reasons(record))
        assert [at for at, reason in enumerate(reasons) if reason.better] in ([], [len(reasons) - 4])
        for at, reason in enumerate(reasons):
            assert reason.why != "plain"
            if reason.why in ("blocks", "safe_centre", "safe_corner"):
                assert record.moves[at].place not in [move.place for move in record.moves[at + 1 :]]


def test_reasons_are_true_in_any_game_of_royal():
    records = [any_game("royal", seed, rules) for seed in range(40) for rules in USUAL_RULES["royal"]]
    # Few games last until the hands are empty.
    records.append(any_game("royal", 61, HouseRules()))
    records.append(Record.from_json((ROOT / "tests/released/records/royal-pass.json").read_text()))
    assert {reason.why for record in records for reason in true_royal_reasons(record)} == set(royal.Why)


def test_seeds_tell_different_stories_of_royal():
    records = usual_examples("royal")
    squares = [tuple(record.numbering.index(move.place) for move in record.moves) for record in records]
    assert len({(story[0], len(story)) for story in squares}) == 10
    assert {record.moves[-1].player for record in records[:3]} == {"X", "O"}
    assert len(set(squares)) > 100


def test_royal_falls_back_on_a_plainer_game_when_the_search_finds_none(monkeypatch):
    monkeypatch.setattr(royal_example, "MAX_SEARCHED", 0)
    for rules in USUAL_RULES["royal"]:
        assert tables(find("royal", 1234, rules, numbering_for(4)))[-1].winner


def test_tricktactoe_falls_back_on_a_whole_game_when_the_search_finds_none(monkeypatch):
    monkeypatch.setattr(trick_example, "MAX_FIRST_DEALS", 0)
    assert tables(find("tricktactoe", 1, HouseRules(), SPACES))[-1].round == 7
