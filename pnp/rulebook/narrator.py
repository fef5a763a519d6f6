"""The kit's way of naming players and cards, and of putting a picture into words."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from pnp.engine.board import PLAYERS, SPACES, Player
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import Value, Words, isolated
from pnp.rulebook.pictures import CardBoard, Diagram, DiagramPart, Hand, PlayingCard, Shown, TileBoard, Trick

_INDEX = {"A": "card.ace", "J": "card.jack", "Q": "card.queen", "K": "card.king"}


def _unbroken(name: str) -> str:
    """A line may end after any Chinese or Japanese character, but should not within a short name."""
    wide = len(name) <= 6 and all(east_asian_width(character) == "W" for character in name)
    return "\u2060".join(name) if wide else name


class Narrator:
    def __init__(self, words: Words, names: dict[Player, str]) -> None:
        self.words, self.say, self._names = words, words.say, names

    def _apart(self, text: str) -> str:
        return isolated(text) if self.words.rtl or not text.isascii() else text

    def name(self, player: Player) -> Rich:
        return (Run(self._apart(_unbroken(self._names[player] or player)), bold=True, player=player),)

    def index(self, rank: str) -> str:
        return self.words.text(_INDEX[rank]) if rank in _INDEX else rank

    def rank(self, rank: str) -> Rich:
        return (Run(self._apart(self.index(rank)), bold=True),)

    def plays(self, player: Player, card: Value) -> Rich:
        # Every game says this. The key is as users' catalogues have it.
        return self.say("royal.plays", player=self.name(player), card=card)

    def facts(self, diagram: Diagram) -> dict[str, Value]:
        return {
            **{key: self.name(player) for key, player in diagram.players.items()},
            **{key: self.rank(rank) for key, rank in diagram.ranks.items()},
            **diagram.numbers,
        }

    def describe_card(self, card: PlayingCard) -> str:
        return self.words.text("alt.card", card=self.index(card.rank), suit=self.say(f"card.{card.suit}"))

    def describe(self, pictured: Iterable[DiagramPart]) -> str:
        return plain(
            self.words.sentences([sentence for part in pictured for sentence in self._sentences(part)])
        )

    def _sentences(self, part: DiagramPart) -> list[Rich]:
        say, listed = self.say, self.words.listed
        match part:
            case Hand(player, cards, secret=False) if cards:
                ranks = listed([self.index(card.rank) for card in cards])
                return [say("alt.hand", player=self.name(player), cards=ranks) if player else (Run(ranks),)]
            case Shown(player, card):
                return [self.plays(player, self.rank(card.rank))]
            case Trick(cards):
                shown = [Shown(player, card) for player, card in zip(PLAYERS, cards, strict=True) if card]
                return [sentence for one in shown for sentence in self._sentences(one)]
            case TileBoard() | CardBoard() if not any(part.owners):
                return [say("alt.empty_board")]
            case TileBoard():
                held = {
                    player: [str(s) for s in SPACES if part.owners[s - 1] == player] for player in PLAYERS
                }
                return [
                    say("alt.tiles", player=self.name(p), spaces=listed(held[p])) for p in PLAYERS if held[p]
                ]
            case CardBoard():
                squares = [self._square(part, space) for space in part.numbering]
                return [
                    say("alt.row", number=n + 1, squares=listed(squares[3 * n : 3 * n + 3])) for n in range(3)
                ]
        return []

    def _square(self, board: CardBoard, space: int) -> str:
        owner, top = board.owners[space - 1], board.tops[space - 1]
        if owner and top:
            return f"{self.index(top.rank)} ({plain(self.name(owner))})"
        return self.words.text("alt.empty")
