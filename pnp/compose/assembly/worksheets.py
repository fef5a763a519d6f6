"""A part with a `worksheet` in it: laid out once for each pupil, and once more as the key."""

from collections import Counter

from msgspec.structs import replace

from pnp.compose.assembly.sections import Section
from pnp.compose.context import Context, Scene, reusable
from pnp.compose.rulebook.flow import flow_part
from pnp.compose.rulebook.front_matter import Index
from pnp.compose.rulebook.worksheet import version_name
from pnp.i18n.languages import tags_of
from pnp.i18n.words import isolated
from pnp.layout.flow import Flowed
from pnp.pages import Tag
from pnp.project.lesson import Pupil, worksheet_key, worksheet_pupils
from pnp.sources.parts import Part


def worksheet_sections(context: Context, part: Part, scene: Scene) -> list[Section]:
    """A section for each of the pupils' languages. The kit's own comes last, and ends with the key."""
    assert part.game
    kit_language = tags_of(context.lang)[0]
    pupils = worksheet_pupils(context.settings, context.plan.pairs)
    if not context.plan.pairs:  # nobody can say who reads which of a kit's two languages
        pupils = [replace(pupil, language=tag) for tag in tags_of(context.lang) for pupil in pupils]
    others = [pupil.language for pupil in pupils if pupil.language and pupil.language != kit_language]
    sections = []
    for language in dict.fromkeys([*others, kit_language]):
        own = context.in_language(language).for_part(part)
        rules = own.plan.puzzles[worksheet_key(part.game)][0].rules
        own_scene = scene.knowing(**own.scene(part.game).facts)
        own_scene = own_scene.knowing(title=own.title_of(part, own_scene))
        own_scene = replace(own_scene, rules=rules, rtl=own.rtl, tag=own.section)
        readers = [pupil for pupil in pupils if (pupil.language or kit_language) == language]
        flowed = _flow_sheets(own, part, own_scene, readers, language == kit_language)
        sections.append(Section(own, part, own_scene, flowed, len(flowed.pages), False))
    return sections


@reusable
def _flow_sheets(context: Context, part: Part, scene: Scene, pupils: list[Pupil], has_key: bool) -> Flowed:
    scenes = []
    made = Counter[int]()
    for pupil in pupils:
        cases = {"key": False, "version": pupil.version + 1}
        name = isolated(pupil.name) if pupil.name else ""
        own = scene.knowing(cases, pupil=name, version=version_name(context, pupil.version))
        scenes.append(replace(own, copy=made[pupil.version], tag=Tag("Sect", scene.tag)))
        made[pupil.version] += 1
    if has_key:
        key = scene.knowing(
            {"key": True, "version": 0}, pupil="", version=context.words.say("puzzle.answers")
        )
        scenes.append(replace(key, tag=Tag("Sect", scene.tag)))
    sheets = [flow_part(context, part.template, context.settings.paper, one, Index([], [])) for one in scenes]
    return Flowed([page for sheet in sheets for page in sheet.pages], sheets[-1].last)
