"""Each of the studio's jobs, done in a real browser, and read back from the PDF that it gives."""

import re
import tomllib
from io import BytesIO
from pathlib import Path

import polib
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from reading import build, page_texts, render, text_of, write

GREEN, BLUE, RED = (0, 255, 0), (0, 0, 255), (255, 0, 0)
WITH_FILE = """(element, [kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "picture.png"));
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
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


def open_panel(page, name):
    page.get_by_role("tab", name=name).click()


def saved(page):
    expect(page.locator("#status")).to_contain_text("Saved in")
    return tomllib.loads(Path("pnp.toml").read_text(encoding="utf-8"))


def download(page):
    with page.expect_download() as started:
        press(page, "Download PDF")
    started.value.save_as(path := Path("downloads", started.value.suggested_filename))
    return path


def choose(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        button.click()
    with page.expect_response("**/upload/**"):
        chooser.value.set_files(write(f"elsewhere/{name}", data))


def test_names_colours_and_emoji_reach_the_download_which_is_what_a_build_writes(page):
    player(page, "X").get_by_label("Name").press_sequentially("<b>Mia Lee")
    player(page, "X").get_by_label("Another colour").fill("#0000ff")
    player(page, "O").get_by_role("button", name="Emoji").click()
    page.get_by_label("Search in English").fill("fox")
    page.get_by_role("button", name="🦊").click()
    page.get_by_label("Round").check()
    pdf = download(page)
    assert "<b>Mia Lee leads" in text_of(pdf) and text_of(pdf).count("🦊") >= 7
    assert colors_in(tile_sheet(pdf)) == {BLUE} and saved(page)["tiles"]["shape"] == "round"
    assert (pdf.name, pdf.read_bytes()) == (build().name, build().read_bytes())
    expect(page.get_by_text("Print at 100%")).to_be_visible()


def test_pictures_can_be_chosen_dropped_pasted_and_removed(page):
    choose(page, player(page, "X").get_by_role("button", name="Picture"), "green.png", stripes(GREEN))
    expect(page.locator("#page-number")).to_have_text("Page 8 of 9")
    player(page, "O").evaluate(WITH_FILE, ["drop", list(stripes(BLUE))])
    expect(player(page, "O").get_by_role("slider")).to_be_visible()
    assert colors_in(tile_sheet(download(page))) == {GREEN, BLUE}
    player(page, "X").hover()
    page.locator("body").evaluate(WITH_FILE, ["paste", list(stripes(RED))])
    player(page, "O").get_by_role("button", name="Remove").click()
    expect(player(page, "O").get_by_role("slider")).to_be_hidden()
    assert colors_in(tile_sheet(download(page))) == {RED}


def test_dragging_needs_no_server_and_prints_what_it_showed(page):
    write("wide.png", stripes(GREEN, BLUE, RED))
    write("pnp.toml", 'tiles.x.art = "wide.png"')
    tile = player(page, "X").get_by_role("application")
    expect(tile.locator(".frame img")).to_be_attached()
    box, held = tile.bounding_box(), []
    page.route("**/change", lambda route: held.append(route))
    page.mouse.move(box["x"] + 10, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + 10 + 3 * box["width"], box["y"] + 50, steps=5)
    assert held == []
    page.mouse.up()
    assert colors_in(Image.open(BytesIO(tile.screenshot()))) == {GREEN} and len(held) == 1
    held[0].continue_()
    page.unroute("**/change")
    assert colors_in(tile_sheet(download(page))) == {GREEN}
    zoom = saved(page)["tiles"]["x"]["art"][0]["zoom"]
    for key in ["+"] * 4 + ["ArrowLeft"] * 25:
        tile.press(key)
    assert colors_in(tile_sheet(download(page))) == {GREEN, BLUE}
    assert saved(page)["tiles"]["x"]["art"][0]["zoom"] == pytest.approx(zoom * 1.1**4, abs=0.02)
    press(page, "Automatic crop")
    assert saved(page)["tiles"]["x"]["art"] == "wide.png"


def test_every_control_of_the_kit_reaches_the_download(page):
    open_panel(page, "The kit")
    first_example = page_texts(download(page))[5]
    page.get_by_role("checkbox", name="TrickTacToe", exact=True).uncheck()
    page.get_by_role("checkbox", name="Score pads").check()
    page.get_by_role("radio", name="Playful").check()
    page.get_by_label("Paper").select_option("letter")
    page.get_by_label("Dedication").fill("For Noor")
    page.get_by_role("switch", name="An Ace is the lowest card").check()
    press(page, "Show another example game")
    press(page, "One more")
    press(page, "Type the names")
    page.get_by_label("Write one name on each line").fill("Ada\nBo\nCy\nDi")
    press(page, "Use these names")
    expect(page.get_by_text("class.txt")).to_be_visible()
    pdf = download(page)
    texts = page_texts(pdf)
    assert pdf.name == "kit-en-letter.pdf" and "TrickTacToe" not in "".join(texts)
    assert "For Noor" in texts[0] and "An Ace is the lowest card." in texts[0] and first_example not in texts
    assert sum("Score pads · Cy and Di" in text for text in texts) == 2 and b"Fredoka" in pdf.read_bytes()
    page.get_by_label("Language").first.select_option("de")
    assert "Spielplan" in text_of(download(page))
    expect(page.locator(".sample img")).to_have_count(page.locator(".sample").count())


def test_large_page_is_the_pdfs_and_the_view_keeps_its_place(page):
    open_panel(page, "The kit")
    page.locator("#thumbnails button").nth(5).click()
    press(page, "Zoom in")
    place = page.locator("#pages").evaluate("view => view.scrollTop")
    press(page, "Show another example game")
    assert saved(page)["seed"] == 2 and page.locator("#pages").evaluate("view => view.scrollTop") == place
    press(page, "Whole page")
    sheet = page.locator("#pages .sheet").nth(5)
    expect(sheet).not_to_have_class(re.compile("waiting"))
    shown = Image.open(BytesIO(page.request.get(sheet.locator("img").evaluate("image => image.src")).body()))
    own, other = (render(download(page), at, round(shown.width, -2) / 210 * 25.4).reduce(4) for at in (5, 4))
    unlike = [max(ImageStat.Stat(ImageChops.difference(shown.reduce(4), one)).mean) for one in (own, other)]
    assert unlike[0] < 3 < unlike[1]
    page.get_by_role("checkbox", name="Cover").check()
    expect(page.locator("#page-number")).to_have_text("Page 1 of 10")


def test_quick_typing_queues_no_builds_and_is_undone_at_once(page):
    held, name = [], player(page, "X").get_by_label("Name")
    page.route("**/change", lambda route: route.continue_() if held.append(route) or held[1:] else None)
    name.press_sequentially("Maximiliana")
    held[0].continue_()
    assert saved(page)["tiles"]["x"]["name"] == "Maximiliana" and len(held) == 2
    page.get_by_label("Round").check()
    press(page, "Undo")
    expect(page.get_by_label("Square")).to_be_checked()
    press(page, "Redo")
    assert saved(page)["tiles"]["shape"] == "round"


def test_translation_is_started_printed_and_saved_for_poedit(page):
    open_panel(page, "Words")
    press(page, "New language")
    page.get_by_label("The language’s name or code").fill("Swedish")
    press(page, "Start translating")
    progress = page.locator("#progress")
    expect(progress).to_have_text(re.compile(r"Left to do: (\d+) of \1"))
    page.get_by_label("Two games, nine spaces").press_sequentially("Två spel")
    page.get_by_role("searchbox").fill("cannot be captured, because")
    field = page.get_by_label("Space {spared} cannot be captured")
    field.fill("Rutan är skyddad ")
    expect(page.locator(".entry .error")).to_contain_text("{spared} is missing")
    press(page, "Insert {spared}")
    expect(page.locator(".entry .error")).to_have_count(0)
    saved(page)
    po = polib.pofile("locales/sv.po")
    assert {e.msgstr for e in po.translated_entries()} == {"Två spel", "Rutan är skyddad {spared}"}
    expect(progress).to_have_text(f"Left to do: {len(po) - 2} of {len(po)}")
    assert text_of(download(page)).startswith("Två spel")


def test_correcting_a_shipped_translation_turns_to_its_page(page):
    write("pnp.toml", 'lang = "de"')
    open_panel(page, "Words")
    expect(page.locator("#progress")).to_have_text("Everything is translated.")
    page.get_by_role("searchbox").fill("Your turn")
    page.get_by_label("Your turn", exact=True).fill("Nun du")
    expect(page.locator("#thumbnails [aria-current]")).to_have_attribute("title", re.compile("Regeln"))
    at = int(page.locator("#thumbnails [aria-current]").inner_text()) - 1
    assert at > 0 and "Nun du" in page_texts(download(page))[at]


def test_text_editors_change_shows_up_and_keeps_its_comments(page):
    write("pnp.toml", "# For the party\nauthor = 'Us'\n[tiles.x]\nname = 'Mia'  # eight today\n")
    expect(player(page, "X").get_by_label("Name")).to_have_value("Mia")
    player(page, "X").get_by_label("Name").fill("Zoë")
    saved(page)
    assert Path("pnp.toml").read_text(encoding="utf-8") == (
        "# For the party\nauthor = 'Us'\n[tiles.x]\nname = 'Zoë'  # eight today\n"
    )


def test_second_tab_is_not_overwritten_in_silence(page, open_tab):
    held = []
    page.route("**/change", lambda route: route.continue_() if held else held.append(route))
    player(page, "X").get_by_label("Name").fill("Mia")
    other = open_tab()
    player(other, "X").get_by_label("Name").fill("Zoë")
    saved(other)
    held[0].continue_()
    expect(player(page, "X")).to_contain_text("This was just changed in another window")
    expect(player(page, "X").get_by_label("Name")).to_have_value("Zoë")
    assert saved(page)["tiles"]["x"]["name"] == "Zoë"
    press(page, "Use mine instead")
    expect(player(other, "X").get_by_label("Name")).to_have_value("Mia")


def test_problems_stand_beside_their_controls_while_the_pages_stay(page):
    Image.new("RGB", (40, 40), "green").save(small := BytesIO(), "PNG")
    choose(page, player(page, "O").get_by_role("button", name="Picture"), "small.png", small.getvalue())
    expect(player(page, "O").locator(".warning")).to_contain_text("dpi")
    choose(page, player(page, "X").get_by_role("button", name="Picture"), "<i>.png", b"not a picture")
    expect(player(page, "X").locator(".error")).to_contain_text("<i>.png")
    player(page, "X").get_by_label("Name").fill("ᚠ")
    expect(player(page, "X").locator(".details .error")).to_contain_text("font")
    expect(page.locator("#notices")).to_contain_text("These are the last pages that worked.")
    write("pnp.toml", "seed = = 3")
    expect(page.locator("#notices .error")).to_contain_text("pnp.toml, line 1")
    expect(page.locator("#pages .sheet")).to_have_count(9)
    page.get_by_label("Round").click()
    expect(page.locator("fieldset .error")).to_contain_text("Not saved.")
    assert Path("pnp.toml").read_text() == "seed = = 3"
    write("pnp.toml", "seed = 3")
    expect(page.locator("#notices")).to_be_empty()


def test_project_that_is_broken_from_the_start_says_why(open_tab):
    write("pnp.toml", 'paper = "a44"\ncolour = 1')
    expect(open_tab().locator("#notices .error")).to_be_visible()


def test_page_says_when_the_server_has_stopped(page, studio):
    studio.process.kill()
    expect(page.get_by_role("dialog")).to_contain_text("The studio has stopped.")


def test_keyboard_alone_makes_a_kit(page):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("[type=text]")
    page.keyboard.type("Mia")
    tab_to("button:has-text('Emoji')")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Search in English")).to_be_focused()
    page.keyboard.type("fox")
    tab_to(".emoji button")
    page.keyboard.press("Enter")
    tab_to("[role=tab]")
    page.keyboard.press("ArrowRight")
    tab_to("[value=cover]")
    page.keyboard.press("Space")
    expect(page.locator("#page-number")).to_have_text("Page 1 of 10")
    tab_to("#thumbnails button")
    page.keyboard.press("End")
    expect(page.locator("#page-number")).to_have_text("Page 10 of 10")
    tab_to("#download")
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    assert all(word in text_of(started.value.path()) for word in ("Mia", "🦊", "Inside"))


@pytest.mark.parametrize(("locale", "width"), [("en", 1600), ("de", 360), ("ar", 800)])
def test_every_tab_fits_the_window_and_passes_axe(open_tab, locale, width):
    write("wide.png", stripes(GREEN, BLUE))
    write("pnp.toml", 'tiles.x.art = "wide.png"\nlang = "fr"')
    page = open_tab(locale=locale, viewport={"width": width, "height": 800}, bypass_csp=True)

    def check():
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        for box in ("html", "[role=tabpanel]:visible"):
            assert page.locator(box).evaluate("box => box.scrollWidth - box.clientWidth") == 0

    for tab, last in (("kit", ".sample img"), ("words", ".entry"), ("players", ".face img")):
        page.locator(f"#tab-{tab}").click()
        page.locator(last).first.wait_for()
        check()
    page.locator(".player .row button").nth(1).click()
    page.locator(".emoji").wait_for()
    page.locator("dialog [type=search]").fill("cat")
    check()


def test_studio_speaks_the_browsers_language_and_mirrors_for_it(open_tab):
    english, arabic = open_tab(), open_tab(locale="ar-EG")
    assert english.locator(".panel").bounding_box()["x"] == 0 < arabic.locator(".panel").bounding_box()["x"]
    for tab in ("players", "kit"):
        arabic.locator(f"#tab-{tab}").click()
        texts = arabic.locator(f"#{tab} :is(legend, button, .hint, .field > span)").all_inner_texts()
        assert len(texts) > 8 and re.findall("[a-z]{3,}", " ".join(texts)) in ([], ["pnp", "toml"])
