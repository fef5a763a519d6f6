"""A game of Royal Tic-Tac-Toe, told move by move. Each sentence is chosen by an event."""

from collections.abc import Iterable
from typing import Any

from pnp.engine.board import OTHER, PLAYERS, SEAT, Player
from pnp.engine.game import Event, Move
from pnp.engine.records import GameRecord
from pnp.games.royal.example import lessons_of
from pnp.games.royal.rules import STRENGTH, Cover, Drew, Royal, Won
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, Hand, PlayingCard
from pnp.rulebook.story import Step, Story, Teacher, ending

SUIT: dict[Player, str] = {"X": "hearts", "O": "spades"}


def hand_of(state: Royal, player: Player, played: object = None) -> Hand:
    ranks = sorted(state.hands[SEAT[player]], key=STRENGTH[state.rules.ace].__getitem__)
    cards = tuple(PlayingCard(rank, SUIT[player]) for rank in ranks)
    return Hand(player, cards, ranks.index(str(played)) if played else None)


def board_of(state: Royal, covered: Iterable[int] = (), **marks: Any) -> CardBoard:
    tops = tuple(
        PlayingCard(rank, SUIT[owner]) if owner and rank else None
        for owner, rank in zip(state.owners, state.tops, strict=True)
    )
    return CardBoard(
        owners=state.owners, numbering=state.numbering, tops=tops, covered=frozenset(covered), **marks
    )


def tell(record: GameRecord, narrator: Narrator) -> Story:
    teacher, covered, steps, after = Teacher(narrator), set(), [], record.start()
    for number, (before, move, events, after) in enumerate(record.turns(), 1):
        if move.place and before.tops[move.place - 1]:
            covered.add(move.place)
        line = next((event.line for event in events if isinstance(event, Won)), None)
        x, o = (hand_of(before, player, move.card if player == move.player else None) for player in PLAYERS)
        text = narrator.words.sentences(_sentences(before, move, events, after, teacher, narrator))
        board = board_of(after, covered, changed=move.place, line=line)
        steps.append(Step(narrator.say("royal.step", number=number), text, (x, o), board))
    return Story(steps, [], ending(after.result, narrator), in_panels=True)


def _sentences(
    before: Royal, move: Move, events: list[Event], after: Royal, teacher: Teacher, narrator: Narrator
) -> list[Rich]:
    player = narrator.name(move.player)
    if move.card is None:
        return [narrator.say("royal.passes", player=player)]
    card = narrator.rank(str(move.card))
    said = [narrator.say("royal.plays", player=player, card=card)]
    for event in events:
        if isinstance(event, Cover):
            said = [
                narrator.say("royal.covers", player=player, card=card, covered=narrator.rank(event.covered))
            ]
    lessons = lessons_of(before, move, events, after)
    for lesson in ("low_centre", "cover", "equal"):
        said += teacher.explain(f"royal.{lesson}") if lesson in lessons else []
    if "block" in lessons:
        said.append(narrator.say("royal.block"))
    elif after.turn and move.place in after.winning_spaces(after.turn):
        said.append(narrator.say("royal.in_the_way"))
    elif not lessons and not any(isinstance(event, Cover | Won) for event in events):
        said += teacher.explain("royal.empty")
    if "safe" in lessons:
        said += teacher.explain("royal.safe", rival=narrator.name(OTHER[move.player]))
    if after.winner:
        said.append(narrator.say("royal.line"))
    elif after.turn and after.winning_spaces(move.player):
        said.append(narrator.say("story.threat", player=player))
    for event in events:
        if isinstance(event, Drew):
            said += teacher.explain("royal.draws", player=player, card=narrator.rank(event.card))
    return said
