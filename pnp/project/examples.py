"""The example games: the user's records, or else the ones that the seed finds."""

from msgspec.structs import replace

from pnp.cache import cached_on_disk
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
        rules = {
            name: getattr(record.rules, name)
            for name in GAMES[record.game].house_rules
            if name in ("own_space", "ace", "draw")
        }
        stated = {f"rules.{name}": (value, getattr(settings.rules, name)) for name, value in rules.items()}
        settings = replace(settings, rules=replace(settings.rules, **rules))
        if book(record.game).numbered:
            stated["board.numbering"] = list(record.numbering), list(settings.board.numbering)
            settings = replace(settings, board=replace(settings.board, numbering=record.numbering))
        for key, (played, wanted) in stated.items():
            if key in settings.given and played != wanted:
                raise location.error(
                    f"this game was played with {key} = {str(played).lower()}, but {settings.given[key]} says"
                    f" {str(wanted).lower()}.",
                    "Change that setting, or use another example.",
                )
    return settings, records


def example(game: str, settings: Settings, records: dict[str, Record]) -> Record:
    if game in records:
        return records[game]
    seed, rules, numbering = settings.seed, settings.rules, settings.board.numbering

    def search() -> str:
        found = book(game).find_example(seed, rules, numbering)
        return Record(game, found.deal, found.moves, rules, numbering).to_json()

    return Record.from_json(cached_on_disk(game, repr((seed, rules, numbering)).encode(), str, search))
