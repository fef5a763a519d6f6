"""The diagrams in Royal's rules. Each is a position that the engine has played its way to."""

from msgspec.structs import replace

from pnp.engine.board import PLAYERS, SPACES, Numbering
from pnp.engine.game import Move, replay
from pnp.engine.house_rules import HouseRules
from pnp.games.royal.rules import HAND, ORDER, Royal
from pnp.games.royal.story import SUIT, board_after, card_of, hand_of
from pnp.rulebook.pictures import Diagram, Hand, PlayingCard, Shown

_DEAL = (
    ("8", "Q", "5", "10", "3", "K", "6", "2", "4", "7", "9", "J", "A"),
    ("4", "8", "J", "6", "2", "9", "A", "3", "5", "7", "10", "Q", "K"),
)


def _moves(plays: list[tuple[str, int]], numbering: Numbering) -> list[Move]:
    """Each play is a rank and a position in reading order."""
    return [Move(PLAYERS[at % 2], rank, numbering[position]) for at, (rank, position) in enumerate(plays)]


def _start(rules: HouseRules, numbering: Numbering) -> Royal:
    """For a picture that shows no hand. The standard hand of this deal has every card that one plays."""
    return Royal.start(_DEAL, rules.changed(hand=HAND), numbering)


def _setup(rules: HouseRules, numbering: Numbering) -> Diagram:
    state = Royal.start(_DEAL, rules, numbering)
    x, o = (len(pile) if rules.draw else 0 for pile in state.piles)
    is_secret = bool(state.piles[1])  # everyone knows what a whole suit holds
    hands = replace(hand_of(state, "X"), pile=x), replace(hand_of(state, "O"), pile=o, secret=is_secret)
    return Diagram((*hands, board_after(state, [])))


def _components(rules: HouseRules, numbering: Numbering) -> Diagram:
    highest = ORDER[rules.ace][-6:]
    suits = [Hand(p, tuple(PlayingCard(rank, SUIT[p], p) for rank in highest), suit=SUIT[p]) for p in PLAYERS]
    return Diagram((*suits, board_after(_start(rules, numbering), [])))


def _ranks(rules: HouseRules, numbering: Numbering) -> Diagram:
    return Diagram((Hand(None, tuple(PlayingCard(rank, SUIT["X"], "X") for rank in ORDER[rules.ace])),))


def _cover(rules: HouseRules, numbering: Numbering) -> Diagram:
    """Every square is marked, as the engine allows or forbids it."""
    start = _start(rules, numbering)
    moves = _moves([("6", 8), ("4", 0), ("3", 1), ("8", 5), ("5", 3), ("J", 7)], numbering)
    state = replay(start, moves)
    assert not any(state.winning_spaces(player) for player in PLAYERS), "the picture would hide a win"
    card = PlayingCard("8", SUIT["X"], "X")
    offered = tuple(move.place for move in state.legal_moves() if move.card == card.rank)
    board = board_after(start, moves, offered=offered, barred=tuple(s for s in SPACES if s not in offered))
    low, equal, high = (card_of(move) for move in moves if move.player == "O")
    cards = {"low": low, "equal": equal, "high": high}
    return Diagram((Shown("X", card), board), {"player": "X"}, {}, cards)


def _line(rules: HouseRules, numbering: Numbering) -> Diagram:
    moves = _moves([("10", 2), ("6", 1), ("K", 4), ("9", 6), ("Q", 6)], numbering)
    board = board_after(_start(rules, numbering), moves, changed=moves[-1].place)
    return Diagram((Shown("X", card_of(moves[-1])), board), {"winner": "X"})


def _in_play(rules: HouseRules, numbering: Numbering) -> Diagram:
    moves = _moves([("10", 2), ("J", 0), ("K", 4), ("9", 6), ("8", 8), ("A", 5), ("Q", 6)], numbering)
    hand = tuple(
        PlayingCard(rank, SUIT[player], player) for rank, player in zip("7JQKA", PLAYERS * 3, strict=False)
    )
    return Diagram((board_after(_start(rules, numbering), moves), Hand(None, hand)))


DIAGRAMS = {
    "components": _components,
    "setup": _setup,
    "ranks": _ranks,
    "cover": _cover,
    "line": _line,
    "in-play": _in_play,
}
