"""The diagrams in TrickTacToe's rules. Each sets up a position and asks the engine what follows."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from pnp.engine.board import SPACES, Numbering, Player, line_made
from pnp.engine.game import Move
from pnp.engine.house_rules import HouseRules
from pnp.games.tricktactoe.rules import TILES, TrickTacToe, deck_for, decks_needed, hand_size
from pnp.games.tricktactoe.tricks import playing_card, tricks_of
from pnp.rulebook.pictures import Deck, Diagram, Hand, Pieces, PlayingCard, TileBoard, Tracks, Trick

_HANDS = ((2, 7, 4, 9, 1, 6, 3, 8, 4), (3, 8, 5, 5, 2, 7, 1, 6, 9))  # a smaller hand is the first of these
_FANNED = 5  # cards in the cover's picture
_OWNERS: dict[str, Player] = {"X": "X", "O": "O"}


def _empty(numbering: Numbering) -> TileBoard:
    return TileBoard(owners=(None,) * len(SPACES), numbering=numbering)


def _cards(numbers: tuple[int, ...]) -> tuple[PlayingCard, ...]:
    return tuple(playing_card(number, at) for at, number in enumerate(sorted(numbers)))


def _components(rules: HouseRules, numbering: Numbering) -> Diagram:
    return Diagram((_empty(numbering), Pieces(TILES), Deck(decks_needed(rules))))


def _setup(rules: HouseRules, numbering: Numbering) -> Diagram:
    x, o = (_cards(hand[: hand_size(rules)]) for hand in _HANDS)
    return Diagram((Hand("X", x), Hand("O", o, secret=True), _empty(numbering), Deck(), Tracks(rules.rounds)))


def _position(
    picture: str, winner: Player, leader: Player | None, rules: HouseRules, numbering: Numbering
) -> tuple[TrickTacToe, list[Move], Trick]:
    """The state before a trick, and its two cards.

    `picture` is the board in reading order. The trick names its small letters and question marks.
    """
    cells = dict(zip(numbering, picture.replace(" ", ""), strict=True))
    named = sorted(space for space, cell in cells.items() if cell in "?xo")
    x, o = (named[-1], named[0]) if winner == "X" else (named[0], named[-1])
    board = tuple(_OWNERS.get(cells[space].upper()) for space in SPACES)
    deal = TrickTacToe.deal_out(deck_for(rules), rules)
    hands = ((x, 1), (o, 1))
    state = TrickTacToe(deal, rules, numbering, hands, board, turn=leader or "X", leader=leader)
    moves = [Move("O", o), Move("X", x)] if leader == "O" else [Move("X", x), Move("O", o)]
    (played,) = tricks_of(state, moves)
    return state, moves, Trick((playing_card(x, 0), playing_card(o, 1)), played.winner, leader)


def _choice(
    picture: str, winner: Player, leader: Player | None, other: str, rules: HouseRules, numbering: Numbering
) -> Diagram:
    """Each space that the trick names is marked, as the engine allows or forbids it.

    In the caption, {space} is one that may be taken. `other` is the placeholder for the second space.
    """
    state, moves, trick = _position(picture, winner, leader, rules, numbering)
    (played,) = tricks_of(state, moves)
    legal = tuple(sorted(move.place for move in played.after.legal_moves() if move.place))
    assert not any(line_made(state.board, numbering, winner, s) for s in legal), (
        "the picture would hide a line"
    )
    barred = tuple(space for space in played.after.won or () if space not in legal)
    board = TileBoard(owners=state.board, numbering=numbering, offered=legal, barred=barred)
    spaces = {}
    if legal:
        spaces = {"space": legal[-1], other: barred[0] if barred else legal[0]}
    return Diagram((trick, board), {"winner": winner}, spaces)


def _placed(
    picture: str, position: int, before_too: bool, rules: HouseRules, numbering: Numbering
) -> Diagram:
    """X wins a trick and takes the space at `position`. `before_too` also shows the board as it was."""
    state, moves, trick = _position(picture, "X", "O", rules, numbering)
    space = numbering[position]
    (played,) = tricks_of(state, [*moves, Move("X", None, space)])
    boards = [played.board]
    if before_too:
        boards.insert(0, TileBoard(owners=state.board, numbering=numbering))
    return Diagram((trick, *boards), {"winner": "X"}, {"space": space})


def _in_play(rules: HouseRules, numbering: Numbering) -> Diagram:
    board = _placed("X.O ?XO O.?", 8, False, rules, numbering).pictured[-1]
    assert isinstance(board, TileBoard)
    held = _HANDS[0][: min(hand_size(rules), _FANNED)]
    return Diagram((replace(board, changed=None), Hand(None, _cards(held))))


DIAGRAMS: dict[str, Callable[[HouseRules, Numbering], Diagram]] = {
    "components": _components,
    "setup": _setup,
    "trick": partial(_choice, "..? ... ?..", "X", None, "other"),
    "tie": partial(_choice, "... ..? ...", "X", None, "other"),
    "led": partial(_choice, "... ?.. X..", "O", "O", "other"),
    "forced": partial(_choice, ".?. .x. ...", "O", "X", "spared"),
    "own": partial(_choice, "... x.. .?.", "X", "X", "own"),
    "capture": partial(_placed, ".o. .o. X..", 4, True),
    "line": partial(_placed, "X.O ?XO O.?", 8, False),
    "in-play": _in_play,
}
