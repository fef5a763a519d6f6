"""The element that `cards.back` and `cards.faces` put on a card. No template names it."""

from pathlib import Path

from pnp.sources.elements import Element
from pnp.sources.framing import Focus


class CardPicture(Element, frozen=True, kw_only=True):
    """It fills the card and its bleed."""

    art: Path | str  # a file, or the words of text:★
    focus: Focus = None
    zoom: float = 1
