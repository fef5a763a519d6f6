"""Where each of the kit's texts prints: on which pages, and in what order there."""

import re
from collections.abc import Mapping

from pnp.i18n.catalogue import Key
from pnp.pages import Glyphs, Page, leaves
from pnp.studio.proof import Proof

FRAGMENTS = ("name.", "rank.", "square.", "card.")  # these fill other texts, so they come after them
MAX_PAGES = 200  # that are searched; later ones are copies
MAX_FILLING = 60  # letters, that a text's placeholders are taken to add
_BRACES = re.compile(r"\{[^{}]*\}")  # a placeholder or a choice


def places_of(texts: Mapping[Key, tuple[str, ...]], proof: Proof) -> dict[Key, dict[int, int]]:
    """For each text, the pages whose part asked for it and that have its words, and how far in it is."""
    in_parts = proof.words_in_parts()
    pieces = {
        key: [_pieces(form) for form in forms] for key, forms in texts.items() if key in proof.kit.words
    }
    words = {key: [re.findall(r"\w+", " ".join(form)) for form in forms] for key, forms in pieces.items()}
    letters = {key: [list(map(_letters, form)) for form in forms] for key, forms in pieces.items()}
    # The longest take their places first, so that a label is not found inside a sentence that has its word.
    keys = sorted(letters, key=lambda key: max(map(len, letters[key][0])), reverse=True)
    places: dict[Key, dict[int, int]] = {key: {} for key in texts}
    for at, asked in enumerate(proof.words_by_page()[:MAX_PAGES]):
        printed = _Printed(proof.kit.document.pages[at])
        for key in keys:
            if (key in asked or key not in in_parts) and any(map(printed.has_all, words[key])):
                places[key][at] = printed.take([] if key[0].startswith(FRAGMENTS) else letters[key])
    return places


class _Printed:
    """A page's letters, in the order in which they are read."""

    def __init__(self, page: Page) -> None:
        runs = (item for item in leaves(page.items, set()) if isinstance(item, Glyphs))
        rows = (run.words[::-1] if any(word.rtl for word in run.words) else run.words for run in runs)
        self._all = _letters("".join(word.text for row in rows for word in row))
        self._free = self._all  # with spaces where a text has been found

    def has_all(self, words: list[str]) -> bool:
        return bool(words) and all(word in self._all for word in words)

    def take(self, forms: list[list[str]]) -> int:
        """The first free place that has one form's pieces close together, or else the page's end."""
        for pieces in forms:
            longest = max(pieces, key=len)
            reach = sum(map(len, pieces)) + MAX_FILLING
            for found in re.finditer(re.escape(longest), self._free):
                near = max(0, found.start() - reach), found.start() + reach
                starts = {piece: self._free.find(piece, *near) for piece in pieces} | {longest: found.start()}
                if -1 not in starts.values():
                    for piece, start in starts.items():
                        self._free = self._free[:start] + " " * len(piece) + self._free[start + len(piece) :]
                    return found.start()
        return len(self._all)


def _letters(text: str) -> str:
    return "".join(re.findall(r"\w+", text))


def _pieces(text: str) -> list[str]:
    """What prints just as it is written: not placeholders, links' addresses or a name's other forms."""
    text = re.sub(r"\]\([^)]*\)|[\u00ad\u200b\u2060]", "", _BRACES.sub("\n", text))
    return text.partition("|")[0].split("\n")
