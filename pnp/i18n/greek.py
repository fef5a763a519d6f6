"""Greek puts an article before every name, and none suits both genders. The name's ending tells which."""

import unicodedata

# Endings without their accents. Any other, such as that of Άρτεμις, could be either.
_ENDINGS = {"masculine": ("ος", "ης", "ας"), "feminine": ("α", "η", "ω")}


def grammar_of(name: str) -> str:
    """For a first name in Greek letters; or else empty."""
    first = name.split()[0]
    letters = "".join(c for c in unicodedata.normalize("NFD", first.lower()) if not unicodedata.combining(c))
    return next((grammar for grammar, endings in _ENDINGS.items() if letters.endswith(endings)), "")
