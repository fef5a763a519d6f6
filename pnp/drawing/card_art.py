"""What a project puts on its playing cards, so that the diagrams show the cards that are printed."""

from pnp.engine.board import Player
from pnp.pages import Box, Item
from pnp.rulebook.pictures import PlayingCard

# The order in which a player's pictures are dealt over their cards. The first goes on the King.
_BY_PICTURE = ("K", "Q", "J", "A", *map(str, range(10, 1, -1)))


def picture_number(card: PlayingCard) -> int:
    """Returns which of its owner's pictures a card shows, counted from 0."""
    return _BY_PICTURE.index(card.rank) if card.rank in _BY_PICTURE else 0


class CardArt:
    """This one has nothing, which leaves the cards plain."""

    def back(self, box: Box) -> Item | None:
        return None

    def face(self, card: PlayingCard, box: Box) -> Item | None:
        return None

    def owner(self, card: PlayingCard) -> Player | None:
        """Returns the player whose colour and picture the card carries."""
        return None

    def portrait(self, player: Player, box: Box, copy: int) -> Item | None:
        """Returns the player's picture in a circle, if they have one."""
        return None
