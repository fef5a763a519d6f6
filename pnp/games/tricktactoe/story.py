"""A game of TrickTacToe, told trick by trick. Events and reasons choose the sentences."""

from itertools import groupby

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT, Player
from pnp.engine.game import turns
from pnp.engine.records import GameRecord
from pnp.games.tricktactoe import rules
from pnp.games.tricktactoe.reasons import CardReason, WhyCard, WhySpace, card_reason, space_reason
from pnp.games.tricktactoe.tricks import Played, find_card, rank_of, tricks_of, with_suits
from pnp.i18n.markup import Rich
from pnp.i18n.words import Printed
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Hand, PlayingCard, Trick
from pnp.rulebook.story import Round, Row, Step, Story, Teacher, ending

MAX_PICTURED = 12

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
# A line, a threat and a capture are told anyway, and are their own reason.
_WHY_SPACE = {
    WhySpace.MISSES_LINE: "why.misses_line",
    WhySpace.OTHER_IS_OWN: "why.other_is_own",
    WhySpace.STOPS_LINE: "royal.block",
    WhySpace.CENTRE: "why.centre",
    WhySpace.MORE_LINES: "why.more_lines",
    WhySpace.NO_DIFFERENCE: "why.no_difference",
}
_NOTES = {rules.Scored: "table.line", rules.Capture: "table.capture", rules.KeptOwn: "table.no_change"}


def tell(record: GameRecord, narrator: Narrator) -> Story:
    """Pictures up to the first line, and tables from there on."""
    tricks = list(tricks_of(record.start(), record.moves))
    first_line = next((at for at, trick in enumerate(tricks) if rules.Scored in trick.events), len(tricks))
    pictured = min(first_line + 1, MAX_PICTURED)
    teacher, dealt = Teacher(narrator), with_suits(record.deal)
    steps = [_step(trick, dealt[trick.before.round - 1], teacher, narrator) for trick in tricks[:pictured]]
    by_round = groupby(tricks[pictured:], lambda trick: trick.before.round)
    rounds = [_round(list(same), narrator) for _, same in by_round]
    return Story(steps, rounds, ending((tricks[-1].after if tricks else record.start()).result, narrator))


def tell_move(record: GameRecord, narrator: Narrator) -> list[Rich]:
    """The record's last move, in sentences that give away no hidden card."""
    tricks = list(tricks_of(record.start(), record.moves))
    teacher, dealt = Teacher(narrator), with_suits(record.deal)
    said: list[Rich] = []
    for trick in tricks:
        shown = take_cards(trick, dealt[trick.before.round - 1])
        is_secret = shown.leader is None and not all(shown.cards)
        said = [] if is_secret else [cards_told(shown, narrator), *_trick_rule(trick, teacher)]
        if trick.space:
            said = tile_told(trick, narrator) + _tile_rules(trick, teacher, narrator)
    return said


def _trick_rule(trick: Played, teacher: Teacher) -> list[Rich]:
    if rules.Trick not in trick.events:
        return []
    if rules.TiedOpening in trick.events:
        return teacher.explain("tricktactoe.tied_opening")
    tied = rules.LeaderWinsTie in trick.events
    return teacher.explain("tricktactoe.leader_wins_tie" if tied else "tricktactoe.higher_wins")


def _tile_rules(trick: Played, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    assert trick.winner
    events, said = trick.events, []
    if forced := events.get(rules.ForcedEmpty):
        said += teacher.explain("tricktactoe.forced_empty", spared=Printed(forced.spared))
    if forced := events.get(rules.ForcedOffOwn):
        said += teacher.explain("tricktactoe.forced_off_own", own=Printed(forced.own))
    if rules.Capture in events:
        said += teacher.explain("tricktactoe.capture_rule")
    if scored := events.get(rules.Scored):
        said.append(narrator.say("tricktactoe.line", winner=narrator.name(trick.winner)))
        if trick.after.turn:
            said += teacher.explain("tricktactoe.cleared")
        if trick.after.turn and scored.discarded:
            said += teacher.explain("tricktactoe.discards", count=scored.discarded)
    if rules.TilesStay in events:
        said += teacher.explain("tricktactoe.tiles_stay")
    return said


def take_cards(trick: Played, held: list[list[PlayingCard]]) -> Trick:
    """The trick's picture. Its cards leave `held`."""
    x, o = (
        find_card(hand, number) if number else None for hand, number in zip(held, trick.cards, strict=True)
    )
    for hand, card in zip(held, (x, o), strict=True):
        if card:
            hand.remove(card)
    return Trick((x, o), trick.winner, trick.before.leader)


def cards_told(shown: Trick, narrator: Narrator) -> Rich:
    name, leader, (x, o) = narrator.name, shown.leader, shown.cards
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


def tile_told(trick: Played, narrator: Narrator) -> list[Rich]:
    if trick.winner is None or trick.space is None:
        return []
    verb = (
        "captures" if rules.Capture in trick.events else "keeps" if rules.KeptOwn in trick.events else "takes"
    )
    return [
        narrator.say(f"tricktactoe.{verb}", winner=narrator.name(trick.winner), space=Printed(trick.space))
    ]


def _step(trick: Played, held: list[list[PlayingCard]], teacher: Teacher, narrator: Narrator) -> Step:
    before = [tuple(hand) for hand in held]
    shown = take_cards(trick, held)
    hands = tuple(
        Hand(player, hand, hand.index(card) if card else None)
        for player, hand, card in zip(PLAYERS, before, shown.cards, strict=True)
    )
    said = teacher.explain("tricktactoe.winner_leads") if shown.leader else []
    said += [cards_told(shown, narrator), *_on_cards(trick, before, teacher, narrator)]
    said += _on_tile(trick, teacher, narrator)
    heading = narrator.say("tricktactoe.step", round=trick.before.round, trick=trick.number)
    return Step(heading, narrator.words.sentences(said), hands, trick.board, shown)


def _on_cards(
    trick: Played, held: list[tuple[PlayingCard, ...]], teacher: Teacher, narrator: Narrator
) -> list[Rich]:
    if rules.Trick not in trick.events:
        return []
    if rules.TiedOpening in trick.events:
        return teacher.explain("tricktactoe.tied_opening")
    said = []
    for before, move, _, _ in turns(trick.before, trick.moves[:2]):
        reason, player = card_reason(before, move), narrator.name(move.player)
        if reason.better:
            better = find_card(list(held[SEAT[move.player]]), reason.better)
            said.append(narrator.say("why.wrong_card", player=player, card=narrator.card(better)))
        elif reason.why in _WHY_CARD and not _changes_mind(trick, move.player, reason):
            said.append(narrator.say(_WHY_CARD[reason.why], player=player, space=Printed(reason.space or 0)))
    tied = rules.LeaderWinsTie in trick.events
    return said + teacher.explain("tricktactoe.leader_wins_tie" if tied else "tricktactoe.higher_wins")


def _changes_mind(trick: Played, player: Player, reason: CardReason) -> bool:
    """Whether the player hoped for one space, and was then offered a better one."""
    return reason.why == WhyCard.LEADS_FOR_SPACE and trick.winner == player and trick.space != reason.space


def _on_tile(trick: Played, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    if trick.winner is None or trick.space is None:
        return []
    events, say, winner = trick.events, narrator.say, narrator.name(trick.winner)
    *_, (before, move, _, _) = turns(trick.before, trick.moves)
    reason, said = space_reason(before, move), []
    if len(reason.choices) > 1:
        said.append(say("why.choice", space=Printed(reason.choices[0]), other=Printed(reason.choices[1])))
    said += tile_told(trick, narrator)
    if reason.stopped and reason.why == WhySpace.NO_DIFFERENCE:
        said.append(say("why.blocks_one"))
    elif reason.why in _WHY_SPACE:
        said.append(say(_WHY_SPACE[reason.why]))
    if rules.ForcedEmpty in events:
        said.append(say("tricktactoe.forced_empty", spared=Printed(events[rules.ForcedEmpty].spared)))
    if rules.ForcedOffOwn in events:
        said.append(say("tricktactoe.forced_off_own", own=Printed(events[rules.ForcedOffOwn].own)))
    if rules.Capture in events:
        said += teacher.explain("tricktactoe.capture_rule")
    if scored := events.get(rules.Scored):
        said.append(say("tricktactoe.line", winner=winner))
        said += [say("tricktactoe.cleared")] if trick.after.turn else []
        return said + ([say("tricktactoe.discards", count=scored.discarded)] if scored.discarded else [])
    if reason.new_threats:
        said.append(say("story.threat", player=winner, where=narrator.on_spaces(reason.new_threats)))
        said += teacher.explain("story.threat_rule")
    return said + (teacher.explain("tricktactoe.tiles_stay") if rules.TilesStay in events else [])


def _row(trick: Played, narrator: Narrator) -> Row:
    note = next((narrator.say(key) for event, key in _NOTES.items() if event in trick.events), ())
    x, o = (rank_of(number) if number else None for number in trick.cards)
    return Row(trick.number, (x, o), trick.before.leader, trick.winner, trick.space, note)


def _round(tricks: list[Played], narrator: Narrator) -> Round:
    first, (x_points, o_points) = tricks[0].before, tricks[-1].after.score
    names = {player.lower(): narrator.name(player) for player in PLAYERS}
    return Round(
        heading=narrator.say("table.round", round=first.round),
        hands=tuple(tuple(map(rank_of, sorted(hand))) for hand in first.hands),
        rows=[_row(trick, narrator) for trick in tricks],
        board=replace(tricks[-1].board, changed=None, barred=()),
        score=narrator.say("table.score", x_points=x_points, o_points=o_points, **names),
    )
