"""What one build leaves for the next, so that the studio and --watch lay out only what has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pnp.compose.assembly.document import Outline
from pnp.compose.context import Context
from pnp.compose.pieces.kit_context import KitContext
from pnp.inputs.tracking import Signature, state, track_all, tracking
from pnp.project.plan import Plan


class Layouts:
    """A context holds its parts' pages. It is kept while all that every part is handed stays the same."""

    def __init__(self) -> None:
        self.outline: Outline | None = None  # of the last kit that was built
        self._context: Context | None = None
        self._inputs: object = None
        self._files: dict[Path, Signature] = {}  # catalogues, fonts and pictures, as the context read them

    @contextmanager
    def context(self, plan: Plan, lang: str, kits: int = 1) -> Iterator[Context]:
        common = plan.for_part(None)
        inputs = common, lang, kits
        if inputs != self._inputs or any(state(path) != before for path, before in self._files.items()):
            self._context = None
            self._inputs = inputs
            self._files = {}
        try:
            with tracking() as looked_at:
                self._context = self._context or KitContext(common, lang, kits)
                yield self._context.for_build(plan)
        finally:
            self._files = looked_at | self._files
            track_all(self._files)
