"""A player's own picture or symbol, on a tile."""

from pathlib import Path

from pnp.art.pictures import load_picture, picture_files
from pnp.games.board import Player
from pnp.games.tricktactoe import TILES
from pnp.layout.geometry import moved
from pnp.pages import Box, Glyphs, Item
from pnp.parts.lettering import fit_text
from pnp.parts.press import Press, Scene

# The share of a tile's side that keeps a whole picture clear of the frame.
CLEAR = {"square": 0.8, "round": 0.6}


def art_count(press: Press, player: Player) -> int:
    """How many different tiles the player has."""
    art = press.side(player).art
    return min(TILES, len(picture_files(art))) if isinstance(art, Path) else 1


def picture(press: Press, path: Path, box: Box, fit: str) -> Item:
    fitted = load_picture(path, box.width, box.height, fit)
    if fitted.warning:
        press.warnings[fitted.warning] = None
    return fitted.within(box)


def tile_art(press: Press, player: Player, box: Box, scene: Scene) -> list[Item]:
    side = press.side(player)
    clear = box.inset(min(box.width, box.height) * (1 - CLEAR[str(scene.cases["shape"])]) / 2)
    if side.art is None:
        return []
    if isinstance(side.art, Path):
        files = picture_files(side.art)
        area = box.inset(-scene.bleed) if side.fit == "cover" else clear
        return [picture(press, files[scene.copy % len(files)], area, side.fit)]
    style = press.style("title", player.lower(), size=round(box.height * 0.6, 1), leading=1.1)
    runs = fit_text(press, side.art.text, style, clear.inset(clear.width / 20), place=side.art.place)
    return [moved(runs, 0, box.centre[1] - _middle(runs, box.centre[1]))]


def _middle(runs: list[Glyphs], otherwise: float) -> float:
    """Halfway down the ink: a symbol seldom sits where a capital does."""
    ys = [y for run in runs for _, *numbers in run.outline() for y in numbers[1::2]]
    return (min(ys) + max(ys)) / 2 if ys else otherwise
