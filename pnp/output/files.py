"""Writing files whole or not at all."""

import contextlib
import errno
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from pnp.errors import Location, PnpError
from pnp.inputs import shown


class Staging:
    """Files written beside their destinations, which they replace only once all are complete."""

    def __init__(self) -> None:
        self._drafts: list[tuple[Path, Path]] = []
        self._folders: list[Path] = []

    def write(self, path: Path, chunks: Iterable[bytes]) -> None:
        try:
            target = Path(os.path.realpath(path))
            if target.exists() and not target.is_file():
                raise Location(shown(path)).error(
                    "this is a folder or a device, not a file.", "Choose another name."
                )
            self._folders += [folder for folder in reversed(target.parents) if not folder.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".pnp-{os.urandom(6).hex()}.part")
            self._drafts.append((draft, target))
            with open(draft, "xb") as file:
                file.writelines(chunks)
            if target.exists():
                with contextlib.suppress(OSError):  # some drives have no permissions to keep
                    os.chmod(draft, target.stat().st_mode)
        except OSError as failure:
            raise _unwritable(path, failure) from None

    def commit(self) -> None:
        for draft, target in self._drafts:
            try:
                os.replace(draft, target)
            except OSError as failure:
                raise _unwritable(target, failure, replacing=True) from None
        self._drafts, self._folders = [], []

    def discard(self) -> None:
        for draft, _ in self._drafts:
            with contextlib.suppress(OSError):
                draft.unlink()
        for folder in reversed(self._folders):
            with contextlib.suppress(OSError):
                folder.rmdir()


@contextlib.contextmanager
def staging() -> Iterator[Staging]:
    files = Staging()
    try:
        yield files
        files.commit()
    finally:
        files.discard()


def _unwritable(path: Path, failure: OSError, replacing: bool = False) -> PnpError:
    if failure.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "Free some space, or choose another disk."
    elif replacing:
        fix = "If it is open in a viewer, close it and try again."
    elif failure.errno in (errno.ENOTDIR, errno.EEXIST):
        fix = "Part of this path is a file, not a folder. Choose another destination."
    else:
        fix = "Choose a folder that you can write to."
    return Location(shown(path)).error(f"cannot be written ({failure.strerror}).", fix)
