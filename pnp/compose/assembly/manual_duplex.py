"""Two-sided sheets for a printer that is fed twice: all the fronts, then all the backs."""

from msgspec.structs import replace

from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context
from pnp.compose.pieces.sheets import TO_BACKS


def fronts_then_backs(context: Context, sections: list[Section]) -> list[Section]:
    """The two-sided parts make one stack, so that it is turned over only once."""
    stack = [section for section in sections if section.two_sided]
    fronts, backs = [], []
    to_backs = sum(section.length for section in stack) // 2
    for section in stack:
        sheets = section.content
        assert isinstance(sheets, list), "only pieces have backs"
        half = replace(section, length=len(sheets) // 2, two_sided=False)
        scene = section.scene.knowing({"manual": True, TO_BACKS: to_backs})
        fronts.append(replace(half, scene=scene, content=sheets[::2], side="fronts"))
        title = context.words.say("sheet.backs", name=scene.title)
        backs.append(replace(half, scene=scene.knowing(title=title), content=sheets[1::2], side="backs"))
        to_backs -= half.length
    return [*(section for section in sections if not section.two_sided), *fronts, *backs]
