"""All that a kit is made from, read and checked before any of it is drawn."""

from collections.abc import Mapping
from functools import partial
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pnp.engine.board import PLAYERS, Player
from pnp.engine.house_rules import STANDARD
from pnp.engine.puzzles import Puzzle
from pnp.engine.records import GameRecord
from pnp.errors import Location, Problem
from pnp.games import GAMES, Record, book
from pnp.inputs.tracking import is_tracking, while_unchanged
from pnp.pages import MM
from pnp.project.art import PlayerArt, player_art
from pnp.project.card_templates import with_card_settings
from pnp.project.examples import adopt_records, example
from pnp.project.house_rules import idle_rule_warnings, rule_choices
from pnp.project.lesson import lesson_warnings, with_lesson_game, worksheet_puzzles
from pnp.project.look import in_color
from pnp.project.pairs import Pair, read_pairs
from pnp.project.paper import MIN_ROOM
from pnp.project.part_choice import parts_that_belong
from pnp.project.puzzles import find_puzzles, missing_levels, with_answers_last
from pnp.project.settings import MIN_MARGIN, Settings
from pnp.project.unused import look_warnings
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.conditions import LAYOUT_CHOICES, Choices
from pnp.sources.markdown import MarkdownFile, read_markdown
from pnp.sources.parts import Part, load_parts, part_names
from pnp.sources.theme import Theme, load_theme
from pnp.sources.values import Text

CHOICES: Choices = {
    **rule_choices(),
    "game": tuple(GAMES),
    **LAYOUT_CHOICES,
}


class Plan(NamedTuple):
    """What the kits in all languages share."""

    settings: Settings
    theme: Theme
    parts: list[Part]
    tiles: Part | None  # diagrams show the tiles even where they are not printed
    markdown: dict[tuple[str, str | None], MarkdownFile]  # by an element's `file`, and the game
    examples: dict[str, GameRecord]
    puzzles: dict[str, list[Puzzle]]  # by game, and the worksheets' by `worksheet_key`
    art: Mapping[Player, PlayerArt]
    books: dict[str, Book]
    pairs: list[Pair]  # empty without a class list
    warnings: tuple[Problem, ...]

    @property
    def tile_count(self) -> int:
        """Enough for any game."""
        return max(book.tiles for book in self.books.values())

    @property
    def names_with_languages(self) -> tuple[tuple[str, str], ...]:
        """The pupils for whom the class list gives a language."""
        pupils = (pupil for pair in self.pairs for pupil in zip(pair.names, pair.languages, strict=False))
        return tuple((name.text, lang) for name, lang in pupils if lang)

    def for_part(self, part: Part | None) -> "Plan":
        """With only the Markdown, examples and puzzles that this part prints; for None, with none."""
        shown = [one for one in (self.tiles, part) if one]
        files = {
            (element.file.text, one.game)
            for one in shown
            for element in one.template.elements()
            if isinstance(element, kinds.Markdown)
        }
        has_example = part and part.template.has(kinds.Walkthrough)
        has_puzzles = part and part.template.has(*kinds.SHOW_PUZZLES)
        return self._replace(
            settings=replace(self.settings, seed=0),  # it chose the examples and puzzles, and does no more
            markdown={key: file for key, file in self.markdown.items() if key in files},
            examples=self.examples if has_example else {},
            puzzles=self.puzzles if has_puzzles else {},
        )


def make_plan(settings: Settings) -> Plan:
    settings, records = adopt_records(settings)
    theme = in_color(load_theme(settings.theme, settings.folder), settings.color)
    large_print = theme.text.smallest > 0
    books = {game: book(game, settings.rules_of(game)) for game in GAMES}
    parts = _wanted_parts(settings, books, large_print)
    size_warnings: list[Problem] = []
    if large_print:
        from pnp.project.large_print import parts_for_paper

        parts, size_warnings = parts_for_paper(parts, settings, CHOICES)
    parts, card_warnings = with_card_settings(parts, settings, books, CHOICES, large_print)
    _check_room(settings, settings.booklet and any(part.template.rulebook for part in parts))
    tiles = _tiles(settings.folder, parts)
    pairs, list_warnings = read_pairs(settings)
    markdown = markdown_of([*parts, tiles] if tiles else parts, settings.folder)
    rule_warnings = idle_rule_warnings(settings.house_rules, settings.games)
    if any(own.rules != STANDARD for own in books.values()):
        from pnp.project.outdated import outdated_warnings

        rule_warnings += outdated_warnings(settings.folder, parts, markdown, books, CHOICES)
    levels = settings.puzzles.levels()
    puzzles = {}
    for game in dict.fromkeys(part.game for part in parts if part.template.has(kinds.Puzzles)):
        if game:
            rules = settings.rules_of(game)
            puzzles[game] = find_puzzles(game, settings.seed, rules, settings.board.numbering, levels)
            rule_warnings += missing_levels(game, levels, puzzles[game], settings.source("puzzles.level"))
    return Plan(
        settings=settings,
        theme=theme,
        parts=parts,
        tiles=tiles,
        markdown=markdown,
        examples=_examples(settings, parts, records),
        puzzles=puzzles | worksheet_puzzles(settings, parts),
        art={player: player_art(settings.tiles.side(player)) for player in PLAYERS},
        books=books,
        pairs=pairs,
        warnings=(
            *size_warnings,
            *card_warnings,
            *list_warnings,
            *lesson_warnings(settings, parts, books, pairs),
            *look_warnings(settings, theme, parts, books, pairs),
            *rule_warnings,
        ),
    )


def _wanted_parts(settings: Settings, books: dict[str, Book], large_print: bool) -> list[Part]:
    parts = _load_parts(settings.folder, settings.parts, settings.games, large_print)
    parts = [part for part in parts if not part.game or _has_enough_for(books[part.game], part)]
    parts = parts_that_belong(with_lesson_game(parts, settings, books), settings.games)
    if not parts:
        name, location = settings.parts[0]
        raise location.error(f"{' and '.join(settings.games)} has no {name}.", "Choose another part or game.")
    return with_answers_last(parts)


def _has_enough_for(game: Book, part: Part) -> bool:
    """A shared part is left out for a game that has no cards, or no puzzles, to put in it."""
    if part.template.is_deck:
        return bool(game.deck)
    return game.has_puzzles or not part.template.has(*kinds.SHOW_PUZZLES)


def _examples(settings: Settings, parts: list[Part], records: dict[str, Record]) -> dict[str, GameRecord]:
    told = {part.game for part in parts if part.game and part.template.has(kinds.Walkthrough)}
    source = settings.source("example")
    # A project's example may wait for another build; one on the command line is meant for this one.
    if (untold := records.keys() - told) and source.source.startswith("--"):
        raise source.error(
            f"this is a game of {min(untold)}, whose walkthrough is not being built.",
            "Add it, or leave this out.",
        )
    return {game: example(game, settings, records) for game in told}


def _load_parts(
    project: Path, wanted: tuple[Text, ...], games: tuple[str, ...], large_print: bool = False
) -> list[Part]:
    """Only a build that is watched is followed by another."""
    load = partial(load_parts, project, wanted, games, CHOICES, large_print)
    return list(while_unchanged((project, wanted, games, large_print), load)) if is_tracking() else load()


def every_part(project: Path) -> list[Part]:
    names = tuple(Text(name, Location(name)) for name in part_names(project))
    return load_parts(project, names, tuple(GAMES), CHOICES)


def markdown_of(parts: list[Part], project: Path) -> dict[tuple[str, str | None], MarkdownFile]:
    return {
        (element.file.text, part.game): read_markdown(element.file, part.game, project, CHOICES)
        for part in parts
        for element in part.template.elements()
        if isinstance(element, kinds.Markdown) and _may_print(element, part)
    }


def _may_print(element: kinds.Element, part: Part) -> bool:
    return all(part.game in test.values for test in element.when if test.name == "game")


def _tiles(project: Path, parts: list[Part]) -> Part | None:
    if not any(
        part.template.has(
            kinds.Tile,
            kinds.TileSet,
            kinds.Markdown,
            kinds.Walkthrough,
            *kinds.SHOW_PUZZLES,
            kinds.Overview,
            kinds.Showcase,
        )
        for part in parts
    ):
        return None
    return tiles_part(project)


def tiles_part(project: Path) -> Part:
    tiles = _load_parts(project, (Text("tiles", Location("tiles")),), tuple(GAMES))[0]
    for element in kinds.flattened(tiles.template.front):
        if isinstance(element, kinds.Tile | kinds.TileSet):
            raise element.location.error("a tile cannot show a tile.", 'Use type = "mark" or "art".')
    return tiles


def _check_room(settings: Settings, booklet: bool) -> None:
    paper, margin = settings.paper.half() if booklet else settings.paper, settings.printer.margin / MM
    most = (min(paper.width, paper.height) / MM - MIN_ROOM) / 2
    if margin > most + 0.001:
        needed = ceil(MIN_ROOM + 2 * margin)
        key, fix = "paper", f"paper of at least {needed}x{2 * needed if booklet else needed}mm"
        if most >= MIN_MARGIN:
            widest = max(floor(most + 0.001), MIN_MARGIN)
            key, fix = "printer.margin", f'printer.margin = "{widest}mm" or less, or {fix}'
        raise settings.source(key).error(
            f"{margin:.4g}mm margins leave no room on {paper.name} paper.", f"Use {fix}."
        )
