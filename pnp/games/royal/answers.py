"""Royal's puzzles, in pictures and words."""

from pnp.engine.board import OTHER, PLAYERS
from pnp.engine.game import Move, turns
from pnp.engine.puzzles import Puzzle
from pnp.games.royal.puzzles import Fails, Works
from pnp.games.royal.rules import Royal
from pnp.games.royal.story import SUIT, board_after, card_of, hand_of
from pnp.i18n.markup import Rich
from pnp.i18n.words import Value
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import PlayingCard
from pnp.rulebook.story import ToldPuzzle

_WORKS: dict[str, str] = {
    Works.COVERS: "puzzle.only_cover",
    Works.CHOOSES_LINE: "puzzle.only_cover",
    Works.COVERS_EQUAL: "royal.equal",
    Works.BLOCKS_AND_THREATENS: "puzzle.stops_and_threatens",
    Works.TWO_THREATS: "puzzle.two_threats",
    Works.KEEPS_HIGH_CARD: "puzzle.keeps",
    Works.TOO_HIGH_TO_COVER: "royal.safe",
    Works.DRAWS_OUT_CARD: "puzzle.draws_out",
    Works.THREATENS: "puzzle.threatens",
    Works.PREPARES: "puzzle.prepares",
}


def tell_puzzle(puzzle: Puzzle, narrator: Narrator) -> ToldPuzzle:
    say, sentences, motif, numbering = narrator.say, narrator.words.sentences, puzzle.motif, puzzle.numbering
    start, rival = Royal.start(puzzle.deal, puzzle.rules, numbering), OTHER[puzzle.player]
    *_, (_, _, _, state) = turns(start, puzzle.moves)

    def about(move: Move) -> dict[str, Value]:
        where = narrator.on_squares([move.place] if move.place else [], numbering)
        return {"player": narrator.name(move.player), "card": narrator.card(card_of(move)), "where": where}

    def told(move: Move) -> Rich:
        return say("puzzle.plays" if move.card else "royal.passes", **about(move))

    facts: dict[str, Value] = {
        "rival": narrator.name(rival),
        "where": narrator.on_squares(motif.spaces, numbering),
    }
    if motif.card:
        owner = puzzle.player if motif.works == Works.KEEPS_HIGH_CARD else rival
        facts["card"] = narrator.card(PlayingCard(str(motif.card), SUIT[owner]))
    first = [told(puzzle.solution[0]), say(_WORKS[motif.works], **facts)]
    # Where the next move wins whatever happens, the defence looks like none at all.
    if puzzle.level == 2 and motif.works in (Works.BLOCKS_AND_THREATENS, Works.TWO_THREATS):
        first.append(say("puzzle.no_defence"))
    answer = [sentences(first)]
    if later := puzzle.solution[1:]:
        answer.append(sentences([say("puzzle.goes_on"), *map(told, later)]))

    if motif.fails == Fails.RIVAL_WINS:
        fails = say("puzzle.rival_wins", rival=narrator.name(rival))
    elif motif.fails == Fails.NO_LINE:
        fails = say("puzzle.no_line")
    elif motif.fails == Fails.TOO_LOW:
        fails = say("puzzle.too_low", where=narrator.on_squares(motif.fail_spaces, numbering))
    elif (reply := puzzle.refutation[1]).card:
        fails = say("puzzle.stopped", **about(reply))
    else:
        fails = say("puzzle.too_slow")
    answer.append(sentences([say("puzzle.tempting_play", **about(puzzle.tempting)), fails]))
    return ToldPuzzle(
        task=say("puzzle.win_in", player=narrator.name(puzzle.player), count=puzzle.level),
        hands=tuple(hand_of(state, player) for player in PLAYERS),
        board=board_after(start, puzzle.moves),
        answer=answer,
        solved=board_after(start, (*puzzle.moves, *puzzle.solution), changed=puzzle.solution[-1].place),
    )
