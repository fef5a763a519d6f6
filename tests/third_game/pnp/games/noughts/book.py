"""What plain tic-tac-toe brings to a kit."""

from random import Random

from pnp.games.noughts.careful import choose
from pnp.games.noughts.rules import Noughts

from pnp.rulebook.book import Book, Example
from pnp.rulebook.pictures import Diagram, TileBoard
from pnp.rulebook.story import Step, Story, ending

TILES = 5


def find_example(seed, rules, numbering):
    rng = Random(seed)
    state = Noughts.start((), rules, numbering)
    moves = []
    while state.turn:
        moves.append(choose(state.view(), rng))
        state, _ = state.play(moves[-1])
    return Example((), tuple(moves))


def tell(record, narrator):
    steps = []
    for number, (_, move, _, after) in enumerate(record.turns(), 1):
        said = narrator.say("noughts.takes", player=narrator.name(move.player), space=move.place)
        board = TileBoard(owners=after.owners, numbering=after.numbering, changed=move.place, line=after.line)
        steps.append(Step(narrator.say("noughts.step", number=number), said, (), board))
    return Story(steps, [], ending(record.replay().result, narrator), in_panels=True)


def first_move(rules, numbering):
    state = Noughts.start((), rules, numbering)
    offered = tuple(move.place for move in state.legal_moves())
    return Diagram((TileBoard(owners=state.owners, numbering=numbering, offered=offered),))


def book(rules):
    return Book(
        game=Noughts,
        rules=rules,
        find_example=find_example,
        tell=tell,
        diagrams=dict.fromkeys(("components", "in-play", "first-move"), first_move),
        facts={"tiles": TILES},
        deck=[],
        decks_needed=0,
        minutes=1,
        tiles=TILES,
        suits={},
        numbered=True,
        emblem="winning line",
    )
