"""The studio's server: who gets in, and what it does to the folder."""

import os
import signal
import socket
import subprocess
import tomllib
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image
from reading import build, write
from serving import COMMAND

from pnp.errors import PnpError
from pnp.studio import saving
from pnp.studio.project_file import ProjectFile
from pnp.studio.uploads import MAX_UPLOAD
from pnp.studio.words import browser_language

pytestmark = pytest.mark.slow


def jpeg(color, **options):
    Image.new("RGB", (600, 400), color).save(file := BytesIO(), "JPEG", **options)
    return file.getvalue()


def test_only_the_owner_gets_in(studio):
    assert studio.address.startswith("http://127.0.0.1:") and len(studio.prefix) > 30
    for path in ("", "state", "static/main.js", "download"):
        assert studio.request(path)[0] == 200
        assert studio.request(f"/{path}")[0] == 403
        assert studio.request(f"{studio.prefix[:-2]}/{path}")[0] == 403
        assert studio.request(path, headers={"Host": f"other.example:{studio.port}"})[0] == 403
        for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
            assert studio.request(path, headers={"Origin": origin})[0] == 403
    assert studio.request("upload/picture?name=a.jpg", jpeg("red"), {"Origin": "null"})[0] == 403
    assert os.listdir() == []


def test_no_file_is_served_by_its_path(studio):
    write("pnp.toml", "# private words")
    for path in (
        "pnp.toml",
        "static/../app.py",
        "static/..%2Fapp.py",
        "static/index.html",
        "original/pnp.toml/100",
        "bitmap/pnp.toml/color",
    ):
        status, data = studio.request(path)
        assert status in (204, 404) and len(data) < 20


def test_nothing_outside_the_project_is_written_or_named(studio, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "far.jpg").write_bytes(jpeg("red"))
    far = {"type": "Replace", "at": 0, "files": [str(outside / "far.jpg")]}
    assert "outside the project" in studio.change("tiles.x.art", far)["problem"]["text"]
    assert studio.change("output", str(outside))["problem"]
    assert studio.upload("../../up.jpg", jpeg("red"))["file"] == "art/up.jpg"
    Path("art").rename("old")
    Path("art").symlink_to(outside)
    assert "outside the project" in studio.upload("a.jpg", jpeg("blue"))["problem"]["text"]
    assert os.listdir(outside) == ["far.jpg"]


def test_picture_is_copied_upright_without_its_place_and_over_no_other_file(studio):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Secret Street"
    photo = jpeg("red", exif=exif, xmp=b"<x>Secret Street</x>", comment="Secret Street")
    assert photo.count(b"Secret Street") == 3
    other = write("art/MIA.jpg", jpeg("blue"))
    assert (
        studio.upload("mia.jpg", photo)["file"] == studio.upload("mia.jpg", photo)["file"] == "art/mia-2.jpg"
    )
    assert other.read_bytes() == jpeg("blue") and b"Secret" not in Path("art/mia-2.jpg").read_bytes()
    with Image.open("art/mia-2.jpg") as copied:
        assert copied.size == (400, 600) and not copied.getexif()


def test_upload_is_limited_and_kept_only_as_pixels(studio):
    assert studio.request("upload/picture?name=big.jpg", bytes(MAX_UPLOAD + 1))[0] == 413
    assert studio.upload("notes.jpg", b"<html>Hello</html>")["problem"]["place"] == "notes.jpg"
    assert "problem" in studio.upload("page.html", b"Mia\nBen", "class-list")
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>1</script><circle r="9"/></svg>'
    assert studio.upload("logo.svg", svg)["file"] == "art/logo.png"
    assert [str(path) for path in Path().rglob("*.*")] == [str(Path("art/logo.png"))]


def test_users_text_stays_text_in_the_project_file(studio):
    write("pnp.toml", "dedication = 'In single quotes'")
    for text in ("O'Brien", 'Mia" \\n # = [x]', "C:\\new\\tom.png", "'''{x}'''"):
        assert studio.change("dedication", text)["state"]["values"]["dedication"] == text
        assert tomllib.loads(Path("pnp.toml").read_text(encoding="utf-8"))["dedication"] == text


OWN = "# Grandma's kit\nauthor = 'Us'  # both of us\n\n[Tiles.X]\nColour = 'navy'  # her favourite\n"


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_change_keeps_comments_spelling_encoding_and_line_ends(encoding, end):
    write("pnp.toml", OWN.replace("\n", end).encode(encoding))
    changed = ProjectFile(Path()).data_with({"tiles.x.color": "teal"})
    assert changed == OWN.replace("navy", "teal").replace("\n", end).encode(encoding)


@pytest.mark.parametrize(
    "tiles", ["tiles.o.name = 'Ben'\nseed = 2", "seed = 2\ntiles = { o = { name = 'Ben' } }"]
)
def test_change_suits_dotted_keys_and_inline_tables(tiles):
    write("pnp.toml", tiles)
    data = ProjectFile(Path()).data_with({"tiles.x.name": "Mia", "rules.ace": "low", "copies": 3})
    assert tomllib.loads(data.decode()) == {
        "tiles": {"o": {"name": "Ben"}, "x": {"name": "Mia"}},
        "rules": {"ace": "low"},
        "seed": 2,
        "copies": 3,
    }


def test_undo_puts_back_every_byte_but_leaves_anothers_edit(studio):
    path = write("pnp.toml", OWN)
    studio.change("tiles.x.color", "")
    assert not studio.undo()["conflict"] and path.read_text() == OWN
    studio.change("seed", 5)
    write(path, edited := path.read_text().replace("5", "6"))
    assert studio.undo()["conflict"] and path.read_text() == edited


def test_download_is_what_a_build_writes_after_any_changes(studio):
    write("class.txt", "Mia\nBen\nZoë")
    for control, value in {"theme": "playful", "lang": "de", "players": "class.txt", "copies": 2}.items():
        assert not studio.change(control, value)["state"]["stale"]
        assert studio.request("download")[1] == build().read_bytes()


def test_port_in_use_is_named(studio):
    done = subprocess.run([*COMMAND, "--port", str(studio.port)], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and f"port {studio.port} is in use" in done.stderr


def test_folder_that_cannot_be_written_is_named(monkeypatch):
    def refuse(**_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(saving.tempfile, "TemporaryFile", refuse)
    with pytest.raises(PnpError, match=r"cannot save in this folder \(Permission denied\).*Copy it"):
        saving.check_writable(Path())


def test_ctrl_c_ends_it_while_a_page_is_waiting(studio):
    version = studio.state()["version"]
    with socket.create_connection(("127.0.0.1", studio.port)) as waiting:
        lines = f"GET {studio.prefix}state?after={version} HTTP/1.1\r\nHost: 127.0.0.1:{studio.port}\r\n\r\n"
        waiting.sendall(lines.encode())
        studio.process.send_signal(signal.SIGINT)
        assert studio.process.wait(15) == 0  # the page's own wait is longer


@pytest.mark.parametrize(
    ("header", "lang"),
    [("de-CH,en;q=0.8", "de"), ("sv, fr;q=0.5", "fr"), ("zh-TW", "zh-Hant"), ("*", "en"), ("", "en")],
)
def test_words_follow_the_browsers_languages(header, lang):
    assert browser_language(header) == lang
