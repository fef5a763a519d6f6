"""What a game says while someone plays it in the terminal."""

from typing import Any, Protocol

from pnp.engine.board import Player
from pnp.engine.game import IllegalMove
from pnp.engine.records import GameRecord
from pnp.i18n.markup import Rich
from pnp.rulebook.pictures import CardBoard, Hand, TileBoard


class Commentary(Protocol):
    def last_move(self, record: GameRecord) -> list[Rich]:
        """In sentences that give away no hidden card."""

    def progress(self, state: Any) -> list[Rich]:
        """A line for each thing that the board does not show, such as the score."""

    def hand(self, state: Any, player: Player) -> Hand: ...

    def board(self, record: GameRecord) -> TileBoard | CardBoard: ...

    def broken_rule(self, refusal: IllegalMove, state: Any) -> list[Rich]:
        """The rule that a move broke. It is empty where what was typed is no move of this game."""
