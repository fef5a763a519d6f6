import os
import signal
import tempfile

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright
from reading import needs
from serving import Served

import pnp
from pnp.cli import cli

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_environment():
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(XDG_CACHE_HOME=cache, LC_ALL="C.UTF-8")
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_works():
    """A background job ignores Ctrl+C, and so would the programs that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    return lambda *args: CliRunner().invoke(cli, [str(arg) for arg in args], catch_exceptions=False)


@pytest.fixture
def refused():
    """The message with which a build is refused, having written nothing."""

    def build(**options):
        before = set(os.listdir())
        with pytest.raises(pnp.PnpError) as error:
            pnp.build(**options)
        assert set(os.listdir()) == before
        return str(error.value)

    return build


@pytest.fixture
def studio():
    """`pnp studio`, serving the test's folder."""
    with Served() as served:
        yield served


@pytest.fixture(scope="module")
def browser():
    how = "To test the studio, install Chromium, as in: apt-get install chromium"
    program = needs("chromium", "chromium-browser", "google-chrome", how=how)
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_tab(browser, studio):
    """Opens the studio. The test fails if a script does, or if the page asks for anything from elsewhere."""
    contexts, faults = [], []

    def open_(**options):
        contexts.append(browser.new_context(**{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: studio.origin in asked.url or faults.append(asked.url))
        page.goto(studio.address)
        page.locator(".player").first.wait_for()
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_tab):
    return open_tab()
