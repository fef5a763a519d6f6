"""Every kind of kit passes veraPDF's check of PDF/UA-1, the standard for accessible PDFs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pytest
from fonts import block_font, colour_font
from made_pages import LINKED_PART, drawing, line, pdf_of
from PIL import Image
from reading import ROOT, build, write

import pnp
from pnp.pages import Group, Tag, tagged

pytestmark = pytest.mark.slow

INSTALL = "micromamba create -p ~/verapdf -c conda-forge verapdf, then set VERAPDF=~/verapdf/bin/verapdf"
TEMPLATES = ROOT / "templates"
PARTS = sorted({path.name.split(".")[0] for path in TEMPLATES.glob("parts/[!_]*.toml")})
THEMES = sorted(path.stem for path in TEMPLATES.glob("themes/[!_]*.toml"))
EVERY_PART = ",".join(PARTS)
NAMES = "tiles.x.name = 'Mia'\ntiles.o.name = 'Ben'\n"

OWN_RULES = """\
### A small heading comes first

See [our **club** page](https://example.org/club), or write to <mailto:club@example.org>.

# Then a large one

1. A step, with www.example.org in it
   - and a list within
2. مَرْحَبًا بِكُمْ, שָׁלוֹם and नमस्ते

### And a level is skipped

> A note with a zero\ufeffwidth space.

![A fox](fox.png)
"""


@pytest.fixture
def verapdf():
    """A function from PDFs to the rules that each breaks. It starts Java once."""
    program = shutil.which(os.path.expanduser(os.environ.get("VERAPDF", "verapdf")))
    if not program:
        missing = f"PDF/UA-1 was not checked, since veraPDF is missing. To get it: {INSTALL}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    own_java = Path(program).parent.parent / "lib" / "jvm"
    environment = os.environ | ({"JAVA_HOME": str(own_java)} if own_java.is_dir() else {})

    def check(paths):
        command = [program, "--flavour", "ua1", "--format", "json", "--maxfailuresdisplayed", "1", *paths]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=900)
        assert done.stdout, done.stderr
        jobs = json.loads(done.stdout)["report"]["jobs"]
        return {Path(job["itemDetails"]["name"]).resolve(): _broken_rules(job) for job in jobs}

    return check


def _broken_rules(job):
    (result,) = job["validationResult"]
    rules = [
        f"{rule['clause']}-{rule['testNumber']}: {rule['description']}"
        for rule in result["details"]["ruleSummaries"]
    ]
    assert result["compliant"] == (not rules)
    return rules


def shipped_kits():
    yield from pnp.build(lang="all", only=EVERY_PART, output="languages")
    yield from pnp.build(lang="en+ar,he+th,ja+ru", only=EVERY_PART, output="bilingual")
    write("class.csv", "name,language\nMia,\nمريم,ar\n李直,zh\nОля,uk\n")
    yield build(players="class.csv", only="rules,pocket,tournament,worksheet", output="pupils.pdf")
    for part in PARTS:
        yield build(NAMES, only=part, output=f"part-{part}.pdf")
    for theme in THEMES:
        yield from pnp.build(theme=theme, lang="en,ar", only=EVERY_PART, output=f"theme-{theme}")
    yield from pnp.build(booklet=True, lang="en,he,en+he", with_="score-pad", output="booklet")
    yield build("", only="board,tiles,reference,score-pad", copies=3, output="copies.pdf")
    yield build("printer.duplex = 'fold'", only="cards,reference", game="royal", output="fold.pdf")
    yield build(
        "tiles.shape = 'round'\ntiles.bleed = '2mm'", only="board,tiles", paper="a5", output="split.pdf"
    )


def users_kits():
    fox = Image.new("RGBA", (600, 600), (200, 90, 20, 0))
    fox.paste((200, 90, 20, 180), (100, 100, 500, 500))
    fox.save(write("templates/rules/fox.png", ""))
    fox.convert("RGB").save("fox.jpg")
    yield build("", only="tiles", x_art="templates/rules/fox.png", o_art="fox.jpg", output="pictures.pdf")

    for name in ("own.otf", "own.ttf"):
        block_font(cff=name.endswith("otf")).save(name)
        yield build(f"fonts.files = '{name}'", only="tiles", x_art="text:ሀ", output=f"{name}.pdf")

    emoji = {"x_art": "text:🦊", "o_name": "Ben 👍🏽🇧🇷", "with_": "cover,score-pad"}
    yield from pnp.build(lang="en,ar", output="emoji", **emoji)
    yield build("", booklet=True, output="emoji-booklet.pdf", **emoji)
    for kind in ("COLR0", "COLR1", "sbix"):
        yield build(colour_font(kind), only="tiles,score-pad", output=f"{kind}.pdf", **emoji)

    write("templates/rules/royal.md", OWN_RULES)
    write("templates/rules/royal-card.md", "Read <https://example.org/rules> first.")
    write("templates/parts/linked.toml", LINKED_PART)
    yield build("", game="royal", only="rules,reference,linked", copies=2, output="links.pdf")
    yield build("", game="royal", only="rules", booklet=True, output="links-booklet.pdf")

    words = [*line("Mia", y=50), Group(drawing("🦊", 100, 40).items, text="🦊", reused=True)]
    yield pdf_of(tagged(words, Tag("P")), drawing("🐻", 20, 80), author="Zoë & <Ben>", name="emoji.pdf")


def test_every_kind_of_kit_passes(verapdf):
    kits = [path.resolve() for path in (*shipped_kits(), *users_kits())]
    spoilt = Path("spoilt.pdf").resolve()
    with pikepdf.open(kits[-1]) as pdf:
        del pdf.Root.Metadata
        pdf.save(spoilt)

    broken = verapdf([*kits, spoilt])

    assert [rule.split(":")[0] for rule in broken.pop(spoilt)] == ["7.1-8"]
    assert set(broken) == set(kits)
    assert {os.path.relpath(path): rules for path, rules in broken.items() if rules} == {}
