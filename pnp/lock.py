"""Builds share shaped words, pictures and PDFium, none of which is made for two threads at once."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_lock = threading.RLock()


def one_at_a_time(function: Callable[P, T]) -> Callable[P, T]:
    """Only one such function runs at once. Python would run only one thread at a time anyway."""

    @wraps(function)
    def locked(*arguments: P.args, **named: P.kwargs) -> T:
        with _lock:
            return function(*arguments, **named)

    return locked
