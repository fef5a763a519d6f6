import os
import tempfile

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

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
