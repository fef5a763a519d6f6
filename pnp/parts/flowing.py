"""A part whose content runs over pages, such as the rules."""

from msgspec.structs import replace

from pnp.i18n.markup import Rich
from pnp.layout.flow import Band, Poured, Slab, pour
from pnp.layout.geometry import mirrored, moved
from pnp.pages import MM, Box, Page, Tag
from pnp.parts.elements import label_parts
from pnp.parts.lettering import text_slabs
from pnp.parts.notices import contents_slabs, house_rules_slabs
from pnp.parts.placing import draw_all, draw_turned, span
from pnp.parts.press import Press, Scene
from pnp.parts.rules import rules_band
from pnp.parts.tables import row_count
from pnp.parts.walkthrough import walkthrough_bands
from pnp.project import elements as kinds
from pnp.project.conditions import holds
from pnp.project.paper import Paper
from pnp.project.parts import Template
from pnp.project.values import in_mm

FOOTER = 1.5  # em, kept free at the foot of the frame for [page] elements
TIGHTER = (0.92, 0.85)
SHORTER = (0.9, 0.8, 0.7, 0.6)


def page_frame(press: Press, paper: Paper) -> Box:
    printer = press.settings.printer
    # Small paper cannot spare the theme's whole margin. The extra millimetre is for strokes and accents.
    margin = max(printer.margin + MM, min(press.theme.look.margin, min(paper.width, paper.height) / 14))
    return Box(0, 0, paper.width, paper.height).inset(margin)


def pour_part(press: Press, template: Template, paper: Paper, scene: Scene, contents: list[Rich]) -> Poured:
    frame = page_frame(press, paper)
    frame = frame._replace(height=frame.height - FOOTER * press.em)

    def bands(fit: float) -> list[Band]:
        here = replace(scene, tag=Tag("Sect"))
        wanted = [element for element in template.flow if holds(element.when, scene.cases)]
        return [band for element in wanted for band in _bands(press, element, frame, here, contents, fit)]

    usual = bands(1)
    poured = pour(usual, frame, press.rtl)
    if not poured.stranded:
        return poured
    # Win back the last page if tighter setting can; else give it more to hold.
    for fit in TIGHTER:
        tight = pour(bands(fit), frame, press.rtl)
        if len(tight.pages) < len(poured.pages):
            return tight
    tallest = max(slab.height for band in usual for slab in band.slabs)
    for share in SHORTER:
        if frame.height * share > tallest:
            loose = pour(usual, frame._replace(height=frame.height * share), press.rtl)
            if len(loose.pages) == len(poured.pages) and not loose._replace(last=loose.last * share).stranded:
                return loose
    return poured


def _bands(
    press: Press, element: kinds.Element, frame: Box, scene: Scene, contents: list[Rich], fit: float
) -> list[Band]:
    x, width = span(element.start, element.end, element.width, frame.width, press.em)
    if x < -0.01 or width < press.em or x + width > frame.width + 0.01:
        raise element.place.error(
            f"this does not fit the page's width of {in_mm(frame.width)}. Move it, or change its width."
        )
    if element.bottom is not None:
        raise element.place.child("bottom").error(
            "in [flow], things follow each other. Give the next one a `top`."
        )
    x = mirrored(Box(x, 0, width, 0), Box(0, 0, frame.width, 0), press.rtl).x
    place, height = element.place, element.height and element.height.of(frame.height, press.em)
    runs_on = (kinds.Prose, kinds.Walkthrough, kinds.Contents, kinds.HouseRulesNote)
    if height is not None or not isinstance(element, (*runs_on, kinds.Label)):
        height = height or _natural_height(element, press.em)
        bands = [
            Band([Slab(height, tuple(draw_turned(press, element, Box(0, 0, width, height), scene)))], place)
        ]
    elif element.turn:
        raise place.child("turn").error("only an element with a height can be turned. Give it one.")
    elif isinstance(element, kinds.Label):
        text, style, tag = label_parts(press, element, press.em, scene)
        slabs = text_slabs(press, text, style, 0, width, tag or Tag("P"), element.align)
        bands = [Band(slabs, place, keep=bool(tag and tag.role != "P"))]
    elif isinstance(element, kinds.Prose):
        bands = [rules_band(press, element, width, scene, fit)]
    elif isinstance(element, kinds.Walkthrough):
        bands = walkthrough_bands(press, element, width, scene, fit)
    elif isinstance(element, kinds.Contents):
        bands = [Band(contents_slabs(press, contents, width, scene, fit), place)]
    else:
        bands = [Band(house_rules_slabs(press, width, scene), place)]
    space = element.top.of(frame.height, press.em) * fit if element.top else 0
    bands[0] = bands[0]._replace(space=max(space, 0))
    return [band._replace(indent=x, width=width) for band in bands]


def _natural_height(element: kinds.Element, em: float) -> float:
    if isinstance(element, kinds.Table):
        return row_count(element) * 2.8 * em
    if isinstance(element, kinds.Rule):
        return 1
    raise element.place.error('this needs a height, such as height = "30mm".')


def finish_pages(
    press: Press, template: Template, paper: Paper, scene: Scene, poured: Poured, first: int
) -> list[Page]:
    """The poured pages with their [page] elements. `first` is the first one's number."""
    frame, pages = page_frame(press, paper), []
    for at, items in enumerate(poured.pages):
        # On a rulebook page these are running feet, which a screen reader should skip.
        here = replace(scene.knowing(page=first + at), spoken=not template.flow)
        pages.append(
            Page(
                paper.width, paper.height, (moved(items, 0, 0), *draw_all(press, template.page, frame, here))
            )
        )
    return pages
