"""Writing every file whole, or none at all."""

import contextlib
import errno
import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from pnp.errors import Location, PnpError
from pnp.inputs.paths import shown
from pnp.output.drafts import Drafts

_unfinished: set["Staging"] = set()


class Staging:
    """Files written beside their destinations, which they replace only once all are complete."""

    def __init__(self) -> None:
        self._changes: dict[Path, Path | None] = {}  # each destination's draft, or None to remove it
        self._drafts: dict[Path, Drafts] = {}
        self._new_folders: list[Path] = []
        self.committing = threading.Lock()

    def _draft(self, target: Path) -> Path:
        return self._drafts.setdefault(target.parent, Drafts(target.parent)).new()

    def write(self, path: Path, chunks: Iterable[bytes]) -> None:
        try:
            target = Path(os.path.realpath(path))
            if os.path.lexists(target) and not target.is_file():
                raise Location(shown(path)).error(
                    "this is a folder or a device, not a file.", "Choose another name."
                )
            _check_folders(path)
            self._new_folders += [folder for folder in reversed(target.parents) if not folder.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
            self._changes[target] = draft = self._draft(target)
            with open(draft, "xb") as file:
                file.writelines(chunks)
            _copy_permissions(target, draft)
        except OSError as failure:
            raise _unwritable(path, failure) from None

    def remove(self, path: Path) -> None:
        self._changes.setdefault(Path(os.path.realpath(path)), None)

    def commit(self) -> None:
        """If one file cannot be replaced, those before it are put back."""
        # One change alone happens or does not, and needs no way back.
        spares = {target: self._spare(target) for target in self._changes} if len(self._changes) > 1 else {}
        with self.committing:
            try:
                for target, draft in self._changes.items():
                    _put(draft, target)
            except OSError as failure:
                problem = _unwritable(target, failure, replacing=True).problem
                if stuck := self._undo(spares):
                    names = ", ".join(map(shown, stuck))
                    problem = problem._replace(cause=f"{problem.cause} Only these were written: {names}.")
                raise PnpError.of(problem) from None
            except BaseException:
                self._undo(spares)
                raise
        self._new_folders = []

    def _spare(self, target: Path) -> Path | None:
        """A copy of the file as it is now, if there is one."""
        import shutil

        if not target.exists():
            return None
        try:
            spare, status = self._draft(target), target.stat()
            shutil.copyfile(target, spare)
        except OSError as failure:
            raise _unwritable(target, failure, replacing=True) from None
        with contextlib.suppress(OSError):
            os.utime(spare, ns=(status.st_atime_ns, status.st_mtime_ns))
        _copy_permissions(target, spare)
        return spare

    def _undo(self, spares: dict[Path, Path | None]) -> list[Path]:
        """Returns the files that could not be put back."""
        stuck = []
        for target, spare in spares.items():
            draft = self._changes[target]
            if not os.path.exists(draft or target):  # so this change was made
                try:
                    _put(spare, target)
                except OSError:
                    stuck.append(target)
        return stuck

    def discard(self) -> None:
        for drafts in list(self._drafts.values()):
            drafts.remove()
        for folder in reversed(self._new_folders):
            with contextlib.suppress(OSError):
                folder.rmdir()


def _check_folders(path: Path) -> None:
    """A link that leads nowhere may be meant for a disk that is unplugged, or to plant a folder."""
    for folder in path.parents:
        if os.path.islink(folder) and not os.path.exists(folder):
            raise Location(shown(folder)).error(
                f"this is a link to {shown(Path(os.path.realpath(folder)))}, which does not exist.",
                "Connect that disk or create that folder, or delete the link.",
            )


def _put(source: Path | None, target: Path) -> None:
    if source:
        os.replace(source, target)
    else:
        target.unlink(missing_ok=True)


def _copy_permissions(source: Path, target: Path) -> None:
    with contextlib.suppress(OSError):  # the file may be new, and some drives have no permissions to keep
        os.chmod(target, source.stat().st_mode)


@contextlib.contextmanager
def staging() -> Iterator[Staging]:
    files = Staging()
    _unfinished.add(files)
    try:
        yield files
        files.commit()
    finally:
        files.discard()
        _unfinished.remove(files)


def abandon_all() -> None:
    """For another thread that is about to end the process. No commit is cut short, and none can follow."""
    for files in list(_unfinished):
        files.committing.acquire()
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
