"""What a kit's first pages say of it: the games, what to bring, and which pages are what."""

import re

import pikepdf
import pypdfium2
import pytest
from reading import build, page_texts, text_of, write

ROYAL, TRICKTACTOE = "Royal Tic-Tac-Toe", "TrickTacToe"


@pytest.mark.parametrize(
    ("games", "names"),
    [("tricktactoe,royal", [TRICKTACTOE, ROYAL]), ("royal,tricktactoe", [ROYAL, TRICKTACTOE])],
)
@pytest.mark.parametrize("theme", ["classic", "large-print"])
def test_advice_suits_either_order_and_each_panel_leads_to_its_rules(games, names, theme):
    pages = page_texts(build(game=games, only="rules", theme=theme))
    assert "learn them in either order" in pages[0] and "Start with" not in pages[0]
    panels = re.findall(rf"({ROYAL}|{TRICKTACTOE}) 2 players · about \d+ minutes · page (\d)", pages[0])
    assert [name for name, _ in panels] == names
    for name, page in panels:
        assert re.search(f"{name} [^·]* For two players. Rules", pages[int(page) - 1])


def test_game_that_is_renamed_by_its_message_is_renamed_on_every_page():
    write("templates/messages.toml", "royal.name = 'Castles'\ntricktactoe.name = 'Dino Duel'")
    for rule in ("ace=high", "ace=low"):
        printed = text_of(build(rule=rule, only="rules"))
        assert "Castles is the easier" in printed and "Royal" not in printed and TRICKTACTOE not in printed


@pytest.mark.parametrize("games", ["tricktactoe,royal", "royal"])
def test_title_heads_the_first_page_only(games):
    first, *others = page_texts(
        build(title="Dinosaurs against Unicorns", game=games, only="rules,walkthrough")
    )
    assert first.startswith("Dinosaurs against Unicorns") and "Two games" not in first
    assert not any("Dinosaurs" in page for page in others)


@pytest.mark.parametrize(
    ("rule", "games", "minutes", "decks"),
    [
        ("rounds=6", "tricktactoe,royal", 15, "two"),
        ("rounds=4", "tricktactoe,royal", 10, "two"),
        ("rounds=3", "tricktactoe,royal", 8, "one"),
        ("rounds=2,tricktactoe.hand=9", "royal,tricktactoe", 8, "one"),
    ],
)
def test_playing_time_and_what_to_bring_follow_the_rules(rule, games, minutes, decks):
    first = page_texts(build(rule=rule, game=games, only="rules"))[0]
    assert f"{TRICKTACTOE} 2 players · about {minutes} minutes" in first
    assert re.search(f"markers. Bring {decks} decks? of cards", first)
    assert re.search(f"Bring {decks} ordinary decks? of cards, and scissors", first)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ({}, []),
        ({"x_name": "Mia"}, ["Mia has the hearts"]),
        ({"o_name": "Ben"}, ["Ben has the spades"]),
        ({"x_name": "Mia", "o_name": "Ben"}, ["Mia has the hearts", "Ben has the spades"]),
    ],
)
def test_royals_rules_say_which_suit_a_named_player_has(names, said):
    text = text_of(build(game="royal", only="rules", **names))
    assert re.findall(r"\w+ has the (?:hearts|spades)(?=[.,])", text) == said
    assert ("Whoever has the hearts starts." in text) == ("x_name" in names)


def booklet_pages(path, sides):
    """The text of each half of the first sides, by the number printed at its foot."""
    halves = {}
    with pypdfium2.PdfDocument(path) as pdf:
        for side in range(sides):
            width = pdf[side].get_width()
            text = pdf[side].get_textpage()
            for left in (0, width / 2):
                foot = " ".join(text.get_text_bounded(left, 0, left + width / 2, 45).split())
                if numbered := re.search(r" (\d+)$", foot):
                    halves[int(numbered[1])] = " ".join(
                        text.get_text_bounded(left, 0, left + width / 2).split()
                    )
    return halves


def test_booklets_contents_lead_to_its_own_pages_and_its_notes_count_the_pdfs():
    path = build(only="cover,rules,board", booklet=True, paper="a4")
    pages = page_texts(path)
    sides = len(pages) - 2
    assert f"PDF pages 1–{sides}: this booklet" in pages[0]
    assert f"PDF pages {sides + 1}–{sides + 2}: the components" in pages[0]
    contents = re.findall(
        r"(\S[^·]* · [A-Za-z ]+) (\d+)", pages[0].partition("Inside")[2].partition("PDF")[0]
    )
    assert [title for title, _ in contents] == [f"{TRICKTACTOE} · Rules", f"{ROYAL} · Rules"]
    halves = booklet_pages(path, sides)
    for title, page in contents:
        assert re.search(f"{title.partition(' · ')[0]} [^·]* For two players. Rules", halves[int(page)])


@pytest.mark.parametrize(
    ("duplex", "options", "flip"),
    [
        ("long-edge", {"only": "rules", "booklet": True}, "/DuplexFlipShortEdge"),
        ("long-edge", {"only": "calibration"}, "/DuplexFlipLongEdge"),
        ("short-edge", {"only": "rules,calibration", "booklet": True}, "/DuplexFlipShortEdge"),
        ("long-edge", {"only": "rules,calibration", "booklet": True}, None),
        ("long-edge", {"only": "rules,board", "booklet": True}, None),
        ("long-edge", {"only": "rules,calibration"}, None),
        ("long-edge", {"only": "board"}, None),
        ("manual", {"only": "calibration"}, None),
    ],
    ids=str,
)
def test_viewer_is_told_the_edge_only_where_the_whole_file_flips_on_it(duplex, options, flip):
    with pikepdf.open(build(f"printer.duplex = '{duplex}'", game="royal", **options)) as pdf:
        assert pdf.Root.ViewerPreferences.get("/Duplex") == flip
