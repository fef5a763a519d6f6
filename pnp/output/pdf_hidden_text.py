"""Text that lies unseen over a drawing, such as an emoji, for viewers to copy, search and read out.

Viewers ignore ActualText around shapes alone, so each text gets an empty glyph in a Type 3 font.
"""

from pnp.output.pdf_fonts import to_unicode
from pnp.output.pdf_objects import number
from pnp.output.pdf_private import ExtendedCanvas
from pnp.pages import Box

CODES_PER_FONT = 200
FIRST_CODE = 33  # past the space, which viewers treat apart
# In thousandths of an em. Poppler works out such a font's size by taking its glyphs to be this wide.
WIDTH = 500
DESCENT = 150
LEFT_TO_RIGHT_MARK = "\u200e"
_BOX = [0, -DESCENT, WIDTH, 1000 - DESCENT]


class HiddenText:
    def __init__(self, among_rtl: bool) -> None:
        self._among_rtl = among_rtl
        self._numbers: dict[str, int] = {}

    def show(self, text: str, box: Box) -> str:
        """The operators that lay the text over that box."""
        if self._among_rtl and max(text) > "\uffff":
            # PDFium would reverse the two halves of such a character with the words around it, and lose it.
            text = f"{LEFT_TO_RIGHT_MARK}{text}{LEFT_TO_RIGHT_MARK}"
        font, at = divmod(self._numbers.setdefault(text, len(self._numbers)), CODES_PER_FONT)
        # A flat drawing, such as a minus sign, still belongs to the line that it is in the middle of.
        size = max(box.width, box.height, 1)
        baseline = box.centre[1] + size / 2 - size * DESCENT / 1000
        stretch = max(box.width, 1) / (size * WIDTH / 1000)
        matrix = f"{number(stretch, 3)} 0 0 -1 {number(box.x)} {number(baseline)}"
        return f"BT/H{font} {number(size)} Tf {matrix} Tm<{FIRST_CODE + at:02x}>Tj ET"

    def embed(self, canvas: ExtendedCanvas) -> None:
        texts = list(self._numbers)
        for font, start in enumerate(range(0, len(texts), CODES_PER_FONT)):
            codes = dict(enumerate(texts[start : start + CODES_PER_FONT], FIRST_CODE))
            names = [f"g{code}" for code in codes]
            empty = canvas.add_stream(f"{WIDTH} 0 {' '.join(map(str, _BOX))} d1".encode())
            reference = canvas.add_object(
                Type="/Font",
                Subtype="/Type3",
                FontBBox=_BOX,
                FontMatrix=[0.001, 0, 0, 0.001, 0, 0],
                CharProcs=dict.fromkeys(names, empty),
                Encoding={"Differences": [FIRST_CODE, *(f"/{name}" for name in names)]},
                FirstChar=FIRST_CODE,
                LastChar=max(codes),
                Widths=[WIDTH] * len(codes),
                Resources={},
                ToUnicode=canvas.add_stream(to_unicode(codes, digits=2)),
            )
            canvas.add_font(f"H{font}", reference)
