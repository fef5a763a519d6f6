"""Where pnp may write, and how it knows the files that it made."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from pnp.errors import Location
from pnp.inputs.paths import shown
from pnp.inputs.tracking import signature

# kit-LANG-PAPER, and the theme where a build has several.
_KIT = r"kit-[a-z]{2,3}(-[A-Za-z0-9]{2,8})*-(a\d|letter|legal|tabloid|[-\d.]+[a-z]*x[-\d.]+[a-z]{2})(-.+)?"
_PAGE = r"-\d{2,}"
# A picture of a piece or of a deck, in a folder that has the kit's name.
_PIECE = r".+_(\d+-(copy|copies)|grid-back|grid-\d+-of-\d+_\d+x\d+_\d+-cards)\.png"


def made_by_pnp(path: Path) -> bool:
    """A PDF is known by its properties, and a picture by its name and its folder's."""
    if path.suffix.lower() == ".pdf":
        from pnp.output.properties import creator

        return bool(re.fullmatch(r"pnp \d\S*", creator(path)))
    if re.fullmatch(_PIECE, path.name):
        return bool(re.fullmatch(_KIT, path.parent.name))
    return path.suffix in (".png", ".svg") and bool(re.fullmatch(_KIT + _PAGE, path.stem))


def check_destination(
    path: Path, project: Path, named: Path | None = None, is_ours: Callable[[Path], bool] = made_by_pnp
) -> None:
    """Outside the project, only pnp's own files are replaced, or the file or folder that the user `named`."""
    location, target, linked = Location(shown(path)), Path(os.path.realpath(path)), os.path.islink(path)
    if linked and target.suffix.lower() != path.suffix.lower():
        raise location.error(
            f"this is a link to {shown(target)}, which is another kind of file.", "Delete the link."
        )
    # A link in a named folder leads to a file that nobody named.
    if path == named or (named and not linked and path.parent == named):
        return
    if target.is_relative_to(os.path.realpath(project)):
        return
    if linked and not os.path.exists(target):
        raise location.error(
            f"this is a link to {shown(target)}, which is outside the project and does not exist.",
            "Delete the link.",
        )
    if os.path.isfile(target) and not is_ours(target):
        what = "this file" if target == Path(os.path.abspath(path)) else f"it leads to {shown(target)}, which"
        raise location.error(
            f"{what} is outside the project, and pnp did not make it.",
            "Delete the link." if linked else "Move that file away, or choose another destination.",
        )


def stale_files(folder: Path, stem: str, written: list[Path]) -> list[Path]:
    """The files of an earlier build of this kit, in this format, that the new one does not replace."""
    page = re.escape(stem) + _PAGE
    if written[0].parent == folder / stem:
        # Through a link, these could be anyone's files.
        return [] if os.path.islink(folder / stem) else _others(folder / stem, _PIECE, written)
    if re.fullmatch(page, written[0].stem):
        return _others(folder, page + re.escape(written[0].suffix), written)
    return []


def _others(folder: Path, pattern: str, written: list[Path]) -> list[Path]:
    try:
        paths = sorted(set(folder.iterdir()) - set(written))
    except OSError:
        return []
    # Where letter case makes no difference, a file that is being replaced may be listed by another name.
    renamed = {signature(path) for path in written if os.path.lexists(path)}
    return [
        path
        for path in paths
        if re.fullmatch(pattern, path.name)
        and os.path.isfile(path)
        and not os.path.islink(path)
        and signature(path) not in renamed
    ]
