"""Files land where they are dropped, and a double click does a thing once."""

from io import BytesIO

import pytest
from browsing import BLUE, GREEN, RED, drop, painted, player, project_file, saved, stripes
from PIL import Image
from playwright.sync_api import expect
from reading import write

pytestmark = pytest.mark.slow


def art(page, side, count):
    """Waits until the player has so many pictures, and gives their names."""
    expect(player(page, side.upper()).locator(".design")).to_have_count(count)
    names = saved(page)["tiles"][side]["art"]
    return [names] if isinstance(names, str) else names


def test_each_place_takes_the_file_that_is_dropped_on_it(open_tab):
    for name, color in (("a", GREEN), ("b", BLUE)):
        write(f"{name}.png", stripes(color))
    write(
        "pnp.toml", 'paper = "a4"\nparts = ["tiles"]\ntiles.x.art = ["a.png", "b.png"]\ntiles.o.art = "a.png"'
    )
    page = open_tab()
    x = player(page, "X")
    drop(x.get_by_role("button", name="Add another picture"), {"added.png": stripes(RED)})
    assert art(page, "x", 3) == ["a.png", "b.png", "art/added.png"]
    drop(x.get_by_role("button", name="Picture 2"), {"second.png": stripes(RED, RED)})
    expect(x.get_by_role("button", name="Picture 2")).to_have_attribute("title", "art/second.png")
    assert art(page, "x", 3) == ["a.png", "art/second.png", "art/added.png"]
    painted(page)
    # The sheet has four rows of four. The third row is all O's.
    drop(page.locator("#pages canvas"), {"o.png": stripes(BLUE, BLUE)}, at=(0.4, 0.57))
    expect(player(page, "O").locator(".design")).to_have_attribute("title", "art/o.png")
    before = saved(page)
    assert before["tiles"]["x"]["art"] == ["a.png", "art/second.png", "art/added.png"]

    drop(page.locator("#pages canvas"), {"margin.png": stripes(GREEN)}, at=(0.01, 0.01))
    expect(page.locator("#notices")).to_contain_text("Drop a picture on a player’s tile")
    drop(x.locator(".tile"), {"shopping.txt": b"Milk\nEggs", "cut.png": stripes(RED)[:200]})
    expect(x.locator(".error > p")).to_contain_text(["shopping.txt", "cut.png"])
    assert "truncated" not in x.inner_text() and project_file() == before


def test_double_click_does_a_thing_once(open_tab):
    write("pnp.toml", 'parts = ["tiles"]\ntiles.x.art = ["text:A", "text:B", "text:C"]')
    page = open_tab()
    downloads = []
    page.on("download", downloads.append)
    page.get_by_role("button", name="Download PDF").dblclick()
    expect(page.get_by_text("Print at 100%")).to_be_visible()
    player(page, "X").get_by_role("button", name="Remove").dblclick()
    assert saved(page)["tiles"]["x"]["art"] == ["text:B", "text:C"]
    player(page, "O").get_by_role("button", name="Emoji").dblclick()
    expect(page.locator(".emoji button").first).to_be_visible()
    assert page.locator("dialog[open]").count() == len(downloads) == 1


def test_logo_that_shows_whole_does_not_jump_when_it_is_dragged(open_tab):
    logo = Image.new("RGBA", (1500, 500))
    logo.paste("navy", (20, 100, 1480, 400))
    logo.save(file := BytesIO(), "PNG")
    write("logo.png", file.getvalue())
    write("pnp.toml", 'parts = ["tiles"]\ntiles.x.art = "logo.png"')
    page = open_tab()
    expect(player(page, "X")).to_contain_text("Zoom in to crop the picture.")
    tile = player(page, "X").locator(".tile")
    tile.drag_to(tile, source_position={"x": 50, "y": 50}, target_position={"x": 70, "y": 50})
    assert saved(page)["tiles"]["x"]["art"] == "logo.png"
    tile.press("+")
    expect(player(page, "X")).to_contain_text("Drag the picture to move it.")
