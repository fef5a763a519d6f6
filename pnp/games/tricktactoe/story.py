"""A game of TrickTacToe, told trick by trick. Events, reasons and turning points choose the sentences."""

from itertools import groupby

from msgspec.structs import replace

from pnp.cache import cached_on_disk
from pnp.engine.board import OTHER, PLAYERS, SEAT, Player
from pnp.engine.game import replay, turns
from pnp.engine.records import GameRecord, cache_key
from pnp.games.tricktactoe import rules
from pnp.games.tricktactoe.reasons import CardReason, WhyCard, WhySpace, card_reason, space_reason
from pnp.games.tricktactoe.rounds import line_told, tell_round
from pnp.games.tricktactoe.tricks import Played, PlayedCards, find_card, tricks_of, with_cards
from pnp.games.tricktactoe.turning_points import Turn, TurningPoint, deciding_round, turning_points
from pnp.i18n.filling import Printed, Value
from pnp.i18n.markup import Rich
from pnp.rulebook.joining import Clause, Join, Sentence, told
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Hand, Trick
from pnp.rulebook.story import (
    Round,
    Step,
    Story,
    Teacher,
    all_or_none,
    as_turning_point,
    ending,
    introductions,
)

MAX_PICTURED = 12

Points = dict[tuple[int, int], TurningPoint]  # by round and trick

_JOINS = [Join("tricktactoe.takes_threatens", ("tricktactoe.takes", "story.threat"))]
# Leading the highest card, or playing the only one, needs no reason.
_WHY_CARD = {
    WhyCard.LEADS_FOR_SPACE: "why.hopes",
    WhyCard.LEADS_LOW: "why.leads_low",
    WhyCard.WINS_FOR_SPACE: "why.spends",
    WhyCard.GIVES_LOWEST: "why.gives_lowest",
    WhyCard.GIVES_HARMLESS: "why.gives_harmless",
    WhyCard.DUCKS_NOTHING_TO_WIN: "why.ducks",
    WhyCard.DUCKS_NOTHING_TO_LOSE: "why.ducks",
    WhyCard.DUCKS_TO_KEEP: "why.ducks_to_keep",
}
_WHY_SPACE = {
    WhySpace.OTHER_IS_OWN: "why.other_is_own",
    WhySpace.CENTRE: "why.centre",
    WhySpace.MORE_LINES: "why.more_lines",
    WhySpace.NO_DIFFERENCE: "why.no_difference",
}


def tell(record: GameRecord, narrator: Narrator) -> Story:
    """Pictures up to the first line. From there on, each round is a table and a short story."""
    tricks = with_cards(tricks_of(record.start(), record.moves), record.deal)
    scoring = (at for at, one in enumerate(tricks) if rules.Scored in one.trick.events)
    pictured = min(next(scoring, len(tricks)) + 1, MAX_PICTURED)
    points = _turning_points(record, tricks, pictured)
    teacher = Teacher(narrator)
    steps = [_step(one, points.get(_place(one)), teacher, narrator) for one in tricks[:pictured]]
    rounds = [_later_round(same, points, teacher, narrator) for same in _by_round(tricks[pictured:])]
    opening = introductions({"X": "story.has_x", "O": "story.has_o"}, narrator)
    if any(step.is_turning_point for step in steps) or any(later.turning_point for later in rounds):
        opening.append(narrator.say("story.face_up"))
    result = (tricks[-1].trick.after if tricks else record.start()).result
    return Story(
        steps,
        rounds,
        ending(result, narrator),
        opening=narrator.words.sentences(opening),
        verdict=_verdict(tricks, points, narrator),
    )


def tell_move(record: GameRecord, narrator: Narrator) -> list[Rich]:
    """The record's last move, in sentences that give away no hidden card."""
    teacher = Teacher(narrator)
    said: list[Sentence] = []
    for trick, _, shown in with_cards(tricks_of(record.start(), record.moves), record.deal):
        is_secret = shown.leader is None and not all(shown.cards)
        said = [] if is_secret else [_cards_told(shown, narrator), *_trick_rule(trick, teacher)]
        if trick.space:
            said = [*tile_told(trick, narrator), *_tile_rules(trick, teacher, narrator)]
    return told(said, narrator.words)


def _cards_told(shown: Trick, narrator: Narrator) -> Rich:
    name = narrator.name
    leader = shown.leader
    x, o = shown.cards
    if not (x and o):
        return next(
            narrator.plays(player, card) for player, card in zip(PLAYERS, (x, o), strict=True) if card
        )
    if leader is None:
        cards = {"x_card": narrator.card(x), "o_card": narrator.card(o)}
        return narrator.say("tricktactoe.shown", x=name("X"), o=name("O"), **cards)
    lead, answer = map(narrator.card, (x, o) if leader == "X" else (o, x))
    return narrator.say(
        "tricktactoe.led", leader=name(leader), follower=name(OTHER[leader]), lead=lead, answer=answer
    )


def tile_told(trick: Played, narrator: Narrator) -> list[Sentence]:
    if trick.winner is None or trick.space is None:
        return []
    key = "tricktactoe.takes"
    if rules.Capture in trick.events:
        key = "tricktactoe.captures"
    elif rules.KeptOwn in trick.events:
        key = "tricktactoe.keeps"
    winner = narrator.name(trick.winner)
    return [Clause(key, {"player": winner, "winner": winner, "space": Printed(trick.space)})]


def _place(one: PlayedCards) -> tuple[int, int]:
    """A trick's round and number."""
    return one.trick.before.round, one.trick.number


def _by_round(tricks: list[PlayedCards]) -> list[list[PlayedCards]]:
    return [list(same) for _, same in groupby(tricks, lambda one: one.trick.before.round)]


def _turning_points(record: GameRecord, tricks: list[PlayedCards], pictured: int) -> Points:
    """The proofs are kept on disk, like the example itself."""
    rounds = [[one.trick for one in same] for same in _by_round(tricks)]
    whole_rounds = len(rounds) - len(_by_round(tricks[pictured:]))
    found = cached_on_disk(
        "turning points", cache_key(record), list[TurningPoint], lambda: turning_points(rounds, whole_rounds)
    )
    return {(point.round, point.trick): point for point in found}


def _later_round(tricks: list[PlayedCards], points: Points, teacher: Teacher, narrator: Narrator) -> Round:
    """With a picture of its turning point, which ends with the line that it led to."""
    for one in tricks:
        point = points.get(_place(one))
        if point and (step := _step(one, point, teacher, narrator)).is_turning_point:
            if point.turn == Turn.WAITS:
                step = replace(
                    step, otherwise=narrator.words.sentences(_reward(one, tricks[-1], point, narrator))
                )
            return replace(tell_round(tricks, one.trick, narrator), turning_point=step)
    return tell_round(tricks, None, narrator)


def _reward(waited: PlayedCards, last: PlayedCards, point: TurningPoint, narrator: Narrator) -> list[Rich]:
    """How the card that was held back comes to make the line."""
    rival = OTHER[point.player]
    if point.answer in last.trick.before.hands[SEAT[rival]]:
        said = line_told(last.trick, "round.line", narrator)
    else:
        said = narrator.say(
            "turning.reward",
            trick=last.trick.number,
            player=narrator.name(point.player),
            rival=narrator.name(rival),
            card=narrator.card(find_card(waited.held[SEAT[point.player]], point.other)),
            answer=narrator.card(find_card(waited.held[SEAT[rival]], point.answer)),
        )
    is_tie = said and rules.LeaderWinsTie in last.trick.events
    return [said, narrator.say("tricktactoe.leader_wins_tie")] if is_tie else [said]


def _step(one: PlayedCards, point: TurningPoint | None, teacher: Teacher, narrator: Narrator) -> Step:
    trick, held, shown = one
    hands = tuple(
        Hand(player, hand, hand.index(card) if card else None)
        for player, hand, card in zip(PLAYERS, held, shown.cards, strict=True)
    )
    choice, otherwise = _turning_sentences(one, point, narrator) if point else ([], ())
    rule = _trick_rule(trick, teacher)
    first_lead = teacher.explain("tricktactoe.winner_leads") if shown.leader else []
    if choice:
        said = [*choice, *rule, *tile_told(trick, narrator), *_tile_rules(trick, teacher, narrator)]
    else:
        why_cards, tile = _reasons(one, teacher, narrator)
        # The picture tells the cards, unless there is something to say about them.
        is_routine = trick.space and not (rule or first_lead or why_cards)
        cards = [] if is_routine else [_cards_told(shown, narrator)]
        said = [*first_lead, *cards, *rule, *why_cards, *tile]
    heading = narrator.say("tricktactoe.step", round=trick.before.round, trick=trick.number)
    text = narrator.words.sentences(told(said, narrator.words, _JOINS))
    step = Step(heading, text, hands, trick.board, shown)
    return as_turning_point(replace(step, otherwise=otherwise), narrator) if choice else step


def _reasons(one: PlayedCards, teacher: Teacher, narrator: Narrator) -> tuple[list[Rich], list[Sentence]]:
    """What is new about the cards, and about the tile. Only a trick with nothing new repeats a reason."""
    trick = one.trick
    tile = tile_told(trick, narrator)
    cards = _why_cards(one, teacher, narrator)
    choice, space = _why_space(trick, teacher, narrator)
    rules_used = _tile_rules(trick, teacher, narrator)
    threat = _threat(trick, narrator)
    if threat and (rule := teacher.explain("story.threat_rule")):
        return cards, [*choice, *tile, *space, *rules_used, *threat, *rule]
    if cards or space or rules_used:
        return cards, [*choice, *tile, *space, *rules_used]
    return ([], tile + threat) if threat else (_why_cards(one, Teacher(narrator), narrator), tile)


def _why_cards(one: PlayedCards, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    trick = one.trick
    if trick.winner is None:
        return []
    said = []
    for before, move, _, _ in turns(trick.before, trick.moves[:2]):
        reason = card_reason(before, move)
        player = narrator.name(move.player)
        if reason.better:
            better = find_card(one.held[SEAT[move.player]], reason.better)
            said.append(narrator.say("why.wrong_card", player=player, card=narrator.card(better)))
        elif reason.why in _WHY_CARD and not _changes_mind(trick, move.player, reason):
            said += teacher.explain(_WHY_CARD[reason.why], player=player, space=Printed(reason.space or 0))
    return said


def _changes_mind(trick: Played, player: Player, reason: CardReason) -> bool:
    """Whether the player hoped for one space, and was then offered a better one."""
    return reason.why == WhyCard.LEADS_FOR_SPACE and trick.winner == player and trick.space != reason.space


def _why_space(trick: Played, teacher: Teacher, narrator: Narrator) -> tuple[list[Rich], list[Rich]]:
    """The choice of spaces, and why this one was taken. A mistake or a block is told every time."""
    if trick.winner is None or trick.space is None:
        return [], []
    reason = space_reason(replay(trick.before, trick.moves[:-1]), trick.moves[-1])
    if len(reason.choices) == 1:
        return [], [narrator.say("royal.block")] if reason.stopped else []
    why = []
    if reason.why == WhySpace.MISSES_LINE:
        why = [narrator.say("why.misses_line")]
    elif reason.why == WhySpace.NO_DIFFERENCE and trick.space in reason.stopped:
        names = {"player": narrator.name(trick.winner), "rival": narrator.name(OTHER[trick.winner])}
        why = [narrator.say("why.blocks_one", **names)]
    elif reason.stopped:
        why = [narrator.say("royal.block")]
    elif reason.why in _WHY_SPACE:
        why = teacher.explain(_WHY_SPACE[reason.why])
    spaces = {"space": Printed(reason.choices[0]), "other": Printed(reason.choices[1])}
    # These reasons speak of the other space, so it has to be named.
    if why and (not reason.stopped or reason.why in (WhySpace.NO_DIFFERENCE, WhySpace.MISSES_LINE)):
        teacher.taught.add("why.choice")
        return [narrator.say("why.choice", **spaces)], why
    return teacher.explain("why.choice", **spaces), why


def _threat(trick: Played, narrator: Narrator) -> list[Sentence]:
    if trick.winner is None or trick.space is None:
        return []
    threats = space_reason(replay(trick.before, trick.moves[:-1]), trick.moves[-1]).new_threats
    where = narrator.on_spaces(threats)
    return (
        [Clause("story.threat", {"player": narrator.name(trick.winner), "where": where})] if threats else []
    )


def _trick_rule(trick: Played, teacher: Teacher) -> list[Rich]:
    if rules.Trick not in trick.events:
        return []
    if rules.TiedOpening in trick.events:
        return teacher.explain("tricktactoe.tied_opening")
    tied = rules.LeaderWinsTie in trick.events
    return teacher.explain("tricktactoe.leader_wins_tie" if tied else "tricktactoe.higher_wins")


def _tile_rules(trick: Played, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    events = trick.events
    said = []
    if forced := events.get(rules.ForcedEmpty):
        said += teacher.explain("tricktactoe.forced_empty", spared=Printed(forced.spared))
    if forced := events.get(rules.ForcedOffOwn):
        said += teacher.explain("tricktactoe.forced_off_own", own=Printed(forced.own))
    if rules.Capture in events:
        said += teacher.explain("tricktactoe.capture_rule")
    if trick.winner and (scored := events.get(rules.Scored)):
        said.append(narrator.say("tricktactoe.line", winner=narrator.name(trick.winner)))
        if trick.after.turn:
            said += teacher.explain("tricktactoe.cleared")
        if trick.after.turn and scored.discarded:
            said += teacher.explain("tricktactoe.discards", count=scored.discarded)
    if rules.TilesStay in events:
        said += teacher.explain("tricktactoe.tiles_stay")
    return said


def _turning_sentences(one: PlayedCards, point: TurningPoint, narrator: Narrator) -> tuple[list[Rich], Rich]:
    """The lead that was chosen; and what another would have led to, unless that comes first."""
    say = narrator.say
    rival = OTHER[point.player]
    own = one.held[SEAT[point.player]]
    led = one.trick.moves[0].card
    lead = narrator.card(find_card(own, led))
    other = narrator.card(find_card(own, point.other))
    facts: dict[str, Value] = {
        "player": narrator.name(point.player),
        "rival": narrator.name(rival),
        "answer": narrator.card(find_card(one.held[SEAT[rival]], point.answer)),
        "space": Printed(point.space),
    }
    if point.turn == Turn.WAITS:
        keys = "turning.needs", "turning.too_soon", "turning.waits"
        return all_or_none([say(key, card=other, lead=lead, **facts) for key in keys]), ()
    choice = say("turning.names_space" if led == point.space else "turning.too_low", card=lead, **facts)
    safer = "turning.safe_round" if point.turn == Turn.HANDS_OVER else "turning.safe_trick"
    return all_or_none([choice]), say(safer, card=other, **facts)


def _verdict(tricks: list[PlayedCards], points: Points, narrator: Narrator) -> Rich:
    """Why the winner won."""
    deciding = deciding_round([one.trick for one in tricks])
    if deciding is None:
        return ()
    same = [one for one in tricks if one.trick.before.round == deciding]
    winner = same[-1].trick.winner
    assert winner
    facts: dict[str, Value] = {
        "round": deciding,
        "winner": narrator.name(winner),
        "loser": narrator.name(OTHER[winner]),
    }
    for one in same:
        if point := points.get(_place(one)):
            waits = point.turn == Turn.WAITS
            card = find_card(one.held[SEAT[point.player]], point.other if waits else one.trick.moves[0].card)
            key = "verdict.waited" if waits else "verdict.handed"
            return narrator.say(key, card=narrator.card(card), **facts)
    return narrator.say("verdict.round", **facts) if deciding > 1 or same[-1].trick.after.turn else ()
