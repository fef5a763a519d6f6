"""A folder of pictures for the cards, each named for its card or its rank."""

import os
import re
from pathlib import Path

from msgspec import Struct

from pnp.art.files import picture_files
from pnp.errors import Location, Problem, quoted
from pnp.inputs.paths import shown
from pnp.inputs.tracking import track
from pnp.rulebook.pictures import SUITS, PlayingCard

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_NAMES = {
    name: rank
    for number, (rank, word) in enumerate(zip(RANKS, _WORDS.split(), strict=True), 1)
    for name in (rank.lower(), word, str(number), f"{number:02}")
}
_SUIT_NAMES = {name: suit for suit in SUITS for name in (suit, suit[:-1], suit[0])}
_RANK, _SUIT = (f"({'|'.join(names)})" for names in (_RANK_NAMES, _SUIT_NAMES))
_NAMING = "Name it K-hearts.png for one card, or K.png for every King."
MAX_LISTED = 5


class Faces(Struct, frozen=True):
    files: dict[PlayingCard, Path]
    warnings: list[Problem]


def read_faces(folder: Path, location: Location, back: Path | None) -> Faces:
    track(folder)
    if not os.path.isdir(folder):
        what = "is a file, not a folder" if os.path.exists(folder) else "does not exist"
        raise location.error(
            f"{quoted(shown(folder))} {what}.", "Name a folder with pictures such as K-hearts.png or K.png."
        )
    named: dict[tuple[str, str | None], Path] = {}
    others = []
    for file in picture_files(folder):
        if not (meant := _meant(file.stem)):
            is_back = back and os.path.realpath(back) == os.path.realpath(file)
            if not is_back:
                others.append(file)
        elif named.setdefault(meant, file) != file:
            raise Location(shown(file)).error(
                f"this is for the same card as {quoted(named[meant].name)}.", "Remove one of them."
            )
    if not named:
        raise location.error(
            f"no picture in {quoted(shown(folder))} is named for a card.", _NAMING.replace("it", "each", 1)
        )
    files = {
        PlayingCard(rank, suit): found
        for rank in RANKS
        for suit in SUITS
        if (found := named.get((rank, suit)) or named.get((rank, None)))
    }
    return Faces(files, [_unused(others, folder)] if others else [])


def _meant(stem: str) -> tuple[str, str | None] | None:
    """K-hearts, King of Hearts, hearts_13 and KH are all one card."""
    name = re.sub(r"[-_.\s]+(of[-_.\s]+)?", "", stem.lower())
    if found := re.fullmatch(f"{_RANK}{_SUIT}?", name):
        return _RANK_NAMES[found[1]], _SUIT_NAMES.get(found[2])
    found = re.fullmatch(_SUIT + _RANK, name)
    return (_RANK_NAMES[found[2]], _SUIT_NAMES[found[1]]) if found else None


def _unused(files: list[Path], folder: Path) -> Problem:
    names = ", ".join(quoted(file.name) for file in files[:MAX_LISTED])
    more = f" and {len(files) - MAX_LISTED} more" if len(files) > MAX_LISTED else ""
    return Location(shown(folder)).problem(
        f"no card is named by {names}{more}, so none shows {'it' if len(files) == 1 else 'them'}.",
        _NAMING if len(files) == 1 else _NAMING.replace("it", "each", 1),
    )
