"""The fonts that one typesetter has opened. Each is opened once, so a PDF never embeds one twice."""

from functools import cached_property
from pathlib import Path

from pnp.errors import Location, Problem
from pnp.inputs.paths import shown
from pnp.pages import Document, Glyphs, Group, leaves
from pnp.text import families
from pnp.text.face import Axes, Face
from pnp.text.families import FontFile


class FontLibrary:
    def __init__(self, files: tuple[Path, ...]) -> None:
        self._files = files
        self._faces: dict[tuple[Path, int, Axes], Face] = {}
        self._restricted: set[Face] = set()
        self._system: list[list[FontFile]] = []

    @cached_property
    def user_families(self) -> list[list[FontFile]]:
        by_family: dict[str, list[FontFile]] = {}
        for path in self._files:
            for font_file in families.user_fonts(path):
                by_family.setdefault(font_file.family, []).append(font_file)
        return list(by_family.values())

    def face(self, font_files: list[FontFile], weight: int, italic: bool, axes: Axes = ()) -> Face:
        font_file, settings = families.closest(font_files, weight, italic, axes)
        key = font_file.source, font_file.face.index, settings
        if key not in self._faces:
            self._faces[key] = Face(font_file.source, font_file.face, settings)
            if font_file.forbids_embedding():
                self._restricted.add(self._faces[key])
        return self._faces[key]

    def system_face(self, text: str, weight: int, italic: bool) -> Face | None:
        """The first that has `text`, but one that may be embedded before one that may not."""
        found = self._first_with(text, weight, italic)
        # Also after a miss: the font may have been installed since the last build.
        installed: list[list[FontFile]] = []
        for web in (False, True):
            if found is None:
                installed += families.system_families(web)
                self._system = sorted(installed, key=lambda files: files[0].forbids_embedding())
                found = self._first_with(text, weight, italic)
        return found

    def _first_with(self, text: str, weight: int, italic: bool) -> Face | None:
        faces = (self.face(font_files, weight, italic) for font_files in self._system)
        return next((face for face in faces if face.covers(text)), None)

    def warnings(self, document: Document) -> list[Problem]:
        colourless = [
            Location(shown(file.source)).problem(
                "this font's colours are OpenType-SVG, which cannot be printed, so they are left out.",
                "Use its COLR version, if it has one.",
            )
            for family in self.user_families
            for file in family
            if file.has_only_svg_colour()
        ]
        return [*colourless, *self._licence_warnings(document)]

    def _licence_warnings(self, document: Document) -> list[Problem]:
        """For the fonts in `fonts.files`, and for any other that the document uses."""
        paths = [file.source for family in self.user_families for file in family if file.forbids_embedding()]
        if self._restricted:
            seen: set[Group] = set()
            drawn = (item for page in document.pages for item in leaves(page.items, seen))
            used = {item.font for item in drawn if isinstance(item, Glyphs)}
            paths += sorted(face.source for face in self._restricted if face in used)
        return [
            Location(shown(path)).problem(
                "this font's licence settings forbid embedding it in a document.",
                "Check its licence before you share the kit, or use another font.",
            )
            for path in dict.fromkeys(paths)
        ]
