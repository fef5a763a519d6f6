"""A text file's bytes as text. Excel's plain "CSV" is in an old code page, and does not say which."""

from contextlib import suppress

from pnp import unicode
from pnp.errors import Location, Problem, quoted
from pnp.sources.values import Text

UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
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
    "Hans": "gb18030",
    "Hant": "big5hkscs",
    "Thai": "cp874",
}
OWN_PAGE_WEIGHT = 1.5  # another page has to be this much likelier to beat the expected one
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
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode()):
            return text, None
    import chardet  # It takes a sixth of a second to start, which a list in UTF-8 is spared.

    expected = _code_page_of(language)
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data),
        compat_names=False,
        include_encodings=[*UNICODE, expected, *PAGE_OF_SCRIPT.values()],
        no_match_encoding=None,
    )
    scores = {one["encoding"]: one["confidence"] for one in guesses if one["encoding"]}
    if expected in scores:
        scores[expected] *= OWN_PAGE_WEIGHT
    for best in sorted(scores, key=scores.__getitem__, reverse=True):
        with suppress(UnicodeError):
            return data.decode(best), None if best in UNICODE else best
    raise file.error("its letters are in an encoding that pnp cannot tell.", f"Please {ADVICE}")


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
