"""A text file's bytes as text. Excel's plain "CSV" is in an old code page, and does not say which."""

from charset_normalizer import CharsetMatch, from_bytes

from pnp import unicode
from pnp.errors import Location, Problem, quoted
from pnp.sources.values import Text

UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
WESTERN = "cp1252"
# Nothing tells these from each other or from the Western page, so only the language's own is tried.
LATIN_PAGES = {
    "cp1250": ("pl", "cs", "sk", "hu", "ro", "hr", "sl"),
    "cp1254": ("tr", "az"),
    "cp1257": ("lt", "lv", "et"),
    "cp1258": ("vi",),
}
PAGE_OF_SCRIPT = {
    "Cyrl": "cp1251",
    "Grek": "cp1253",
    "Hebr": "cp1255",
    "Arab": "cp1256",
    "Jpan": "cp932",
    "Kore": "cp949",
    "Hans": "gbk",
    "Hant": "cp950",
    "Thai": "cp874",
}
ANY_MESS = 10  # a short list of names looks messier to the library than prose does
OWN_SCRIPT_MESS = 0.3  # up to here, the kit's own script beats a tidier reading in another
ADVICE = (
    'name its encoding in pnp.toml, as in class.encoding = "cp1250", or save it as xlsx or as "CSV UTF-8".'
)


def decode_list(data: bytes, file: Location, language: str, encoding: Text | None) -> tuple[str, str | None]:
    """Returns the text, and its code page if that is a guess. `language` says which page to expect."""
    if encoding:
        try:
            return data.decode(encoding.text), None
        except UnicodeError:
            raise encoding.location.error(
                f"{file.source} is not {encoding.text} text.", "Correct class.encoding, or remove it."
            ) from None
    expected = _code_page_of(language)
    scripts = PAGE_OF_SCRIPT.values()
    matches = from_bytes(data, cp_isolation=[*UNICODE, expected, *scripts], threshold=ANY_MESS)
    if not matches:
        raise file.error("its letters are in an encoding that pnp cannot tell.", f"Please {ADVICE}")
    enough = max(OWN_SCRIPT_MESS if expected in scripts else 0, min(match.chaos for match in matches))

    def preference(match: CharsetMatch) -> tuple[bool, bool]:
        # Left to itself, the library takes some lists in UTF-8 for Chinese, and "José" for Russian.
        is_utf8 = "utf_8" in match.could_be_from_charset and "\0" not in str(match)
        return is_utf8, expected in match.could_be_from_charset and match.chaos <= enough

    best = max(matches, key=preference)
    if best.encoding in UNICODE or str(best).isascii():
        return str(best), None
    return str(best), expected if expected in best.could_be_from_charset else best.encoding


def guess_warning(code_page: str, texts: list[str], file: Location) -> Problem:
    """Quotes the first of `texts` that a wrong guess would spoil."""
    examples = [text for text in texts if not text.isascii()]
    example = f", which gives {quoted(examples[0])}" if examples else ""
    return file.problem(
        f"the file is not Unicode, so it was read as {code_page}{example}.", f"If that is misspelt, {ADVICE}"
    )


def _code_page_of(tag: str) -> str:
    language, script, _ = unicode.likely(tag)
    latin = next((page for page, languages in LATIN_PAGES.items() if language in languages), WESTERN)
    return PAGE_OF_SCRIPT.get(script, latin)
