"""What the diagrams draw, against positions that are worked out without the engine."""

import json
import re
from collections import Counter
from itertools import pairwise, takewhile
from pathlib import Path

import pytest
from drawings import read_pages, read_tags
from positions import OTHER, allowed_squares, lines_of, ranks_from_low_to_high, tricks_of, turns_of
from reading import ROOT, build, write
from seeing import PLAYER_OF, diagram_in, is_underlined, split_at_boards, tiles_in

pytestmark = pytest.mark.slow

READING_ORDER, MAGIC_SQUARE = [1, 2, 3, 4, 5, 6, 7, 8, 9], [2, 7, 6, 9, 5, 1, 4, 3, 8]
TILE_COLORS = {"X": "#803000", "O": "#004080"}
SUIT_COLORS = {"hearts": "red", "diamonds": "red", "spades": "black", "clubs": "black"}
ROYAL_SUITS = {"X": "hearts", "O": "spades"}


def set_up(rules="", numbering=READING_ORDER):
    colors = "".join(f"tiles.{player}.color = '{color}'\n" for player, color in TILE_COLORS.items())
    write("pnp.toml", f"{colors}board.numbering = {numbering}\nrules = {{ {rules} }}")


def read(pdf):
    pages = read_pages(pdf)
    return pages, read_tags(pdf, pages)


def diagrams_of(tags):
    """Those with cards or a board, each checked for what holds in any picture."""
    diagrams = [diagram_in(inks) for figure in tags.all("Figure") for inks in split_at_boards(figure.inks)]
    for diagram in diagrams:
        for tile in diagram.tiles:
            assert tile.color == TILE_COLORS[tile.player]
        for card in diagram.cards:
            assert card.color == SUIT_COLORS[card.suit]
            if card.pips and card.rank not in ("J", "Q", "K"):
                assert len(card.pips) == number(card)
    return [diagram for diagram in diagrams if diagram.board or diagram.cards]


def number(card):
    return 1 if card.rank == "A" else int(card.rank)


def owners_on(board):
    owners = {square: tile.player for square, tile in board.tiles.items()}
    return owners | {square: PLAYER_OF[card.suit] for square, card in board.cards.items()}


def raised(hand):
    """The cards that stand out of a hand. They must also be the ones that are outlined."""
    outlined = [card for card in hand if card.outlined]
    if len(hand) > 1:
        lowest = max(card.box.top for card in hand)
        assert [card for card in hand if card.box.top < lowest - 1] == outlined
    return outlined


def check_line(board, player):
    """The coloured squares are a line of this player's, if there is one."""
    assert board.line in (lines_of(owners_on(board), player) or [set()])


# The example games


def check_pictured_trick(diagram, trick, numbering):
    for player in "XO":
        hand, played = diagram.hands[player], diagram.played[player]
        assert [number(card) for card in hand] == trick.hands[player]
        assert number(played) == trick.cards[player] and played.pips
        assert [(card.rank, card.suit) for card in raised(hand)] == [(played.rank, played.suit)]
        assert played.outlined == (player == trick.winner)
        assert bool(diagram.roles[player]) == (player in (trick.leader, trick.winner))
        if diagram.roles[player].isascii():
            roles = ["leads"] * (player == trick.leader) + ["wins"] * (player == trick.winner)
            assert diagram.roles[player].split() == roles
    board = diagram.board
    assert board.numbers == dict(enumerate(numbering))
    assert owners_on(board) == trick.owners
    assert board.framed == ({numbering.index(trick.space)} if trick.space else set())
    assert (board.barred, board.ticked) == (trick.barred, set())
    check_line(board, trick.winner or "X")


def check_table_column(cells, trick, pages):
    count, x, o, space = cells
    assert count.text == str(7 - len(trick.hands["X"]))
    for player, cell in (("X", x), ("O", o)):
        assert digits(cell) == [trick.cards[player]] and cell.text != "1"
        assert is_underlined(cell.inks[0], pages[cell.page]) == (player == trick.leader)
    assert [tile.player for tile in tiles_in(space.inks)] == ([trick.winner] if trick.winner else [])
    assert digits(space) == ([trick.space] if trick.space else [])


def check_tables(tags, tricks, pictures, numbering, pages):
    """Each table has the score and both hands before it, a column for each trick, and the last board.

    A picture of one of its tricks may follow.
    """
    blocks = [one for one in tags.walk() if one.role in ("P", "Table")]
    for table in tags.all("Table"):
        at = blocks.index(table)
        columns = list(zip(*(row.children[1:] for row in table.all("TR")), strict=True))
        told, tricks = tricks[: len(columns)], tricks[len(columns) :]
        x, o = (sorted(digits(hand)) for hand in blocks[at - 2 : at])
        assert {"X": x, "O": o} == told[0].hands
        for cells, trick in zip(columns, told, strict=True):
            check_table_column(cells, trick, pages)
        board = pictures.pop(0).board
        assert owners_on(board) == told[-1].owners
        check_line(board, told[-1].winner or "X")
        assert points(blocks[at - 3]) == told[-1].score
        if pictures and pictures[0].played:
            close_up = pictures.pop(0)
            (trick,) = (one for one in told if len(one.hands["X"]) == len(close_up.hands["X"]))
            check_pictured_trick(close_up, trick, numbering)
    assert tricks == pictures == []


def digits(words):
    return [1 if found == "A" else int(found) for found in re.findall(r"\d|A(?![a-z])", words.text)]


def points(score):
    """Each number goes with a name in the order that they stand, whichever way the line is read."""
    inks = sorted(score.inks, key=lambda ink: ink.box.left)
    names = [ink.text for ink in inks if ink.text in ("X", "O")]
    return dict(zip(names, digits(score._replace(inks=inks)), strict=True))


def check_tricktactoe(pdf, record):
    pages, tags = read(pdf)
    tricks, pictures = list(tricks_of(record)), diagrams_of(tags)
    diagrams = list(takewhile(lambda diagram: diagram.played, pictures))
    assert diagrams
    for diagram, trick in zip(diagrams, tricks[: len(diagrams)], strict=True):
        check_pictured_trick(diagram, trick, record["numbering"])
    check_tables(tags, tricks[len(diagrams) :], pictures[len(diagrams) :], record["numbering"], pages)
    # Two real decks have two of each card.
    assert max(Counter((c.rank, c.suit) for one in diagrams for c in one.played.values()).values()) <= 2


def check_royal(pdf, record):
    """The picture of a better move is left to test_story.py."""
    pictures = diagrams_of(read(pdf)[1])
    # It shows the same player's hand as the picture before it.
    diagrams = pictures[:1] + [
        now for before, now in pairwise(pictures) if not now.hands.keys() & before.hands
    ]
    for diagram, turn in zip(diagrams, turns_of(record), strict=True):
        hand, suit = diagram.hands.get(turn.player, []), ROYAL_SUITS[turn.player]
        assert [(card.rank, card.suit) for card in hand] == [(rank, suit) for rank in turn.hands[turn.player]]
        assert [card.rank for card in raised(hand)] == ([turn.card] if turn.card else [])
        assert diagram.tiles == []
        board = diagram.board
        tops = {square: (owner, board.cards[square].rank) for square, owner in owners_on(board).items()}
        assert tops == {square: pile[-1] for square, pile in turn.piles.items()}
        under = {square: (PLAYER_OF[card.suit], card.rank) for square, card in board.covered.items()}
        assert under == {square: pile[-2] for square, pile in turn.piles.items() if len(pile) > 1}
        assert board.framed == ({turn.square} if turn.card else set())
        assert board.ticked == board.barred == set()
        check_line(board, turn.player)


CHECKS = {"tricktactoe": check_tricktactoe, "royal": check_royal}
VARIANTS = [
    ("tricktactoe", "", READING_ORDER),
    ("tricktactoe", "own_space = false", READING_ORDER),
    ("tricktactoe", "", MAGIC_SQUARE),
    ("royal", "", READING_ORDER),
    ("royal", "ace = 'low'", MAGIC_SQUARE),
    ("royal", "draw = true", READING_ORDER),
]


@pytest.mark.parametrize("seed", range(1, 25))
def test_example_game_draws_each_position_of_its_record(run, seed):
    game, rules, numbering = VARIANTS[seed % len(VARIANTS)]
    set_up(rules, numbering)
    record = json.loads(run("example", game, "--seed", seed, "--json").stdout)
    CHECKS[game](build(only="walkthrough", game=game, seed=seed), record)


@pytest.mark.parametrize(("game", "rules", "numbering"), VARIANTS)
def test_shortest_and_longest_of_many_random_games_are_drawn_as_played(run, game, rules, numbering):
    set_up(rules, numbering)
    run("simulate", game, "--games", 200, "--records", "games.jsonl")
    records = [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]
    records.sort(key=lambda record: len(record["moves"]))
    for record in (records[0], records[-1]):
        write("game.json", json.dumps(record))
        CHECKS[game](build(only="walkthrough", game=game, example="game.json"), record)


@pytest.mark.parametrize("name", ["royal-pass", "royal-drawn"])
def test_a_pass_and_a_drawn_game_are_drawn_as_played(name):
    set_up()
    path = ROOT / f"tests/released/records/{name}.json"
    check_royal(build(only="walkthrough", game="royal", example=path), json.loads(path.read_text()))


@pytest.mark.parametrize("options", [{"lang": "he"}, {"theme": "playful"}, {"paper": "a5"}], ids=str)
@pytest.mark.parametrize("game", CHECKS)
def test_positions_are_the_same_right_to_left_and_in_other_layouts(run, game, options):
    set_up()
    record = json.loads(run("example", game, "--json").stdout)
    CHECKS[game](build(only="walkthrough", game=game, **options), record)


# The rules. Their diagrams have no record, so each must be true by the rules of the game.


def check_tricktactoe_rule(diagram, own_space, numbering, before):
    """`before` is the diagram that came before this one."""
    board = diagram.board
    assert board.numbers == dict(enumerate(numbering))
    if not diagram.played:
        return
    cards = {player: number(card) for player, card in diagram.played.items()}
    leader = next((player for player, words in diagram.roles.items() if "leads" in words), None)
    winner = leader if cards["X"] == cards["O"] else max(cards, key=cards.get)
    assert [player for player, card in diagram.played.items() if card.outlined] == [winner] * bool(winner)
    named, owners = {numbering.index(card) for card in cards.values()}, owners_on(board)
    if board.framed:
        (square,) = board.framed
        assert square in named and owners[square] == winner
        if before.played and before.played["X"].box == diagram.played["X"].box and not before.board.ticked:
            earlier = owners_on(before.board)
            assert square in allowed_squares(named, earlier, winner, own_space)
            assert earlier[square] == OTHER[winner] and owners == earlier | {square: winner}
    elif board.ticked:
        allowed = allowed_squares(named, owners, winner, own_space)
        assert (board.ticked, board.barred) == (allowed, named - allowed)
        assert not any(lines_of(owners | {square: winner}, winner) for square in allowed)
    check_line(board, winner or "X")


def check_royal_rule(diagram, ace, equal_covers):
    order, board = ranks_from_low_to_high(ace), diagram.board
    assert diagram.tiles == []
    if board is None:
        (ladder,) = diagram.loose
        assert [card.rank for card in sorted(ladder, key=lambda card: card.box.left)] == order
    elif not diagram.hands:
        ((card,),) = diagram.loose
        player, owners = PLAYER_OF[card.suit], owners_on(board)
        if board.framed:
            (square,) = board.framed
            assert (board.cards[square].rank, board.cards[square].suit) == (card.rank, card.suit)
            assert order.index(board.covered[square].rank) < order.index(card.rank)
        else:
            higher = {at for at in owners if order.index(board.cards[at].rank) > order.index(card.rank)}
            if not equal_covers:
                higher |= {at for at in owners if board.cards[at].rank == card.rank}
            barred = higher | {square for square, owner in owners.items() if owner == player}
            assert (board.ticked, board.barred) == (set(range(9)) - barred, barred)
            assert not any(lines_of(owners | {square: player}, player) for square in board.ticked)
        check_line(board, player)


def check_rule_is_shown(diagrams):
    boards = [diagram.board for diagram in diagrams if diagram.board]
    assert any(board.ticked and board.barred for board in boards) and any(board.line for board in boards)


def drawn_with_captions(game, captions):
    """Each named diagram, and the words of its caption."""
    write(f"templates/rules/{game}.md", "\n\n".join(f"![= {c}](diagram:{n})" for n, c in captions.items()))
    tags = read(build(only="rules", game=game))[1]
    said = [
        re.sub("=| (?=[♠♥])", "", one.text).split()
        for one in tags.walk()
        if not one.children and "=" in one.text
    ]
    return zip(diagrams_of(tags), said, strict=True)


@pytest.mark.parametrize("numbering", [READING_ORDER, MAGIC_SQUARE, READING_ORDER[::-1]], ids=str)
@pytest.mark.parametrize("own_space", [True, False])
def test_tricktactoe_rules_tick_what_may_be_taken_and_bar_what_may_not(own_space, numbering):
    set_up(f"own_space = {str(own_space).lower()}", numbering)
    diagrams = diagrams_of(read(build(only="rules", game="tricktactoe"))[1])
    for before, diagram in zip([None, *diagrams], diagrams, strict=False):
        check_tricktactoe_rule(diagram, own_space, numbering, before)
    check_rule_is_shown(diagrams)


@pytest.mark.parametrize(
    "rules", ["", "ace = 'low', hand = 5", "draw = true", "equal_covers = false, hand = 13"]
)
@pytest.mark.parametrize("numbering", [READING_ORDER, MAGIC_SQUARE], ids=str)
def test_royal_rules_tick_what_may_be_covered_and_bar_what_may_not(rules, numbering):
    set_up(rules, numbering)
    diagrams = diagrams_of(read(build(only="rules", game="royal"))[1])
    for diagram in diagrams:
        check_royal_rule(diagram, "low" if "low" in rules else "high", "equal_covers" not in rules)
    check_rule_is_shown(diagrams)


@pytest.mark.parametrize("numbering", [READING_ORDER, MAGIC_SQUARE], ids=str)
def test_tricktactoe_captions_name_the_player_and_spaces_that_are_drawn(numbering):
    set_up("own_space = false", numbering)
    captions = {"trick": "{space} {other}", "forced": "{space} {spared}", "own": "{space} {own}"}
    captions = {name: "{winner} " + text for name, text in (captions | {"line": "{space}"}).items()}
    for diagram, (winner, *spaces) in drawn_with_captions("tricktactoe", captions):
        board, squares = diagram.board, [numbering.index(int(space)) for space in spaces]
        assert diagram.played[winner].outlined
        assert squares[0] in board.ticked | board.framed
        assert set(squares) == board.ticked | board.barred | board.framed


def test_royal_captions_name_the_player_and_cards_that_are_drawn():
    set_up()
    captions = {"cover": "{player} {low} {equal} {high}", "line": "{winner}"}
    (cover, (player, low, equal, high)), (line, (winner,)) = drawn_with_captions("royal", captions)
    ((card,),) = cover.loose
    assert card.suit == player.lower() and f"{card.rank}♠" == equal
    covers = {
        f"{card.rank}♠": at in cover.board.ticked
        for at, card in cover.board.cards.items()
        if card.suit == "spades"
    }
    assert covers == {low: True, equal: True, high: False}
    assert line.board.line in lines_of(owners_on(line.board), PLAYER_OF[winner.lower()])


@pytest.mark.parametrize(
    ("game", "rules", "size", "piles"),
    [
        ("tricktactoe", "", 6, 1),
        ("tricktactoe", "hand = 4", 4, 1),
        ("tricktactoe", "rounds = 1, hand = 9", 9, 1),
        ("royal", "", 7, 0),
        ("royal", "draw = true", 7, 2),
        ("royal", "draw = true, hand = 12", 12, 2),
    ],
)
def test_set_up_shows_full_hands_an_empty_board_and_the_cards_to_draw(game, rules, size, piles):
    set_up(rules)
    ((diagram, _),) = drawn_with_captions(game, {"setup": "start"})
    assert [card.rank is not None for card in diagram.hands["X"]] == [True] * size
    assert [card.rank for card in diagram.hands["O"]] == [None] * size
    assert owners_on(diagram.board) == {} and len(diagram.loose) == piles


def test_set_up_hides_nothing_when_a_hand_is_the_whole_suit():
    set_up("hand = 13, draw = false")
    ((diagram, _),) = drawn_with_captions("royal", {"setup": "start"})
    for hand in diagram.hands.values():
        assert [card.rank for card in hand] == ranks_from_low_to_high("high")
    assert len(diagram.hands) == 2 and diagram.loose == []


@pytest.mark.parametrize(
    ("rules", "tracks"),
    [
        ("", "1 2 … 6 Round 0 1 … 6 0 1 … 6"),
        ("rounds = 3", "1 2 3 Round 0 1 2 3 0 1 2 3"),
        ("rounds = 9, hand = 4", "1 2 … 9 Round 0 1 … 9 0 1 … 9"),
    ],
)
def test_set_up_shows_the_tracks_that_it_speaks_of(rules, tracks):
    set_up(rules)
    write("templates/rules/tricktactoe.md", "![](diagram:setup)")
    (figure,) = read(build(only="rules", game="tricktactoe"))[1].all("Figure")[-1:]
    assert " ".join(ink.text.strip() for ink in figure.inks if ink.text).endswith(tracks)


# The puzzles. Each picture is the position of the record that `pnp puzzle` gives.


@pytest.mark.parametrize("level", [1, 2, 3])
def test_royal_puzzle_draws_its_position_and_its_answer(run, level):
    set_up()
    write("pnp.toml", Path("pnp.toml").read_text() + f"\npuzzles = {{ count = 1, level = {level} }}")
    puzzle = json.loads(run("puzzle", "royal", "--level", level, "--json").stdout)
    record = puzzle["record"]
    turns = list(turns_of(record | {"moves": record["moves"] + puzzle["solution"]}))
    asked, key, answered = diagrams_of(read(build(only="puzzles", game="royal"))[1])
    first = turns[len(record["moves"])]
    assert key.board.framed == {first.square}
    assert {player: [card.rank for card in hand] for player, hand in asked.hands.items()} == first.hands
    for board, turn in ((asked.board, turns[len(record["moves"]) - 1]), (answered.board, turns[-1])):
        tops = {square: (owner, board.cards[square].rank) for square, owner in owners_on(board).items()}
        assert tops == {square: pile[-1] for square, pile in turn.piles.items()}
    assert not asked.board.line and answered.board.line in lines_of(owners_on(answered.board), first.player)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_tricktactoe_puzzle_draws_its_position_and_its_answer(run, level):
    set_up(numbering=MAGIC_SQUARE)
    write("pnp.toml", Path("pnp.toml").read_text() + f"\npuzzles = {{ count = 1, level = {level} }}")
    puzzle = json.loads(run("puzzle", "tricktactoe", "--level", level, "--json").stdout)
    record = puzzle["record"]
    played = list(tricks_of(record))
    tricks = list(tricks_of(record | {"moves": record["moves"] + puzzle["solution"]}))
    asked, key, answered = diagrams_of(read(build(only="puzzles", game="tricktactoe"))[1])
    first = tricks[len(played)]
    assert key.board.framed == {MAGIC_SQUARE.index(first.space)}
    assert {player: [number(card) for card in hand] for player, hand in asked.hands.items()} == first.hands
    assert (owners_on(asked.board), owners_on(answered.board)) == (played[-1].owners, tricks[-1].owners)
    assert answered.board.line in lines_of(tricks[-1].owners, first.leader)
