"""Reads printed English back into its messages and the players, cards and places that they name."""

import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from pnp.games import book
from pnp.i18n.markup import plain
from pnp.i18n.words import Words
from pnp.rulebook.narrator import Narrator

PLAYERS = {"Mia": "X", "Leo": "O"}
RANKS = {"Ace": "A", "Jack": "J", "Queen": "Q", "King": "K"}
SQUARES = [
    *("at the top left", "at the top middle", "at the top right"),
    *("at the middle left", "in the centre", "at the middle right"),
    *("at the bottom left", "at the bottom middle", "at the bottom right"),
]
PLACE = "|".join([r"on space \d", *SQUARES])
SECTIONS = (
    "story",
    "why",
    "turning",
    "what_if",
    "round",
    "verdict",
    "idea",
    "puzzle",
    "tricktactoe",
    "royal",
)
PLAYER_FACTS = ("player", "rival", "winner", "loser", "leader", "follower", "x", "o")
CARD_FACTS = ("card", "answer", "lead", "covered", "x_card", "o_card")
# What each joined sentence claims, as plain ones: their keys, and which of its facts fills each placeholder.
_ANSWERS = ("story.plays", {"player": "player", "card": "answer"})
_PLAYS = ("story.plays", {"player": "player", "card": "card"})
_LEADS = ("puzzle.leads", {"player": "player", "card": "lead"})
_TAKES = ("tricktactoe.takes", {"winner": "player", "space": "space"})
_CAPTURES = ("tricktactoe.captures", {"winner": "player", "space": "space"})
_THREATENS = ("story.threat", {"player": "player", "where": "where"})
JOINED = {
    "tricktactoe.takes_threatens": (_TAKES, _THREATENS),
    "royal.plays_threatens": (_PLAYS, _THREATENS),
    "puzzle.answers_takes": (_ANSWERS, _TAKES),
    "puzzle.answers_captures": (_ANSWERS, _CAPTURES),
    "puzzle.answers_takes_leads": (_ANSWERS, _TAKES, _LEADS),
    "puzzle.answers_captures_leads": (_ANSWERS, _CAPTURES, _LEADS),
    "puzzle.takes_leads": (_TAKES, _LEADS),
    "puzzle.captures_leads": (_CAPTURES, _LEADS),
}


@cache
def english():
    return Words("en", Path("no project"))


def narrator(game, words=None):
    names = {player: name for name, player in PLAYERS.items()}
    return Narrator(words or english(), names).with_suits(book(game).suits)


def _pattern(text):
    pattern = ""
    seen = set()
    for piece in re.split(r"(\{[^{}]*\})", text.replace("**", "")):
        name = re.split("[:|]", piece[1:-1])[0]
        if not piece.startswith("{"):
            pattern += re.escape(piece)
        elif "|" in piece:
            forms = [form for form in piece[1:-1].split("|")[1:] if ":" not in form]
            pattern += f"(?:{'|'.join(forms).replace('#', r'[0-9]+')})"
        elif name in seen:
            pattern += f"(?P={name})"
        else:
            seen.add(name)
            pattern += f"(?P<{name}>{_value_pattern(name)})"
    return re.compile(pattern + "(?: |$)")


def _value_pattern(name):
    if name in PLAYER_FACTS:
        return "|".join(PLAYERS)
    if name in CARD_FACTS:
        return rf"the (?:(?:{'|'.join(RANKS)})(?:\s[♥♠])?|\d+[♥♠♦♣])"
    return f"(?:{PLACE})(?:(?:, |,? and )(?:{PLACE}))*" if name == "where" else r"\d+"


@cache
def _patterns():
    """The longest first, since a short message may be the start of a longer one."""
    messages = {key: one for key, one in english().messages.items() if key.partition(".")[0] in SECTIONS}
    texts = [(key, text) for key, one in messages.items() for text in (one.text, one.plural) if text]
    return [(key, _pattern(text)) for key, text in sorted(texts, key=lambda pair: -len(pair[1]))]


def _value(name, text, game, numbering):
    if name in PLAYER_FACTS:
        return PLAYERS[text]
    if name in CARD_FACTS:
        rank = RANKS.get(text[4:].rstrip("♥♠ \u00a0"), text[4:-1])
        return rank if game == "royal" else int(rank.replace("A", "1"))
    if name == "where":
        places = re.findall(PLACE, text)
        return {numbering[SQUARES.index(one)] if one in SQUARES else int(one[-1]) for one in places}
    return int(text)


def read(game, numbering, *paragraphs):
    """Each sentence as its message's `key`, with an attribute for each placeholder.

    A joined sentence comes back as its plain ones. `printed` is the key of the sentence on the page.
    """
    text = " ".join(plain(one) for one in paragraphs if one).replace("\u2060", "").replace("\u00a0", " ")
    said = []
    while text:
        matches = ((key, pattern.match(text)) for key, pattern in _patterns())
        key, found = next(((key, found) for key, found in matches if found), (None, None))
        assert found, f"no message reads like this: {text}"
        facts = {name: _value(name, value, game, numbering) for name, value in found.groupdict().items()}
        for part, names in JOINED.get(key, [(key, {name: name for name in facts})]):
            said.append(SimpleNamespace(key=part, printed=key, **{to: facts[of] for to, of in names.items()}))
        text = text[found.end() :]
    return said
