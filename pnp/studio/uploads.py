"""Files from the browser, copied into the project."""

import tempfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pnp.art.raster import decode_picture, is_raster
from pnp.art.svg import draw_svg
from pnp.errors import Location, PnpError, Problem
from pnp.inputs.paths import user_path
from pnp.lock import one_at_a_time
from pnp.studio.saving import save_new

MAX_UPLOAD = 50_000_000  # bytes
ENOUGH = 2000  # pixels on the shorter side: a tile zoomed in eight times is still sharp
CLASS_LISTS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_LOSSLESS = (b"\x89PNG", b"GIF8", b"BM")


class Copied(NamedTuple):
    file: str  # as pnp.toml names it
    warnings: list[Problem]


@one_at_a_time
def copy_picture(name: str, data: bytes, project: Path) -> Copied:
    """Only its pixels are kept, so nothing of where or when it was taken comes along."""
    warnings: list[Problem] = []
    if drawn := not is_raster(data):
        image, warnings = _drawn(name, data, project)
    else:
        image = decode_picture(data, Location(name), ENOUGH)
    image.info.clear()
    file = BytesIO()
    exact = drawn or image.mode == "RGBA" or data.startswith(_LOSSLESS)
    if exact:
        image.save(file, "PNG", compress_level=3)
    else:
        image.save(file, "JPEG", quality=95, subsampling=0)
    folder = user_path("art", project)
    path = save_new(folder, name, ".png" if exact else ".jpg", file.getvalue(), project)
    return Copied(f"{folder.name}/{path.name}", warnings)


def _drawn(name: str, data: bytes, project: Path) -> tuple[Image.Image, list[Problem]]:
    # In a folder of its own, the drawing has no neighbours to link to.
    with tempfile.TemporaryDirectory(prefix=".pnp-", dir=project) as scratch:
        path = Path(scratch, "drawing.svg")
        path.write_bytes(data)
        try:
            image, warnings, _ = draw_svg(path, ENOUGH, ENOUGH, False)
        except PnpError as error:
            raise PnpError.of(error.problem._replace(file=name)) from None
    return image, [warning._replace(file=name) for warning in warnings]


def copy_class_list(name: str, data: bytes, project: Path) -> Copied:
    suffix = Path(name).suffix.lower()
    if suffix not in CLASS_LISTS:
        raise Location(name).error(
            "this is not a class list.", "Choose a spreadsheet, or a text file with a name on each line."
        )
    return Copied(save_new(project, name, suffix, data, project).name, [])
