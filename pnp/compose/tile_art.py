"""A player's own picture or symbol, on a tile."""

from pathlib import Path

from pnp.art.pictures import load_picture
from pnp.compose.context import Context, Scene
from pnp.drawing.text import fit_text
from pnp.engine.board import Player
from pnp.layout.geometry import moved
from pnp.pages import Box, Item
from pnp.text.ink import ink_bounds

# The share of a tile's side that keeps a whole picture clear of the frame.
CLEAR = {"square": 0.8, "round": 0.6}


def art_count(context: Context, player: Player) -> int:
    """How many different tiles the player has."""
    return len(context.plan.art[player][: context.plan.tile_count]) or 1


def picture(context: Context, path: Path, box: Box, fit: str) -> Item:
    asked = path, round(box.width, 3), round(box.height, 3), fit
    fitted = context.cached(asked, lambda: load_picture(*asked))
    if fitted.warning:
        context.warnings[fitted.warning] = None
    return fitted.within(box)


def tile_art(context: Context, player: Player, box: Box, scene: Scene) -> list[Item]:
    side = context.settings.tiles.side(player)
    clear = box.inset(min(box.width, box.height) * (1 - CLEAR[str(scene.cases["shape"])]) / 2)
    if side.art is None:
        return []
    if isinstance(side.art, Path):
        files = context.plan.art[player]
        area = box.inset(-scene.bleed) if side.fit == "cover" else clear
        return [picture(context, files[scene.copy % len(files)], area, side.fit)]
    style = context.style("title", player.lower(), size=round(box.height * 0.6, 1), leading=1.1)
    runs = fit_text(context, side.art.text, style, clear.inset(clear.width / 20), location=side.art.location)
    return [moved(runs, 0, box.centre[1] - _middle(runs, box.centre[1]))]


def _middle(runs: list[Item], otherwise: float) -> float:
    """Halfway down the ink: a symbol seldom sits where a capital does."""
    ink = ink_bounds(runs)
    return ink.centre[1] if ink else otherwise
