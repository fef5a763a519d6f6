"""A sheet for a cutting machine: a group each for the art, the folds and the cuts, in millimetres.

Cutters' programs read little of SVG, so there are only paths and placed pictures: no clips, references,
transforms or fonts.
"""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from pnp.output.cuts import single_cuts
from pnp.output.flatten import Flat, PlacedImage, Words, flatten
from pnp.pages import MM, Color, Page, Shape, VectorPath


def to_svg(page: Page, title: str) -> bytes:
    cuts = "\n".join(f'<path d="{_path(cut)}"/>' for cut in single_cuts(page.cuts))
    width, height = _mm(page.width), _mm(page.height)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" \
width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
<title>{escape(title)}</title>
<g id="art">
{_elements(flatten(page.items))}</g>
{_folds(page)}<g id="cut" fill="none" stroke="#ff0000" stroke-width="0.1">
{cuts}
</g>
</svg>
""".encode()


def _folds(page: Page) -> str:
    """They come before the cuts, since a machine must score a sheet while it is still whole."""
    if not page.folds:
        return ""
    paths = "".join(f'<path d="{_path(fold)}"/>\n' for fold in page.folds)
    return f'<g id="fold" fill="none" stroke="#0000ff" stroke-width="0.1">\n{paths}</g>\n'


def _mm(points: float) -> str:
    return f"{round(points / MM, 3):.7g}"


def _path(path: VectorPath) -> str:
    return "".join(step[0] + " ".join(map(_mm, step[1:])) for step in path)


def _color(color: Color | None) -> str:
    return "#" + bytes(round(channel * 255) for channel in color).hex() if color else "none"


def _elements(items: Iterable[Flat]) -> str:
    return "".join(map(_element, items))


def _element(item: Flat) -> str:
    if isinstance(item, Words):
        return f'<g role="img" aria-label="{escape(item.text)}">\n{_elements(item.items)}</g>\n'
    return _image(item) if isinstance(item, PlacedImage) else _shape(item)


def _image(image: PlacedImage) -> str:
    x, y, width, height = map(_mm, image.box)
    address = f"data:image/{'jpeg' if image.jpeg else 'png'};base64,{b64encode(image.data).decode()}"
    return (
        f'<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none"'
        f' xlink:href="{address}"/>\n'
    )


def _shape(shape: Shape) -> str:
    pen = f' stroke="{_color(shape.stroke)}" stroke-width="{_mm(shape.line)}"' if shape.stroke else ""
    pen += f' stroke-dasharray="{_mm(shape.dash)}"' if shape.dash else ""
    pen += ' stroke-linecap="round" stroke-linejoin="round"' if shape.round else ""
    pen += ' fill-rule="evenodd"' if shape.even_odd else ""
    pen += f' opacity="{shape.opacity:.3g}"' if shape.opacity < 1 else ""
    return f'<path d="{_path(shape.path)}" fill="{_color(shape.fill)}"{pen}/>\n'
