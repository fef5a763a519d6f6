"""The example games: the user's records, or else the ones that the seed finds."""

from msgspec.structs import replace

from pnp.cache import cached_on_disk
from pnp.engine.house_rules import in_force, written
from pnp.errors import Location
from pnp.games import GAMES, Record, book
from pnp.inputs.paths import shown
from pnp.inputs.reading import read_record
from pnp.project.settings import Settings


def adopt_records(settings: Settings) -> tuple[Settings, dict[str, Record]]:
    """The user's example games. The kit takes on their house rules, or else it would contradict them."""
    records: dict[str, Record] = {}
    for path in settings.example:
        location = Location(shown(path))
        record = Record.from_json(read_record(path), location.source)
        if record.game in records:
            raise location.error(f"this is a second example of {record.game}.", "Give one for each game.")
        records[record.game] = record
        settings = _with_rules_of(record, settings, location)
    return settings, records


def _with_rules_of(record: Record, settings: Settings, location: Location) -> Settings:
    declared = GAMES[record.game].house_rules
    own = settings.house_rules[record.game]
    played = in_force(declared, record.rules)
    wanted = in_force(declared, own.rules)
    for name, given in own.given.items():
        _check_agrees(f"rules.{name}", played[name], wanted[name], given, location)
    house_rules = settings.house_rules | {record.game: replace(own, rules=record.rules)}
    settings = replace(settings, house_rules=house_rules)
    if not book(record.game).numbered:
        return settings
    if given_at := settings.given.get("board.numbering"):
        numbering = list(settings.board.numbering)
        _check_agrees("board.numbering", list(record.numbering), numbering, given_at, location)
    return replace(settings, board=replace(settings.board, numbering=record.numbering))


def _check_agrees(key: str, played: object, wanted: object, given: Location, record: Location) -> None:
    if played != wanted:
        raise record.error(
            f"this game was played with {key} = {written(played)}, but {given} says {written(wanted)}.",
            "Change that setting, or use another example.",
        )


def example(game: str, settings: Settings, records: dict[str, Record]) -> Record:
    if game in records:
        return records[game]
    seed = settings.seed
    rules = settings.rules_of(game)
    numbering = settings.board.numbering

    def search() -> str:
        found = book(game).find_example(seed, rules, numbering)
        return Record(game, found.deal, found.moves, rules, numbering).to_json()

    return Record.from_json(cached_on_disk(game, repr((seed, rules, numbering)).encode(), str, search))
