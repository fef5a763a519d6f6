"""What TrickTacToe says while someone plays it in the terminal."""

from pnp.engine.board import SEAT, Player
from pnp.engine.game import IllegalMove
from pnp.engine.records import GameRecord
from pnp.games.tricktactoe.rules import TrickTacToe, hand_size
from pnp.games.tricktactoe.story import tell_move
from pnp.games.tricktactoe.tricks import playing_card
from pnp.i18n.filling import Printed
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import Hand, TileBoard


class Commentary:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator

    def last_move(self, record: GameRecord) -> list[Rich]:
        return tell_move(record, self.narrator)

    def progress(self, state: TrickTacToe) -> list[Rich]:
        say = self.narrator.say
        name = self.narrator.name
        x_points, o_points = state.score
        score = say("table.score", x=name("X"), o=name("O"), x_points=x_points, o_points=o_points)
        if state.turn is None:
            return [score]
        trick = hand_size(state.rules) + 1 - len(state.hands[SEAT[state.turn]])
        return [say("tricktactoe.step", round=state.round, trick=trick), score]

    def hand(self, state: TrickTacToe, player: Player) -> Hand:
        return Hand(player, tuple(playing_card(number, 0) for number in sorted(state.hands[SEAT[player]])))

    def board(self, record: GameRecord) -> TileBoard:
        state = record.replay()
        assert isinstance(state, TrickTacToe)
        return TileBoard(owners=state.board, numbering=state.numbering)

    def broken_rule(self, refusal: IllegalMove, state: TrickTacToe) -> list[Rich]:
        say = self.narrator.say
        if refusal.rule == "empty_first":
            return [say("tricktactoe.forced_empty", spared=Printed(refusal.facts["spared"]))]
        if refusal.rule == "own_space":
            return [say("house.own_space")]
        if refusal.rule in ("not_in_hand", "not_named"):
            return [say(f"play.{refusal.rule}")]
        return []
