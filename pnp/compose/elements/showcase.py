"""The `showcase` element: the games in play, for a cover."""

from pnp.compose.context import Context, Scene
from pnp.drawing.arrange import row
from pnp.drawing.showcase import showcase
from pnp.engine.board import PLAYERS
from pnp.pages import MM, Box, Item, Tag, tagged
from pnp.sources import elements as kinds


def draw_showcase(context: Context, element: kinds.Showcase, box: Box, scene: Scene) -> list[Item]:
    settings = context.settings
    games = [scene.game] if scene.game else dict.fromkeys(settings.games)
    diagrams = [context.plan.books[game].diagram("in-play", settings.board.numbering) for game in games]
    has_art = any(context.plan.art[player].designs for player in PLAYERS)
    picture = row([showcase(context, diagram.pictured, has_art) for diagram in diagrams], 4 * MM, context.rtl)
    said = context.narrator.describe(part for diagram in diagrams for part in diagram.pictured)
    return [tagged([picture.fitted(box)], Tag("Figure", scene.tag, said) if scene.spoken else None)]
