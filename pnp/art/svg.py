"""SVG art: checked, cut off from everything outside its folder, and rendered by resvg."""

import os
import re
import subprocess
import sys
import zlib
from base64 import b64decode, b64encode
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from pkgutil import iter_modules
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image

from pnp.art.raster import FORMATS, MAX_PIXELS
from pnp.errors import Location, quoted
from pnp.inputs import marked_encoding, read_bytes, shown

MAX_BYTES, MAX_ELEMENTS, MAX_DEPTH, MAX_NESTED_FILES = 10_000_000, 100_000, 100, 3
MAX_SECONDS = 10
_SVG = "http://www.w3.org/2000/svg"
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54, "em": 16}

# In a process of its own, a drawing that hangs or crashes the renderer cannot take the build with it.
_RENDER = """
import os, sys, resvg_py
source = sys.stdin.buffer.read().decode()
generic = ["font", "serif", "sans_serif", "monospace", "cursive", "fantasy"]
fallback = {f"{name}_family": "Source Sans 3" for name in generic}
try:
    png = resvg_py.svg_to_bytes(
        svg_string=source, dpi=96, font_size=16, font_dirs=sys.argv[1:], resources_dir=os.devnull,
        skip_system_fonts="text" not in source, **fallback)
except ValueError as broken:
    sys.exit(str(broken))
sys.stdout.buffer.write(bytes(png))
"""


def is_svg(head: bytes) -> bool:
    text = head.decode(marked_encoding(head) or "utf-8", "ignore").lstrip("\ufeff \t\r\n")
    return text.startswith("<") or head.startswith(b"\x1f\x8b")


def read_svg(path: Path, width: int, height: int, cover: bool, links: list[Path]) -> Image.Image:
    """The drawing, sized to cover or fit in that many pixels. Adds the files that it uses to `links`."""
    location = Location(shown(path))
    root = _safe_tree(read_bytes(path, MAX_BYTES), path, links, 0)
    own_width, own_height = _size(root)
    scale = (max if cover else min)(width / own_width, height / own_height)
    scale = min(scale, 8000 / max(own_width, own_height))
    root.set("viewBox", root.get("viewBox") or f"0 0 {own_width} {own_height}")
    root.set("width", str(max(1, round(own_width * scale))))
    root.set("height", str(max(1, round(own_height * scale))))
    fonts = [module.name for module in iter_modules() if module.name.startswith(("fontpkg_", "noto_cjk_"))]
    folders = [os.path.dirname(spec.origin) for spec in map(find_spec, fonts) if spec and spec.origin]
    command = [sys.executable, "-P", "-c", _RENDER, *folders]
    try:
        done = subprocess.run(
            command, input=ElementTree.tostring(root), capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise location.error(
            f"the drawing takes over {MAX_SECONDS} seconds to render.", "Export it as a PNG."
        ) from None
    if done.returncode:
        cause = (
            done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:100] or "the renderer stopped"
        )
        raise location.error(f"the drawing cannot be rendered ({cause}).", "Export it as a PNG.")
    return Image.open(BytesIO(done.stdout)).convert("RGBA")


def _size(root: ElementTree.Element) -> tuple[float, float]:
    def pixels(name: str) -> float:
        found = re.fullmatch(r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)\s*([a-z]*)\s*", root.get(name, ""))
        return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0

    if pixels("width") > 1e-6 and pixels("height") > 1e-6:
        return pixels("width"), pixels("height")
    try:
        _, _, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        width = height = 0
    if 1e-6 < width < 1e12 and 1e-6 < height < 1e12:
        return width, height
    root.attrib.pop("viewBox", None)
    return pixels("width") or 300, pixels("height") or 150  # a browser's default


def _safe_tree(data: bytes, path: Path, links: list[Path], nesting: int) -> ElementTree.Element:
    location = Location(shown(path))
    root = _parse(data, location)
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise location.error(
            "this is XML or HTML, but not an SVG picture.", "Export the drawing as SVG or PNG."
        )
    _check_size(root, location)
    # resvg opens a link to an element that it does not know as a file, so an id may not hold a path.
    ids = (element.get("id", "") for element in root.iter())
    anchors = {f"#{name}" for name in ids if re.fullmatch(r"[^/\\]+", name)}
    for element in root.iter():
        if "}" not in element.tag:
            element.tag = f"{{{_SVG}}}{element.tag}"
        kind = element.tag.rpartition("}")[2]
        for name, target in [
            (name, value.strip()) for name, value in element.items() if name.endswith("href")
        ]:
            if target in anchors and kind != "image":
                continue
            if kind in ("image", "feImage") and target[:1] not in ("", "#"):
                element.set(name, _embedded(target, path, links, nesting))
            elif kind == "use" and target[:1] not in ("", "#"):
                raise location.error(
                    f"it links to {quoted(target)}.", "Copy what it uses into the SVG itself."
                )
            else:
                del element.attrib[name]
    return root


def _parse(data: bytes, location: Location) -> ElementTree.Element:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(31).decompress(data, MAX_BYTES + 1)
        if encoding := marked_encoding(data):
            data = re.sub(r"<\?xml.*?\?>", "", data.decode(encoding).lstrip("\ufeff"), count=1).encode()
        # Illustrator names its namespaces with entities; only ones that could multiply are refused.
        entities = re.findall(rb"""<!ENTITY\s+[\w.-]+\s+(?:"[^"&<]{0,300}"|'[^'&<]{0,300}')\s*>""", data)
        if data.count(b"<!ENTITY") != len(entities):
            raise location.error(
                "it defines XML entities that could read files or grow without end.", "Save it as plain SVG."
            )
        if (
            len(data) > MAX_BYTES
            or data.count(b"<") > 2 * MAX_ELEMENTS
            or (entities and data.count(b"&") > MAX_ELEMENTS)
        ):
            raise location.error(
                f"the drawing is huge: over 10 MB or {MAX_ELEMENTS:,} elements.", "Export it as a PNG."
            )
        return ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, zlib.error, ValueError, LookupError) as broken:
        raise location.error(f"this is not a valid SVG ({broken}).", "Export it again.") from None


def _check_size(root: ElementTree.Element, location: Location) -> None:
    """Counts what each <use> brings in, so that a small file cannot stand for a vast drawing."""
    by_id = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    sizes: dict[ElementTree.Element, tuple[int, int]] = {}

    def measure(element: ElementTree.Element, depth: int) -> tuple[int, int]:
        if element not in sizes and depth <= MAX_DEPTH:
            links = [value.strip() for name, value in element.attrib.items() if name.endswith("href")]
            inner = [
                measure(child, depth + 1) for child in (*element, *(by_id[to] for to in links if to in by_id))
            ]
            sizes[element] = (
                1 + sum(count for count, _ in inner),
                1 + max((deep for _, deep in inner), default=0),
            )
        count, deep = sizes.get(element, (0, 1))
        if depth + deep > MAX_DEPTH:
            raise location.error(
                f"the drawing is nested over {MAX_DEPTH} deep.", "Ungroup it, or export it as a PNG."
            )
        if count > MAX_ELEMENTS:
            raise location.error(
                f"the drawing is huge: over {MAX_ELEMENTS:,} elements.", "Export it as a PNG."
            )
        return count, deep

    measure(root, 0)


def _embedded(target: str, path: Path, links: list[Path], nesting: int) -> str:
    """A linked picture as a checked data: address, so that the renderer opens no file."""
    location = Location(shown(path))
    if target.lower().startswith("data:"):
        kind, _, payload = target.partition(",")
        try:
            data = (
                b64decode(unquote(payload) + "==") if "base64" in kind.lower() else unquote_to_bytes(payload)
            )
        except ValueError:
            raise location.error("a picture inside it is damaged.", "Export the drawing again.") from None
    else:
        folder = Path(os.path.realpath(path.parent))
        linked = Path(os.path.realpath(folder / unquote(target).replace("\0", "")))
        if re.match(r"[a-zA-Z][\w+.-]*:|//", target) or folder not in linked.parents:
            raise location.error(
                f"it links to {quoted(target)}, outside its own folder.",
                "Embed that picture, or put it beside the SVG.",
            )
        data = read_bytes(linked, MAX_BYTES)
        links.append(linked)
    if is_svg(data[:1000]):
        if nesting >= MAX_NESTED_FILES:
            raise location.error("drawings are nested inside each other too deeply.", "Export it as a PNG.")
        return (
            "data:image/svg+xml;base64,"
            + b64encode(ElementTree.tostring(_safe_tree(data, path, links, nesting + 1))).decode()
        )
    try:
        image = Image.open(BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS / 4:
            raise ValueError
        if image.format not in ("PNG", "JPEG", "GIF", "WEBP"):
            image.convert("RGBA").save(file := BytesIO(), "PNG")
            return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    except (OSError, ValueError, Image.DecompressionBombError):
        raise location.error(
            "a picture in it is damaged or over 50 megapixels.", "Export the drawing as a PNG."
        ) from None
    return f"data:image/{str(image.format).lower()};base64,{b64encode(data).decode()}"
