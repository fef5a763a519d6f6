"""The private calls that every front door builds through."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from reading import build, render, write

from pnp import PnpError, unicode
from pnp.kit import make_kit, make_plan
from pnp.project.settings import settings_from


def kit_of(lang="en", **table):
    return make_kit(make_plan(settings_from(table, Path.cwd())), lang)


@pytest.fixture
def eager_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def test_settings_from_a_mapping_give_the_project_files_bytes_and_write_nothing():
    ((_, pdf),) = kit_of(format=1, games="royal", tiles={"x": {"name": "Mia"}}).files("pdf")
    assert list(Path().iterdir()) == []
    assert pdf == build("games = 'royal'\ntiles.x.name = 'Mia'").read_bytes()


@pytest.mark.parametrize(("page", "dpi"), [(0, 20), (1, 150)])
def test_any_page_comes_as_a_picture_at_any_resolution(page, dpi):
    picture = Image.open(BytesIO(kit_of(games="royal").picture(page, dpi))).convert("RGB")
    assert picture.width == pytest.approx(210 / 25.4 * dpi, abs=1)
    assert ImageChops.difference(picture, render(build(game="royal"), page, dpi)).getbbox() is None


def test_error_is_a_value_that_survives_a_worker():
    with pytest.raises(PnpError) as raised:
        kit_of(tiles={"size": "40"})
    problem = pickle.loads(pickle.dumps(raised.value)).problem
    assert problem[:3] == ("pnp.toml", "tiles.size", '"40" has no unit.')
    assert problem.fix.startswith('Write "40mm"')


def test_warning_is_a_value():
    write("locales/eo.po", "")
    warning, note = kit_of("eo", parts="tiles").warnings
    assert "can do without" in note.cause
    assert Path(warning.file).name == "eo.po" and "untranslated" in warning.cause
    assert "pnp translate eo" in warning.fix


@pytest.mark.slow
def test_builds_from_several_threads_give_the_same_bytes(eager_threads):
    write("own.toml", "fonts.body = 'Literata'")  # a font that no earlier test has loaded at these weights

    def pdf(lang):
        return kit_of(lang, games="royal", parts="rules", theme="own.toml").files("pdf")

    langs = ["th", "ar", "en"] * 3
    with ThreadPoolExecutor(len(langs)) as pool:
        together = list(pool.map(pdf, langs))
    assert together == [pdf(lang) for lang in langs]


def test_threads_do_not_share_a_line_breaker(eager_threads):
    def breaks(words):
        return all(len(unicode.line_breaks("word " * words, "en")) == words for _ in range(3000))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(breaks, range(2, 10)))
