"""The docs lead where they say, and the ready-made kits are today's."""

import re

import pytest
from reading import ROOT, build, look_alike, page_texts, render

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{name}#{anchor}"


def test_readme_lists_every_doc():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_ready_made_kit_is_what_a_build_prints_today(paper):
    ready, today = ROOT / f"ready/kit-en-{paper}.pdf", build(paper=paper)
    assert page_texts(ready) == page_texts(today), "run: make ready"
    assert all(look_alike(render(ready, at, 40), render(today, at, 40)) for at in range(9)), "run: make ready"
