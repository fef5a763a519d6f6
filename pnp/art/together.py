"""A class's photos are all cut alike, so when the first is asked for, all are cut, on several cores."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from pnp.errors import PnpError
from pnp.inputs.tracking import signature

T = TypeVar("T")
# Calls a function with each of the tuples of arguments, and gives the results in order.
ShareOut = Callable[[Callable[..., Any], list[tuple[Any, ...]]], Iterable[Any]]


class _Batch(Struct, frozen=True):
    paths: Sequence[Path]
    share_out: ShareOut
    results: dict[Hashable, dict[Path, Any]]  # by how the pictures were cut


_batch: ContextVar[_Batch | None] = ContextVar("batch", default=None)


@contextmanager
def cutting_together(paths: Sequence[Path], share_out: ShareOut) -> Iterator[None]:
    """Within this, a request for one of these absolute paths stands for the same request for them all."""
    token = _batch.set(_Batch(paths, share_out, {}))
    try:
        yield
    finally:
        _batch.reset(token)


def cut_with_the_rest(cut: Callable[..., T], path: Path, how: tuple[Hashable, ...]) -> T:
    """Returns `cut(path, signature(path), *how)`."""
    batch = _batch.get()
    if batch is None or path not in batch.paths:
        return cut(path, signature(path), *how)
    if how not in batch.results:
        results = batch.share_out(_attempt, [(cut, one, how) for one in batch.paths])
        batch.results[how] = dict(zip(batch.paths, results, strict=True))
    result: T = batch.results[how][path] or cut(path, signature(path), *how)
    return result


def _attempt(cut: Callable[..., T], path: Path, how: tuple[Hashable, ...]) -> T | None:
    """A bad file's error waits until that file is asked for."""
    with suppress(PnpError):
        return cut(path, signature(path), *how)
    return None
