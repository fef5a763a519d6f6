"""The rules of plain tic-tac-toe. Nothing is hidden, so the state is its own view."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.board import CENTRE, OTHER, SPACES, Line, Numbering, Owners, Player, line_made, with_space
from pnp.engine.game import Event, IllegalMove, Move, Result, out_of_turn
from pnp.engine.house_rules import STANDARD, HouseRule, HouseRules, declare


class Marked(Event, frozen=True):
    tally = "marks"


class Noughts(Struct, frozen=True):
    name: ClassVar = "noughts"
    house_rules: ClassVar = declare(
        HouseRule("open_centre", (True, False), True, "noughts.house_open_centre")
    )
    tallies: ClassVar = (Marked.tally,)

    rules: HouseRules
    numbering: Numbering
    owners: Owners = (None,) * 9
    turn: Player | None = "X"
    line: Line | None = None

    @classmethod
    def shuffle(cls, rng, rules=STANDARD):
        return ()

    @classmethod
    def start(cls, deal, rules=STANDARD, numbering=SPACES):
        return cls(rules, numbering)

    @classmethod
    def read_card(cls, value, location):
        raise location.error("this game has no cards.", "Remove it.")

    @classmethod
    def read_deal(cls, value, location, rules=STANDARD):
        return ()

    @classmethod
    def write_deal(cls, deal, rules=STANDARD):
        return []

    @property
    def result(self):
        return None if self.turn else Result(self.line and self.owners[self.line[0] - 1])

    def legal_moves(self):
        spaces = [space for space in self.numbering if self.owners[space - 1] is None]
        if not any(self.owners) and not self.rules.open_centre:
            spaces.remove(self.numbering[CENTRE])
        return [Move(self.turn, None, space) for space in spaces] if self.turn else []

    moves = property(legal_moves)

    def view(self):
        return self

    def contents(self):
        return [self.owners[space - 1] or "" for space in self.numbering]

    def play(self, move):
        if move.player != self.turn:
            raise out_of_turn(self.turn)
        if move not in self.legal_moves():
            raise IllegalMove(f"{move.player} may not take that space")
        owners = with_space(self.owners, move.place, move.player)
        line = line_made(self.owners, self.numbering, move.player, move.place)
        turn = None if line or all(owners) else OTHER[move.player]
        return replace(self, owners=owners, line=line, turn=turn), [Marked()]


GAME = Noughts
