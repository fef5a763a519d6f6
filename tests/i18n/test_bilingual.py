"""One kit in two languages, and a pupil's own language in a class's kit."""

import re

import pikepdf
import pytest
from inspecting import laid_out
from reading import build, page_texts, squeezed, write
from test_languages import check_pages

from pnp.pages import Glyphs, leaves

pytestmark = pytest.mark.filterwarnings("ignore:.*untranslated")


def languages_by_page(path):
    """The languages that the structure tree gives each page's content."""

    def walk(node, lang):
        lang = str(node.get("/Lang", lang))
        if "/Pg" in node:
            found[numbers[node.Pg.objgen]].add(lang)
        for child in node.K:
            if isinstance(child, pikepdf.Dictionary) and "/S" in child:
                walk(child, lang)

    with pikepdf.open(path) as pdf:
        numbers = {page.obj.objgen: at for at, page in enumerate(pdf.pages)}
        found = [set() for _ in pdf.pages]
        walk(pdf.Root.StructTreeRoot.K, str(pdf.Root.Lang))
    return found


def glyph_runs(page):
    return [item for item in leaves(page.items, set()) if isinstance(item, Glyphs)]


def text_in(run):
    return "".join(word.text for word in run.words)


def test_kit_has_each_rulebook_whole_and_the_components_once():
    english, ukrainian = (page_texts(build(lang=lang)) for lang in ("en", "uk"))
    path = build(lang="en+uk")
    both = page_texts(path)
    components = 3
    first, second = len(english) - components, len(ukrainian) - components
    assert path.name == "kit-en+uk-a4.pdf" and len(both) == first + second + components

    def without_numbers(texts):
        return [re.sub(r"[\d\s]", "", text) for text in texts]

    pointer = re.search(r"Сторінки (\d+)–(\d+):[^.]*українськ[^.]*\.", both[0])
    assert pointer.groups() == (str(first + 1), str(first + second))
    both[0] = both[0].replace(pointer[0], "")
    assert without_numbers(both[: first + second]) == without_numbers(english[:first] + ukrainian[:second])
    assert all("Print at 100%" in text and "Друкуйте" in text for text in both[-components:])
    assert languages_by_page(path) == [{"en"}] * first + [{"uk"}] * second + [{"en"}] * components
    ranges = [re.findall(r"(\d+)–(\d+):", both[at]) for at in (0, first)]
    on_card = (str(len(both) - components + 1), str(len(both)))
    assert ranges == [[("1", str(first + second)), on_card]] * 2
    assert re.search(rf"\b{first + 1}$", both[first])


def test_each_language_of_a_label_is_tagged_and_keeps_its_own_direction():
    page = laid_out("en+he", game="tricktactoe", only="score-pad")[0].pages[0]
    runs = glyph_runs(page)
    assert {run.lang for run in runs if re.search("[א-ת]", text_in(run))} == {"he"}
    assert {run.lang for run in runs if "Round" in text_in(run)} == {""}
    english = next(run for run in runs if "Score pads" in text_in(run))
    hebrew = [run for run in runs if run.lang and abs(run.y - english.y) < 1 and run.size == english.size]
    assert hebrew and all(run.x > english.x for run in hebrew)
    with pikepdf.open(build(lang="en+he", game="tricktactoe", only="score-pad")) as pdf:
        marks = [operands[1] for operands, _ in pikepdf.parse_content_stream(pdf.pages[0], "BDC")]
        assert {str(mark.Lang) for mark in marks if "/Lang" in mark} == {"he"}


def test_label_that_needs_two_lines_gives_each_language_its_own():
    label = '{ type = "text", text = "{royal.tagline}", width = "120mm", height = "30mm" }'
    write("templates/parts/own.toml", f"page.label = {label}")
    lines = {}
    for run in glyph_runs(laid_out("en+uk", only="own")[0].pages[0]):
        lines.setdefault(run.y, set()).add(run.lang)
        assert "/" not in text_in(run)
    assert list(lines.values())[:2] == [{""}, {"uk"}]


def test_part_that_has_rules_is_printed_in_each_language():
    path = build(lang="de+uk", game="royal", only="reference")
    assert languages_by_page(path) == [{"de"}, {"uk"}]
    assert [bool(re.search("[а-я]", text)) for text in page_texts(path)] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en+ar", "he+th", "ja+ru"])
def test_unlike_scripts_share_every_component_with_nothing_overlapping(lang):
    check_pages(laid_out(lang, only="board,tiles,score-pad,tournament,calibration,box,worksheet")[0])


def test_each_booklet_names_only_its_own_pages_to_fold():
    options = {"booklet": True, "game": "royal", "only": "rules,walkthrough"}
    first = len(page_texts(build(lang="en", **options)))
    both = page_texts(build(lang="en+de", **options))
    assert f"PDF pages 1–{first}: this booklet" in both[0]
    assert re.search(r"(\d+)–(\d+):", both[first]).groups() == (str(first + 1), str(len(both)))


def test_second_booklet_is_read_after_the_whole_of_the_first():
    with pikepdf.open(build(lang="en+uk", booklet=True, game="royal", only="rules,walkthrough")) as pdf:
        order = [str(part.get("/Lang", "en")) for part in pdf.Root.StructTreeRoot.K.K]
    assert order == sorted(order) and set(order) == {"en", "uk"}


@pytest.mark.parametrize(
    ("lang", "cause"),
    [("en+uk+de", "not one language or two"), ("en+", "not one language or two"), ("de+de-AT", "de twice")],
)
def test_anything_but_two_languages_is_refused(refused, lang, cause):
    assert cause in refused(lang=lang)


def test_pupil_gets_the_rules_in_their_language_with_their_pairs_sheets():
    write("class.csv", "name,language\nMia,\nBen,English\nОля,Ukrainian\nSam,\nZoë,\nAl,\n")
    path = build(players="class.csv", game="royal", only="rules,board")
    texts, languages = page_texts(path), languages_by_page(path)
    own = [at for at, found in enumerate(languages) if found == {"uk"}]
    boards = [next(at for at, text in enumerate(texts) if name in text) for name in ("Ben", "Sam", "Zoë")]
    assert own and boards[0] < min(own) and max(own) < boards[2]
    assert boards[1] in (min(own) - 1, max(own) + 1)
    assert squeezed("Оля") in squeezed(texts[own[0]])


def test_pupil_gets_the_pocket_game_in_their_language_only_where_it_is_the_rules():
    write("class.csv", "name,language\nMia,\nОля,uk\n")
    for parts, pockets in (("pocket", 2), ("rules,pocket", 1)):
        document = laid_out(players="class.csv", game="tricktactoe", only=parts)[0]
        assert [name for name, _, _ in document.parts].count("pocket") == pockets
        assert "uk" in {page.lang for page in document.pages}


def glyphs_of(name, lang, **options):
    """Those that the name's characters are drawn with, wherever they are in the kit."""
    pages = laid_out(lang, **options)[0].pages
    words = [word for page in pages for run in glyph_runs(page) for word in run.words]
    return {glyph.id for word in words for glyph in word.glyphs if glyph.text and glyph.text in name}


def test_chinese_name_gets_the_forms_of_the_pupils_language_or_the_kits_second():
    name = "直骨"  # Japanese and Chinese draw both differently
    parts = {"game": "tricktactoe", "only": "tiles,score-pad"}
    chinese, japanese = (glyphs_of(name, lang, x_name=name, **parts) for lang in ("zh-Hans", "ja"))
    assert len(chinese) == 2 and chinese.isdisjoint(japanese)
    assert glyphs_of(name, "en+zh-Hans", x_name=name, **parts) == chinese
    write("class.csv", f"name,language\n{name},zh\nBen,\n")
    for lang in ("en", "ja"):
        assert (
            glyphs_of(name, lang, players="class.csv", game="tricktactoe", only="tiles,tournament") == chinese
        )
