"""Damaged files give a valid PDF or a PnpError, and never anything else."""

import json
import re
import tempfile
import warnings
from contextlib import chdir
from functools import cache
from pathlib import Path

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import ROOT, write

import pnp
from pnp.project.examples import example
from pnp.project.settings import settings_from

pytestmark = pytest.mark.slow

ODD = [
    "0",
    "-1",
    "1e308",
    "nan",
    "true",
    "null",
    '""',
    '"0mm"',
    '"-5mm"',
    '"0.01mm"',
    '"900mm"',
    '"400%"',
    '"0%"',
    '"99em"',
]
ODD += [
    "[]",
    "{}",
    "[[1]]",
    '"{x}"',
    '"{"',
    '"none"',
    '"auto"',
    '"tile"',
    '"rules"',
    '"card"',
    '"\\u0000"',
    "1979-05-27",
    "9" * 40,
]
SCRAPS = [
    "",
    "\x00",
    "\ufeff",
    '"',
    "\\",
    "{",
    "}",
    "**",
    "\n",
    "\n\n",
    "\u202e",
    "\u00ad",
    "#",
    "[",
    ">" * 30,
    "- ",
    "![",
    "א",
    "\u0301",
]


@cache
def sample(name):
    if name.endswith(".json"):
        return json.dumps(
            json.loads(example(name[:-5], settings_from({}, Path()), {}).to_json()),
            indent=0,
        )
    text = (ROOT / "templates" / name.removeprefix("templates/")).read_text(encoding="utf-8")
    if name == "pnp.toml":
        return re.sub(r"(?m)^# ((?!art|files|example|lang|parts|output)\w+ = )", r"\1", text)
    return text


@st.composite
def damaged(draw, text):
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(rng.randint(1, 2)):
        at, lines = rng.randrange(len(text) + 1), text.split("\n")
        values = list(re.finditer(r'(?<=[=:] )("[^"\n]*"|[\w.]+)|(?<=msgstr )".*"', text))
        how = rng.choice(["value"] * 4 * bool(values) + ["scrap", "scrap", "line", "twice", "cut"])
        if how == "value":
            found = rng.choice(values)
            text = (
                text[: found.start()]
                + rng.choice([rng.choice(ODD), rng.choice(values)[0]])
                + text[found.end() :]
            )
        elif how == "scrap":
            text = text[:at] + rng.choice(SCRAPS) + text[at + rng.randint(0, 3) :]
        elif how == "cut":
            text = text[:at]
        else:
            line = rng.randrange(len(lines))
            text = "\n".join(lines[:line] + [lines[line]] * 2 * (how == "twice") + lines[line + 1 :])
    return text


FILES = {
    "pnp.toml": {"only": "tiles,rules,score-pad"},
    "templates/themes/classic.toml": {"game": "royal", "with_": "reference"},
    "templates/messages.toml": {"game": "royal"},
    "templates/rules/tricktactoe.md": {"only": "rules"},
    "templates/parts/_page.toml": {"only": "rules", "game": "royal"},
    "templates/parts/walkthrough.toml": {"only": "walkthrough"},
    "templates/parts/tiles.toml": {"only": "tiles,score-pad", "o_art": "text:O"},
    "templates/parts/_pad.toml": {"only": "score-pad"},
    "templates/parts/cards.toml": {"only": "cards", "game": "royal"},
    "templates/parts/reference.toml": {"only": "reference"},
    "templates/parts/board.tricktactoe.toml": {"only": "board"},
    "locales/ru.po": {"lang": "ru", "game": "royal"},
    "royal.json": {"only": "walkthrough", "example": "royal.json"},
    "tricktactoe.json": {"only": "walkthrough", "example": "tricktactoe.json"},
}


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=40)
@given(data=st.data())
def test_damaged_file_gives_a_pdf_or_a_clear_error(name, data):
    with tempfile.TemporaryDirectory() as folder, chdir(folder), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        write(name, data.draw(damaged(sample(name))))
        try:
            (path,) = pnp.build(**FILES[name])
        except pnp.PnpError as error:
            assert "\n" not in str(error) and not Path("output").exists()
        else:
            with pikepdf.open(path) as pdf:
                assert len(pdf.pages) > 0 and pdf.check_pdf_syntax() == []
