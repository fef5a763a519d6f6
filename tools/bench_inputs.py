"""Writes the benchmark's inputs in the working folder. Each argument names a function here."""

import json
import shutil
import sys
from html import escape
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pypdfium2
from PIL import Image


def photo(name: str, size: tuple[int, int] = (8000, 6000)) -> None:
    """Detail at every scale, so that it compresses like a photograph."""
    coarse = [
        Image.effect_noise((side * 4, side * 3), 70).resize(size, Image.Resampling.BICUBIC)
        for side in (20, 80, 300)
    ]
    grain = Image.effect_noise(size, 30)
    Image.merge("RGB", [Image.blend(channel, grain, 0.2) for channel in coarse]).save(name, quality=90)


def photos() -> None:
    photo("x.jpg")
    photo("o.jpg")


def phone_photos() -> None:
    """Twelve megapixels each. The copies have other names, so each is read in full."""
    photo("photo-0.jpg", (3024, 4032))
    for number in range(1, 30):
        shutil.copy("photo-0.jpg", f"photo-{number}.jpg")
    rows = (f"{name},photo-{number}.jpg\n" for number, name in enumerate(names(30)))
    Path("photos.csv").write_text(f"name,picture\n{''.join(rows)}")
    sides = (
        f'tiles.{side} = {{ art = "photo-{at}.jpg", focus = "centre" }}\n' for at, side in enumerate("xo")
    )
    Path("centred.toml").write_text("".join(sides))


def names(count: int) -> list[str]:
    """Made up, and all different."""
    syllables = ["ma", "li", "so", "ben", "ka", "ro", "ne", "ta"]
    return ["".join(three).title() for three in product(syllables, repeat=3)][:count]


def class_lists() -> None:
    for count in (30, 300):
        Path(f"{count}.csv").write_text("\n".join(["name", *names(count)]))


def peers() -> None:
    """The same words on the same number of pages, without the pictures."""
    pages = [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument("output/kit-en-a4.pdf")
    ]
    body = "\n#pagebreak()\n".join(f"#{json.dumps(page, ensure_ascii=False)}" for page in pages)
    Path("peer.typ").write_text(f'#set text(font: "Source Sans 3", size: 10.5pt)\n{body}', encoding="utf-8")
    spec = find_spec("fontpkg_source_sans_3")
    assert spec and spec.origin
    font = (Path(spec.origin).parent / "files/SourceSans3[wght].ttf").as_uri()
    style = f'@font-face {{font-family: Body; src: url("{font}")}}'
    style += "p {font: 10.5pt Body} p + p {break-before: page}"
    html = f"<meta charset=utf-8><style>{style}</style>" + "".join(f"<p>{escape(page)}</p>" for page in pages)
    Path("peer.html").write_text(html, encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
