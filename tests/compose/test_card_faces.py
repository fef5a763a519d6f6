"""What is printed on the playing cards, the tiles and the numbered board."""

from collections import Counter, defaultdict
from statistics import fmean

import pytest
from drawings import read_pages
from positions import RANKS
from reading import MM, build, write
from seeing import SUITS, cards_in, shape_of, tiles_in

COURTS = ("J", "Q", "K")
DECKS = {
    "tricktactoe": {(rank, suit): 2 for rank in ["A", *RANKS[:8]] for suit in SUITS},
    "royal": {(rank, suit): 1 for rank in RANKS for suit in ("hearts", "spades")},
}


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    write(folder / "pnp.toml", "printer.duplex = 'none'")
    # On the sheet, a card is bare paper. White under each shows the reader where it lies.
    blank = "front.blank = { type = 'outline', fill = 'white', order = -99 }"
    write(folder / "templates/parts/cards.toml", f"extends = 'cards'\n{blank}")
    pdfs = {
        game: build(config=folder / "pnp.toml", only="cards", game=game, output=folder / f"{game}.pdf")
        for game in DECKS
    }
    return {game: [card for page in read_pages(pdf) for card in cards_in(page)] for game, pdf in pdfs.items()}


@pytest.fixture
def cards(decks):
    assert all(decks.values())
    return [card for deck in decks.values() for card in deck]


def offsets(inks, card):
    """Where each lies from the card's centre, to the nearest point."""
    x, y = card.box.centre
    return sorted((round(ink.box.centre[0] - x), round(ink.box.centre[1] - y)) for ink in inks)


@pytest.mark.parametrize("game", DECKS)
def test_deck_has_the_cards_that_the_rules_ask_for(decks, game):
    assert Counter((card.rank, card.suit) for card in decks[game]) == DECKS[game]


def test_hearts_and_diamonds_are_red_and_spades_and_clubs_black(cards):
    colors = {("hearts", "red"), ("diamonds", "red"), ("spades", "black"), ("clubs", "black")}
    assert {(card.suit, card.color) for card in cards} == colors


def test_number_cards_have_as_many_pips_as_their_number(cards):
    counts = {(card.rank, len(card.pips)) for card in cards if card.rank not in COURTS}
    assert counts == {("A", 1), *((str(number), number) for number in range(2, 11))}


def test_pips_are_apart_and_balanced_from_side_to_side(cards):
    for card in cards:
        if card.rank not in COURTS:
            spots = offsets(card.pips, card)
            assert sorted((-x, y) for x, y in spots) == spots
            assert all(a is b or a.box.gap_to(b.box) > 0 for a in card.pips for b in card.pips)


def test_pips_below_the_middle_face_the_other_player(decks):
    def leans_down(symbol):
        return fmean(y for _, y in symbol.outlines[0]) > symbol.box.centre[1]

    for card in decks["royal"]:
        upright = leans_down(min(card.symbols, key=lambda symbol: symbol.box.top))
        for symbol in card.symbols:
            is_below = symbol.box.centre[1] > card.box.centre[1] + 1
            assert (leans_down(symbol) != upright) == is_below


def test_index_is_in_the_top_left_corner_either_way_up(cards):
    for card in cards:
        near, far = offsets(card.indices, card)
        assert near[0] < -card.box.width / 4 and near[1] < -card.box.height / 4
        assert far == pytest.approx((-near[0], -near[1]), abs=1)


def test_jack_queen_and_king_each_have_a_figure_of_their_own(decks):
    figures = defaultdict(set)
    for card in decks["royal"]:
        figures[card.rank].add(tuple(offsets(card.artwork, card)))
    assert all(figures[rank] == {()} for rank in RANKS if rank not in COURTS)
    drawn = [figure for rank in COURTS for figure in figures[rank]]
    assert all(drawn) and len(set(drawn)) == len(drawn)


def test_tile_sheet_has_seven_of_each_mark_in_its_players_colour():
    (page,) = read_pages(build("tiles.x.color = '#803000'\ntiles.o.color = '#004080'", only="tiles"))
    found = Counter((tile.player, tile.color) for tile in tiles_in(page))
    assert found == {("X", "#803000"): 7, ("O", "#004080"): 7}


def test_printed_board_is_numbered_as_asked_and_tells_six_from_nine():
    numbering = [2, 7, 6, 9, 5, 1, 4, 3, 8]
    (page,) = read_pages(build(f"board.numbering = {numbering}", only="board", game="tricktactoe"))
    large = [ink for ink in page if ink.text.isdigit() and ink.box.height > 10 * MM]
    rows = sorted(large, key=lambda ink: ink.box.top)
    in_order = [ink for at in (0, 3, 6) for ink in sorted(rows[at : at + 3], key=lambda ink: ink.box.left)]
    assert [int(ink.text) for ink in in_order] == numbering
    bars = [ink.box for ink in page if ink.outlines and ink.box.height < MM and not shape_of(ink)]
    underlined = {ink.text for ink in large for bar in bars if ink.box.gap_to(bar) < ink.box.height / 3}
    assert underlined == {"6", "9"}
