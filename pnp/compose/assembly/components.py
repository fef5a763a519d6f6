"""The parts that are not the rulebook: laid out first, and numbered once the rulebook's length is known."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context, Scene, reusable
from pnp.compose.pieces.making import make_pieces
from pnp.compose.pieces.sheets import finish_sheets, format_of, is_two_sided, make_sheets
from pnp.compose.rulebook.flow import finish_pages, flow_part
from pnp.compose.rulebook.front_matter import Index
from pnp.errors import Kind, Location, PnpError
from pnp.i18n.languages import tags_of
from pnp.i18n.markup import Run
from pnp.i18n.words import isolated
from pnp.layout.flow import Flowed
from pnp.layout.sheets import Piece
from pnp.pages import Page
from pnp.sources.elements import Markdown, Worksheet
from pnp.sources.parts import Part

# Passes on so many things, and shows how far it has got.
Progress = Callable[[Iterator[Any], int], Iterable[Any]]
Scenes = list[tuple[Part, Scene]]


def component_sets(
    context: Context, parts: Scenes, progress: Progress | None = None
) -> Iterator[tuple[Context, Scenes]]:
    """The parts that each pair gets, with that pair's context; and then those that are printed once."""
    pairs = context.plan.pairs
    repeated = [(part, scene) for part, scene in parts if part.template.repeats]
    if not (pairs and (repeated or context.plan.names_with_languages)):
        yield context, parts
        return
    for pair in progress(iter(pairs), len(pairs)) if progress else pairs:
        own = context.for_pair(pair)
        yield own, _seen_from(own, repeated)
    yield context, [(part, scene) for part, scene in parts if not part.template.repeats]


def _seen_from(context: Context, parts: Scenes) -> Scenes:
    """The same parts, with another pair's names or in another language."""
    seen = []
    for part, scene in parts:
        scene = scene.knowing(**context.scene(part.game).facts)
        scene = scene.knowing(title=context.title_of(part, scene))
        tag = scene.tag and context.for_part(part).section
        seen.append((part, replace(scene, tag=tag, rtl=context.rtl)))
    return seen


def pair_names(context: Context) -> str:
    assert context.pair, "only a pair has names"
    return context.words.listed([isolated(name.text) for name in context.pair.names])


def lay_out_components(context: Context, parts: Scenes, progress: Progress | None = None) -> list[Section]:
    """All but the rulebook, in runs that are each printed one way: on paper, on card, and on both sides."""
    components = [(part, scene) for part, scene in parts if not part.template.rulebook]
    sections = []
    for own, own_parts in component_sets(context, components, progress):
        sections += _in_kits_languages(own, own_parts)
        sections += _in_pupils_languages(own, parts)
    sections.sort(key=lambda section: (section.two_sided, not section.is_handout))
    if context.settings.printer.duplex == "manual":
        from pnp.compose.assembly.manual_duplex import fronts_then_backs

        return fronts_then_backs(context, sections)
    return sections


def _has_rules(part: Part) -> bool:
    return part.template.has(Markdown)


def by_language(context: Context, parts: Scenes) -> Iterator[tuple[Context, Scenes]]:
    """Labels have room for two languages. Rules do not, so a part that has any is printed in each."""
    if len(tags_of(context.lang)) == 1:
        yield context, parts
        return
    yield context, [(part, scene) for part, scene in parts if not _has_rules(part)]
    for lang in tags_of(context.lang):
        own = context.in_language(lang)
        yield own, _seen_from(own, [(part, scene) for part, scene in parts if _has_rules(part)])


def _in_kits_languages(context: Context, parts: Scenes) -> list[Section]:
    sections = []
    for own, own_parts in by_language(context, parts):
        sections += lay_out_sections(own, own_parts)
    if len(tags_of(context.lang)) > 1:
        order = [part.name for part, _ in parts]
        sections.sort(key=lambda section: order.index(section.part.name))
    return sections


def _in_pupils_languages(context: Context, parts: Scenes) -> list[Section]:
    """The rules for each of a pair's other languages: the rulebook's, or with none, those on the pieces."""
    if context.pair is None:
        return []
    with_rules = [(part, _without_front_matter(scene)) for part, scene in parts if _has_rules(part)]
    in_rulebook = [(part, scene) for part, scene in with_rules if part.template.rulebook]
    kits = tags_of(context.lang)
    sections = []
    for lang in dict.fromkeys(context.pair.languages):
        if lang and lang != kits[0]:
            own = context.in_language(lang)
            # A bilingual kit's pieces are in its second language already.
            rules = in_rulebook if in_rulebook or lang in kits else with_rules
            sections += lay_out_sections(own, _seen_from(own, rules))
    return [replace(section, for_pupil=True) for section in sections]


def _without_front_matter(scene: Scene) -> Scene:
    return replace(scene.knowing({"overview": False, "opening": False}), carries=frozenset())


def lay_out_sections(context: Context, parts: Scenes) -> list[Section]:
    """The parts of one pair, or of a kit with no class list."""
    runs: dict[object, Scenes] = {}
    for part, scene in parts:
        runs.setdefault(_kind_of_sheet(context, part, scene), []).append((part, scene))
    sections = []
    for run in runs.values():
        part, scene = run[0]
        try:
            if part.template.piece:
                made = [_sheets(context, run)]
            elif part.template.has(Worksheet):
                from pnp.compose.assembly.worksheets import worksheet_sections

                made = worksheet_sections(context, part, scene)
            else:
                made = [_flowed(context, part, scene)]
        except PnpError as error:
            may_go = part.template.optional and part.name not in context.settings.named_parts
            if not (may_go and error.problem.kind is Kind.DOES_NOT_FIT):
                raise
            _note_left_out(context, part)
            continue
        context.budget.add_pages(sum(section.length for section in made), part.template.location)
        sections += made
    return sections


def _note_left_out(context: Context, part: Part) -> None:
    location = next(location for name, location in context.settings.parts if name == part.name)
    note = location.problem(
        f"{part.name} is left out, since it does not fit {context.settings.paper.name} paper.",
        f"To learn what would fit, run: pnp build --with {part.name}",
        Kind.NOTE,
    )
    context.for_part(part).warnings[note] = None


def _kind_of_sheet(context: Context, part: Part, scene: Scene) -> object:
    """Both games' pieces share sheets where this is the same."""
    template = part.template
    if not template.piece:
        return part.name, part.game
    size = replace(format_of(context, template.piece), location=Location(""))
    return part.name, scene.title, size, bool(template.back), template.header, template.footer


def _sheets(context: Context, run: Scenes) -> Section:
    pieces: list[Piece] = []
    for part, scene in run:
        assert part.template.piece
        pieces += make_pieces(context.for_part(part), part.template, part.template.piece, scene)
    part, scene = run[0]
    assert part.template.piece
    own = context.for_part(part)
    if own.pair:  # a sheet says whose it is, for handing out
        title = own.title_of(part, scene)
        scene = scene.knowing(title=(Run("\u2068"), *title, Run(f"\u2069 · {pair_names(own)}")))
    sheets = reusable(make_sheets)(own, part.template.piece, pieces)
    return Section(own, part, scene, sheets, len(sheets), is_two_sided(own, part.template))


def _flowed(context: Context, part: Part, scene: Scene) -> Section:
    own = context.for_part(part)
    flowed = flow_part(own, part.template, own.settings.paper, scene, Index([], []))
    copies = own.settings.copies if part.template.repeats else 1
    return Section(own, part, scene, flowed, len(flowed.pages) * copies, False)


def finish_section(section: Section, first: int) -> list[Page]:
    context = section.context
    template = section.part.template
    scene = section.scene
    content = section.content
    if isinstance(content, Flowed):
        copies = section.length // len(content.pages)
        return finish_pages(context, template, context.settings.paper, scene, content, first, copies)
    return finish_sheets(context, template, scene, content, first)
