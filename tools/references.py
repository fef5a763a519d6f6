"""Small pictures of the kit's pages, which tests/test_references.py compares with today's.

Run this file (`make references`) to renew the pictures that no longer match. Then look at each one.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageChops, ImageFilter

import pnp

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "tests" / "references"

# A stored pixel is one point wide. Drawing it larger first hides how the renderer rounds to pixels.
OVERSAMPLING = 3
# How far a channel may be off, out of 255, averaged over a square of each radius in pixels.
# The small square sees a pip or an underline; the large one sees a pale colour change.
TOLERANCES = {1: 32, 8: 9}


class Reference(NamedTuple):
    options: dict[str, object]
    page: int = 0
    toml: str = ""


TRICKTACTOE, ROYAL = {"game": "tricktactoe"}, {"game": "royal"}
NAMES = 'tiles.x.name = "Mia"\ntiles.o = { name = "Ben", color = "purple" }'
OWN_ART = """
tiles.x = { name = "Mia", art = "art/fox.svg" }
tiles.o = { name = "Ben", art = "text:★", color = "purple" }
"""
OWN_TILES = f'tiles.shape = "round"\ntiles.bleed = "2mm"{OWN_ART}'
REFERENCES = {
    "rules-tricktactoe": Reference({"only": "rules", **TRICKTACTOE}),
    "rules-royal": Reference({"only": "rules", **ROYAL}),
    "walkthrough-tricktactoe": Reference({"only": "walkthrough", **TRICKTACTOE}),
    "walkthrough-tables": Reference({"only": "walkthrough", **TRICKTACTOE}, page=-1),
    "walkthrough-royal": Reference({"only": "walkthrough", **ROYAL}),
    "board-tricktactoe": Reference({"only": "board", **TRICKTACTOE}),
    "board-royal": Reference({"only": "board", **ROYAL}),
    "board-split": Reference({"only": "board", "paper": "a5", **TRICKTACTOE}),
    "tiles": Reference({"only": "tiles"}),
    "tiles-own-art": Reference({"only": "tiles"}, toml=OWN_TILES),
    "score-pad-tricktactoe": Reference({"only": "score-pad", **TRICKTACTOE}),
    "score-pad-royal-names": Reference({"only": "score-pad", **ROYAL}, toml=NAMES),
    "reference": Reference({"only": "reference"}),
    "cards-numbers": Reference({"only": "cards", **TRICKTACTOE}),
    "cards-clubs": Reference({"only": "cards", **TRICKTACTOE}, page=6),
    "cards-courts": Reference({"only": "cards", **ROYAL}, page=2),
    "cards-back-tricktactoe": Reference({"only": "cards", "paper": "a5", **TRICKTACTOE}, page=1),
    "cards-back-royal": Reference({"only": "cards", "paper": "a5", **ROYAL}, page=1),
    "calibration-front": Reference({"only": "calibration"}),
    "calibration-back": Reference({"only": "calibration"}, page=1),
    "cover": Reference({"only": "cover,rules,board"}, toml='dedication = "For Mia"\nauthor = "The Owl Club"'),
    "overview": Reference({"only": "rules,board"}),
    "puzzles-royal": Reference({"only": "puzzles", **ROYAL}),
    "puzzles-answers": Reference({"only": "puzzles", **TRICKTACTOE}, page=-1),
    "pocket": Reference({"only": "pocket"}, toml=OWN_TILES),
    "pocket-royal": Reference({"only": "pocket,small-cards", **ROYAL}),
    "small-cards": Reference({"only": "small-cards", **TRICKTACTOE}),
    "box": Reference({"only": "box"}, toml=OWN_TILES),
    "cards-own-suits": Reference({"only": "cards", **ROYAL}, page=2, toml=OWN_ART),
    "cards-large-print": Reference({"only": "cards", "theme": "large-print", **ROYAL}, page=2),
    "worksheet": Reference({"only": "worksheet"}),
    "tournament": Reference({"only": "tournament"}),
    "booklet": Reference({"only": "rules,walkthrough", "booklet": True, **ROYAL}, page=-1),
    "theme-ink-saver": Reference({"only": "rules", "theme": "ink-saver", **TRICKTACTOE}),
    "theme-large-print": Reference({"only": "walkthrough", "theme": "large-print", **ROYAL}),
    "theme-playful": Reference({"only": "walkthrough", "theme": "playful", **TRICKTACTOE}, toml=OWN_TILES),
    "script-arabic": Reference({"only": "walkthrough", "lang": "ar", **TRICKTACTOE}),
    "script-hebrew": Reference({"only": "rules", "lang": "he", **ROYAL}),
    "script-devanagari": Reference({"only": "reference", "lang": "hi"}),
    "script-japanese": Reference({"only": "reference", "lang": "ja"}),
    "script-thai": Reference({"only": "reference", "lang": "th"}),
    "script-cyrillic": Reference({"only": "reference", "lang": "ru"}),
}


def picture_of(pdf: Path, page: int) -> Image.Image:
    with pypdfium2.PdfDocument(pdf) as document:
        large = document[page % len(document)].render(scale=OVERSAMPLING).to_pil()
        return large.convert("RGB").reduce(OVERSAMPLING)


def draw(reference: Reference) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "docs" / "art", "art")
        Path("pnp.toml").write_text(reference.toml, encoding="utf-8")
        (pdf,) = pnp.build(**{"paper": "a4", **reference.options})
        return picture_of(pdf, reference.page)


def stored(name: str) -> Image.Image:
    with Image.open(FOLDER / f"{name}.png") as picture:
        return picture.convert("RGB")


def compact(picture: Image.Image) -> Image.Image:
    """A third of the bytes, and well within the tolerance."""
    return picture.quantize(256, Image.Quantize.MAXCOVERAGE)


def changes(before: Image.Image, after: Image.Image) -> Image.Image:
    """A mask that is white where the two differ by more than the tolerance."""
    if before.size != after.size:
        return Image.new("L", after.size, 255)
    mask = Image.new("L", after.size)
    for radius, tolerance in TOLERANCES.items():
        blur = ImageFilter.BoxBlur(radius)
        for channel in ImageChops.difference(before.filter(blur), after.filter(blur)).split():
            mask.paste(255, mask=channel.point([0] * (tolerance + 1) + [255] * (255 - tolerance)))
    return mask


def side_by_side(before: Image.Image, after: Image.Image) -> Image.Image:
    """The reference, today's page, and that page faded with its changes in magenta."""
    marked = Image.blend(after, Image.new("RGB", after.size, "white"), 0.75)
    marked.paste("magenta", mask=changes(before, after).filter(ImageFilter.MaxFilter(3)))
    sheet = Image.new("RGB", (before.width + 2 * after.width, max(before.height, after.height)), "white")
    sheet.paste(before)
    sheet.paste(after, (before.width, 0))
    sheet.paste(marked, (before.width + after.width, 0))
    return sheet


def renew() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, reference in REFERENCES.items():
        path, picture = FOLDER / f"{name}.png", draw(reference)
        if not path.exists() or changes(stored(name), picture).getbbox():
            compact(picture).save(path, optimize=True)
            print(f"Wrote {path}")
    for path in sorted(FOLDER.glob("*.png")):
        if path.stem not in REFERENCES:
            path.unlink()
            print(f"Removed {path}")


if __name__ == "__main__":
    renew()
