"""The emoji that can be printed, in groups to pick from."""

from functools import cache
from pathlib import Path
from typing import Any

from pnp.text.emoji import file_of

# What suits a tile best comes first.
FIRST = ("Animals & Nature", "Smileys & Emotion", "Food & Drink", "Activities", "Travel & Places")


@cache
def _emoji() -> list[Any]:
    from emoji_data_python import emoji_data

    def place(one: Any) -> tuple[int, int]:
        return FIRST.index(one.category) if one.category in FIRST else len(FIRST), one.sort_order

    return sorted((one for one in emoji_data if one.category != "Component" and file_of(one.char)), key=place)


def emoji_groups() -> list[list[dict[str, Any]]]:
    groups: dict[str, list[dict[str, Any]]] = {}
    for number, one in enumerate(_emoji()):
        words = " ".join([one.name or "", *one.short_names]).lower().replace("_", " ")
        groups.setdefault(one.category, []).append({"number": number, "text": one.char, "words": words})
    return list(groups.values())


def emoji_picture(number: int) -> Path | None:
    return file_of(_emoji()[number].char) if number < len(_emoji()) else None
