"""The emoji that can be printed, and the words that find them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pnp.text.emoji import file_of

EVERYDAY_WORDS = Path(__file__).parent / "emoji_words.toml"
# What suits a tile best comes first.
FIRST = ("Animals & Nature", "Smileys & Emotion", "Food & Drink", "Activities", "Travel & Places")


@cache
def _emoji() -> list[Any]:
    from emoji_data_python import emoji_data

    def place(one: Any) -> tuple[int, int]:
        return FIRST.index(one.category) if one.category in FIRST else len(FIRST), one.sort_order

    return sorted((one for one in emoji_data if one.category != "Component" and file_of(one.char)), key=place)


def emoji_list() -> list[dict[str, Any]]:
    """Each one's names, and the other words that should find it."""
    by_word = tomllib.loads(EVERYDAY_WORDS.read_text(encoding="utf-8"))
    also: dict[str, list[str]] = {}
    for everyday, short_names in by_word.items():
        for short_name in short_names.split():
            also.setdefault(short_name, []).extend(everyday.split())
    found = []
    for number, one in enumerate(_emoji()):
        names = [name.lower().replace("_", " ") for name in (one.name, *one.short_names) if name]
        words = [word for short_name in one.short_names for word in also.get(short_name, [])]
        found.append({"number": number, "text": one.char, "names": names, "words": words})
    return found


def emoji_picture(number: int) -> Path | None:
    return file_of(_emoji()[number].char) if number < len(_emoji()) else None
