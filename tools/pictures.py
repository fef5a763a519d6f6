"""Renders the pictures in the README and the docs from real kits. Run it with `make pictures`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops
from playwright.sync_api import expect, sync_playwright
from recipes import DOCS, recipes

TABLE, GAP = (223, 219, 210), 14
STUDIO = """
paper = "a4"
tiles.x = { name = "Mia", art = "child.jpg" }
tiles.o = { name = "Ben", art = "text:🦊" }
"""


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


def recipe_pages(name: str, pdf: pypdfium2.PdfDocument) -> list[Image.Image]:
    if name == "gift":  # the cover, and then the components
        return [page(pdf, number, 440) for number in (0, *range(len(pdf) - 3, len(pdf)))]
    return [page(pdf, 0, 440) if name == "cover" else opening(page(pdf, 0, 620))]


def screenshot(folder: Path) -> None:
    folder.mkdir()
    shutil.copy(DOCS / "art/child.jpg", folder)
    (folder / "pnp.toml").write_text(STUDIO, encoding="utf-8")
    command = [sys.executable, "-m", "pnp", "studio", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            assert server.stdout
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 1280, "height": 780}, locale="en-GB")
            tab.goto(server.stdout.readline())
            tab.locator("#thumbnails button").nth(7).dispatch_event("click")
            tab.locator("#thumbnails button").last.locator("canvas").wait_for()
            expect(tab.locator("#pages .sheet").nth(7).locator("canvas")).to_be_visible()
            tab.wait_for_timeout(2000)  # for the remaining thumbnails
            tab.screenshot(path=DOCS / "pictures/studio.png")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        kit = build(folder, ["build"])
        save("kit", [page(kit, number, 440) for number in (0, 2, 6, 8)])
        (folder / "class.txt").write_text("Mia\nBen\nSophie\nNoah\nZoë\nOmar\nAva\nLuca", encoding="utf-8")
        sheets = build(
            folder,
            [
                "build",
                "--players",
                "class.txt",
                "--only",
                "pocket,small-cards,tournament",
                "--rule",
                "rounds=3",
            ],
        )
        save("class", [page(sheets, number, 440) for number in range(3)])
        screenshot(folder / "birthday")
        save(
            "scripts",
            [page(build(folder, ["build", "--lang", tag]), 0, 440) for tag in ("ru", "ar", "hi", "ja")],
        )
        for recipe in recipes():
            recipe.write_files(folder / recipe.name)
            pdf = build(folder / recipe.name, recipe.arguments)
            save(recipe.name, recipe_pages(recipe.name, pdf))


if __name__ == "__main__":
    main()
