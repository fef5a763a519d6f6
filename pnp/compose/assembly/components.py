"""The parts that are not the rulebook: laid out first, and numbered once the rulebook's length is known."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from pnp.compose.assembly.manual_duplex import fronts_then_backs
from pnp.compose.context import Context, Scene
from pnp.compose.pieces.making import make_pieces
from pnp.compose.pieces.sheets import finish_sheets, format_of, is_two_sided, make_sheets
from pnp.compose.rulebook.flow import finish_pages, flow_part
from pnp.compose.rulebook.front_matter import Index
from pnp.errors import Location
from pnp.i18n.markup import Run
from pnp.i18n.words import isolated
from pnp.layout.flow import Flowed
from pnp.layout.sheets import Piece, Sheet
from pnp.pages import Page, Tag
from pnp.sources.parts import Part

# Passes on so many things, and shows how far it has got.
Progress = Callable[[Iterator[Any], int], Iterable[Any]]


class Section(NamedTuple):
    """A component's pages, before they have their numbers."""

    context: Context  # its pair's, with a class list
    part: Part
    scene: Scene
    content: list[Sheet] | Flowed
    length: int
    two_sided: bool
    side: str = ""  # "fronts" or "backs", of a stack that is fed twice

    @property
    def is_handout(self) -> bool:
        """Pages to read or to fill in, of which one set is enough: not for card stock."""
        return not (self.part.template.piece or self.part.template.repeats)


def component_sets(
    context: Context, parts: list[tuple[Part, Scene]], progress: Progress | None = None
) -> Iterator[tuple[Context, list[tuple[Part, Scene]]]]:
    """The parts that each pair gets, with that pair's context; and then those that are printed once."""
    pairs, repeated = context.plan.pairs, [(part, scene) for part, scene in parts if part.template.repeats]
    if not (pairs and repeated):
        yield context, parts
        return
    for pair in progress(iter(pairs), len(pairs)) if progress else pairs:
        own = context.for_pair(pair)
        yield own, [(part, _pair_scene(own, part, scene)) for part, scene in repeated]
    yield context, [(part, scene) for part, scene in parts if not part.template.repeats]


def _pair_scene(context: Context, part: Part, scene: Scene) -> Scene:
    scene = scene.knowing(**context.scene(part.game).facts)
    return replace(scene.knowing(title=context.title_of(part, scene)), tag=scene.tag and Tag("Sect"))


def pair_names(context: Context) -> str:
    assert context.pair, "only a pair has names"
    return context.words.listed([isolated(name.text) for name in context.pair.names])


def lay_out_components(
    context: Context, parts: list[tuple[Part, Scene]], progress: Progress | None = None
) -> list[Section]:
    """In runs that are each printed one way: on plain paper, on one side of card stock, and on both."""
    sections = [section for one in component_sets(context, parts, progress) for section in _lay_out(*one)]
    sections.sort(key=lambda section: (section.two_sided, not section.is_handout))
    return fronts_then_backs(context, sections) if context.settings.printer.duplex == "manual" else sections


def _lay_out(context: Context, parts: list[tuple[Part, Scene]]) -> list[Section]:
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
            if context.pair:  # a sheet says whose it is, for handing out
                scene = scene.knowing(title=(Run(f"{isolated(scene.title)} · {pair_names(context)}"),))
            sheets = make_sheets(context, template.piece, pieces)
            section = Section(context, part, scene, sheets, len(sheets), is_two_sided(context, template))
        else:
            flowed = flow_part(context, template, context.settings.paper, scene, Index([], []))
            copies = context.settings.copies if template.repeats else 1
            section = Section(context, part, scene, flowed, len(flowed.pages) * copies, False)
        context.budget.add_pages(section.length, template.location)
        sections.append(section)
    return sections


def finish_section(section: Section, first: int) -> list[Page]:
    context, template, scene, content = section.context, section.part.template, section.scene, section.content
    if isinstance(content, Flowed):
        copies = section.length // len(content.pages)
        return finish_pages(context, template, context.settings.paper, scene, content, first, copies)
    return finish_sheets(context, template, scene, content, first)
