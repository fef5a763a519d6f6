"""The box, folded by arithmetic from the lines on its pages. None of these was folded from paper."""

import pytest
from folding import NEAR, folded_nets, meeting_edges
from reading import bounds, build, ink_margin, page_texts, render, text_of, write

pytestmark = pytest.mark.slow

THICK = 0.4  # mm, of a piece
POKER, TAROT, SMALL = (88.9, 63.5), (120.65, 69.85), (41, 32)
TUCK = """
extends = "_sheet"
[box.nets.sleeve]
back = { width = "inside_width", height = "inside_length" }
side = { on = "back", edge = "right", height = "inside_depth" }
front = { on = "side", edge = "bottom", height = "inside_width" }
other-side = { on = "front", edge = "bottom", height = "inside-depth" }
tab = { on = "other-side", edge = "bottom", height = "0.25 * inside_width - 2mm", taper = "2mm", glue = true }
top = { on = "back", edge = "top", height = "inside_depth" }
foot = { on = "back", edge = "bottom", height = "inside_depth" }
tuck = { on = "top", edge = "bottom", height = "15mm", taper = "3mm" }
"""


def box_pages(path):
    return [at for at, text in enumerate(page_texts(path)) if "striped tab" in text]


def nets_of(path):
    return [net for page in box_pages(path) for net in folded_nets(path, page)]


def measures(net):
    """The length, the width and the depth."""
    points = [corner for face in net for corner in face.corners]
    length, width = sorted(bounds([point[:2] for point in points])[2:], reverse=True)
    return length, width, max(z for *_, z in points)


@pytest.mark.parametrize(
    ("toml", "options", "largest", "pile"),
    [
        ("", {"only": "tiles,box"}, (40, 40), 17),
        ("", {"only": "box", "paper": "a5"}, (40, 40), 17),
        ("tiles.size = '70mm'", {"only": "tiles,box", "theme": "ink-saver"}, (70, 70), 17),
        ("", {"only": "tiles,cards,box", "paper": "letter"}, POKER, 17 + 72 + 26),
        ("", {"only": "tiles,cards,box", "theme": "large-print", "lang": "he"}, POKER, 17 + 72 + 26),
        ("cards.size = 'tarot'", {"only": "cards,box", "game": "royal"}, TAROT, 26),
        ("", {"only": "box", "game": "royal"}, POKER, 26),
        ("", {"only": "pocket,small-cards,box", "rule": "rounds=3"}, SMALL, 36),
    ],
)
@pytest.mark.filterwarnings("ignore:.*translat")
def test_box_folds_up_and_holds_the_pieces(toml, options, largest, pile):
    path = build(f"printer.duplex = 'none'\n{toml}", **{"paper": "a4", **options})
    pages = (1, 2) if "lang" in options else box_pages(path)
    lid, tray = [net for page in pages for net in folded_nets(path, page)]
    for floor, *rest in (lid, tray):
        walls = [face for face in rest if not face.is_striped]
        tabs = [face for face in rest if face.is_striped]
        assert (len(walls), len(tabs)) == (4, 4)
        assert meeting_edges([floor, *walls]) == 8  # four hinges and four corners
        for tab in tabs:
            assert sum(tab.lies_on(wall) for wall in walls) == 1
    length, width, depth = measures(tray)
    assert length >= largest[0] + 4 and width >= largest[1] + 4 and depth >= pile * THICK
    assert depth < max(25, pile * THICK + 6) and width < max(largest[1] + 10, 70)
    lid_length, lid_width, lid_depth = measures(lid)
    # The lid clears the tray's walls, and is not so loose that it falls off.
    assert 2 * THICK < lid_length - length < 2.5 and 2 * THICK < lid_width - width < 2.5
    assert depth / 2 < lid_depth <= depth


def test_box_follows_the_tiles_and_the_length_of_the_game():
    small, large = (measures(nets_of(build(f"tiles.size = '{size}mm'", only="box"))[1]) for size in (40, 50))
    assert large[1] - small[1] == pytest.approx(10, abs=NEAR)
    options = {"only": "cards,box", "game": "tricktactoe"}
    long, short = (
        measures(nets_of(build("printer.duplex = 'none'", rule=f"rounds={rounds}", **options))[1])
        for rounds in (6, 3)
    )
    assert long[2] > 72 * THICK > short[2] > 36 * THICK


def test_sheet_says_when_the_box_takes_two():
    one = build(only="box")
    assert len(box_pages(one)) == 1 and "two sheets" not in text_of(one)
    two = build("printer.duplex = 'none'", only="box,cards", paper="letter")
    assert [page_texts(two)[page].count("two sheets") for page in box_pages(two)] == [1, 1]
    assert all(ink_margin(render(two, page, 50), 50) > 6 for page in box_pages(two))


def test_lid_has_the_title_and_both_players():
    toml = "title = 'Owls at Dawn'\ntiles.x.art = 'text:Ada'\ntiles.o.art = 'text:Bo'"
    text = text_of(build(toml, only="box"))
    assert text.count("Owls at Dawn") == 2 and "Ada" in text and "Bo " in text


def test_each_copy_gets_a_box():
    assert len(nets_of(build(only="box", copies=3))) == 6


def test_box_too_large_for_the_paper_names_paper_that_works(refused):
    write("pnp.toml", "printer.duplex = 'none'")
    message = refused(only="cards,box", paper="a5")
    paper = message.split("paper of at least ")[1].rstrip(".")
    assert "Cut along" in text_of(build(only="cards,box", paper=paper))


def test_all_leaves_out_a_box_that_cannot_fit_and_says_so(run):
    write("pnp.toml", "printer.duplex = 'none'\ncards.size = '170x240mm'\npuzzles.count = 1")
    result = run("build", "--only", "all", "--game", "royal", "--paper", "a4", "-o", "kit.pdf")
    assert result.exit_code == 0 and "box is left out" in result.stderr
    assert not box_pages("kit.pdf")
    assert run("build", "--only", "all,box", "--game", "royal", "--paper", "a4").exit_code == 1


@pytest.mark.parametrize("name", ["box", "small-cards"])
def test_projects_own_part_of_the_same_name_wins(name):
    write(f"templates/parts/{name}.toml", 'flow.words = { type = "text", text = "Our own part" }')
    assert page_texts(build(only=name)) == ["Our own part"]


def test_users_own_tuck_box_closes():
    write("templates/parts/tuck.toml", TUCK)
    path = build(only="tuck", game="royal", paper="a4")
    ((back, *rest),) = folded_nets(path, 0)
    (tab,) = (face for face in rest if face.is_striped)
    assert tab.lies_on(back)
    assert measures([back, *rest]) == pytest.approx((88.9 + 6, 63.5 + 6, 26 * THICK + 4), abs=NEAR)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('on = "side"', 'on = "sid"', "front.on: unknown earlier panel"),
        ('"inside_length"', '"inside_lenght"', "Did you mean `inside_length`?"),
        ('"inside_length"', '"inside_length / 2"', "expected a sum of lengths"),
        ('"inside_length"', '"inside_length +"', "expected a sum of lengths"),
        ('"15mm"', '"15"', "has no unit"),
        ('"15mm"', '"15mm - inside_width"', "too small to fold"),
        ('on = "top", edge = "bottom"', 'on = "top", edge = "top"', "overlaps the panel `back`"),
        ('on = "top", edge = "bottom"', 'on = "tab", edge = "bottom"', "a panel that tapers"),
        ('on = "top", edge = "bottom"', 'on = "top"', "hangs on nothing"),
        ('width = "inside_width", ', "", "the first panel"),
        ("tuck = {", 'tuck = { width = "9mm",', "as wide as the edge"),
        ("[box.nets", 'piece.width = "50mm"\n[box.nets', "not for a part with a [box]"),
    ],
)
def test_mistake_in_a_users_box_is_explained(refused, old, new, said):
    write("templates/parts/tuck.toml", TUCK.replace(old, new, 1))
    message = refused(only="tuck", game="royal")
    assert "tuck.toml" in message and said in message
