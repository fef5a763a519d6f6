"""Pages as a tagged PDF. The same pages give the same bytes."""

import hashlib
from functools import lru_cache
from itertools import pairwise

from pnp import __version__
from pnp.output.pdf_fonts import EmbeddedFont
from pnp.output.pdf_objects import Objects, number, string
from pnp.output.pdf_tags import Structure
from pnp.pages import (
    IDENTITY,
    Bitmap,
    Color,
    Document,
    Font,
    Glyphs,
    Group,
    Item,
    Matrix,
    Shape,
    VectorPath,
    Word,
    leaves,
)

_OPERATORS = {"M": "%.2f %.2f m ", "L": "%.2f %.2f l ", "C": "%.2f %.2f %.2f %.2f %.2f %.2f c ", "Z": "h "}
_ANYWHERE = [-5000, -5000, 5000, 5000]


def to_pdf(document: Document) -> bytes:
    return _Writer(document).write()


@lru_cache(maxsize=4096)
def _path(path: VectorPath) -> str:
    return "".join([_OPERATORS[step[0]] % step[1:] for step in path]).replace(".00 ", " ")


@lru_cache(maxsize=256)
def _color(color: Color) -> str:
    return " ".join(number(channel, 3) for channel in color)


@lru_cache(maxsize=4096)
def _matrix(matrix: Matrix) -> str:
    return " ".join(
        [*(number(value, 5) for value in matrix[:4]), number(matrix[4]), number(matrix[5]), "cm "]
    )


def _shape(shape: Shape) -> str:
    if not (shape.path and shape.stroke):
        return f"{_color(shape.fill)} rg {_path(shape.path)}f\n" if shape.path and shape.fill else ""
    pen = f"{_color(shape.stroke)} RG {number(shape.line)} w "
    if shape.dash:
        pen += f"[{number(max(shape.dash, 0.1))}] 0 d "
    if shape.round:
        pen += "1 J 1 j "
    paint = f"{_color(shape.fill)} rg {_path(shape.path)}B" if shape.fill else f"{_path(shape.path)}S"
    return f"q {pen}{paint} Q\n"


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document, self.objects, self.structure = document, Objects(), Structure()
        words: dict[Font, dict[Word, None]] = {}
        seen: set[Group] = set()
        for page in document.pages:
            for item in leaves(page.items, seen):
                if isinstance(item, Glyphs):
                    words.setdefault(item.font, {}).update(dict.fromkeys(item.words))
        self.fonts = {
            font: (f"F{n}", EmbeddedFont(font, list(used))) for n, (font, used) in enumerate(words.items())
        }
        self.font_references = {name: font.embed(self.objects) for name, font in self.fonts.values()}
        self.stored: dict[Group | Bitmap, tuple[str, str]] = {}
        self.used: dict[str, dict[str, str]] = {}
        self.page = 0

    def write(self) -> bytes:
        document, objects = self.document, self.objects
        tree = objects.new(Type="/Pages")
        pages, identity = [], hashlib.sha256(document.title.encode())
        for self.page, page in enumerate(document.pages):
            self.used = {}
            content = f"1 0 0 -1 0 {number(page.height, 3)} cm\n{self._marked(page.items, 0)}".encode()
            identity.update(content)
            reference = objects.add(
                Type="/Page",
                Parent=tree.reference,
                MediaBox=[0, 0, page.width, page.height],
                Resources=self.used,
                Contents=objects.stream(content),
                StructParents=self.page,
                Tabs="/S",
            )
            pages.append(reference)
        tree.set(Kids=pages, Count=len(pages))
        direction = "/R2L" if document.rtl else "/L2R"
        catalog = objects.new(
            Type="/Catalog",
            Pages=tree.reference,
            Lang=string(document.language),
            MarkInfo={"Marked": "true"},
            StructTreeRoot=self.structure.write(objects, pages),
            Outlines=self._bookmarks(pages),
            ViewerPreferences={"PrintScaling": "/None", "DisplayDocTitle": "true", "Direction": direction},
        )
        info = objects.new(
            Title=string(document.title), Creator=string(f"pnp {__version__}"), Producer="(ReportLab)"
        )
        return objects.finish(catalog, info, identity.digest())

    def _bookmarks(self, pages: list[str]) -> str:
        root = self.objects.new(Type="/Outlines")
        entries = [
            self.objects.new(Title=string(title), Parent=root.reference, Dest=[pages[page], "/Fit"])
            for title, page in self.document.bookmarks
        ]
        for before, after in pairwise(entries):
            before.set(Next=after.reference)
            after.set(Prev=before.reference)
        root.set(First=entries[0].reference, Last=entries[-1].reference, Count=len(entries))
        return root.reference

    def _marked(self, items: tuple[Item, ...], booklet_page: int) -> str:
        """Content with each stretch marked as part of the structure, or else as decoration."""
        out = []
        for item in items:
            if isinstance(item, Group) and item.tag:
                mark = self.structure.mark(item.tag, self.page, booklet_page)
                out.append(f"/{item.tag.role}<</MCID {mark}>>BDC\n{self._plain((item,))}EMC\n")
            elif isinstance(item, Group) and not item.reused:
                out.append(_grouped(item, self._marked(item.items, item.booklet_page or booklet_page)))
            else:
                out.append(f"/Artifact BMC\n{self._plain((item,))}EMC\n")
        return "".join(out)

    def _plain(self, items: tuple[Item, ...]) -> str:
        out = []
        for item in items:
            if isinstance(item, Shape):
                out.append(_shape(item))
            elif isinstance(item, Glyphs):
                name, font = self.fonts[item.font]
                self.used.setdefault("Font", {})[name] = self.font_references[name]
                out.append(
                    f"BT/{name} {number(item.size)} Tf {_color(item.color)} rg"
                    f" 1 0 0 -1 {item.x:.2f} {item.y:.2f} Tm{font.show(item.words, item.size)} ET\n"
                )
                if accents := font.accents(item):
                    out.append(_shape(Shape(accents, item.color)))
            elif isinstance(item, Group):
                out.append(self._do(item) if item.reused else _grouped(item, self._plain(item.items)))
            else:
                box = item.box
                matrix = _matrix((box.width, 0, 0, -box.height, box.x, box.bottom))
                out.append(f"q {matrix}{self._do(item.bitmap)}Q\n")
        return "".join(out)

    def _do(self, thing: Group | Bitmap) -> str:
        if thing not in self.stored:
            reference = self._form(thing) if isinstance(thing, Group) else self._image(thing)
            self.stored[thing] = f"X{len(self.stored)}", reference
        name, reference = self.stored[thing]
        self.used.setdefault("XObject", {})[name] = reference
        return f"/{name} Do\n"

    def _form(self, group: Group) -> str:
        outer, self.used = self.used, {}
        content = _grouped(group, self._plain(group.items)).encode()
        inner, self.used = self.used, outer
        return self.objects.stream(content, Subtype="/Form", BBox=_ANYWHERE, Resources=inner)

    def _image(self, bitmap: Bitmap) -> str:
        common = {"Subtype": "/Image", "Width": bitmap.width, "Height": bitmap.height, "BitsPerComponent": 8}
        stream = self.objects.stream
        mask = (
            stream(bitmap.alpha, "/FlateDecode", ColorSpace="/DeviceGray", **common) if bitmap.alpha else None
        )
        encoded = "/DCTDecode" if bitmap.jpeg else "/FlateDecode"
        return stream(bitmap.data, encoded, ColorSpace="/DeviceRGB", SMask=mask, **common)


def _grouped(group: Group, content: str) -> str:
    if group.matrix == IDENTITY and not group.clip:
        return content
    clip = f"{_path(group.clip)}W n\n" if group.clip else ""
    return f"q {'' if group.matrix == IDENTITY else _matrix(group.matrix)}{clip}{content}Q\n"
