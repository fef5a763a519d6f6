"""Putting off an import that most builds never need. Importing is a third of a build's time."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any


def when_called(module: str, function: str) -> Callable[..., Any]:
    """Stands for a function, and imports its module at the first call."""
    return partial(_call, module, function)  # unlike a lambda, this can be sent to another process


def _call(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(module), function)(*arguments)
