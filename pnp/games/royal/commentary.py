"""What Royal says while someone plays it in the terminal."""

from pnp.engine.board import OTHER, Player
from pnp.engine.game import IllegalMove
from pnp.engine.records import GameRecord
from pnp.games.royal.rules import Royal
from pnp.games.royal.story import SUIT, board_after, hand_of, tell_move
from pnp.i18n.markup import Rich
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, Hand, PlayingCard


class Commentary:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator

    def last_move(self, record: GameRecord) -> list[Rich]:
        return tell_move(record, self.narrator)

    def progress(self, state: Royal) -> list[Rich]:
        return []

    def hand(self, state: Royal, player: Player) -> Hand:
        return hand_of(state, player)

    def board(self, record: GameRecord) -> CardBoard:
        return board_after(record.start(), record.moves)

    def broken_rule(self, refusal: IllegalMove, state: Royal) -> list[Rich]:
        say = self.narrator.say
        if refusal.rule in ("too_low", "not_higher") and state.turn:
            card = self.narrator.card(PlayingCard(str(refusal.facts["card"]), SUIT[state.turn]))
            top = self.narrator.card(PlayingCard(str(refusal.facts["top"]), SUIT[OTHER[state.turn]]))
            said = [say("play.cannot_cover", card=card, covered=top)]
            if state.rules.equal_covers:
                said += [say("royal.cover"), say("royal.equal")]
            else:
                said.append(say("royal.house_equal_covers"))
            if state.rules.ace == "low" and refusal.facts["card"] == "A":
                said.append(say("house.ace"))
            return said
        if refusal.rule in ("not_in_hand", "own_card", "must_play"):
            return [say(f"play.{refusal.rule}")]
        return []
