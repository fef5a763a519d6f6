"""TrickTacToe's puzzles, in pictures and words."""

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT
from pnp.engine.game import turns
from pnp.engine.puzzles import Puzzle
from pnp.games.tricktactoe.puzzles import Fails, Works
from pnp.games.tricktactoe.rules import TrickTacToe
from pnp.games.tricktactoe.story import cards_told, take_cards, tile_told
from pnp.games.tricktactoe.tricks import find_card, tricks_of, with_suits
from pnp.i18n.words import Printed, Value
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Hand, TileBoard
from pnp.rulebook.story import ToldPuzzle

_WORKS: dict[str, str] = {
    Works.SCORES_AT_ONCE: "puzzle.at_once",
    Works.CLEARS_EMPTY_SPACE: "puzzle.fills",
    Works.GIVES_LEAD_AWAY: "puzzle.gives_lead",
    Works.KEEPS_NAMING_CARD: "puzzle.keeps",
    Works.WINS_TRICK: "puzzle.keeps_lead",
    Works.KEEPS_HIGH_CARD: "puzzle.keeps",
    Works.SAVES_CARD: "puzzle.keeps",
}
_FAILS: dict[str, str] = {
    Fails.RIVAL_SCORES: "puzzle.rival_first",
    Fails.FORCED_EMPTY: "puzzle.forced",
    Fails.BLOCKED: "puzzle.blocked",
    Fails.LOSES_TRICK: "puzzle.runs_out",
    Fails.RUNS_OUT: "puzzle.runs_out",
}


def tell_puzzle(puzzle: Puzzle, narrator: Narrator) -> ToldPuzzle:
    say, sentences, motif, player = narrator.say, narrator.words.sentences, puzzle.motif, puzzle.player
    *_, (_, _, _, state) = turns(TrickTacToe.start(puzzle.deal, puzzle.rules, puzzle.numbering), puzzle.moves)
    (held,) = with_suits([state.hands])
    hands = tuple(Hand(owner, tuple(cards)) for owner, cards in zip(PLAYERS, held, strict=True))
    names: dict[str, Value] = {"player": narrator.name(player), "rival": narrator.name(OTHER[player])}

    def own(number: object) -> Value:
        return narrator.card(find_card(held[SEAT[player]], number))

    works = names | {"space": Printed(motif.spaces[0] if motif.spaces else 0)}
    works |= {"card": own(motif.card)} if motif.card else {}
    first = [
        say("puzzle.leads", card=own(puzzle.solution[0].card), **names),
        say(_WORKS[motif.works], **works),
    ]

    reply = narrator.card(find_card(held[SEAT[OTHER[player]]], puzzle.refutation[1].card))
    spaces = [Printed(space) for space in motif.fail_spaces] or [Printed(0)]
    tempting = [
        say("puzzle.tempting_lead", card=own(puzzle.tempting.card), answer=reply, **names),
        say(_FAILS[motif.fails], spared=spaces[0], space=spaces[-1], **names),
    ]

    tricks, play = list(tricks_of(state, puzzle.solution)), [say("puzzle.goes_on")]
    for trick in tricks:
        shown = take_cards(trick, held)
        answer = shown.cards[SEAT[OTHER[player]]]
        if trick is tricks[0] and answer:
            play.append(narrator.plays(OTHER[player], answer))
        else:
            play.append(cards_told(shown, narrator))
        play += tile_told(trick, narrator)
    return ToldPuzzle(
        task=say("puzzle.next_line", **names),
        hands=hands,
        board=TileBoard(owners=state.board, numbering=state.numbering),
        answer=[sentences(first), sentences(play), sentences(tempting)],
        solved=replace(tricks[-1].board, barred=()),
    )
