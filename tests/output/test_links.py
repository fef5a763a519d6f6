"""A stranger's kit neither changes nor reveals the files around it."""

import json
import os
import shutil
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from reading import page_texts, text_of, write

import pnp

SECRET = "hunter2"
KIT = "output/kit-en-a4.pdf"


@pytest.fixture(autouse=True)
def outside(_empty_folder, tmp_path, monkeypatch):
    """A folder beside the project, which is the working folder."""
    write("kit/pnp.toml", "parts = 'tiles'")
    (tmp_path / "outside").mkdir()
    monkeypatch.chdir(tmp_path / "kit")
    return tmp_path / "outside"


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(target)


def foreign_pdf(path):
    with pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.docinfo["/Creator"] = "A tax office"
        pdf.save(path)
    return path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def refusal(run, outside):
    """The error of a command that fails, and leaves all outside the project as it was."""

    def fail(*args):
        before = contents(outside)
        result = run(*args)
        assert result.exit_code == 1 and contents(outside) == before
        return result.stderr

    return fail


@pytest.mark.parametrize("flags", [[], ["-o", KIT], ["-o", "output"]])
def test_kit_is_not_written_through_a_link_to_another_kind_of_file(refusal, outside, flags):
    link(KIT, write(outside / "notes.txt", SECRET))
    assert f"{KIT}: this is a link to {outside / 'notes.txt'}, which is another" in refusal("build", *flags)


def test_link_to_another_kind_of_file_is_refused_inside_the_project_too(refusal):
    link(KIT, "../pnp.toml")
    assert "another kind of file" in refusal("build") and Path("pnp.toml").read_text() == "parts = 'tiles'"


@pytest.mark.parametrize("flags", [[], ["-o", "output"]])
def test_someone_elses_pdf_is_not_replaced_through_a_link(refusal, outside, flags):
    link(KIT, foreign_pdf(outside / "taxes.pdf"))
    assert "pnp did not make it" in refusal("build", *flags)


def test_someone_elses_pdf_is_not_replaced_by_the_output_key(refusal, outside):
    foreign_pdf(outside / "taxes.pdf")
    write("pnp.toml", "parts = 'tiles'\noutput = '../outside/taxes.pdf'")
    assert "outside the project, and pnp did not make it" in refusal("build")


def test_a_pdf_is_known_by_its_properties_and_not_by_its_name(refusal, outside):
    foreign_pdf(outside / "kit-en-a4.pdf")
    link("output", outside)
    assert "pnp did not make it" in refusal("build")


@pytest.mark.parametrize("ending", ["png", "svg"])
def test_someone_elses_picture_is_not_replaced_through_a_link(refusal, outside, ending):
    link(f"output/kit-en-a4-01.{ending}", write(outside / f"holiday.{ending}", SECRET))
    assert "pnp did not make it" in refusal("build", "--format", ending)


@pytest.mark.parametrize(
    ("name", "target", "command"),
    [
        (KIT, "new.pdf", ["build"]),
        (KIT, "deep/new.pdf", ["build", "-o", "output"]),
        ("output", "unplugged/disk", ["build"]),
        ("locales/nl.po", "new.po", ["translate", "nl"]),
        ("locales", "unplugged", ["translate", "nl"]),
        ("templates", "unplugged", ["init", "--templates"]),
    ],
)
def test_dangling_link_creates_nothing_outside(refusal, outside, name, target, command):
    link(name, outside / target)
    assert refusal(*command).startswith(f"error: {name}: ")


def test_init_leaves_a_link_alone(run, outside):
    link("new/pnp.toml", outside / "new.toml")
    assert "left as it is" in run("init", "new").stderr and not contents(outside)


@pytest.mark.parametrize("name", ["notes.txt", "other.po"])
def test_translate_does_not_write_through_a_link(refusal, outside, name):
    link("locales/nl.po", write(outside / name, f'msgid "Open"\nmsgstr "{SECRET}"\n'))
    said = refusal("translate", "nl")
    assert "locales/nl.po" in said and SECRET not in said


def test_translate_updates_its_own_catalogue_through_a_link(run, outside):
    run("translate", "nl")
    link("locales/nl.po", shutil.move("locales/nl.po", outside / "dutch.po"))
    write("templates/rules/royal.md", "A brand new rule.")
    assert run("translate", "nl").exit_code == 0
    assert os.path.islink("locales/nl.po") and "A brand new rule." in (outside / "dutch.po").read_text()


def test_output_may_create_a_file_outside_and_replace_its_own(outside):
    write("pnp.toml", "parts = 'tiles'\noutput = '../outside/party.pdf'")
    pnp.build()
    pnp.build(copies=2)
    assert len(page_texts(outside / "party.pdf")) == 2


@pytest.mark.parametrize("name", ["../outside/kit-en-a4.pdf", "../outside"])
def test_what_the_user_names_is_replaced(outside, name):
    path = foreign_pdf(outside / "kit-en-a4.pdf")
    pnp.build(output=name)
    assert "Tiles" in text_of(path)


@pytest.mark.parametrize("format", ["pdf", "png", "svg"])
def test_output_folder_may_be_a_link_to_another_disk(outside, format):
    link("output", outside)
    for _ in range(2):
        (path,) = pnp.build(format=format)
    assert os.path.islink("output") and os.listdir(outside) == [path.name]


def test_templates_may_be_links_to_files_of_their_kind(outside):
    write(outside / "shared/rules/royal.md", "From the linked folder.")
    link(outside / "shared/rules/tricktactoe.md", write(outside / "mine.md", "From the linked file."))
    link("templates", outside / "shared")
    Image.new("RGB", (900, 900), "red").save(outside / "cat.jpg")
    link("cat.png", outside / "cat.jpg")
    text = text_of(*pnp.build(only="rules,tiles", x_art="cat.png"))
    assert "From the linked folder." in text and "From the linked file." in text


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("templates/rules/royal.md", "parts = 'rules'"),
        ("templates/parts/tiles.toml", "parts = 'tiles'"),
        ("templates/themes/classic.toml", "parts = 'tiles'"),
        ("templates/messages.toml", "parts = 'tiles'"),
        ("locales/de.po", "lang = 'de'"),
        ("game.json", "example = 'game.json'"),
        ("cat.png", "tiles.x.art = 'cat.png'"),
        ("cat.svg", "tiles.x.art = 'cat.svg'"),
        ("mine.ttf", "fonts.files = 'mine.ttf'"),
        ("pnp.toml", None),
    ],
)
@pytest.mark.parametrize("private", ["diary.txt", "id_key"])
def test_private_file_is_not_read_through_a_link(refusal, outside, name, settings, private):
    write("pnp.toml", settings) if settings else os.remove("pnp.toml")
    link(name, write(outside / private, f"Dear diary, {SECRET}"))
    said = refusal("build")
    assert name in said and SECRET not in said and not os.path.exists("output")


PRIVATE = {
    "conf.env": f"PASSWORD={SECRET}\n",
    "quoted.env": f'{SECRET}="{SECRET}"\nformat="{SECRET}"',
    "valid.env": f'{SECRET}="{SECRET}"',
    "known.env": f'LANG="{SECRET}"\nCOLORS="{SECRET}"\nTITLE=3\nTOKEN="x"',
    "app.ini": f"[{SECRET}]\nkey = '{SECRET}'",
    "token.json": json.dumps({SECRET: SECRET}),
    "keys.xml": f"<{SECRET}>&{SECRET};</{SECRET}>",
}


@pytest.mark.parametrize("private", PRIVATE)
@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("pnp.toml", "theme = '{}'"),
        ("pnp.toml", "example = '{}'"),
        ("pnp.toml", "tiles.x.art = '{}'"),
        ("pnp.toml", "fonts.files = '{}'"),
        ("templates/themes/classic.toml", "extends = '{}'"),
        ("templates/parts/tiles.toml", "extends = '{}'"),
    ],
)
def test_error_never_quotes_a_file_of_another_kind(refusal, outside, private, file, line):
    write(file, line.format(write(outside / private, PRIVATE[private])))
    said = refusal("build", "--only", "tiles")
    assert private in said and SECRET not in said.lower().replace(str(outside).lower(), "")


@pytest.mark.parametrize("private", PRIVATE)
@pytest.mark.parametrize("command", [["replay"], ["build", "-c"]])
def test_commands_never_quote_a_file_of_another_kind(refusal, outside, private, command):
    assert SECRET not in refusal(*command, write(outside / private, PRIVATE[private]))
