"""Shapes, pictures, text and groups, drawn on a Canvas."""

from collections.abc import Sequence

from pnp.output import pdf_bounds, pdf_operators
from pnp.output.pdf_fonts import EmbeddedFont
from pnp.output.pdf_hidden_text import HiddenText
from pnp.output.pdf_objects import number
from pnp.output.pdf_private import ExtendedCanvas
from pnp.pages import (
    IDENTITY,
    Bitmap,
    Color,
    Font,
    Glyphs,
    Group,
    Item,
    Picture,
    Shape,
    Word,
)

_ANYWHERE = (-5000, -5000, 5000, 5000)


class Painter:
    def __init__(self, canvas: ExtendedCanvas, words: dict[Font, dict[Word, None]]) -> None:
        self._canvas = canvas
        self._write = canvas.addLiteral
        self._hidden = HiddenText(among_rtl=any(word.rtl for used in words.values() for word in used))
        self._fonts = {
            font: (f"F{n}", EmbeddedFont(font, list(used))) for n, (font, used) in enumerate(words.items())
        }
        self._forms: dict[Group, str] = {}
        self._images: dict[Bitmap, str] = {}
        self._fill: Color | None = None  # the fill colour in force, where it is known

    def start_page(self, width: float, height: float) -> None:
        width, height = round(width, 3), round(height, 3)
        self._canvas.setPageSize((width, height))
        self._canvas.setTrimBox((0, 0, width, height))
        self._canvas.transform(1, 0, 0, -1, 0, height)
        self._fill = None

    def finish(self) -> None:
        for name, font in self._fonts.values():
            self._canvas.add_font(name, font.embed(self._canvas))
        self._hidden.embed(self._canvas)

    def paint(self, items: Sequence[Item]) -> None:
        for item in items:
            if isinstance(item, Shape):
                self._shape(item)
            elif isinstance(item, Glyphs):
                self._text(item)
            elif isinstance(item, Picture):
                self._picture(item)
            elif item.reused:
                self._form(item)
            else:
                self._group(item)

    def enter(self, group: Group) -> None:
        if group.matrix != IDENTITY:
            self._write("q\n" + pdf_operators.transform(group.matrix))
        elif group.clip:
            self._write("q")
        if group.clip:
            self._write(pdf_operators.clip(group.clip))

    def leave(self, group: Group) -> None:
        if group.clip or group.matrix != IDENTITY:
            self._write("Q")
            self._fill = None

    def _group(self, group: Group) -> None:
        self.enter(group)
        self.paint(group.items)
        self.leave(group)
        # Outside the group's own matrix, so that the text is upright and of the size of its line.
        if group.text and (box := pdf_bounds.of_items([group])):
            self._write(self._hidden.show(group.text, box))

    def _form(self, group: Group) -> None:
        if group not in self._forms:
            self._forms[group] = name = str(len(self._forms))
            self._canvas.beginForm(name, *_ANYWHERE)
            outer_fill, self._fill = self._fill, None
            self._group(group)
            self._canvas.finish_form(name)
            self._fill = outer_fill
        self._canvas.doForm(self._forms[group])

    def _picture(self, picture: Picture) -> None:
        canvas, bitmap = self._canvas, picture.bitmap
        if bitmap not in self._images:
            self._images[bitmap] = f"picture {len(self._images)}"
            canvas.add_image(self._images[bitmap], bitmap)
        box = picture.box
        canvas.saveState()
        self._write(pdf_operators.transform((box.width, 0, 0, -box.height, box.x, box.bottom)))
        canvas.drawImage(self._images[bitmap], 0, 0, 1, 1)
        canvas.restoreState()

    def _text(self, run: Glyphs) -> None:
        name, font = self._fonts[run.font]
        self._set_fill(run.color)
        text = (
            f"BT/{name} {number(run.size)} Tf 1 0 0 -1 {run.x:.2f} {run.y:.2f} Tm"
            f"{font.show(run.words, run.size)} ET"
        )
        self._write(f"/Span<</Lang({run.lang})>>BDC {text} EMC" if run.lang else text)
        if accents := font.accents(run):
            self._shape(Shape(accents, run.color))

    def _set_fill(self, color: Color) -> None:
        if color != self._fill:
            self._fill = color
            self._write(pdf_operators.fill_color(color))

    def _shape(self, shape: Shape) -> None:
        if not (shape.path and (shape.fill or shape.stroke)):
            return
        canvas = self._canvas
        if shape.fill:
            self._set_fill(shape.fill)
        operators = pdf_operators.painted_path(
            shape.path, bool(shape.fill), bool(shape.stroke), shape.even_odd
        )
        if shape.stroke:
            operators = f"{pdf_operators.pen(shape.stroke, shape.line, shape.dash, shape.round)}\n{operators}"
        # All but the fill colour is put back afterwards, so that a form can rely on it.
        if shape.opacity < 1:
            opacity = round(max(shape.opacity, 0), 3)
            canvas.saveState()
            canvas.setFillAlpha(opacity)
            canvas.setStrokeAlpha(opacity)
            self._write(operators)
            canvas.restoreState()
        else:
            self._write(f"q\n{operators}\nQ" if shape.stroke else operators)
