"""Example games and puzzles, as text."""

from collections.abc import Iterator

from pnp.cli.results import board_lines
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import Rich, plain
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, DiagramPart, Shown, TileBoard
from pnp.rulebook.story import Round, Step, Story, ToldPuzzle

CELL = 7  # characters across a place of a ruled board


def story_lines(game: str, story: Story, house_rules: list[Rich], narrator: Narrator) -> Iterator[str]:
    words = narrator.words
    yield f"{words.text(f'{game}.name')}: {words.text('part.walkthrough')}"
    yield from house_rule_lines(house_rules, narrator)
    yield from _paragraphs([story.opening], indent="")
    for step in story.steps:
        yield from _step_lines(step, narrator)
    if story.rounds:
        yield f"\n{words.text('table.heading')}"
    for told in story.rounds:
        yield from _round_lines(told, narrator)
        if told.turning_point:
            yield from _step_lines(told.turning_point, narrator)
    yield f"\n{plain(story.ending)}"
    yield from _paragraphs([story.verdict], indent="")


def _paragraphs(texts: list[Rich], indent: str = "  ") -> Iterator[str]:
    return (indent + plain(text) for text in texts if text)


def _step_lines(step: Step, narrator: Narrator) -> Iterator[str]:
    """The words leave a trick's cards to the picture, so here they stand beside the hands."""
    yield f"\n{plain(step.heading)}"
    for hand in step.hands:
        pictured: list[DiagramPart] = [hand]
        if step.trick and hand.player and hand.played is not None:
            pictured.append(Shown(hand.player, hand.cards[hand.played]))
        if hand.cards:
            yield f"  {narrator.describe(pictured)}"
    yield from _paragraphs([step.text, step.otherwise])
    yield from board_lines(_cells(step.board, narrator))


def puzzle_lines(
    puzzle: ToldPuzzle, house_rules: list[Rich], narrator: Narrator, numbered: bool
) -> Iterator[str]:
    """The question. A `numbered` board shows the numbers that a typed move needs."""
    yield narrator.words.text("play.puzzle")
    yield from house_rule_lines(house_rules, narrator)
    yield f"\n{plain(puzzle.task)}\n"
    yield from (f"  {narrator.describe([hand])}" for hand in puzzle.hands)
    if numbered:
        yield from numbered_board_lines(puzzle.board, narrator)
    else:
        yield from board_lines(_cells(puzzle.board, narrator))


def answer_lines(puzzle: ToldPuzzle, narrator: Narrator) -> Iterator[str]:
    yield f"\n{narrator.words.text('puzzle.answers')}"
    yield from _paragraphs([puzzle.idea, *puzzle.answer])


def house_rule_lines(house_rules: list[Rich], narrator: Narrator) -> Iterator[str]:
    if house_rules:
        yield plain(narrator.words.sentences([narrator.say("house.heading"), *house_rules]))


def numbered_board_lines(board: TileBoard | CardBoard, narrator: Narrator) -> Iterator[str]:
    """A ruled board, with each place's number in its corner and what lies there below."""
    if isinstance(board, CardBoard):
        contents = _cells(board, narrator)
    else:
        contents = [board.owners[space - 1] or "" for space in board.numbering]
    rule = "  +" + ("-" * CELL + "+") * 3
    for first in (0, 3, 6):
        numbers = [str(space).ljust(CELL) for space in board.numbering[first : first + 3]]
        lying = [content.center(CELL) for content in contents[first : first + 3]]
        yield rule
        yield f"  |{'|'.join(numbers)}|"
        yield f"  |{'|'.join(lying)}|"
    yield rule


def _cells(board: TileBoard | CardBoard, narrator: Narrator) -> list[str]:
    if not isinstance(board, CardBoard):
        return [board.owners[space - 1] or str(space) for space in board.numbering]
    tops = [board.tops[space - 1] for space in board.numbering]
    return [plain(narrator.card(top).bare) if top else "" for top in tops]


def _round_lines(told: Round, narrator: Narrator) -> Iterator[str]:
    text = narrator.words.text
    yield f"\n{plain(told.heading)}"
    for player, hand in zip(PLAYERS, told.hands, strict=True):
        yield f"  {player}  {text('table.hand', cards=' '.join(map(narrator.index, hand)))}"
    rows = [[text("table.trick"), *PLAYERS, text("table.winner"), text("table.space")]]
    for row in told.rows:
        cells = [str(value or "-") for value in (row.number, *row.cards, row.winner, row.space)]
        rows.append([*cells[:-1], f"{cells[-1]} {plain(row.note)}"])
    for cells in rows:
        yield (
            "  "
            + "  ".join(cell.ljust(len(head)) for cell, head in zip(cells, rows[0], strict=True)).rstrip()
        )
    yield from _paragraphs([told.text, told.score])
