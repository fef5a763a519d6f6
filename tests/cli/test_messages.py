"""What a newcomer types first either works, or is answered with what does."""

import plistlib
import re
import sys
from pathlib import Path

import pdfplumber
import pytest
from reading import ROOT, build, page_texts, text_of, write

import pnp
from pnp.cli.build import build as build_command
from pnp.project import paper

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "tag"),
    [("spanish", "es"), ("español", "es"), ("Espanol", "es"), ("Deutsch", "de"), ("portuguese", "pt-BR")],
)
def test_language_is_found_by_its_name(name, tag):
    assert build(lang=name, only="tiles").name == f"kit-{tag}-a4.pdf"


def test_language_with_no_translation_is_given_its_tag(run, refused):
    assert refused(lang="Swedish").endswith("To start a new one, run: pnp translate sv")
    assert "pnp translate" not in refused(lang="gibberish")
    assert run("translate", "Nederlands").stdout.strip() == str(Path("locales/nl.po"))


@pytest.mark.parametrize(
    "flags",
    [["--bw"], ["--grayscale"], ["--black-and-white"], ["--theme", "grayscale"], ["--theme", "B&W"]],
)
def test_asking_for_black_and_white_points_to_ink_saver(run, flags):
    result = run("build", *flags)
    assert result.exit_code and "For black and white" in result.stderr and "ink-saver" in result.stderr


def test_projects_own_theme_may_be_called_grayscale():
    write("templates/themes/grayscale.toml", "extends = 'ink-saver'")
    assert build(theme="grayscale", only="tiles").exists()


@pytest.mark.parametrize("command", [[], ["build"], ["translate"]])
def test_help_is_a_command(run, command):
    result = run("help", *command)
    assert result.exit_code == 0 and result.stdout == run(*command, "--help").stdout


def test_help_for_a_misspelt_command_suggests_the_right_one(run):
    result = run("help", "biuld")
    assert result.exit_code == 2 and "'build'" in result.stderr


def test_with_all_adds_every_part_that_is_listed(run):
    write("templates/parts/poster.toml", "page.a = {type = 'text', text = 'Our poster'}")
    optional = re.findall(r"--with (\S+)", run("list").stdout)
    assert {"cards", "score-pad", "poster"} <= set(optional)
    assert sorted(page_texts(build(with_="all"))) == sorted(page_texts(build(with_=optional)))


def test_tabloid_is_11_by_17_inches():
    with pdfplumber.open(build(paper="tabloid", only="tiles")) as pdf:
        assert sorted([pdf.pages[0].width, pdf.pages[0].height]) == [11 * 72, 17 * 72]


@pytest.mark.parametrize("kind", ["png", "SVG"])
def test_format_in_the_project_file_points_to_the_flag(refused, kind):
    write("pnp.toml", f"format = '{kind}'")
    said = refused()
    assert f"--format {kind.lower()}" in said and "upgrade" not in said


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ("paper = '100x100mm'\nparts = 'cards'", "paper"),
        ("paper = '100x100mm'\nparts = 'score-pad'", "paper"),
        ("paper = '100x100mm'\nparts = 'reference'", "paper"),
        ("paper = '100x100mm'\nparts = 'calibration'", "paper"),
        ("printer.margin = '60mm'\nparts = 'cards'\nprinter.duplex = 'fold'", "printer"),
        ("tiles.size = '300mm'", "tiles.size"),
        ("fonts.files = 'none.ttf'", "none.ttf"),
        ("theme = 'big.toml'\npaper = 'a5'", ""),
    ],
)
def test_error_about_a_setting_never_points_to_where_pnp_is_installed(run, settings, key):
    write("pnp.toml", settings)
    write("big.toml", "text.size = '12mm'\nlook.margin = '60mm'")
    said = run("build").stderr
    assert str(ROOT) not in said and "site-packages" not in said
    assert not said.startswith("error: built-in") and (key in said or not said)


WRONG = [{"a": 1}, 3.5, -3, True, b"a4", [[]], [None], [{"a": 1}], {1}, object(), "\0", "\ud800", 10**5000]
OPTIONS = [
    "config",
    *(option.name for option in build_command.params if option.name not in ("config", "watch", "opening")),
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("option", OPTIONS)
def test_value_of_the_wrong_type_raises_nothing_but_pnp_error(option):
    refusals = 0
    for value in WRONG:
        try:
            pnp.build(**{"only": "tiles", option: value})
        except pnp.PnpError:
            refusals += 1
    assert refusals >= len(WRONG) - 2  # -3 is a seed, and True a switch


def test_list_that_starts_at_zero_keeps_its_numbers():
    write("templates/rules/royal.md", "0. Tidy up\n1. Shuffle\n2. Deal")
    assert re.search(r"0\.? Tidy up 1\.? Shuffle 2\.? Deal", text_of(build(only="rules", game="royal")))


def test_names_given_as_flags_beat_the_project_file(run):
    write("pnp.toml", "tiles.x.name = 'Ada'\ntiles.o.name = 'Omar'")
    path = run("build", "--x-name", "Mia", "--only", "walkthrough,score-pad").stdout.strip()
    text = text_of(path)
    assert "Mia" in text and "Omar" in text and "Ada" not in text
    text = text_of(build(o_name="{Ben} *B*", only="score-pad"))
    assert "{Ben} *B*" in text and "Ada" in text and "Omar" not in text


@pytest.fixture
def opened(monkeypatch):
    """What the system's viewer was asked to show."""
    shown = []
    monkeypatch.setattr("click.launch", lambda target: shown.append(Path(target)) or 0)
    return shown


@pytest.mark.parametrize(("lang", "target"), [("en", "output/kit-en-a4.pdf"), ("en,de", "output")])
def test_open_shows_the_file_or_the_folder_of_several(run, opened, lang, target):
    assert run("build", "--only", "tiles", "--lang", lang, "--open").exit_code == 0
    assert opened == [Path(target).absolute()]


def test_nothing_is_opened_unasked_or_after_an_error(run, opened):
    assert run("build", "--only", "tiles").exit_code == 0
    assert run("build", "--only", "nothing", "--open").exit_code == 1 and not opened


def test_open_without_a_viewer_says_where_the_kit_is(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = run("build", "--only", "tiles", "--open")
    assert result.exit_code == 0 and "no viewer could be started" in result.stderr
    assert str(Path("output/kit-en-a4.pdf").absolute()) in result.stderr


def test_heic_photo_without_its_library_gets_the_fix(refused, monkeypatch):
    monkeypatch.setattr("pnp.art.raster.find_spec", lambda name: None)
    write("mia.heic", (ROOT / "tests/quartered.heic").read_bytes())
    said = refused(x_art="mia.heic", only="tiles")
    assert said.startswith("mia.heic: this is a HEIC photo") and "JPEG" in said
    assert build(only="tiles").exists()


@pytest.mark.parametrize(
    ("environment", "system", "expected"),
    [
        ({"LANG": "C.UTF-8"}, "en_US", "letter"),
        ({"LANG": "C.UTF-8"}, "de_DE", "a4"),
        ({"LANG": "en_US_POSIX"}, "", "letter"),
        ({}, "en_US_POSIX", "letter"),
        ({}, "es_MX", "letter"),
        ({}, "zh_Hans_US", "letter"),
        ({}, "", "a4"),
        ({"LANG": "en_GB.UTF-8"}, "en_US", "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "en_US", "a4"),
        ({"LC_ALL": "C", "LANG": "en_US.UTF-8"}, "en_US", "a4"),
    ],
)
@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_paper_follows_the_environment_and_then_the_system(
    monkeypatch, platform, environment, system, expected
):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(paper, "_LINUX_SETTINGS", ["missing", write("locale", f'LANG="{system}.UTF-8"')])
    monkeypatch.setattr(paper, "_MAC_SETTINGS", write("a.plist", plistlib.dumps({"AppleLocale": system})))
    monkeypatch.setattr("pnp.unicode.system_locale", lambda: system)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = paper.local_paper()
    assert found.name == expected
