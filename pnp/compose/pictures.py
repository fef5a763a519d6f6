"""A user's picture in a kit: loaded once, counted against the limits, and never blank in silence."""

from collections import Counter
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pnp.art.crop import Framing
from pnp.compose.context import Context, Scene
from pnp.errors import Location, quoted
from pnp.inputs.paths import shown
from pnp.layout.geometry import around
from pnp.pages import Bitmap, Box, Color
from pnp.project.look import Backdrop
from pnp.sources import elements as kinds
from pnp.sources.theme import Paint

if TYPE_CHECKING:
    from pnp.art.pictures import Fitted

# Pixels as printed. A 40 mm tile has under a million, and a whole A4 page has nine.
MAX_KIT_PIXELS = 600_000_000
MAX_FILE_PIXELS = 60_000_000  # of one file, at all its sizes and crops
# Of an SVG backdrop. That is 200 dpi on a whole board, and more would bring it near the SVG's time limit.
MAX_DRAWN_PIXELS = 3_100_000
AT_THE_CUT = 0.1  # points
OTHER_BACKGROUND = 'If it is transparent, give it another `background`, such as background = "navy".'
STAGE_WIDTH, STAGE_HEIGHT = 0.9, 0.76
SPACE = "on space"  # a case of a scene that only the code asks about


class _PixelCount:
    def __init__(self) -> None:
        self._counted: set[Bitmap] = set()
        self._by_file: Counter[Path] = Counter()

    def add(self, path: Path, bitmap: Bitmap) -> None:
        if bitmap in self._counted:
            return
        self._counted.add(bitmap)
        self._by_file[path] += bitmap.width * bitmap.height
        if self._by_file[path] > MAX_FILE_PIXELS:
            raise Location(shown(path)).error(
                f"this picture's sizes and crops come to over {MAX_FILE_PIXELS // 10**6} megapixels.",
                "Show it at fewer different sizes. Repeats at one size cost nothing.",
            )
        if self._by_file.total() > MAX_KIT_PIXELS:
            raise Location(shown(path)).error(
                f"with this one, the kit's pictures come to over {MAX_KIT_PIXELS // 10**6} megapixels.",
                "Use fewer or smaller pictures, or build the parts one at a time with --only.",
            )


def fitted_picture(
    context: Context,
    path: Path,
    area: Box,
    framing: Framing,
    window: Box | None = None,
    is_round: bool = False,
) -> "Fitted":
    from pnp.art.pictures import load_picture

    def load() -> "Fitted":
        fitted = load_picture(path, area, framing, window, is_round, lang=context.words.lang)
        context.shared("picture pixels", _PixelCount).add(path, fitted.picture.bitmap)
        return fitted

    fitted = context.shared((path, area, framing, window, is_round), load)
    context.warnings.update(dict.fromkeys(fitted.warnings))
    return fitted


def image_area(image: kinds.Image, box: Box, scene: Scene) -> Box:
    """An image runs into the bleed on those sides where it reaches the cut."""
    if not image.bleed:
        return box
    cut = scene.cut or box
    outer = cut.inset(-scene.bleed)
    x = outer.x if box.x < cut.x + AT_THE_CUT else box.x
    y = outer.y if box.y < cut.y + AT_THE_CUT else box.y
    right = outer.right if box.right > cut.right - AT_THE_CUT else box.right
    bottom = outer.bottom if box.bottom > cut.bottom - AT_THE_CUT else box.bottom
    return Box(x, y, right - x, bottom - y)


def image_file(context: Context, image: kinds.Image, scene: Scene) -> Path:
    """The placeholders in a file's name are the same in every language."""
    if isinstance(image.file, Path):
        return image.file
    return image.file.filled(
        {
            **(scene.card._asdict() if scene.card else {}),
            "player": scene.player and scene.player.lower(),
            "number": scene.cases.get(SPACE),
            "game": scene.game,
            "lang": context.words.lang,
        }
    )


def fitted_image(context: Context, image: kinds.Image, box: Box, scene: Scene) -> "Fitted":
    """The picture of an `image` element that lies in `box`."""
    area = image_area(image, box, scene)
    # Loaded at the origin, so that it is one picture wherever it is repeated.
    size = Box(0, 0, round(area.width, 6), round(area.height, 6))
    # What the bleed shows is cut off, so the subject is kept out of it.
    within = Box(*(round(length, 6) for length in box._replace(x=box.x - area.x, y=box.y - area.y)))
    window = within if image.bleed and scene.bleed and image.fit == "cover" else None
    framing = Framing(image.focus, image.zoom, image.fit)
    fitted = fitted_picture(context, image_file(context, image, scene), size, framing, window)
    return _moved_to(fitted, area)


def backdrop_of(context: Context, element: kinds.Backdrop) -> Backdrop:
    return context.settings.board if element.of == "board" else context.settings.cover


def is_svg_file(path: Path) -> bool:
    return path.suffix.lower() in (".svg", ".svgz")


def stage_of(backdrop: Box) -> Box:
    """Returns the room for art that has to be seen whole, clear of the title that lies across a cover's."""
    return around(*backdrop.centre, backdrop.width * STAGE_WIDTH, backdrop.height * STAGE_HEIGHT)


def fitted_backdrop(context: Context, element: kinds.Backdrop, path: Path, box: Box) -> "Fitted":
    if element.of == "cover" and backdrop_of(context, element).fit == "contain":
        box = stage_of(box)
    scale = 1.0
    if is_svg_file(path):  # drawn as if for a smaller box, it gets fewer pixels
        from pnp.art.pictures import MAX_DPI

        pixels = box.width * box.height * (MAX_DPI / 72) ** 2
        scale = min(1, sqrt(MAX_DRAWN_PIXELS / pixels))
    size = Box(0, 0, round(box.width * scale, 6), round(box.height * scale, 6))
    fitted = fitted_picture(context, path, size, backdrop_of(context, element).framed())
    enlarged = Box(*(length / scale for length in fitted.picture.box))
    return _moved_to(fitted._replace(picture=replace(fitted.picture, box=enlarged)), box)


def _moved_to(fitted: "Fitted", area: Box) -> "Fitted":
    """Moves a picture that was loaded at the origin."""
    box = fitted.picture.box
    box = box._replace(x=area.x + box.x, y=area.y + box.y)
    return fitted._replace(picture=replace(fitted.picture, box=box))


def background_color(context: Context, paint: Paint | None, scene: Scene) -> Color | None:
    """A theme that saves ink leaves out its own colours, but not one that the user spelt out."""
    if isinstance(paint, str):
        return context.palette.fill(context.paint(paint, scene))
    return paint


def warn_invisible(context: Context, path: Path, location: Location, fix: str = OTHER_BACKGROUND) -> None:
    problem = location.problem(
        f"{quoted(shown(path))} will look blank: it is empty, or the same colour as what is behind it.",
        fix,
    )
    context.warnings[problem] = None
