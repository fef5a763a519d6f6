"""The formats. Each is one writer and one entry here; a writer is imported when it is first used."""

from collections.abc import Callable, Iterator

from pnp.pages import Document

# A file's contents, and what its name has after the kit's own, such as "-02.png" or "/tiles.png".
File = tuple[str, bytes]


def _pdf(document: Document) -> Iterator[File]:
    from pnp.output.pdf import to_pdf

    yield ".pdf", to_pdf(document)


def _png(document: Document) -> Iterator[File]:
    from pnp.output.png import to_pngs

    for index, data in enumerate(to_pngs(document)):
        yield f"-{_page_number(document, index)}.png", data


def _svg(document: Document) -> Iterator[File]:
    from pnp.output.svg import to_svg

    for index, page in enumerate(document.pages):
        if page.cuts:
            yield f"-{_page_number(document, index)}.svg", to_svg(page, document.title)


def _pieces(document: Document) -> Iterator[File]:
    from pnp.output.png import exact_pngs

    if any(page.name for page in document.pages):
        for page, data in zip(document.pages, exact_pngs(document), strict=True):
            yield f"/{page.name}.png", data


def _page_number(document: Document, index: int) -> str:
    digits = max(2, len(str(len(document.pages))))
    return str(index + 1).zfill(digits)


FORMATS: dict[str, Callable[[Document], Iterator[File]]] = {
    "pdf": _pdf,
    "png": _png,
    "svg": _svg,
    "pieces": _pieces,
}
