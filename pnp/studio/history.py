"""The changes that one browser tab can undo and redo."""

from collections import deque
from typing import NamedTuple

from pnp.studio.stored import Stored

MAX_STEPS = 200


class Step(NamedTuple):
    control: str
    label: str  # what the user knows the control as
    run: str  # the same for all that is typed in one visit to a field
    before: Stored
    after: Stored
    # All of pnp.toml. While nothing else has touched the file, undoing puts back every byte.
    data_before: bytes
    data_after: bytes

    def reversed(self) -> "Step":
        return self._replace(
            run="",
            before=self.after,
            after=self.before,
            data_before=self.data_after,
            data_after=self.data_before,
        )


class History:
    def __init__(self) -> None:
        self.done: deque[Step] = deque(maxlen=MAX_STEPS)
        self.undone: deque[Step] = deque()

    def last_of_run(self, control: str, run: str) -> Step | None:
        """The last step, if it was made in this run."""
        if run and self.done and (self.done[-1].control, self.done[-1].run) == (control, run):
            return self.done[-1]
        return None

    def add(self, step: Step) -> None:
        """A run of typing becomes one step."""
        last = self.last_of_run(step.control, step.run)
        if last and last.after.under(step.before) == step.before.under(last.after):
            self.done.pop()
            step = step._replace(
                before=step.before.under(last.before),
                after=last.after.under(step.after),
                data_before=last.data_before if last.data_after == step.data_before else b"",
            )
        if step.before != step.after:
            self.done.append(step)
        self.undone.clear()
