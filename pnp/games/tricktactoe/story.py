"""A game of TrickTacToe, told trick by trick. Each sentence is chosen by an event."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pnp.engine.board import OTHER, PLAYERS, SEAT, SPACES, Player, line_made, with_space
from pnp.engine.game import Event, Move
from pnp.engine.records import GameRecord
from pnp.games.tricktactoe import rules
from pnp.games.tricktactoe.rules import HAND, ROUNDS, TrickTacToe
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import SUITS, Hand, PlayingCard, TileBoard, Trick
from pnp.rulebook.story import Round, Row, Step, Story, Teacher, ending

MAX_PICTURED = 12


def playing_card(number: int, copy: int) -> PlayingCard:
    return PlayingCard("A" if number == 1 else str(number), SUITS[copy % len(SUITS)])


class Played(NamedTuple):
    """One trick; the last of an unfinished game may lack a card or its tile."""

    before: TrickTacToe
    moves: list[Move]
    events: dict[type[Event], Any]
    after: TrickTacToe

    @property
    def number(self) -> int:
        return HAND + 1 - len(self.before.hands[0])

    @property
    def cards(self) -> tuple[int | None, int | None]:
        by_player = {move.player: int(move.card) for move in self.moves if move.card}
        return by_player.get("X"), by_player.get("O")

    @property
    def winner(self) -> Player | None:
        return self.after.leader if rules.Trick in self.events else None

    @property
    def space(self) -> int | None:
        return self.moves[-1].place


def _tricks(record: GameRecord) -> Iterator[Played]:
    trick = None
    for before, move, events, after in record.turns():
        trick = trick or Played(before, [], {}, after)
        trick = Played(trick.before, [*trick.moves, move], trick.events | {type(e): e for e in events}, after)
        if after.lead is None and after.won is None:
            yield trick
            trick = None
    if trick:
        yield trick


def tell(record: GameRecord, narrator: Narrator) -> Story:
    """Pictures up to the first line, and tables from there on."""
    tricks = list(_tricks(record))
    first_line = next((at for at, trick in enumerate(tricks) if rules.Scored in trick.events), len(tricks))
    pictured = min(first_line + 1, MAX_PICTURED)
    teacher, dealt = Teacher(narrator), _with_suits(record.deal)
    steps = [_step(trick, dealt[trick.before.round - 1], teacher, narrator) for trick in tricks[:pictured]]
    rounds = [
        _round(list(same), narrator)
        for _, same in groupby(tricks[pictured:], lambda trick: trick.before.round)
    ]
    return Story(steps, rounds, ending((tricks[-1].after if tricks else record.start()).result, narrator))


def _with_suits(deal: rules.Deal) -> list[list[list[tuple[int, PlayingCard]]]]:
    """Suits never matter, but two real decks have only two of each card."""
    seen: Counter[int] = Counter()

    def suited(number: int) -> tuple[int, PlayingCard]:
        seen[number] += 1
        return number, playing_card(number, seen[number] + number)

    return [[[suited(number) for number in sorted(hand)] for hand in hands] for hands in deal]


def _step(
    trick: Played, held: list[list[tuple[int, PlayingCard]]], teacher: Teacher, narrator: Narrator
) -> Step:
    hands, shown = [], []
    for player, hand, number in zip(PLAYERS, held, trick.cards, strict=True):
        at = [value for value, _ in hand].index(number) if number else None
        hands.append(Hand(player, tuple(card for _, card in hand), at))
        shown.append(None if at is None else hand.pop(at)[1])
    events, before = trick.events, trick.before
    board = TileBoard(
        owners=with_space(before.board, trick.space, trick.winner) if trick.space else before.board,
        numbering=before.numbering,
        changed=trick.space,
        barred=(
            *([events[rules.ForcedEmpty].spared] if rules.ForcedEmpty in events else []),
            *([events[rules.ForcedOffOwn].own] if rules.ForcedOffOwn in events else []),
        ),
        line=events[rules.Scored].line if rules.Scored in events else None,
    )
    return Step(
        narrator.say("tricktactoe.step", round=before.round, trick=trick.number),
        narrator.words.sentences([*_on_cards(trick, teacher, narrator), *_on_tile(trick, teacher, narrator)]),
        (hands[0], hands[1]),
        board,
        Trick((shown[0], shown[1]), trick.winner),
    )


def _on_cards(trick: Played, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    leader, (x, o) = trick.before.leader, trick.cards
    if x is None or o is None:
        move = trick.moves[0]
        return [narrator.plays(move.player, str(move.card))]
    if leader is None:
        said = [
            narrator.say("tricktactoe.shown", x=narrator.name("X"), x_card=x, o=narrator.name("O"), o_card=o)
        ]
    else:
        lead, answer = (x, o) if leader == "X" else (o, x)
        names = {"leader": narrator.name(leader), "follower": narrator.name(OTHER[leader])}
        said = teacher.explain("tricktactoe.winner_leads")
        said.append(narrator.say("tricktactoe.led", lead=lead, answer=answer, **names))
    if rules.TiedOpening in trick.events:
        return said + teacher.explain("tricktactoe.tied_opening")
    return said + teacher.explain("tricktactoe.leader_wins_tie" if x == o else "tricktactoe.higher_wins")


def _on_tile(trick: Played, teacher: Teacher, narrator: Narrator) -> list[Rich]:
    events, player, space = trick.events, trick.winner, trick.space
    if player is None or space is None:
        return []
    winner = narrator.name(player)
    verb = "captures" if rules.Capture in events else "keeps" if rules.KeptOwn in events else "takes"
    said = [narrator.say(f"tricktactoe.{verb}", winner=winner, space=space)]
    if rules.ForcedEmpty in events:
        said += teacher.explain("tricktactoe.forced_empty", spared=events[rules.ForcedEmpty].spared)
    if rules.ForcedOffOwn in events:
        said += teacher.explain("tricktactoe.forced_off_own", own=events[rules.ForcedOffOwn].own)
    if rules.Capture in events:
        said += teacher.explain("tricktactoe.capture_rule")
    if scored := events.get(rules.Scored):
        said.append(narrator.say("tricktactoe.line", winner=winner))
        if trick.before.round < ROUNDS:
            said.append(narrator.say("tricktactoe.cleared"))
        return said + (
            [narrator.say("tricktactoe.discards", count=scored.discarded)] if scored.discarded else []
        )
    if _threats(trick.after, player) - _threats(trick.before, player):
        said.append(narrator.say("story.threat", player=winner))
    return said + (teacher.explain("tricktactoe.tiles_stay") if rules.TilesStay in events else [])


def _threats(state: TrickTacToe, player: Player) -> set[int]:
    return {
        s for s in SPACES if state.board[s - 1] is None and line_made(state.board, state.numbering, player, s)
    }


def _round(tricks: list[Played], narrator: Narrator) -> Round:
    rows = []
    for trick in tricks:
        notes = {rules.Scored: "table.line", rules.Capture: "table.capture"}
        note = next((narrator.say(key) for event, key in notes.items() if event in trick.events), ())
        rows.append(Row(trick.number, trick.cards, trick.before.leader, trick.winner, trick.space, note))
    first, score = tricks[0].before, tricks[-1].after.score
    points = {"x_points": score[SEAT["X"]], "o_points": score[SEAT["O"]]}
    return Round(
        narrator.say("table.round", round=first.round),
        (tuple(sorted(first.hands[0])), tuple(sorted(first.hands[1]))),
        rows,
        narrator.say("table.score", x=narrator.name("X"), o=narrator.name("O"), **points),
    )
