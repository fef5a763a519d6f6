"""TrickTacToe's puzzles, in pictures and words."""

from collections.abc import Sequence

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT, without
from pnp.engine.game import replay
from pnp.engine.puzzles import Puzzle
from pnp.games.tricktactoe.puzzles import Fails, Works
from pnp.games.tricktactoe.rules import ForcedEmpty, TrickTacToe
from pnp.games.tricktactoe.story import tile_told
from pnp.games.tricktactoe.tricks import Played, PlayedCards, find_card, tricks_of, with_cards
from pnp.i18n.filling import Printed, Value
from pnp.i18n.markup import Rich
from pnp.rulebook.joining import Clause, Join, Sentence, told
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Hand, PlayingCard, TileBoard
from pnp.rulebook.story import ToldPuzzle

_WORKS: dict[str, str] = {
    Works.SCORES_AT_ONCE: "puzzle.at_once",
    Works.CLEARS_EMPTY_SPACE: "puzzle.fills",
    Works.GIVES_LEAD_AWAY: "puzzle.gives_lead",
    Works.KEEPS_NAMING_CARD: "puzzle.keeps",
    Works.WINS_TRICK: "puzzle.keeps_lead",
    Works.SAVES_CARD: "puzzle.keeps",
}
_LEADS, _ANSWERS = "puzzle.leads", "story.plays"
_TAKES, _CAPTURES = "tricktactoe.takes", "tricktactoe.captures"
_JOINS = [
    Join("puzzle.answers_takes_leads", (_ANSWERS, _TAKES, _LEADS)),
    Join("puzzle.answers_captures_leads", (_ANSWERS, _CAPTURES, _LEADS)),
    Join("puzzle.answers_takes", (_ANSWERS, _TAKES)),
    Join("puzzle.answers_captures", (_ANSWERS, _CAPTURES)),
    Join("puzzle.takes_leads", (_TAKES, _LEADS)),
    Join("puzzle.captures_leads", (_CAPTURES, _LEADS)),
    Join("tricktactoe.led", (_LEADS, _ANSWERS), subjects=2),
]


def tell_puzzle(puzzle: Puzzle, narrator: Narrator) -> ToldPuzzle:
    state = replay(TrickTacToe.start(puzzle.deal, puzzle.rules, puzzle.numbering), puzzle.moves)
    solution = with_cards(tricks_of(state, puzzle.solution), [state.hands])
    refutation = with_cards(tricks_of(state, puzzle.refutation), [state.hands])
    held = solution[0].held
    key = puzzle.solution[0]
    board = TileBoard(owners=state.board, numbering=state.numbering)
    first = solution[0].trick
    # Where the first trick makes the line, the last board has its tile on it already.
    key_board = first.board if len(solution) > 1 else board
    paragraphs: list[Sequence[Sentence]] = [
        _key_move(puzzle, held[SEAT[key.player]], narrator),
        _best_defence(puzzle, solution, narrator),
        _why_not(puzzle, refutation, narrator),
    ]
    return ToldPuzzle(
        task=narrator.say("puzzle.next_line", **_names(puzzle, narrator)),
        hands=tuple(Hand(owner, cards) for owner, cards in zip(PLAYERS, held, strict=True)),
        board=board,
        answer=[narrator.words.sentences(told(said, narrator.words, _JOINS)) for said in paragraphs],
        solved=replace(solution[-1].trick.board, barred=()),
        idea=narrator.say(f"idea.{puzzle.motif.works}"),
        key_card=find_card(held[SEAT[key.player]], key.card),
        key_board=replace(key_board, changed=first.space, barred=()),
    )


def _names(puzzle: Puzzle, narrator: Narrator) -> dict[str, Value]:
    return {"player": narrator.name(puzzle.player), "rival": narrator.name(OTHER[puzzle.player])}


def _key_move(puzzle: Puzzle, hand: tuple[PlayingCard, ...], narrator: Narrator) -> list[Rich]:
    motif = puzzle.motif
    facts = _names(puzzle, narrator)
    led = find_card(hand, puzzle.solution[0].card)
    lead = narrator.say("puzzle.leads", card=narrator.card(led), **facts)
    if motif.spaces:
        facts["space"] = Printed(motif.spaces[0])
    if motif.card:
        facts["card"] = narrator.card(find_card(without(hand, led), motif.card))
    return [lead, narrator.say(_WORKS[motif.works], **facts)]


def _best_defence(puzzle: Puzzle, tricks: list[PlayedCards], narrator: Narrator) -> list[Sentence]:
    """The defender's last card stops nothing, so the answer says first that none would."""
    say = narrator.say
    said = _play(tricks, narrator)
    if len(tricks) == 1:
        return [say("puzzle.any_defence") or say("puzzle.goes_on"), *said, say("royal.line")]
    hopeless = say("why.nothing_helps", rival=narrator.name(puzzle.player))
    at = -2 if tricks[-1].shown.leader == puzzle.player else -3
    return [say("puzzle.goes_on"), *said[:at], hopeless, *said[at:], say("royal.line")]


def _play(tricks: list[PlayedCards], narrator: Narrator) -> list[Sentence]:
    """Each trick's lead, answer and tile, from after the first lead."""
    said: list[Sentence] = []
    for trick, _, shown in tricks:
        assert shown.leader
        roles = (
            (_LEADS, shown.leader, "leader", "lead"),
            (_ANSWERS, OTHER[shown.leader], "follower", "answer"),
        )
        for key, player, as_player, as_card in roles:
            played = shown.cards[SEAT[player]]
            assert played
            name, card = narrator.name(player), narrator.card(played)
            said.append(Clause(key, {"player": name, "card": card, as_player: name, as_card: card}))
        said += tile_told(trick, narrator)
    return said[1:]


def _why_not(puzzle: Puzzle, tricks: list[PlayedCards], narrator: Narrator) -> list[Sentence]:
    """The tempting lead, the play up to the trick in which it goes wrong, and what that costs."""
    names = _names(puzzle, narrator)
    lead = find_card(tricks[0].held[SEAT[puzzle.player]], puzzle.tempting.card)
    question = narrator.say("puzzle.tempting_lead", card=narrator.card(lead))
    if puzzle.motif.fails == Fails.RIVAL_SCORES:
        return [question, *_play(tricks, narrator), narrator.say("puzzle.rival_first", **names)]
    for count, one in enumerate(tricks, 1):
        if setback := _setback(puzzle, one.trick, narrator):
            return [question, *_play(tricks[:count], narrator), setback, _cost(puzzle, one.trick, narrator)]
    return [question, *_play(tricks[:1], narrator), _cost(puzzle, tricks[0].trick, narrator)]


def _cost(puzzle: Puzzle, last_told: Played, narrator: Narrator) -> Rich:
    names = _names(puzzle, narrator)
    is_over = len(last_told.before.hands[0]) == 1
    said = narrator.say("puzzle.hands_empty", **names) if is_over else ()
    return said or narrator.say("puzzle.runs_out", **names)


def _setback(puzzle: Puzzle, trick: Played, narrator: Narrator) -> Rich:
    """What goes wrong in this trick, if it is the one that the motif speaks of."""
    fails = puzzle.motif.fails
    spaces = puzzle.motif.fail_spaces
    if trick.winner != puzzle.player:
        return narrator.say("royal.block") if fails == Fails.BLOCKED and trick.space in spaces else ()
    forced = trick.events.get(ForcedEmpty)
    if fails == Fails.FORCED_EMPTY and forced and forced.spared == spaces[0]:
        return narrator.say("tricktactoe.forced_empty", spared=Printed(forced.spared))
    return ()
