"""The user's own pictures, for the crop that is dragged and for thumbnails."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pnp.art.pictures import upright_picture
from pnp.inputs.paths import user_path
from pnp.inputs.tracking import track
from pnp.lock import one_at_a_time
from pnp.studio.art import is_text
from pnp.studio.stored import stamp


class Original(NamedTuple):
    id: str  # changes when the file does
    path: Path


def originals_of(names: Iterable[str], project: Path) -> dict[str, Original]:
    """The pictures that exist, by the names that the project gives them."""
    paths = {name: user_path(name, project) for name in names if name and not is_text(name)}
    return {
        name: Original(stamp((name, found)), path) for name, path in paths.items() if (found := track(path))
    }


@one_at_a_time
def for_a_browser(path: Path, side: int) -> tuple[bytes, str]:
    """The picture as pnp reads it, with at most so many pixels a side, and its media type."""
    image = upright_picture(path, side)
    file = BytesIO()
    if image.mode == "RGBA":
        image.save(file, "PNG", compress_level=1)
        return file.getvalue(), "image/png"
    image.save(file, "JPEG", quality=90)
    return file.getvalue(), "image/jpeg"
