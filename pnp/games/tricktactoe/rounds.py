"""A later round of TrickTacToe's example game: its table, and its story in a few sentences."""

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT
from pnp.engine.game import turns
from pnp.games.tricktactoe import rules
from pnp.games.tricktactoe.reasons import Gain, WhyCard, card_reason, threats_of
from pnp.games.tricktactoe.tricks import Played, PlayedCards, find_card, rank_of
from pnp.i18n.filling import Printed, Value
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.story import Round, Row

MIN_TRICKS_WON = 3  # that are worth a mention
_NOTES = {rules.Scored: "table.line", rules.Capture: "table.capture", rules.KeptOwn: "table.no_change"}


def tell_round(tricks: list[PlayedCards], pictured: Played | None, narrator: Narrator) -> Round:
    """The story passes over a trick that is `pictured` with words of its own."""
    first = tricks[0].trick.before
    last = tricks[-1].trick
    x_points, o_points = last.after.score
    names = {player.lower(): narrator.name(player) for player in PLAYERS}
    escape = _last_escape([one for one in tricks if one.trick is not pictured], narrator)
    said = [
        _at_stake(first, narrator),
        _stronger_hand([one.trick for one in tricks], narrator),
        escape,
        _outcome(last, narrator),
    ]
    if not escape:
        said += _threats_that_stay(last, narrator)
    return Round(
        heading=narrator.say("table.round", round=first.round),
        hands=tuple(tuple(map(rank_of, sorted(hand))) for hand in first.hands),
        rows=[_row(one.trick, narrator) for one in tricks],
        board=replace(last.board, changed=None, barred=()),
        score=narrator.say("table.score", x_points=x_points, o_points=o_points, **names),
        text=narrator.words.sentences(said),
    )


def _row(trick: Played, narrator: Narrator) -> Row:
    note = next((narrator.say(key) for event, key in _NOTES.items() if event in trick.events), ())
    x, o = (rank_of(number) if number else None for number in trick.cards)
    is_capture = rules.Capture in trick.events
    return Row(trick.number, (x, o), trick.before.leader, trick.winner, trick.space, note, is_capture)


def _at_stake(start: rules.TrickTacToe, narrator: Narrator) -> Rich:
    x, o = start.score
    if not start.is_last_round or abs(x - o) > 1:
        return ()
    if x == o:
        return narrator.say("round.level")
    return narrator.say("round.behind", player=narrator.name("X" if x < o else "O"))


def _stronger_hand(tricks: list[Played], narrator: Narrator) -> Rich:
    """Said of a player whose cards are clearly the higher, and who wins most tricks with them."""
    hands = tricks[0].before.hands
    if tricks[0].number > 1 or tricks[0].before.is_last_round:
        return ()
    for player in PLAYERS:
        own, other = hands[SEAT[player]], hands[SEAT[OTHER[player]]]
        won = sum(trick.winner == player for trick in tricks)
        if sum(own) - sum(other) >= len(own) and won >= MIN_TRICKS_WON and 2 * won > len(tricks):
            return narrator.say("round.stronger", player=narrator.name(player), count=won)
    return ()


def _last_escape(tricks: list[PlayedCards], narrator: Narrator) -> Rich:
    """The last trick in which a player blocked a line, or avoided giving one away."""
    for trick, held, _ in reversed(tricks):
        winner = trick.winner
        if winner is None or trick.space is None or rules.Scored in trick.events:
            continue
        loser = OTHER[winner]
        facts: dict[str, Value] = {"trick": trick.number}
        if trick.space in threats_of(trick.before.board, trick.before.numbering, loser):
            facts |= {"player": narrator.name(winner), "rival": narrator.name(loser)}
            return narrator.say("round.blocks", space=Printed(trick.space), **facts)
        for before, move, _, _ in turns(trick.before, trick.moves[:2]):
            reason = card_reason(before, move)
            lowest = min(before.hands[SEAT[move.player]])
            if reason.why == WhyCard.GIVES_HARMLESS and reason.gain == Gain.LINE and reason.space == lowest:
                card = find_card(held[SEAT[loser]], lowest)
                facts |= {"player": narrator.name(loser), "rival": narrator.name(winner)}
                return narrator.say("round.avoids", card=narrator.card(card), space=Printed(lowest), **facts)
    return ()


def _outcome(last: Played, narrator: Narrator) -> Rich:
    if rules.TilesStay in last.events:
        return narrator.say("round.tiles_stay")
    if rules.Scored not in last.events:
        return narrator.say("round.no_line") if last.after.result else ()
    assert last.winner
    margin = last.after.score[SEAT[last.winner]] - last.after.score[SEAT[OTHER[last.winner]]]
    key = {0: "round.line_levels", 1: "round.line_leads"}.get(margin, "round.line")
    return line_told(last, key, narrator)


def _threats_that_stay(last: Played, narrator: Narrator) -> list[Rich]:
    said = []
    for player in PLAYERS:
        threats = threats_of(last.after.board, last.after.numbering, player)
        if threats and rules.TilesStay in last.events:
            where = narrator.on_spaces(threats)
            said.append(narrator.say("story.threat", player=narrator.name(player), where=where))
    return said


def line_told(trick: Played, key: str, narrator: Narrator) -> Rich:
    assert trick.winner and trick.space
    return narrator.say(
        key, trick=trick.number, player=narrator.name(trick.winner), space=Printed(trick.space)
    )
