"""The parts that are not the rulebook: laid out first, and numbered once the rulebook's length is known."""

from typing import NamedTuple

from pnp.compose.context import Context, Scene
from pnp.compose.flow import finish_pages, flow_part
from pnp.compose.front_matter import Index
from pnp.compose.manual_duplex import fronts_then_backs
from pnp.compose.pieces import make_pieces
from pnp.compose.sheets import finish_sheets, format_of, is_two_sided, make_sheets
from pnp.errors import Location
from pnp.layout.flow import Flowed
from pnp.layout.sheets import Piece, Sheet
from pnp.pages import Page
from pnp.sources.parts import Part


class Section(NamedTuple):
    """A component's pages, before they have their numbers."""

    part: Part
    scene: Scene
    content: list[Sheet] | Flowed
    length: int
    two_sided: bool
    side: str = ""  # "fronts" or "backs", of a stack that is fed twice


def lay_out_components(context: Context, parts: list[tuple[Part, Scene]]) -> list[Section]:
    # Both games' pieces share sheets where the sheets would be alike.
    runs: dict[object, tuple[Part, Scene, list[Piece]]] = {}
    for part, scene in parts:
        template = part.template
        if piece := template.piece:
            size = format_of(context, piece)._replace(location=Location(""))
            sheet = size, bool(template.back), template.header, template.footer
            _, _, pieces = runs.setdefault((part.name, scene.title, sheet), (part, scene, []))
            pieces += make_pieces(context, template, piece, scene)
        else:
            runs[part.name, part.game] = part, scene, []
    sections = []
    for part, scene, pieces in runs.values():
        template = part.template
        if template.piece:
            sheets = make_sheets(context, template.piece, pieces)
            section = Section(part, scene, sheets, len(sheets), is_two_sided(context, template))
        else:
            flowed = flow_part(context, template, context.settings.paper, scene, Index([], []))
            section = Section(part, scene, flowed, len(flowed.pages) * context.settings.copies, False)
        context.budget.add_pages(section.length, template.location)
        sections.append(section)
    if context.settings.printer.duplex == "manual":
        return fronts_then_backs(context, sections)
    return sorted(sections, key=lambda section: section.two_sided)


def finish_section(context: Context, section: Section, first: int) -> list[Page]:
    template, scene, content = section.part.template, section.scene, section.content
    if isinstance(content, Flowed):
        copies = section.length // len(content.pages)
        return finish_pages(context, template, context.settings.paper, scene, content, first, copies)
    return finish_sheets(context, template, scene, content, first)
