"""Several papers, themes and languages in one build."""

from pathlib import Path

import pypdfium2
import pytest
from reading import MM, build, render, write

import pnp


def names(**options):
    return [path.name for path in pnp.build(only="tiles", **options)]


def size_in_mm(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return tuple(round(side / MM, 1) for side in pdf[0].get_size())


def test_each_combination_is_the_file_that_it_would_be_alone():
    paths = pnp.build(only="tiles", lang="en,de", paper="a4,letter", theme="classic,ink-saver")
    wanted = [(a, b, c) for a in ("en", "de") for b in ("a4", "letter") for c in ("classic", "ink-saver")]
    assert [path.name for path in paths] == ["kit-{}-{}-{}.pdf".format(*one) for one in wanted]
    for path, (lang, paper, theme) in zip(paths, wanted, strict=True):
        alone = build(only="tiles", lang=lang, paper=paper, theme=theme, output="alone.pdf")
        assert path.read_bytes() == alone.read_bytes()


@pytest.mark.parametrize(
    ("paper", "sizes"),
    [
        ("21,5x28cm", [(215, 280)]),
        ("21,5 x 29,7 cm", [(215, 297)]),
        ("a4,200x280mm", [(210, 297), (200, 280)]),
        ("A5, 21,5x28,5cm,8x10in,", [(148, 210), (215, 285), (203.2, 254)]),
        (["a4", "21,5x28cm", "DIN A4"], [(210, 297), (215, 280)]),
    ],
)
def test_a_decimal_comma_does_not_split_a_paper(paper, sizes):
    assert [size_in_mm(path) for path in pnp.build(only="tiles", paper=paper)] == sizes


def test_project_file_takes_lists_and_a_flag_beats_them():
    write("pnp.toml", "paper = ['a4', 'a5']\ntheme = ['playful', 'Ink Saver']")
    assert names(paper="letter") == ["kit-en-letter-playful.pdf", "kit-en-letter-ink-saver.pdf"]
    assert names(theme="classic,CLASSIC") == ["kit-en-a4.pdf", "kit-en-a5.pdf"]


def test_themes_of_one_name_do_not_overwrite_each_other():
    write("a/Night.toml", "colors.x = '#ff0000'")
    write("b/night.toml", "colors.x = '#00ff00'")
    first, second = pnp.build(only="tiles", theme="a/Night.toml, b/night.toml")
    assert (first.name, second.name) == ("kit-en-a4-night.pdf", "kit-en-a4-night-2.pdf")
    for path, color in ((first, (255, 0, 0)), (second, (0, 255, 0))):
        assert color in {found for _, found in render(path, 0, 30).getcolors(100_000)}


def test_comma_in_a_theme_files_name_is_part_of_it():
    write("red, blue.toml", "colors.x = 'red'")
    assert names(theme="red, blue.toml") == ["kit-en-a4.pdf"]


@pytest.mark.parametrize(("flag", "values"), [("--paper", "a5,a4"), ("--theme", "playful,classic")])
def test_repeated_flag_means_the_last_and_shows_the_comma_form(run, flag, values):
    first, last = values.split(",")
    result = run("build", "--only", "tiles", flag, first, flag, last)
    assert f"{flag} {values}" in result.stderr
    assert Path(result.stdout.strip()).read_bytes() == build(only="tiles", output="alone.pdf").read_bytes()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"paper": "a4,letter", "output": "kit.pdf"}, "2 editions make 2 files. Name a folder."),
        ({"paper": "a4,leter"}, "Did you mean `letter`?"),
        ({"theme": "classic,playfull"}, "Did you mean `playful`?"),
        ({"theme": ","}, "--theme: the list is empty."),
        ({"paper": "a4,100x100mm", "only": "cards"}, "does not fit 100x100mm paper"),
    ],
)
def test_one_bad_edition_writes_none(refused, options, said):
    assert said in refused(**options)
