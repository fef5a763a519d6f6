"""What a user does in the studio's page, for the tests that drive a browser."""

import tomllib
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect
from reading import page_texts, render, write

GREEN, BLUE, RED = (0, 255, 0), (0, 0, 255), (255, 0, 0)
# Drops or pastes files on an element. A drop lands at these shares of its width and height.
_WITH_FILES = """(element, [kind, files, [across, down]]) => {
  const data = new DataTransfer();
  for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
  const box = element.getBoundingClientRect();
  const options = {
    bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data,
    clientX: box.x + across * box.width, clientY: box.y + down * box.height,
  };
  element.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
}"""


def stripes(*colors):
    image = Image.new("RGB", (len(colors), 1))
    image.putdata(colors)
    image.resize((900 * len(colors), 900), Image.Resampling.NEAREST).save(file := BytesIO(), "PNG")
    return file.getvalue()


def colors_in(image):
    """The test colours that cover a fair share of it."""
    nearly = image.convert("RGB").point(lambda value: 0 if value < 8 else 255 if value > 247 else value)
    counts = {color: count for count, color in nearly.getcolors(10**7)}
    return {color for color in (GREEN, BLUE, RED) if counts.get(color, 0) > image.width * image.height / 200}


def tile_sheet(pdf):
    return render(pdf, next(at for at, text in enumerate(page_texts(pdf)) if "· Tiles" in text), 60)


def player(page, mark):
    return page.get_by_role("region", name=f"Player {mark}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_panel(page, name, with_samples=False):
    """Each sample in the kit's tab is a build of its own."""
    page.unroute("**/sample/**")
    if not with_samples:
        page.route("**/sample/**", lambda route: route.fulfill(status=204))
    page.get_by_role("tab", name=name).click()


def reload(page):
    """Returns once the page's scripts have made its controls."""
    page.reload()
    page.locator(".player").first.wait_for()


def unfold(page, name):
    page.locator("summary", has_text=name).click()


def project_file():
    return tomllib.loads(Path("pnp.toml").read_text(encoding="utf-8"))


def saved(page):
    expect(page.locator("#status")).to_contain_text("Saved in")
    return project_file()


def painted(page):
    """Waits until the pages have followed every change."""
    expect(page.locator("#status")).not_to_have_attribute("data-state", "saving")
    expect(page.locator("body.behind, #pages .waiting")).to_have_count(0)


def download(page, button="Download PDF"):
    with page.expect_download() as started:
        press(page, button)
    started.value.save_as(path := Path("downloads", started.value.suggested_filename))
    return path


def choose(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        button.click()
    with page.expect_response("**/upload/**"):
        chooser.value.set_files(write(f"elsewhere/{name}", data))


def drop(element, files, at=(0.5, 0.5), kind="drop"):
    """`files` has each one's bytes by its name."""
    element.evaluate(_WITH_FILES, [kind, [(name, list(data)) for name, data in files.items()], at])
