from pathlib import Path

import pytest
from reading import boxes, build, page_texts, text_of, write

import pnp

PLAIN = 'paper = "letter"\nparts = ["tiles"]\n[tiles]\nsize = "35mm"\n[tiles.x]\ncolor = "#000080"\n'


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace(" = ", "\t=\t").replace("\n", "\r"),
        PLAIN.replace("letter", "Letter").replace('["tiles"]', '"Tiles"').replace("size", "Size"),
        PLAIN.replace("35mm", "35 MM").replace("#000080", "Navy"),
        PLAIN.replace("35mm", "3,5cm").replace("color", "colour"),
    ],
)
def test_project_file_works_as_people_save_it(saved):
    expected = build(PLAIN).read_bytes()
    assert build(saved).read_bytes() == expected


def test_composed_and_decomposed_names_are_one_name():
    composed = build("tiles.x.name = 'Zo\u00eb'", only="score-pad").read_bytes()
    assert build("tiles.x.name = 'Zoe\u0308'", only="score-pad").read_bytes() == composed


def test_flag_beats_the_project_file_which_beats_the_default():
    assert build("paper = 'a5'\nparts = 'tiles'").name == "kit-en-a5.pdf"
    assert build(paper="legal").name == "kit-en-legal.pdf"
    assert "Yes. It covers" in text_of(
        build("rules = {ace = 'low', draw = true}", only="rules", rule={"ace": "high"})
    )


@pytest.mark.parametrize(
    ("locale", "paper"), [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB.UTF-8", "a4"), ("C", "a4")]
)
def test_default_paper_follows_the_locale(monkeypatch, locale, paper):
    monkeypatch.setenv("LC_ALL", locale)
    assert build(only="tiles").name == f"kit-en-{paper}.pdf"


@pytest.mark.slow
@pytest.mark.parametrize(
    "art", ["art/new.svg", "art\\new.svg", "art\\\\new.svg", "ART/New.svg", "~/kit/art/new.svg"]
)
def test_paths_start_from_the_project_file_however_they_are_typed(monkeypatch, art):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    write("kit/art/new.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write("kit/pnp.toml", f'parts = "tiles"\ntiles.x.art = "{art}"')
    assert pnp.build("kit/pnp.toml") == [Path("kit/output/kit-en-a4.pdf")]


def test_values_repeat_or_take_commas(run):
    path = run(
        "build", "--only", "board,tiles", "--only", "rules", "--with", "Score_Pad", "--game", "tricktactoe"
    ).stdout
    assert len(page_texts(path.strip())) == 2 + 1 + 1 + 1


def test_lengths_in_inches_are_true():
    assert len(boxes(build("tiles.size = '1.5in'", only="tiles"), 0, 38.1, 38.1, "f")) == 14


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('papr = "a4"', 'papr: unknown key "papr". Did you mean `paper`?'),
        ('[tiles.x]\nnme = "Mia"', "tiles.x.nme: unknown key"),
        ('[tiles]\npaper = "a4"', "tiles.paper: unknown key"),
        ('parts = ["tils"]', 'parts: unknown part "tils". Did you mean `tiles`?'),
        ('games = "chess"', "games: unknown game"),
        ("games = []", "games: the list is empty"),
        ('paper = "a44"', "paper: unknown paper"),
        ('paper = "200x280"', "has no unit"),
        ('tiles.size = "40"', 'tiles.size: "40" has no unit. Write "40mm"'),
        ("tiles.size = 40", "tiles.size: 40 has no unit"),
        ('tiles.size = "40px"', "unknown unit"),
        ("tiles = 3", "tiles: expected a table"),
        ('seed = "many"', "seed: expected a whole number"),
        ("seed = true", "seed: expected a whole number"),
        ('tiles.x.color = "blurple"', "tiles.x.color: expected a colour"),
        ("board.numbering = [1, 2, 3]", "board.numbering: list the numbers 1 to 9"),
        ('rules.ace = "middle"', 'rules.ace: "middle" is not a value of ace. Write high or low.'),
        ("rules.jokers = true", "unknown house rule"),
        ("format = 2", "format: this pnp reads format 1"),
        ("\npaper = “a4”", "line 2: not valid TOML (Invalid value). Replace the curly quotes"),
        ("paper = a4", 'Write paper = "a4".'),
        ("booklet = True", "Write booklet = true."),
        ("seed = 1\nSeed = 2", "given twice"),
        ("seed = " + "[" * 5000, "nested too deeply"),
        ("# é".encode("cp1252"), "line 1: this is not UTF-8 text"),
        ("#" * 3_000_000, "over the limit of 2 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_project_file_is_refused_with_the_place_the_cause_and_the_fix(run, toml, said):
    write("pnp.toml", toml)
    result = run("build")
    assert (result.exit_code, result.stdout) == (1, "") and not Path("output").exists()
    assert (
        result.stderr.startswith("error: pnp.toml: ")
        and said in result.stderr
        and result.stderr.count("\n") == 1
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"config": "missing.toml"}, "missing.toml: there is no such file"),
        ({"with_": "scorepad"}, '--with: unknown part "scorepad". Did you mean `score-pad`?'),
        ({"rule": "ace"}, "--rule: expected NAME=VALUE"),
        ({"game": "royal", "only": "tiles"}, "--only: royal has no tiles"),
        ({"theme": "clasic"}, "--theme: unknown theme"),
        ({"format": "png", "output": "kit.pdf"}, "Name a folder"),
        ({"papr": "a4"}, "unknown option"),
        ({"x_art": "missing.png", "only": "board"}, "missing.png: there is no such file"),
    ],
)
def test_bad_option_is_refused(refused, options, said):
    assert said in refused(**options)


def test_bad_usage_exits_with_two(run):
    assert run("build", "--colour").exit_code == 2
