"""The diagrams in TrickTacToe's rules. Each sets up a position and asks the engine what follows."""

from collections.abc import Callable
from functools import partial

from pnp.engine.board import SPACES, Numbering, Player
from pnp.engine.game import Move
from pnp.engine.house_rules import HouseRules
from pnp.games.tricktactoe.rules import DECK, Scored, TrickTacToe
from pnp.games.tricktactoe.story import playing_card
from pnp.rulebook.pictures import Deck, Diagram, Hand, TileBoard, Trick


def _setup(rules: HouseRules, numbering: Numbering) -> Diagram:
    state = TrickTacToe.start(
        TrickTacToe.deal_out([DECK[at * 13 % len(DECK)] for at in range(len(DECK))]), rules, numbering
    )
    x, o = (tuple(playing_card(number, at) for at, number in enumerate(hand)) for hand in state.hands)
    return Diagram(
        (Hand("X", x), Hand("O", o, secret=True), TileBoard(owners=state.board, numbering=numbering), Deck())
    )


def _won_trick(
    picture: str, winner: Player, rules: HouseRules, numbering: Numbering
) -> tuple[TrickTacToe, Trick]:
    """`picture` is the board in reading order. The trick names its two small letters or question marks."""
    cells = dict(zip(numbering, picture.replace(" ", ""), strict=True))
    owners: dict[str, Player] = {"X": "X", "O": "O"}
    low, high = sorted(space for space, cell in cells.items() if cell in "?xo")
    x, o = (high, low) if winner == "X" else (low, high)
    board = tuple(owners.get(cells[space].upper()) for space in SPACES)
    state = TrickTacToe(
        TrickTacToe.deal_out(list(DECK)), rules, numbering, ((x, 1), (o, 1)), board, leader="X"
    )
    state = state.play(Move("X", x))[0].play(Move("O", o))[0]
    return state, Trick((playing_card(x, 0), playing_card(o, 1)), state.turn)


def _choice(picture: str, winner: Player, other: str, rules: HouseRules, numbering: Numbering) -> Diagram:
    state, trick = _won_trick(picture, winner, rules, numbering)
    legal = tuple(sorted(move.place for move in state.legal_moves() if move.place))
    barred = tuple(space for space in state.won or () if space not in legal)
    board = TileBoard(owners=state.board, numbering=numbering, offered=legal, barred=barred)
    return Diagram((trick, board), {"winner": winner}, {"space": legal[-1], other: (*barred, *legal)[0]})


def _line(rules: HouseRules, numbering: Numbering) -> Diagram:
    state, trick = _won_trick("X.O ?XO O.?", "X", rules, numbering)
    space = numbering[8]
    line = next(event.line for event in state.play(Move("X", None, space))[1] if isinstance(event, Scored))
    owners = tuple("X" if at == space else owner for at, owner in enumerate(state.board, 1))
    board = TileBoard(owners=owners, numbering=numbering, changed=space, line=line)
    return Diagram((trick, board), {"winner": "X"}, {"space": space})


DIAGRAMS: dict[str, Callable[[HouseRules, Numbering], Diagram]] = {
    "setup": _setup,
    "trick": partial(_choice, "..? ... ?..", "X", "other"),
    "forced": partial(_choice, ".?. .x. ...", "O", "spared"),
    "own": partial(_choice, "... x.. .?.", "X", "own"),
    "line": _line,
}
