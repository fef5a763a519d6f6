"""The context that a kit is drawn with. Its diagrams show the pieces as they are printed."""

from msgspec.structs import replace

from pnp.compose.context import Context
from pnp.compose.pieces.tile_faces import tile_face
from pnp.compose.portraits import portrait
from pnp.drawing.card_art import CardArt
from pnp.engine.board import PLAYERS, Player
from pnp.errors import Location, quoted
from pnp.layout.geometry import moved
from pnp.pages import MM, Box, Group, Item
from pnp.project.card_templates import back_picture
from pnp.project.cards import SIZES
from pnp.rulebook.pictures import PlayingCard
from pnp.sources.card_picture import CardPicture

# A picture is kept at one width, and scaled, so that the PDF holds it once however often it shows.
PORTRAIT_WIDTH, PICTURE_WIDTH = 30 * MM, 16 * MM
MIN_FOR_NAME = 30 * MM


class KitContext(Context):
    def draw_tile_face(self, player: Player, copy: int) -> Group:
        return tile_face(self, player, copy)

    def note_small_text(self, words: str, size: float, location: Location) -> None:
        smallest = self.theme.text.smallest
        problem = location.problem(
            f"{quoted(words)} has room for only {int(size)} pt, under this theme's {smallest:g} pt.",
            "Shorten it, or use larger paper.",
        )
        self.warnings[problem] = None

    def card_art(self) -> CardArt:
        return _OwnCardArt(self)


class _OwnCardArt(CardArt):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._decks = [part for part in context.plan.parts if part.template.is_deck]

    def back(self, box: Box) -> Item | None:
        settings = self._context.settings
        if settings.cards.back is None:
            return None
        return self._picture(back_picture(settings, settings.cards.size or SIZES["poker"], 0), box)

    def face(self, card: PlayingCard, box: Box) -> Item | None:
        for deck in self._decks:
            for element in dict(deck.template.faces).get((card.rank, card.suit), ()):
                if isinstance(element, CardPicture):
                    return self._picture(element, box)
        return None

    def _picture(self, element: CardPicture, box: Box) -> Item:
        from pnp.compose.elements.card_pictures import draw_card_picture

        context = self._context
        # Words are drawn at the card's own size, at which they are sure to fit.
        width = SIZES["poker"][0] if isinstance(element.art, str) else PICTURE_WIDTH
        size = Box(0, 0, width, round(width * box.height / box.width, 3))

        def draw() -> Group:
            scene = replace(context.scene(None), spoken=False)
            return Group(tuple(draw_card_picture(context, element, size, scene)), reused=True)

        return moved([context.cached(("card picture", element, size), draw)], box.x, box.y, box.width / width)

    def owner(self, card: PlayingCard) -> Player | None:
        """Cards that players bring stay plain, and so do both suits until a player has art or a colour."""
        context = self._context
        is_printed = any(deck.game and context.plan.books[deck.game].suits for deck in self._decks)
        if card.owner is None or not is_printed:
            return None
        for player in PLAYERS:
            own_color = context.palette.color(player.lower()) != getattr(context.theme.colors, player.lower())
            if own_color or context.plan.art[player].designs:
                return card.owner
        return None

    def portrait(self, player: Player, box: Box, copy: int) -> Item | None:
        designs = self._context.plan.art[player].designs
        if not designs:
            return None
        if designs[copy % len(designs)].is_name:
            # A name is no face, and would be too small anywhere but on the Ace.
            return portrait(self._context, player, box, copy=copy) if box.width >= MIN_FOR_NAME else None
        picture = portrait(self._context, player, Box(0, 0, PORTRAIT_WIDTH, PORTRAIT_WIDTH), copy=copy)
        return moved([picture], box.x, box.y, box.width / PORTRAIT_WIDTH)
