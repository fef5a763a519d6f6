"""A game against the computer in the terminal, and a puzzle that waits for a move."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from pnp.cli.story import house_rule_lines, numbered_board_lines
from pnp.cli.terminal import show_line, show_text
from pnp.cli.typed_moves import as_typed, read_line, read_move
from pnp.engine.board import OTHER, PLAYERS, Player
from pnp.engine.game import Game, IllegalMove, Move
from pnp.engine.puzzles import Puzzle
from pnp.games import Record, book, strategy
from pnp.i18n.markup import Rich, plain
from pnp.inputs.paths import shown
from pnp.output.files import staging
from pnp.rulebook.commentary import Commentary
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import PlayingCard
from pnp.rulebook.story import ToldPuzzle, ending

COMMANDS = ("hint", "undo", "quit")


class Sitting:
    """One game. Its record is all that changes, and is saved after every move, so no ending loses it."""

    def __init__(
        self, record: Record, side: Player, against: str, seed: int, narrator: Narrator, path: Path | None
    ) -> None:
        self.record = record
        self.side = side
        self.against = against
        self.seed = seed
        self.narrator = narrator
        self.path = path
        self.book = book(record.game, record.rules)
        self.commentary = self.book.commentary(narrator)
        self.choices: list[int] = []  # how many moves came before each one that the person typed

    def play(self) -> None:
        if self.path and self.path.is_file():
            _keep_a_copy(self.path)
        self._set_moves(())
        try:
            self._introduce()
            while self._take_turn():
                pass
        finally:
            if self.path:
                name = shown(self.path)
                show_line(f"The game is saved in {name}. Print it with: pnp build --example {name}", err=True)

    def _introduce(self) -> None:
        narrator = self.narrator
        words = narrator.words
        rules = self.book.house_rules_in_force(self.record.rules, self.record.numbering, narrator)
        show_text(words.text(f"{self.record.game}.name"))
        _show(house_rule_lines(rules, narrator))
        sides = {player: self._with_mark(player) for player in PLAYERS}
        show_text(words.text("play.sides", you=sides[self.side], computer=sides[OTHER[self.side]]))
        show_text(words.text("play.commands"))

    def _with_mark(self, player: Player) -> str:
        """The player's name, and what the board shows for them."""
        name = plain(self.narrator.name(player).bare)
        suit = self.book.suits.get(player)
        mark = plain(self.narrator.card(PlayingCard("", suit)).bare) if suit else player
        return name if name == mark else f"{name} ({mark})"

    def _take_turn(self) -> bool:
        """Returns whether the game goes on."""
        state = self.record.replay()
        if state.turn is None:
            self._show_position(state)
            show_text(plain(ending(state.result, self.narrator)))
            return False
        if state.turn != self.side or state.legal_moves() == [Move(self.side)]:
            self._move(self._choice_of(self.against, state))
            return True
        if state.legal_moves()[0].card is not None:  # a tile goes on the board that was just shown
            self._show_position(state)
        return self._ask(state)

    def _ask(self, state: Game) -> bool:
        say = self.narrator.words.text
        while True:
            answer = _ask_move(state, self.commentary, self.narrator)
            if isinstance(answer, Move):
                self.choices.append(len(self.record.moves))
                self._move(answer)
                return True
            if answer == "quit":
                return False
            if answer == "hint":
                show_text(say("play.hint", move=as_typed(self._choice_of("expert", state), self.narrator)))
            elif self.choices:
                self._undo()
                return True
            else:
                show_text(say("play.nothing_to_undo"))

    def _undo(self) -> None:
        """Takes back the person's last move, with the computer's replies."""
        self._set_moves(self.record.moves[: self.choices.pop()])
        show_text(self.narrator.words.text("play.undone"))
        state = self.record.replay()
        if state.legal_moves()[0].card is None:
            _show(numbered_board_lines(self.commentary.board(self.record), self.narrator))
        if self.record.moves:
            _tell(self.commentary.last_move(self.record), self.narrator)

    def _choice_of(self, player: str, state: Game) -> Move:
        # Each move has its own seed, so a hint or an undo does not change what the computer does next.
        rng = Random(f"{self.seed}/{len(self.record.moves)}")
        return strategy(self.record.game, player)(state.view(), rng)

    def _move(self, move: Move) -> None:
        self._set_moves((*self.record.moves, move))
        _tell(self.commentary.last_move(self.record), self.narrator)

    def _set_moves(self, moves: tuple[Move, ...]) -> None:
        self.record = replace(self.record, moves=moves)
        if self.path:
            with staging() as files:
                files.write(self.path, [f"{self.record.to_json()}\n".encode()])

    def _show_position(self, state: Game) -> None:
        show_text("")
        _show(map(plain, self.commentary.progress(state)))
        _show(numbered_board_lines(self.commentary.board(self.record), self.narrator))
        if state.turn:
            show_text(self.narrator.describe([self.commentary.hand(state, self.side)]))


def _keep_a_copy(path: Path) -> None:
    """A new game never loses one that was saved under the same name."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with staging() as files:
        files.write(copy, [path.read_bytes()])
    show_line(f"note: {shown(path)} was there already. What it held is now in {shown(copy)}.", err=True)


def ask_puzzle(record: Record, puzzle: Puzzle, told: ToldPuzzle, narrator: Narrator) -> ToldPuzzle | None:
    """Takes a legal move, and says whether it works. Returns the answer to show, or None after quit."""
    say = narrator.words.text
    commentary = book(record.game, record.rules).commentary(narrator)
    key_move = puzzle.solution[0]
    hint = plain(told.idea) or as_typed(Move(key_move.player, key_move.card), narrator)
    while not isinstance(answer := _ask_move(record.replay(), commentary, narrator), Move):
        if answer == "quit":
            return None
        show_text(say("play.hint", move=hint) if answer == "hint" else say("play.nothing_to_undo"))
    show_text(say("play.works" if answer == key_move else "play.fails"))
    if answer in (key_move, puzzle.tempting):
        return told
    return replace(told, answer=told.answer[:-1])  # its "why not" is about another wrong move


def _ask_move(state: Game, commentary: Commentary, narrator: Narrator) -> Move | str:
    """Asks until it gets a legal move, or one of the commands."""
    say = narrator.words.text
    while True:
        show_text(_question(state.legal_moves(), narrator))
        typed = read_line()
        if typed in COMMANDS:
            return typed
        if typed in ("help", "?"):
            show_text(say("play.commands"))
            continue
        broken: list[Rich] = []
        if move := read_move(typed, state, narrator):
            try:
                state.play(move)
                return move
            except IllegalMove as refusal:
                broken = commentary.broken_rule(refusal, state)
        if broken:
            _tell(broken, narrator)
        elif typed:
            show_text(say("play.not_a_move"))


def _question(moves: list[Move], narrator: Narrator) -> str:
    """Asks for one of these moves. Even a lone space is asked for, so that a disputed one can be tried."""
    say = narrator.words.text
    if moves[0].card is None:
        spaces = " / ".join(sorted(str(move.place) for move in moves))
        return f"{say('play.ask_space')} ({spaces})"
    if moves[0].place is None:
        return say("play.ask_card")
    example = as_typed(Move(moves[0].player, "Q", 5), narrator)
    return f"{say('play.ask_both', move=example)} (1-9)"


def _tell(sentences: list[Rich], narrator: Narrator) -> None:
    if any(sentences):
        show_text(plain(narrator.words.sentences(sentences)))


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        show_text(line)
