"""A hint's command reaches the environment that pnp runs in."""

import shlex
import sys
import tomllib

from reading import ROOT, write

from pnp import installing
from pnp.installing import install_command


def test_pip_is_this_pythons_own_and_an_extra_is_spelt_out(monkeypatch):
    monkeypatch.setattr(installing, "_installer", lambda: "pip")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    expected = [sys.executable, "-m", "pip", "install", *project["optional-dependencies"]["cjk"]]
    assert shlex.split(install_command(extra="cjk")) == expected


def test_uv_is_told_which_python(monkeypatch):
    monkeypatch.setattr(installing, "_installer", lambda: "uv")
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    assert install_command("fontpkg-lora") == "uv pip install --python '/my tools/python' fontpkg-lora"


def test_pipx_injects(monkeypatch):
    marker = write("venvs/pnp-kit/pipx_metadata.json", "{}")
    monkeypatch.setattr(sys, "prefix", str(marker.parent))
    assert install_command("fontpkg-lora") == "pipx inject pnp-kit fontpkg-lora"
