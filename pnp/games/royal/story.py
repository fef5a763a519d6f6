"""A game of Royal Tic-Tac-Toe, told move by move. Events and reasons choose the sentences."""

from collections.abc import Iterable
from typing import Any

from pnp.engine.board import CENTRE, OTHER, Player, Space
from pnp.engine.game import Event, Move, turns
from pnp.engine.records import GameRecord
from pnp.games.royal.reasons import Reason, Why, reason_for
from pnp.games.royal.rules import Cover, Drew, EqualCover, Royal, Won
from pnp.i18n.markup import Rich
from pnp.i18n.words import Value
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, Hand, PlayingCard
from pnp.rulebook.story import Step, Story, Teacher, ending

SUIT: dict[Player, str] = {"X": "hearts", "O": "spades"}


def card_of(move: Move) -> PlayingCard:
    return PlayingCard(str(move.card), SUIT[move.player])


def hand_of(state: Royal, player: Player, played: object = None) -> Hand:
    ranks = state.hand(player)
    cards = tuple(PlayingCard(rank, SUIT[player]) for rank in ranks)
    return Hand(player, cards, ranks.index(str(played)) if played else None, suit=SUIT[player])


def board_after(start: Royal, moves: Iterable[Move], **signs: Any) -> CardBoard:
    """With each covered card, and the line if there is one."""
    state, tops, covered, line = start, dict[Space, PlayingCard](), {}, None
    for _, move, events, state in turns(start, moves):  # noqa: B007
        if move.place:
            if move.place in tops:
                covered[move.place] = tops[move.place]
            tops[move.place] = card_of(move)
        line = next((event.line for event in events if isinstance(event, Won)), None)
    cards = tuple(tops.get(space) for space in sorted(state.numbering))
    return CardBoard(
        owners=state.owners, numbering=state.numbering, tops=cards, covered=covered, line=line, **signs
    )


def tell(record: GameRecord, narrator: Narrator) -> Story:
    teacher, steps, after = Teacher(narrator), [], record.start()
    for number, (before, move, events, after) in enumerate(record.turns(), 1):  # noqa: B007
        reason = reason_for(before, move, next(iter(record.moves[number:]), None))
        text = narrator.words.sentences(_sentences(before, move, events, reason, teacher, narrator))
        board = board_after(record.start(), record.moves[:number], changed=move.place)
        hand = hand_of(before, move.player, move.card)
        steps.append(Step(narrator.say("royal.step", number=number), text, (hand,), board))
    return Story(steps, [], ending(after.result, narrator), in_panels=True)


def tell_move(record: GameRecord, narrator: Narrator) -> list[Rich]:
    """The record's last move, in sentences that give away no hidden card."""
    teacher, said = Teacher(narrator), []
    for before, move, events, after in record.turns():
        said = [move_told(before, move, narrator)]
        kinds = set(map(type, events))
        if Cover in kinds:
            said += teacher.explain("royal.equal" if EqualCover in kinds else "royal.cover")
        if after.winner:
            said.append(narrator.say("royal.line"))
    return said


def move_told(before: Royal, move: Move, narrator: Narrator) -> Rich:
    player = narrator.name(move.player)
    if move.place is None:
        return narrator.say("royal.passes", player=player)
    card = narrator.card(card_of(move))
    if top := before.tops[move.place - 1]:
        covered = narrator.card(PlayingCard(top, SUIT[OTHER[move.player]]))
        return narrator.say("royal.covers", player=player, card=card, covered=covered)
    where = narrator.on_squares([move.place], before.numbering)
    return narrator.say("puzzle.plays", player=player, card=card, where=where)


def _sentences(
    before: Royal, move: Move, events: list[Event], reason: Reason, teacher: Teacher, narrator: Narrator
) -> list[Rich]:
    player, by_kind = (
        narrator.name(move.player),
        dict[type[Event], Any]((type(event), event) for event in events),
    )
    if move.card is None:
        return [narrator.say("royal.passes", player=player)]
    if Cover in by_kind:
        covered = narrator.card(PlayingCard(by_kind[Cover].covered, SUIT[OTHER[move.player]]))
        said = [
            narrator.say("royal.covers", player=player, card=narrator.card(card_of(move)), covered=covered)
        ]
        said += teacher.explain("royal.equal" if EqualCover in by_kind else "royal.cover")
    else:
        said = [narrator.plays(move.player, card_of(move)), *teacher.explain("royal.empty")]
    said += _why(before, move, reason, teacher, narrator)
    if Drew in by_kind:
        drawn = narrator.card(PlayingCard(by_kind[Drew].card, SUIT[move.player]))
        said += teacher.explain("royal.draws", player=player, card=drawn)
    return said


def _why(before: Royal, move: Move, reason: Reason, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    say, rival, numbering = narrator.say, narrator.name(OTHER[move.player]), before.numbering

    def about(move: Move) -> dict[str, Value]:
        where = narrator.on_squares([move.place] if move.place else [], numbering)
        return {"card": narrator.card(card_of(move)), "where": where}

    if reason.better:
        punishment = reason.punishment
        cost = say("why.allows", rival=rival, **about(punishment)) if punishment else say("why.missed_win")
        return [say("why.mistake", **about(reason.better)), cost]
    keys = {
        Why.WINS: ["royal.line"],
        Why.NOTHING_HELPS: ["why.nothing_helps"],
        Why.BLOCKS: ["royal.block", "royal.safe"],
        Why.IN_THE_WAY: ["royal.in_the_way"],
        Why.SAFE_CENTRE: ["why.centre", "royal.safe"],
        Why.SAFE_CORNER: ["why.corner", "royal.safe"],
        Why.COVERS_CHEAPLY: ["why.cheapest"],
        Why.LOW_CARD: ["royal.low_centre" if move.place == numbering[CENTRE] else "why.saves_high"],
        Why.LAST_CARD: ["why.last_card"],
    }.get(reason.why, [])
    said = [say(key, rival=rival) for key in keys]
    if reason.threats and reason.why != Why.NOTHING_HELPS:
        where = narrator.on_squares(reason.threats, numbering)
        said.append(say("story.threat", player=narrator.name(move.player), where=where))
        said += teacher.explain("story.threat_rule")
    return said
