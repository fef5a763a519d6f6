"""Korean particles, which depend on the last sound of the word before them."""

import re

# As translators write them, and their forms after a consonant and after a vowel.
_PARTICLES = {
    "은(는)": ("은", "는"),
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "과(와)": ("과", "와"),
    "(으)로": ("으로", "로"),
}
_FIRST_SYLLABLE = 0xAC00
_FINALS = 28
_RIEUL = 8
_DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))


def with_particle(word: str, following: str) -> str:
    """`following`, with the right form of the particle that it starts with, if it has one."""
    for written, (after_consonant, after_vowel) in _PARTICLES.items():
        if following.startswith(written):
            final = _final_sound(word)
            as_vowel = final == "" or (final == "l" and written == "(으)로")
            return (after_vowel if as_vowel else after_consonant) + following.removeprefix(written)
    return following


def _final_sound(word: str) -> str:
    """Empty for a vowel, "l" for ㄹ, and "n" for any other consonant."""
    last = _DIGITS.get(word[-1:], word[-1:])
    if "가" <= last <= "힣":
        final = (ord(last) - _FIRST_SYLLABLE) % _FINALS
        return {0: "", _RIEUL: "l"}.get(final, "n")
    # A Latin name, as Korean reads it. The suits' names all end in a vowel.
    if re.search(r"(?i)le?$", word):
        return "l"
    return "n" if re.search(r"(?i)(m|n|ne|ng|ck)$", word) else ""
