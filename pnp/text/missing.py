"""The error for a character that no font has, and the font that would have it."""

import unicodedata

from pnp import unicode
from pnp.errors import Location, PnpError, quoted

# The Noto families that have a package of their own. Once installed, they are found.
PACKAGED = {"Noto Sans", "Noto Sans Arabic", "Noto Sans Khmer", "Noto Sans Tamil", "Noto Sans Telugu"}
_FAMILIES = {
    "Latn": "Noto Sans",
    "Grek": "Noto Sans",
    "Cyrl": "Noto Sans",
    "Nkoo": "Noto Sans NKo",
    "Tibt": "Noto Serif Tibetan",
}
_CJK_SCRIPTS = {"Hani", "Hira", "Kana", "Hang", "Bopo"}
_ANY_FONT = 'Add a font that has it to pnp.toml, under [fonts]: files = ["MyFont.ttf"].'


class MissingGlyph(PnpError):
    """Whoever knows where the text was written can find `character` there, and name the place."""

    character = ""


def noto_family(script: str) -> str:
    return _FAMILIES.get(script) or f"Noto Sans {unicode.script_name(script)}"


def missing_glyph(character: str, text: str, has_cjk: bool) -> MissingGlyph:
    code = f"U+{ord(character):04X} {unicodedata.name(character, 'unnamed')}"
    cause = f"no font has the character {quoted(character)} ({code}), in the text {quoted(text)}."
    problem = Location("").problem(cause, _fix(character, has_cjk))
    error = MissingGlyph(str(problem))
    error.problem = problem
    error.character = character
    return error


def _fix(character: str, has_cjk: bool) -> str:
    from pnp.installing import install_command

    script = unicode.script_of(character)
    is_wide_sign = character <= "\uffff" and unicodedata.east_asian_width(character) in ("F", "H", "W")
    if script in _CJK_SCRIPTS or is_wide_sign:
        if has_cjk:
            return _ANY_FONT
        command = install_command(extra="cjk")
        return f"Install the Chinese, Japanese and Korean fonts: run `{command}`. Or: {_ANY_FONT}"
    if not script:
        return f"{_ANY_FONT} Or use another character."
    family = noto_family(script)
    if family in PACKAGED:
        package = f"fontpkg-{family.lower().replace(' ', '-')}"
        return f"Install the font {family}: run `{install_command(package)}`. Or: {_ANY_FONT}"
    return (
        f"Get the free font {family} from fonts.google.com/noto, and add it to pnp.toml,"
        f' under [fonts]: files = ["{family.replace(" ", "")}-Regular.ttf"].'
    )
