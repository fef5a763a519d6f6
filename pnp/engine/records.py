"""Game records: a deal and its moves, as JSON, checked by playing them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self

from msgspec import Struct

from pnp.engine.board import PLAYERS, SPACES, Numbering, Player, is_numbering
from pnp.engine.fields import fields, one_to_nine
from pnp.engine.game import Event, Game, IllegalMove, Move, Result, replay, turns
from pnp.engine.house_rules import (
    ALWAYS_RECORDED,
    STANDARD,
    HouseRules,
    RuleValue,
    in_force,
    read_house_rules,
)
from pnp.errors import Location, quoted

FORMAT = 1


class GameRecord(Struct, frozen=True):
    """A deal and its moves. Use the subclass `pnp.games.Record`, which fills in `games`."""

    games: ClassVar[Mapping[str, type[Game]]] = {}

    game: str
    deal: Any
    moves: tuple[Move, ...] = ()
    rules: HouseRules = STANDARD
    numbering: Numbering = SPACES

    def start(self) -> Any:
        return self.games[self.game].start(self.deal, self.rules, self.numbering)

    def turns(self) -> Iterator[tuple[Any, Move, list[Event], Any]]:
        """Each move, with the state before it, its events, and the state after it."""
        return turns(self.start(), self.moves)

    def replay(self) -> Game:
        """The state after the last move."""
        state: Game = replay(self.start(), self.moves)
        return state

    def to_json(self) -> str:
        game = self.games[self.game]
        data = {
            "format": FORMAT,
            "game": self.game,
            "numbering": list(self.numbering),
            "rules": write_rules(game, self.rules),
            "deal": game.write_deal(self.deal, self.rules),
            "moves": [write_move(move) for move in self.moves],
        }
        if result := self.replay().result:
            data["result"] = write_result(result)
        return json.dumps(data)

    @classmethod
    def from_json(cls, text: str, source: str = "record") -> Self:
        """Read a record and check every move. Errors name `source`."""
        location = Location(source)
        optional = ("format", "numbering", "rules", "result")
        data = fields(_parse(text, location), location, ("game", "deal", "moves"), optional)
        if str(data.get("format", FORMAT)) != str(FORMAT):
            raise location.child("format").error(
                f"this pnp reads format {FORMAT}, not {quoted(data['format'])}.",
                "Correct it, or upgrade pnp.",
            )
        game = cls.games.get(str(data["game"]).strip().lower())
        if game is None:
            raise location.child("game").unknown("game", data["game"], cls.games)
        numbering: Any = data.get("numbering", SPACES)
        if not is_numbering(numbering):
            raise location.child("numbering").error("list the numbers 1 to 9.", "Give each of them once.")
        moves = data["moves"]
        if not isinstance(moves, list):
            raise location.child("moves").error(
                f"expected a list of moves, not {quoted(moves)}.", "Put the moves between [ and ]."
            )
        rules = _read_rules(game, data.get("rules", {}), location.child("rules"))
        record = cls(
            game.name,
            game.read_deal(data["deal"], location.child("deal"), rules),
            tuple(_read_move(game, move, location.child(f"move {n}")) for n, move in enumerate(moves, 1)),
            rules,
            tuple(numbering),
        )
        try:
            result = record.replay().result
        except IllegalMove as broken:
            move = location.child(broken.problem.key)
            raise IllegalMove.of(move.problem(f"{broken.problem.cause}.", "Correct that move.")) from None
        if data.get("result") is not None:
            _check_result(data["result"], result, location.child("result"))
        return record


def write_result(result: Result) -> dict[str, object]:
    score = {"score": dict(zip(PLAYERS, result.score, strict=True))} if result.score else {}
    return {"winner": result.winner, **score}


def _number(text: str) -> float:
    """Spreadsheets and some languages write 5 as 5.0."""
    return int(float(text)) if float(text).is_integer() else float(text)


def _parse(text: str, location: Location) -> object:
    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found: dict[str, object] = {}
        for key, value in pairs:
            if key in found:
                raise location.error(f"{quoted(key)} is given twice in one object.", "Remove one.")
            found[key] = value
        return found

    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=unique, parse_float=_number)
    except json.JSONDecodeError as broken:
        fix = "Look for a missing or extra comma, quote or bracket there."
        if text[broken.pos : broken.pos + 1] in tuple("“”‘’„"):
            fix = 'Replace the curly quotes with straight ones (").'
        elif broken.msg == "Extra data":
            fix = "A file holds one record: copy the one you want to a file of its own."
        where = location.child(f"line {broken.lineno}, column {broken.colno}")
        raise where.error(f"not valid JSON ({broken.msg}).", fix) from None
    except (RecursionError, ValueError):
        raise location.error(
            "too deeply nested, or a number is too long.", "This is not a game record."
        ) from None


def _read_rules(game: type[Game], value: object, location: Location) -> HouseRules:
    given = fields(value, location, (), list(game.house_rules))
    return read_house_rules(game.house_rules, {name: (v, location.child(name)) for name, v in given.items()})


def write_rules(game: type[Game], rules: HouseRules) -> dict[str, RuleValue]:
    return {
        name: value
        for name, value in in_force(game.house_rules, rules).items()
        if name in ALWAYS_RECORDED or value != game.house_rules[name].standard
    }


def _read_player(value: object, location: Location) -> Player:
    for player in PLAYERS:
        if str(value).strip().upper() == player:
            return player
    raise location.error(f"{quoted(value)} is not a player.", 'Write "X" or "O".')


def _read_move(game: type[Game], value: object, location: Location) -> Move:
    data = fields(value, location, ("player",), ("card", "place", "pass"))
    is_pass = "card" not in data and "place" not in data
    if data.get("pass", False) is not is_pass:
        raise location.error(
            "this is neither a move nor a pass.", 'Give a "card" or a "place", or else "pass": true alone.'
        )
    return Move(
        _read_player(data["player"], location),
        game.read_card(data["card"], location) if "card" in data else None,
        one_to_nine(data["place"], location, "space") if "place" in data else None,
    )


def write_move(move: Move) -> dict[str, object]:
    given = {key: value for key, value in (("card", move.card), ("place", move.place)) if value is not None}
    return {"player": move.player, **(given or {"pass": True})}


def _check_result(value: object, actual: Result | None, location: Location) -> None:
    if actual is None:
        raise location.error("the moves leave the game unfinished.", "Add the rest, or remove the result.")
    expected = write_result(actual)
    stated = fields(value, location, ("winner",), list(expected))
    if stated["winner"] is not None:
        stated["winner"] = _read_player(stated["winner"], location.child("winner"))
    if "score" in stated:
        stated["score"] = fields(stated["score"], location.child("score"), PLAYERS)
    if any(expected[key] != item for key, item in stated.items()):
        raise location.error(f"the moves give {json.dumps(expected)}.", "Correct the result, or remove it.")


def cache_key(record: GameRecord) -> bytes:
    """All that a proof about this game depends on."""
    return repr((record.deal, record.moves, record.rules, record.numbering)).encode()
