"""Each of the studio's jobs, done in a real browser, and read back from the PDF that it gives."""

import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import polib
import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import (
    BLUE,
    GREEN,
    RED,
    choose,
    colors_in,
    download,
    drop,
    open_panel,
    painted,
    player,
    press,
    reload,
    saved,
    stripes,
    tile_sheet,
    unfold,
)
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect
from reading import ROOT, build, page_texts, render, text_of, write

from pnp.project.list_rows import Reason
from pnp.studio.words import words_in

pytestmark = pytest.mark.slow


def test_names_colours_and_emoji_reach_the_download_which_is_what_a_build_writes(page):
    player(page, "X").get_by_label("Name", exact=True).press_sequentially("<b>Mia Lee")
    player(page, "X").get_by_label("Another colour").fill("#0000ff")
    player(page, "O").get_by_role("button", name="Emoji").click()
    page.get_by_label("Search in English").fill("fox")
    page.get_by_role("button", name="🦊").click()
    page.get_by_label("Round", exact=True).check()
    pdf = download(page)
    assert "<b>Mia Lee leads" in text_of(pdf) and text_of(pdf).count("🦊") >= 7
    assert colors_in(tile_sheet(pdf)) == {BLUE} and saved(page)["tiles"]["shape"] == "round"
    assert (pdf.name, pdf.read_bytes()) == (build().name, build().read_bytes())
    expect(page.get_by_text("Print at 100%")).to_be_visible()


def test_pictures_can_be_chosen_dropped_pasted_and_removed(page):
    choose(page, player(page, "X").get_by_role("button", name="Picture"), "green.png", stripes(GREEN))
    expect(page.locator("#page-number")).to_have_text("Page 8 of 9")
    drop(player(page, "O"), {"blue.png": stripes(BLUE)})
    expect(player(page, "O").get_by_role("slider")).to_be_visible()
    assert colors_in(tile_sheet(download(page))) == {GREEN, BLUE}
    player(page, "X").hover()
    drop(page.locator("body"), {"red.png": stripes(RED)}, kind="paste")
    player(page, "O").get_by_role("button", name="Remove").click()
    expect(player(page, "O").get_by_role("slider")).to_be_hidden()
    assert colors_in(tile_sheet(download(page))) == {RED}


def test_dragging_needs_no_server_and_prints_what_it_showed(page):
    write("wide.png", stripes(GREEN, BLUE, RED))
    write("pnp.toml", 'tiles.x.art = "wide.png"')
    tile = player(page, "X").get_by_role("application")
    expect(tile.locator(".frame canvas")).to_be_attached()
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
    unfold(page, "Cover and board")
    page.get_by_label("Dedication").fill("For Noor")
    unfold(page, "House rules")
    page.get_by_role("switch", name="An Ace is the lowest card").check()
    press(page, "Show another example game")
    press(page, "One more")
    unfold(page, "Class list")
    press(page, "Type the names")
    page.get_by_label("Write one name on each line").fill("Ada\nBo\nCy\nDi")
    press(page, "Use these names")
    expect(page.get_by_text("class.csv")).to_be_visible()
    pdf = download(page)
    texts = page_texts(pdf)
    assert pdf.name == "kit-en-letter.pdf" and "TrickTacToe" not in "".join(texts)
    assert "For Noor" in texts[0] and "An Ace is the lowest card." in texts[0] and first_example not in texts
    assert sum("Score pads · Cy and Di" in text for text in texts) == 2 and b"Fredoka" in pdf.read_bytes()
    page.get_by_role("combobox", name="Language", exact=True).select_option("de")
    assert "Spielplan" in text_of(download(page))
    open_panel(page, "The kit", with_samples=True)
    expect(page.locator(".sample canvas")).to_have_count(page.locator(".sample").count())


def test_title_colour_backdrops_grammar_and_short_game_reach_the_download(page):
    player(page, "X").get_by_label("Name", exact=True).fill("Dinosaurs")
    player(page, "X").get_by_label("The rules say").select_option("plural")
    open_panel(page, "The kit")
    page.get_by_label("Title").fill("Party game")
    page.locator("#kit").get_by_label("Green").check()
    unfold(page, "Cover and board")
    drop(page.get_by_role("group", name="On the cover"), {"blue.png": stripes(BLUE)})
    drop(page.get_by_role("group", name="On the board"), {"red.png": stripes(RED)})
    unfold(page, "House rules")
    page.get_by_role("switch", name="Short game, one deck").check()
    expect(page.get_by_label("Rounds")).to_have_value("3")
    expect(page.locator(".backdrop img")).to_have_count(2)
    pdf = download(page)
    assert "Party game" in page_texts(pdf)[0] and BLUE in colors_in(render(pdf, 0, 40))
    assert "Dinosaurs take space" in text_of(pdf) and "The game has 3 rounds." in text_of(pdf)
    assert (saved(page)["color"], saved(page)["board"]["art"]) == ("#2e7d32", "art/red.png")


def test_kit_can_have_two_languages(page):
    open_panel(page, "The kit")
    page.get_by_label("Second language").select_option("uk")
    pdf = download(page)
    assert pdf.name.startswith("kit-en+uk-") and "Aim" in text_of(pdf) and "Мета" in text_of(pdf)
    open_panel(page, "Words")
    page.get_by_role("radio", name="Українська").check()
    page.get_by_role("searchbox").fill("Aim")
    page.get_by_label("Aim", exact=True).fill("Ціль")
    assert "Aim" in text_of(pdf := download(page)) and "Ціль" in text_of(pdf)


def test_class_table_picks_a_column_and_takes_names_and_photos(page):
    open_panel(page, "The kit")
    export = "Class 4b\nName,Team\nMia,Owls\nBen,Foxes\nZoë,Bears\n"
    drop(page.locator("details", has_text="Class list"), {"4b.csv": export.encode()})
    names = page.locator(".pupil input")
    expect(names).to_have_count(4)
    expect(page.locator(".left-out")).to_contain_text("Class 4b (above the names)")
    page.get_by_role("combobox", name="Names", exact=True).select_option("B")
    expect(names.first).to_have_value("Owls")
    press(page, "Undo")
    expect(names.first).to_have_value("Mia")
    names.nth(1).fill("Benno")
    page.get_by_placeholder("Add a name").press_sequentially("Sam")
    drop(page.locator(".pupil").nth(3), {"IMG_1.png": stripes(GREEN)})
    expect(page.locator(".pupil img")).to_have_count(1)
    drop(page.locator(".photos"), {"mia lee.png": stripes(BLUE), "nobody.png": stripes(RED)})
    expect(page.locator(".notice", has_text="nobody.png").first).to_contain_text("whose photo")
    expect(page.locator(".pupil img")).to_have_count(2)
    pdf = download(page)
    sheets = {at: text for at, text in enumerate(page_texts(pdf)) if "· Tiles" in text}
    assert [re.search(r"Tiles · (\w+ and \w+)", text)[1] for text in sheets.values()] == [
        "Mia and Benno",
        "Zoë and Sam",
    ]
    assert [colors_in(render(pdf, at, 40)) for at in sheets] == [{BLUE}, {GREEN}]
    press(page, "Type the names")
    expect(page.get_by_label("Write one name on each line")).to_have_value("Mia\nBenno\nZoë\nSam")
    assert sorted(path.name for path in Path().glob("*.csv")) == ["4b.csv", "class.csv"]


def unlike(one, other):
    """The share of the pixels that clearly differ, once the two painters' smoothing is blurred away."""
    one, other = (image.filter(ImageFilter.GaussianBlur(1.5)) for image in (one, other.resize(one.size)))
    counts = ImageChops.difference(one, other).convert("L").histogram()
    return sum(counts[48:]) / sum(counts)


def test_preview_looks_the_same_as_the_pdfs_page(open_tab):
    write("child.jpg", (ROOT / "docs/art/child.jpg").read_bytes())
    write("fox.svg", (ROOT / "docs/art/fox.svg").read_bytes())
    write(
        "pnp.toml",
        'paper = "a4"\nlang = "ar"\nparts = ["cover", "walkthrough", "tiles", "box"]\n'
        'games = ["tricktactoe"]\n'
        'tiles = { shape = "round", x.art = "child.jpg", o.art = ["fox.svg", "text:🦄"] }',
    )
    page = open_tab(viewport={"width": 1600, "height": 900}, device_scale_factor=1.5)
    pdf = download(page)
    count = len(page_texts(pdf))
    expect(page.locator("#pages .sheet")).to_have_count(count)
    for at in range(count):
        page.locator("#thumbnails button").nth(at).click()
        address = page.locator(f'#pages [data-page="{at}"] canvas').evaluate("canvas => canvas.toDataURL()")
        drawn = Image.open(BytesIO(b64decode(address.partition(",")[2])))
        shown = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn).convert("RGB")
        assert unlike(shown, render(pdf, at, 260)) < 0.00002
        assert unlike(shown, render(pdf, (at + 1) % count, 100)) > 0.01


def test_view_keeps_its_place(page):
    open_panel(page, "The kit")
    page.locator("#thumbnails button").nth(5).click()
    press(page, "Zoom in")
    place = page.locator("#pages").evaluate("view => view.scrollTop")
    press(page, "Show another example game")
    assert saved(page)["seed"] == 2 and page.locator("#pages").evaluate("view => view.scrollTop") == place
    page.get_by_role("checkbox", name="Cover").check()
    expect(page.locator("#page-number")).to_have_text("Page 1 of 10")


def test_quick_typing_queues_no_builds_and_is_undone_at_once(page):
    held, name = [], player(page, "X").get_by_label("Name", exact=True)
    page.route("**/change", lambda route: route.continue_() if held.append(route) or held[1:] else None)
    name.press_sequentially("Maximiliana")
    held[0].continue_()
    assert saved(page)["tiles"]["x"]["name"] == "Maximiliana" and len(held) == 2
    page.get_by_label("Round", exact=True).check()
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


def test_search_finds_what_the_page_prints_and_what_a_child_would_call_it(page):
    for sought, first in {
        "dinosaur": "🦕",
        "puppy": "🐶",
        "football": "⚽",
        "car": "🚗",
        "cats": "🐱",
    }.items():
        player(page, "X").get_by_role("button", name="Emoji").click()
        page.get_by_label("Search in English").fill(sought)
        expect(page.locator(".emoji img").first).to_have_attribute("alt", re.compile(f"^{first}"))
        press(page, "Close")
    open_panel(page, "Words")
    for lang, sought, found in (
        ("de", "je 7 Plättchen", r"je \{\w+\}.Plättchen"),
        ("fr", "l'As", r"[lL]’\**As"),
    ):
        page.get_by_role("combobox", name="Language").select_option(lang)
        page.get_by_role("searchbox").fill(sought)
        expect(page.locator(".entry textarea").first).to_have_value(re.compile(found))


def test_correcting_a_shipped_translation_turns_to_its_page(page):
    write("pnp.toml", 'lang = "de"')
    open_panel(page, "Words")
    expect(page.locator('.entry [lang="de"]').first).to_be_visible()
    page.get_by_role("searchbox").fill("Your turn")
    page.get_by_label("Your turn", exact=True).fill("Nun du")
    expect(page.locator("#thumbnails [aria-current]")).to_have_attribute("title", re.compile("Regeln"))
    at = int(page.locator("#thumbnails [aria-current]").inner_text()) - 1
    assert at > 0 and "Nun du" in page_texts(download(page))[at]
    expect(page.locator("#progress")).to_have_text("Everything is translated.")


def test_text_editors_change_shows_up_and_keeps_its_comments(page):
    write("pnp.toml", "# For the party\nauthor = 'Us'\n[tiles.x]\nname = 'Mia'  # eight today\n")
    expect(player(page, "X").get_by_label("Name", exact=True)).to_have_value("Mia")
    player(page, "X").get_by_label("Name", exact=True).fill("Zoë")
    saved(page)
    assert Path("pnp.toml").read_text(encoding="utf-8") == (
        "# For the party\nauthor = 'Us'\n[tiles.x]\nname = 'Zoë'  # eight today\n"
    )


def test_second_tab_is_not_overwritten_in_silence(page, open_tab):
    held = []
    page.route("**/change", lambda route: route.continue_() if held else held.append(route))
    player(page, "X").get_by_label("Name", exact=True).fill("Mia")
    other = open_tab()
    player(other, "X").get_by_label("Name", exact=True).fill("Zoë")
    saved(other)
    held[0].continue_()
    expect(player(page, "X")).to_contain_text("This was just changed in another window")
    player(page, "X").get_by_label("Name", exact=True).press("a")
    expect(page.locator("#status")).to_contain_text("Not saved.")
    expect(player(page, "X")).to_contain_text(re.compile("It now says: .Zoë"))
    assert saved(other)["tiles"]["x"]["name"] == "Zoë"
    press(page, "Use mine instead")
    for tab in (page, other):
        expect(player(tab, "X").get_by_label("Name", exact=True)).to_have_value("Miaa")


def test_draft_is_in_view_and_asked_about_and_outlives_its_tab(page, studio):
    open_panel(page, "The kit")
    page.get_by_label("Title").press_sequentially("Old")
    page.get_by_label("Copies of the pieces").fill("")
    page.get_by_label("Copies of the pieces").press_sequentially("5000")
    open_panel(page, "Players")
    expect(page.locator("#notices .error")).to_contain_text("Copies of the pieces: Not saved.")
    press(page, "Download PDF")
    assert len(page_texts(download(page, "Download without these changes"))) == 9
    later = page.context.new_page()
    page.close()
    later.goto(studio.address)
    press(later, "Show")
    expect(later.get_by_label("Copies of the pieces")).to_have_value("5000")
    press(later, "Discard mine")
    expect(later.get_by_label("Copies of the pieces")).to_have_value("1")
    press(later, "Undo")
    expect(later.locator("#notices")).to_contain_text(re.compile("Undone: .Title"))


def test_broken_catalogue_leaves_no_other_languages_fields(page):
    write("pnp.toml", 'lang = "fr"')
    write("locales/de.po", "msgid Aim")
    open_panel(page, "Words")
    expect(page.locator('.entry [lang="fr"]').first).to_be_visible()
    page.get_by_role("combobox", name="Language").select_option("de")
    expect(page.locator("#words .error")).to_contain_text("de.po, line 1")
    expect(page.locator(".entry:visible")).to_have_count(0)


def test_common_errors_are_told_in_the_browsers_language(open_tab):
    page = open_tab(locale="de")
    page.locator(".player [type=text]").first.fill("ᚠ")
    message = page.locator(".player .error > p")
    expect(message).to_have_text(words_in("de")["problem.no_font"])
    drop(page.locator(".player").last, {"cut.png": stripes(RED)[:200]})
    expect(message.last).to_have_text(f"cut.png: {words_in('de')['problem.picture']}")


def test_problems_stand_beside_their_controls_while_the_pages_stay(page):
    Image.new("RGB", (40, 40), "green").save(small := BytesIO(), "PNG")
    choose(page, player(page, "O").get_by_role("button", name="Picture"), "small.png", small.getvalue())
    expect(player(page, "O").locator(".warning")).to_contain_text("dpi")
    choose(page, player(page, "X").get_by_role("button", name="Picture"), "<i>.png", b"not a picture")
    expect(player(page, "X").locator(".error")).to_contain_text("<i>.png")
    player(page, "X").get_by_label("Name", exact=True).fill("ᚠ")
    expect(player(page, "X").locator(".details .error")).to_contain_text("font")
    expect(page.locator("#notices")).to_contain_text("These are the last pages that worked.")
    write("pnp.toml", "seed = = 3")
    expect(page.locator("#notices")).to_contain_text("pnp.toml, line 1")
    expect(page.locator("#pages .sheet")).to_have_count(9)
    page.get_by_label("Round", exact=True).click()
    expect(page.locator("#players fieldset .error")).to_contain_text("Not saved.")
    assert Path("pnp.toml").read_text() == "seed = = 3"
    write("pnp.toml", "seed = 3")
    assert saved(page) == {"seed": 3, "tiles": {"shape": "round"}}
    expect(page.locator("#notices")).not_to_contain_text("pnp.toml")


def test_project_that_is_broken_from_the_start_says_why(open_tab):
    write("pnp.toml", 'paper = "a44"\ncolour = 1')
    expect(open_tab().locator("#notices .error")).to_contain_text(["Paper", "Colour"])


def test_page_says_when_the_server_has_stopped(page, studio):
    studio.process.kill()
    expect(page.get_by_role("dialog")).to_contain_text("The studio has stopped.")
    expect(page.get_by_role("dialog")).to_contain_text(f"pnp studio {Path.cwd()}")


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
    expect(page.locator("#page-number")).to_have_text("Page 8 of 9")  # the view follows to the tiles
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
    write(
        "pnp.toml",
        'tiles.x.art = "wide.png"\nlang = "fr"\nplayers = "class.txt"\nrules.rounds = 3\ndedication = "Hi"',
    )
    write("class.txt", "Mia\nBen\nZoë")
    page = open_tab(locale=locale, viewport={"width": width, "height": 800}, bypass_csp=True)

    def check():
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        for box in ("html", "[role=tabpanel]:visible"):
            assert page.locator(box).evaluate("box => box.scrollWidth - box.clientWidth") == 0

    for tab, last in (("kit", ".sample canvas"), ("words", ".entry"), ("players", ".face canvas")):
        page.locator(f"#tab-{tab}").click()
        page.locator(last).first.wait_for()
        check()
    page.locator(".player .row button").nth(1).click()
    page.locator(".emoji button").first.wait_for()
    page.locator("dialog [type=search]").fill("cat")
    check()


def test_studio_speaks_the_browsers_language_and_mirrors_for_it(open_tab):
    english, arabic = open_tab(), open_tab(locale="ar-EG")
    assert english.locator(".panel").bounding_box()["x"] == 0 < arabic.locator(".panel").bounding_box()["x"]
    for tab in ("players", "kit"):
        arabic.locator(f"#tab-{tab}").click()
        texts = arabic.locator(f"#{tab} :is(legend, button, .hint, .field > span)").all_inner_texts()
        assert len(texts) > 8 and re.findall("[a-z]{3,}", " ".join(texts)) in ([], ["pnp", "toml"])


def test_class_list_says_when_pictures_take_the_place_of_names(page):
    write("pnp.toml", 'tiles.o.art = "text:🦊"')
    open_panel(page, "The kit")
    expect(page.get_by_text("Remove those pictures to print their names")).to_be_attached()
    write("pnp.toml", "")
    expect(page.get_by_text("gets tiles with their own names")).to_be_attached()


def test_rows_left_out_can_still_be_taken_in_after_a_name_is_mended(page):
    write("4b.csv", "Name\nMia\nBen\nZoë\nSam\n")
    write("pnp.toml", 'players = "4b.csv"\nclass.skip = [4]')
    open_panel(page, "The kit")
    names = page.locator(".pupil input")
    expect(names).to_have_count(4)
    page.locator("details", has_text="Class list").evaluate("fold => fold.open = true")
    names.first.fill("Mina")
    assert saved(page)["players"] == "class.csv"
    reload(page)
    open_panel(page, "The kit")
    page.get_by_role("button", name="Add a name: Zoë").click()
    expect(page.locator(".left-out")).to_be_hidden()
    assert "Sam and Zoë" in text_of(download(page))


def test_reason_why_a_row_was_left_out_is_in_the_browsers_language(open_tab):
    write("4b.csv", "Class 4b\nName,Team\nMia,Owls\nBen,Foxes\n")
    write("pnp.toml", 'players = "4b.csv"')
    assert {f"left_out.{reason.name.lower()}" for reason in Reason} <= words_in("de").keys()
    expect(open_tab(locale="de").locator(".left-out")).to_contain_text("Class 4b (über den Namen)")


def test_named_player_is_told_what_to_choose_for_a_team(page):
    hint = player(page, "X").get_by_text("For a name in the plural")
    expect(hint).to_be_hidden()
    player(page, "X").get_by_label("Name", exact=True).fill("Unicorns")
    expect(hint).to_be_visible()
    player(page, "X").get_by_label("The rules say").select_option("plural")
    expect(hint).to_be_hidden()


@pytest.mark.parametrize("part", ["cover", "board"])
def test_backdrop_is_dragged_and_prints_what_it_showed(page, part):
    write("wide.png", stripes(GREEN, GREEN, BLUE, BLUE, RED, RED))
    write("pnp.toml", f'parts = ["{part}"]\n{part}.art = "wide.png"')
    reload(page)
    open_panel(page, "The kit")
    window = page.get_by_role("application", name=f"On the {part}")
    window.hover()
    box = window.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 6 * box["width"], box["y"] + 50, steps=5)
    page.mouse.up()
    assert colors_in(render(download(page), 0, 40)) == {GREEN}
    assert colors_in(Image.open(BytesIO(window.screenshot()))) == {GREEN}
    press(page, "Automatic crop")
    assert saved(page)[part] == {"art": "wide.png"}


def test_words_do_not_say_saved_under_a_draft(page):
    open_panel(page, "Words")
    where = page.locator("#words").get_by_text("Saved in")
    expect(where).to_be_visible()
    page.get_by_label("Two games, nine spaces").fill("{unknown}")
    expect(page.locator(".entry .error")).to_be_visible()
    assert where.is_hidden()


def test_buttons_of_the_rows_left_out_stand_in_a_column(page):
    write("4b.csv", "Class 4b\nName\nMia\nBen\nZoë\nMaximiliana\n")
    write("pnp.toml", 'players = "4b.csv"\nclass.skip = [6]')
    reload(page)
    open_panel(page, "The kit")
    first, second = page.locator(".left-out button").all()
    assert first.bounding_box()["x"] == second.bounding_box()["x"]


def test_english_shows_over_a_rewording_that_is_refused(page):
    open_panel(page, "Words")
    page.get_by_label("Two games, nine spaces").fill("{unknown}")
    expect(page.locator(".entry .error")).to_be_visible()
    assert page.locator(".english", has_text="Two games, nine spaces").is_visible()


def test_view_follows_a_change_whose_answer_comes_after_the_whole_kit(page):
    held = []
    page.locator("#thumbnails button").nth(2).click()
    page.route("**/change", lambda route: held.append((route, route.fetch())))
    with page.expect_response(
        lambda answer: "state?" in answer.url and answer.json()["state"]["players"]["x"]["names"]
    ):
        drop(player(page, "X"), {"green.png": stripes(GREEN)})
    while not held:
        page.wait_for_timeout(10)
    route, answer = held[0]
    route.fulfill(response=answer)
    painted(page)
    assert page.locator("#page-number").inner_text() == "Page 8 of 9"
