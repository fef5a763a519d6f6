"""Royal's puzzles, in pictures and words."""

from collections.abc import Sequence

from pnp.engine.board import OTHER, PLAYERS
from pnp.engine.game import Move, replay, turns
from pnp.engine.puzzles import Puzzle
from pnp.games.royal.puzzles import Fails, Works
from pnp.games.royal.rules import Royal
from pnp.games.royal.story import about, board_after, card_of, cover_told, hand_of, top_card
from pnp.i18n.filling import Value
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.story import ToldPuzzle

_WORKS: dict[str, str] = {
    Works.COVERS: "puzzle.only_cover",
    Works.CHOOSES_LINE: "puzzle.only_cover",
    Works.COVERS_EQUAL: "puzzle.only_cover",
    Works.BLOCKS_AND_THREATENS: "puzzle.stops_and_threatens",
    Works.TWO_THREATS: "puzzle.two_threats",
    Works.KEEPS_HIGH_CARD: "puzzle.keeps",
    Works.TOO_HIGH_TO_COVER: "royal.safe",
    Works.DRAWS_OUT_CARD: "puzzle.draws_out",
    Works.THREATENS: "puzzle.threatens",
    Works.PREPARES: "puzzle.prepares",
}


def tell_puzzle(puzzle: Puzzle, narrator: Narrator) -> ToldPuzzle:
    start = Royal.start(puzzle.deal, puzzle.rules, puzzle.numbering)
    state = replay(start, puzzle.moves)
    key = puzzle.solution[0]
    first, *rest = _told(state, puzzle.solution, narrator)
    paragraphs = [
        [first, _why_it_works(puzzle, narrator)],
        _best_defence(puzzle, rest, narrator),
        _why_not(puzzle, narrator),
    ]
    works = puzzle.motif.works
    # In a win in one turn, the last board has the card on it already.
    to_key_move = (*puzzle.moves, key) if puzzle.level > 1 else puzzle.moves
    return ToldPuzzle(
        task=narrator.say("puzzle.win_in", player=narrator.name(puzzle.player), count=puzzle.level),
        hands=tuple(hand_of(state, player) for player in PLAYERS),
        board=board_after(start, puzzle.moves),
        answer=[narrator.words.sentences(said) for said in paragraphs if said],
        solved=board_after(start, (*puzzle.moves, *puzzle.solution), changed=puzzle.solution[-1].place),
        idea=narrator.say("idea.saves_card" if works == Works.KEEPS_HIGH_CARD else f"idea.{works}"),
        key_card=card_of(key),
        key_board=board_after(start, to_key_move, changed=key.place),
    )


def _told(state: Royal, moves: Sequence[Move], narrator: Narrator) -> list[Rich]:
    """A sentence for each move."""
    sentences = []
    for before, move, _, _ in turns(state, moves):
        if move.place is None:
            sentences.append(narrator.say("royal.passes", player=narrator.name(move.player)))
        elif top := top_card(before, move.place):
            sentences.append(cover_told(move, top, narrator))
        else:
            sentences.append(narrator.say("puzzle.plays", **about(move, state.numbering, narrator)))
    return sentences


def _why_it_works(puzzle: Puzzle, narrator: Narrator) -> Rich:
    motif = puzzle.motif
    rival = OTHER[puzzle.player]
    facts: dict[str, Value] = {
        "rival": narrator.name(rival),
        "where": narrator.on_squares(motif.spaces, puzzle.numbering),
    }
    keeps = motif.works == Works.KEEPS_HIGH_CARD
    if motif.card:
        facts["card"] = narrator.card(card_of(Move(puzzle.player if keeps else rival, motif.card)))
    return narrator.say(_WORKS[motif.works], **facts)


def _best_defence(puzzle: Puzzle, moves: list[Rich], narrator: Narrator) -> list[Rich]:
    """The defender's last move stops nothing, so the answer says that none would."""
    say = narrator.say
    if not moves:
        return []
    hopeless = say("why.nothing_helps", rival=narrator.name(puzzle.player))
    if len(moves) == 2 and (opening := say("puzzle.any_defence")):
        return [opening, *moves, say("royal.line")]
    return [say("puzzle.goes_on"), *moves[:-2], hopeless, *moves[-2:], say("royal.line")]


def _why_not(puzzle: Puzzle, narrator: Narrator) -> list[Rich]:
    """The tempting move, and what it costs."""
    say = narrator.say
    fails = puzzle.motif.fails
    question = say("puzzle.tempting_play", **about(puzzle.tempting, puzzle.numbering, narrator))
    player = narrator.name(puzzle.player)
    too_slow = say("puzzle.too_slow", player=player)
    if fails == Fails.RIVAL_WINS:
        return [question, say("puzzle.rival_wins", rival=narrator.name(OTHER[puzzle.player]))]
    if fails == Fails.NO_LINE:
        return [question, say("puzzle.no_line"), too_slow]
    if fails == Fails.TOO_LOW:
        where = narrator.on_squares(puzzle.motif.fail_spaces, puzzle.numbering)
        return [question, say("puzzle.too_low", player=player, where=where), too_slow]
    reply = puzzle.refutation[1]
    if reply.card is None:
        return [question, too_slow]
    return [question, say("puzzle.stopped", **about(reply, puzzle.numbering, narrator))]
