"""A sheet for a cutting machine: the art in one group and the cuts in another, in millimetres."""

import zlib
from base64 import b64encode
from html import escape
from io import BytesIO

from pnp.pages import (
    IDENTITY,
    MM,
    Bitmap,
    Color,
    Glyphs,
    Group,
    Item,
    Page,
    Picture,
    Shape,
    VectorPath,
    transformed,
)

_PER_MM = (1 / MM, 0, 0, 1 / MM, 0, 0)


def to_svg(page: Page, title: str) -> bytes:
    drawing = _Drawing()
    art = drawing.items(page.items)
    cuts = "\n".join(f'<path d="{_path(transformed(cut, _PER_MM))}"/>' for cut in page.cuts)
    width, height = f"{page.width / MM:.6g}", f"{page.height / MM:.6g}"
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" \
width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
<title>{escape(title)}</title>
<defs>{"".join(drawing.definitions)}</defs>
<g id="art" transform="scale({1 / MM:.8f})">
{art}</g>
<g id="cut" fill="none" stroke="#ff0000" stroke-width="0.1">
{cuts}
</g>
</svg>
""".encode()


def _path(path: VectorPath) -> str:
    return "".join(step[0] + " ".join(f"{round(value, 3):g}" for value in step[1:]) for step in path)


def _color(color: Color | None) -> str:
    return "#" + bytes(round(channel * 255) for channel in color).hex() if color else "none"


def _address(bitmap: Bitmap) -> str:
    if bitmap.jpeg and not bitmap.alpha:
        return f"data:image/jpeg;base64,{b64encode(bitmap.data).decode()}"
    from PIL import Image

    size, file = (bitmap.width, bitmap.height), BytesIO()
    image = (
        Image.open(BytesIO(bitmap.data))
        if bitmap.jpeg
        else Image.frombytes("RGB", size, zlib.decompress(bitmap.data))
    )
    if bitmap.alpha:
        image.putalpha(Image.frombytes("L", size, zlib.decompress(bitmap.alpha)))
    image.save(file, "PNG")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


class _Drawing:
    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._names: dict[object, str] = {}

    def _define(self, key: object, element: str, rest: str) -> None:
        self._names[key] = name = f"d{len(self._names)}"
        self.definitions.append(f'<{element} id="{name}"{rest}\n')

    def items(self, items: tuple[Item, ...]) -> str:
        out = []
        for item in items:
            if isinstance(item, Group):
                out.append(self._group(item))
            elif isinstance(item, Picture):
                out.append(self._picture(item))
            elif isinstance(item, Glyphs):
                # A cutter has none of our fonts.
                out.append(_shape(Shape(item.outline(), item.color)))
            else:
                out.append(_shape(item))
        return "".join(out)

    def _group(self, group: Group) -> str:
        # Cutters' software often drops <use>, so only pictures, which are large, are shared.
        content = self.items(group.items)
        if group.clip:
            if group.clip not in self._names:
                self._define(group.clip, "clipPath", f'><path d="{_path(group.clip)}"/></clipPath>')
            content = f'<g clip-path="url(#{self._names[group.clip]})">{content}</g>\n'
        if group.text:
            content = f'<g role="img" aria-label="{escape(group.text)}">{content}</g>\n'
        if group.matrix == IDENTITY:
            return content
        return f'<g transform="matrix({" ".join(f"{value:.6g}" for value in group.matrix)})">{content}</g>\n'

    def _picture(self, picture: Picture) -> str:
        bitmap, box = picture.bitmap, picture.box
        if bitmap not in self._names:
            self._define(
                bitmap,
                "image",
                f' width="1" height="1" preserveAspectRatio="none" xlink:href="{_address(bitmap)}"/>',
            )
        matrix = f"{box.width:.3f} 0 0 {box.height:.3f} {box.x:.3f} {box.y:.3f}"
        return f'<use xlink:href="#{self._names[bitmap]}" transform="matrix({matrix})"/>\n'


def _shape(shape: Shape) -> str:
    pen = f' stroke="{_color(shape.stroke)}" stroke-width="{shape.line:.3f}"' if shape.stroke else ""
    pen += f' stroke-dasharray="{shape.dash:.3f}"' if shape.dash else ""
    pen += ' stroke-linecap="round" stroke-linejoin="round"' if shape.round else ""
    pen += ' fill-rule="evenodd"' if shape.even_odd else ""
    pen += f' opacity="{shape.opacity:.3g}"' if shape.opacity < 1 else ""
    return f'<path d="{_path(shape.path)}" fill="{_color(shape.fill)}"{pen}/>\n' if shape.path else ""
