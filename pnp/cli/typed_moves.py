"""Moves as a person types them: 7 for a card or a space, and Q 5 for a card and its square."""

import re
import sys
import unicodedata

import click

from pnp.engine.game import Game, Move
from pnp.errors import Location, PnpError, escaped
from pnp.rulebook.narrator import Narrator

LONGEST_LINE = 1000  # characters that are looked at
_LETTERED = ("A", "J", "Q", "K")


def read_line() -> str:
    """The next line, in lower case and with the digits 0 to 9. The end of the input is "quit"."""
    click.echo("> ", nl=False)
    if hasattr(sys.stdin, "reconfigure") and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    line = sys.stdin.readline() if sys.stdin else ""
    typed = line.lstrip("\ufeff").strip()[:LONGEST_LINE] if line else "quit"
    if not (line and sys.stdin.isatty()):
        click.echo(escaped(typed))  # the terminal has not shown it
    typed = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(str(unicodedata.decimal(character, character)) for character in typed)


def read_move(typed: str, state: Game, narrator: Narrator) -> Move | None:
    """The move, legal or not, if this has the form that the game needs now."""
    model = state.legal_moves()[0]
    if typed == "pass":
        return Move(model.player)
    typed = re.sub("[,;:♥♠♦♣\ufe0f]", " ", typed).strip()
    if model.card is None and typed in ("a", narrator.index("A").casefold()):
        typed = "1"  # the space that an Ace names
    place = None
    if model.place is not None:
        if not re.search("[1-9]$", typed):
            return None
        place = int(typed[-1])
        typed = typed[:-1].strip()
    if model.card is None:
        return None if typed else Move(model.player, None, place)
    local = {narrator.index(rank).casefold(): rank for rank in _LETTERED}
    try:
        card = state.read_card(local.get(typed, typed), Location("the move"))
    except PnpError:
        return None
    return Move(model.player, card, place)


def as_typed(move: Move, narrator: Narrator) -> str:
    rank = "A" if move.card == 1 else str(move.card or "")
    card = narrator.index(rank)
    return f"{card} {move.place or ''}".strip()
