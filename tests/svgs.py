"""Small SVG files, and how pnp draws them."""

from pathlib import Path

from PIL import Image
from reading import write

from pnp.art.svg import draw_svg

RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 128, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'
FULL = 'width="100" height="100"'


def svg(body, root='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'


def drawn(body, side=200, **root):
    """The picture on white, and the warnings."""
    write("a.svg", svg(body, **root))
    drawing = draw_svg(Path("a.svg"), side, side, False)
    paper = Image.new("RGBA", drawing.image.size, "white")
    return Image.alpha_composite(paper, drawing.image).convert("RGB"), [str(w) for w in drawing.warnings]
