"""Every sentence of the example games, read back from its English and judged by tests/plain_rules.py."""

from collections import Counter
from typing import NamedTuple

import pytest
from example_games import SEEDS, any_game, example, rules_for
from msgspec.structs import replace
from plain_rules import RIVAL, gaps, tables
from sentences import english, narrator, read

from pnp.games import HouseRules, book

pytestmark = pytest.mark.slow

# Each of these is said once in a game at most.
RULES = [
    *("tricktactoe.higher_wins", "tricktactoe.winner_leads", "tricktactoe.forced_empty"),
    *("tricktactoe.forced_off_own", "tricktactoe.capture_rule", "tricktactoe.tiles_stay"),
    *("tricktactoe.cleared", "story.threat_rule", "royal.empty", "royal.cover", "royal.equal"),
]


class Trick(NamedTuple):
    start: object  # the table before it
    won: object  # once both cards are down
    end: object
    cards: dict
    space: int | None

    @property
    def number(self):
        return len(self.start.deal[0]["X"]) + 1 - len(self.start.hands["X"])

    @property
    def winner(self):
        return self.won.turn if self.space else None

    @property
    def scores(self):
        return self.end.score != self.start.score

    @property
    def placed(self):
        return self.start.with_tile(self.winner, self.space)


def tricks_in(record):
    plain = tables(record)
    found = []
    at = 0
    while at < len(record.moves):
        cards = {move.player: move.card for move in record.moves[at : at + 2]}
        length = 3 if plain[at + 2].cards else 2
        space = record.moves[at + 2].place if length == 3 else None
        found.append(Trick(plain[at], plain[at + 2], plain[at + length], cards, space))
        at += length
    return found


def can_force(table, player, start):
    """As `makes_line`, but it gives up once the cards left cannot name what any line lacks."""
    if table.round > start.round:
        return table.score[player] > start.score[player]
    named = {*table.hands["X"], *table.hands["O"], *table.cards.values()}
    held = {space for space, owner in table.owners.items() if owner == player}
    if not any(line <= held | named for line in table.lines):
        return False
    moves = sorted(table.moves(), key=lambda move: -(move[0] or 0))
    results = (can_force(table.play(*move), player, start) for move in moves)
    return any(results) if table.turn == player else all(results)


def is_true_of_trick(said, trick, last, numbering):
    """`last` is the last trick of its round."""
    start, cards, winner, space = trick.start, trick.cards, trick.winner, trick.space
    leader = start.leader
    named = set(cards.values())
    choices = start.spaces(winner, named) if winner else set()
    player = getattr(said, "player", None)
    hand = start.hands.get(player)
    theirs = cards.get(RIVAL.get(player))
    assert getattr(said, "rival", RIVAL.get(player)) == RIVAL.get(player)
    assert getattr(said, "winner", winner) == winner

    def free_lines(at):
        return sum(
            at in line and RIVAL[winner] not in map(start.owners.get, line - {at}) for line in start.lines
        )

    match said.key:
        case "tricktactoe.shown":
            return not leader and cards == {said.x: said.x_card, said.o: said.o_card}
        case "tricktactoe.led":
            return said.leader == leader and cards == {leader: said.lead, said.follower: said.answer}
        case "tricktactoe.winner_leads" | "story.threat_rule":
            return bool(leader)
        case "tricktactoe.tied_opening":
            return not leader and len(named) == 1
        case "tricktactoe.higher_wins":
            return cards[winner] > cards[RIVAL[winner]]
        case "tricktactoe.leader_wins_tie":
            return any(len(set(one.cards.values())) == 1 and one.start.leader for one in (trick, last))
        case "tricktactoe.takes" | "tricktactoe.captures" | "tricktactoe.keeps":
            verb = {None: "takes", winner: "keeps", RIVAL[winner]: "captures"}[start.owners.get(space)]
            return said.space == space and said.key.endswith(verb)
        case "tricktactoe.forced_empty":
            return named - choices == {said.spared} and start.owners[said.spared] == RIVAL[winner]
        case "tricktactoe.forced_off_own":
            return named - choices == {said.own} and start.owners[said.own] == winner
        case "tricktactoe.capture_rule":
            return named <= start.owners.keys() and start.owners[space] != winner
        case "tricktactoe.line":
            return trick.scores
        case "tricktactoe.cleared":
            return trick.scores and start.round < len(start.deal)
        case "tricktactoe.discards":
            return trick.scores and said.count == len(start.hands["X"]) - 1
        case "tricktactoe.tiles_stay":
            return trick is last and not trick.scores and start.round < len(start.deal)
        case "story.threat":
            return player == winner and said.where == trick.placed.threats(winner) - start.threats(winner)
        case "royal.block":
            return bool(start.threats(RIVAL[winner]) - trick.placed.threats(RIVAL[winner]))
        case "why.choice":
            return {said.space, said.other} == choices
        case "why.blocks_one":
            return player == winner and len(choices) == 2 and choices <= start.threats(RIVAL[winner])
        case "why.other_is_own":
            return [start.owners.get(other) for other in choices - {space}] == [winner]
        case "why.centre":
            return space == numbering[4]
        case "why.more_lines":
            return free_lines(space) > free_lines(*choices - {space})
        case "why.no_difference":
            return len({start.owners.get(one) for one in choices}) == 1 and not start.scores(winner, named)
        case "why.misses_line":
            return bool(start.scores(winner, named)) and not trick.scores
        case "why.hopes":
            return said.space == cards[player] and said.space not in start.owners
        case "why.leads_low":
            return cards[player] == min(hand)
        case "why.spends":
            return (
                player == winner
                and any(theirs < card < cards[player] for card in hand)
                and said.space in choices
            )
        case "why.gives_lowest":
            return max(hand) <= theirs and cards[player] == min(hand)
        case "why.gives_harmless":
            avoided = said.space in start.spaces(winner, (theirs, min(hand))) - choices
            return max(hand) <= theirs and avoided
        case "why.ducks":
            return player != winner and max(hand) > theirs
        case "why.ducks_to_keep":
            return player != winner and said.space in hand and said.space > theirs
        case "why.wrong_card":
            scores = said.card > theirs and start.scores(player, (theirs, said.card))
            saves = said.card > theirs or not start.scores(RIVAL[player], (theirs, said.card))
            gave_line = player != winner and start.scores(winner, named)
            return said.card in hand and said.card != cards[player] and bool(scores or (gave_line and saves))
        case "round.line":
            return (said.trick, player, said.space) == (last.number, last.winner, last.space) and last.scores
    return player == leader and is_true_of_turning_point(said, trick, last)


def is_true_of_turning_point(said, trick, last):
    start, player = trick.start, said.player
    rival = RIVAL[player]
    lead = trick.cards[player]
    match said.key:
        case "turning.names_space" | "turning.too_low":
            naming = said.card if said.key == "turning.names_space" else said.answer
            is_played = trick.cards == {player: said.card, rival: said.answer}
            return is_played and trick.winner == rival and trick.scores and trick.space == naming
        case "turning.safe_round":
            return said.card in start.hands[player] and not can_force(
                start.play(said.card, None), rival, start
            )
        case "turning.safe_trick":
            winners = [card for card in start.hands[rival] if card > said.card]
            is_safe = not any(start.scores(rival, (said.card, card)) for card in winners)
            return said.card in start.hands[player] and is_safe
        case "turning.needs":
            is_needed = said.space in gaps(start.owners, player, start.lines)
            return is_needed and said.card == said.space == last.space and said.card in start.hands[player]
        case "turning.too_soon":
            beaten = start.play(last.space, None).play(said.answer, None)
            return said.answer > last.space and not can_force(beaten, player, start)
        case "turning.waits":
            return said.lead == lead != last.space and can_force(start.play(lead, None), player, start)
        case "turning.reward":
            is_gone = said.answer in start.hands[rival] and said.answer not in last.start.hands[rival]
            is_played = (said.trick, player, said.card) == (last.number, last.winner, last.cards[player])
            return is_gone and is_played and last.scores
    pytest.fail(f"nothing checks {said.key}")


def is_true_of_round(said, tricks):
    first, last = tricks[0].start, tricks[-1]
    is_last_round = first.round == len(first.deal)
    player = getattr(said, "player", "X")
    rival = RIVAL[player]
    assert getattr(said, "rival", rival) == rival
    trick = next((one for one in tricks if one.number == getattr(said, "trick", None)), None)
    match said.key:
        case "round.level":
            return is_last_round and first.score["X"] == first.score["O"]
        case "round.behind":
            return is_last_round and first.score[player] == first.score[rival] - 1
        case "round.stronger":
            won = sum(one.winner == player for one in tricks)
            return sum(first.hands[player]) > sum(first.hands[rival]) and said.count == won
        case "round.blocks":
            return (trick.winner, trick.space) == (player, said.space) and said.space in trick.start.threats(
                rival
            )
        case "round.avoids":
            lead = trick.cards[rival]
            is_kept = said.card in trick.start.hands[player] and said.card != trick.cards[player]
            return (
                is_kept and said.card <= lead and said.space in trick.start.scores(rival, (lead, said.card))
            )
        case "round.line" | "round.line_levels" | "round.line_leads":
            margin = last.end.score[player] - last.end.score[rival]
            is_right = margin == {"round.line_levels": 0, "round.line_leads": 1}.get(said.key, margin)
            return (
                trick is last
                and last.scores
                and (last.winner, last.space) == (player, said.space)
                and is_right
            )
        case "round.no_line" | "round.tiles_stay":
            return not last.scores and is_last_round == (said.key == "round.no_line")
        case "story.threat":
            return not is_last_round and said.where == last.end.threats(player)
    pytest.fail(f"nothing checks {said.key}")


def is_true_of_game(said, tricks, told):
    """`told` is each turning point's sentences, by its round."""
    ahead = [one.end.score[said.winner] > one.end.score[RIVAL[said.winner]] for one in tricks]
    deciding = next(one for at, one in enumerate(tricks) if all(ahead[at:]))
    point = {one.key: one for one in told.get(said.round, [])}
    match said.key:
        case "verdict.waited":
            is_explained = (point["turning.needs"].player, point["turning.needs"].card) == (
                said.winner,
                said.card,
            )
        case "verdict.handed":
            is_explained = deciding.start.leader == said.loser and deciding.cards[said.loser] == said.card
        case _:
            is_explained = said.key == "verdict.round"
    return said.round == deciding.start.round and is_explained


def true_sentences_of_tricktactoe(record):
    """The keys of all that the story says, once each has been found true."""
    story = book("tricktactoe").tell(record, narrator("tricktactoe"))
    tricks = tricks_in(record)
    rounds = {one.start.round: [t for t in tricks if t.start.round == one.start.round] for one in tricks}
    keys = []
    turning = {}
    for step in [*story.steps, *(told.turning_point for told in story.rounds if told.turning_point)]:
        (heading,) = read("tricktactoe", record.numbering, heading_of(step))
        same = rounds[heading.round]
        trick = same[heading.trick - 1]
        sentences = read("tricktactoe", record.numbering, step.text, step.otherwise)
        assert sentences and step.board.changed == trick.space
        for said in sentences:
            assert is_true_of_trick(said, trick, same[-1], record.numbering), (said, trick)
            keys.append(said.key)
        if step.is_turning_point:
            turning[heading.round] = sentences
    later = tricks[len(story.steps) :]
    for told, number in zip(story.rounds, dict.fromkeys(one.start.round for one in later), strict=True):
        same = [one for one in later if one.start.round == number]
        printed = [(*row.cards, row.leader, row.winner, row.space) for row in told.rows]
        ranks = [[str(one.cards[player]).replace("1", "A") for player in "XO"] for one in same]
        assert printed == [
            (*cards, one.start.leader, one.winner, one.space) for cards, one in zip(ranks, same, strict=True)
        ]
        captures = [one.start.owners.get(one.space, "") == RIVAL.get(one.winner) for one in same]
        assert [row.is_capture for row in told.rows] == captures
        for said in read("tricktactoe", record.numbering, told.text):
            assert is_true_of_round(said, same), (said, same)
            keys.append(said.key)
    for said in read("tricktactoe", record.numbering, story.verdict):
        assert is_true_of_game(said, tricks, turning), (said, record)
        keys.append(said.key)
    return keys


def heading_of(step):
    return tuple(replace(run, text=run.text.removesuffix(" · Turning point")) for run in step.heading)


def is_true_of_move(said, before, move, numbering):
    player, rival, space = move.player, RIVAL[move.player], move.place
    after = before.after(move)
    assert getattr(said, "rival", rival) == rival and getattr(said, "player", player) == player
    where = min(getattr(said, "where", [0]))

    def instead():
        assert (said.card, where) in before.moves() and (said.card, where) != (move.card, space)
        return before.play(said.card, where)

    match said.key.replace("story.plays", "royal.plays"):
        case "royal.passes":
            return move.card is None
        case "royal.plays":
            return said.card == move.card and space not in before.tops
        case "royal.covers":
            return (said.card, said.covered) == (move.card, before.tops[space])
        case "royal.empty":
            return space not in before.tops
        case "royal.cover":
            return before.rank(move.card) > before.rank(before.tops[space])
        case "royal.equal":
            return before.equal_covers and move.card == before.tops[space]
        case "royal.draws":
            return said.card == before.piles[player][0]
        case "royal.line":
            return after.winner == player
        case "royal.block" | "royal.in_the_way":
            can_cover = bool(after.cards_for(rival, space))
            is_stopped = before.threats(rival) and not after.threats(rival)
            return bool(is_stopped) and can_cover == (said.key == "royal.in_the_way")
        case "royal.safe":
            return not after.cards_for(rival, space)
        case "story.threat" | "puzzle.two_threats":
            return said.where == after.threats(player)
        case "story.threat_rule":
            return bool(after.threats(player))
        case "why.centre" | "royal.low_centre":
            return space == numbering[4]
        case "why.corner":
            return numbering.index(space) in (0, 2, 6, 8)
        case "why.cheapest" | "why.saves_high":
            return move.card == before.cards_for(player, space)[0]
        case "why.last_card":
            return before.hands[player] == [move.card]
        case "why.nothing_helps":
            return all(before.play(*other).threats(rival) for other in before.moves())
        case "why.mistake":
            better = instead()
            holds = any(after.wins(rival, turns) and not better.wins(rival, turns) for turns in (1, 2))
            return better.winner == player or holds
        case "why.missed_win":
            return bool(before.threats(player)) and not after.winner
        case "why.allows":
            return (said.card, where) in after.moves() and after.play(said.card, where).wins(rival, 1)
        case "turning.outranks":
            (gap,) = after.threats(player)
            blocks = [after.play(card, gap) for card in after.cards_for(rival, gap)]
            return bool(blocks) and all(gap in table.threats(player) for table in blocks)
        case "turning.lower":
            covered = before.play(said.card, space).play(said.answer, space)
            is_legal = (said.card, space) in before.moves() and said.answer in before.hands[rival]
            return (
                is_legal
                and said.where == {space}
                and before.rank(said.answer) >= before.rank(said.card)
                and not covered.threats(player)
            )
        case "turning.weaker":
            weaker = instead()
            answers = [weaker.play(card, at) for card, at in weaker.moves() if card == said.answer]
            return any(not table.wins(player, 1) for table in answers)
    pytest.fail(f"nothing checks {said.key}")


def is_true_of_cause(said, before, move, punishment):
    lost = before.after(move).play(punishment.card, min(punishment.where))
    player, rival = move.player, RIVAL[move.player]
    if said.key == "turning.spends":
        kept = lost._replace(hands=lost.hands | {player: [*lost.hands[player], move.card]})
        return said.player == player and lost.wins(rival, 1) and not kept.wins(rival, 1)
    (space,) = (at for at, top in before.tops.items() if (top, before.owners[at]) == (said.card, rival))
    lines = [line for line in lost.lines if sum(lost.owners.get(at) == rival for at in line) == 2]
    is_built_on = any(space in line and line & lost.threats(rival) for line in lines)
    return said.rival == rival and bool(before.cards_for(player, space)) and is_built_on


def check_what_if(sentences, step, before, move):
    first = sentences[0]
    space = step.board.changed
    assert (first.player, first.rival) == (move.player, RIVAL[move.player])
    assert (first.card, space) in before.moves() and step.board.tops[space - 1].rank == first.card
    assert first.covered == before.tops[space] if first.key == "what_if.covers" else first.where == {space}
    better = before.play(first.card, space)
    assert before.after(move).wins(first.rival, first.count) and not better.wins(first.rival, first.count)
    for said in sentences[1:]:
        if said.key == "what_if.keeps":
            assert said.card == move.card and said.card in better.hands[said.player]
        else:
            assert said.key == "what_if.threatens" and said.where == better.threats(said.player)


def check_verdict(said, record, told):
    plain = tables(record)
    move = record.moves[said.number - 1]
    assert (said.winner, said.loser) == (plain[-1].winner, move.player)
    assert plain[said.number].wins(said.winner, 2)
    if said.key == "verdict.spent":
        assert said.card == move.card and "turning.spends" in told
    if said.key == "verdict.fork":
        assert len(plain[said.number + 1].threats(said.winner)) > 1


def true_sentences_of_royal(record):
    story = book("royal").tell(record, narrator("royal"))
    played = iter(zip(tables(record), record.moves, strict=False))
    keys = []
    before = move = None
    for step in story.steps:
        sentences = read("royal", record.numbering, step.text)
        keys += [said.key for said in sentences]
        if sentences[0].key.startswith("what_if"):
            check_what_if(sentences, step, before, move)
            continue
        before, move = next(played)
        assert step.board.changed == move.place
        for at, said in enumerate(sentences):
            if said.key in ("turning.spends", "turning.leaves"):
                assert is_true_of_cause(said, before, move, sentences[at + 1]), (said, before, move)
            else:
                assert is_true_of_move(said, before, move, record.numbering), (said, before, move)
    assert next(played, None) is None
    for said in read("royal", record.numbering, story.verdict):
        check_verdict(said, record, keys)
        keys.append(said.key)
    return keys


TRUE_SENTENCES = {"tricktactoe": true_sentences_of_tricktactoe, "royal": true_sentences_of_royal}


@pytest.mark.parametrize("game", TRUE_SENTENCES)
def test_every_sentence_of_200_examples_is_true_and_no_rule_is_said_twice(game):
    for seed in SEEDS:
        said = Counter(TRUE_SENTENCES[game](example(game, seed)))
        assert all(said[rule] <= 1 for rule in RULES), seed


def test_every_sentence_is_true_in_games_that_users_played():
    said = set()
    for game, true_sentences in TRUE_SENTENCES.items():
        for seed in range(80):
            said.update(true_sentences(any_game(game, seed, rules_for(game, seed))))
        for seed in range(20):
            said.update(true_sentences(example(game, seed)))
    sections = ("turning", "what_if", "round", "verdict")
    new = {key for key in english().messages if key.partition(".")[0] in sections and "heading" not in key}
    assert new - said == set()


@pytest.mark.parametrize("game", TRUE_SENTENCES)
def test_the_default_example_has_two_turning_points_and_says_why_the_winner_won(game):
    record = example(game, 1)
    story = book(game).tell(record, narrator(game))
    steps = [*story.steps, *(told.turning_point for told in story.rounds if told.turning_point)]
    assert sum("Turning point" in "".join(run.text for run in step.heading) for step in steps) == 2
    assert TRUE_SENTENCES[game](record)[-1] in ("verdict.waited", "verdict.fork", "verdict.spent")


def test_the_verdict_names_the_loser_before_the_mistake():
    verdict = book("royal").tell(example("royal", 1), narrator("royal")).verdict
    assert "".join(run.text for run in verdict).startswith("After Mia went wrong")


@pytest.mark.parametrize("game", TRUE_SENTENCES)
def test_a_game_cut_short_at_any_move_has_a_story_and_no_verdict(game):
    record = any_game(game, 3, HouseRules())
    for count in range(len(record.moves)):
        story = book(game).tell(replace(record, moves=record.moves[:count]), narrator(game))
        assert all(step.text for step in story.steps) and not story.verdict
        assert [said.key for said in read(game, record.numbering, story.ending)] == ["story.unfinished"]
