"""Each part still looks like its picture in tests/references."""

import pikepdf
import pytest
import references
from drawings import read_pages
from PIL import Image, ImageDraw
from reading import MM, ROOT, build
from references import REFERENCES, changes, draw, picture_of, side_by_side, stored
from seeing import cards_in

pytestmark = pytest.mark.slow


def compare(name, picture, folder):
    """Fail if `picture` is not the reference, leaving a picture of the difference in `folder`."""
    path = folder / f"{name}.png"
    path.unlink(missing_ok=True)
    if box := changes(stored(name), picture).getbbox():
        folder.mkdir(parents=True, exist_ok=True)
        side_by_side(stored(name), picture).save(path)
        left, top, right, bottom = (round(edge / MM) for edge in box)
        pytest.fail(
            f"{name} has changed, {left} to {right} mm from the left and {top} to {bottom} mm from the top."
            f" See {path}. If the change is meant, run `make references`.",
            pytrace=False,
        )


@pytest.mark.parametrize("name", REFERENCES)
def test_page_looks_like_its_reference(name):
    compare(name, draw(REFERENCES[name]), ROOT / "output" / "differences")


def test_every_shipped_part_and_theme_has_a_reference():
    def shipped(kind):
        return {path.name.partition(".")[0] for path in (ROOT / "templates" / kind).glob("[!_]*.toml")}

    options = [reference.options for reference in REFERENCES.values()]
    assert shipped("parts") <= {part for one in options for part in one["only"].split(",")}
    assert shipped("themes") <= {one.get("theme", "classic") for one in options}


def test_one_missing_pip_in_a_diagram_is_a_change():
    pdf = build(only="rules", game="tricktactoe", paper="a4")
    pips = [pip.box for card in cards_in(read_pages(pdf)[0]) for pip in card.pips]
    smallest = min(pips, key=lambda box: box.width * box.height)
    whole, without = picture_of(pdf, 0), picture_of(pdf, 0)
    ImageDraw.Draw(without).rectangle(smallest, "white")
    assert changes(whole, without).getbbox() == pytest.approx(smallest, abs=8)


def test_a_page_moved_by_a_tenth_of_a_point_is_no_change():
    pdf = build(only="rules", game="tricktactoe", paper="a4")
    with pikepdf.open(pdf) as document:
        document.pages[0].contents_add(b"1 0 0 1 0.1 0.1 cm\n", prepend=True)
        document.save("moved.pdf")
    before, after = picture_of(pdf, 0), picture_of("moved.pdf", 0)
    assert before != after and changes(before, after).getbbox() is None


def test_a_pale_panel_turned_white_is_a_change():
    assert changes(Image.new("RGB", (50, 50), "#f7f0e0"), Image.new("RGB", (50, 50), "white")).getbbox()


def test_failure_says_where_and_leaves_a_picture_of_the_difference(tmp_path):
    picture = stored("tiles")
    ImageDraw.Draw(picture).rectangle((100 * MM, 50 * MM, 110 * MM, 60 * MM), "lime")
    with pytest.raises(pytest.fail.Exception, match=r"9\d to 11\d mm from the left and 4\d to 6\d mm"):
        compare("tiles", picture, tmp_path)
    with Image.open(tmp_path / "tiles.png") as left:
        assert left.getpixel((2 * picture.width + round(105 * MM), round(55 * MM))) == (255, 0, 255)


def test_renewal_rewrites_only_the_pictures_that_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(references, "FOLDER", tmp_path)
    monkeypatch.setattr(references, "REFERENCES", dict.fromkeys(["same", "stale"], REFERENCES["tiles"]))
    today = draw(REFERENCES["tiles"])
    today.save("same.png")
    today.rotate(180).save("stale.png")
    today.save("unused.png")
    same = (tmp_path / "same.png").read_bytes()
    references.renew()
    assert sorted(path.stem for path in tmp_path.glob("*.png")) == ["same", "stale"]
    assert (tmp_path / "same.png").read_bytes() == same
    assert changes(stored("stale"), today).getbbox() is None
