"""The changes that can be undone and redone."""

import time
from collections import deque
from typing import Any, NamedTuple

MAX_STEPS = 200
PAUSE = 2.0  # seconds: typing with shorter pauses is one step


class Step(NamedTuple):
    control: str
    before: dict[str, Any]  # by key
    after: dict[str, Any]
    lang: str = ""  # of a catalogue's entry; empty for pnp.toml
    # All of pnp.toml. While nothing else has touched the file, undoing puts back every byte.
    data_before: bytes = b""
    data_after: bytes = b""

    def reversed(self) -> "Step":
        return Step(self.control, self.after, self.before, self.lang, self.data_after, self.data_before)


class History:
    def __init__(self) -> None:
        self.done: deque[Step] = deque(maxlen=MAX_STEPS)
        self.undone: deque[Step] = deque()
        self._typed_at = -PAUSE

    def add(self, step: Step, typing: bool) -> None:
        now, last = time.monotonic(), self.done[-1] if self.done else None
        follows = last and (last.control, last.after, last.lang, last.data_after) == (
            step.control,
            step.before,
            step.lang,
            step.data_before,
        )
        if last and follows and typing and now - self._typed_at < PAUSE and not self.undone:
            self.done.pop()
            step = step._replace(before=last.before, data_before=last.data_before)
        self.done.append(step)
        self.undone.clear()
        self._typed_at = now if typing else -PAUSE
