"""A lesson with the kit: its game, the tournament's groups, and the puzzles on the worksheets."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine.puzzles import Puzzle
from pnp.engine.tournament import MIN_GROUP, group_sizes, round_count
from pnp.errors import Kind, Problem
from pnp.project.classroom import MAX_GROUP
from pnp.project.pairs import Pair
from pnp.project.puzzles import PuzzleSettings, find_puzzles
from pnp.project.settings import Settings
from pnp.rulebook.book import Book
from pnp.sources import elements as kinds
from pnp.sources.parts import Part

LESSON = 45  # minutes, unless the project says
USUAL_GROUP = 6  # the most players, unless the project gives a size or a time
VERSIONS = 2  # of the worksheet, so that neighbours differ
PUZZLES_ON_A_WORKSHEET = 4
LIST_KEYS = ("class.sheet", "class.column", "class.skip", "class.keep", "class.encoding")


def with_lesson_game(parts: list[Part], settings: Settings, books: Mapping[str, Book]) -> list[Part]:
    """A class plays one game. A tournament or a worksheet that names none gets the kit's first."""
    games = [game for game in books if game in settings.games]
    with_puzzles = [game for game in games if books[game].has_puzzles]
    chosen = []
    for part in parts:
        if part.game is None and part.template.has(kinds.Worksheet):
            chosen += [replace(part, game=game) for game in with_puzzles[:1]]
        elif part.game is None and part.template.has(kinds.Tournament):
            chosen.append(replace(part, game=games[0]))
        else:
            chosen.append(part)
    return chosen


def largest_group(settings: Settings, game_minutes: int) -> int:
    """`tournament.group_size`; or else as many as can all play each other in the time."""
    if settings.tournament.group_size:
        return settings.tournament.group_size
    minutes = settings.class_.minutes or LESSON
    limit = MAX_GROUP if settings.class_.minutes else USUAL_GROUP
    fitting = [size for size in range(MIN_GROUP, limit + 1) if round_count(size) * game_minutes <= minutes]
    return max(fitting, default=MIN_GROUP + 1)  # four players take no longer than three


def tournament_groups(settings: Settings, game_minutes: int, players: int) -> list[int]:
    """The size of each group. With no players, the sizes of blank tables that any class can be put in."""
    most = largest_group(settings, game_minutes)
    if players:
        return group_sizes(players, most)
    if most > USUAL_GROUP:
        return [most]
    return sorted((size if size >= MIN_GROUP else most for size in range(most - 2, most + 1)), reverse=True)


def worksheet_key(game: str) -> str:
    """Where the plan's puzzles have those of the worksheets."""
    return f"{game} worksheet"


def worksheet_puzzles(settings: Settings, parts: list[Part]) -> dict[str, list[Puzzle]]:
    """Those of all the versions, to be dealt out in turn. They are not the rulebook's, which has answers."""
    one_sheet = PuzzleSettings(PUZZLES_ON_A_WORKSHEET, settings.puzzles.level).levels()
    levels = sorted(one_sheet * VERSIONS)
    return {
        worksheet_key(part.game): find_puzzles(
            part.game, settings.seed + 1, settings.rules_of(part.game), settings.board.numbering, levels
        )
        for part in parts
        if part.game and part.template.has(kinds.Worksheet)
    }


class Pupil(Struct, frozen=True):
    name: str  # empty for a worksheet with a line to write it on
    language: str | None
    version: int  # from 0


def worksheet_pupils(settings: Settings, pairs: list[Pair]) -> list[Pupil]:
    """Those on the list; or else as many as `copies` says; or else one for each version, to photocopy."""
    listed = [
        (name.text, language)
        for pair in pairs
        for name, language in zip(pair.names, pair.languages, strict=True)
    ]
    copies = settings.copies if "copies" in settings.given else VERSIONS
    pupils = listed or [("", None)] * copies
    return [Pupil(name, language, at % VERSIONS) for at, (name, language) in enumerate(pupils)]


def lesson_warnings(
    settings: Settings, parts: list[Part], books: Mapping[str, Book], pairs: list[Pair]
) -> Iterator[Problem]:
    yield from _idle_settings(settings, parts, pairs)
    players = sum(len(pair.names) for pair in pairs)
    for part in parts:
        if part.game and part.template.has(kinds.Tournament):
            yield from _what_gives(settings, books[part.game].minutes, players)


def _what_gives(settings: Settings, game_minutes: int, players: int) -> Iterator[Problem]:
    """Groups of at least three come first, then `tournament.group_size`, and then `class.minutes`."""
    largest = max(tournament_groups(settings, game_minutes, players))
    size = settings.tournament.group_size
    if size and largest > size:
        yield settings.source("tournament.group_size").problem(
            f"{players} players cannot make groups of at most {size} with none under {MIN_GROUP},"
            f" so the largest has {largest}.",
            f"Set it to {largest}.",
        )
    rounds = round_count(largest)
    needed = rounds * game_minutes
    allowed = settings.class_.minutes
    if needed <= (allowed or LESSON) or (size and not allowed):
        return
    cause = (
        f"a group of {largest} plays {rounds} games of about {game_minutes} minutes,"
        f" so the tournament takes {needed} minutes, not {allowed or LESSON}."
    )
    fix = f"Choose a shorter game with --rule or --game, or set class.minutes = {needed}."
    if size and size > MIN_GROUP + 1:
        fix = f"Lower or remove tournament.group_size, or set class.minutes = {needed}."
    yield settings.source("class.minutes").problem(cause, fix, Kind.OTHER if allowed else Kind.NOTE)


def _idle_settings(settings: Settings, parts: list[Part], pairs: list[Pair]) -> Iterator[Problem]:
    """Warnings for what changes nothing in this kit."""

    def has(*wanted: type[kinds.Element]) -> bool:
        return any(part.template.has(*wanted) for part in parts)

    repeats = any(part.template.repeats for part in parts)
    has_own_rules = has(kinds.Markdown) and any(any(pair.languages) for pair in pairs)
    if pairs and not (repeats or has_own_rules or has(kinds.Tournament, kinds.Worksheet)):
        yield settings.source("players").problem(
            "none of these parts is printed for each pair or pupil, so the names are not used.",
            "Add the tiles, score-pad, pocket, worksheet or tournament.",
        )
    for key in LIST_KEYS:
        if key in settings.given and not pairs:
            cause = "this says how to read a class list, and there is none."
            yield settings.source(key).problem(cause, "Name one with `players`, or leave this out.")
    if settings.class_.minutes and not has(kinds.Tournament):
        cause = "this is the time for the tournament, and this kit has none."
        yield settings.source("class.minutes").problem(cause, "Add it: --with tournament")
    if settings.copies > 1 and not repeats:
        if pairs and has(kinds.Worksheet):
            cause = "each pupil on the list gets one worksheet, so this changes nothing."
            yield settings.source("copies").problem(cause, "Leave it out.")
        elif all(part.template.rulebook for part in parts):
            cause = "the rulebook's pages are printed once, so this changes nothing."
            fix = "Ask the printer for copies. For a page of puzzles for each pupil, use --only worksheet."
            yield settings.source("copies").problem(cause, fix)
