"""A component's pages, between being laid out and being numbered."""

from msgspec import Struct

from pnp.compose.context import Context, Scene
from pnp.layout.flow import Flowed
from pnp.layout.sheets import Sheet
from pnp.sources.parts import Part


class Section(Struct, frozen=True):
    """A component's pages, before they have their numbers."""

    context: Context  # its part's, and with a class list its pair's
    part: Part
    scene: Scene
    content: list[Sheet] | Flowed
    length: int
    two_sided: bool
    side: str = ""  # "fronts" or "backs", of a stack that is fed twice
    for_pupil: bool = False  # rules in a pupil's own language, which stay with their pair's sheets

    @property
    def is_handout(self) -> bool:
        """Pages to read or to fill in, of which one set is enough: not for card stock."""
        return not (self.part.template.piece or self.part.template.repeats or self.for_pupil)
