"""TrickTacToe's puzzles, in pictures and words."""

from msgspec.structs import replace

from pnp.engine.board import OTHER, PLAYERS, SEAT
from pnp.engine.game import turns
from pnp.engine.puzzles import Puzzle
from pnp.games.tricktactoe.puzzles import Fails, Works
from pnp.games.tricktactoe.rules import ForcedEmpty, TrickTacToe
from pnp.games.tricktactoe.story import cards_told, take_cards, tile_told
from pnp.games.tricktactoe.tricks import Played, find_card, tricks_of, with_suits
from pnp.i18n.markup import Rich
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
    Works.SAVES_CARD: "puzzle.keeps",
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

    solution, refutation = (list(tricks_of(state, moves)) for moves in (puzzle.solution, puzzle.refutation))
    tempting = [say("puzzle.tempting_lead", card=own(puzzle.tempting.card))]
    shown, verdict = _failure(puzzle, refutation, narrator)
    tempting += [*_play(shown, hands, narrator), verdict]
    play = [say("puzzle.goes_on"), *_play(solution, hands, narrator)]
    return ToldPuzzle(
        task=say("puzzle.next_line", **names),
        hands=hands,
        board=TileBoard(owners=state.board, numbering=state.numbering),
        answer=[sentences(first), sentences(play), sentences(tempting)],
        solved=replace(solution[-1].board, barred=()),
    )


def _play(tricks: list[Played], hands: tuple[Hand, ...], narrator: Narrator) -> list[Rich]:
    """The tricks in words, from after the first lead."""
    held, said = [list(hand.cards) for hand in hands], []
    for trick in tricks:
        shown = take_cards(trick, held)
        follower = OTHER[shown.leader or "X"]
        answer = shown.cards[SEAT[follower]]
        said.append(
            narrator.plays(follower, answer) if trick is tricks[0] and answer else cards_told(shown, narrator)
        )
        said += tile_told(trick, narrator)
    return said


def _failure(puzzle: Puzzle, tricks: list[Played], narrator: Narrator) -> tuple[list[Played], Rich]:
    """The tricks up to the one in which the tempting lead goes wrong, and how it does."""
    fails, spaces, rival = puzzle.motif.fails, puzzle.motif.fail_spaces, OTHER[puzzle.player]
    for count, trick in enumerate(tricks, 1):
        forced = trick.events.get(ForcedEmpty) if trick.winner == puzzle.player else None
        if fails == Fails.FORCED_EMPTY and forced and forced.spared == spaces[0]:
            return tricks[:count], narrator.say("tricktactoe.forced_empty", spared=Printed(forced.spared))
        if fails == Fails.BLOCKED and trick.winner == rival and trick.space in spaces:
            return tricks[:count], narrator.say("royal.block")
    if fails == Fails.RIVAL_SCORES:
        return tricks, narrator.say("puzzle.rival_first", rival=narrator.name(rival))
    return tricks[:1], narrator.say("puzzle.runs_out", rival=narrator.name(rival))
