"""The diagrams in Royal's rules. Each is a position that the engine has played its way to."""

from msgspec.structs import replace

from pnp.engine.board import SPACES, Numbering
from pnp.engine.game import Move
from pnp.engine.house_rules import HouseRules
from pnp.games.royal.rules import ORDER, Royal, Won
from pnp.games.royal.story import SUIT, board_of, hand_of
from pnp.rulebook.pictures import Diagram, Hand, PlayingCard, Shown

_DEAL = (
    ("8", "Q", "5", "10", "3", "K", "6", "2", "4", "7", "9", "J", "A"),
    ("4", "8", "J", "6", "2", "9", "A", "3", "5", "7", "10", "Q", "K"),
)


def _play(
    moves: list[tuple[str, int]], rules: HouseRules, numbering: Numbering
) -> tuple[Royal, list[object]]:
    """Each move is a rank and a position in reading order."""
    state, history = Royal.start(_DEAL, rules, numbering), list[object]()
    for rank, position in moves:
        state, events = state.play(Move(state.turn or "X", rank, numbering[position]))
        history += events
    return state, history


def _setup(rules: HouseRules, numbering: Numbering) -> Diagram:
    state = Royal.start(_DEAL, rules, numbering)
    x, o = (len(pile) if rules.draw else 0 for pile in state.piles)
    hands = replace(hand_of(state, "X"), pile=x), replace(hand_of(state, "O"), pile=o, secret=True)
    return Diagram((*hands, board_of(state)))


def _ranks(rules: HouseRules, numbering: Numbering) -> Diagram:
    return Diagram((Hand(None, tuple(PlayingCard(rank, SUIT["X"]) for rank in ORDER[rules.ace])),))


def _cover(rules: HouseRules, numbering: Numbering) -> Diagram:
    state, _ = _play([("6", 8), ("4", 0), ("3", 1), ("8", 4), ("5", 6), ("J", 5)], rules, numbering)
    rivals = [space for space in SPACES if state.owners[space - 1] == "O"]
    offered = tuple(space for space in rivals if state.takes("X", "8", space))
    board = board_of(state, offered=offered, barred=tuple(space for space in rivals if space not in offered))
    low, equal, high = (str(state.tops[numbering[position] - 1]) for position in (0, 4, 5))
    ranks = {"low": low, "equal": equal, "high": high}
    return Diagram((Shown("X", PlayingCard("8", SUIT["X"])), board), {"player": "X"}, {}, ranks)


def _line(rules: HouseRules, numbering: Numbering) -> Diagram:
    state, events = _play([("10", 2), ("6", 0), ("K", 4), ("9", 6), ("Q", 6)], rules, numbering)
    line = next(event.line for event in events if isinstance(event, Won))
    board = board_of(state, [numbering[6]], changed=numbering[6], line=line)
    return Diagram((Shown("X", PlayingCard("Q", SUIT["X"])), board), {"winner": state.winner or "X"})


DIAGRAMS = {"setup": _setup, "ranks": _ranks, "cover": _cover, "line": _line}
