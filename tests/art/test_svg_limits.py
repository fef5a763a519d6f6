"""A stranger's SVG reads nothing outside its folder, and its work is bounded."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from reading import write
from svgs import FULL, HTML, RED, WHITE, drawn, svg

import pnp.art.svg
from pnp.art.svg import draw_svg
from pnp.errors import PnpError

pytestmark = pytest.mark.slow


def outlined(radius, times=1):
    steps = f'<feMorphology operator="dilate" radius="{radius}"/>' * times
    return f'<filter id="f">{steps}</filter><circle cx="50" cy="50" r="42" fill="red" filter="url(#f)"/>'


def refusal(name="a.svg"):
    with pytest.raises(PnpError) as error:
        draw_svg(Path(name), 500, 500, False)
    return str(error.value)


def test_slow_filter_is_drawn_at_a_lower_resolution():
    image, _ = drawn(outlined(5), side=1200)
    assert 150 <= image.width < 1200
    assert image.getpixel((image.width // 2, image.height // 20)) == RED  # in the outline
    assert image.getpixel((1, 1)) == WHITE


ENDLESS = {
    "filter": outlined(40, times=5000),
    "selector": f"<style>a {'g ' * 40} rect {{ fill: red }}</style>{'<g>' * 90}<rect/>{'</g>' * 90}",
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_endless_drawing_is_refused(kind, monkeypatch):
    monkeypatch.setattr(pnp.art.svg, "MAX_SECONDS", 1)
    write("a.svg", svg(ENDLESS[kind]))
    assert refusal().startswith("a.svg: the drawing is too complex")


def test_variables_cannot_multiply_without_end():
    doubling = "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(60))
    image, _ = drawn(f'<rect {FULL} style="--v0: {"x" * 1000}; {doubling} fill: var(--v60, red)"/>')
    assert image.getpixel((9, 9)) == RED


@pytest.mark.parametrize("limit", ["100,000 elements", "50 MB", "100 megapixels"])
def test_limits_count_all_that_a_drawing_links_to(limit):
    Image.new("1", (1000, 1000)).save("d.png")
    leaves = {
        "100,000 elements": "<g/>" * 100,
        "50 MB": f"<desc>{'x' * 100_000}</desc>",
        "100 megapixels": '<image href="d.png"/>',
    }
    write("c.svg", svg(leaves[limit]))
    write("b.svg", svg('<image href="c.svg"/>' * 40))
    write("a.svg", svg('<image href="b.svg"/>' * 40))
    assert refusal().startswith(f"a.svg: with all that it links to, the drawing is huge: over {limit}.")


@pytest.mark.parametrize(
    "secret",
    [
        "KEY=hunter2",
        '<?xml version="1.0" encoding="hunter2"?><a/>',
        '<!DOCTYPE a SYSTEM "a"><a>&hunter2;</a>',
    ],
)
def test_error_never_quotes_a_file_of_another_kind(secret):
    write("private.txt", secret)
    write("a.svg", svg('<image href="private.txt"/>'))
    message = refusal()
    assert "private.txt" in message and "hunter2" not in message


def test_styles_open_no_way_out_of_the_folder():
    Image.new("RGB", (9, 9), RED).save("out.png")
    write("out.css", "rect { fill: red !important }")
    write("out.svg", svg('<linearGradient id="g"><stop stop-color="red"/></linearGradient>'))
    out = Path("out.png").absolute().as_posix()
    body = f"""<style>@import "../out.css"; @import url(../out.css);
      :root {{ --p: {out}; --u: url(../out.svg#g); background: url({out}) }}
      image {{ href: var(--p) }}</style>
      <image {FULL} style="href: {out}"/><image {FULL} xmlns:o="urn:o" o:href="{out}"/>
      <g fill="none"><rect {FULL} fill="var(--u)" style="isolation: a;href:{out}"/></g>
      <foreignObject {FULL}><img {HTML} src="{out}" style="href: {out}"/></foreignObject>"""
    write("art/a.svg", svg(body))
    drawing = draw_svg(Path("art/a.svg"), 50, 50, False)
    assert drawing.image.getbbox() is None and drawing.links == []


def wait_for(found):
    deadline = time.monotonic() + 20
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


if sys.platform == "linux":

    @pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
    def test_renderer_has_bounded_memory_and_ends_with_its_parent(how):
        write("a.svg", svg(ENDLESS["filter"]))
        code = "import pathlib, pnp.art.svg as s; s.MAX_SECONDS = 200;"
        code += "s.draw_svg(pathlib.Path('a.svg'), 999, 999, 0)"
        environment = {**os.environ, "TMPDIR": os.getcwd()}
        parent = subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL, env=environment)
        try:
            child = int(wait_for(Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text))
            wait_for(lambda: "750000000" in Path(f"/proc/{child}/limits").read_text())
            parent.send_signal(how)
            wait_for(lambda: not is_running(child))
        finally:
            parent.kill()
            parent.wait()
