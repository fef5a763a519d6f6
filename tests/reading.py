"""Building a kit, and reading it back with libraries that had no hand in writing it."""

import os
import re
import shutil
import unicodedata
from pathlib import Path

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from PIL import ImageChops, ImageOps

import pnp

MM = 72 / 25.4
ROOT = Path(__file__).parent.parent
EVERY_PART = "score-pad,reference,cards,calibration"
LANGUAGES = ["en", "ar", "bn", "de", "el", "es", "fa", "fr", "he", "hi", "id", "it", "ja", "ko", "nl", "pl"]
LANGUAGES += ["pt-BR", "ru", "th", "tr", "uk", "vi", "zh-Hans", "zh-Hant"]
_PAINTED_AS = {"f*": "f", "F": "f", "s": "S", "B*": "B", "b": "B", "b*": "B"}
_PATH_OPERATORS = " ".join(["q Q cm m l c v y re h f S B n Do", *_PAINTED_AS])


def needs(*names, how="Install it to run this test."):
    """The first of these programs that is on the PATH. In CI, no test may be skipped for want of one."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is missing. {how}")


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def build(toml=None, **options):
    if toml is not None:
        write("pnp.toml", toml)
    (path,) = pnp.build(**options)
    return path


def page_texts(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def text_of(path):
    return " ".join(page_texts(path))


def render(path, page=0, dpi=100):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[page].render(scale=dpi / 72).to_pil().convert("RGB")


def look_alike(one, other):
    """PDFium rounds a colour differently the second time that it draws a stored shape."""
    return max(most for _, most in ImageChops.difference(one, other).getextrema()) <= 2


def ink_margin(image, dpi):
    """The narrowest blank edge of a rendered page, in mm."""
    box = ImageOps.invert(image.convert("L")).point(lambda value: 255 * (value > 24)).getbbox()
    return min(box[0], box[1], image.width - box[2], image.height - box[3]) / dpi * 25.4 if box else 100


def paths(path, page=0):
    """Each painted path as (f, S or B, its subpaths' points), in mm from the page's top left."""
    found = []

    def walk(owner, matrix, height):
        saved, subpaths = [], []
        for operands, operator in pikepdf.parse_content_stream(owner, _PATH_OPERATORS):
            name = _PAINTED_AS.get(str(operator), str(operator))
            if name == "q":
                saved.append(matrix)
            elif name == "Q":
                matrix = saved.pop()
            elif name == "cm":
                matrix = pikepdf.Matrix(*map(float, operands)) @ matrix
            elif name in ("m", "l", "c", "v", "y"):
                x, y = matrix.transform((float(operands[-2]), float(operands[-1])))
                subpaths += [[]] * (name == "m")
                subpaths[-1].append((x / MM, (height - y) / MM))
            elif name == "re":
                x, y, across, up = map(float, operands)
                corners = [(x, y), (x + across, y), (x + across, y + up), (x, y + up)]
                subpaths.append([(x / MM, (height - y) / MM) for x, y in map(matrix.transform, corners)])
            elif name == "Do":
                inner = owner.Resources.XObject[operands[0]]
                if inner.Subtype == "/Form":
                    walk(inner, matrix, height)
            elif name != "h":
                found.extend([(name, subpaths)] * (name != "n"))
                subpaths = []

    with pikepdf.open(path) as pdf:
        walk(pdf.pages[page], pikepdf.Matrix(), float(pdf.pages[page].MediaBox[3]))
    return found


def bounds(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def boxes(path, page, width, height, painted="fSB"):
    """The distinct outlines of that size, either way round, as (x, y, width, height)."""
    found = {
        tuple(round(value, 2) for value in bounds(points))
        for operator, subpaths in paths(path, page)
        for points in subpaths
        if operator in painted and len(points) > 3
    }
    sizes = ((width, height), (height, width))
    fitting = [b for b in found if any(abs(b[2] - w) < 0.05 and abs(b[3] - h) < 0.05 for w, h in sizes)]
    return sorted(fitting, key=lambda box: (round(box[1]), box[0]))


def segments(path, page=0):
    return [
        points
        for operator, subpaths in paths(path, page)
        for points in subpaths
        if operator == "S" and len(points) == 2
    ]


def characters(path, page=0):
    with pdfplumber.open(path) as pdf:
        return pdf.pages[page].chars


def structure(path):
    """The tag tree in reading order, as (role, description, depth)."""

    def walk(node, depth):
        yield str(node.S)[1:], str(node.get("/Alt", "")), depth
        for child in node.K:
            if isinstance(child, pikepdf.Dictionary) and "/S" in child:
                yield from walk(child, depth + 1)

    with pikepdf.open(path) as pdf:
        return list(walk(pdf.Root.StructTreeRoot.K, 0))


def descriptions(path):
    return [alt for role, alt, _ in structure(path) if role == "Figure"]


def squeezed(text):
    """Without the spaces and hyphens that line breaks add, and with marks in their canonical order."""
    return unicodedata.normalize("NFC", re.sub("[\\s\\-\u00ad\u200b\u2060\ufffe\x02]", "", text))
