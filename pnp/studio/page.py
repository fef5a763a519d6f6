"""The page and the files that it loads. All are known by name: no request ever names a path."""

import re
from functools import cache
from html import escape
from importlib.util import find_spec
from pathlib import Path

from pnp import unicode
from pnp.studio.words import words_in

STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
# The kit's own typefaces.
_FONTS = {
    "display.ttf": ("fontpkg_fraunces", "Fraunces[SOFT,WONK,opsz,wght].ttf"),
    "body.ttf": ("fontpkg_source_sans_3", "SourceSans3[wght].ttf"),
}


@cache
def static_files() -> dict[str, tuple[Path, str]]:
    """Each one's path and media type. Windows's own table of those is often wrong about scripts."""
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
    for name, (package, file) in _FONTS.items():
        if (spec := find_spec(package)) and spec.submodule_search_locations:
            files[name] = Path(spec.submodule_search_locations[0], "files", file)
    return {name: (path, _MEDIA_TYPES[path.suffix]) for name, path in files.items()}


def page_in(lang: str) -> str:
    """index.html, with a message in place of each {{key}}."""
    words = words_in(lang) | {"lang": lang, "dir": "rtl" if unicode.is_right_to_left(lang) else "ltr"}
    html = (STATIC / "index.html").read_text(encoding="utf-8")
    return re.sub(r"\{\{([\w.]+)\}\}", lambda found: escape(words[found[1]]), html)
