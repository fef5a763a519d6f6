"""Example games and puzzles, as text."""

from collections.abc import Iterator

from pnp.cli.results import board_lines
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import Rich, plain
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, TileBoard
from pnp.rulebook.story import Round, Story, ToldPuzzle


def story_lines(game: str, story: Story, house_rules: list[Rich], narrator: Narrator) -> Iterator[str]:
    words = narrator.words
    yield f"{words.text(f'{game}.name')}: {words.text('part.walkthrough')}"
    if house_rules:
        yield plain(words.sentences([words.say("house.heading"), *house_rules]))
    for step in story.steps:
        yield f"\n{plain(step.heading)}"
        yield from (f"  {narrator.describe([hand])}" for hand in step.hands if hand.cards)
        yield f"  {plain(step.text)}"
        yield from board_lines(_cells(step.board, narrator))
    if story.rounds:
        yield f"\n{words.text('table.heading')}"
    for told in story.rounds:
        yield from _round_lines(told, narrator)
    yield f"\n{plain(story.ending)}"


def puzzle_lines(puzzle: ToldPuzzle, house_rules: list[Rich], narrator: Narrator) -> Iterator[str]:
    words = narrator.words
    yield words.text("puzzle.intro")
    if house_rules:
        yield plain(words.sentences([words.say("house.heading"), *house_rules]))
    yield f"\n{plain(puzzle.task)}\n"
    yield from (f"  {narrator.describe([hand])}" for hand in puzzle.hands)
    yield from board_lines(_cells(puzzle.board, narrator))
    yield f"\n{words.text('puzzle.answers')}"
    yield from (f"  {plain(paragraph)}" for paragraph in puzzle.answer)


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
    yield f"  {plain(told.score)}"
