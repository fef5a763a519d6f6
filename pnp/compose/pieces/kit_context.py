"""The context that a kit is drawn with. Its diagrams show the pieces as they are printed."""

from pnp.art.crop import Framing
from pnp.compose.context import Context
from pnp.compose.pictures import fitted_picture
from pnp.compose.pieces.tile_faces import tile_face
from pnp.engine.board import Player
from pnp.pages import Box, Group, Picture


class KitContext(Context):
    def draw_tile_face(self, player: Player, copy: int) -> Group:
        return tile_face(self, player, copy)

    def own_card_back(self, box: Box) -> Picture | None:
        file = self.settings.cards.back
        return fitted_picture(self, file, box, Framing()).picture if file else None
