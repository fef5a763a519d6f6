"""Renders the pictures in the README and the docs from real kits. Run it with `make pictures`."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops
from recipes import DOCS, recipes

TABLE, GAP = (223, 219, 210), 14


def build(folder: Path, arguments: list[str]) -> pypdfium2.PdfDocument:
    command = [sys.executable, "-m", "pnp", *arguments, "--paper", "a4"]
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    return pypdfium2.PdfDocument((folder / done.stdout.strip()).read_bytes())


def page(pdf: pypdfium2.PdfDocument, number: int, width: int) -> Image.Image:
    large = pdf[number].render(scale=3 * width / pdf[number].get_width()).to_pil().convert("RGB")
    return large.reduce(3)


def save(name: str, pages: list[Image.Image]) -> None:
    table = Image.new("RGB", (sum(p.width + GAP for p in pages) + GAP, pages[0].height + 2 * GAP), TABLE)
    for at, one in enumerate(pages):
        table.paste(one, (GAP + at * (one.width + GAP), GAP))
    table.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        DOCS / "pictures" / f"{name}.png", optimize=True
    )


def opening(image: Image.Image) -> Image.Image:
    """The top of what is printed on a page."""
    inked = ImageChops.invert(image).getbbox()
    top = max(0, (inked[1] if inked else 0) - 20)
    return image.crop((0, top, image.width, top + image.height * 2 // 5))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        kit = build(folder, ["build", "--with", "cards"])
        save("kit", [page(kit, number, 440) for number in (0, 1, 5, 26)])
        save(
            "scripts",
            [page(build(folder, ["build", "--lang", tag]), 0, 440) for tag in ("ru", "ar", "hi", "ja")],
        )
        for recipe in recipes():
            recipe.write_files(folder / recipe.name)
            save(recipe.name, [opening(page(build(folder / recipe.name, recipe.arguments), 0, 620))])


if __name__ == "__main__":
    main()
