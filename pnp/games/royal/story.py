"""A game of Royal Tic-Tac-Toe, told move by move. Events and reasons choose the sentences."""

from collections.abc import Iterable
from typing import Any

from pnp.cache import cached_on_disk
from pnp.engine.board import CENTRE, OTHER, PLAYERS, Numbering, Player, Space
from pnp.engine.game import Event, Move, turns
from pnp.engine.records import GameRecord, cache_key
from pnp.games.royal.reasons import Reason, Why, reason_for, weaker_move
from pnp.games.royal.rules import Cover, Drew, EqualCover, Royal, Won
from pnp.i18n.filling import Value
from pnp.i18n.markup import Rich
from pnp.rulebook.joining import Clause, Join, Sentence, told
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, Hand, PlayingCard
from pnp.rulebook.story import Step, Story, Teacher, as_turning_point, ending, introductions

SUIT: dict[Player, str] = {"X": "hearts", "O": "spades"}


# Each is given once. A win, a block, a threat and a mistake are told every time.
_REASONS = {
    Why.SAFE_CENTRE: "why.centre",
    Why.SAFE_CORNER: "why.corner",
    Why.COVERS_CHEAPLY: "why.cheapest",
    Why.LOW_CARD: "why.saves_high",
    Why.LAST_CARD: "why.last_card",
}
_JOINS = [Join("royal.plays_threatens", ("story.plays", "story.threat"))]


def card_of(move: Move) -> PlayingCard:
    return PlayingCard(str(move.card), SUIT[move.player], move.player)


def hand_of(state: Royal, player: Player, played: object = None) -> Hand:
    ranks = state.hand(player)
    cards = tuple(card_of(Move(player, rank)) for rank in ranks)
    return Hand(player, cards, ranks.index(str(played)) if played else None, suit=SUIT[player])


def board_after(start: Royal, moves: Iterable[Move], **signs: Any) -> CardBoard:
    """With each covered card, and the line if there is one."""
    owners = start.owners
    tops: dict[Space, PlayingCard] = {}
    covered: dict[Space, PlayingCard] = {}
    line = None
    for _, move, events, after in turns(start, moves):
        owners = after.owners
        if move.place:
            if move.place in tops:
                covered[move.place] = tops[move.place]
            tops[move.place] = card_of(move)
        line = next((event.line for event in events if isinstance(event, Won)), None)
    cards = tuple(tops.get(space) for space in sorted(start.numbering))
    return CardBoard(
        owners=owners, numbering=start.numbering, tops=cards, covered=covered, line=line, **signs
    )


def about(move: Move, numbering: Numbering, narrator: Narrator) -> dict[str, Value]:
    """The placeholders of a sentence that names this move."""
    return {
        "player": narrator.name(move.player),
        "rival": narrator.name(OTHER[move.player]),
        "card": narrator.card(card_of(move)),
        "where": narrator.on_squares([move.place] if move.place else [], numbering),
    }


def _reasons(record: GameRecord) -> list[Reason]:
    """One for each move. The proofs are kept on disk, like the example itself."""

    def prove() -> list[Reason]:
        answers = [*record.moves[1:], None]
        played = zip(record.turns(), answers, strict=False)
        return [reason_for(before, move, answer) for (before, move, _, _), answer in played]

    return cached_on_disk("reasons", cache_key(record), list[Reason], prove)


def tell(record: GameRecord, narrator: Narrator) -> Story:
    start = record.start()
    played = list(record.turns())
    reasons = _reasons(record)
    result = (played[-1][-1] if played else start).result
    decisive = _decisive_mistake(reasons) if result and result.winner else None
    teacher = Teacher(narrator)
    steps = []
    for at, (before, move, events, after) in enumerate(played):
        reason = reasons[at]
        what_if = (
            _what_if(start, record.moves[:at], before, move, reason, narrator) if at == decisive else None
        )
        is_winning = decisive == at - 1 and reasons[at - 1].why == Why.ALLOWS_FORCED_WIN
        said = [_move_told(before, move, narrator)]
        if reason.why in (Why.SAFE_CENTRE, Why.SAFE_CORNER) and not is_winning:
            # Its "it" is the card, so it comes before any other noun.
            said += teacher.explain("royal.safe", rival=narrator.name(OTHER[move.player]))
        said += _rule(move, events, teacher)
        if reason.better:
            said += _mistake(before, move, reason, what_if is not None, narrator)
        elif is_winning:
            said += _winning_move(before, move, after, reason, narrator)
        else:
            said += _why(before, move, reason, teacher, narrator)
        for drew in (event for event in events if isinstance(event, Drew)):
            card = narrator.card(card_of(Move(move.player, drew.card)))
            said += teacher.explain("royal.draws", player=narrator.name(move.player), card=card)
        step = Step(
            narrator.say("royal.step", number=at + 1),
            narrator.words.sentences(told(said, narrator.words, _JOINS)),
            (hand_of(before, move.player, move.card),),
            board_after(start, record.moves[: at + 1], changed=move.place),
        )
        steps.append(as_turning_point(step, narrator) if at == decisive or is_winning else step)
        if what_if:
            steps.append(what_if)
    opening = introductions({"X": "story.has_hearts", "O": "story.has_spades"}, narrator)
    if not any(map(narrator.has_name, PLAYERS)):
        opening.append(narrator.say("story.by_suit"))
    verdict: Rich = ()
    if decisive is not None:
        opening.append(narrator.say("story.face_up"))
        verdict = _verdict(decisive + 1, record.moves[decisive], reasons[decisive], narrator)
    return Story(
        steps,
        [],
        ending(result, narrator),
        in_panels=True,
        opening=narrator.words.sentences(opening),
        verdict=verdict,
    )


def tell_move(record: GameRecord, narrator: Narrator) -> list[Rich]:
    """The record's last move, in sentences that give away no hidden card."""
    teacher = Teacher(narrator)
    said: list[Sentence] = []
    for before, move, events, after in record.turns():
        if move.place and before.tops[move.place - 1] is None:
            said = [narrator.say("puzzle.plays", **about(move, before.numbering, narrator))]
        else:
            said = [_move_told(before, move, narrator), *_rule(move, events, teacher)]
        if after.winner:
            said.append(narrator.say("royal.line"))
    return told(said, narrator.words)


def _decisive_mistake(reasons: list[Reason]) -> int | None:
    """In a game that was won: which move was the loser's mistake, after which the win was forced."""
    last = len(reasons) - 1
    if reasons[last - 1].why == Why.ALLOWS_WIN:
        return last - 1
    if reasons[last - 1].why == Why.NOTHING_HELPS and reasons[last - 3].why == Why.ALLOWS_FORCED_WIN:
        return last - 3
    return None


def top_card(state: Royal, space: Space) -> PlayingCard | None:
    owner = state.owners[space - 1]
    return card_of(Move(owner, state.tops[space - 1])) if owner else None


def cover_told(move: Move, top: PlayingCard, narrator: Narrator) -> Rich:
    """Only their suits tell two Queens apart."""
    card = card_of(move)
    noun = narrator.card_with_suit if card.rank == top.rank else narrator.card
    return narrator.say("royal.covers", player=narrator.name(move.player), card=noun(card), covered=noun(top))


def _move_told(before: Royal, move: Move, narrator: Narrator) -> Sentence:
    player = narrator.name(move.player)
    if move.place is None:
        return narrator.say("royal.passes", player=player)
    if top := top_card(before, move.place):
        return cover_told(move, top, narrator)
    return Clause("story.plays", {"player": player, "card": narrator.card(card_of(move))})


def _rule(move: Move, events: list[Event], teacher: Teacher) -> list[Rich]:
    kinds = set(map(type, events))
    if Cover in kinds:
        return teacher.explain("royal.equal" if EqualCover in kinds else "royal.cover")
    return teacher.explain("royal.empty") if move.card else []


def _why(before: Royal, move: Move, reason: Reason, teacher: Teacher, narrator: Narrator) -> list[Sentence]:
    say = narrator.say
    rival = narrator.name(OTHER[move.player])
    if reason.why == Why.WINS:
        return [say("royal.line")]
    if reason.why == Why.NOTHING_HELPS:
        return [say("why.nothing_helps", rival=rival)]
    said: list[Sentence] = []
    if reason.why == Why.BLOCKS:
        said = [say("royal.block")]
    elif reason.why == Why.IN_THE_WAY:
        said = [say("royal.in_the_way")]
    elif reason.why == Why.LOW_CARD and move.place == before.numbering[CENTRE]:
        said = [say("royal.low_centre")]
    elif reason.why in _REASONS:
        said += teacher.explain(_REASONS[reason.why])
    if reason.threats:
        said += [_threat(before, move, reason, narrator), *teacher.explain("story.threat_rule")]
    return said


def _threat(before: Royal, move: Move, reason: Reason, narrator: Narrator) -> Clause:
    where = narrator.on_squares(reason.threats, before.numbering)
    return Clause("story.threat", {"player": narrator.name(move.player), "where": where})


def _mistake(before: Royal, move: Move, reason: Reason, has_what_if: bool, narrator: Narrator) -> list[Rich]:
    """Why it is one, and what it costs. The better move is named here, unless it has a picture."""
    assert reason.better
    say = narrator.say
    names = {"player": narrator.name(move.player), "rival": narrator.name(OTHER[move.player])}
    cause: Rich = ()
    if has_what_if and reason.spends:
        cause = say("turning.spends", **names)
    elif has_what_if and reason.leaves and (left := top_card(before, reason.leaves)):
        cause = say("turning.leaves", card=narrator.card(left), **names)
    cause = cause or say("why.mistake", **about(reason.better, before.numbering, narrator))
    if reason.punishment is None:
        return [cause, say("why.missed_win")]
    return [cause, say("why.allows", **about(reason.punishment, before.numbering, narrator) | names)]


def _what_if(
    start: Royal, earlier: tuple[Move, ...], before: Royal, move: Move, reason: Reason, narrator: Narrator
) -> Step | None:
    """A picture of the move that should have been played."""
    better = reason.better
    assert better and better.place
    facts = about(better, before.numbering, narrator) | {"count": reason.holds}
    if top := top_card(before, better.place):
        said = [narrator.say("what_if.covers", covered=narrator.card(top), **facts)]
    else:
        said = [narrator.say("what_if.plays", **facts)]
    heading = narrator.say("what_if.heading")
    if not (heading and said[0]):
        return None
    if reason.spends:
        said.append(narrator.say("what_if.keeps", **about(move, before.numbering, narrator)))
    elif threats := before.play(better)[0].winning_spaces(better.player):
        facts["where"] = narrator.on_squares(threats, before.numbering)
        said.append(narrator.say("what_if.threatens", **facts))
    board = board_after(start, (*earlier, better), changed=better.place)
    hand = hand_of(before, better.player, better.card)
    return Step(heading, narrator.words.sentences(said), (hand,), board, is_turning_point=True)


def _winning_move(
    before: Royal, move: Move, after: Royal, reason: Reason, narrator: Narrator
) -> list[Sentence]:
    """Why the loser cannot stop it, and how they could have stopped another."""
    facts = about(move, before.numbering, narrator)
    if len(reason.threats) > 1:
        where = narrator.on_squares(reason.threats, before.numbering)
        said: list[Sentence] = [narrator.say("puzzle.two_threats", where=where)]
    else:
        said = [_threat(before, move, reason, narrator)]
        if _covers_any_answer(after, move.player, reason.threats[0]):
            said.append(narrator.say("turning.outranks", **facts))
    if found := weaker_move(before, move):
        weaker, defence = found
        key = "turning.lower" if move.place == weaker.place == defence.place else "turning.weaker"
        answer = narrator.card(card_of(defence))
        said.append(narrator.say(key, answer=answer, **about(weaker, before.numbering, narrator)))
    return said


def _covers_any_answer(state: Royal, player: Player, gap: Space) -> bool:
    """Whether the rival may play in the gap, and even their highest card can be covered there."""
    rival = OTHER[player]
    if not state.can_take(rival, gap):
        return False
    return state.play(Move(rival, state.hand(rival)[-1], gap))[0].can_take(player, gap)


def _verdict(number: int, mistake: Move, reason: Reason, narrator: Narrator) -> Rich:
    """Why the winner won."""
    key = "verdict.spent" if reason.spends else "verdict.fork" if reason.fork else "verdict.move"
    return narrator.say(
        key,
        number=number,
        card=narrator.card(card_of(mistake)),
        loser=narrator.name(mistake.player),
        winner=narrator.name(OTHER[mistake.player]),
    )
